package corpus

import (
	"context"
	"maps"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

func check(ctx context.Context, lib analysis.Library, d *document.Document) analysis.Summary {
	c, err := read(ctx, lib, d, "")
	if err != nil {
		return analysis.Summary{Sentence: "The true grammar cannot be used.", Problems: []*document.Problem{{Document: d.Name, Row: -1, Column: -1, Cause: err.Error()}}}
	}
	set := c.tests()
	if c.truth != nil {
		tree := sentences.NewTree(c.training)
		if verdicts, err := c.truth.Judge(ctx, tree, c.truth); err == nil && c.judgeTests(ctx, set, c.truth) == nil {
			c.judgeRows(verdicts, tree.Last, c.trainingRows)
		}
	}
	counts := c.counts(slices.Concat(c.training, c.test))
	size := styled.Count(len(c.training), "training sentence")
	if c.test != nil {
		size += " and " + styled.Count(len(c.test), "test sentence")
	}
	summary := analysis.Summary{Problems: c.problems, Sentence: size + ", with " + counts.size() + "."}
	if c.patterns != nil {
		summary.Blocks = append(summary.Blocks, set.sizes(set.fresh(c.training)))
	}
	if len(counts.words) > 0 {
		const shown = 5
		var commonest []styled.Text
		for _, w := range counts.words[:min(len(counts.words), shown)] {
			commonest = append(commonest, styled.Sprintf("%s (%s)", c.name(w), styled.Integer(counts.of[w])))
		}
		summary.Blocks = append(summary.Blocks, report.Note("Commonest: "+styled.Join(commonest, ", ")+"."))
	}
	if len(c.classes) > 0 {
		const shown = 30
		summary.Blocks = append(summary.Blocks, report.Note("Word classes: "+styled.List(styled.Literals(slices.Sorted(maps.Keys(c.classes))), "and", shown)+"."))
	}
	return summary
}

// sizes counts the new sentences of each test.
func (set *testSet) sizes(fresh [][]int) report.Table {
	table := report.Table{Columns: report.Heads(1, "Test", "Sentences")}
	for _, test := range set.names() {
		n := 0
		for k, g := range set.groups {
			if g.test == test {
				n += len(fresh[k])
			}
		}
		table.Rows = append(table.Rows, []styled.Text{styled.Literal(test), styled.Integer(n)})
	}
	return table
}

// names lists the tests in their order.
func (set *testSet) names() (tests []string) {
	for _, g := range set.groups {
		if !slices.Contains(tests, g.test) {
			tests = append(tests, g.test)
		}
	}
	return tests
}

const endName = "(end)"

// name is a word as reports show it.
func (c *content) name(w sentences.Word) styled.Text {
	if w == sentences.End {
		return endName
	}
	return styled.Literal(c.vocabulary.Spellings[w])
}

func (c *content) names(words []sentences.Word) []styled.Text {
	all := make([]styled.Text, len(words))
	for i, w := range words {
		all[i] = c.name(w)
	}
	return all
}

func (c *content) quote(s sentences.Sentence) styled.Text {
	return "“" + styled.Literal(c.vocabulary.Text(s)) + "”"
}

// Preview says what a row of the test patterns stands for, with a few of its sentences.
func Preview(ctx context.Context, lib analysis.Library, d *document.Document, row int) styled.Text {
	const examples = 3
	c, err := read(ctx, lib, d, "")
	if err != nil {
		return styled.Literal(err.Error())
	}
	at := slices.IndexFunc(c.patterns, func(p pattern) bool { return p.row == row })
	if at < 0 {
		return "Write a pattern of word classes and words, such as Noun Verb Noun, to see its sentences."
	}
	c.test, c.patterns = nil, c.patterns[at:at+1]
	set := c.tests()
	fresh := set.fresh(c.training)[0]
	var shown []styled.Text
	for i, n := 0, min(examples, len(fresh)); i < n; i++ {
		shown = append(shown, c.quote(set.sentences[fresh[i*(len(fresh)-1)/max(n-1, 1)]]))
	}
	if shown == nil {
		return "Every sentence of this pattern is in training, so it tests nothing."
	}
	return styled.Sprintf("It stands for %s, such as %s. Left out, because they are in training: %s.",
		styled.Count(len(fresh), "new sentence"), styled.List(shown, "and", examples), styled.Integer(len(set.sentences)-len(fresh)))
}
