package ui

import (
	"context"
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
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
	Pointer
	// OnMenu, if set, is asked for a menu on a block.
	OnMenu func(block report.Block) []*fyne.MenuItem

	background *Background
	port       *Viewport
	blocks     []report.Block
	page       *figure.Page
	pageBlocks []report.Block
	picture    image.Image
	// spot counts, from 1, to the part that the keyboard has in hand.
	spot int
	// sought is the block to scroll to once it is laid out.
	sought *report.Block
	// asked is the picture that was last asked for.
	asked            shot
	laying, painting Latest
}

type shot struct {
	page   *figure.Page
	view   scene.Rect
	pixels image.Point
	scale  float64
	spot   int
}

// widestPage keeps lines short enough to read on a wide screen.
const widestPage = 1100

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

// SetAt is [ReportView.Set], scrolled to one of the blocks.
func (r *ReportView) SetAt(blocks []report.Block, zoom float64, block int) {
	r.sought = &blocks[block]
	r.Set(blocks, zoom)
}

// Blocks returns the blocks on show.
func (r *ReportView) Blocks() []report.Block { return r.pageBlocks }

func (r *ReportView) layOut() {
	blocks, style, width := r.blocks, Style(), min(r.port.View().W-2*Margin, widestPage)
	if width < 50 {
		return
	}
	last, paper, height := r.asked, Color(Paper), r.port.View().H
	r.laying.Run(r.background, func(context.Context) {
		// The view has seldom moved meanwhile, so painting it now saves a frame.
		last.page = figure.NewScreen(blocks, style, width, height)
		picture := last.paint(paper)
		r.background.Do(func() { // even if stale: a stream of snapshots would otherwise show none
			r.page, r.pageBlocks = last.page, blocks
			if picture != nil && last.view == r.port.View() {
				r.asked, r.picture = last, picture
			}
			r.port.SetExtent(r.page.W+2*Margin-1, r.page.H+8)
			for i := 0; r.sought != nil && i < len(blocks); i++ {
				if r.sought == &blocks[i] {
					r.sought = nil
					r.port.ScrollTo(scene.Point{Y: r.page.Top(i)})
				}
			}
		})
	})
}

func (s shot) paint(paper color.NRGBA) image.Image {
	if s.pixels == (image.Point{}) {
		return nil
	}
	picture := image.NewRGBA(image.Rectangle{Max: s.pixels})
	items := s.page.Items(s.view.Y, s.view.Y+s.view.H)
	if s.spot > 0 {
		items = append(items, s.page.Ring(s.spot-1)...)
	}
	raster.Paint(picture, []scene.Item{sheet(s.view, paper), scene.Group{Offset: scene.Point{X: Margin - s.view.X, Y: -s.view.Y}, Items: items}}, s.scale)
	return picture
}

func (r *ReportView) paint(view scene.Rect, pixels image.Point, scale float64) image.Image {
	paper := Color(Paper)
	if want := (shot{r.page, view, pixels, scale, r.spot}); want != r.asked && r.page != nil {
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

// point converts the pointer's position to a place on the page.
func (r *ReportView) point(at fyne.Position) scene.Point {
	p, view := r.port.Point(at), r.port.View()
	return scene.Point{X: p.X + view.X - Margin, Y: p.Y + view.Y}
}

// Tapped implements fyne.Tappable.
func (r *ReportView) Tapped(e *fyne.PointEvent) {
	if Focus(r); r.page != nil {
		r.spot = 0
		r.act(r.page.ActionAt(r.point(e.Position)))
	}
}

// MouseMoved implements desktop.Hoverable.
func (r *ReportView) MouseMoved(e *desktop.MouseEvent) {
	if r.page != nil {
		r.hover(r.page.ActionAt(r.point(e.Position)))
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (r *ReportView) TappedSecondary(e *fyne.PointEvent) {
	if r.page == nil || r.OnMenu == nil {
		return
	}
	if block := r.page.ExhibitAt(r.point(e.Position)); block != nil {
		PopMenu(r, e.Position, r.OnMenu(block))
	}
}

// FocusGained implements fyne.Focusable.
func (r *ReportView) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (r *ReportView) FocusLost() {}

// TypedRune implements fyne.Focusable. The brackets go through what can be clicked, and Space clicks.
func (r *ReportView) TypedRune(key rune) {
	if r.page == nil {
		return
	}
	spots := r.page.Spots()
	if by := map[rune]int{']': 1, '[': -1}[key]; by != 0 && len(spots) > 0 {
		if r.spot = (r.spot + by + len(spots) + 1) % (len(spots) + 1); r.spot > 0 {
			at := spots[r.spot-1]
			r.hover(at.Action)
			r.port.Reveal(scene.Rect{X: at.A.X, Y: at.A.Y - 40, W: 2 * Margin, H: 80}, scene.Point{})
		}
		r.port.Redraw()
	} else if key == ' ' && r.spot > 0 && r.spot <= len(spots) {
		r.act(spots[r.spot-1].Action)
	}
}

// TypedKey implements fyne.Focusable.
func (r *ReportView) TypedKey(e *fyne.KeyEvent) {
	if !r.port.ScrollByKey(e.Name) {
		PassKey(e)
	}
}
