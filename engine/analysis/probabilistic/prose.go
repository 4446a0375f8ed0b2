package probabilistic

import (
	"cmp"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// mostRows keeps the report on a huge data set readable.
const mostRows = 100

// heard is what a listener gets of a candidate.
func (s study) heard(i, j int) styled.Text { return styled.Output(s.overt(i, j)) }

func (s study) overt(i, j int) styled.Text {
	c := s.Set.Inputs[i].Candidates[j]
	if s.hearing.Hidden && c.Overt != "" {
		return c.Overt
	}
	return c.Form
}

func (s study) mapping(i, j int) styled.Text { return s.Input(i) + " → " + s.heard(i, j) }

// positions lists 0 to n−1.
func positions(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// descending lists the positions of numbers from the greatest down.
func descending(numbers []float64) []int {
	order := positions(len(numbers))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(numbers[b], numbers[a]) })
	return order
}

// percent writes a share of 1.
func percent(share float64) styled.Text { return styled.Number(100*share, 1) + "%" }

// probability tells what is small from what is impossible.
func probability(p float64) styled.Text {
	switch {
	case p == 0:
		return "0"
	case p < 0.0005:
		return "< 0.001"
	}
	return styled.Fixed(p, 3)
}

// amount writes a frequency, which may be a count or a proportion.
func amount(x float64) styled.Text {
	if fractional(x) || x > 1e15 {
		return styled.Number(x, 3)
	}
	return styled.Integer(int(x + 0.5))
}

// heads makes columns, of which the first few hold words and the rest numbers.
func heads(words int, names ...styled.Text) []report.Column {
	columns := make([]report.Column, len(names))
	for i, name := range names {
		columns[i] = report.Column{Head: name, Numeric: i >= words}
	}
	return columns
}

func paragraph(format string, args ...any) report.Paragraph {
	return report.Paragraph(styled.Sprintf(format, args...))
}
