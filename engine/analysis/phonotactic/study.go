// Package phonotactic has the analyses that learn from a word list which other words are possible.
package phonotactic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
)

// All lists the analyses in the order of the menu.
var All = []*analysis.Analysis{possible, score, induce, compare}

func describe(d analysis.Description) analysis.Description {
	d.Group, d.Reads, d.Manual = "Phonotactics", document.Words, "phonotactics"
	d.Bundle = slices.IndexFunc(wordlist.Kind.Bundles, func(b analysis.Bundle) bool { return b.ID == wordlist.Monosyllables.ID })
	return d
}

// reading says how a word list becomes a lexicon.
type reading struct {
	Part     string       `name:"part" label:"Learn from" default:"word" choices:"word=Whole words|onset=Onsets only|coda=Codas only" help:"An onset is the consonants before a word’s first vowel, and a coda those after its last."`
	Features analysis.Ref `name:"features" label:"Features" kind:"features" blank:"The list’s own" rare:"" help:"IPA, ARPAbet and plain letters need no table of your own."`
	Count    string       `name:"count" label:"Count" default:"auto" choices:"auto=Automatically|rows=Each row once|frequency=By frequency" rare:"" help:"Automatically, frequencies count only in a list without vowels, where they tell how many words have each onset."`
}

// material is a word list as the models take it.
type material struct {
	reading
	table   *phonology.Table
	lexicon phonotactics.Lexicon
	known   map[string]int
	isVowel func(phonology.Segment) bool
	// tie joins the letters of the lexicon's longer symbols, so that tʃaɪld needs no spaces.
	tie *strings.Replacer
	// gap is what stands between sounds in a report.
	gap string
	// own says that the table is the user's.
	own bool
}

type study struct {
	*analysis.Job
	*material
}

func begin(job *analysis.Job, r reading) (study, error) {
	m, err := analysis.Remember(job, r, func() (*material, error) { return read(job, r) })
	return study{job, m}, err
}

func read(job *analysis.Job, r reading) (*material, error) {
	d := job.Document
	list, err := wordlist.Read(d)
	if err != nil {
		return nil, err
	}
	m := &material{reading: r, own: r.Features != "" || d.Options[string(document.Features)] != ""}
	if m.table, err = wordlist.Features(job.Library, d, r.Features, list); err != nil || job.Context.Err() != nil {
		return nil, cmp.Or(err, job.Context.Err())
	}
	sounds, split, err := m.table.Inventory(list.Words(), false)
	if err != nil {
		for _, problem := range list.Unknown(d, m.table, 1) {
			err = problem
		}
		return nil, err
	}
	m.isVowel = phonotactics.Vowels(m.table)
	weighted := r.Count == "frequency" || r.Count == "auto" && !slices.ContainsFunc(sounds.Segments, m.isVowel)
	if r.Part != "word" && !slices.ContainsFunc(sounds.Segments, m.isVowel) {
		return nil, fmt.Errorf("“%s” has no [+syllabic] sound by which to find %ss; learn from whole words", d.Name, r.Part)
	}
	words, whole := make([]phonotactics.Word, len(list)), phonotactics.Lexicon{Sounds: sounds}
	for i, e := range list {
		if len(split[i]) > phonotactics.MaxLength {
			return nil, e.Problemf(d, "this word has %d sounds, and the limit is %d; put one word in each row", len(split[i]), phonotactics.MaxLength)
		}
		from, to := m.bounds(whole.Form(split[i]))
		if words[i] = (phonotactics.Word{Sounds: split[i][from:to], Count: 1}); weighted {
			words[i].Count = e.Frequency
		}
	}
	if m.lexicon, err = phonotactics.NewLexicon(m.inventory(sounds, words), words); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(m.lexicon.Words, func(w phonotactics.Word) bool { return len(w.Sounds) > 0 }) {
		return nil, fmt.Errorf("no word of “%s” has %s to learn from; add some that do", d.Name, map[string]string{"word": "sounds and a frequency", "onset": "an onset", "coda": "a coda"}[r.Part])
	}
	m.noteSpelling(sounds)
	return m, nil
}

// bounds returns the part of a form that is learned from.
func (m *material) bounds(form phonotactics.Form) (from, to int) {
	onsetEnd, codaStart := form.Margins(m.isVowel)
	switch {
	case m.Part == "onset":
		return 0, onsetEnd
	case m.Part == "coda" && onsetEnd < len(form):
		return codaStart, len(form)
	}
	return 0, len(form)
}

// inventory returns the language's sounds, and renumbers the words by them.
// They are those of the list, less the vowels if only margins are learned. A
// user's table that is not much larger adds the rest of its own, as in the UCLA learner.
func (m *material) inventory(sounds *phonology.Table, words []phonotactics.Word) *phonology.Table {
	all := sounds.Segments
	if n := len(m.table.Segments); m.own && n <= 2*len(all) && n+len(all) <= phonotactics.MaxSounds {
		edgeless := slices.DeleteFunc(slices.Clone(m.table.Segments), func(s phonology.Segment) bool { return strings.Contains(s.Symbol, "#") })
		all = slices.Concat(all, edgeless)
	}
	kept := sounds.Select(slices.DeleteFunc(slices.Clone(all), func(s phonology.Segment) bool { return m.Part != "word" && m.isVowel(s) }))
	m.known = phonotactics.Lexicon{Sounds: kept}.Positions()
	for _, w := range words {
		for i, sound := range w.Sounds {
			w.Sounds[i] = m.known[sounds.Segments[sound].Key]
		}
	}
	return kept
}

func (m *material) noteSpelling(sounds *phonology.Table) {
	var ties []string
	longestFirst := slices.SortedStableFunc(slices.Values(sounds.Segments), func(a, b phonology.Segment) int { return len(b.Symbol) - len(a.Symbol) })
	for _, s := range longestFirst {
		if strings.Contains(s.Key, "\u0361") {
			ties = append(ties, s.Symbol, s.Key)
		} else if len(s.Symbol) > 1 && s.Symbol[0] < 0x80 && s.Symbol[1] < 0x80 {
			m.gap = " "
		}
	}
	m.tie = strings.NewReplacer(ties...)
}

// form splits a word that is to be judged, and cuts it to the part that is learned from.
func (m *material) form(text string) (phonotactics.Form, error) {
	text = strings.Trim(text, "/[]* ")
	if m.table == phonology.ARPAbet() {
		text = strings.ToUpper(text)
	}
	form, err := m.table.Split(m.tie.Replace(text))
	if err != nil && !m.own && wordlist.Notation(m.table) == "" { // a new letter is only one that no word has
		form, err = phonology.Letters([]string{text}).Split(text)
	}
	if err != nil {
		return nil, err
	}
	if form = slices.DeleteFunc(form, func(s phonology.Segment) bool { return s.Mark }); len(form) == 0 || len(form) > phonotactics.MaxLength {
		return nil, fmt.Errorf("a word has from 1 to %d sounds, and this one has %d", phonotactics.MaxLength, len(form))
	}
	for i, s := range form {
		// Broad transcriptions write r for ɹ, and a list may do without stress digits.
		for _, key := range []string{s.Key, strings.TrimRight(s.Key, "012"), map[string]string{"r": "ɹ", "ɹ": "r"}[s.Key]} {
			if at, ok := m.known[key]; ok {
				form[i] = m.lexicon.Sounds.Segments[at]
				break
			}
		}
	}
	from, to := m.bounds(form)
	return form[from:to], nil
}

// item is a word to judge.
type item struct {
	wordlist.Entry
	form phonotactics.Form
}

// items reads the list that a setting names, if it names one.
func (s study) items(name analysis.Ref) ([]item, error) {
	d, err := s.Open(name, document.Words)
	if d == nil {
		return nil, err
	}
	list, err := wordlist.Read(d)
	items := make([]item, len(list))
	for i, e := range list {
		form, err := s.form(e.Word)
		if err = cmp.Or(s.Context.Err(), err); err != nil {
			return nil, cmp.Or[error](s.Context.Err(), e.Problemf(d, "%v", err))
		}
		items[i] = item{e, form}
	}
	return items, err
}

// mostTyped keeps the report on typed words readable.
const mostTyped = 20

// typed reads words that are parted by commas.
func (s study) typed(text string) (items []item, err error) {
	for _, word := range analysis.Items(text, ",") {
		if len(items) == mostTyped {
			return nil, fmt.Errorf("type at most %d words; put more in a word list, and choose it as the test words", mostTyped)
		}
		form, err := s.form(word)
		if err != nil {
			return nil, fmt.Errorf("%w. The list’s sounds are %s", err, s.symbols())
		}
		items = append(items, item{wordlist.Entry{Word: word}, form})
	}
	return items, nil
}

func (m *material) symbols() string {
	var symbols []string
	for _, s := range m.lexicon.Sounds.Segments {
		symbols = append(symbols, s.Symbol)
	}
	slices.Sort(symbols)
	return strings.Join(symbols, " ")
}

// spell writes a stretch of a form, with # for an edge that it reaches past.
func (m *material) spell(form phonotactics.Form, from, to int) string {
	var symbols []string
	for i := from; i < to; i++ {
		if i < 0 || i >= len(form) {
			symbols = append(symbols, "#")
		} else {
			symbols = append(symbols, form[i].Symbol)
		}
	}
	return cmp.Or(strings.Join(symbols, m.gap), "∅")
}

func (m *material) show(form phonotactics.Form) styled.Text {
	return styled.Form("[" + m.spell(form, 0, len(form)) + "]")
}

// learnedFrom counts what a lexicon holds.
func (m *material) learnedFrom(l phonotactics.Lexicon) styled.Text {
	noun := styled.Text(m.Part)
	if l.Total() == float64(len(l.Words)) {
		return styled.Count(len(l.Words), noun)
	}
	return styled.Sprintf("%s %ss (%s different)", styled.Amount(l.Total()), noun, styled.Integer(len(l.Words)))
}
