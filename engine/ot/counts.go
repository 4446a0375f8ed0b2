package ot

import (
	"math"
	"math/bits"
	"slices"
)

// Total returns the number of observations of the tableau's input.
func (t Tableau) Total() float64 {
	total := 0.0
	for _, c := range t.Candidates {
		total += c.Frequency
	}
	return total
}

// Total returns the number of observations.
func (d Data) Total() float64 {
	total := 0.0
	for _, t := range d.Tableaux {
		total += t.Total()
	}
	return total
}

// Heard returns how often each overt form was observed, at the position of its first candidate.
func (t Tableau) Heard() []float64 {
	heard := make([]float64, len(t.Candidates))
	for _, c := range t.Candidates {
		heard[c.Overt] += c.Frequency
	}
	return heard
}

// Parses returns the candidates of each overt form, at the position of the first.
func (t Tableau) Parses() [][]int {
	parses := make([][]int, len(t.Candidates))
	for i, c := range t.Candidates {
		parses[c.Overt] = append(parses[c.Overt], i)
	}
	return parses
}

// Ambiguous reports whether the target sounds like a candidate with other marks.
func (t Tableau) Ambiguous() bool {
	target := t.Target()
	return target >= 0 && slices.ContainsFunc(t.Candidates, func(c Candidate) bool {
		return c.Overt == t.Candidates[target].Overt && !slices.Equal(c.Marks, t.Candidates[target].Marks)
	})
}

// Hidden reports whether some observed form has several parses.
func (d Data) Hidden() bool {
	for _, t := range d.Tableaux {
		for i, c := range t.Candidates {
			if c.Overt != i && (c.Frequency > 0 || t.Candidates[c.Overt].Frequency > 0) {
				return true
			}
		}
	}
	return false
}

// Pool makes one tableau of those that no grammar can tell apart, and adds up
// their frequencies. It also returns each tableau's position among the pooled.
func (d Data) Pool() (Data, []int) {
	pooled := Data{Faithfulness: d.Faithfulness, Fixed: d.Fixed}
	places := make([]int, len(d.Tableaux))
	seen := map[uint64]int{}
	for i, t := range d.Tableaux {
		hash := t.hash()
		place, ok := seen[hash]
		if ok && t.alike(pooled.Tableaux[place]) {
			for j, c := range t.Candidates {
				pooled.Tableaux[place].Candidates[j].Frequency += c.Frequency
			}
		} else {
			place = len(pooled.Tableaux)
			seen[hash] = place
			pooled.Tableaux = append(pooled.Tableaux, Tableau{slices.Clone(t.Candidates)})
		}
		places[i] = place
	}
	return pooled, places
}

func (t Tableau) hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	var h uint64
	for _, c := range t.Candidates {
		h += uint64(c.Overt) + 1
		first := t.Candidates[0].Marks
		for k, marks := range c.Marks {
			h = bits.RotateLeft64(h^math.Float64bits(marks-first[k]), 23) * odd
		}
	}
	return h
}

// alike holds if the tableaux differ only in marks that all candidates share.
func (t Tableau) alike(u Tableau) bool {
	if len(t.Candidates) != len(u.Candidates) {
		return false
	}
	for i, a := range t.Candidates {
		b := u.Candidates[i]
		if a.Overt != b.Overt {
			return false
		}
		for k, marks := range a.Marks {
			if marks-t.Candidates[0].Marks[k] != b.Marks[k]-u.Candidates[0].Marks[k] {
				return false
			}
		}
	}
	return true
}

// Fraction returns the first constraint that the candidate violates a fractional number of times, or -1.
func (c Candidate) Fraction() int {
	return slices.IndexFunc(c.Marks, func(marks float64) bool { return marks != math.Trunc(marks) })
}
