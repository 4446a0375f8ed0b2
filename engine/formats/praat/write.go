package praat

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"harmonium/engine/formats/table"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

const header = "File type = \"ooTextFile\"\nObject class = \"%s\"\n\n"

// WriteGrammar returns a set as an OTGrammar, with its marks rounded to whole
// numbers. Praat needs a constraint, an input, and a candidate for every input.
func WriteGrammar(set *tableau.Set, g ot.Grammar) ([]byte, error) {
	strategy := "OptimalityTheory"
	if g.Theory == ot.MaxEnt {
		strategy = "MaximumEntropy"
	} else if g.Theory.Weighted() {
		strategy = "HarmonicGrammar"
	}
	text := fmt.Appendf(nil, header+"<%s>\n0 ! leak\n%d constraints\n", Grammar+" 2", strategy, len(set.Constraints))
	for k, value := range RankingValues(g) {
		text = fmt.Appendf(text, "constraint [%d]: %s %v %v 1\n", k+1, quote(set.Constraints[k].Name), value, value)
	}
	text = fmt.Appendf(text, "\n%d fixed rankings\n", len(set.Fixed))
	for _, f := range set.Fixed {
		text = fmt.Appendf(text, "   %d %d\n", f.Higher+1, f.Lower+1)
	}
	text = fmt.Appendf(text, "\n%d tableaus\n", len(set.Inputs))
	for i, in := range set.Inputs {
		text = fmt.Appendf(text, "input [%d]: %s %d\n", i+1, quote(in.Form), len(in.Candidates))
		for j, c := range in.Candidates {
			text = fmt.Appendf(text, "   candidate [%d]: %s", j+1, quote(c.Form))
			for k, marks := range c.Marks {
				if marks = math.Round(marks); marks < math.MinInt16 || marks > math.MaxInt16 {
					return nil, fmt.Errorf("candidate “%s” of “%s” has %v violations of “%s”, and Praat holds at most %d; scale that constraint down",
						c.Form, in.Form, marks, set.Constraints[k].Name, math.MaxInt16)
				}
				text = strconv.AppendInt(append(text, ' '), int64(marks), 10)
			}
			text = append(text, '\n')
		}
	}
	return text, nil
}

// RankingValues returns the one number that Praat keeps for each constraint.
// In OT these are the grammar's own values if they spell its ranking.
func RankingValues(g ot.Grammar) []float64 {
	if g.Theory.Weighted() {
		return g.Weights
	}
	order, levels := g.Ranking.Order(), g.Ranking.Levels()
	agree := true
	for i := 1; i < len(order); i++ {
		above, below := g.Values[order[i-1]], g.Values[order[i]]
		agree = agree && above >= below && (above == below) == (levels[order[i-1]] == levels[order[i]])
	}
	if agree || g.Theory == ot.StochasticOT {
		return g.Values
	}
	const bottom, step = 100, 10 // far enough apart for the usual noise of 2
	values := make([]float64, len(levels))
	for k, level := range levels {
		values[k] = float64(bottom + step*(len(g.Ranking)-1-level))
	}
	return values
}

// WritePairs returns a language's frequencies as a PairDistribution, or nil if it attests nothing.
func WritePairs(set *tableau.Set, frequencies func(*tableau.Input) []float64) []byte {
	var pairs []byte
	n := 0
	for _, in := range set.Inputs {
		for j, frequency := range frequencies(in) {
			if frequency > 0 {
				output := cmp.Or(in.Candidates[j].Overt, in.Candidates[j].Form)
				pairs, n = fmt.Appendf(pairs, "%s %s %v\n", quote(in.Form), quote(output), frequency), n+1
			}
		}
	}
	if n == 0 {
		return nil
	}
	return append(fmt.Appendf(nil, header+"%d pairs\n", PairDistribution, n), pairs...)
}

func quote(text styled.Text) string { return table.Quote(source(text)) }
