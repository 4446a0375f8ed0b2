package figure

import (
	"image/color"
	"math"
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

	style  Style
	width  float64
	bands  []*band
	blocks []scene.Rect
}

// band is a strip that is drawn on demand and never split: a line of text, a row, a figure.
type band struct {
	y, w, h float64
	block   int
	draw    func() []scene.Item
	// keep holds it on one sheet with the next band.
	keep bool
	// head is repeated if it starts a sheet.
	head *band
}

// NewPage lays out blocks from the top down.
func NewPage(blocks []report.Block, style Style, width float64) *Page {
	p := &Page{style: style, width: max(width, leastPlotW)}
	for i, block := range blocks {
		if i > 0 {
			p.H += gap(blocks[i-1], block)
		}
		p.blocks = append(p.blocks, scene.Rect{Y: p.H})
		p.block(block)
		p.blocks[i].H = p.H - p.blocks[i].Y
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
		case report.Heading, report.Table, report.Tableau, report.Graph, report.Plot:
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
		p.prose(styled.Text(b), words, LeadSize, p.style.Ink, false)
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
	case report.Graph:
		p.caption(b.Caption)
		p.figure(Graph(b, p.style, p.width).Scene)
	case report.Plot:
		p.caption(b.Caption)
		w := min(p.width, widestPlot)
		if b.Diagonal {
			w = min(w, 480)
		}
		p.figure(Plot(b, p.style, w, PlotHeight(b, p.style, w)))
	}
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

func (p *Page) figure(s scene.Scene) {
	p.add(band{w: s.W, h: s.H, draw: func() []scene.Item { return s.Items }})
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

// BlockAt returns the block at a height, with its caption, or -1 between blocks.
func (p *Page) BlockAt(y float64) (index int, bounds scene.Rect) {
	i := sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].Y+p.blocks[i].H > y })
	if i == len(p.blocks) || y < p.blocks[i].Y {
		return -1, scene.Rect{}
	}
	return i, p.blocks[i]
}
