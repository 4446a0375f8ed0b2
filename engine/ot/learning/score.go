package learning

import (
	"math"
	"slices"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
)

// Floor is the least probability that [Score.Floored] gives to an observed form.
const Floor = 1e-5

// Score says how well predicted probabilities fit the observations.
type Score struct {
	// LogLikelihood is −∞ if any form is Impossible.
	LogLikelihood, Floored float64
	// Impossible lists the observed forms whose probability is 0.
	Impossible []Form
	// Match is the share of the observations that the predictions account for:
	// 1 if the two agree in every proportion, and 0 if they have nothing in common.
	Match float64
	// Matches has that share for each tableau, or 1 where nothing was observed.
	Matches []float64
	// Inputs counts those with observations, and Right those whose likeliest forms are all among their commonest.
	Inputs, Right int
}

// Form is an overt form of a tableau, known by its first candidate.
type Form struct{ Tableau, Overt int }

// Overtly sums the probabilities of each overt form's parses, at the position of the first.
func Overtly(t ot.Tableau, p []float64) []float64 {
	sums := make([]float64, len(p))
	for i, c := range t.Candidates {
		sums[c.Overt] += p[i]
	}
	return sums
}

// NewScore compares predictions with data that hold at least one observation.
func NewScore(d ot.Data, predicted [][]float64) Score {
	s := Score{Matches: make([]float64, len(d.Tableaux))}
	for i, t := range d.Tableaux {
		total := t.Total()
		if total == 0 {
			s.Matches[i] = 1
			continue
		}
		heard, p := t.Heard(), Overtly(t, predicted[i])
		for overt, count := range heard {
			if count == 0 {
				continue
			}
			s.LogLikelihood += count * math.Log(min(p[overt], 1))
			s.Floored += count * math.Log(min(max(p[overt], Floor), 1))
			s.Matches[i] += min(count/total, p[overt])
			if p[overt] == 0 {
				s.Impossible = append(s.Impossible, Form{i, overt})
			}
		}
		s.Match += s.Matches[i] * total
		if s.Inputs++; favoursCommonest(heard, p) {
			s.Right++
		}
	}
	s.Match = min(s.Match/d.Total(), 1)
	return s
}

// Group pools the tableaux that no grammar can tell apart, in whatever order
// they list their candidates, and returns the predictions for each group.
func Group(d ot.Data, predicted [][]float64) (ot.Data, [][]float64) {
	groups, shared := pool(d, predicted)
	for i, t := range groups.Tableaux {
		order := indices.UpTo(len(t.Candidates))
		if slices.ContainsFunc(order, func(j int) bool { return t.Candidates[j].Overt != j }) {
			continue // parses are tied to the position of their overt form
		}
		slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(t.Candidates[a].Marks, t.Candidates[b].Marks) })
		candidates, p := make([]ot.Candidate, len(order)), make([]float64, len(order))
		for to, from := range order {
			candidates[to], p[to] = t.Candidates[from], shared[i][from]
			candidates[to].Overt = to
		}
		groups.Tableaux[i].Candidates, shared[i] = candidates, p
	}
	return pool(groups, shared)
}

func pool(d ot.Data, predicted [][]float64) (ot.Data, [][]float64) {
	pooled, places := d.Pool()
	shared := make([][]float64, len(pooled.Tableaux))
	for i, place := range places {
		shared[place] = predicted[i]
	}
	return pooled, shared
}

func favoursCommonest(heard, p []float64) bool {
	commonest, likeliest := 0.0, 0.0
	for i := range heard {
		commonest, likeliest = max(commonest, heard[i]), max(likeliest, p[i])
	}
	for i := range heard {
		if p[i] == likeliest && heard[i] < commonest {
			return false
		}
	}
	return true
}
