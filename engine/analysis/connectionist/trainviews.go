package connectionist

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// A touch's key is one of these verbs, and then the code of a part or the position of a pattern.
const (
	lookAt      = "look "
	setWeight   = "set "
	showPattern = "show "
)

func (t *trainer) input() []float64 {
	if t.probe != nil {
		return t.probe
	}
	return t.exam.List[t.pattern].Input.Dense
}

func (t *trainer) touch(touch analysis.Touch) {
	verb, what, _ := strings.Cut(touch.Key, " ")
	p, isPart := t.model.part(what)
	switch i, err := strconv.Atoi(what); {
	case verb+" " == showPattern && err == nil && i >= 0 && i < len(t.order):
		t.pattern, t.probe, t.step = i, nil, nil
	case !isPart:
	case p.Row == 0:
		in := t.model.Switched(t.input(), p.Unit)
		t.probe, t.step = in, nil
		if i := slices.IndexFunc(t.exam.List, func(p feedforward.Pattern) bool { return slices.Equal(p.Input.Dense, in) }); i >= 0 {
			t.pattern, t.probe = i, nil
		}
	case verb+" " == lookAt:
		t.unit = p.Place
	default:
		m := t.now()
		m.SetWeight(p, touch.Value)
		t.learner, t.score, t.step, t.edited = feedforward.NewLearner(m.Network, t.learning), m.Score(t.exam.List), nil, true
	}
}

// Switched returns the inputs with one turned on or off.
func (m *Model) Switched(inputs []float64, unit int) []float64 {
	next := slices.Clone(inputs)
	if next[unit] = 1; inputs[unit] > 0.5 {
		next[unit] = m.Off
	}
	return next
}

func (t *trainer) snapshot() analysis.Progress {
	m := t.now()
	p := analysis.Progress{
		Fraction: float64(t.shown) / float64(len(t.order)*t.settings.Passes), Offers: t.offers(m),
		Status: fmt.Sprintf("pass %s of %s", styled.Integer(max(t.shown-1, 0)/len(t.order)+1), styled.Integer(t.settings.Passes)),
	}
	lead := styled.Sprintf("After %s, the network gets %s of %s right.", styled.Integer(t.passes())+styled.Agree(t.passes(), " pass", " passes"), styled.Integer(t.score.Right), styled.Count(len(t.order), "pattern"))
	switch {
	case t.step != nil:
		lead = styled.Sprintf("Shown %s, the network gave %s, and the target is %s.", t.exam.label(t.pattern), values(t.step.before.outputs()), values(t.exam.List[t.pattern].Target))
		if slices.ContainsFunc(slices.Concat(t.step.blame...), func(blame float64) bool { return blame != 0 }) && t.learning.Rate > 0 {
			lead += " “Network” has the weights as they were before this step."
		} else if t.learning.Momentum == 0 {
			lead += " No weight changes."
		}
	case t.shown == 0:
		lead = "The network has learned nothing yet. Step shows it one pattern."
	}
	p.Report.Add(report.Lead(lead))
	p.Report.Add(t.views(m)...)
	return p
}

func (t *trainer) views(m *Model) []report.Block {
	ask := func(p Part) report.Action {
		question := "The weight of " + m.Describe(p)
		if p.IsUnit() {
			question = "The bias of " + m.Describe(p)
		}
		return report.Action{Hint: "Click to change it.", Touch: setWeight + m.code(p), Number: math.Round(m.Weight(p)*1000) / 1000, Ask: question}
	}
	moment := m.At(t.input())
	if t.step != nil {
		moment = t.step.before
	}
	picture := moment.sketch()
	for i, p := range picture.UnitParts {
		picture.Units[i].Marked = p.Place == t.unit && len(m.Layers)+m.Output().Units() > 2
		if t.step != nil && p.Row > 0 && len(m.Names[p.Row]) <= 6 {
			picture.Units[i].Name = "δ " + styled.Number(t.step.blame[p.Row-1][p.Unit], 3)
		}
	}
	panels := report.Panels{report.NewPanel("click a unit or a weight", picture.act(func(p Part) report.Action {
		switch {
		case p.Row == 0:
			return report.Action{Hint: "Click to switch it on or off.", Touch: lookAt + m.code(p)}
		case p.IsUnit():
			return report.Action{Hint: "Click to see its arithmetic.", Touch: lookAt + m.code(p)}
		}
		return ask(p)
	}))}
	working := moment.Arithmetic(t.unit)
	if len(t.exam.Inputs) <= 2 {
		panels = append(panels, report.NewPanel("a line for each "+styled.Text(m.Role(1))+" unit", t.dotted(m.InputSpace(t.exam.Patterns))))
	}
	if t.step != nil {
		panels = append(panels, report.NewPanel("from column to row", m.heatMap("Weight changes", func(p Part) float64 { return m.Weight(p) - moment.Weight(p) }, nil)))
		working = append(working[:min(len(working), 2)], t.blaming(m)...)
	} else if target := t.exam.List[t.pattern].Target; t.probe == nil && t.unit.Row == len(m.Layers) && !math.IsNaN(target[t.unit.Unit]) {
		working[1] = working[1].(report.Paragraph) + formula(", target %s", styled.Number(target[t.unit.Unit], 2))
	}
	panels = append(panels, report.NewPanel("a pass shows every pattern once", report.Plot{Caption: "Error", XLabel: "pass", YLabel: "mean squared error", Top: t.curve.Y[0], Series: []report.Series{t.curve}}))
	if len(m.Layers) > 1 {
		plane, shown, hint := m.hiddenSpace(t.exam.Patterns)
		panels = append(panels, report.NewPanel(hint, t.dotted(plane, shown)))
	}
	panels = append(panels, report.NewPanel("from column to row", m.heatMap("Weights", m.Weight, ask)), report.NewPanel("", t.exam.Table(m, mostRows)))
	blocks := []report.Block{panels, report.Aside{Caption: m.Names[t.unit.Row][t.unit.Unit] + ", right now", Blocks: working}}
	if m.Off < 0 {
		blocks = append(blocks, report.Note("Off is written as −1 here: an input or a target of 0 would teach Hebb’s rule nothing."))
	} else if t.recoded {
		blocks = append(blocks, report.Note("The targets that are off are written here as these output units give them."))
	}
	return blocks
}

// dotted marks the pattern in the network, and lets a click on any other put it there.
func (t *trainer) dotted(p report.Plane, shown []int) report.Plane {
	for k, i := range shown {
		p.Dots[k].Marked = i == t.pattern && t.probe == nil && (t.ended || t.job.Paused())
		p.Dots[k].Action.Touch = showPattern + strconv.Itoa(i)
		p.Dots[k].Action.Hint += " Click to show it to the network."
	}
	return p
}

// blaming works out the chosen unit's blame, and what that did to its weights.
func (t *trainer) blaming(after *Model) []report.Block {
	before, at := t.step.before, t.unit
	y, blame := before.Activity[at.Row][at.Unit], t.step.blame[at.Row-1][at.Unit]
	n := func(x float64) styled.Text { return styled.Number(x, 3) }
	var blocks []report.Block
	var cause styled.Text
	if at.Row < len(before.Layers) {
		var terms []styled.Text
		for unit, above := range t.step.blame[at.Row][:min(len(t.step.blame[at.Row]), mostTerms)] {
			terms = append(terms, times(styled.Number(before.Weight(Part{Place{at.Row + 1, unit}, at.Unit}), 2), n(above)))
		}
		if len(t.step.blame[at.Row]) > mostTerms {
			terms = append(terms, "…")
		}
		blocks, cause = append(blocks, formula("passed back = %s", sum(terms))), "passed back"
	} else if target := t.exam.List[t.pattern].Target[at.Unit]; t.learning.Rule == feedforward.Hebb || math.IsNaN(target) {
		cause = "target"
	} else {
		blocks, cause = append(blocks, formula("error = %s = %s", difference(n(target), n(y)), n(target-y))), "error"
	}
	if t.learning.Rule == feedforward.Backpropagation {
		cause += " × slope"
	} else if at.Row < len(before.Layers) {
		return []report.Block{report.Paragraph("This rule teaches only the output layer.")}
	}
	blocks = append(blocks, formula("blame δ = %s = %s", cause, n(blame).With(styled.Bold)))
	rule := styled.Text("Change = rate × δ × input")
	if t.learning.Momentum > 0 {
		rule += " + momentum × last change"
	}
	blocks = append(blocks, report.Note(rule+":"))
	var parts []Part
	for from := range before.Names[at.Row-1] {
		if len(parts) < 4 && (before.Activity[at.Row-1][from] != 0 || len(before.Names[at.Row-1]) <= 4) {
			parts = append(parts, Part{at, from})
		}
	}
	for _, p := range append(parts, Part{at, -1}) {
		name, x, change := styled.Text(bias), 1.0, after.Weight(p)-before.Weight(p)
		if !p.IsUnit() {
			name, x = styled.Literal(before.Names[at.Row-1][p.From]), before.Activity[at.Row-1][p.From]
		}
		terms := []styled.Text{times(n(t.learning.Rate), n(blame), styled.Number(x, 2))}
		if carried := change - t.learning.Rate*blame*x; math.Abs(carried) >= 0.0005 {
			terms = append(terms, n(carried))
		}
		blocks = append(blocks, formula("%s: %s =\u00a0%s", name, sum(terms), n(change)))
	}
	return blocks
}
