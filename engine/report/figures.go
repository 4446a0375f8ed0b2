package report

import "harmonium/engine/styled"

// Figure is a block that is drawn.
type Figure interface {
	Block
	// Title returns its caption.
	Title() styled.Text
}

// Network is units and weighted links. Positive weights are solid and blue, and negative ones dashed and orange.
type Network struct {
	Caption styled.Text
	Units   []Unit
	Links   []Link
	// Tags name layers, rows and columns.
	Tags []Tag
	// Heaviest is the size of weight that is drawn thickest. At 0 it is the largest that there is.
	Heaviest float64
	// Aspect, if set, is the height over the width that the drawing keeps.
	Aspect float64
	Arrows bool
	// Airy draws smaller units, so that links show between those of a close grid.
	Airy bool
}

// Unit is a unit of a [Network].
type Unit struct {
	// X and Y run from 0 to 1, from the top left.
	X, Y float64
	// Text stands inside it, if there is room, and Name beside it.
	Text, Name styled.Text
	// Activation fills it: 1 with ink, and −1 with orange.
	Activation float64
	Shape      Shape
	// A Clamped unit has a second outline, a Marked one a halo, and a Cut one a cross.
	Clamped, Marked, Cut bool
	Action               Action
}

// Shape is the outline of a unit.
type Shape int

// The shapes. An Unseen unit is only a place for links to end.
const (
	Round Shape = iota
	Square
	Unseen
)

// Link joins two units of a [Network].
type Link struct {
	From, To int
	Weight   float64
	Label    styled.Text
	// A Plain link is drawn in ink, a Marked one has a halo, and a Cut one is faint and dotted.
	Plain, Marked, Cut bool
	Action             Action
}

// Tag is text that is centred on a place in a [Network], or that ends there if X is 0 or less.
type Tag struct {
	X, Y float64
	Text styled.Text
}

// HeatMap shows a matrix by colour: blue above 0, and orange with a dash below. A cell of NaN is left blank.
type HeatMap struct {
	Caption styled.Text
	Values  [][]float64
	// Rows and Columns are names, and may be missing or blank.
	Rows, Columns []styled.Text
	// Strongest is the size of value that has the full colour. At 0 it is the largest that there is.
	Strongest float64
	// RowBreaks and ColumnBreaks have a line before them.
	RowBreaks, ColumnBreaks []int
	// Action, if set, replaces the hint that gives a cell's value.
	Action func(row, column int) Action
}

// Plane is a space of two dimensions: inputs, hidden units or principal components.
type Plane struct {
	Caption        styled.Text
	XLabel, YLabel string
	// Left, Right, Bottom and Top bound it. If all are 0 it fits its dots and path.
	Left, Right, Bottom, Top float64
	// Shade is a grid of values from −1 (orange) to 1 (blue) that covers it, from the bottom row up.
	Shade [][]float64
	Lines []Boundary
	Dots  []Dot
	// Path is joined by arrows.
	Path []Dot
	// Groups name the dots' groups in a legend. Without them, dots of group 0 are hollow and the others solid.
	Groups []styled.Text
	// Action, if set, answers a click on no dot.
	Action func(x, y float64) Action
}

// Boundary is the line on which A x + B y + C = 0.
type Boundary struct{ A, B, C float64 }

// Dot is a point of a [Plane]. Its label is left out if it would cover another.
type Dot struct {
	X, Y   float64
	Label  styled.Text
	Group  int
	Marked bool
	Action Action
}

// Tree is a tree drawn from the top down or, as a dendrogram, with its leaves in a column.
type Tree struct {
	Caption    styled.Text
	Root       *Node
	Dendrogram bool
}

// Node is a node of a [Tree].
type Node struct {
	Label    styled.Text
	Children []*Node
	// Height is the distance at which a dendrogram joins the children.
	Height float64
	// A Faint node is not settled, and a Marked one is at fault or in hand.
	Faint, Marked bool
}

// Title implements [Figure].
func (f Plot) Title() styled.Text { return f.Caption }

// Title implements [Figure].
func (f Graph) Title() styled.Text { return f.Caption }

// Title implements [Figure].
func (f Network) Title() styled.Text { return f.Caption }

// Title implements [Figure].
func (f HeatMap) Title() styled.Text { return f.Caption }

// Title implements [Figure].
func (f Plane) Title() styled.Text { return f.Caption }

// Title implements [Figure].
func (f Tree) Title() styled.Text { return f.Caption }

func (Network) block() {}
func (HeatMap) block() {}
func (Plane) block()   {}
func (Tree) block()    {}
