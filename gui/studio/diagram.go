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
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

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
	graph, style := hasse(d.set, d.diagnosis.Hasse, in.set.Languages[in.language].Ranking), ui.Style()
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
		ui.PassKey(e)
	}
}

// hasse returns the diagram of some dominations, with those that a ranking breaks marked.
func hasse(set *tableau.Set, dominations []ot.Domination, r ot.Ranking) report.Graph {
	graph, levels := tableaux.Hasse(set, dominations), r.Levels()
	for i, d := range dominations {
		graph.Edges[i].Alert = levels[d.Higher] >= levels[d.Lower]
	}
	return graph
}
