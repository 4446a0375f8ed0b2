// Package categorical has the analyses in which each input has one winner:
// ranking, Harmonic Grammar weights and factorial typology.
package categorical

import (
	"errors"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
)

// All lists the analyses in the order of the menu.
var All = []*analysis.Analysis{rank, arguments, demote, weigh, exponential, factorial}

// study is a job with its data, and the words for them.
type study struct {
	*analysis.Job
	data ot.Data
}

// need says what is missing if a method cannot use the data.
type need func(study) error

func begin(job *analysis.Job, needs ...need) (study, error) {
	s := study{job, job.Data()}
	if s.data.Constraints() == 0 {
		return s, errors.New("there are no constraints yet; add one")
	}
	if !slices.ContainsFunc(s.data.Tableaux, func(t ot.Tableau) bool { return len(t.Candidates) > 1 }) {
		return s, errors.New("no input has candidates to choose between yet; give an input two or more")
	}
	for _, need := range needs {
		if err := need(s); err != nil {
			return s, err
		}
	}
	return s, nil
}

func needWinners(s study) error {
	if s.attested() == 0 {
		return errors.New("no input has an intended winner; mark the candidate that should win, or give it a frequency")
	}
	return nil
}

func needWholeMarks(s study) error {
	if err := s.NeedWholeMarks(); err != nil {
		return fmt.Errorf("%w; use whole numbers, or a weighted theory", err)
	}
	return nil
}

// attested counts the inputs that have an intended winner.
func (s study) attested() int {
	n := 0
	for _, t := range s.data.Tableaux {
		if t.Target() >= 0 {
			n++
		}
	}
	return n
}

func (s study) language() tableau.Language { return s.Set.Languages[s.Language] }

// Pair is a winner–loser pair in JSON.
type Pair struct {
	Input  string `json:"input"`
	Winner string `json:"winner"`
	Loser  string `json:"loser"`
}

func (s study) plainPair(p ot.Pair) Pair {
	in := s.Set.Inputs[p.Tableau]
	return Pair{in.Form.String(), in.Candidates[p.Winner].Form.String(), in.Candidates[p.Loser].Form.String()}
}

func (s study) plainDomination(d ot.Domination) [2]string {
	return [2]string{s.PlainName(d.Higher), s.PlainName(d.Lower)}
}

// each maps a list. It never returns nil, so that JSON has [] and not null.
func each[T, U any](list []T, f func(T) U) []U {
	mapped := make([]U, len(list))
	for i, item := range list {
		mapped[i] = f(item)
	}
	return mapped
}

// constraints returns those that pass a test, in their stored order.
func (s study) constraints(test func(k int) bool) []int {
	var passed []int
	for k := range s.data.Constraints() {
		if test(k) {
			passed = append(passed, k)
		}
	}
	return passed
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
