package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
)

// Inset shows a few small blocks in a card of the side panel, shrunk if they are too wide.
type Inset struct {
	widget.BaseWidget
	Pointer

	blocks []report.Block
	page   *figure.Page
}

// NewInset returns an empty inset.
func NewInset() *Inset {
	i := &Inset{page: figure.NewPage(nil, figure.Style{}, CardRoom)}
	i.ExtendBaseWidget(i)
	return i
}

// Set shows blocks, and hides the inset if there are none.
func (i *Inset) Set(blocks ...report.Block) {
	i.blocks = blocks
	Show(i, len(blocks) > 0)
	i.Refresh()
}

// Blocks returns the blocks on show.
func (i *Inset) Blocks() []report.Block { return i.blocks }

// Refresh implements fyne.Widget.
func (i *Inset) Refresh() {
	const height = 400
	i.page = figure.NewScreen(i.blocks, Style(), CardRoom, height)
	i.BaseWidget.Refresh()
}

func (i *Inset) scale() float64 { return min(1, CardRoom/max(i.page.W, 1)) }

// MinSize implements fyne.CanvasObject.
func (i *Inset) MinSize() fyne.Size { return fyne.NewSize(40, float32(i.page.H*i.scale())+1) }

// CreateRenderer implements fyne.Widget.
func (i *Inset) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(NewPicture(func() []scene.Item { return scene.Placed(i.page.Scene().Items, i.scale(), scene.Point{}) }))
}

func (i *Inset) actionAt(at fyne.Position) report.Action {
	return i.page.ActionAt(scene.Point{X: float64(at.X) / i.scale(), Y: float64(at.Y) / i.scale()})
}

// Tapped implements fyne.Tappable.
func (i *Inset) Tapped(e *fyne.PointEvent) { i.act(i.actionAt(e.Position)) }

// MouseMoved implements desktop.Hoverable.
func (i *Inset) MouseMoved(e *desktop.MouseEvent) { i.hover(i.actionAt(e.Position)) }
