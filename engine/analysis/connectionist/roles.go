package connectionist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
)

const (
	inputRole  = "Input"
	targetRole = "Target"
	nameRole   = "Name"
)

var columnRoles = &analysis.Roles{Names: []string{inputRole, targetRole, nameRole}, Of: rolesOf, Assign: assignRoles}

func rolesOf(d *document.Document) []string {
	l, _ := LayoutOf(d, 0)
	roles := slices.Repeat([]string{inputRole}, l.End)
	for c := range roles {
		if c < l.First {
			roles[c] = nameRole
		} else if c >= l.Targets {
			roles[c] = targetRole
		}
	}
	return roles
}

// source is where a column's values come from. With a category, they are 1 where the cell has it and otherwise 0.
type source struct {
	column   int
	category string
}

// sources returns a column of numbers as it is, and gives each word in a column of words a unit of its own.
func sources(t document.Table, column int) ([]source, error) {
	const mostCategories = 100
	var all []source
	for _, row := range t.Filled() {
		s := source{column, document.At(row, column)}
		if s.category == "" || s.category == free || slices.Contains(all, s) {
			continue
		}
		if !isText(s.category) {
			return []source{{column: column}}, nil
		}
		if all = append(all, s); len(all) > mostCategories {
			return nil, fmt.Errorf("“%s” has over %d different words; make it the name, or leave it out", t.Columns[column], mostCategories)
		}
	}
	if all == nil {
		return []source{{column: column}}, nil
	}
	return all, nil
}

// assignRoles puts the name first, then the inputs, and then the targets.
func assignRoles(d *document.Document, roles []string) (*document.Document, error) {
	t, by := d.Table(PatternsTable), map[string][]source{}
	for column, role := range roles {
		found := []source{{column: column}}
		if role == inputRole || role == targetRole {
			var err error
			if found, err = sources(t, column); err != nil {
				return nil, err
			}
		}
		by[role] = append(by[role], found...)
	}
	all := slices.Concat(by[nameRole], by[inputRole], by[targetRole])
	switch err := document.CheckSize(t.Len(), len(all)); {
	case by[inputRole] == nil || by[targetRole] == nil:
		return nil, errors.New("patterns need at least one input and one target; click a column’s head to make it one")
	case len(by[nameRole]) > 1:
		return nil, errors.New("only one column can name the patterns; leave the other out")
	case err != nil:
		return nil, err
	}
	var heads []string
	for i, s := range all {
		head := t.Columns[s.column]
		if s.category != "" {
			head += " " + s.category
		}
		if named := roles[s.column] == nameRole; named && !namesPatterns(head) {
			head = "name"
		} else if !named && i == 0 && namesPatterns(head) {
			head = "input " + head
		}
		heads = append(heads, head)
	}
	var rows [][]string
	for _, row := range t.Filled() {
		cells := make([]string, len(all))
		for i, s := range all {
			switch cell := document.At(row, s.column); {
			case s.category == "" || cmp.Or(cell, free) == free:
				cells[i] = cell
			case cell == s.category:
				cells[i] = "1"
			default:
				cells[i] = "0"
			}
		}
		rows = append(rows, cells)
	}
	next := patternsDocument(d.Name, heads, rows)
	if l, _ := LayoutOf(next, 0); l.End-l.Targets != len(by[targetRole]) {
		next = next.WithOption(TargetsOption, strconv.Itoa(len(by[targetRole])))
	}
	return next, nil
}
