package studio

import (
	"errors"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/generate"
	"harmonium/gui/grid"
	"harmonium/gui/ui"
)

// menuState is what the menu's ticks depend on.
type menuState struct {
	theory             ot.Theory
	view               tableaux.View
	frequencies, overt bool
	covered            int
}

func (s *Studio) theoryItems() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for i, theory := range ot.Theories {
		item := ui.Command(theory.Title(), ui.Ctrl, fyne.KeyName(strconv.Itoa(i+1)), func() { s.setTheory(theory) })
		items = append(items, ui.Ticked(item, theory == s.language().Theory))
	}
	if s.language().Theory != ot.OT {
		items = append(items, fyne.NewMenuItemSeparator(),
			fyne.NewMenuItem("Rank the columns, highest number first", func() { s.edit("Sort columns", (*tableau.Draft).SortColumns) }))
	}
	if s.language().Theory.Noisy() {
		items = append(items, fyne.NewMenuItem("Noise…", s.askNoise))
	}
	return items
}

func (s *Studio) askNoise() {
	ui.AskName(s.desk.Canvas, "Standard deviation of the noise", styled.Number(s.language().Noise, 6).String(), func(text string) error {
		noise, err := tableau.ParseNumber(text)
		if err != nil || noise <= 0 {
			return errors.New("type a number above 0")
		}
		s.edit("Set noise", func(d *tableau.Draft, language int) { d.Languages[language].Noise = noise })
		return nil
	})
}

// Menu implements desk.View.
func (s *Studio) Menu() *fyne.Menu {
	line := fyne.NewMenuItemSeparator
	command := func(label string, modifier fyne.KeyModifier, key fyne.KeyName, action func(*grid.Grid)) *fyne.MenuItem {
		return ui.Command(label, modifier, key, func() { action(s.active.Grid) })
	}
	var views []*fyne.MenuItem
	for i, label := range []string{"Marks", "Comparative (W / L)", "Marks with W / L"} {
		view := tableaux.View(i)
		views = append(views, ui.Ticked(ui.Command(label, ui.Ctrl, fyne.KeyName(strconv.Itoa(i+7)), func() { s.setView(view) }), view == s.view))
	}
	views = append(views, line(),
		ui.Checked("Frequencies", s.frequencies, func() { s.show(&s.frequencies, !s.frequencies) }),
		ui.Checked("Overt forms (hidden structure)", s.overt, func() { s.show(&s.overt, !s.overt) }))
	languages := append(s.languageChoices(s.active), line(), fyne.NewMenuItem("New…", s.addLanguage), fyne.NewMenuItem("Rename…", s.renameLanguage))
	if len(s.set().Languages) > 1 {
		languages = append(languages, fyne.NewMenuItem("Delete", s.deleteLanguage), ui.Checked("Side by side", len(s.panes) > 1, s.toggleSideBySide))
	}
	return fyne.NewMenu("Tableau",
		ui.Submenu("Theory", s.theoryItems()...),
		ui.Submenu("Show", slices.Concat(views, []*fyne.MenuItem{line()}, s.revealItems())...),
		ui.Submenu("Language", languages...),
		ui.Submenu("Copy as", s.copyItems()...),
		line(),
		command("New input", ui.Ctrl, fyne.KeyT, (*grid.Grid).AddInput),
		command("New candidate", ui.Ctrl, fyne.KeyL, (*grid.Grid).AddCandidate),
		command("New constraint", ui.Ctrl|ui.Shift, fyne.KeyL, (*grid.Grid).AddConstraint),
		fyne.NewMenuItem("Constraints from the library…", s.addFromLibrary),
		ui.Command("Make this column count itself", ui.Ctrl|ui.Shift, fyne.KeyD, s.count),
		ui.Submenu("Generate",
			ui.Command("Find contenders…", ui.Ctrl|ui.Shift, fyne.KeyF, func() { s.generate(generate.TheseInputs) }),
			fyne.NewMenuItem("Tableaux for a list of inputs…", func() { s.generate(generate.ListedInputs) }),
			fyne.NewMenuItem("Tableaux for all inputs up to a length…", func() { s.generate(generate.AllInputs) })),
		ui.Submenu("This input, candidate or constraint",
			fyne.NewMenuItem("Rename (F2)", func() { s.active.Rename() }),
			fyne.NewMenuItem("Write out the correspondence", func() { s.active.WriteIndices() }),
			command("Duplicate", ui.Ctrl, fyne.KeyD, (*grid.Grid).Duplicate),
			command("Move up", ui.Alt, fyne.KeyUp, func(g *grid.Grid) { g.MoveRow(-1) }),
			command("Move down", ui.Alt, fyne.KeyDown, func(g *grid.Grid) { g.MoveRow(1) }),
			command("Delete", ui.Ctrl, fyne.KeyBackspace, (*grid.Grid).Delete)),
		command("Gloss and note…", ui.Ctrl|ui.Shift, fyne.KeyG, (*grid.Grid).Describe),
		line(),
		command("Make this the winner", ui.Ctrl, fyne.KeyReturn, func(g *grid.Grid) { g.ChooseWinner(false) }),
		command("Make this another winner", ui.Ctrl|ui.Shift, fyne.KeyReturn, func(g *grid.Grid) { g.ChooseWinner(true) }),
		line(),
		command("Rank higher", ui.Alt, fyne.KeyLeft, func(g *grid.Grid) { g.MoveColumn(-1) }),
		command("Rank lower", ui.Alt, fyne.KeyRight, func(g *grid.Grid) { g.MoveColumn(1) }),
		command("Solid or dashed line", ui.Ctrl, fyne.KeyJ, (*grid.Grid).ToggleLine),
		ui.Command(remedies[s.language().Theory].label, ui.Ctrl, fyne.KeyR, s.inspector.fix),
		line(),
		command("Find…", ui.Ctrl, fyne.KeyF, (*grid.Grid).Find),
		command("Find next", ui.Ctrl, fyne.KeyG, (*grid.Grid).FindNext))
}
