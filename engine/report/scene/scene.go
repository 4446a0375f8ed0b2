// Package scene is a drawing as a list of shapes and text: the one geometry
// that the screen, SVG, PDF and PNG share. Units are CSS pixels (1/96 inch),
// and y grows downwards.
package scene

import (
	"image"
	"image/color"

	"harmonium/engine/styled"
)

// Point is a place.
type Point struct{ X, Y float64 }

// Rect is an upright rectangle.
type Rect struct{ X, Y, W, H float64 }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return r.X <= p.X && p.X < r.X+r.W && r.Y <= p.Y && p.Y < r.Y+r.H
}

// Scene is a drawing of a given size. Later items cover earlier ones.
type Scene struct {
	W, H  float64
	Items []Item
}

// Add appends items.
func (s *Scene) Add(items ...Item) { s.Items = append(s.Items, items...) }

// Item is a [Box], [Path], [Label], [Image] or [Group].
type Item interface{ item() }

// Box is a filled rectangle. Pixel images snap it to whole pixels, so thin
// boxes make crisp rules.
type Box struct {
	Rect
	Color color.NRGBA
}

// Path is a line through points, or a polygon if it has a fill.
type Path struct {
	Points []Point
	// A transparent colour leaves the stroke or the fill out.
	Stroke, Fill color.NRGBA
	Width        float64
	// Dashes has the lengths of dashes and gaps in turn.
	Dashes []float64
}

// Outlined reports whether the path is a polygon with a line all round it.
func (p Path) Outlined() bool { return p.Fill.A != 0 && p.Stroke.A != 0 }

// Label is one line of text. At is the left end of its baseline.
type Label struct {
	At    Point
	Text  styled.Text
	Size  float64
	Color color.NRGBA
	// Upright turns the text a quarter turn about At, to read from bottom to top.
	Upright bool
	// Anchor is the share of its width that stays in place if another font sets it: 0.5 for centred text.
	Anchor float64
}

// Image is pixels that fill a rectangle. Only the screen shows them.
type Image struct {
	Rect
	Pixels image.Image
}

// Group moves its items by Offset, then cuts them to Clip unless that is empty.
type Group struct {
	Offset Point
	Clip   Rect
	Items  []Item
}

func (Image) item() {}
func (Box) item()   {}
func (Path) item()  {}
func (Label) item() {}
func (Group) item() {}

// Palette has the colours of a drawing.
type Palette struct {
	Paper, Ink, Muted, Faint, Shade, Accent, Alert color.NRGBA
	// Series are told apart with any colour vision (after Okabe and Ito).
	Series []color.NRGBA
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// The palettes. Exports are always light.
var (
	Light = Palette{
		Paper: rgb(0xffffff), Ink: rgb(0x1f2328), Muted: rgb(0x6e6b63), Faint: rgb(0xdedbd3),
		Shade: rgb(0xe6e5e1), Accent: rgb(0x1f5fae), Alert: rgb(0xc24e1c),
		Series: []color.NRGBA{
			rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x1f2328),
		},
	}
	Dark = Palette{
		Paper: rgb(0x1c1e21), Ink: rgb(0xe8e6e1), Muted: rgb(0xa19e96), Faint: rgb(0x3c3f44),
		Shade: rgb(0x33363b), Accent: rgb(0x78aef0), Alert: rgb(0xf29461),
		Series: []color.NRGBA{
			rgb(0x56b4e9), rgb(0xf08a4b), rgb(0x2fc79c), rgb(0xdd94bd), rgb(0xf0e442), rgb(0x8f9cf5), rgb(0xe8e6e1),
		},
	}
)

// Outline returns the four sides of a frame that lies just inside r.
func Outline(r Rect, ink color.NRGBA, width float64) []Item {
	return []Item{
		Box{Rect: Rect{X: r.X, Y: r.Y, W: r.W, H: width}, Color: ink},
		Box{Rect: Rect{X: r.X, Y: r.Y + r.H - width, W: r.W, H: width}, Color: ink},
		Box{Rect: Rect{X: r.X, Y: r.Y + width, W: width, H: r.H - 2*width}, Color: ink},
		Box{Rect: Rect{X: r.X + r.W - width, Y: r.Y + width, W: width, H: r.H - 2*width}, Color: ink},
	}
}
