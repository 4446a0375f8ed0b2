package project

import (
	"fmt"
	"math"
	"strconv"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// table is a TOML table being read. Reading a key takes it out, so that what
// remains is unknown. After a fault the readers go on with zero values, and
// the decoder reports the first.
type table struct {
	*decoder
	values map[string]any
	parent *table
	// key and index say where the parent holds it; index is notInList for a single table.
	key   string
	index int
}

const notInList = -1

// fault is something wrong with a key of a table.
type fault struct {
	table   *table
	key     string
	message string
}

func (t *table) failf(key, format string, args ...any) {
	if t.fault == nil {
		t.fault = &fault{t, key, fmt.Sprintf(format, args...)}
	}
}

func (t *table) has(key string) bool { return t.values[key] != nil }

// take returns nil for a key that is absent.
func (t *table) take(key string) any {
	value := t.values[key]
	if value != nil {
		delete(t.values, key)
	}
	return value
}

// as checks the type of a value. An absent one is the zero value.
func as[T any](t *table, key string, value any, want string) T {
	typed, ok := value.(T)
	if !ok && value != nil {
		t.failf(key, "“%s” must be %s", key, want)
	}
	return typed
}

func (t *table) text(key string) string { return as[string](t, key, t.take(key), "text in quotes") }

// asText takes numbers and truth values as if they were in quotes.
func (t *table) asText(key string, value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case bool:
		return strconv.FormatBool(value), true
	case int64, float64:
		return string(appendNumber(nil, t.asNumber(key, value, anyParameter))), true
	}
	return "", false
}

func (t *table) textOr(key, absent string) string {
	if !t.has(key) {
		return absent
	}
	return t.text(key)
}

func (t *table) list(key string) []any {
	return as[[]any](t, key, t.take(key), "a list in square brackets")
}

func (t *table) styled(key string) styled.Text { return t.markup(key, t.text(key)) }

func (t *table) markup(key, markup string) styled.Text {
	text, err := styled.ParseMarkup(markup)
	if err != nil {
		t.failf(key, "%v", err)
	}
	return text
}

// tables returns the tables in a list.
func (t *table) tables(key string) []table {
	if isTable(t.values[key]) {
		t.failf(key, "“%s” is a list of tables, so its heading needs double square brackets", key)
	}
	list := t.list(key)
	tables := make([]table, len(list))
	for i, item := range list {
		tables[i] = table{t.decoder, as[map[string]any](t, key, item, "a list of tables, each in { } or under its own heading"), t, key, i}
	}
	return tables
}

func (t *table) whole(key string, absent, least, most int64) int64 {
	if !t.has(key) {
		return absent
	}
	n, ok := t.take(key).(int64)
	if !ok || n < least || n > most {
		t.failf(key, "“%s” must be a whole number from %d to %d", key, least, most)
		return absent
	}
	return n
}

// span is the range of a number.
type span struct{ least, most float64 }

var (
	anyMarks     = span{-maxNumber, maxNumber}
	anyAmount    = span{0, maxNumber}
	anyParameter = span{-math.MaxFloat64, math.MaxFloat64} // exponential weights grow very large
)

func (t *table) number(key string, absent float64, s span) float64 {
	if !t.has(key) {
		return absent
	}
	return t.asNumber(key, t.take(key), s)
}

func (t *table) asNumber(key string, value any, s span) float64 {
	var x float64
	switch value := value.(type) {
	case int64:
		x = float64(value)
	case float64:
		x = value
	default:
		t.failf(key, "“%s” has something that is not a number; write digits, without quotes", key)
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		t.failf(key, "“%s” must be finite", key)
	case x < s.least || x > s.most:
		t.failf(key, "“%s” has %g, but must be from %g to %g", key, x, s.least, s.most)
	}
	return x
}

// listFor returns a list with an entry for each of n things, or nil if it is absent.
func (t *table) listFor(key string, n int, noun styled.Text) []any {
	list := t.list(key)
	if list != nil && len(list) != n {
		t.failf(key, "“%s” lists %s, but needs one for each of %s", key, styled.Count(len(list), "item"), styled.Count(n, noun))
		return nil
	}
	return list
}

// numbers reads a number for each of some things into a list, which stays as it is if the key is absent.
func (t *table) numbers(key string, into []float64, noun styled.Text, s span) {
	for i, value := range t.listFor(key, len(into), noun) {
		into[i] = t.asNumber(key, value, s)
	}
}

// identities are those already met among things that must not share one.
type identities map[tableau.ID]struct{}

// id returns the table's identity, or a new one if it states none.
func (t *table) id(seen identities) tableau.ID {
	id := tableau.ID(t.whole("id", 0, 1, maxWhole))
	if id == 0 {
		return tableau.NewID()
	}
	before := len(seen)
	if seen[id] = struct{}{}; len(seen) == before {
		t.failf("id", "the id %d is used twice; delete this one, and Harmonium will supply another", id)
	}
	return id
}

// reserveIdentities keeps the identities that the reader supplies, and those
// of later edits, clear of all that the file states, in unknown tables too.
func reserveIdentities(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if id, ok := inner.(int64); ok && key == "id" && id <= maxWhole {
				tableau.ReserveID(tableau.ID(id))
			} else if key != "marks" && key != "rows" {
				reserveIdentities(inner)
			}
		}
	case []any:
		for _, inner := range value {
			reserveIdentities(inner)
		}
	}
}
