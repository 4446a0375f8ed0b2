package shell

import (
	"fyne.io/fyne/v2"

	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// notice is the view where there is nothing to edit, and says why.
type notice struct {
	shell        *Shell
	centre, side fyne.CanvasObject
}

func (s *Shell) newNotice(text styled.Text) *notice {
	return &notice{s, ui.Pad(ui.Margin, ui.Margin, ui.Column(0, ui.Prose(text).Sized(17))), ui.SidePanel()}
}

func (n *notice) Parts() (centre, side fyne.CanvasObject) { return n.centre, n.side }
func (n *notice) Update()                                 {}
func (n *notice) Focus()                                  {}
func (n *notice) Close()                                  {}
func (n *notice) Menu() *fyne.Menu                        { return fyne.NewMenu("Data", n.shell.addDataItems()...) }
func (n *notice) Export()                                 { n.shell.exportProject() }
