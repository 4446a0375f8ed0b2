package shell

import (
	"fyne.io/fyne/v2"

	"harmonium/assets"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

func (s *Shell) showPage(title styled.Text, blocks ...report.Block) {
	page := ui.NewReportView(s.desk.Background)
	page.Set(blocks, 1)
	d := ui.NewDialog(s.desk.Canvas, title, 820, 680, page)
	d.Add(ui.NewPrimary("Close", d.Close))
	d.Show(page)
}

func (s *Shell) showHelp() {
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
			row("Fix the ranking", ctrl(fyne.KeyR)),
			row("Move a candidate or an input", "Alt+↑ and Alt+↓"),
			row("Duplicate or delete", ctrl(fyne.KeyD)+" or "+ctrl("Backspace")+", on a candidate, an input or a constraint’s name"),
			row("Type IPA", `A backslash and a letter: \E ɛ, \@ ə, \N ŋ, \tS t͡ʃ, \_h ʰ. `+ctrl(fyne.KeyK)+" lists them all."),
			row("Type an index", ctrl("comma")+" for subscript, "+ctrl("full stop")+" for superscript, and again to end it"),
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
	s.showPage("About Harmonium", report.Lead("A workbench for Optimality Theory, Harmonic Grammar, MaxEnt and their learners."), report.Note(assets.Notice))
}
