package grid

import (
	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// explain says in the status bar what the cell at the cursor means.
func (g *Grid) explain() {
	if g.focused && g.set != nil {
		g.desk.Say(g.explanation())
	}
}

func (g *Grid) explanation() styled.Text {
	f := g.fieldAt(g.cursor)
	if e := g.editing; e != nil && e.problem != nil {
		return ui.Bold(ui.Sentence(e.problem)) + " Escape cancels."
	} else if entry, ok := g.offered(f); ok {
		return g.set.Name(f.constraint) + " is in the library: " + styled.Literal(entry.Prose) + " " + ui.KeyText(ui.Ctrl|ui.Shift, fyne.KeyD) + " makes the column count itself."
	} else if e != nil && !f.kind.numeric() {
		text := "Tab moves right, Enter moves down, Escape cancels."
		if !ui.Preferences().Is(ui.NoShortcuts) {
			text += ` For IPA, type \E for ɛ, \@ for ə, \N for ŋ, \S for ʃ, \: for ː.`
		}
		return styled.Text(text)
	}
	if f.kind != computed && !f.kind.numeric() && f.text(g.set) == "" {
		return map[kind]styled.Text{
			inputField: "Type an input, then Tab to name the constraints or Enter for its candidates.",
			nameField:  "Type the name of a constraint, then Tab for another or Enter for the candidates.",
			formField:  "Type a candidate, then Tab for its violations. Enter on the empty line goes on to the next input.",
			overtField: "Type what a listener hears, if that hides some of the candidate’s structure.",
		}[f.kind]
	}
	switch f.kind {
	case inputField:
		in := g.set.Inputs[f.input]
		return styled.Sprintf("%s is input %s of %s, with %s. %s gives it a gloss or a note.", styled.Input(in.Form), styled.Integer(f.input+1),
			styled.Integer(len(g.set.Inputs)), styled.Count(len(in.Candidates), "candidate"), ui.KeyText(ui.Ctrl|ui.Shift, fyne.KeyG))
	case nameField:
		c, kind := g.set.Constraints[f.constraint], "markedness"
		if c.Faithfulness {
			kind = "faithfulness"
		}
		if rule, err := g.set.Compiled(f.constraint); err != nil {
			return "The definition of " + g.set.Name(f.constraint) + " has a mistake. " + ui.Sentence(err)
		} else if rule != nil {
			return g.set.Name(f.constraint) + " counts itself: " + styled.Literal(rule.Sentence())
		}
		if c.Definition != "" {
			return styled.Sprintf("%s (%s): %s", g.set.Name(f.constraint), kind, styled.Literal(c.Definition))
		}
		return styled.Sprintf("%s is a %s constraint. Drag it, or press Alt+← or Alt+→, to rerank it.", g.set.Name(f.constraint), kind)
	case weightField:
		if g.grammar().Theory == ot.StochasticOT {
			return "The ranking value of " + g.set.Name(f.constraint) + ". Type a number: the higher it is, the more often it outranks the others."
		}
		return "The weight of " + g.set.Name(f.constraint) + ". Type a number: each violation costs that much harmony."
	}
	if !g.isCandidate(g.cursor) {
		return ""
	}
	if g.Options.Bare && f.kind == marksField {
		return g.set.Name(f.constraint) + ": " + styled.Literal(g.set.Constraints[f.constraint].Definition)
	} else if g.Options.Bare || g.Options.Covered > 0 {
		return "" // it would give the answer away
	}
	return g.explainCandidate(f)
}

func (g *Grid) explainCandidate(f field) styled.Text {
	sheet, candidates := g.sheet(f.input), g.set.Inputs[f.input].Candidates
	form := styled.Output(candidates[f.candidate].Form)
	switch f.kind {
	case formField:
		if c := candidates[f.candidate]; g.set.Lacks(c) {
			return form + " cannot be counted. " + ui.Sentence(c.Fault)
		}
		if sheet.Open {
			return "Nothing is decided until every cell with a question mark can be counted."
		}
		fate := styled.Text("loses")
		if sheet.Wins(f.candidate) {
			fate = "wins"
		} else if sheet.Fatal != nil {
			fate += " on " + g.set.Name(sheet.Fatal[f.candidate].Constraint)
		}
		if sheet.Data.Candidates[f.candidate].Winner {
			return form + " is an intended winner, and it " + fate + "." + g.correspondence(f)
		}
		if links := g.correspondence(f); links != "" {
			return form + " " + fate + ". Space makes it the intended winner." + links
		}
		return form + " " + fate + ". Press Space, or click in the margin, to make it the intended winner."
	case overtField:
		return "What a listener hears of " + form + ". Candidates that sound alike share their frequency."
	case frequencyField:
		return "How often " + form + " was observed: a count or a proportion."
	case marksField:
		return form + g.explainMarks(f)
	}
	if g.layout.Columns[g.cursor.column].Role == report.Harmony {
		return "The harmony of " + form + ": minus the sum of each violation times its weight. The highest wins."
	}
	if g.grammar().Theory == ot.MaxEnt {
		return "The probability of " + form + ": e to the power of its harmony, as a share of the sum for all the candidates."
	}
	return "How often " + form + " wins in a simulation, with noise added at each evaluation."
}

func (g *Grid) explainMarks(f field) styled.Text {
	sheet, name := g.sheet(f.input), g.set.Name(f.constraint)
	marks := sheet.Data.Candidates[f.candidate].Marks[f.constraint]
	c, text := g.set.Inputs[f.input].Candidates[f.candidate], " violates "+name+" "+notation.Times(marks)
	switch fault := g.set.Fault(c, f.constraint); {
	case fault != nil:
		return " cannot be counted for " + name + ". " + ui.Sentence(fault)
	case g.set.Overridden(c, f.constraint):
		return g.explainOverride(f)
	case marks == 0 && g.set.Computed(c, f.constraint):
		return " satisfies " + name + ". A number typed here overrides the count."
	case marks == 0:
		return " satisfies " + name + ". Type * or a number for violations."
	case g.set.Computed(c, f.constraint):
		text += ": " + g.loci(f)
	}
	switch grammar := g.grammar(); {
	case sheet.Open:
	case grammar.Theory.Weighted():
		return text + ", which adds " + styled.Number(-marks*grammar.Weights[f.constraint], 3) + " to its harmony."
	case sheet.Fatal[f.candidate].Constraint == f.constraint:
		return text + ". That is fatal: a rival that is still in the race does better."
	case sheet.Row(f.candidate).Cells[g.cursor.column].Shaded:
		return text + ". That does not matter here: higher constraints have already decided."
	}
	return text + "."
}
