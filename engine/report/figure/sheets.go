package figure

import (
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

// Sheets cuts the page up for paper of its width and some height. A table that
// runs on repeats its heads, and what is too wide or too tall is scaled down.
func (p *Page) Sheets(height float64) []scene.Scene {
	sheets := []scene.Scene{{W: p.width}}
	scale := func(b *band) float64 { return min(1, p.width/max(b.w, 1), height*0.9/b.h) }
	// above is the space before band i.
	above := func(i int) float64 {
		if i == 0 {
			return 0
		}
		return p.bands[i].y - p.bands[i-1].y - p.bands[i-1].h
	}
	put := func(b *band) {
		sheet := &sheets[len(sheets)-1]
		sheet.Add(scene.Placed(b.draw(), scale(b), scene.Point{Y: sheet.H})...)
		sheet.H += b.h * scale(b)
	}
	for i, b := range p.bands {
		need := above(i) + b.h*scale(b)
		if i == 0 || !p.bands[i-1].keep {
			together := need
			for j := i + 1; j < len(p.bands) && p.bands[j-1].keep; j++ {
				together += above(j) + p.bands[j].h*scale(p.bands[j])
			}
			if together <= height {
				need = together
			}
		}
		if sheet := &sheets[len(sheets)-1]; sheet.H+need <= height {
			sheet.H += above(i)
		} else if sheets = append(sheets, scene.Scene{W: p.width}); b.head != nil {
			put(b.head)
		}
		put(b)
	}
	return sheets
}

// Head returns the lines of a column's head, for formats that draw their own cells.
func (g *Grid) Head(column int) []styled.Text { return g.heads[column] }

// HeadStyle returns the size of the heads, and whether they read from bottom to top.
func (g *Grid) HeadStyle() (size float64, upright bool) { return g.headSize, g.upright }
