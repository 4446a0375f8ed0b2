package grammar

import (
	"encoding/json"
	"strings"
)

// Tree is a phrase or a word.
type Tree struct {
	Label string
	// Word tells a word from a category that is rewritten as nothing.
	Word     bool
	Children []*Tree
}

// Words gives the tree's words in order.
func (t *Tree) Words() []string { return t.appendWords(nil) }

func (t *Tree) appendWords(words []string) []string {
	if t.Word {
		return append(words, t.Label)
	}
	for _, child := range t.Children {
		words = child.appendWords(words)
	}
	return words
}

// Sentence gives the tree's words with spaces between them.
func (t *Tree) Sentence() string { return strings.Join(t.Words(), " ") }

// String writes labelled brackets, as in [S [NP Kim] [VP sleeps]].
func (t *Tree) String() string {
	if t.Word {
		return t.Label
	}
	parts := []string{t.Label}
	for _, child := range t.Children {
		parts = append(parts, child.String())
	}
	return "[" + strings.Join(parts, " ") + "]"
}

// MarshalJSON writes nested lists, as in ["S", ["NP", "Kim"], ["VP", "sleeps"]].
func (t *Tree) MarshalJSON() ([]byte, error) { return json.Marshal(t.nested()) }

func (t *Tree) nested() any {
	if t.Word {
		return t.Label
	}
	list := []any{t.Label}
	for _, child := range t.Children {
		list = append(list, child.nested())
	}
	return list
}

func (g *Grammar) node(s Symbol) *Tree { return &Tree{Label: g.Names[s], Word: g.IsWord(s)} }

// maxNodes bounds a tree, which empty and unary rules can make far larger than its sentence.
const maxNodes = 20_000
