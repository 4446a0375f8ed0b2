package ui

import (
	"fyne.io/fyne/v2"

	"harmonium/engine/styled"
)

// Beside puts a label of some width before a control.
func Beside(label styled.Text, width float32, control fyne.CanvasObject) *fyne.Container {
	return Frame(nil, nil, Wide(width, Column(0, Strut(6), Label(label).In(Muted))), nil, control)
}
