package tableaux

import (
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Explain says in a sentence why an input gives a winner that is not intended.
func Explain(set *tableau.Set, input int, g ot.Grammar, j ot.Judgement) styled.Text {
	in := set.Inputs[input]
	target, intruder := in.Candidates[j.Target], in.Candidates[j.Intruder]
	form, wanted, got := styled.Input(in.Form), styled.Output(target.Form), styled.Output(intruder.Form)
	alsoWins := slices.Contains(j.Winners, j.Target)
	switch {
	case slices.Equal(target.Marks, intruder.Marks):
		return styled.Sprintf("%s gives %s as well as %s. Their violations are the same, so you need another constraint.", form, got, wanted)
	case g.Theory.Weighted() && alsoWins:
		return styled.Sprintf("%s gives %s as well as %s, because their harmonies are equal.", form, got, wanted)
	case g.Theory.Weighted():
		return styled.Sprintf("%s gives %s, not %s, because its harmony is higher: %s against %s.",
			form, got, wanted, styled.Number(j.Harmonies[j.Intruder], 2), styled.Number(j.Harmonies[j.Target], 2))
	}
	order, levels := g.Strata().Order(), g.Strata().Levels()
	w := slices.IndexFunc(order, func(k int) bool { return target.Marks[k] < intruder.Marks[k] })
	l := slices.IndexFunc(order, func(k int) bool { return target.Marks[k] > intruder.Marks[k] })
	switch {
	case w < 0:
		return styled.Sprintf("%s gives %s, not %s, because no constraint prefers %s to it.", form, got, wanted, wanted)
	case levels[order[l]] < levels[order[w]]:
		return styled.Sprintf("%s gives %s, not %s, because %s outranks %s.", form, got, wanted, set.Name(order[l]), set.Name(order[w]))
	}
	return styled.Sprintf("%s can give %s instead of %s, because %s is not ranked above %s.", form, got, wanted, set.Name(order[w]), set.Name(order[l]))
}

// BrokenFixed names a ranking fixed in advance that a grammar goes against, if there is one.
func BrokenFixed(set *tableau.Set, g ot.Grammar) styled.Text {
	levels := g.Strata().Levels()
	for _, f := range set.Fixed {
		if g.Theory.Weighted() && g.Weights[f.Higher] < g.Weights[f.Lower] || !g.Theory.Weighted() && levels[f.Higher] >= levels[f.Lower] {
			return styled.Sprintf("It goes against %s ≫ %s, which is fixed in advance.", set.Name(f.Higher), set.Name(f.Lower))
		}
	}
	return ""
}
