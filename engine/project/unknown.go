package project

import (
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"harmonium/engine/ot/tableau"
)

// unknown is what a file held that this version does not understand, as TOML text.
type unknown struct {
	// pairs has the "key = value" pairs of each thing in the file. They go by
	// identity, so they follow it through edits and are dropped with it.
	pairs map[owner][]string
	// tables has the tables of the top level, which are written last.
	tables []byte
	keys   map[string]bool
}

// owner is a table of the file. Identities are unique within one document and key.
type owner struct {
	document tableau.ID
	key      string
	id       tableau.ID
}

// Unknown lists the keys of the project's file that this version does not
// understand. Saving keeps them, but they may be slips of the keyboard.
func (p *Project) Unknown() []string {
	if p.unknown == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(p.unknown.keys))
}

func (u *unknown) of(o owner) []string {
	if u == nil {
		return nil
	}
	return u.pairs[o]
}

// keep stores the keys that are left in a table once the known ones are taken out.
func (d *decoder) keep(t *table, o owner) {
	if len(t.values) == 0 {
		return
	}
	if d.unknown == nil {
		d.unknown = &unknown{pairs: map[owner][]string{}, keys: map[string]bool{}}
	}
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		d.unknown.keys[key] = true
		value := t.values[key]
		asTable := t.parent == nil && holdsTables(value)
		var text strings.Builder
		if err := toml.NewEncoder(&text).SetTablesInline(!asTable).Encode(map[string]any{key: value}); err != nil {
			t.failf(key, "“%s” cannot be kept: %v", key, err)
		}
		if asTable {
			d.unknown.tables = append(append(d.unknown.tables, '\n'), text.String()...)
		} else {
			d.unknown.pairs[o] = append(d.unknown.pairs[o], strings.TrimSpace(text.String()))
		}
	}
}

// holdsTables reports whether TOML writes the value under headings of its own.
func holdsTables(value any) bool {
	if list, ok := value.([]any); ok {
		return len(list) > 0 && !slices.ContainsFunc(list, func(item any) bool { return !isTable(item) })
	}
	return isTable(value)
}

func isTable(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}
