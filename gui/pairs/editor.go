// Package pairs is the editor of word pairs.
package pairs

import (
	"fyne.io/fyne/v2"

	"harmonium/engine/ot/tableau"
	"harmonium/gui/desk"
	"harmonium/gui/sheet"
	"harmonium/gui/ui"
)

// New returns the spreadsheet, with the wug test one click away.
func New(d *desk.Desk, id tableau.ID) desk.View {
	return sheet.New(d, id, sheet.Extras{Tools: []fyne.CanvasObject{ui.NewButton("Wug test", func() { d.Analyse("wug") })}})
}
