package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/praat"
	"harmonium/engine/formats/table"
	"harmonium/engine/project"
)

// Recognise returns the kind of document that some files hold beyond doubt, or
// nil, and the files with that one first. A feature table yields to what it is a companion of.
func Recognise(files []formats.File) (*analysis.Kind, []formats.File) {
	for _, kind := range slices.Backward(catalogue.Kinds) {
		// For every kind to try a Praat file would take three times as long as reading it.
		holds := func(f formats.File) bool { return kind.Recognise != nil && !praat.IsText(f.Data) && kind.Recognise(f) }
		if at := slices.IndexFunc(files, holds); at >= 0 {
			return kind, slices.Concat(files[at:at+1], files[:at], files[at+1:])
		}
	}
	return nil, files
}

// ReadOwn reads files in a kind's own formats. It returns nil, nil for a plain table.
func ReadOwn(kind *analysis.Kind, files ...formats.File) (im *analysis.Import, err error) {
	defer analysis.Recover(&err)
	if kind.Read != nil {
		if im, err = kind.Read(files...); im != nil || err != nil {
			return im, err
		}
	}
	if len(kind.Sheets) == 0 {
		return nil, fmt.Errorf("%s cannot be read as “%s”", files[0].Name, kind.Title)
	}
	if len(files) > 1 {
		return nil, fmt.Errorf("%s is a plain table, which takes no companion such as %s", files[0].Name, files[1].Name)
	}
	return nil, nil
}

// Sheets returns the sheets of a file that are not blank.
func Sheets(file formats.File) ([]*table.Sheet, error) {
	sheets, err := table.Read(file.Name, file.Data)
	if sheets = slices.DeleteFunc(sheets, func(s *table.Sheet) bool { return s.Rows() == 0 }); err == nil && len(sheets) == 0 {
		err = &table.Error{File: file.Name, Cause: "it is empty"}
	}
	return sheets, err
}

// ImportTable makes a document from a spreadsheet's columns.
func ImportTable(kind *analysis.Kind, c Columns) (*analysis.Import, error) {
	t, err := c.Table()
	if err != nil {
		return nil, err
	}
	d := (&document.Document{Name: cmp.Or(title(c.From.File), kind.Title), Kind: kind.Kind}).WithTable(t)
	return &analysis.Import{Documents: []*document.Document{d}, Notes: c.notes()}, nil
}

// Import reads files as a kind of document. A plain table is taken from the sheet
// of that name, or the first, and its columns have these names, or are guessed.
func Import(kind *analysis.Kind, sheet string, names []string, files ...formats.File) (*analysis.Import, error) {
	if im, err := ReadOwn(kind, files...); err != nil || im != nil && sheet == "" && names == nil {
		return im, err
	}
	if len(files) > 1 {
		return nil, fmt.Errorf("a sheet or columns can be chosen for one file only; leave out %s", files[1].Name)
	}
	sheets, err := Sheets(files[0])
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(sheets, func(s *table.Sheet) bool { return sheet == "" || strings.EqualFold(s.Name, sheet) })
	if at < 0 || len(kind.Sheets) == 0 {
		return nil, fmt.Errorf("%s has no sheet called “%s”", files[0].Name, sheet)
	}
	c := GuessColumns(sheets[at], kind.Sheets[0])
	if names != nil {
		if err := c.Rename(names); err != nil {
			return nil, err
		}
	}
	return ImportTable(kind, c)
}

// Opening returns a new project of what was imported.
func Opening(im *analysis.Import) *Opened {
	p, _ := (&project.Project{Title: im.Documents[0].Name}).AddDocuments(im.Documents...)
	return &Opened{Project: p, Format: string(im.Documents[0].Kind), Notes: im.Notes, Roles: im.Roles}
}
