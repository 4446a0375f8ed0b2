package wordlist

import (
	"cmp"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/phonology"
)

// Features returns the table that a list is written in: the one named, else the list's own, else a built-in one.
func Features(library analysis.Library, d *document.Document, name analysis.Ref, list List) (*phonology.Table, error) {
	name = cmp.Or(name, analysis.Ref(d.Options[string(document.Features)]))
	table, err := features.Table(library, name, list.Words())
	if name != "" || Notation(table) != "" {
		return table, err
	}
	// A slip in a transcribed list should be pointed to, and not turn the whole list into plain letters.
	const sampled = 500
	sample := make([]string, min(len(list), sampled))
	for i := range sample {
		sample[i] = list[i*len(list)/len(sample)].Word
	}
	for _, builtIn := range []*phonology.Table{phonology.ARPAbet(), phonology.IPA()} {
		sound := slices.DeleteFunc(slices.Clone(sample), func(word string) bool {
			_, err := builtIn.Split(word)
			return err != nil
		})
		if 5*len(sound) >= 4*len(sample) && slices.ContainsFunc(sound, transcribed) {
			return builtIn, nil
		}
	}
	return table, nil
}

// transcribed reports whether a word has a letter that only the IPA has, or spaces between capitals.
func transcribed(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return 'ɐ' <= r && r <= 'ː' }) || strings.Contains(word, " ") && word == strings.ToUpper(word)
}

// Notation names a built-in table, and is blank for any other.
func Notation(t *phonology.Table) string {
	switch t {
	case phonology.IPA():
		return "IPA"
	case phonology.ARPAbet():
		return "ARPAbet"
	}
	return ""
}

// Unknown returns the first so many words that have a symbol which a table lacks.
func (l List) Unknown(d *document.Document, t *phonology.Table, most int) (problems []*document.Problem) {
	for _, e := range l {
		if _, err := t.Split(e.Word); err != nil {
			if problems = append(problems, e.Problemf(d, "%v", err)); len(problems) == most {
				break
			}
		}
	}
	return problems
}
