// Package patterns is the editor of a network's patterns: a spreadsheet and,
// while there are two inputs and one target, a plane to click points onto.
package patterns

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

// What a click on the plane does.
const (
	addOn = iota
	addOff
	erase
)

const howTo = "Click the plane to add a pattern, or a dot to switch its target."

// Plane shows the patterns as dots.
type Plane struct {
	widget.BaseWidget
	desk   *desk.Desk
	id     tableau.ID
	port   *ui.Viewport
	beside *fyne.Container
	tools  ui.Segments
	tool   int
	hint   *ui.Text

	reading ui.Latest
	picture report.Plane
	// rows has each dot's row in the document, which is read, and chosen has those under the table's cursor.
	read         *document.Document
	rows, chosen []int
	off          string
	drawn        *figure.PlaneFigure
}

// New returns the editor of a patterns document.
func New(d *desk.Desk, id tableau.ID) desk.View {
	p := &Plane{desk: d, id: id}
	p.ExtendBaseWidget(p)
	p.port = ui.NewSceneViewport(p.draw)
	p.tools = ui.NewSegments(func(tool int) { p.tool = tool; p.tools.Choose(tool) }, "● On", "○ Off", "Erase")
	p.tools.Choose(addOn)
	p.hint = ui.Hint(howTo)
	p.beside = ui.Frame(ui.Pad(6, margin, ui.Column(6, ui.Row(0, p.tools.Container), p.hint)), nil, nil, nil, p)
	addInput, addTarget := func() { p.addColumn(false) }, func() { p.addColumn(true) }
	return sheet.New(d, id, sheet.Extras{
		Beside: p.beside, OwnColumns: true, NumbersOnly: true, Tools: []fyne.CanvasObject{ui.NewButton("+ Input", addInput), ui.NewButton("+ Target", addTarget)},
		Menu: func() []*fyne.MenuItem {
			return []*fyne.MenuItem{fyne.NewMenuItem("Add an input", addInput), fyne.NewMenuItem("Add a target", addTarget), fyne.NewMenuItem(connectionist.RescaleLabel, p.rescale)}
		},
		OnUpdate: p.update, OnClose: p.reading.Stop,
		OnSelect: func(s sheet.Selection) { p.chosen = s.Rows; p.port.Redraw() },
	})
}

func (p *Plane) rescale() {
	p.desk.EditDocument(p.id, connectionist.RescaleLabel, func(d *document.Document) *document.Document { return connectionist.Rescaled(d, 0) })
	p.desk.Say("Every input is now between −1 and 1.")
}

// addColumn adds an input or a target, which is 0 in every pattern.
func (p *Plane) addColumn(target bool) {
	p.desk.EditDocument(p.id, "Add column", func(d *document.Document) *document.Document {
		t := d.Table(connectionist.PatternsTable)
		l, _ := connectionist.LayoutOf(d, 0)
		l.Targets = min(max(l.Targets, l.First), l.End)
		at, stem, count, targets := l.Targets, "input ", l.Targets-l.First, l.End-l.Targets
		if target {
			at, stem, count, targets = l.End, "target ", targets, targets+1
		}
		for count++; t.Column(stem+strconv.Itoa(count)) >= 0; count++ {
		}
		t = t.SpliceColumns(at, at, stem+strconv.Itoa(count))
		rows := t.Rows()
		for i, row := range t.Filled() {
			rows[i] = document.Put(row, at, "0")
		}
		d = d.WithTable(document.NewTable(t.Name, t.Columns, rows))
		if now, _ := connectionist.LayoutOf(d, 0); now.End-now.Targets != targets {
			d = d.WithOption(connectionist.TargetsOption, strconv.Itoa(targets))
		}
		return d
	})
}

func (p *Plane) update(d *document.Document) {
	l, err := connectionist.LayoutOf(d, 0)
	flat := err == nil && l.Targets-l.First == 2 && l.End-l.Targets == 1
	ui.Show(p.beside, flat)
	p.port.SetZoom(p.desk.Zoom)
	if p.port.Redraw(); !flat || d == p.read {
		p.reading.Stop()
		return
	}
	p.reading.Run(p.desk.Background, func(ctx context.Context) {
		set, _ := connectionist.ScanPatterns(d, 0, 0)
		picture, rows := set.Plane()
		off := "0"
		for k, i := range rows {
			if rows[k] = set.Rows[i]; set.List[i].Target[0] == -1 {
				off = "-1"
			}
		}
		hint := styled.Text(howTo)
		if len(rows) < len(set.List) {
			hint += " Only " + styled.Integer(len(rows)) + " of the patterns are drawn."
		}
		p.desk.Deliver(ctx, func() {
			p.hint.SetText(hint)
			ui.Reflow(p.beside)
			p.read, p.picture, p.rows, p.off = d, picture, rows, off
			p.port.Redraw()
		})
	})
}

const margin = 12

func (p *Plane) draw(view scene.Rect) []scene.Item {
	picture := p.picture
	picture.Dots = slices.Clone(picture.Dots)
	for k, row := range p.rows {
		_, picture.Dots[k].Marked = slices.BinarySearch(p.chosen, row)
	}
	w := max(view.W-2*margin, 100)
	p.drawn = figure.Plane(picture, ui.Style(), w, max(min(view.H-2*margin, w-10), 100))
	return []scene.Item{scene.Group{Offset: scene.Point{X: margin, Y: margin}, Items: p.drawn.Items}}
}

// CreateRenderer implements fyne.Widget.
func (p *Plane) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(p.port.Container)
}

// Tapped implements fyne.Tappable.
func (p *Plane) Tapped(e *fyne.PointEvent) { p.click(e.Position, p.tool) }

// TappedSecondary implements fyne.SecondaryTappable. It adds a point of the other kind.
func (p *Plane) TappedSecondary(e *fyne.PointEvent) { p.click(e.Position, max(addOff-p.tool, addOn)) }

func (p *Plane) click(position fyne.Position, tool int) {
	p.desk.Settle()
	at, d := p.port.Point(position), p.desk.Document(p.id)
	if at.X, at.Y = at.X-margin, at.Y-margin; p.drawn == nil || !p.drawn.Frame.Contains(at) {
		return
	}
	const reach = 9
	dot := slices.IndexFunc(p.picture.Dots, func(dot report.Dot) bool { return at.Distance(p.drawn.Point(dot.X, dot.Y)) <= reach })
	t, label := d.Table(connectionist.PatternsTable), "Add pattern"
	l, _ := connectionist.LayoutOf(d, 0)
	targets := [...]string{addOn: "1", addOff: p.off}
	switch {
	case dot >= 0 && d != p.read, dot < 0 && tool == erase:
		return
	case tool == erase:
		t, label = t.Splice(p.rows[dot], p.rows[dot]+1), "Delete pattern"
	case dot >= 0:
		t, label = t.WithCell(p.rows[dot], l.Targets, targets[p.picture.Dots[dot].Group]), "Switch target"
	default:
		x, y := p.drawn.Place(at)
		t = t.Append(document.Put(nil, l.First, rounded(x, p.picture.Right-p.picture.Left), rounded(y, p.picture.Top-p.picture.Bottom), targets[tool]))
	}
	p.desk.EditDocument(p.id, label, func(d *document.Document) *document.Document { return d.WithTable(t) })
}

// rounded keeps as many decimals as a click can tell apart on an axis of some length.
func rounded(x, length float64) string {
	return strings.Replace(styled.Number(x, max(2-int(math.Floor(math.Log10(length))), 0)).String(), "−", "-", 1)
}
