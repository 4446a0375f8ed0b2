package ui

import (
	"context"
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/raster"
	"harmonium/engine/report/scene"
)

// ReportView shows a report's blocks. It lays them out and paints them off the
// UI goroutine, and shows the newest picture, so a plot can stream into it.
type ReportView struct {
	widget.BaseWidget
	// OnMenu, if set, is asked for a menu on a block.
	OnMenu func(block report.Block) []*fyne.MenuItem

	background *Background
	port       *Viewport
	blocks     []report.Block
	page       *figure.Page
	pageBlocks []report.Block
	picture    image.Image
	// asked is the picture that was last asked for.
	asked            shot
	laying, painting Latest
}

type shot struct {
	page   *figure.Page
	view   scene.Rect
	pixels image.Point
	scale  float64
}

// widestPage keeps lines short enough to read on a wide screen.
const widestPage = 1000

// NewReportView returns an empty view.
func NewReportView(b *Background) *ReportView {
	r := &ReportView{background: b}
	r.port = NewViewport(r.paint)
	r.port.OnResize = r.layOut
	r.ExtendBaseWidget(r)
	return r
}

// Set shows blocks, at a zoom.
func (r *ReportView) Set(blocks []report.Block, zoom float64) {
	r.blocks = blocks
	r.port.SetZoom(zoom)
	r.layOut()
}

// Blocks returns the blocks on show.
func (r *ReportView) Blocks() []report.Block { return r.pageBlocks }

func (r *ReportView) layOut() {
	blocks, style, width := r.blocks, Style(), min(r.port.View().W-2*Margin, widestPage)
	if width < 50 {
		return
	}
	last, paper := r.asked, Color(Paper)
	r.laying.Run(r.background, func(context.Context) {
		// The view has seldom moved meanwhile, so painting it now saves a frame.
		last.page = figure.NewPage(blocks, style, width)
		picture := last.paint(paper)
		r.background.Do(func() { // even if stale: a stream of snapshots would otherwise show none
			r.page, r.pageBlocks = last.page, blocks
			if picture != nil && last.view == r.port.View() {
				r.asked, r.picture = last, picture
			}
			r.port.SetExtent(r.page.W+2*Margin-1, r.page.H+Margin)
		})
	})
}

func (s shot) paint(paper color.NRGBA) image.Image {
	if s.pixels == (image.Point{}) {
		return nil
	}
	picture := image.NewRGBA(image.Rectangle{Max: s.pixels})
	items := s.page.Items(s.view.Y, s.view.Y+s.view.H)
	raster.Paint(picture, []scene.Item{sheet(s.view, paper), scene.Group{Offset: scene.Point{X: Margin - s.view.X, Y: -s.view.Y}, Items: items}}, s.scale)
	return picture
}

func (r *ReportView) paint(view scene.Rect, pixels image.Point, scale float64) image.Image {
	paper := Color(Paper)
	if want := (shot{r.page, view, pixels, scale}); want != r.asked && r.page != nil {
		r.asked = want
		r.painting.Run(r.background, func(context.Context) {
			picture := want.paint(paper)
			r.background.Do(func() {
				if want.page == r.asked.page || r.picture == nil {
					r.picture = picture
					r.port.Redraw()
				}
			})
		})
	}
	if r.picture == nil {
		return image.NewUniform(paper)
	}
	return r.picture
}

// CreateRenderer implements fyne.Widget.
func (r *ReportView) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(r.port.Container)
}

// Tapped implements fyne.Tappable.
func (r *ReportView) Tapped(*fyne.PointEvent) { Focus(r) }

// TappedSecondary implements fyne.SecondaryTappable.
func (r *ReportView) TappedSecondary(e *fyne.PointEvent) {
	if r.page == nil || r.OnMenu == nil {
		return
	}
	at := r.port.Point(e.Position)
	if block := r.page.ExhibitAt(scene.Point{X: at.X + r.port.View().X - Margin, Y: at.Y + r.port.View().Y}); block != nil {
		PopMenu(r, e.Position, r.OnMenu(block))
	}
}

// FocusGained implements fyne.Focusable.
func (r *ReportView) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (r *ReportView) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (r *ReportView) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (r *ReportView) TypedKey(e *fyne.KeyEvent) {
	if !r.port.ScrollByKey(e.Name) {
		PassKey(e)
	}
}
