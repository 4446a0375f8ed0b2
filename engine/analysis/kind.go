package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Kind describes a kind of document once. Its editor, its import and its menu items derive from that.
type Kind struct {
	Kind document.Kind
	// Title names it in menus, and is a new document's name. About says in a sentence what it holds and what for.
	Title, About string
	// Manual is its page of the manual, without the extension.
	Manual string
	// Sheets are its tables. A spreadsheet is imported into the first.
	Sheets []Sheet
	// Options are set beside the editor.
	Options []Option
	// Starter, if set, gives a new document some content to change.
	Starter func() *document.Document
	// Bundles come with the program. An analysis that is given no document takes the first.
	Bundles []Bundle
	// Recognise, if set, reports whether a file is beyond doubt one for Read. It must be quick.
	Recognise func(formats.File) bool
	// Read, if set, reads the kind's own formats: the first file, with the others as companions.
	// It returns nil, nil for a file that is to be read as a plain table.
	Read func(files ...formats.File) (*Import, error)
	// Check, if set, sums up a document and finds its mistakes. It runs in the background after each edit.
	Check func(context.Context, Library, *document.Document) Summary
}

// Sheet describes one of a kind's tables.
type Sheet struct {
	// Name is the table's, and Title names it in the editor if the kind has several.
	Name, Title string
	// Hint says what to type into it.
	Hint    string
	Columns []Column
	// More, if set, lets users add, rename and remove further columns like this one.
	More *Column
}

// Column describes a column of a [Sheet].
type Column struct {
	Name, Help string
	// Aliases are other headings, in lower case, by which an import knows it.
	Aliases []string
	Numeric bool
	// Optional columns may be missing from an import.
	Optional bool
	// An import fills a Headed column only from one with its heading, never by position.
	Headed bool
	// Choices, if set, are the values that Space and a double click go through.
	Choices []string
}

// Option describes one of a document's options. If its key is a kind, it names
// a document of that kind. Otherwise it is one of its choices, or else a line of text.
type Option struct {
	Key, Label, Help string
	// Blank says what it means to name no document.
	Blank   string
	Choices []Choice
}

// Bundle is data that come with the program.
type Bundle struct {
	// ID has the version, as in "english-words-1". Saved projects rely on its content never changing.
	ID    string
	Title string
	// Credit says where the data come from.
	Credit string
	// Load must do its work once only: see sync.OnceValue.
	Load func() *document.Document
}

// Import is what some files held. The first document is of the kind that was asked for.
type Import struct {
	Documents []*document.Document
	Notes     []string
	// Roles, if set, says that what each column is for was a guess, which the window asks about.
	Roles *Roles
}

// Roles are the uses that the columns of a document's first table can have. A blank role leaves a column out.
type Roles struct {
	Names []string
	// Of returns each column's role, and Assign the document with other roles.
	Of     func(*document.Document) []string
	Assign func(*document.Document, []string) (*document.Document, error)
}

// Summary is what the panel beside an editor says of a document.
type Summary struct {
	// Sentence counts what it holds.
	Sentence styled.Text
	// Problems need have no more than the first [document.MostProblems].
	Problems []*document.Problem
	// Blocks must fit the panel's width.
	Blocks []report.Block
}

// Names lists the names of the sheet's own columns.
func (s Sheet) Names() []string {
	names := make([]string, len(s.Columns))
	for i, c := range s.Columns {
		names[i] = c.Name
	}
	return names
}

// Column describes the column of that name, which may be one that a user added.
func (s Sheet) Column(name string) (c Column, own bool) {
	if at := slices.IndexFunc(s.Columns, func(c Column) bool { return c.Name == name }); at >= 0 {
		return s.Columns[at], true
	}
	return *cmp.Or(s.More, &Column{}), false
}

// Table returns a table of the sheet's own columns.
func (s Sheet) Table(rows [][]string) document.Table {
	return document.NewTable(s.Name, s.Names(), rows)
}

// New returns a new document, which has yet to be added to a project.
func (k *Kind) New() *document.Document {
	d := &document.Document{}
	if k.Starter != nil {
		*d = *k.Starter()
	}
	d.Kind, d.Name = k.Kind, cmp.Or(d.Name, k.Title)
	for _, s := range k.Sheets {
		if d.Table(s.Name).Columns == nil {
			d = d.WithTable(s.Table(nil))
		}
	}
	return d
}

// Imports reports whether documents of the kind can be read from files.
func (k *Kind) Imports() bool { return k.Read != nil || k.Sheets != nil }

// Bundled returns a document that refers to one of the kind's bundles.
func (k *Kind) Bundled(b Bundle) *document.Document {
	return &document.Document{Name: b.Title, Kind: k.Kind, Bundled: b.ID}
}

// Bundle returns the bundle that a document refers to.
func (k *Kind) Bundle(d *document.Document) (Bundle, bool) {
	if at := slices.IndexFunc(k.Bundles, func(b Bundle) bool { return b.ID == d.Bundled }); at >= 0 {
		return k.Bundles[at], true
	}
	return Bundle{}, false
}

// Ref is a setting that names a document of the project, or on the command line a file.
type Ref string

// Library finds the documents of a project, with bundled data in place.
type Library struct {
	Project *project.Project
	Kinds   []*Kind
}

// Kind returns the description of a kind, or nil if this version has none.
func (l Library) Kind(kind document.Kind) *Kind {
	if at := slices.IndexFunc(l.Kinds, func(k *Kind) bool { return k.Kind == kind }); at >= 0 {
		return l.Kinds[at]
	}
	return nil
}

// Open returns the document that a setting or an option names, or nil if that is blank.
func (l Library) Open(name Ref, kinds ...document.Kind) (*document.Document, error) {
	if name == "" {
		return nil, nil
	}
	d := l.Project.DocumentNamed(string(name))
	if d == nil || !slices.Contains(kinds, d.Kind) {
		return nil, fmt.Errorf("the project has no %s document called “%s”; choose another", kinds[0], name)
	}
	return l.Unbundle(d)
}

// Unbundle returns a document with its content.
func (l Library) Unbundle(d *document.Document) (*document.Document, error) {
	if d.Bundled == "" {
		return d, nil
	}
	bundle, ok := cmp.Or(l.Kind(d.Kind), &Kind{}).Bundle(d)
	if !ok {
		return nil, fmt.Errorf("“%s” uses the bundled data “%s”, which this version of Harmonium lacks; update Harmonium", d.Name, d.Bundled)
	}
	content, filled := bundle.Load(), *d
	filled.Text, filled.Tables = content.Text, content.Tables
	return &filled, nil
}
