package studio

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// remark is a finding, with the rows that show it.
type remark struct {
	text  styled.Text
	pairs []ot.Pair
}

// topic is a list of remarks, of which the panel shows one at a time.
type topic struct {
	title styled.Text
	count int
	at    func(i int) remark
}

// remarksOn finds harmonically bounded candidates, ties and idle constraints.
func remarksOn(ctx context.Context, set *tableau.Set, data ot.Data, diagnosis *ranking.Diagnosis, theory ot.Theory) ([]topic, error) {
	type group struct {
		input      int
		candidates []int // for a bounded candidate, it and then its bounds
	}
	var bounded, tied []group
	chosen := false
	for i, t := range data.Tableaux {
		bounds, err := ranking.Bounds(ctx, t)
		if err != nil {
			return nil, err
		}
		blank := func(j int) bool { return set.Inputs[i].Candidates[j].Form == "" }
		for j, b := range bounds {
			// Weights can pick a candidate that only several rivals together bound.
			if (len(b.By) == 1 || len(b.By) > 1 && !theory.Weighted()) && !blank(j) && !slices.ContainsFunc(b.By, blank) {
				bounded = append(bounded, group{i, append([]int{j}, b.By...)})
			}
		}
		for _, tie := range ranking.Ties(t) {
			if tie = slices.DeleteFunc(tie, blank); len(tie) > 1 {
				tied = append(tied, group{i, tie})
			}
		}
		chosen = chosen || t.Target() >= 0
	}
	describe := func(g group) (forInput, first styled.Text, others []styled.Text, pairs []ot.Pair) {
		in := set.Inputs[g.input]
		for _, j := range g.candidates[1:] {
			others = append(others, styled.Output(in.Candidates[j].Form))
			pairs = append(pairs, ot.Pair{Tableau: g.input, Winner: g.candidates[0], Loser: j})
		}
		if in.Form != "" {
			forInput = " for " + styled.Input(in.Form)
		}
		return forInput, styled.Output(in.Candidates[g.candidates[0]].Form), others, pairs
	}
	topics := []topic{
		{styled.Count(len(bounded), "harmonically bounded candidate"), len(bounded), func(i int) remark {
			input, form, rivals, pairs := describe(bounded[i])
			how := rivals[0] + " is never worse, and sometimes better."
			if len(rivals) > 1 {
				how = "under any ranking, " + styled.List(rivals, "or", mostListed) + " beats it."
			}
			if theory.Weighted() && theory != ot.HG {
				return remark{styled.Sprintf("%s can never be the likeliest%s: %s", form, input, how), pairs}
			}
			return remark{styled.Sprintf("%s can never win%s: %s", form, input, how), pairs}
		}},
		{styled.Count(len(tied), "tie"), len(tied), func(i int) remark {
			input, form, others, pairs := describe(tied[i])
			return remark{styled.Sprintf("No constraint tells %s apart%s.", styled.List(append([]styled.Text{form}, others...), "and", mostListed), input), pairs}
		}},
	}
	// A constraint that the winners violate to satisfy others is part of the analysis, though it picks none of them.
	idle := slices.DeleteFunc(slices.Clone(diagnosis.Idle), func(k int) bool {
		return slices.ContainsFunc(diagnosis.Dominations, func(d ot.Domination) bool { return d.Lower == k }) ||
			slices.ContainsFunc(diagnosis.EitherOr, func(e ranking.EitherOr) bool { return e.Lower == k }) || set.Constraints[k].Name == ""
	})
	if chosen && len(idle) > 0 && diagnosis.Consistent && !theory.Probabilistic() {
		title, verb := styled.Agree(len(idle), " that does no work", " that do no work"), styled.Agree(len(idle), " never prefers", " never prefer")
		topics = append(topics, topic{styled.Count(len(idle), "constraint") + title, 1, func(int) remark {
			return remark{text: styled.List(set.Names(idle), "and", 3*mostListed) + verb + " a winner to a rival."}
		}})
	}
	return slices.DeleteFunc(topics, func(t topic) bool { return t.count == 0 }), nil
}

func (in *inspector) showRemarks(topics []topic) {
	var objects []fyne.CanvasObject
	for _, t := range topics {
		at, shown := 0, false
		text := ui.Prose(t.at(0).text)
		section := ui.Column(1, ui.Prose(ui.Bold(t.title)), text)
		if t.at(0).pairs != nil {
			step := ui.NewLink("Show", nil)
			step.OnTap = func() {
				if shown {
					at = (at + 1) % t.count
				}
				shown = true
				text.SetText(t.at(at).text)
				if t.count > 1 {
					step.Label.SetText("Show the next (this is " + styled.Integer(at+1) + " of " + styled.Integer(t.count) + ")")
				}
				in.show(t.at(at).pairs)
				ui.Reflow(in.panel.Content)
			}
			section.Add(step)
		}
		objects = append(objects, section)
	}
	in.remarks.Set(objects...)
	ui.Reflow(in.panel.Content)
}
