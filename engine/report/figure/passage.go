package figure

import (
	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

func (p *Page) passage(b report.Passage) {
	const leading, indent = 22, 22
	width, left, links := min(p.width, widestProse), 0.0, b.Links
	if b.Marker != "" || b.Code {
		left = indent
	}
	for i, line := range typeset.Wrap(b.Text, ProseSize, width-left) {
		d, x := Drawing{Scene: scene.Scene{W: width, H: leading}}, left
		if b.Code {
			d.Add(scene.Box{Rect: scene.Rect{W: width, H: leading}, Color: mix(p.style.Paper, p.style.Shade, 0.5)})
		} else if i == 0 {
			d.Add(p.style.Place(b.Marker, scene.Rect{W: indent - 6, H: leading}, Right, ProseSize, p.style.Muted))
		}
		for run := range line.Runs() {
			text, ink := styled.FromRuns(run), p.style.Ink
			end := x + typeset.Width(text, ProseSize)
			if run.Style&styled.Underline != 0 && len(links) > 0 {
				d.spot(scene.Point{X: x + 8, Y: leading / 2}, scene.Point{X: end - 8, Y: leading / 2}, 10, links[0])
				ink, links = p.style.Accent, links[1:]
			}
			d.Add(p.style.Place(text, scene.Rect{X: x, H: leading}, Left, ProseSize, ink))
			x = end
		}
		p.drawing(d)
	}
}

func (p *Page) picture(b report.Picture) {
	size := b.Image().Bounds().Size()
	frame := scene.Rect{W: min(p.width, float64(size.X))}
	frame.H = frame.W * float64(size.Y) / float64(size.X)
	p.drawing(Drawing{Scene: scene.Scene{W: frame.W, H: frame.H, Items: append([]scene.Item{scene.Image{Rect: frame, Pixels: b.Image()}}, scene.Outline(frame, p.style.Faint, 1)...)}})
}

// Top returns the height at which a block begins.
func (p *Page) Top(block int) float64 { return p.blocks[min(block, len(p.blocks)-1)].Y }
