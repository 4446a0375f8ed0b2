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
//
// The field is a bool, int, float64 or string, a [PerConstraint], a
// [Constraints], or of any type whose pointer can UnmarshalText.
type Field struct {
	Name, Label, Help, Default string
	Type                       FieldType
	Min, Max                   float64
	Choices                    []Choice
	Rare, Slider               bool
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
		switch choices := sf.Tag.Get("choices"); {
		case choices != "":
			f.Type = ChoiceField
			for choice := range strings.SplitSeq(choices, "|") {
				value, label, _ := strings.Cut(choice, "=")
				f.Choices = append(f.Choices, Choice{value, cmp.Or(label, value)})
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
	return !ok || slices.Contains(strings.Split(values, "|"), other.Value(s))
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
		values := make([]string, len(f.Choices))
		for i, c := range f.Choices {
			values[i] = c.Value
		}
		if !slices.Contains(values, text) {
			return fmt.Errorf("“%s” must be one of %s", text, strings.Join(values, ", "))
		}
		v.SetString(text)
	default:
		v.SetString(text)
	}
	return nil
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
