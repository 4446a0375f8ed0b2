package studio

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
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
		objects := append([]fyne.CanvasObject{ui.Prose(lead)}, in.pairFindings(set, diagnosis.Conflict)...)
		for _, f := range diagnosis.ConflictFixed {
			objects = append(objects, ui.Prose(set.Name(f.Higher)+" ≫ "+set.Name(f.Lower)+" is fixed in advance."))
		}
		card.Set(append(objects, ui.Hint("Check the violations in the highlighted rows, or add a constraint that prefers a winner."))...)
		card.SetEdge(ui.Alert)
		grid.Highlight(diagnosis.Conflict, false)
	case len(diagnosis.Hasse)+len(diagnosis.EitherOr) == 0:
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
		if diagnosis.MoreEitherOr || len(diagnosis.EitherOr) > mostListed {
			objects = append(objects, ui.NewLink("All the ranking arguments…", func() { in.studio.desk.Analyse("arguments", nil) }))
		}
		card.Set(objects...)
	}
}

// diagram is the Hasse diagram, whose lines can be picked by pointer or arrow key.
type diagram struct {
	widget.BaseWidget
	inspector *inspector
	scroll    *container.Scroll
	evidence  *fyne.Container

	set       *tableau.Set
	diagnosis *ranking.Diagnosis
	graph     report.Graph
	style     figure.Style
	figure    figure.GraphFigure
	// picked and hovered are edges, or -1.
	picked, hovered  int
	drawing, arguing ui.Latest
}

func newDiagram(in *inspector) *diagram {
	d := &diagram{inspector: in, evidence: ui.Column(5), picked: -1, hovered: -1}
	d.ExtendBaseWidget(d)
	d.scroll = container.NewHScroll(d)
	return d
}

func (d *diagram) take(set *tableau.Set, diagnosis *ranking.Diagnosis) {
	d.set, d.diagnosis = set, diagnosis
	d.pick(-1)
	d.redraw()
}

// redraw lays the diagram out again if it has changed, or if the ranking now breaks other lines.
func (d *diagram) redraw() {
	in := d.inspector
	if d.diagnosis == nil || !d.diagnosis.Consistent || len(d.set.Constraints) != len(in.set.Constraints) {
		return
	}
	graph, style := ranking_graph(d.set, d.diagnosis, in.set.Languages[in.language].Ranking), ui.Style()
	if slices.Equal(graph.Nodes, d.graph.Nodes) && slices.Equal(graph.Edges, d.graph.Edges) && style.Paper == d.style.Paper && style.PlainNames == d.style.PlainNames {
		return
	}
	d.graph, d.style = graph, style
	desk := in.studio.desk
	d.drawing.Run(desk.Background, func(ctx context.Context) {
		drawn := figure.Graph(graph, style, ui.CardRoom)
		desk.Deliver(ctx, func() {
			d.figure, d.hovered = drawn, -1
			d.scroll.SetMinSize(fyne.NewSize(0, d.MinSize().Height))
			d.Refresh()
			ui.Reflow(in.panel.Content)
		})
	})
}

func (d *diagram) pick(edge int) {
	d.picked = edge
	d.Refresh()
	in := d.inspector
	if edge < 0 || edge >= len(d.diagnosis.Hasse) {
		d.picked = -1
		d.arguing.Stop()
		ui.Fill(d.evidence, ui.Hint("Click a line to see its evidence."))
		return
	}
	set, diagnosis, domination, desk := d.set, d.diagnosis, d.diagnosis.Hasse[edge], in.studio.desk
	d.arguing.Run(desk.Background, func(ctx context.Context) {
		pairs := diagnosis.Evidence(domination)
		desk.Deliver(ctx, func() {
			why := styled.Text(", because:")
			if len(pairs) == 0 {
				why = " is fixed in advance."
			}
			lead := ui.Prose(ui.Bold(set.Name(domination.Higher)+" ≫ "+set.Name(domination.Lower)) + why)
			ui.Fill(d.evidence, append([]fyne.CanvasObject{lead}, in.pairFindings(set, pairs)...)...)
			ui.Reflow(in.panel.Content)
			in.show(pairs)
		})
	})
}

func (d *diagram) MinSize() fyne.Size { return fyne.NewSize(float32(d.figure.W), float32(d.figure.H)) }

func (d *diagram) indent() float64 { return float64(int((float64(d.Size().Width) - d.figure.W) / 2)) }

func (d *diagram) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(ui.NewPicture(func() []scene.Item {
		edge := d.picked
		if d.hovered >= 0 {
			edge = d.hovered
		}
		return []scene.Item{scene.Group{Offset: scene.Point{X: d.indent()}, Items: d.figure.Highlight(edge).Items}}
	}))
}

func (d *diagram) edgeAt(at fyne.Position) int {
	return d.figure.EdgeAt(scene.Point{X: float64(at.X) - d.indent(), Y: float64(at.Y)})
}

func (d *diagram) hover(edge int) {
	if edge != d.hovered {
		d.hovered = edge
		d.Refresh()
	}
}

func (d *diagram) Tapped(e *fyne.PointEvent) {
	if d.pick(d.edgeAt(e.Position)); d.picked < 0 {
		d.inspector.show(nil)
	}
}

func (d *diagram) MouseIn(e *desktop.MouseEvent)    { d.hover(d.edgeAt(e.Position)) }
func (d *diagram) MouseMoved(e *desktop.MouseEvent) { d.hover(d.edgeAt(e.Position)) }
func (d *diagram) MouseOut()                        { d.hover(-1) }
func (d *diagram) FocusGained()                     { d.pick(max(d.picked, 0)) }
func (d *diagram) FocusLost()                       {}
func (d *diagram) TypedRune(rune)                   {}

func (d *diagram) TypedKey(e *fyne.KeyEvent) {
	switch n := max(len(d.diagnosis.Hasse), 1); e.Name {
	case fyne.KeyRight, fyne.KeyDown:
		d.pick((d.picked + 1) % n)
	case fyne.KeyLeft, fyne.KeyUp:
		d.pick((max(d.picked, 0) + n - 1) % n)
	default:
		ui.PassKey(d, e)
	}
}
