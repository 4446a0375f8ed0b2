package studio

import (
	"fyne.io/fyne/v2"

	"harmonium/gui/ui"
)

// reveal uncovers the next column (1) or covers the last one again (-1). From
// tableaux that are in full view, it begins with every column covered.
func (s *Studio) reveal(by int) {
	s.desk.Settle()
	all := len(s.set().Constraints) + 1
	if s.covered == 0 && by > 0 {
		s.covered = all
	} else {
		s.covered = min(s.covered-by, all)
	}
	s.Update()
	s.Focus()
}

func (s *Studio) newRevealBar() *fyne.Container {
	s.revealNext = ui.NewButton("", func() { s.reveal(1) })
	return ui.Row(5, ui.NewButton("◀", func() { s.reveal(-1) }), s.revealNext)
}

func (s *Studio) updateRevealBar() {
	switch ui.Show(s.revealBar, s.desk.Presenting || s.covered > 0); s.covered {
	case 0:
		s.revealNext.Label.SetText("Reveal column by column")
	case 1:
		s.revealNext.Label.SetText("Show the winner ▶")
	default:
		s.revealNext.Label.SetText("Next column ▶")
	}
}

func (s *Studio) revealItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		ui.Command("Reveal column by column", ui.Ctrl|ui.Shift, fyne.KeyN, func() { s.reveal(1) }),
		ui.Command("Cover a column again", ui.Ctrl|ui.Shift, fyne.KeyB, func() { s.reveal(-1) }),
	}
}
