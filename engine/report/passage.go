package report

import (
	"image"

	"harmonium/engine/styled"
)

// Passage is prose of the manual, which only the window shows.
type Passage struct {
	Text styled.Text
	// Marker, if set, makes it an item of a list.
	Marker styled.Text
	// Links has an action for each underlined stretch, none of which has a space to break at.
	Links []Action
	// Code is set on a shaded ground.
	Code bool
}

// Picture is a screenshot in the manual.
type Picture struct{ Image func() image.Image }

func (Passage) block() {}
func (Picture) block() {}
