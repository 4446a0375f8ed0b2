package studio

import (
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// mostListed is the length of a list in the panel.
const mostListed = 4

func beats(set *tableau.Set, p ot.Pair) styled.Text {
	in := set.Inputs[p.Tableau]
	return styled.Sprintf("%s must give %s, not %s", styled.Input(in.Form), styled.Output(in.Candidates[p.Winner].Form), styled.Output(in.Candidates[p.Loser].Form))
}

// condition says what a pair asks of the ranking.
func condition(set *tableau.Set, p ot.Pair) styled.Text {
	candidates := set.Inputs[p.Tableau].Candidates
	var w, l []int
	for k, marks := range candidates[p.Winner].Marks {
		if rival := candidates[p.Loser].Marks[k]; marks < rival {
			w = append(w, k)
		} else if marks > rival {
			l = append(l, k)
		}
	}
	if w == nil {
		return beats(set, p) + ", but no constraint prefers it."
	}
	return styled.Sprintf("%s, so %s ≫ %s.", beats(set, p), styled.List(set.Names(w), "or", mostListed), styled.List(set.Names(l), "and", mostListed))
}

func (in *inspector) pairFindings(set *tableau.Set, pairs []ot.Pair) []fyne.CanvasObject {
	var objects []fyne.CanvasObject
	for i, p := range pairs {
		if i == 3*mostListed {
			return append(objects, ui.Hint("… and "+styled.Count(len(pairs)-i, "more pair")+", highlighted in the tableaux."))
		}
		objects = append(objects, ui.NewFinding(condition(set, p), func() { in.show(append([]ot.Pair{p}, pairs...)) }))
	}
	return objects
}

func (in *inspector) showRequirements(set *tableau.Set, data ot.Data, diagnosis *ranking.Diagnosis, theory ot.Theory) {
	card, grid := in.requires, in.studio.active
	if in.diagram.diagnosis != nil && !in.diagram.diagnosis.Consistent {
		grid.Highlight(nil, false)
	}
	in.diagram.take(set, diagnosis)
	card.SetEdge("")
	switch {
	case theory != ot.OT || !slices.ContainsFunc(data.Tableaux, func(t ot.Tableau) bool { return t.Target() >= 0 }):
		card.Set()
	case !diagnosis.Consistent:
		lead := ui.Bold("No ranking works.")
		if len(diagnosis.Conflict)+len(diagnosis.ConflictFixed) > 1 {
			lead += " These cannot all hold:"
		}
		if diagnosis.Hidden {
			lead = ui.Bold("No ranking works,") + " whichever hidden structures are chosen. For one choice, these cannot all hold:"
		}
		objects := append([]fyne.CanvasObject{ui.Prose(lead)}, in.pairFindings(set, diagnosis.Conflict)...)
		for _, f := range diagnosis.ConflictFixed {
			objects = append(objects, ui.Prose(set.Name(f.Higher)+" ≫ "+set.Name(f.Lower)+" is fixed in advance."))
		}
		card.Set(append(objects, ui.Hint("Check the violations in the highlighted rows, or add a constraint that prefers a winner."))...)
		card.SetEdge(ui.Alert)
		grid.Highlight(diagnosis.Conflict, false)
	case len(diagnosis.Hasse)+len(diagnosis.EitherOr) == 0 && len(diagnosis.Tied) > 0:
		card.Set(ui.Prose("No ranking so far, but a constraint that tells the winners from the rivals that tie with them."))
	case len(diagnosis.Hasse)+len(diagnosis.EitherOr) == 0 && !diagnosis.MoreEitherOr:
		card.Set(ui.Prose("Nothing yet: every ranking gives these winners. Add a rival that some constraint prefers."))
	default:
		var objects []fyne.CanvasObject
		if len(diagnosis.Hasse) > 0 {
			objects = append(objects, in.diagram.scroll, in.diagram.evidence)
		}
		for i, e := range diagnosis.EitherOr[:min(len(diagnosis.EitherOr), mostListed)] {
			text := styled.List(set.Names(e.Higher), "or", mostListed) + " ≫ " + set.Name(e.Lower)
			if i == 0 && objects != nil {
				text = "Also: " + text
			}
			objects = append(objects, ui.NewFinding(text, func() { in.show([]ot.Pair{e.Pair}) }))
		}
		links := ui.Flow(12, ui.NewAction("All the arguments…", func() { in.studio.desk.Analyse("arguments") }))
		if len(diagnosis.Hasse) > 0 {
			links.Add(ui.NewAction("Export…", func() { transfer.ExportBlock(in.studio.desk, tableaux.Hasse(set, diagnosis.Hasse)) }))
		}
		card.Set(append(objects, links)...)
	}
	if n := len(diagnosis.Several); n > 0 && card.Visible() {
		card.Body.Add(ui.Hint("Where several outputs are attested (" + styled.Count(n, "input") + "), this goes by the most frequent winner, or the first."))
	}
}
