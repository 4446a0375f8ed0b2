package project

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/ot/tableau"
)

// directory is a list of things that the file refers to. A reference is a name,
// which reads well, or an identity where the name is blank or not unique.
type directory struct {
	noun   string
	ids    []tableau.ID
	names  []string
	byID   map[tableau.ID]int
	byName map[string]int
}

const ambiguous = -1

func newDirectory[T any](noun string, list []T, describe func(T) (tableau.ID, string)) *directory {
	d := &directory{noun: noun, byID: map[tableau.ID]int{}, byName: map[string]int{}}
	for at, item := range list {
		id, name := describe(item)
		name = norm.NFC.String(strings.ToValidUTF8(name, "\ufffd"))
		d.ids, d.names, d.byID[id] = append(d.ids, id), append(d.names, name), at
		if _, taken := d.byName[name]; taken {
			at = ambiguous
		}
		d.byName[name] = at
	}
	return d
}

func constraintDirectory(list []tableau.Constraint) *directory {
	return newDirectory("constraint", list, func(c tableau.Constraint) (tableau.ID, string) { return c.ID, c.Name.Markup() })
}

func languageDirectory(list []tableau.Language) *directory {
	return newDirectory("language", list, func(l tableau.Language) (tableau.ID, string) { return l.ID, l.Name })
}

func constraintSetDirectory(list []ConstraintSet) *directory {
	return newDirectory("constraint set", list, func(c ConstraintSet) (tableau.ID, string) { return c.ID, c.Name })
}

func tableauxDirectory(list []Tableaux) *directory {
	return newDirectory("tableaux document", list, func(t Tableaux) (tableau.ID, string) { return t.ID, t.Name })
}

// references returns the TOML that refers to each thing.
func (d *directory) references() []string {
	references := make([]string, len(d.ids))
	for at, name := range d.names {
		if name != "" && d.byName[name] == at {
			references[at] = string(appendString(nil, name))
		} else {
			references[at] = strconv.FormatInt(int64(d.ids[at]), 10)
		}
	}
	return references
}

// resolve returns the position of what a value under a key refers to.
func (d *directory) resolve(t *table, key string, reference any) (int, bool) {
	switch reference := reference.(type) {
	case int64:
		if at, ok := d.byID[tableau.ID(reference)]; ok {
			return at, true
		}
		t.failf(key, "“%s” refers to the id %d, which no %s has", key, reference, d.noun)
	case string:
		at, ok := d.byName[norm.NFC.String(reference)]
		switch {
		case !ok:
			t.failf(key, "“%s” names “%s”, but no %s is called that; check the spelling", key, reference, d.noun)
		case at == ambiguous:
			t.failf(key, "“%s” names “%s”, but more than one %s is called that; give its id instead", key, reference, d.noun)
		default:
			return at, true
		}
	default:
		t.failf(key, "“%s” must give a %s by its name in quotes, or by its id", key, d.noun)
	}
	return 0, false
}
