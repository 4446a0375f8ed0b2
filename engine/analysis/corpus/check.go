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
	summary := analysis.Summary{Problems: c.problems, Sentence: styled.Sprintf("%s for training and %s for testing, with %s.",
		styled.Count(len(c.training), "sentence"), styled.Integer(len(c.test)), counts.size())}
	if c.patterns != nil {
		summary.Blocks = append(summary.Blocks, set.sizes(set.fresh(c.training)))
	}
	if len(counts.words) > 0 {
		const shown = 8
		commonest := report.Table{Columns: heads(1, "Commonest words", "Count")}
		for _, w := range counts.words[:min(len(counts.words), shown)] {
			commonest.Rows = append(commonest.Rows, []styled.Text{c.name(w), styled.Integer(counts.of[w])})
		}
		summary.Blocks = append(summary.Blocks, commonest)
	}
	if len(c.classes) > 0 {
		const shown = 30
		summary.Blocks = append(summary.Blocks, report.Note("Word classes: "+styled.List(literals(slices.Sorted(maps.Keys(c.classes))), "and", shown)+"."))
	}
	return summary
}

// sizes counts the new sentences of each test.
func (set *testSet) sizes(fresh [][]int) report.Table {
	table := report.Table{Columns: heads(1, "Test", "Sentences")}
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

// heads makes columns, of which all but the first few are numeric.
func heads(texts int, names ...styled.Text) []report.Column {
	columns := make([]report.Column, len(names))
	for i, name := range names {
		columns[i] = report.Column{Head: name, Numeric: i >= texts}
	}
	return columns
}

func literals(texts []string) []styled.Text {
	all := make([]styled.Text, len(texts))
	for i, text := range texts {
		all[i] = styled.Literal(text)
	}
	return all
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

// places returns 0, 1, 2 and so on, for a plot's categories.
func places(n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = float64(i)
	}
	return x
}
