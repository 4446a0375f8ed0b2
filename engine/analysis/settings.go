package analysis

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
)

// Settings holds settings as they are typed, by field name. A missing one has its default.
type Settings map[string]string

// Field describes a setting. It comes from a struct field's tags:
//
//	name:"test-trials" label:"Test trials" help:"…" default:"100"
//	min:"1" max:"1e9"                 the range of a number
//	choices:"rcd=Recursive|bcd=Biased" the values of a string, with their labels
//	rare:""                           folded away in the window
//	slider:""                         set by a slider from min to max
//	when:"theory=maxent|noisy-hg"     matters only while another setting has one of these values
//	prompt:""                         typed in a large box above the report
//	order:""                          for a []string: all of its choices, in an order that is dragged
//	kind:"wugs|pairs" blank:"None"    for a [Ref]: the kinds that it may name, and what a blank one means
//	suggest:""                        a new analysis starts with the first such document
//
// The field is a bool, int, float64 or string, a []string of its choices (typed
// with commas), a [Ref], a [PerConstraint], a
// [Constraints], or of any type whose pointer can UnmarshalText.
type Field struct {
	Name, Label, Help, Default string
	Type                       FieldType
	Min, Max                   float64
	Choices                    []Choice
	Rare, Slider, Prompt       bool
	Kinds                      []document.Kind
	Blank                      string
	Suggest                    bool
	when                       string
	index                      []int
	goType                     reflect.Type
}

// Choice is one value of a setting, with its name in the window.
type Choice struct{ Value, Label string }

// FieldType says which control a setting needs.
type FieldType int

// The types of setting.
const (
	TextField FieldType = iota
	BoolField
	IntField
	FloatField
	ChoiceField
	PerConstraintField
	ConstraintsField
	DocumentField
	ChoicesField
	OrderField
)

func fieldsOf[S any]() []Field {
	var fields []Field
	for _, sf := range reflect.VisibleFields(reflect.TypeFor[S]()) {
		if sf.Anonymous {
			continue
		}
		f := Field{
			Name: sf.Tag.Get("name"), Label: sf.Tag.Get("label"), Help: sf.Tag.Get("help"), Default: sf.Tag.Get("default"),
			Min: bound(sf.Tag.Get("min"), math.Inf(-1)), Max: bound(sf.Tag.Get("max"), math.Inf(1)),
			when: sf.Tag.Get("when"), index: sf.Index, goType: sf.Type,
		}
		_, f.Rare = sf.Tag.Lookup("rare")
		_, f.Slider = sf.Tag.Lookup("slider")
		_, f.Prompt = sf.Tag.Lookup("prompt")
		_, f.Suggest = sf.Tag.Lookup("suggest")
		switch choices := sf.Tag.Get("choices"); {
		case choices != "":
			f.Type = ChoiceField
			if _, ordered := sf.Tag.Lookup("order"); ordered {
				f.Type = OrderField
			} else if sf.Type.Kind() == reflect.Slice {
				f.Type = ChoicesField
			}
			for choice := range strings.SplitSeq(choices, "|") {
				value, label, _ := strings.Cut(choice, "=")
				f.Choices = append(f.Choices, Choice{value, cmp.Or(label, value)})
			}
		case sf.Type == reflect.TypeFor[Ref]():
			f.Type, f.Blank = DocumentField, cmp.Or(sf.Tag.Get("blank"), "None")
			for kind := range strings.SplitSeq(sf.Tag.Get("kind"), "|") {
				f.Kinds = append(f.Kinds, document.Kind(kind))
			}
		case sf.Type == reflect.TypeFor[PerConstraint]():
			f.Type = PerConstraintField
		case sf.Type == reflect.TypeFor[Constraints]():
			f.Type = ConstraintsField
		case sf.Type.Kind() == reflect.Bool:
			f.Type, f.Default = BoolField, cmp.Or(f.Default, "false")
		case sf.Type.Kind() == reflect.Int:
			f.Type = IntField
		case sf.Type.Kind() == reflect.Float64:
			f.Type = FloatField
		}
		fields = append(fields, f)
	}
	return fields
}

func bound(tag string, none float64) float64 {
	if x, err := strconv.ParseFloat(tag, 64); err == nil {
		return x
	}
	return none
}

// Value returns the field's value in the settings, or its default.
func (f Field) Value(s Settings) string {
	if value, ok := s[f.Name]; ok {
		return strings.TrimSpace(value)
	}
	return f.Default
}

// Field finds a setting by its name.
func (a *Analysis) Field(name string) (Field, bool) {
	if i := slices.IndexFunc(a.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return a.Fields[i], true
	}
	return Field{}, false
}

// Matters reports whether a field has any effect, given the other settings.
func (a *Analysis) Matters(f Field, s Settings) bool {
	name, values, _ := strings.Cut(f.when, "=")
	other, ok := a.Field(name)
	if !ok {
		return true
	}
	current := []string{other.Value(s)}
	if other.Type == ChoicesField {
		current, _ = other.Chosen(current[0])
	}
	return slices.ContainsFunc(strings.Split(values, "|"), func(value string) bool { return slices.Contains(current, value) })
}

// Check says what is wrong with a value for the field, if anything.
func (f Field) Check(text string) error { return f.set(reflect.New(f.goType).Elem(), text) }

func decode[S any](fields []Field, raw Settings) (S, error) {
	var settings S
	for _, f := range fields {
		if err := f.set(reflect.ValueOf(&settings).Elem().FieldByIndex(f.index), f.Value(raw)); err != nil {
			return settings, fmt.Errorf("%s: %w", f.Label, err)
		}
	}
	return settings, nil
}

func (f Field) set(v reflect.Value, text string) error {
	text = strings.TrimSpace(text)
	switch target := v.Addr().Interface().(type) {
	case *PerConstraint:
		return target.parse(text, f.number)
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(text))
	}
	switch f.Type {
	case BoolField:
		on, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("“%s” must be true or false", text)
		}
		v.SetBool(on)
	case IntField:
		x, err := f.number(text)
		if err != nil {
			return err
		}
		if x != math.Trunc(x) {
			return fmt.Errorf("“%s” must be a whole number", text)
		}
		v.SetInt(int64(x))
	case FloatField:
		x, err := f.number(text)
		v.SetFloat(x)
		return err
	case ChoiceField:
		if values := f.Values(); !slices.Contains(values, text) {
			return fmt.Errorf("“%s” must be one of %s", text, strings.Join(values, ", "))
		}
		v.SetString(text)
	case ChoicesField, OrderField:
		chosen, err := f.Chosen(text)
		v.Set(reflect.ValueOf(chosen))
		return err
	default:
		v.SetString(text)
	}
	return nil
}

// Values lists the values of the field's choices.
func (f Field) Values() []string {
	values := make([]string, len(f.Choices))
	for i, c := range f.Choices {
		values[i] = c.Value
	}
	return values
}

// Chosen reads a list of the field's choices.
func (f Field) Chosen(text string) ([]string, error) {
	var chosen []string
	values := f.Values()
	for _, item := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", ;>≫", r) }) {
		at := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, item) })
		if at < 0 || slices.Contains(chosen, values[at]) {
			return nil, fmt.Errorf("“%s” must be one of %s, each given once", item, strings.Join(values, ", "))
		}
		chosen = append(chosen, values[at])
	}
	switch {
	case f.Type == OrderField && len(chosen) < len(values):
		return nil, fmt.Errorf("put all of these in order, with commas between them: %s", strings.Join(values, ", "))
	case chosen == nil:
		return nil, fmt.Errorf("choose at least one of %s", strings.Join(values, ", "))
	}
	return chosen, nil
}

func (f Field) number(text string) (float64, error) {
	x, err := tableau.ParseNumber(text)
	switch {
	case err != nil && strings.Contains(text, ","):
		return 0, fmt.Errorf("%w; use a point for decimals, and no commas", err)
	case err != nil:
		return 0, err
	case x < f.Min:
		return 0, fmt.Errorf("%s is too small; the least is %s", text, strconv.FormatFloat(f.Min, 'f', -1, 64))
	case x > f.Max:
		return 0, fmt.Errorf("%s is too large; the most is %s", text, strconv.FormatFloat(f.Max, 'f', -1, 64))
	}
	return x, nil
}

// Items splits a setting that holds a list. It trims the items, and leaves out blank ones.
func Items(text, separator string) (items []string) {
	for item := range strings.SplitSeq(text, separator) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
