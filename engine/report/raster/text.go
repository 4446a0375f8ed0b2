package raster

import (
	"image"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
)

// phases is the number of places within a pixel at which a glyph may start.
const phases = 4

func (p painter) label(l scene.Label) {
	x, y := p.pixel(l.At)
	size := l.Size * p.scale
	if l.Text == "" || !l.Upright && (y+size < float64(p.clip.Min.Y) || y-2*size > float64(p.clip.Max.Y) || x-size > float64(p.clip.Max.X)) {
		return
	}
	line := typeset.Shape(l.Text)
	for _, g := range line.Glyphs {
		along, across := x+g.X*size, round(y)+round(g.Y*size)
		if l.Upright {
			along, across = y-g.X*size, round(x)+round(g.Y*size)
		}
		whole := math.Floor(along)
		at := image.Pt(int(whole), across)
		if l.Upright {
			at = image.Pt(across, int(whole))
		}
		p.stamp(glyphKey{g.Face, g.ID, size * g.Scale, int((along - whole) * phases), l.Upright}.mask(), at, l.Color)
	}
	for _, rule := range line.Rules {
		r := scene.Rect{X: l.At.X + rule.X*l.Size, Y: l.At.Y + rule.Y*l.Size, W: rule.Length * l.Size, H: typeset.RuleWidth * l.Size}
		if l.Upright {
			r = scene.Rect{X: l.At.X + rule.Y*l.Size, Y: l.At.Y - rule.X*l.Size - r.W, W: r.H, H: r.W}
		}
		p.fill(p.snap(r), l.Color)
	}
}

type glyphKey struct {
	face    *typeset.Face
	id      font.GID
	size    float64
	phase   int
	upright bool
}

const maskLimit = 8_000

var (
	maskLock sync.Mutex
	masks    = map[glyphKey]*image.Alpha{}
)

func (k glyphKey) mask() *image.Alpha {
	maskLock.Lock()
	defer maskLock.Unlock()
	mask, ok := masks[k]
	if !ok {
		if len(masks) >= maskLimit {
			clear(masks)
		}
		mask = k.draw()
		masks[k] = mask
	}
	return mask
}

func (k glyphKey) draw() *image.Alpha {
	segments, upem := k.face.Outline(k.id)
	unit, shift := float32(k.size/upem), float32(k.phase)/phases
	var bounds image.Rectangle
	place := func(p opentype.SegmentPoint) (x, y float32) {
		if k.upright {
			return -p.Y * unit, shift - p.X*unit
		}
		return shift + p.X*unit, -p.Y * unit
	}
	for _, s := range segments {
		for _, p := range s.ArgsSlice() {
			x, y := place(p)
			bounds = bounds.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
		}
	}
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, s := range segments {
		var x, y [3]float32
		for i, p := range s.ArgsSlice() {
			x[i], y[i] = place(p)
			x[i], y[i] = x[i]-float32(bounds.Min.X), y[i]-float32(bounds.Min.Y)
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(bounds)
	r.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}
