// Package features describes feature tables as documents, and finds the table that a model is to use.
package features

import (
	"context"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/document/featuretable"
	"harmonium/engine/formats"
	"harmonium/engine/formats/featurefile"
	"harmonium/engine/formats/table"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
)

// Kind is the feature table.
var Kind = &analysis.Kind{
	Kind: document.Features, Title: "Features", Manual: "features",
	About: "Segments and their features, for constraints that count themselves and for the word learners.",
	Sheets: []analysis.Sheet{{
		Name: featuretable.Sheet, Title: "Table", Hint: "Type a segment, then +, − or 0 under each feature. Space changes a value.",
		Columns: []analysis.Column{{Name: featuretable.Symbols, Help: "A symbol, such as t͡ʃ. Diacritics are understood without rows of their own."}},
		More:    &analysis.Column{Help: "+, − or 0 for unspecified. A column of numbers is a scale.", Choices: []string{"+", "−", "0"}},
	}},
	Starter:   func() *document.Document { return Document("", phonology.IPA()) },
	Recognise: recognise,
	Read:      read,
	Check:     check,
}

// Table returns the table in the features document of that name or, if the
// name is blank, the built-in table that spells the forms.
func Table(library analysis.Library, name analysis.Ref, forms []string) (*phonology.Table, error) {
	d, err := library.Open(name, document.Features)
	switch {
	case err != nil:
		return nil, err
	case d == nil:
		return phonology.Guess(forms), nil
	}
	return Of(d)
}

// Of returns the table in a features document. Its error is a [*document.Problem].
func Of(d *document.Document) (*phonology.Table, error) {
	t, problems := featuretable.Read(d)
	if problems != nil {
		return nil, problems[0]
	}
	return t, nil
}

// Document returns a table as a document, which has yet to be added to a project.
func Document(name string, t *phonology.Table) *document.Document {
	return featuretable.Document(name, t)
}

func recognise(f formats.File) bool {
	const largest = 4 << 20 // above the limits on a table
	if extension := f.Extension(); extension == ".fea" || extension == ".ftr" {
		return true
	}
	if len(f.Data) > largest {
		return false
	}
	sheets, err := table.Read(f.Name, f.Data)
	return err == nil && len(sheets) > 0 && featurefile.Recognise(sheets[0])
}

func read(files ...formats.File) (*analysis.Import, error) {
	t, notes, err := featurefile.Read(files[0].Name, files[0].Data)
	if err != nil {
		return nil, err
	}
	name := files[0].Stem()
	return &analysis.Import{Documents: []*document.Document{Document(name, t)}, Notes: notes}, nil
}

func check(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
	t, problems := featuretable.Read(d)
	sentence := styled.Sprintf("%s, described by %s.", styled.Count(len(t.Segments), "segment"), styled.Count(len(t.Features), "feature"))
	if a, b, ok := t.Twins(); ok {
		sentence += styled.Sprintf(" No feature tells %s from %s.", styled.Form(a.Symbol), styled.Form(b.Symbol))
	}
	return analysis.Summary{Sentence: sentence, Problems: problems}
}
