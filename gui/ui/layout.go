package ui

import (
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Column stacks objects. Unlike Fyne's box it tells each its width before it
// asks for its height, so wrapped text is right on the first frame.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column(gap), objects...)
}

type column float32

func (gap column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var y float32
	for _, o := range objects {
		if o.Visible() {
			o.Resize(fyne.NewSize(size.Width, o.Size().Height))
			o.Resize(fyne.NewSize(size.Width, o.MinSize().Height))
			o.Move(fyne.NewPos(0, y))
			y += o.Size().Height + float32(gap)
		}
	}
}

func (gap column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(0, -float32(gap))
	for _, o := range objects {
		if o.Visible() {
			least := o.MinSize()
			size = fyne.NewSize(max(size.Width, least.Width), size.Height+least.Height+float32(gap))
		}
	}
	return size.Max(fyne.Size{})
}

// Flow sets objects side by side, and goes on below when a line is full.
// Whatever follows a layout.Spacer is pushed to the right.
func Flow(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flow{gap: gap}, objects...)
}

type flow struct{ gap, height float32 }

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var x, y float32
	_, line := largest(objects).Components()
	for i, o := range objects {
		if !o.Visible() {
			continue
		}
		if _, ok := o.(layout.SpacerObject); ok {
			rest := -f.gap
			for _, next := range objects[i+1:] {
				if next.Visible() {
					rest += next.MinSize().Width + f.gap
				}
			}
			x = max(x, size.Width-rest)
			continue
		}
		least := o.MinSize()
		if x > 0 && x+least.Width > size.Width && size.Width > 0 {
			x, y = 0, y+line+f.gap
		}
		o.Resize(least)
		o.Move(fyne.NewPos(x, y+float32(math.Floor(float64(line-least.Height)/2))))
		x += least.Width + f.gap
	}
	if before := f.height; before != y+line {
		if f.height = y + line; before != 0 && len(objects) > 0 {
			canvas.Refresh(objects[0]) // another frame, in which the parents make room
		}
	}
}

func largest(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, o := range objects {
		if o.Visible() {
			size = size.Max(o.MinSize())
		}
	}
	return size
}

func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return largest(objects).Max(fyne.NewSize(0, f.height))
}

// Row sets objects side by side on one line.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// Pad puts a margin above and below an object, and another at its sides.
func Pad(vertical, horizontal float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), o)
}

// Wide fixes an object's width.
func Wide(width float32, o fyne.CanvasObject) *fyne.Container { return container.New(wide(width), o) }

type wide float32

func (wide) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

func (w wide) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(w), objects[0].MinSize().Height)
}

// Frame is Fyne's border layout without its gaps. Any side may be nil.
func Frame(top, bottom, left, right, centre fyne.CanvasObject) *fyne.Container {
	f := frame{top, bottom, left, right, centre}
	c := container.New(f)
	for _, o := range []fyne.CanvasObject{top, left, centre, right, bottom} {
		if o != nil {
			c.Objects = append(c.Objects, o)
		}
	}
	return c
}

type frame struct{ top, bottom, left, right, centre fyne.CanvasObject }

func sizeOf(o fyne.CanvasObject) fyne.Size {
	if o == nil || !o.Visible() {
		return fyne.Size{}
	}
	return o.MinSize()
}

func (f frame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	put := func(o fyne.CanvasObject, x, y, w, h float32) {
		if o != nil {
			o.Move(fyne.NewPos(x, y))
			o.Resize(fyne.NewSize(max(w, 0), max(h, 0)))
		}
	}
	put(f.top, 0, 0, size.Width, sizeOf(f.top).Height)
	put(f.bottom, 0, 0, size.Width, sizeOf(f.bottom).Height)
	top, bottom, left, right := sizeOf(f.top).Height, sizeOf(f.bottom).Height, sizeOf(f.left).Width, sizeOf(f.right).Width
	put(f.top, 0, 0, size.Width, top)
	put(f.bottom, 0, size.Height-bottom, size.Width, bottom)
	put(f.left, 0, top, left, size.Height-top-bottom)
	put(f.right, size.Width-right, top, right, size.Height-top-bottom)
	put(f.centre, left, top, size.Width-left-right, size.Height-top-bottom)
}

func (f frame) MinSize([]fyne.CanvasObject) fyne.Size {
	top, bottom, left, right, centre := sizeOf(f.top), sizeOf(f.bottom), sizeOf(f.left), sizeOf(f.right), sizeOf(f.centre)
	return fyne.NewSize(max(top.Width, bottom.Width, left.Width+centre.Width+right.Width),
		top.Height+bottom.Height+max(left.Height, centre.Height, right.Height))
}

// Patch is a rectangle in the theme's colours.
type Patch struct {
	widget.BaseWidget
	fill, stroke fyne.ThemeColorName
	rect         canvas.Rectangle
}

func newPatch(fill, stroke fyne.ThemeColorName, radius float32) *Patch {
	p := &Patch{fill: fill, stroke: stroke}
	p.rect.CornerRadius = radius
	p.rect.SetMinSize(fyne.NewSize(1, 1))
	p.ExtendBaseWidget(p)
	return p
}

// Rule returns a hairline.
func Rule() *Patch { return newPatch(Faint, noColor, 0) }

// On puts an object on a coloured ground.
func On(ground fyne.ThemeColorName, o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newPatch(ground, noColor, 0), o)
}

// CreateRenderer implements fyne.Widget.
func (p *Patch) CreateRenderer() fyne.WidgetRenderer { return render(&p.rect, p.recolour) }

func (p *Patch) recolour() {
	p.rect.FillColor, p.rect.StrokeColor, p.rect.StrokeWidth = Color(p.fill), Color(p.stroke), 1
	if p.stroke == noColor {
		p.rect.StrokeWidth = 0
	}
}

// render returns a renderer of one object that calls update before each refresh.
func render(o fyne.CanvasObject, update func()) fyne.WidgetRenderer {
	update()
	return renderer{widget.NewSimpleRenderer(o), update}
}

type renderer struct {
	fyne.WidgetRenderer
	update func()
}

func (r renderer) Refresh() {
	r.update()
	r.WidgetRenderer.Refresh()
}

// Show shows or hides an object.
func Show(o fyne.CanvasObject, visible bool) {
	if visible && !o.Visible() {
		o.Show()
	} else if !visible && o.Visible() {
		o.Hide()
	}
}

// Fill replaces a container's objects.
func Fill(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}

// Reflow lays a tree of containers out again after its text has changed,
// without repainting what did not change.
func Reflow(o fyne.CanvasObject) {
	if c, ok := o.(*fyne.Container); ok && c.Visible() {
		for _, child := range c.Objects {
			Reflow(child)
		}
		c.Layout.Layout(c.Objects, c.Size())
	}
}

// Framed draws a thin frame around an object.
func Framed(o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newPatch(Paper, Faint, 6), Pad(4, 3, o))
}

// Strut returns blank space of a height.
func Strut(height float32) fyne.CanvasObject {
	strut := canvas.NewRectangle(color.Transparent)
	strut.SetMinSize(fyne.NewSize(0, height))
	return strut
}

// Tiles sets objects in rows of so many, each row as tall as its tallest.
func Tiles(across int, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(tiles(across), objects...)
}

type tiles int

const tileGap = 10

func (across tiles) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := float32(int((size.Width+tileGap)/float32(across))) - tileGap
	var y float32
	for row := range slices.Chunk(objects, int(across)) {
		for _, o := range row {
			o.Resize(fyne.NewSize(width, o.Size().Height))
		}
		height := largest(row).Height
		for i, o := range row {
			o.Resize(fyne.NewSize(width, height))
			o.Move(fyne.NewPos(float32(i)*(width+tileGap), y))
		}
		y += height + tileGap
	}
}

func (across tiles) MinSize(objects []fyne.CanvasObject) fyne.Size {
	height := float32(-tileGap)
	for row := range slices.Chunk(objects, int(across)) {
		height += largest(row).Height + tileGap
	}
	return fyne.NewSize(0, max(height, 0))
}
