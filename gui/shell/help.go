package shell

import (
	"runtime"

	"fyne.io/fyne/v2"

	"harmonium/assets"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/help"
	"harmonium/gui/ui"
)

func (s *Shell) showPage(title styled.Text, blocks ...report.Block) {
	page := ui.NewReportView(s.desk.Background)
	page.Set(blocks, 1)
	d := ui.NewDialog(s.desk.Canvas, title, 820, 680, page)
	d.Add(ui.NewPrimary("Close", d.Close))
	d.Show(page)
}

func (s *Shell) helpMenu() *fyne.Menu {
	page := func(label, link string) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { help.ShowManual(s.desk, link) })
	}
	about := "About Harmonium"
	if runtime.GOOS == "darwin" {
		about = "About" // by which Fyne knows it for the application menu
	}
	return fyne.NewMenu("Help",
		fyne.NewMenuItem("Manual, on what is in view (F1)", s.showHelp), page("Ten-minute tutorial", "tutorial"), page("Glossary", "glossary"),
		page("Coming from OTSoft, OT-Help or Praat", "switching"), fyne.NewMenuItem("Keys and marks", s.showKeys), line(),
		ui.Command("Find a command…", ui.Ctrl, fyne.KeyP, func() { help.ShowCommands(s.desk.Canvas, help.Commands(s.window.MainMenu().Items)) }), line(),
		fyne.NewMenuItem(about, s.showAbout))
}

// showHelp opens the manual at the view on show.
func (s *Shell) showHelp() { help.ShowManual(s.desk, s.manualPage()) }

func (s *Shell) manualPage() string {
	if s.desk.History == nil {
		return "tutorial"
	}
	p := s.desk.History.Current()
	if saved, ok := p.FindAnalysis(s.current); ok {
		if a, known := catalogue.Find(saved.Name); known {
			return a.Manual
		}
	}
	if kind := catalogue.Library(p).Kind(s.kindInHand()); kind != nil {
		return kind.Manual
	}
	if _, ok := p.FindExercise(s.current); ok {
		return "teaching#exercises"
	}
	if s.userOf(s.current) != 0 {
		return "constraints"
	}
	return "window"
}

func (s *Shell) showKeys() {
	ctrl := func(key fyne.KeyName) styled.Text { return ui.KeyText(ui.Ctrl, key) }
	shifted := func(key fyne.KeyName) styled.Text { return ui.KeyText(ui.Ctrl|ui.Shift, key) }
	table := func(left, right styled.Text, rows ...[]styled.Text) report.Table {
		return report.Table{Columns: []report.Column{{Head: left}, {Head: right}}, Rows: rows}
	}
	row := func(cells ...styled.Text) []styled.Text { return cells }
	s.showPage("Keys and marks",
		table("To", "Press",
			row("Fill a cell", "Just type. For violations, * or a number; “2 σσ” shows σσ and counts 2."),
			row("Change a cell’s text", "F2, or double-click"),
			row("Move", "Arrows, Tab and Enter. With Shift, the arrows select."),
			row("Add a candidate, input or constraint", "Type in the spare place after the last; or "+ctrl(fyne.KeyL)+", "+ctrl(fyne.KeyT)+", "+shifted(fyne.KeyL)),
			row("Choose the winner", "Space or "+ctrl(fyne.KeyReturn)+", or click to the left of the candidate. With Shift, add another."),
			row("Rerank", "Alt+← and Alt+→, or drag a column head"),
			row("Make a line solid or dashed", ctrl(fyne.KeyJ)+", or click the line"),
			row("Fix the ranking, check an exercise or run again", ctrl(fyne.KeyR)),
			row("Move a candidate or an input", "Alt+↑ and Alt+↓"),
			row("Duplicate or delete", ctrl(fyne.KeyD)+" or "+ctrl("Backspace")+", on a candidate, an input or a constraint’s name"),
			row("Type IPA", `A backslash and a letter: \E ɛ, \@ ə, \N ŋ, \tS t͡ʃ, \_h ʰ. `+ctrl(fyne.KeyK)+" lists them all."),
			row("Type an index", ctrl("comma")+" for subscript, "+ctrl("full stop")+" for superscript, and again to end it"),
			row("Work a live picture", "] and [ go through what can be clicked, and Space clicks"),
			row("Find any command", ctrl(fyne.KeyP)),
			row("Present", "F5"),
			row("Leave the tableaux", "F6, then Tab; Escape comes back. Alt opens the menus.")),
		table("Mark", "Means",
			row("☞", "The winner. It is faint until you choose an intended winner."),
			row("☹", "The intended winner, which loses"),
			row("☛", "A winner that is not intended"),
			row("☞?  ☛?", "It wins under only some orders of the unranked constraints, or ties in harmony"),
			row("*!", "The violation that puts a candidate out. The shaded cells after it do not matter."),
			row("W  L", "The constraint prefers the intended winner (W), or this loser (L)")))
}

func (s *Shell) showAbout() {
	s.showPage("About Harmonium", report.Lead("Harmonium "+assets.Version+" is a workbench for Optimality Theory and models of language learning."), report.Note(assets.Notice))
}
