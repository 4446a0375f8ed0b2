package constraints

import (
	"cmp"
	"errors"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// trial is the box that marks a constraint's violations in whatever is typed.
type trial struct {
	*fyne.Container
	input, candidate *notation.Field
	verdict, links   *ui.Text
	define           *ui.Button
	set              *tableau.Set
	rule             *constraint.Constraint
	// own is set once the user has typed forms, which examples then leave alone.
	own bool
}

// newTrial returns a box that offers to pass an unknown symbol to define, unless that is nil.
func newTrial(changed func(), define func(symbol string)) *trial {
	t := &trial{input: notation.Prompted("optional"), candidate: notation.Prompted("such as bɛd"), verdict: ui.Prose(""), links: ui.Hint("")}
	t.define = ui.NewLink("", nil)
	t.input.OnChanged = func(styled.Text) {
		t.own = true
		t.count(define)
		changed()
	}
	t.candidate.OnChanged = t.input.OnChanged
	t.Container = ui.Column(6, ui.Beside("Input", 76, t.input), ui.Beside("Candidate", 76, t.candidate), t.verdict, t.links, t.define)
	return t
}

// try shows a constraint, which may be nil, on an example unless the user has typed one.
func (t *trial) try(set *tableau.Set, rule *constraint.Constraint, input, candidate styled.Text) {
	if t.set, t.rule = set, rule; !t.own {
		t.input.SetText(input)
		t.candidate.SetText(candidate)
	}
	own := t.own
	t.input.OnChanged("")
	t.own = own
}

func (t *trial) count(define func(symbol string)) {
	input, candidate := t.input.Text(), cmp.Or(t.candidate.Text(), t.input.Text())
	var found []constraint.Violation
	var err error
	verdict := styled.Text("")
	switch {
	case t.rule == nil:
		verdict = "Once the constraint has a formal definition, its violations are marked here."
	case candidate == "":
		verdict = "Type any form to see its violations."
	default:
		found, err = t.set.Violations(t.rule, input, candidate)
	}
	marks := 0
	for _, v := range found {
		marks += v.Marks
	}
	switch {
	case verdict != "":
	case err != nil:
		verdict = ui.Sentence(err)
	case marks == 0 && input == "" && t.rule.Faithfulness():
		verdict = "Type an input too, to compare the candidate with."
	case marks == 0:
		verdict = ui.Bold("No violation.")
	default:
		verdict = ui.Bold(styled.Count(marks, "violation")+":") + " " + notation.Loci(found, input, candidate, t.rule.Faithfulness())
	}
	t.verdict.SetText(verdict)
	inInput, inCandidate := notation.Spans(found)
	if t.candidate.Text() == "" {
		inInput, inCandidate = inCandidate, nil
	} else if found != nil && !t.rule.Faithfulness() {
		inInput = nil
	}
	t.input.Mark(inInput...)
	t.candidate.Mark(inCandidate...)

	form, unread := t.set.Read(input, candidate)
	if ui.Show(t.links, t.rule != nil && t.rule.Faithfulness() && unread == nil && input != ""); t.links.Visible() {
		t.links.SetText("Correspondence: " + notation.Correspondence(form))
	}
	unknown, ok := errors.AsType[*phonology.UnknownSymbol](err)
	if ui.Show(t.define, ok && define != nil); ok {
		t.define.Label.SetText(DefineLabel(unknown.Symbol))
		t.define.OnTap = func() { define(unknown.Symbol) }
	}
}
