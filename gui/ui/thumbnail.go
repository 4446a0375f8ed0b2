package ui

import (
	"bytes"
	"image"
	"image/png"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"golang.org/x/image/draw"

	"harmonium/engine/report/scene"
)

// The size of a thumbnail.
const (
	ThumbnailWidth  = 208
	ThumbnailHeight = 108
)

// NewThumbnail shows the PNG that source has for the theme. It is decoded in
// the background once it comes into sight, so a gallery opens at once.
func NewThumbnail(b *Background, source func(dark bool) []byte) fyne.CanvasObject {
	type request struct {
		size image.Point
		dark bool
	}
	var asked request
	var shown image.Image = image.NewRGBA(image.Rect(0, 0, 1, 1))
	picture := &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
	picture.Generator = func(w, h int) image.Image {
		if want := (request{image.Pt(w, h), Color(Paper) == scene.Dark.Paper}); want != asked {
			asked = want
			b.Go(func() {
				whole, err := png.Decode(bytes.NewReader(source(want.dark)))
				if err != nil {
					return
				}
				fitted, width := image.NewRGBA(image.Rectangle{Max: want.size}), h*ThumbnailWidth/ThumbnailHeight
				draw.BiLinear.Scale(fitted, image.Rect((w-width)/2, 0, (w+width)/2, h), whole, whole.Bounds(), draw.Src, nil)
				b.Do(func() {
					shown = fitted
					picture.Refresh()
				})
			})
		}
		return shown
	}
	picture.SetMinSize(fyne.NewSize(40, ThumbnailHeight))
	return picture
}
