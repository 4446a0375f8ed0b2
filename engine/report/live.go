package report

import (
	"slices"

	"harmonium/engine/styled"
)

// Action is what a part of a report says under the pointer, and does when it is clicked.
type Action struct {
	Hint styled.Text
	// Setting, if set, is given Value, and the analysis runs again.
	Setting, Value string
	// Touch, if set, is the key that the model is handed, along with Number.
	Touch  string
	Number float64
	// Ask, if set, is a question whose answer replaces Number first.
	Ask styled.Text
}

// Does reports whether a click has any effect.
func (a Action) Does() bool { return a.Setting != "" || a.Touch != "" }

// Panels are cards, two abreast, that share the height of the window.
type Panels []Panel

// Panel is a card. Its title is the caption of its first block, or that block if it is a [Heading].
type Panel struct {
	// Hint follows the title on the screen.
	Hint   styled.Text
	Blocks []Block
	// A Wide panel has its row to itself.
	Wide bool
	// Least is a height that it has even if the window then has to scroll.
	Least float64
}

// NewPanel returns a card that shares its row.
func NewPanel(hint styled.Text, blocks ...Block) Panel { return Panel{Hint: hint, Blocks: blocks} }

// Aside is a card that the window shows beside the report.
type Aside struct {
	Caption string
	Blocks  []Block
}

// Buttons is a row of buttons, which only the window shows.
type Buttons []Button

// Button is one of [Buttons].
type Button struct {
	Label  styled.Text
	Chosen bool
	Action Action
}

func (Panels) block()  {}
func (Aside) block()   {}
func (Buttons) block() {}

// Flat returns blocks as they follow each other on paper: out of their cards, and without buttons.
func Flat(blocks []Block) []Block {
	flat := make([]Block, 0, len(blocks))
	for _, block := range blocks {
		switch b := block.(type) {
		case Panels:
			for _, panel := range b {
				flat = append(flat, Flat(panel.Blocks)...)
			}
		case Aside:
			flat = append(append(flat, Heading(styled.Literal(b.Caption))), Flat(b.Blocks)...)
		case Buttons:
		default:
			flat = append(flat, block)
		}
	}
	return flat
}

// IsExhibit reports whether a block can stand alone in someone's paper.
func IsExhibit(block Block) bool {
	switch block.(type) {
	case Table, Tableau, Figure:
		return true
	}
	return false
}

// IsLive reports whether there are panels among some blocks.
func IsLive(blocks []Block) bool {
	return slices.ContainsFunc(blocks, func(b Block) bool { _, ok := b.(Panels); return ok })
}
