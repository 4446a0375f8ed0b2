package shell

import (
	"os"
	"path/filepath"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/styled"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

func (s *Shell) showStart() {
	s.closeProject()
	first := ui.NewTile("New tableau", "Start from a blank tableau, and type straight into it.", s.newProject)
	page := ui.Column(6,
		ui.Label(styled.Text("☞ Harmonium").With(styled.Serif)).Sized(36),
		ui.Prose("Draw Optimality Theory tableaux, find the grammars behind them, and watch models learn.").Sized(15).In(ui.Muted),
		ui.Strut(14), ui.Caption("Start"),
		ui.Tiles(4, first,
			ui.NewTile("Another model…", "Networks, sentence predictors, wug tests and more, each with data to start from.", s.chooseAnalysis),
			ui.NewTile("Open a file…", "A project, a spreadsheet, or a file from OTSoft, Praat and others. Or drop it on this window.", func() { s.chooseToOpen(transfer.Import.Run) }),
			ui.NewTile("Paste from a spreadsheet", "Copy tableaux with their constraint names, or word pairs, then click here.", s.pasteAsProject)),
	)
	if recent := recentFiles(); recent != nil {
		list := ui.Tiles(4)
		for _, path := range recent[:min(len(recent), 4)] {
			list.Add(ui.NewTile(styled.Literal(filepath.Base(path)), styled.Literal(filepath.Base(filepath.Dir(path))), func() { s.Open(path) }))
		}
		page.Objects = append(page.Objects, ui.Strut(14), ui.Caption("Recent"), list)
	}
	page.Objects = append(page.Objects, ui.Strut(14), ui.Label(ui.Bold("Lessons")).Sized(19), s.gallery(func() {}))
	s.window.SetTitle("Harmonium")
	s.saved.SetText("")
	s.setContent(container.NewVScroll(ui.Row(0, layout.NewSpacer(), ui.Wide(1000, ui.Pad(24, 20, page)), layout.NewSpacer())))
	s.MenusChanged()
	s.desk.Canvas.Focus(first)
}

func recentFiles() []string {
	var paths []string
	for _, path := range ui.Preferences().Recent(ui.RecentProjects) {
		if _, err := os.Stat(path); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}
