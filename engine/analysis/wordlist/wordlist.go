// Package wordlist describes the word list, a kind of document: words with optional frequencies and ratings.
package wordlist

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"harmonium/assets/words"
	"harmonium/engine/analysis"
	"harmonium/engine/document"
)

// The positions of the columns in a new list.
const (
	wordColumn = iota
	frequencyColumn
	ratingColumn
	noteColumn
)

// Sheet is a word list's one table.
var Sheet = analysis.Sheet{
	Name: "words", Hint: "Type or paste one word a row, in spelling, IPA or ARPAbet. The other columns may stay blank.",
	Columns: []analysis.Column{
		{Name: "Word", Help: "The word. Put spaces between its sounds if any takes several letters, as in “tʃ aɪ l d”.",
			Aliases: []string{"words", "form", "forms", "item", "onset", "coda", "segments", "transcription", "pronunciation", "ipa", "phono_cmu", "nonword", "stimulus"}},
		{Name: "Frequency", Help: "How often it occurs. A blank counts as 1.", Numeric: true, Optional: true,
			Aliases: []string{"freq", "count", "tokens", "freqcount", "n"}},
		{Name: "Rating", Help: "How good people find it, on any scale. Models are compared with these.", Numeric: true, Optional: true,
			Aliases: []string{"likert_rating", "mean rating", "judgement", "judgment", "acceptability", "wordlikeness"}},
		{Name: "Note", Help: "Anything else, such as the spelling or a gloss.", Optional: true,
			Aliases: []string{"notes", "comment", "gloss", "spelling", "ortho", "annotation"}},
	},
}

// English has spelled words with their frequencies, and Monosyllables has pronunciations in IPA.
var (
	English = analysis.Bundle{
		ID: "english-words-1", Title: "English words", Credit: "Frequencies from SUBTLEXus (Brysbaert & New 2009), for words in SCOWL.",
		Load: bundle(words.English, func(w words.Word) []string { return []string{w.Spelling, strconv.Itoa(w.Frequency)} }),
	}
	Monosyllables = analysis.Bundle{
		ID: "english-monosyllables-1", Title: "English monosyllables", Credit: "From the CMU Pronouncing Dictionary, with frequencies from SUBTLEXus (Brysbaert & New 2009).",
		Load: bundle(words.Monosyllables, func(w words.Monosyllable) []string {
			return []string{w.Form, strconv.Itoa(w.Frequency), "", w.Spelling}
		}),
	}
)

// Kind is the word list.
var Kind = &analysis.Kind{
	Kind: document.Words, Title: "Word list", Manual: "phonotactics",
	About:   "Words with their frequencies or ratings, for models that learn which words are possible and how words are read.",
	Sheets:  []analysis.Sheet{Sheet},
	Bundles: []analysis.Bundle{English, Monosyllables},
	Options: []analysis.Option{{
		Key: string(document.Features), Label: "Features", Blank: "Built in", Help: "IPA, ARPAbet and plain letters need no table of your own.",
	}},
	Recognise: recognise, Read: readFiles, Check: check,
}

func bundle[T any](list func() []T, row func(T) []string) func() *document.Document {
	return sync.OnceValue(func() *document.Document {
		rows := make([][]string, len(list()))
		for i, w := range list() {
			rows[i] = row(w)
		}
		return Document("", rows)
	})
}

// Document returns a word list whose rows hold a word, then perhaps its frequency, its rating and a note.
func Document(name string, rows [][]string) *document.Document {
	return &document.Document{Name: name, Kind: document.Words, Tables: []document.Table{Sheet.Table(rows)}}
}

// Entry is one row of a word list.
type Entry struct {
	Word, Note string
	// Frequency is 1 where the cell is blank.
	Frequency float64
	Rating    float64
	Rated     bool
	// Row counts from 0.
	Row int
}

// List is the entries of a word list in order, with any repeats.
type List []Entry

// mostFrequency keeps sums of frequencies exact and finite.
const mostFrequency = 1e15

// Read returns the entries of a word list, which must have some. A mistake in a cell is a [*document.Problem].
func Read(d *document.Document) (List, error) { return read(d, 0) }

// leastLevel is the lowest frequency on McClelland and Rumelhart's scale, which runs up to 0.
const leastLevel = -1

// ReadLevels is [Read] for a model that also takes frequencies from −1 to 0.
func ReadLevels(d *document.Document) (List, error) { return read(d, leastLevel) }

func read(d *document.Document, least float64) (List, error) {
	list, problems := entries(d, 1, least)
	switch {
	case problems != nil:
		return nil, problems[0]
	case len(list) == 0:
		return nil, fmt.Errorf("“%s” has no words yet; type or paste some into it", d.Name)
	}
	return list, nil
}

// Problemf returns a problem at an entry's word.
func (e Entry) Problemf(d *document.Document, format string, args ...any) *document.Problem {
	t := d.Table(Sheet.Name)
	return d.Problemf(t, e.Row, t.Column(Sheet.Columns[wordColumn].Name), format, args...)
}

// entries returns the sound rows, and the first so many problems in the others.
func entries(d *document.Document, most int, least float64) (list List, problems []*document.Problem) {
	t := d.Table(Sheet.Name)
	var at [noteColumn + 1]int
	for i, c := range Sheet.Columns {
		at[i] = t.Column(c.Name)
	}
	list = make(List, 0, t.Len())
	for i, row := range t.Filled() {
		e := Entry{Word: document.At(row, at[wordColumn]), Note: document.At(row, at[noteColumn]), Rated: document.At(row, at[ratingColumn]) != "", Row: i}
		var errFrequency, errRating error
		e.Frequency, errFrequency = d.Number(t, i, at[frequencyColumn], 1)
		e.Rating, errRating = d.Number(t, i, at[ratingColumn], 0)
		var problem *document.Problem
		switch {
		case e.Word == "":
			problem = e.Problemf(d, "this row has no word; type one, or delete the row")
		case errors.As(cmp.Or(errFrequency, errRating), &problem):
		case e.Frequency < least || e.Frequency > mostFrequency:
			problem = d.Problemf(t, i, at[frequencyColumn], "a frequency is a number from 0 to 10¹⁵")
		}
		if problem == nil {
			list = append(list, e)
		} else if len(problems) < most {
			problems = append(problems, problem)
		}
	}
	return list, problems
}

// Words returns the words alone.
func (l List) Words() []string {
	forms := make([]string, len(l))
	for i, e := range l {
		forms[i] = e.Word
	}
	return forms
}

// Distinct returns each word once, where it first occurs, with its frequencies summed.
func (l List) Distinct() List {
	distinct, at := make(List, 0, len(l)), make(map[string]int, len(l))
	for _, e := range l {
		if i, seen := at[e.Word]; seen {
			distinct[i].Frequency += e.Frequency
		} else {
			at[e.Word], distinct = len(distinct), append(distinct, e)
		}
	}
	return distinct
}
