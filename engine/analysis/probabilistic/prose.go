package probabilistic

import "harmonium/engine/styled"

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
