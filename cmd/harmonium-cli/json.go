package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"harmonium/engine/styled"
)

// merged is one object with the members of several. Of two with one key, the first stands.
type merged []any

// writeJSON writes plain data as encoding/json does, but for what scripts need
// and it cannot give: null for a number that is not finite, [] for a nil list, and
// styled text without its styles.
func writeJSON(out io.Writer, value any) error {
	w := jsonWriter{out: out, fields: map[reflect.Type][]jsonField{}}
	w.value(reflect.ValueOf(value))
	w.b = append(w.b, '\n')
	w.flush()
	return w.err
}

type jsonWriter struct {
	out    io.Writer
	err    error
	b      []byte
	fields map[reflect.Type][]jsonField
}

type jsonField struct {
	key                 string
	index               []int
	omitEmpty, omitZero bool
}

func (w *jsonWriter) flush() {
	if w.err == nil {
		_, w.err = w.out.Write(w.b)
	}
	w.b = w.b[:0]
}

func (w *jsonWriter) value(v reflect.Value) {
	const chunk = 32 << 10
	if len(w.b) > chunk {
		w.flush() // only before a value, since close looks at the last byte
	}
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		if own, ok := reflect.TypeAssert[json.Marshaler](v); ok { // a tree writes itself as nested lists
			text, err := own.MarshalJSON()
			w.b, w.err = append(w.b, text...), cmp.Or(w.err, err)
			return
		}
	}
	switch v = indirect(v); {
	case !v.IsValid():
		w.b = append(w.b, "null"...)
	case v.CanFloat():
		w.number(v.Float())
	case v.CanInt():
		w.b = strconv.AppendInt(w.b, v.Int(), 10)
	case v.CanUint():
		w.b = strconv.AppendUint(w.b, v.Uint(), 10)
	case v.Kind() == reflect.Bool:
		w.b = strconv.AppendBool(w.b, v.Bool())
	case v.Kind() == reflect.String:
		w.text(styled.Text(v.String()).String())
	case v.Kind() == reflect.Struct || v.Kind() == reflect.Map || v.Type() == reflect.TypeFor[merged]():
		w.b = append(w.b, '{')
		w.members(v, nil)
		w.close('}')
	default:
		w.list(v)
	}
}

func (w *jsonWriter) list(v reflect.Value) {
	w.b = append(w.b, '[')
	if numbers, ok := reflect.TypeAssert[[]float64](v); ok { // most of any large result
		for _, x := range numbers {
			w.number(x)
			w.b = append(w.b, ',')
		}
	} else {
		for i := range v.Len() {
			w.value(v.Index(i))
			w.b = append(w.b, ',')
		}
	}
	w.close(']')
}

func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// close puts a bracket in place of the last comma.
func (w *jsonWriter) close(bracket byte) {
	if last := len(w.b) - 1; w.b[last] == ',' {
		w.b = w.b[:last]
	}
	w.b = append(w.b, bracket)
}

// members writes an object's members. If taken is not nil, it has the keys to pass over.
func (w *jsonWriter) members(v reflect.Value, taken map[string]bool) {
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range w.fieldsOf(v.Type()) {
			if field, err := v.FieldByIndexErr(f.index); err == nil && !f.omits(field) {
				w.member(f.key, field, taken)
			}
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			w.member(fmt.Sprint(key), v.MapIndex(key), taken)
		}
	case reflect.Slice:
		taken = map[string]bool{}
		for i := range v.Len() {
			w.members(indirect(v.Index(i)), taken)
		}
	}
}

func (w *jsonWriter) member(key string, v reflect.Value, taken map[string]bool) {
	if taken != nil {
		if taken[key] {
			return
		}
		taken[key] = true
	}
	w.text(key)
	w.b = append(w.b, ':')
	w.value(v)
	w.b = append(w.b, ',')
}

func (w *jsonWriter) fieldsOf(t reflect.Type) []jsonField {
	fields, known := w.fields[t]
	if known {
		return fields
	}
	for _, f := range reflect.VisibleFields(t) {
		tag := strings.Split(f.Tag.Get("json"), ",")
		if tag[0] == "" && !f.Anonymous {
			tag[0] = f.Name
		}
		if f.IsExported() && tag[0] != "" && tag[0] != "-" {
			fields = append(fields, jsonField{tag[0], f.Index, slices.Contains(tag, "omitempty"), slices.Contains(tag, "omitzero")})
		}
	}
	w.fields[t] = fields
	return fields
}

func (f jsonField) omits(v reflect.Value) bool {
	if f.omitEmpty && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
		return v.Len() == 0
	}
	return (f.omitEmpty || f.omitZero) && v.IsZero()
}

func (w *jsonWriter) number(x float64) {
	switch whole := int64(x); {
	case float64(whole) == x && 0 <= whole && whole <= 9:
		w.b = append(w.b, '0'+byte(whole))
	case float64(whole) == x && math.Abs(x) < 1e15:
		w.b = strconv.AppendInt(w.b, whole, 10)
	case math.IsNaN(x) || math.IsInf(x, 0):
		w.b = append(w.b, "null"...)
	default:
		w.b = strconv.AppendFloat(w.b, x, 'g', -1, 64)
	}
}

func (w *jsonWriter) text(s string) {
	plain := utf8.ValidString(s)
	for i := 0; plain && i < len(s); i++ {
		plain = s[i] >= ' ' && s[i] != '"' && s[i] != '\\'
	}
	if !plain {
		quoted, _ := json.Marshal(s) // a string cannot fail
		w.b = append(w.b, quoted...)
		return
	}
	w.b = append(append(append(w.b, '"'), s...), '"')
}
