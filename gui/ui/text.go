package ui

import (
	"image"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report/figure"
	"harmonium/engine/report/raster"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// NewPicture returns a canvas object that shows, on no ground, what draw returns.
func NewPicture(draw func() []scene.Item) *canvas.Raster {
	picture := &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
	picture.Generator = func(w, h int) image.Image {
		img := image.NewRGBA(image.Rect(0, 0, w, h))
		if width := picture.Size().Width; width > 0 {
			raster.Paint(img, draw(), pixelsPerUnit(w, width))
		}
		return img
	}
	return picture
}

// pixelsPerUnit recovers the screen's scale, which Fyne keeps in tenths.
func pixelsPerUnit(pixels int, units float32) float64 {
	return max(math.Round(float64(pixels)/float64(units)*10)/10, 0.1)
}

// Text shows styled text, which Fyne's own labels cannot.
type Text struct {
	widget.BaseWidget
	Text     styled.Text
	TextSize float64
	Color    fyne.ThemeColorName
	Align    figure.Align
	wraps    bool
	// The last wrapping is kept, since Fyne asks for sizes on every frame.
	wrapped      []styled.Text
	wrappedText  styled.Text
	wrappedWidth float32
}

// Label returns one line of text.
func Label(text styled.Text) *Text {
	t := &Text{Text: text, TextSize: figure.ProseSize, Color: Ink}
	t.ExtendBaseWidget(t)
	return t
}

// Prose returns text that wraps.
func Prose(text styled.Text) *Text {
	t := Label(text)
	t.wraps = true
	return t
}

// Hint returns muted prose.
func Hint(text styled.Text) *Text { return Prose(text).Sized(13).In(Muted) }

// Caption returns the small heading of a section.
func Caption(text string) *Text {
	return Label(styled.Literal(strings.ToUpper(text))).Sized(11.5).In(Muted)
}

// In sets the colour.
func (t *Text) In(color fyne.ThemeColorName) *Text {
	t.Color = color
	return t
}

// Sized sets the size.
func (t *Text) Sized(size float64) *Text {
	t.TextSize = size
	return t
}

// SetText changes the text.
func (t *Text) SetText(text styled.Text) {
	if text != t.Text {
		t.Text = text
		t.Refresh()
	}
}

func (t *Text) leading() float64 { return math.Round(t.TextSize * 1.5) }

func (t *Text) lines() []styled.Text {
	text, width := Style().Text(t.Text), t.Size().Width
	if !t.wraps || width < 40 {
		return []styled.Text{text}
	}
	if t.wrapped == nil || text != t.wrappedText || width != t.wrappedWidth {
		t.wrapped, t.wrappedText, t.wrappedWidth = typeset.Wrap(text, t.TextSize, float64(width)), text, width
	}
	return t.wrapped
}

// MinSize implements fyne.CanvasObject.
func (t *Text) MinSize() fyne.Size {
	if t.wraps {
		return fyne.NewSize(40, float32(t.leading())*float32(len(t.lines())))
	}
	return fyne.NewSize(float32(math.Ceil(typeset.Width(t.Text, t.TextSize)))+2, float32(t.leading()))
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(NewPicture(func() []scene.Item {
		var items []scene.Item
		lines := t.lines()
		box := scene.Rect{W: float64(t.Size().Width), H: t.leading()}
		box.Y = max(0, (float64(t.Size().Height)-box.H*float64(len(lines)))/2)
		for _, line := range lines {
			items = append(items, figure.Style{}.Place(line, box, t.Align, t.TextSize, Color(t.Color)))
			box.Y += box.H
		}
		return items
	}))
}

// Bold sets plain words in bold.
func Bold(text styled.Text) styled.Text { return text.With(styled.Bold) }

// Sentence turns an error into a sentence.
func Sentence(err error) styled.Text {
	text := err.Error()
	// A message may open with a file's name, whose case must stay.
	if word, _, _ := strings.Cut(text, " "); word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return styled.Literal(strings.TrimSuffix(text, ".") + ".")
}

// Abridged ends a label with an ellipsis if it is wider than width.
func Abridged(text styled.Text, width float64) styled.Text {
	return figure.Shortened(text, figure.ProseSize, width)
}
