package corpus

import (
	"errors"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

const menuGroup = "Sentences"

var countWords = analysis.Define(analysis.Description{
	Name: "count-words", Title: "Count the words", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "systematicity",
	Question: "How often does each word occur, in training and in test sentences?",
}, runCountWords)

var enumerate = analysis.Define(analysis.Description{
	Name: "test-sentences", Title: "List the test sentences", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "systematicity",
	Question: "Which sentences do the test patterns stand for, once those seen in training are left out?",
}, runEnumerate)

var (
	errNoSentences = errors.New("the corpus has no training sentences; type, paste or import some, or sample them from a grammar. The lesson “Systematicity” has a corpus to try")
	errNoTests     = errors.New("there is nothing to test on; write a pattern under Test patterns in the corpus, or mark some of its sentences as test")
)

// wordCounts counts words, without the ends of sentences.
type wordCounts struct {
	of []int
	// words has those that occur, from the commonest down.
	words  []sentences.Word
	tokens int
}

func (c *content) corpus(text []sentences.Sentence) sentences.Corpus {
	return sentences.Corpus{Words: c.vocabulary.Len(), Sentences: text}
}

func (c *content) counts(text []sentences.Sentence) wordCounts {
	counts := wordCounts{of: c.corpus(text).Counts()}
	counts.of[sentences.End] = 0
	for _, w := range sentences.ByFrequency(counts.of) {
		if counts.of[w] > 0 {
			counts.words, counts.tokens = append(counts.words, w), counts.tokens+counts.of[w]
		}
	}
	return counts
}

func (w wordCounts) size() styled.Text {
	return styled.Sprintf("%s (%s different)", styled.Count(w.tokens, "word"), styled.Integer(len(w.words)))
}

// readWhole refuses a corpus that has a mistake.
func readWhole(job *analysis.Job, grammar analysis.Ref) (*content, error) {
	c, err := read(job.Context, job.Library, job.Document, grammar)
	if err == nil && c.problems != nil {
		return nil, c.problems[0]
	}
	return c, err
}

// CountResult is the JSON of count-words.
type CountResult struct {
	Sentences int            `json:"sentences"`
	Counts    map[string]int `json:"counts"`
}

func runCountWords(job *analysis.Job, _ struct{}) (*analysis.Result, error) {
	const plotted = 30
	c, err := readWhole(job, "")
	if err != nil {
		return nil, err
	}
	all, test := c.counts(slices.Concat(c.training, c.test)), c.counts(c.test)
	if all.tokens == 0 {
		return nil, errNoSentences
	}
	data, bars := CountResult{len(c.training) + len(c.test), map[string]int{}}, report.Series{Kind: report.Bars}
	for i, w := range all.words {
		if data.Counts[c.vocabulary.Spellings[w]] = all.of[w]; i < plotted {
			bars.Add(float64(i), float64(all.of[w]))
		}
	}
	result := &analysis.Result{Data: data, Listing: &analysis.Listing{
		Noun: "word", Columns: report.Heads(1, "Word", "Count", "Per cent", "In training", "In test"), Len: len(all.words),
		Row: func(i int) []styled.Text {
			w := all.words[i]
			return []styled.Text{c.name(w), styled.Integer(all.of[w]), styled.Fixed(100*float64(all.of[w])/float64(all.tokens), 2),
				styled.Integer(all.of[w] - test.of[w]), styled.Integer(test.of[w])}
		},
	}}
	result.Report.Add(
		report.Lead(styled.Sprintf("The corpus has %s in %s, and the commonest is “%s”.", all.size(), styled.Count(data.Sentences, "sentence"), c.name(all.words[0]))),
		report.Plot{Caption: "The commonest words", YLabel: "count", Categories: c.names(all.words[:len(bars.X)]), Series: []report.Series{bars}},
	)
	return result, nil
}

// TestsResult is the JSON of test-sentences: how many sentences each type of each test has.
type TestsResult struct {
	Counts map[string]map[string]int `json:"counts"`
}

func runEnumerate(job *analysis.Job, _ struct{}) (*analysis.Result, error) {
	c, err := readWhole(job, "")
	if err != nil {
		return nil, err
	}
	set := c.tests()
	if set.groups == nil {
		return nil, errNoTests
	}
	type entry struct{ group, sentence int }
	var entries []entry
	data, table := TestsResult{map[string]map[string]int{}}, report.Table{Caption: "The tests", Columns: report.Heads(2, "Test", "Type", "Sentences", "Left out")}
	for k, members := range set.fresh(c.training) {
		g := set.groups[k]
		if data.Counts[g.test] == nil {
			data.Counts[g.test] = map[string]int{}
		}
		data.Counts[g.test][g.kind] = len(members)
		table.Rows = append(table.Rows, append(styled.Literals([]string{g.test, g.kind}), styled.Integer(len(members)), styled.Integer(len(g.members)-len(members))))
		for _, i := range members {
			entries = append(entries, entry{k, i})
		}
	}
	result := &analysis.Result{Data: data, Listing: &analysis.Listing{
		Noun: "sentence", Columns: report.Heads(3, "Sentence", "Test", "Type"), Len: len(entries),
		Row: func(i int) []styled.Text {
			g := set.groups[entries[i].group]
			return styled.Literals([]string{c.vocabulary.Text(set.sentences[entries[i].sentence]), g.test, g.kind})
		},
	}}
	result.Report.Add(report.Lead(styled.Sprintf("The tests have %s, after leaving out %s that are in training or repeated.",
		styled.Count(len(entries), "sentence"), styled.Integer(len(set.sentences)-len(entries)))), table)
	return result, nil
}
