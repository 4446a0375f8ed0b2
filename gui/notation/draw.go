package notation

import (
	"math"

	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

const textSize = figure.FormSize

func (b *Buffer) widthOf(letters int) float64 {
	return typeset.Width(join(b.letters[:letters]).With(styled.Serif), textSize)
}

// Width returns the width of the text as it is drawn.
func (b *Buffer) Width() float64 { return b.widthOf(len(b.letters)) }

// scrolled is how far text that is too long for its box has slid left, to keep the caret in sight.
func (b *Buffer) scrolled(box scene.Rect) float64 { return max(0, b.widthOf(b.caret)-box.W+2) }

// Draw draws the text in a box, with the selection and the caret if it is active.
func (b *Buffer) Draw(style figure.Style, box scene.Rect, active bool) scene.Item {
	text := box
	text.X -= b.scrolled(box)
	var items []scene.Item
	if active {
		from, to := b.span()
		mark := func(from, to int) scene.Rect {
			return scene.Rect{X: text.X + b.widthOf(from), Y: box.Y + box.H/2 - 11, W: max(b.widthOf(to)-b.widthOf(from), 1.4), H: 23}
		}
		items = append(items, scene.Box{Rect: mark(from, to), Color: ui.Tint(style.Accent, 0x48)}, scene.Box{Rect: mark(b.caret, b.caret), Color: style.Ink})
	}
	items = append(items, style.Place(b.Text().With(styled.Serif), text, figure.Left, textSize, style.Ink))
	return scene.Group{Clip: scene.Rect{X: box.X - 3, Y: box.Y, W: box.W + 6, H: box.H}, Items: items}
}

// Click moves the caret to the gap nearest x, in the box that the text is drawn in.
func (b *Buffer) Click(box scene.Rect, x float64, extend bool) {
	x += b.scrolled(box) - box.X
	nearest := 0
	for i := range len(b.letters) + 1 {
		if math.Abs(b.widthOf(i)-x) <= math.Abs(b.widthOf(nearest)-x) {
			nearest = i
		}
	}
	b.MoveTo(nearest, extend)
}
