package ui

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report/raster"
	"harmonium/engine/report/scene"
)

// Viewport scrolls over a drawing of any size, and paints only what is in sight.
type Viewport struct {
	*fyne.Container
	// OnResize and OnScroll may be nil.
	OnResize, OnScroll func()
	// Drags, if set, is given the drags over the view, which Fyne's scroller would swallow.
	Drags fyne.Draggable

	picture *canvas.Raster
	scroll  *container.Scroll
	extent  extent
	zoom    float64
}

// NewViewport returns a viewport whose pixels come from paint. The view is in the
// drawing's units, and scale is the pixels to a unit.
func NewViewport(paint func(view scene.Rect, pixels image.Point, scale float64) image.Image) *Viewport {
	v := &Viewport{zoom: 1}
	v.picture = canvas.NewRaster(func(w, h int) image.Image {
		return paint(v.View(), image.Pt(w, h), pixelsPerUnit(w, max(v.picture.Size().Width, 1))*v.zoom)
	})
	v.picture.ScaleMode = canvas.ImageScalePixels
	v.extent.port = v
	v.extent.ExtendBaseWidget(&v.extent)
	v.scroll = container.NewScroll(&v.extent)
	v.scroll.OnScrolled = func(fyne.Position) {
		v.Redraw()
		if v.OnScroll != nil {
			v.OnScroll()
		}
	}
	v.Container = container.New(viewportLayout{v}, v.picture, v.scroll)
	return v
}

// NewSceneViewport returns a viewport that paints at once, on paper, what draw
// returns. The items are placed from the view's corner.
func NewSceneViewport(draw func(view scene.Rect) []scene.Item) *Viewport {
	img := &image.RGBA{}
	return NewViewport(func(view scene.Rect, pixels image.Point, scale float64) image.Image {
		if img.Rect.Size() != pixels {
			img = image.NewRGBA(image.Rectangle{Max: pixels})
		}
		raster.Paint(img, []scene.Item{sheet(view, Color(Paper)), scene.Group{Items: draw(view)}}, scale)
		return img
	})
}

// sheet covers a view, with some to spare for rounding.
func sheet(view scene.Rect, paper color.NRGBA) scene.Item {
	return scene.Box{Rect: scene.Rect{W: view.W + 3, H: view.H + 3}, Color: paper}
}

// extent is what the scroller scrolls: nothing to see, of the drawing's size.
type extent struct {
	widget.BaseWidget
	port *Viewport
	size fyne.Size
}

func (e *extent) MinSize() fyne.Size { return e.size }

func (e *extent) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack())
}

func (e *extent) Dragged(event *fyne.DragEvent) {
	if e.port.Drags != nil {
		event.Position = event.Position.Subtract(e.port.scroll.Offset)
		e.port.Drags.Dragged(event)
	}
}

func (e *extent) DragEnd() {
	if e.port.Drags != nil {
		e.port.Drags.DragEnd()
	}
}

type viewportLayout struct{ *Viewport }

func (v viewportLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(120, 80) }

func (v viewportLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size != v.picture.Size() {
		v.picture.Resize(size)
		v.scroll.Resize(size)
		if v.OnResize != nil {
			v.OnResize()
		}
	}
}

// View returns the part of the drawing that is in sight.
func (v *Viewport) View() scene.Rect {
	at, size := v.scroll.Offset, v.picture.Size()
	return scene.Rect{X: float64(int(at.X)) / v.zoom, Y: float64(int(at.Y)) / v.zoom, W: float64(size.Width) / v.zoom, H: float64(size.Height) / v.zoom}
}

// Point converts the pointer's position to the drawing's units, from the view's corner.
func (v *Viewport) Point(at fyne.Position) scene.Point {
	return scene.Point{X: float64(at.X) / v.zoom, Y: float64(at.Y) / v.zoom}
}

// Position is the inverse of [Viewport.Point].
func (v *Viewport) Position(p scene.Point) fyne.Position {
	return fyne.NewPos(float32(p.X*v.zoom), float32(p.Y*v.zoom))
}

// SetZoom magnifies the drawing. Call SetExtent next.
func (v *Viewport) SetZoom(zoom float64) {
	ratio := float32(zoom / v.zoom)
	v.zoom, v.scroll.Offset = zoom, fyne.NewPos(v.scroll.Offset.X*ratio, v.scroll.Offset.Y*ratio)
}

// SetExtent sets the size of the drawing, and redraws.
func (v *Viewport) SetExtent(w, h float64) {
	if size := fyne.NewSize(float32(w*v.zoom), float32(h*v.zoom)); size != v.extent.MinSize() {
		v.extent.size = size
		v.extent.Resize(size.Max(v.scroll.Size()))
		v.scroll.Refresh()
	}
	v.Redraw()
}

// ScrollTo puts a point of the drawing as near the view's corner as it can go.
func (v *Viewport) ScrollTo(p scene.Point) {
	at, limit := v.Position(p), v.extent.MinSize().Subtract(v.scroll.Size())
	at = fyne.NewPos(max(0, min(at.X, limit.Width)), max(0, min(at.Y, limit.Height)))
	if at != v.scroll.Offset {
		v.scroll.Offset = at
		v.scroll.Refresh()
		v.Redraw()
	}
}

// Reveal scrolls as little as it must to show r beyond a frozen margin on the left and top.
func (v *Viewport) Reveal(r scene.Rect, frozen scene.Point) {
	view := v.View()
	v.ScrollTo(scene.Point{
		X: min(max(view.X, r.X+r.W-view.W), r.X-frozen.X),
		Y: min(max(view.Y, r.Y+r.H-view.H), r.Y-frozen.Y),
	})
}

// Redraw paints the view again before the next frame.
func (v *Viewport) Redraw() { v.picture.Refresh() }

// ScrollByKey scrolls as an arrow or page key asks, and reports whether it was one.
func (v *Viewport) ScrollByKey(key fyne.KeyName) bool {
	const line, far = 48, 1e9
	view := v.View()
	by, ok := map[fyne.KeyName]scene.Point{
		fyne.KeyUp: {Y: -line}, fyne.KeyDown: {Y: line}, fyne.KeyLeft: {X: -2 * line}, fyne.KeyRight: {X: 2 * line},
		fyne.KeyPageUp: {Y: line - view.H}, fyne.KeyPageDown: {Y: view.H - line}, fyne.KeyHome: {Y: -far}, fyne.KeyEnd: {Y: far},
	}[key]
	v.ScrollTo(scene.Point{X: view.X + by.X, Y: view.Y + by.Y})
	return ok
}
