// Package figure lays report blocks out as scenes.
package figure

import (
	"image/color"

	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Style is how figures look. Their sizes are fixed; whoever shows them scales them.
type Style struct {
	scene.Palette
	// PlainNames switches off the small capitals of constraint names.
	PlainNames bool
}

// Sizes of text.
const (
	ProseSize = 14
	FormSize  = 18
)

// Text returns t as the style shows it.
func (s Style) Text(t styled.Text) styled.Text {
	if s.PlainNames {
		return t.Without(styled.NameCaps)
	}
	return t
}

// Align is where text stands in a box: 0 at the left, 1 at the right.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Place sets one line of text in a box, halfway up.
func (s Style) Place(t styled.Text, box scene.Rect, align Align, size float64, ink color.NRGBA) scene.Label {
	t = s.Text(t)
	if align != Left {
		box.X += (box.W - typeset.Width(t, size)) * float64(align)
	}
	return scene.Label{At: scene.Point{X: box.X, Y: box.Y + box.H/2 + size*0.35}, Text: t, Size: size, Color: ink, Anchor: float64(align)}
}

// Prose sets text in lines no wider than width.
func (s Style) Prose(t styled.Text, width, size float64, ink color.NRGBA) scene.Scene {
	var out scene.Scene
	leading := float64(int(size*1.5 + 0.5))
	for _, line := range typeset.Wrap(s.Text(t), size, width) {
		out.Add(s.Place(line, scene.Rect{Y: out.H, H: leading}, Left, size, ink))
		out.W, out.H = max(out.W, typeset.Estimate(line, size)), out.H+leading
	}
	return out
}
