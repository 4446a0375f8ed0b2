// Package grammars describes the context-free grammar, a kind of document, and reports its sentences and trees.
package grammars

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/grammar"
	"harmonium/engine/styled"
)

// Kind is the context-free grammar. Its rules are the document's text.
var Kind = &analysis.Kind{
	Kind: document.Grammar, Title: "Grammar", Manual: "grammars",
	About:     "Phrase structure rules such as S → NP VP, to draw trees, make sentences, and run as a network.",
	Starter:   func() *document.Document { return Document("", starter) },
	Recognise: recognise, Read: readFile, Check: check,
}

const starter = `# One rule a line. A bar parts the alternatives.
S -> NP VP
NP -> Det N | 'Kim'
VP -> V NP | 'sleeps'
Det -> 'the' | 'a'
N -> 'dog' | 'cat'
V -> 'sees' | 'chases'
`

// Document returns a grammar with these rules.
func Document(name, rules string) *document.Document {
	return &document.Document{Name: name, Kind: document.Grammar, Text: rules}
}

// Of reads a document's grammar. Its error gives the line and column of the first mistake that is more than a warning.
func Of(d *document.Document) (*grammar.Grammar, error) {
	g := grammar.Read(d.Text)
	if err := g.Err(); err != nil {
		return nil, fmt.Errorf("“%s”, %w", d.Name, err)
	}
	return g, nil
}

// check leaves the mistakes to the editor, which marks them in the text.
func check(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
	g := grammar.Read(d.Text)
	categories := styled.Integer(g.Categories) + styled.Agree(g.Categories, " category", " categories")
	return analysis.Summary{Sentence: styled.Sprintf("%s, with %s and %s.", styled.Count(len(g.Rules), "rule"), categories, styled.Count(len(g.Words()), "word"))}
}

// recognise goes by NLTK's extensions, or else by the first lines being rules.
func recognise(file formats.File) bool {
	if slices.Contains([]string{".cfg", ".pcfg"}, file.Extension()) {
		return true
	}
	head := file.Data[:min(len(file.Data), 1<<14)]
	if !bytes.ContainsAny(head, ">\x92") { // the second is in → in both UTF-8 and UTF-16
		return false
	}
	text, _, err := table.Decode(file.Name, head)
	if err != nil {
		return false
	}
	g := grammar.Read(text)
	slips := len(slices.DeleteFunc(slices.Clone(g.Problems), func(p grammar.Problem) bool { return p.Kind != grammar.Syntax }))
	// In a list such as “go -> went”, no left side comes back on a right, and nothing has a choice.
	nests := slices.ContainsFunc(g.Rules, func(r grammar.Rule) bool {
		return slices.ContainsFunc(r.Right, func(s grammar.Symbol) bool { return !g.IsWord(s) })
	})
	return len(g.Rules) > 2*slips && (nests || g.Categories <= 2 && len(g.Rules[0].Right) > 1 || len(g.Rules) > g.Categories)
}

// readFile keeps any mistakes, for the editor to mark.
func readFile(files ...formats.File) (*analysis.Import, error) {
	file := files[0]
	if len(file.Data) > 2*grammar.MaxBytes {
		return nil, fmt.Errorf("%s: a grammar’s limit is %d MB; leave out some of its rules", file.Name, grammar.MaxBytes>>20)
	}
	text, _, err := table.Decode(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	name := file.Stem()
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return &analysis.Import{Documents: []*document.Document{Document(name, text)}}, nil
}
