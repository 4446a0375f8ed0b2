package shell

import (
	"math"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/studio"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

var line = fyne.NewMenuItemSeparator

// MenusChanged implements desk.Shell.
func (s *Shell) MenusChanged() {
	menus := []*fyne.Menu{s.fileMenu()}
	if view := s.views[s.current]; view != nil {
		menus = append(menus, s.editMenu(), view.Menu())
	}
	menus = append(menus, s.analyseMenu(), s.viewMenu(), s.lessonsMenu(), s.helpMenu())
	for _, menu := range menus {
		s.guard(menu)
	}
	s.window.SetMainMenu(fyne.NewMainMenu(menus...))
}

// guard keeps a menu's shortcuts, which outrank everything in Fyne, from acting
// behind a dialog or in place of an entry's own.
func (s *Shell) guard(menu *fyne.Menu) {
	for _, item := range menu.Items {
		if item.ChildMenu != nil {
			s.guard(item.ChildMenu)
		}
		if action := item.Action; item.Shortcut != nil {
			item.Action = func() {
				c := s.desk.Canvas
				deletesWord := s.typing() && strings.HasSuffix(item.Shortcut.ShortcutName(), string(fyne.KeyBackspace))
				if c.Overlays().Top() == nil && !deletesWord {
					action()
				} else if target, ok := c.Focused().(fyne.Shortcutable); ok {
					target.TypedShortcut(item.Shortcut)
				}
			}
		}
	}
}

// typing reports whether the keyboard is in some text.
func (s *Shell) typing() bool {
	switch s.desk.Canvas.Focused().(type) {
	case *ui.Entry, *notation.Field:
		return true
	}
	return s.desk.Pending != nil
}

func (s *Shell) fileMenu() *fyne.Menu {
	items := []*fyne.MenuItem{
		ui.Command("New tableau", ui.Ctrl, fyne.KeyN, s.newProject),
		ui.Command("Open…", ui.Ctrl, fyne.KeyO, func() { s.chooseToOpen(transfer.Import.Run) }),
		fyne.NewMenuItem("Open a table, choosing its columns…", func() { s.chooseToOpen(transfer.Import.Preview) }),
	}
	var recent []*fyne.MenuItem
	for _, path := range ui.Preferences().Recent(ui.RecentProjects) {
		recent = append(recent, fyne.NewMenuItem(filepath.Base(path), func() { s.Open(path) }))
	}
	if recent != nil {
		items = append(items, ui.Submenu("Open recent", recent...))
	}
	if s.desk.History == nil {
		items = append(items, &fyne.MenuItem{Label: "Paste from a spreadsheet", Shortcut: &fyne.ShortcutPaste{Clipboard: fyne.CurrentApp().Clipboard()}, Action: s.pasteAsProject},
			ui.Submenu("Start with other data", s.addDataItems()...))
	} else {
		var others []*fyne.MenuItem
		for _, f := range formats.Writable {
			others = append(others, fyne.NewMenuItem(f.Title+"…", func() { s.exportData(f) }))
		}
		items = append(items, ui.Submenu("Add data", s.addDataItems()...), line(),
			ui.Command("Save", ui.Ctrl, fyne.KeyS, func() { s.save(nil) }),
			ui.Command("Save as…", ui.Ctrl|ui.Shift, fyne.KeyS, func() { s.saveAs(nil) }), line(),
			ui.Command("Export for a paper or slide…", ui.Ctrl, fyne.KeyE, func() { s.views[s.current].Export() }),
			fyne.NewMenuItem("Export the whole project as a report…", s.exportProject))
		if s.document != 0 {
			items = append(items, ui.Submenu("Export tableaux for another program", others...))
		}
		items = append(items, line(), ui.Command("Close project", ui.Ctrl, fyne.KeyW, func() { s.leave(s.showStart) }))
	}
	quit := ui.Command("Quit", ui.Ctrl, fyne.KeyQ, s.quit)
	quit.IsQuit = true
	return fyne.NewMenu("File", append(items, line(), quit)...)
}

// travel undoes or redoes a step, and says which.
func (s *Shell) travel(done styled.Text, label func() string, step func() bool) {
	before := s.desk.Settle()
	if name := label(); step() {
		t, existed := before.FindTableaux(s.current)
		if view, ok := s.views[s.current].(*studio.Studio); ok && existed {
			view.GoToChange(t.Set)
		}
		s.Say(done + ": " + styled.Literal(strings.ToLower(name[:1])+name[1:]) + ".")
	} else {
		s.Say("There is nothing more to be " + styled.Text(strings.ToLower(string(done))) + ".")
	}
}

func (s *Shell) editMenu() *fyne.Menu {
	history, clipboard := s.desk.History, fyne.CurrentApp().Clipboard()
	forward := func(label string, shortcut fyne.Shortcut) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
			if target, ok := s.refocus().(fyne.Shortcutable); ok {
				target.TypedShortcut(shortcut)
			}
		}}
	}
	redo := ui.Command("Redo", ui.Ctrl|ui.Shift, fyne.KeyZ, func() { s.travel("Redone", history.RedoLabel, history.Redo) })
	items := []*fyne.MenuItem{
		{Label: "Undo", Shortcut: &fyne.ShortcutUndo{}, Action: func() { s.travel("Undone", history.UndoLabel, history.Undo) }},
		redo, line(),
		forward("Cut", &fyne.ShortcutCut{Clipboard: clipboard}), forward("Copy", &fyne.ShortcutCopy{Clipboard: clipboard}),
		forward("Paste", &fyne.ShortcutPaste{Clipboard: clipboard}), forward("Select all", &fyne.ShortcutSelectAll{}), line(),
	}
	if view, ok := s.views[s.current].(interface{ Palette() *notation.Palette }); ok {
		var styles []*fyne.MenuItem
		for _, style := range notation.TextStyles {
			styles = append(styles, ui.Command(style.Name, style.Modifier, style.Key, func() { view.Palette().ToggleStyle(style.Style) }))
		}
		items = append(items, ui.Command("Insert a symbol…", ui.Ctrl, fyne.KeyK, view.Palette().ShowAll))
		if view.Palette().HasStyles() {
			items = append(items, ui.Submenu("Style", styles...))
		}
		items = append(items, s.preference(`Shortcuts such as \E for ɛ`, ui.NoShortcuts, false), line())
	}
	if s.current != 0 {
		items = append(items, ui.Submenu("This document or analysis", s.itemMenu(func() tableau.ID { return s.current })...))
	}
	return fyne.NewMenu("Edit", append(items, fyne.NewMenuItem("The project’s title…", s.renameProject))...)
}

func (s *Shell) analyseMenu() *fyne.Menu {
	var items []*fyne.MenuItem
	titles, members := groups()
	for i, title := range titles {
		var group []*fyne.MenuItem
		for _, a := range members[i] {
			group = append(group, fyne.NewMenuItem(a.Title, func() { s.Analyse(a.Name) }))
		}
		items = append(items, ui.Submenu(title, group...))
	}
	items = append(items, line())
	return fyne.NewMenu("Analyse", append(items, ui.Command("Add an analysis…", ui.Ctrl|ui.Shift, fyne.KeyA, s.chooseAnalysis))...)
}

// preference returns a menu item that is ticked while a switch is as given.
func (s *Shell) preference(label string, name ui.Switch, ticked bool) *fyne.MenuItem {
	return ui.Checked(label, ui.Preferences().Is(name) == ticked, func() {
		ui.Preferences().Flip(name)
		s.update()
		s.window.Content().Refresh()
		s.MenusChanged()
	})
}

func (s *Shell) zoom(by float64) {
	s.desk.Zoom = max(0.5, min(math.Round(s.desk.Zoom*by*20)/20, 4))
	s.update()
	s.Say("Zoom: " + styled.Number(100*s.desk.Zoom, 0) + "%")
}

func (s *Shell) viewMenu() *fyne.Menu {
	var items []*fyne.MenuItem
	if s.desk.History != nil {
		items = []*fyne.MenuItem{
			ui.Command("Zoom in", ui.Ctrl, fyne.KeyEqual, func() { s.zoom(1.15) }),
			ui.Command("Zoom out", ui.Ctrl, fyne.KeyMinus, func() { s.zoom(1 / 1.15) }),
			ui.Command("Actual size", ui.Ctrl, fyne.Key0, func() { s.zoom(1 / s.desk.Zoom) }),
			ui.Command("Present (F5)", ui.Ctrl|ui.Shift, fyne.KeyP, s.TogglePresenting),
			ui.Command("Back to the saved state", ui.Ctrl|ui.Shift, fyne.KeyR, s.revert), line(),
			ui.Command("Next document or analysis", ui.Ctrl, fyne.KeyPageDown, func() { s.next(1) }),
			ui.Command("Previous", ui.Ctrl, fyne.KeyPageUp, func() { s.next(-1) }), line(),
			s.preference("Small capitals in constraint names", ui.PlainNames, false),
			s.preference("Abbreviated constraint names", ui.Abbreviations, true),
			s.preference("Weighted violations as −1, −2", ui.NegativeMarks, true), line(),
		}
	}
	prefs := ui.Preferences()
	for i, appearance := range []ui.Appearance{ui.LightAppearance, ui.DarkAppearance, ui.SystemAppearance} {
		items = append(items, ui.Checked([]string{"Light", "Dark", "Light or dark, as the system is"}[i], prefs.Appearance() == appearance, func() {
			prefs.SetAppearance(appearance)
			fyne.CurrentApp().Settings().SetTheme(ui.Theme{Prefs: prefs})
			s.MenusChanged()
		}))
	}
	return fyne.NewMenu("View", items...)
}
