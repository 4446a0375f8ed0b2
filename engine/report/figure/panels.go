package figure

import (
	"cmp"
	"math"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of panels.
const (
	panelGap                  = 10
	panelPad                  = 11
	panelHead                 = 32
	shortestPanel             = 215
	usualPanel, tallestPanel  = 300, 460
	narrowestPanel            = 270
	buttonHeight, buttonInset = 28, 10
)

func (p *Page) panels(panels report.Panels) {
	abreast := 2
	if p.width < 2*narrowestPanel {
		abreast = 1
	} else if p.room > 0 && p.room-p.H < 2*shortestPanel && p.width >= 3.6*narrowestPanel {
		abreast = 4 // a projector is wide and low
	}
	var rows []report.Panels
	for i, panel := range panels {
		if last := len(rows) - 1; i > 0 && len(rows[last]) < abreast && !panel.Wide && !rows[last][0].Wide {
			rows[last] = append(rows[last], panel)
		} else {
			rows = append(rows, report.Panels{panel})
		}
	}
	height := float64(usualPanel)
	if p.room > 0 {
		// Further rows are scrolled to.
		height = min(max(math.Floor((p.room-p.H)/float64(min(len(rows), 4/abreast, 2)))-panelGap, shortestPanel), tallestPanel)
	}
	for i, row := range rows {
		if i > 0 {
			p.H += panelGap
		}
		width := math.Floor((p.width+panelGap)/float64(len(row))) - panelGap
		d, cards := Drawing{Scene: scene.Scene{W: p.width}}, make([]Drawing, len(row))
		for k, panel := range row {
			cards[k] = p.card(panel, width, max(height, panel.Least))
			d.H = max(d.H, cards[k].H)
		}
		for k, card := range cards {
			at := scene.Point{X: float64(k) * (width + panelGap)}
			d.Add(scene.Outline(scene.Rect{X: at.X, W: width, H: d.H}, p.style.Faint, 1)...)
			d.include(card, 1, at)
			p.exhibits = append(p.exhibits, exhibit{scene.Rect{X: at.X, Y: p.H, W: width, H: d.H}, row[k].Blocks})
		}
		p.drawing(d)
	}
}

// card draws a panel. A figure at its head takes the height that the other blocks leave.
func (p *Page) card(panel report.Panel, width, height float64) Drawing {
	var title styled.Text
	var head report.Figure
	rest, inner := panel.Blocks, width-2*panelPad
	if len(rest) > 0 {
		switch first := rest[0].(type) {
		case report.Heading:
			title, rest = styled.Text(first), rest[1:]
		case report.Figure:
			title, head, rest = first.Title(), first, rest[1:]
		case report.Table:
			title, first.Caption = first.Caption, ""
			rest = append([]report.Block{first}, rest[1:]...)
		}
	}
	d, y := Drawing{Scene: scene.Scene{W: width}}, float64(panelPad)
	if title != "" {
		title, y = Shortened(title.With(styled.Bold), ProseSize, inner), panelHead
		d.Add(p.style.Place(title, scene.Rect{X: panelPad, Y: 3, H: panelHead - 4}, Left, ProseSize, p.style.Ink))
		if used := typeset.Width(title, ProseSize); panel.Hint != "" && p.room > 0 {
			if inner-used > 60 {
				d.Add(p.style.Place(Shortened(" · "+panel.Hint, plotText, inner-used), scene.Rect{X: panelPad + used, Y: 3, H: panelHead - 4}, Left, plotText, p.style.Muted))
			}
			d.spot(scene.Point{X: panelPad, Y: 16}, scene.Point{X: inner, Y: 16}, 12, report.Action{Hint: panel.Hint})
		}
	}
	below := NewScreen(rest, p.style, inner, p.room).whole()
	shrunk := min(1, inner/max(below.W, 1))
	if head != nil {
		apart := min(below.H, 6)
		room := max(height-y-panelPad-below.H*shrunk-apart, 120)
		figure := Draw(head, p.style, inner, room)
		// A tree may shrink a little to stay in its card, and then makes the card grow.
		scale := min(1, inner/max(figure.W, 1), max(room/max(figure.H, 1), 0.7))
		d.include(figure, scale, scene.Point{X: panelPad + math.Floor((inner-figure.W*scale)/2), Y: y + math.Floor(max(room-figure.H*scale, 0)/2)})
		y += max(room, figure.H*scale) + apart
	}
	d.include(below, shrunk, scene.Point{X: panelPad, Y: y})
	d.H = math.Ceil(y + below.H*shrunk + panelPad)
	return d
}

func (p *Page) buttons(buttons report.Buttons) {
	var d Drawing
	var at scene.Point
	for _, b := range buttons {
		box := scene.Rect{X: at.X, Y: at.Y, W: math.Ceil(typeset.Width(b.Label.With(styled.Bold), ProseSize)) + 2*buttonInset, H: buttonHeight}
		if box.X > 0 && box.X+box.W > p.width {
			box.X, box.Y = 0, box.Y+buttonHeight+6
		}
		label, fill, edge := b.Label, p.style.Paper, mix(p.style.Faint, p.style.Muted, 0.3)
		if b.Chosen {
			label, fill, edge = label.With(styled.Bold), mix(p.style.Paper, p.style.Accent, 0.15), p.style.Accent
		}
		d.Add(scene.Path{Points: roundedBox(scene.Rect{X: box.X + 0.5, Y: box.Y + 0.5, W: box.W - 1, H: box.H - 1}, 5), Fill: fill, Stroke: edge, Width: 1},
			p.style.Place(label, box, Centre, ProseSize, p.style.Ink))
		b.Action.Hint = cmp.Or(b.Action.Hint, b.Label)
		const reach = buttonHeight / 2
		d.spot(scene.Point{X: box.X + reach, Y: box.Y + reach}, scene.Point{X: box.X + box.W - reach, Y: box.Y + reach}, reach+1, b.Action)
		at, d.W, d.H = scene.Point{X: box.X + box.W + 6, Y: box.Y}, max(d.W, box.X+box.W), box.Y+box.H
	}
	p.drawing(d)
}
