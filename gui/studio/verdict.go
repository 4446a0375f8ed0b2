package studio

import (
	"context"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/maxent"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// verdict says whether a language's grammar gives its intended winners.
type verdict struct {
	theory ot.Theory
	text   styled.Text
	// judged counts the inputs with an intended winner, and wrong has a pair for each that fails.
	judged int
	wrong  []ot.Pair
	// observed says that there are winners or frequencies for a probabilistic grammar to fit.
	observed bool
	// fixable says that something is amiss which another grammar might mend.
	fixable bool
}

func judge(ctx context.Context, set *tableau.Set, language int) verdict {
	g, data := set.Languages[language].Grammar, set.Data(language)
	v := verdict{theory: g.Theory}
	var why styled.Text
	fractional := false
	partial := 0
	for i := 0; i < len(set.Inputs) && ctx.Err() == nil; i++ {
		t := data.Tableaux[i]
		fractional = fractional || slices.ContainsFunc(t.Candidates, func(c ot.Candidate) bool { return c.Fraction() >= 0 })
		v.observed = v.observed || t.Target() >= 0 || t.Total() > 0
		if t.Target() < 0 {
			continue
		}
		j := ot.Judge(t, g)
		v.judged++
		if j.Intruder < 0 {
			for c, candidate := range t.Candidates {
				if candidate.Winner && candidate.Overt == c && !slices.ContainsFunc(j.Winners, func(w int) bool { return t.Candidates[w].Overt == c }) {
					partial++
					break
				}
			}
			continue
		}
		tied := slices.Equal(t.Candidates[j.Target].Marks, t.Candidates[j.Intruder].Marks)
		if why == "" || !tied && !v.fixable {
			why = tableaux.Explain(set, i, g, j)
			v.wrong = slices.Insert(v.wrong, 0, ot.Pair{Tableau: i, Winner: j.Target, Loser: j.Intruder})
		} else {
			v.wrong = append(v.wrong, ot.Pair{Tableau: i, Winner: j.Target, Loser: j.Intruder})
		}
		v.fixable = v.fixable || !tied
	}
	if v.text = v.headline(len(set.Inputs)); partial > 0 && len(v.wrong) == 0 && !g.Theory.Probabilistic() {
		v.text = ui.Bold("Partly: no input gives a wrong form.")
	}
	if why != "" {
		v.text += "\n" + why
	}
	if rest := len(set.Inputs) - v.judged; rest > 0 && v.judged > 0 {
		v.text += "\n" + styled.Count(rest, "other input") + styled.Agree(rest, " has", " have") + " no intended winner."
	}
	if partial > 0 && !g.Theory.Probabilistic() {
		v.text += "\nFor " + styled.Count(partial, "input") + " with several intended winners, it gives only some of them."
	}
	if g.Theory == ot.MaxEnt && v.observed {
		v.text += "\nThe log likelihood is " + styled.Fixed(maxent.LogLikelihood(data, g.Weights), 2) + "; nearer 0 is better."
	}
	if fractional && !g.Theory.Weighted() {
		v.text += "\nSome violations are fractions. They are compared here, but OT’s analyses need whole numbers."
	}
	if broken := tableaux.BrokenFixed(set, g); broken != "" {
		v.text, v.fixable = v.text+"\n"+broken, true
	}
	return v
}

func (v verdict) headline(inputs int) styled.Text {
	verb := func(n int) styled.Text { return styled.Agree(n, " comes out ", " come out ") }
	var lead styled.Text
	if v.theory.Probabilistic() {
		lead = "Going by the likeliest candidate, "
	}
	switch {
	case v.judged == 0 && v.observed && v.theory.Probabilistic():
		return ui.Bold("Compare each p with its share of the frequencies.")
	case v.judged == 0:
		return ui.Bold("No winners are chosen yet.") + "\nClick to the left of a candidate, or press Space on it, to say that it should win."
	case len(v.wrong) > 0:
		return lead + ui.Bold(styled.Integer(len(v.wrong))+" of "+styled.Count(v.judged, "input")+verb(len(v.wrong))+"wrong.")
	case lead == "":
		lead = ui.Bold("Yes: ")
	}
	all := map[int]styled.Text{1: "the input", 2: "both inputs"}[v.judged]
	if v.judged < inputs {
		all = styled.Count(v.judged, "input")
	} else if all == "" {
		all = "all " + styled.Count(v.judged, "input")
	}
	return lead + ui.Bold(all+verb(v.judged)+"right.")
}
