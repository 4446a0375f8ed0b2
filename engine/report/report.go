// Package report describes results as blocks that hold meaning and no
// geometry. Text, HTML, LaTeX and Word are written from the blocks; the screen,
// SVG, PDF and PNG share the geometry of package figure.
package report

import "harmonium/engine/styled"

// Report is a titled list of blocks. The first is a [Lead].
type Report struct {
	Title  string
	Blocks []Block
}

// Add appends blocks.
func (r *Report) Add(blocks ...Block) { r.Blocks = append(r.Blocks, blocks...) }

// Block is one of the types in this package.
type Block interface{ block() }

// Lead is the sentence that opens a result, for a first-year student.
type Lead styled.Text

// Heading opens a section.
type Heading styled.Text

// Paragraph is running text.
type Paragraph styled.Text

// Note is small print: the settings, a limit, how the data were read.
type Note styled.Text

// Table is a table of text.
type Table struct {
	Caption styled.Text
	Columns []Column
	Rows    [][]styled.Text
}

// Column is a column of a [Table].
type Column struct {
	Head styled.Text
	// Numeric columns are set flush right.
	Numeric bool
}

// Graph is a directed graph without cycles, drawn from the top down.
type Graph struct {
	Caption styled.Text
	Nodes   []styled.Text
	Edges   []Edge
	// Arrows adds arrowheads, which a Hasse diagram does without.
	Arrows bool
}

// Edge runs from a higher node to a lower one.
type Edge struct {
	From, To int
	// Alert edges are heavy and coloured: the current ranking breaks them.
	Alert bool
	// Dashed edges were fixed in advance, and do not follow from the data.
	Dashed bool
}

// Plot is a chart with one or more series.
type Plot struct {
	Caption        styled.Text
	XLabel, YLabel string
	Series         []Series
	// Categories name the places 0, 1, … of the x axis, for bars.
	Categories []styled.Text
	// Diagonal draws y = x, for observed against predicted.
	Diagonal bool
	LogX     bool
	// Bottom and Top, unless both are 0, are values that the y axis reaches, so that plots can share a scale.
	Bottom, Top float64
}

// Series is one line, cloud of points or set of bars.
type Series struct {
	Name styled.Text
	Kind SeriesKind
	X, Y []float64
	// Spread, if given, is drawn above and below each Y.
	Spread []float64
}

// Add appends a point. A series that only grows may be shared by snapshots.
func (s *Series) Add(x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }

// Places returns 0, 1, 2 and so on, as the X of a series with n points.
func Places(n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = float64(i)
	}
	return x
}

// SeriesKind says how a series is drawn.
type SeriesKind int

// The kinds of series.
const (
	Line SeriesKind = iota
	Points
	Bars
)

func (Lead) block()      {}
func (Heading) block()   {}
func (Paragraph) block() {}
func (Note) block()      {}
func (Table) block()     {}
func (Graph) block()     {}
func (Plot) block()      {}
func (Tableau) block()   {}
