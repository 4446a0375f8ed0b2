// Package document holds any document other than tableaux as it was typed: a
// text, options and tables of cells. Each kind reads its own meaning from them,
// so a mistake can be kept, saved and pointed to.
//
// A [Document] is immutable. Each change returns one that shares the rest.
package document

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"harmonium/engine/ot/tableau"
)

// Kind is a kind of document, as a project file names it.
type Kind string

// The kinds of document.
const (
	// Tableaux are kept as a [tableau.Set], and never as a [Document].
	Tableaux       Kind = "tableaux"
	Features       Kind = "features"
	Grammar        Kind = "grammar"
	Sentences      Kind = "sentences"
	Words          Kind = "words"
	Pairs          Kind = "pairs"
	Wugs           Kind = "wugs"
	Patterns       Kind = "patterns"
	Network        Kind = "network"
	HarmonyNetwork Kind = "harmony-network"
	Genome         Kind = "genome"
	Stimuli        Kind = "stimuli"
)

// Document is a grammar, a corpus, a network or the like.
type Document struct {
	ID   tableau.ID
	Name string
	Kind Kind
	// Bundled names data that come with the program, with their version. They stand in for the text and the tables.
	Bundled string
	Text    string
	// Options holds what is not in a table. One whose key is a kind names another document, and follows it when that is renamed.
	Options map[string]string
	Tables  []Table
}

// Table returns the table of that name, which is empty if the document has none.
func (d *Document) Table(name string) Table {
	if at := d.index(name); at >= 0 {
		return d.Tables[at]
	}
	return Table{Name: name}
}

func (d *Document) index(name string) int {
	return slices.IndexFunc(d.Tables, func(t Table) bool { return t.Name == name })
}

// WithTable returns the document with a table in place of the one of its name, or else added last.
func (d *Document) WithTable(t Table) *Document {
	next := *d
	next.Bundled, next.Tables = "", slices.Clone(d.Tables)
	if at := d.index(t.Name); at >= 0 {
		next.Tables[at] = t
	} else {
		next.Tables = append(next.Tables, t)
	}
	return &next
}

// WithText returns the document with another text.
func (d *Document) WithText(text string) *Document {
	next := *d
	next.Bundled, next.Text = "", text
	return &next
}

// WithOption returns the document with an option set, or without it if the value is empty.
func (d *Document) WithOption(key, value string) *Document {
	next := *d
	next.Options = maps.Collect(maps.All(d.Options))
	if next.Options[key] = value; value == "" {
		delete(next.Options, key)
	}
	return &next
}

// WithName returns the document under another name.
func (d *Document) WithName(name string) *Document {
	next := *d
	next.Name = name
	return &next
}

// Problem is a mistake in a cell. The editor marks it, and an analysis gives it as its error.
type Problem struct { //nolint:errname // editors list problems that stop nothing
	Document, Table string
	// Row and Column count from 0. Either is -1 if the mistake is not in one.
	Row, Column int
	// Head is the name of the column.
	Head  string
	Cause string
}

// MostProblems is as many as a check of a document need find.
const MostProblems = 100

// Problemf returns a problem at a cell of one of the document's tables.
func (d *Document) Problemf(t Table, row, column int, format string, args ...any) *Problem {
	p := &Problem{Document: d.Name, Table: t.Name, Row: row, Column: column, Cause: fmt.Sprintf(format, args...)}
	if column >= 0 && column < len(t.Columns) {
		p.Head = t.Columns[column]
	}
	return p
}

// Place says where the problem is within its document.
func (p *Problem) Place() string {
	var parts []string
	if p.Row >= 0 {
		parts = append(parts, fmt.Sprint("row ", p.Row+1))
	}
	if p.Head != "" {
		parts = append(parts, "column “"+p.Head+"”")
	}
	return strings.Join(parts, ", ")
}

func (p *Problem) Error() string {
	return strings.TrimSuffix("“"+p.Document+"”, "+p.Place(), ", ") + ": " + p.Cause
}

// Number reads a cell as a number. A blank cell, or a column of -1, gives blank. The error is a [*Problem].
func (d *Document) Number(t Table, row, column int, blank float64) (float64, error) {
	text := t.Cell(row, column)
	if text == "" {
		return blank, nil
	}
	x, err := tableau.ParseNumber(text)
	if err != nil {
		return 0, d.Problemf(t, row, column, "%v", err)
	}
	return x, nil
}
