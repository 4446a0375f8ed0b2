// Package raster paints scenes as pixels, for the screen and for PNG.
package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"

	"harmonium/engine/report/scene"
)

// Paint draws items on img, at scale pixels to a unit.
func Paint(img *image.RGBA, items []scene.Item, scale float64) {
	painter{img: img, clip: img.Rect, scale: scale}.items(items)
}

// Image returns a scene on a background, at scale pixels to a unit.
func Image(s scene.Scene, paper color.NRGBA, scale float64) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(s.W*scale)), int(math.Ceil(s.H*scale))))
	painter{img: img, clip: img.Rect}.fill(img.Rect, paper)
	Paint(img, s.Items, scale)
	return img
}

type painter struct {
	img    *image.RGBA
	clip   image.Rectangle
	origin scene.Point
	scale  float64
}

func (p painter) items(items []scene.Item) {
	for _, item := range items {
		switch item := item.(type) {
		case scene.Box:
			p.fill(p.snap(item.Rect), item.Color)
		case scene.Path:
			p.path(item)
		case scene.Label:
			p.label(item)
		case scene.Image:
			draw.CatmullRom.Scale(p.img.SubImage(p.clip).(*image.RGBA), p.snap(item.Rect), item.Pixels, item.Pixels.Bounds(), draw.Over, nil)
		case scene.Group:
			inner := p
			if item.Clip != (scene.Rect{}) {
				inner.clip = p.clip.Intersect(p.snap(item.Clip))
			}
			inner.origin = scene.Point{X: p.origin.X + item.Offset.X, Y: p.origin.Y + item.Offset.Y}
			inner.items(item.Items)
		}
	}
}

func (p painter) pixel(at scene.Point) (x, y float64) {
	return (p.origin.X + at.X) * p.scale, (p.origin.Y + at.Y) * p.scale
}

// snap rounds to whole pixels. A rule keeps one thickness wherever it falls.
func (p painter) snap(r scene.Rect) image.Rectangle {
	x, y := p.pixel(scene.Point{X: r.X, Y: r.Y})
	span := func(from, length float64) (int, int) {
		start := round(from)
		if length > 0 && length <= 2 {
			return start, start + max(1, round(length*p.scale))
		}
		return start, round(from + max(length, 0)*p.scale)
	}
	x0, x1 := span(x, r.W)
	y0, y1 := span(y, r.H)
	return image.Rect(x0, y0, x1, y1)
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }

func (p painter) fill(r image.Rectangle, c color.NRGBA) {
	r = r.Intersect(p.clip)
	var first []uint8
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := p.img.Pix[p.img.PixOffset(r.Min.X, y):][:4*r.Dx()]
		if first != nil && c.A == 0xff {
			copy(row, first)
			continue
		}
		for first = row; len(row) >= 4; row = row[4:] {
			blend(row, c, uint32(c.A))
		}
	}
}

func blend(pixel []uint8, c color.NRGBA, alpha uint32) {
	rest := 0xff - alpha
	pixel[3] = uint8(alpha + uint32(pixel[3])*rest/0xff)
	pixel[0] = uint8((uint32(c.R)*alpha + uint32(pixel[0])*rest) / 0xff)
	pixel[1] = uint8((uint32(c.G)*alpha + uint32(pixel[1])*rest) / 0xff)
	pixel[2] = uint8((uint32(c.B)*alpha + uint32(pixel[2])*rest) / 0xff)
}

// stamp paints a colour through a mask that is moved by at.
func (p painter) stamp(mask *image.Alpha, at image.Point, c color.NRGBA) {
	r := mask.Rect.Add(at).Intersect(p.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := p.img.Pix[p.img.PixOffset(r.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(r.Min.X-at.X, y-at.Y):][:r.Dx()] {
			if cover != 0 {
				blend(row[4*x:], c, uint32(cover)*uint32(c.A)/0xff)
			}
		}
	}
}

func (p painter) path(path scene.Path) {
	if len(path.Points) < 2 {
		return
	}
	if a, b := path.Points[0], path.Points[1]; len(path.Points) == 2 && a.X == b.X && len(path.Dashes) == 2 {
		p.dashedRule(path, a.X, min(a.Y, b.Y), max(a.Y, b.Y))
		return
	}
	if len(path.Points) == 2 && (len(path.Dashes) == 0 || len(path.Dashes) == 2) {
		p.line(path)
		return
	}
	var bounds image.Rectangle
	for _, point := range path.Points {
		x, y := p.pixel(point)
		bounds = bounds.Union(image.Rect(int(x), int(y), int(x)+1, int(y)+1))
	}
	if bounds = bounds.Inset(-2 - int(path.Width*p.scale)).Intersect(p.clip); bounds.Empty() {
		return
	}
	if path.Fill.A != 0 {
		p.trace(path, bounds, true)
	}
	if path.Stroke.A != 0 {
		p.trace(path, bounds, false)
	}
}

func (p painter) trace(path scene.Path, bounds image.Rectangle, fill bool) {
	w, h := bounds.Dx(), bounds.Dy()
	mask := image.NewAlpha(image.Rect(0, 0, w, h))
	scanner := rasterx.NewScannerGV(w, h, mask, mask.Rect)
	scanner.SetColor(color.Opaque)
	var pen rasterx.Adder = rasterx.NewFiller(w, h, scanner)
	ink := path.Fill
	if !fill {
		dashes := make([]float64, len(path.Dashes))
		for i, d := range path.Dashes {
			dashes[i] = d * p.scale
		}
		dasher := rasterx.NewDasher(w, h, scanner)
		dasher.SetStroke(fixed.Int26_6(path.Width*p.scale*64), 4*64, rasterx.ButtCap, nil, rasterx.FlatGap, rasterx.Bevel, dashes, 0)
		pen, ink = dasher, path.Stroke
	}
	for i, point := range path.Points {
		x, y := p.pixel(point)
		if at := rasterx.ToFixedP(x-float64(bounds.Min.X), y-float64(bounds.Min.Y)); i == 0 {
			pen.Start(at)
		} else {
			pen.Line(at)
		}
	}
	pen.Stop(path.Fill.A != 0)
	scanner.Draw()
	p.stamp(mask, bounds.Min, ink)
}

// dashedRule keeps a tableau's dashed lines as crisp as its solid ones.
func (p painter) dashedRule(path scene.Path, x, top, bottom float64) {
	for y := top; y < bottom; y += path.Dashes[0] + path.Dashes[1] {
		p.fill(p.snap(scene.Rect{X: x - path.Width/2, Y: y, W: path.Width, H: min(path.Dashes[0], bottom-y)}), path.Stroke)
	}
}
