// Package shell is the window: its menus, its list of documents, its files.
package shell

import (
	"cmp"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/gui/constraints"
	"harmonium/gui/desk"
	"harmonium/gui/results"
	"harmonium/gui/studio"
	"harmonium/gui/ui"
)

// Shell is one window, on one project or on the start screen.
type Shell struct {
	statusBar
	window fyne.Window
	// desk has no history on the start screen.
	desk *desk.Desk

	file   project.File
	saving bool
	// afterSaving is what waits for the save that is under way.
	afterSaving []func()
	// The warnings stay above the view for as long as their causes last.
	fileWarning, journalWarning *fyne.Container
	recovery                    string
	journal                     *project.Journal

	views map[tableau.ID]desk.View
	// current is what is on show, and document the tableaux that were last.
	current, document       tableau.ID
	workspace, centre, side *fyne.Container
	left, right             *fyne.Container
	sidebar                 sidebar
	banner                  *fyne.Container
	lesson                  *lesson
	lectern                 *lectern
}

// New opens a window on the start screen. It keeps recovery journals in the
// folder recovery, and do runs a function on the UI goroutine.
func New(app fyne.App, recovery string, do func(func())) *Shell {
	app.Settings().SetTheme(ui.Theme{Prefs: ui.Preferences()})
	s := &Shell{window: app.NewWindow("Harmonium"), recovery: recovery, centre: container.NewStack(), side: container.NewStack(), banner: container.NewStack()}
	s.desk = &desk.Desk{Background: &ui.Background{Do: do}, Shell: s, Canvas: s.window.Canvas(), Zoom: 1}
	s.desk.OnPanic = func(err error) { ui.Tell(s.desk.Canvas, "Something went wrong", ui.Sentence(err)) }
	s.fileWarning, s.journalWarning = container.NewStack(), container.NewStack()
	s.journal = project.NewJournal(recovery, func(err error) { do(func() { s.journalTrouble(err) }) })
	app.Lifecycle().SetOnEnteredForeground(func() { do(s.checkFile) })
	s.sidebar.Container = ui.Column(0)
	s.sidebar.scroll = container.NewVScroll(ui.Pad(8, 8, s.sidebar.Container))
	s.left = ui.Frame(nil, nil, nil, ui.Rule(), ui.Wide(sidebarWidth-1, s.sidebar.scroll))
	s.lesson, s.lectern = newLesson(s), newLectern(s)
	s.right = ui.Frame(nil, nil, ui.Rule(), nil, ui.Wide(ui.PanelWidth-1, ui.Frame(s.lesson.Container, nil, nil, nil, s.side)))
	s.workspace = ui.Frame(nil, nil, s.left, s.right, ui.On(ui.Paper, ui.Frame(ui.Column(0, s.fileWarning, s.journalWarning, s.banner), s.lectern.Container, nil, nil, s.centre)))
	s.buildStatusBar()
	s.window.SetPadded(false)
	s.window.SetCloseIntercept(s.quit)
	s.window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		paths := make([]string, len(dropped))
		for i, uri := range dropped {
			paths[i] = uri.Path()
		}
		s.Open(paths...)
	})
	s.desk.Canvas.SetOnTypedKey(s.typedKey)
	s.desk.Canvas.SetOnTypedRune(func(r rune) {
		if focused := s.refocus(); focused != nil {
			focused.TypedRune(r)
		}
	})
	s.desk.Canvas.AddShortcut(&fyne.ShortcutRedo{}, func(fyne.Shortcut) {
		if history := s.desk.History; history != nil && s.desk.Canvas.Overlays().Top() == nil {
			s.travel("Redone", history.RedoLabel, history.Redo)
		}
	})
	app.Settings().AddListener(func(fyne.Settings) { do(s.update) })
	s.showStart()
	s.window.Resize(fyne.NewSize(1280, 700))
	return s
}

// Window returns the shell's window.
func (s *Shell) Window() fyne.Window { return s.window }

// Stopped writes out anything unsaved. The program must call it when it ends,
// since a signal ends it without the chance to ask.
func (s *Shell) Stopped() error { return s.journal.Close() }

func (s *Shell) setContent(content fyne.CanvasObject) {
	s.window.SetContent(ui.Frame(ui.Rule(), s.box, nil, nil, content))
}

// take makes p the window's project.
func (s *Shell) take(p *project.Project, file project.File) {
	s.closeProject()
	s.desk.History, s.views = project.NewHistory(p), map[tableau.ID]desk.View{}
	s.desk.History.OnChange = s.changed
	s.setFile(file)
	s.setContent(s.workspace)
	s.lesson.begin()
	if p.About != "" && len(p.Steps) == 0 {
		s.announce([]string{p.About})
	}
}

func (s *Shell) closeViews() {
	for id, view := range s.views {
		view.Close()
		s.Busy(id, "", 0, nil)
	}
	clear(s.views)
}

func (s *Shell) closeProject() {
	if s.desk.Presenting {
		s.TogglePresenting()
	}
	s.closeViews()
	s.desk.StopTasks()
	s.desk.History, s.desk.Pending, s.views, s.current, s.document, s.file = nil, nil, nil, 0, 0, project.File{}
	s.journal.Discard()
	s.warn(s.journalWarning, "")
	s.announce(nil)
	s.Say("")
}

// changed follows every edit.
func (s *Shell) changed() {
	if history := s.desk.History; history.Dirty() {
		s.journal.Record(history.Current(), s.file)
	} else {
		s.journal.Discard()
	}
	s.desk.CatchUp()
	s.update()
}

func (s *Shell) update() {
	if s.desk.History == nil {
		return
	}
	p := s.desk.History.Current()
	for id, view := range s.views {
		if nameOf(p, id) == nil && (id != 0 || len(p.Items()) > 0) {
			view.Close()
			s.Busy(id, "", 0, nil)
			delete(s.views, id)
		}
	}
	if _, ok := p.FindTableaux(s.document); !ok {
		if s.document = 0; len(p.Shown()) > 0 {
			s.document = p.Shown()[0].ID
		}
	}
	view, ok := s.views[s.current]
	if !ok {
		s.Show(cmp.Or(s.document, firstItem(p)))
		return
	}
	if editor, ok := view.(*constraints.Editor); ok {
		editor.Document = s.userOf(s.current)
	}
	view.Update()
	s.updateSidebar(p)
	s.lesson.update()
	s.updateSaved()
}

func firstItem(p *project.Project) tableau.ID {
	if items := p.Items(); len(items) > 0 {
		return items[0].ID
	}
	return 0
}

// nameOf returns the name of a document or an analysis, or nil if there is none of that identity.
func nameOf(p *project.Project, id tableau.ID) *string {
	if t, ok := p.FindTableaux(id); ok {
		return &t.Name
	}
	if c, ok := p.FindConstraintSet(id); ok {
		return &c.Name
	}
	if d := p.FindDocument(id); d != nil {
		return &d.Name
	}
	if a, ok := p.FindAnalysis(id); ok {
		return new(catalogue.Outcome{Saved: a}.Title())
	}
	return nil
}

// userOf returns tableaux that use a constraint set: those last on show, if they do. It is 0 if none do.
func (s *Shell) userOf(constraintSet tableau.ID) (user tableau.ID) {
	p := s.desk.History.Current()
	for _, t := range p.Shown() {
		if _, isExercise := p.FindExercise(t.ID); !isExercise && t.ConstraintSet == constraintSet && (user == 0 || t.ID == s.document) {
			user = t.ID
		}
	}
	return user
}

// Show implements desk.Shell.
func (s *Shell) Show(id tableau.ID) {
	p := s.desk.Settle()
	if nameOf(p, id) == nil {
		id = firstItem(p)
	}
	if s.views[id] == nil {
		if s.views[id] = s.newView(id); id == 0 {
			s.views[id] = s.newNotice("This project is empty. Add data or an analysis on the left.")
		} else if s.views[id] == nil {
			s.views[id] = s.newNotice("This version of Harmonium cannot show this. It stays in the project as it is.")
		}
	}
	if _, isTableaux := p.FindTableaux(id); isTableaux {
		s.document = id
	}
	if s.current != 0 && s.current != id {
		s.announce(nil)
		s.desk.Canvas.Unfocus()
		if left, ok := s.views[s.current].(*results.View); ok && left.Paused() {
			s.Busy(s.current, "", 0, nil)
		}
	}
	s.desk.History.EndMerge()
	s.current = id
	centre, side := s.views[id].Parts()
	s.update()
	ui.Fill(s.centre, centre)
	ui.Fill(s.side, side)
	s.MenusChanged()
	s.views[id].Focus()
}

// ShowLanguage implements desk.Shell.
func (s *Shell) ShowLanguage(document, language tableau.ID) {
	s.Show(document)
	if view, ok := s.views[document].(*studio.Studio); ok {
		view.SetLanguage(language)
	}
}

// language returns the language in hand of the tableaux that were last on show, or 0 for their first.
func (s *Shell) language() tableau.ID {
	if view, ok := s.views[s.document].(*studio.Studio); ok {
		return view.Language()
	}
	return 0
}

func (s *Shell) title() string {
	file := ""
	if path := s.file.Path; path != "" {
		file = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return cmp.Or(s.desk.History.Current().Title, file, "Untitled")
}

// refocus gives the keyboard back to the view after a click on nothing, and returns what has it.
func (s *Shell) refocus() fyne.Focusable {
	c := s.desk.Canvas
	if view := s.views[s.current]; view != nil && c.Focused() == nil && c.Overlays().Top() == nil {
		view.Focus()
	}
	return c.Focused()
}

// typedKey takes the keys that no widget wanted.
func (s *Shell) typedKey(e *fyne.KeyEvent) {
	c, view := s.desk.Canvas, s.views[s.current]
	switch {
	case e.Name == fyne.KeyEscape && ui.CloseTopDialog(c):
	case e.Name == fyne.KeyEscape && s.desk.Presenting:
		s.TogglePresenting()
	case e.Name == fyne.KeyEscape && view != nil:
		view.Focus()
	case e.Name == fyne.KeyF6:
		c.FocusNext()
	case e.Name == fyne.KeyF5 && c.Overlays().Top() == nil:
		s.TogglePresenting()
	case e.Name == fyne.KeyF1 && c.Overlays().Top() == nil:
		s.showHelp()
	case c.Focused() == nil && s.refocus() != nil:
		c.Focused().TypedKey(e)
	}
}
