package figure

import (
	"image"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// sceneCanvas lets gonum/plot draw on a scene, a point to a pixel. Axes and
// plotters ask it for straight lines only; their text goes through [lettering].
type sceneCanvas struct {
	scene  *scene.Scene
	width  float64
	dashes []float64
	color  color.NRGBA
}

func (c *sceneCanvas) point(p vg.Point) scene.Point {
	return scene.Point{X: float64(p.X), Y: c.scene.H - float64(p.Y)}
}

func (c *sceneCanvas) points(path vg.Path) []scene.Point {
	points := make([]scene.Point, 0, len(path))
	for _, part := range path {
		if part.Type != vg.CloseComp {
			points = append(points, c.point(part.Pos))
		}
	}
	return points
}

func (c *sceneCanvas) SetLineWidth(w vg.Length) { c.width = float64(w) }
func (c *sceneCanvas) SetColor(ink color.Color) { c.color = nrgba(ink) }

func (c *sceneCanvas) SetLineDash(pattern []vg.Length, _ vg.Length) {
	c.dashes = nil
	for _, length := range pattern {
		c.dashes = append(c.dashes, float64(length))
	}
}

func (c *sceneCanvas) Stroke(path vg.Path) {
	points := c.points(path)
	switch {
	case c.width == 0:
	case len(points) == 2 && points[0].Y == points[1].Y && c.width == 1 && c.dashes == nil:
		rule := scene.Rect{X: min(points[0].X, points[1].X), Y: points[0].Y - 0.5, W: points[0].Distance(points[1]), H: 1}
		c.scene.Add(scene.Box{Rect: rule, Color: c.color})
	default:
		c.scene.Add(scene.Path{Points: points, Stroke: c.color, Width: c.width, Dashes: c.dashes})
	}
}

func (c *sceneCanvas) Fill(path vg.Path) {
	c.scene.Add(scene.Path{Points: c.points(path), Fill: c.color})
}

// Only gonum's own text handlers and image plotters call the rest of vg.Canvas.

func (*sceneCanvas) Rotate(float64)                         {}
func (*sceneCanvas) Translate(vg.Point)                     {}
func (*sceneCanvas) Scale(_, _ float64)                     {}
func (*sceneCanvas) Push()                                  {}
func (*sceneCanvas) Pop()                                   {}
func (*sceneCanvas) FillString(font.Face, vg.Point, string) {}
func (*sceneCanvas) DrawImage(vg.Rectangle, image.Image)    {}

func nrgba(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

// lettering is a text handler whose strings are [styled.Text].
type lettering struct{ canvas *sceneCanvas }

func (lettering) Cache() *font.Cache        { return nil }
func (lettering) Lines(txt string) []string { return strings.Split(txt, "\n") }

// Extents has no descent, by which the axes would shift their labels: a line's box includes it.
func (lettering) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: f.Size * 1.3, Height: f.Size * 1.3}
}

func (l lettering) Box(txt string, f font.Font) (width, height, depth vg.Length) {
	return vg.Length(typeset.Width(styled.Text(txt), float64(f.Size))), l.Extents(f).Height, 0
}

func (l lettering) Draw(_ vg.Canvas, txt string, style text.Style, at vg.Point) {
	lines, origin := l.Lines(txt), l.canvas.point(at)
	size, leading := float64(style.Font.Size), float64(l.Extents(style.Font).Height)
	for i, line := range lines {
		along := float64(style.XAlign) * typeset.Width(styled.Text(line), size)
		down := (float64(i)-(1+float64(style.YAlign))*float64(len(lines)))*leading + size
		label := scene.Label{At: scene.Point{X: origin.X + along, Y: origin.Y + down}, Text: styled.Text(line), Size: size, Color: nrgba(style.Color)}
		label.Anchor = -float64(style.XAlign)
		if style.Rotation == math.Pi/2 {
			label.At, label.Upright = scene.Point{X: origin.X + down, Y: origin.Y - along}, true
		}
		l.canvas.scene.Add(label)
	}
}
