package figure

import (
	"image/color"
	"math"
	"slices"
	"sort"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of a page.
const (
	TitleSize   = 27
	ChapterSize = 22
	LeadSize    = 19
	HeadingSize = 18
	NoteSize    = 12.5
	// widestProse keeps lines short enough to read, and widestPlot keeps plots in proportion.
	widestProse = 780
	widestPlot  = 820
	blockGap    = 12
	figureGap   = 22
	// A ShortTable is not split between sheets of paper.
	ShortTable = 10
)

// Page is a column of blocks. It does not change once made, so any goroutine may read it.
type Page struct {
	// W is that of the widest block, and may exceed the width that was asked for.
	W, H float64

	style Style
	width float64
	// room is the height of the window, or 0 on paper.
	room float64
	// live says that the page has panels, which need the room that a large lead would take.
	live     bool
	bands    []*band
	blocks   []scene.Rect
	exhibits []exhibit
}

// exhibit is the place of a block, or of a panel's blocks.
type exhibit struct {
	bounds scene.Rect
	blocks []report.Block
}

// band is a strip that is drawn on demand and never split: a line of text, a row, a figure.
type band struct {
	y, w, h float64
	block   int
	draw    func() []scene.Item
	// figure answers the pointer, in a band that is one.
	figure Drawing
	// keep holds it on one sheet with the next band.
	keep bool
	// head is repeated if it starts a sheet.
	head *band
}

// NewPage lays out blocks from the top down.
func NewPage(blocks []report.Block, style Style, width float64) *Page {
	return NewScreen(blocks, style, width, 0)
}

// NewScreen is [NewPage] for a window of some height, which has buttons and fits panels.
func NewScreen(blocks []report.Block, style Style, width, height float64) *Page {
	p := &Page{style: style, width: max(width, leastPlotW), room: height}
	p.live = height > 0 && report.IsLive(blocks)
	for i, block := range blocks {
		if i > 0 {
			p.H += gap(blocks[i-1], block)
		}
		p.blocks = append(p.blocks, scene.Rect{Y: p.H})
		p.block(block)
		p.blocks[i].H = p.H - p.blocks[i].Y
		p.exhibits = append(p.exhibits, exhibit{scene.Rect{Y: p.blocks[i].Y, W: max(p.width, p.W), H: p.blocks[i].H}, blocks[i : i+1]})
	}
	return p
}

func gap(above, below report.Block) float64 {
	if _, ok := above.(report.Heading); ok {
		return 6
	}
	if _, ok := below.(report.Chapter); ok {
		return 2 * figureGap
	}
	for _, block := range []report.Block{above, below} {
		switch block.(type) {
		case report.Heading, report.Aside, report.Table, report.Tableau, report.Figure:
			return figureGap
		}
	}
	return blockGap
}

func (p *Page) block(block report.Block) {
	words := min(p.width, widestProse)
	switch b := block.(type) {
	case report.Title:
		p.prose(styled.Text(b).With(styled.Bold), words, TitleSize, p.style.Ink, true)
	case report.Chapter:
		p.prose(styled.Text(b).With(styled.Bold), words, ChapterSize, p.style.Ink, true)
	case report.Lead:
		p.lead(styled.Text(b), words)
	case report.Heading:
		p.prose(styled.Text(b).With(styled.Bold), words, HeadingSize, p.style.Ink, true)
	case report.Paragraph:
		p.prose(styled.Text(b), words, ProseSize, p.style.Ink, false)
	case report.Note:
		p.prose(styled.Text(b), words, NoteSize, p.style.Muted, false)
	case report.Table:
		p.caption(b.Caption)
		p.table(b)
	case report.Tableau:
		p.tableau(b)
	case report.Figure:
		p.caption(b.Title())
		p.drawing(Draw(b, p.style, p.width, 0))
	case report.Passage:
		p.passage(b)
	case report.Picture:
		p.picture(b)
	case report.Panels:
		p.panels(b)
	case report.Buttons:
		if p.room > 0 {
			p.buttons(b)
		}
	case report.Aside:
		for _, inner := range report.Flat([]report.Block{b}) {
			p.block(inner)
			p.H += 6
		}
	}
}

func (p *Page) lead(text styled.Text, width float64) {
	if !p.live {
		p.prose(text, width, LeadSize, p.style.Ink, false)
		return
	}
	// It has room for two lines, so that the panels hold still while it changes.
	const size = 16
	top := p.H
	p.prose(text, p.width, size, p.style.Ink, false)
	p.H = max(p.H, top+2*size*1.5)
}

func (p *Page) add(b band) *band {
	b.y, b.block = p.H, len(p.blocks)-1
	p.bands = append(p.bands, &b)
	p.blocks[b.block].W = max(p.blocks[b.block].W, b.w)
	p.W, p.H = max(p.W, b.w), p.H+b.h
	return &b
}

func (p *Page) prose(text styled.Text, width, size float64, ink color.NRGBA, keep bool) {
	if text == "" {
		return
	}
	leading := math.Round(size * 1.5)
	lines := typeset.Wrap(p.style.Text(text), size, width)
	for i, line := range lines {
		// A paragraph's first and last lines do not stand alone on a sheet.
		lonely := len(lines) > 1 && (i == 0 || i == len(lines)-2)
		p.add(band{w: min(math.Ceil(typeset.Width(line, size)), width), h: leading, keep: keep || lonely, draw: func() []scene.Item {
			return []scene.Item{p.style.Place(line, scene.Rect{H: leading}, Left, size, ink)}
		}})
	}
}

func (p *Page) caption(text styled.Text) {
	if text != "" {
		p.prose(text.With(styled.Bold), min(p.width, widestProse), ProseSize, p.style.Ink, true)
		p.H += 6
	}
}

func (p *Page) drawing(d Drawing) {
	p.add(band{w: d.W, h: d.H, figure: d, draw: func() []scene.Item { return d.Items }})
}

// whole returns the page as one drawing.
func (p *Page) whole() Drawing {
	return Drawing{Scene: p.Scene(), Spots: p.Spots(), Ground: p.ActionAt}
}

// Spots lists the parts of the page that a click changes, for the keyboard to go through.
func (p *Page) Spots() (spots []Spot) {
	for _, b := range p.bands {
		for _, s := range b.figure.Spots {
			if s.A.Y, s.B.Y = s.A.Y+b.y, s.B.Y+b.y; s.Action.Does() {
				spots = append(spots, s)
			}
		}
	}
	return spots
}

// Ring marks one of the [Page.Spots], if there are so many.
func (p *Page) Ring(spot int) []scene.Item {
	spots := p.Spots()
	if spot >= len(spots) {
		return nil
	}
	s := spots[spot]
	ring := disc(between(s.A, s.B, 0.5), s.Reach+4)
	return []scene.Item{scene.Path{Points: append(ring, ring[0]), Stroke: p.style.Accent, Width: 2.5}}
}

// ActionAt returns what answers the pointer at a place.
func (p *Page) ActionAt(at scene.Point) report.Action {
	i := sort.Search(len(p.bands), func(i int) bool { return p.bands[i].y+p.bands[i].h > at.Y })
	if i == len(p.bands) {
		return report.Action{}
	}
	at.Y -= p.bands[i].y
	return p.bands[i].figure.ActionAt(at)
}

// ExhibitAt returns the block at a place or, in a panel, its first table or figure. It is nil between blocks.
func (p *Page) ExhibitAt(at scene.Point) report.Block {
	for _, e := range p.exhibits {
		if flat := report.Flat(e.blocks); e.bounds.Contains(at) && len(flat) > 0 {
			return flat[max(slices.IndexFunc(flat, report.IsExhibit), 0)]
		}
	}
	return nil
}

// Items returns what shows between two heights, in the page's coordinates.
func (p *Page) Items(top, bottom float64) []scene.Item {
	const overhang = 8 // of a band's lower rule, or of stacked diacritics
	var items []scene.Item
	first := sort.Search(len(p.bands), func(i int) bool { return p.bands[i].y+p.bands[i].h+overhang > top })
	for _, b := range p.bands[first:] {
		if b.y-overhang >= bottom {
			break
		}
		items = append(items, scene.Group{Offset: scene.Point{Y: b.y}, Items: b.draw()})
	}
	return items
}

// Scene returns the whole page.
func (p *Page) Scene() scene.Scene { return scene.Scene{W: p.W, H: p.H, Items: p.Items(0, p.H)} }
