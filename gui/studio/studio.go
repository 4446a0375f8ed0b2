// Package studio is the tableau screen: the editor, its toolbars, and the
// panel that says what the tableaux mean.
package studio

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/grid"
	"harmonium/gui/notation"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// Studio is the view of a tableaux document.
type Studio struct {
	desk     *desk.Desk
	document tableau.ID
	// panes has two while languages are side by side; the commands act on the active one.
	panes  []*pane
	active *pane
	// view, frequencies and overt are what the panes show.
	view               tableaux.View
	frequencies, overt bool
	counted            bool
	// covered is [tableaux.Options.Covered].
	covered    int
	revealBar  *fyne.Container
	revealNext *ui.Button

	centre, paneArea, footer *fyne.Container
	theories, views          ui.Segments
	languages                languageBar
	present                  *ui.Button
	showFrequencies          *widget.Check
	advice                   *ui.Text
	palette                  *notation.Palette
	inspector                *inspector
	menuState                menuState
}

type pane struct {
	*grid.Grid
	box   *fyne.Container
	title *ui.Button
}

// mainTheories have a button each; the rest are under More.
const mainTheories = 3

// New returns the view of a tableaux document.
func New(d *desk.Desk, document tableau.ID) *Studio {
	s := &Studio{desk: d, document: document, paneArea: container.NewGridWithRows(1)}
	s.addPane(0)
	s.active = s.panes[0]
	for _, in := range d.Set(document).Inputs {
		// Praat's candidates spell out their overt forms themselves.
		s.overt = s.overt || len(in.Candidates) > 0 && !strings.Contains(in.Candidates[0].Form.String(), in.Candidates[0].Overt.String())
	}
	s.inspector = newInspector(s)
	s.theories = ui.NewSegments(func(i int) {
		if i < mainTheories {
			s.setTheory(ot.Theories[i])
		} else {
			ui.DropMenu(s.theories.Buttons[i], s.theoryItems()[mainTheories:])
		}
	}, "OT", "Harmonic Grammar", "MaxEnt", "More ▾")
	s.views = ui.NewSegments(func(i int) { s.setView(tableaux.View(i)) }, "Marks", "W / L", "Both")
	s.present = ui.NewButton("Present", d.TogglePresenting)
	s.languages.Container, s.revealBar = ui.Flow(8), s.newRevealBar()
	toolbar := ui.Column(6,
		ui.Flow(8, s.theories.Container, s.views.Container, s.revealBar, layout.NewSpacer(), s.present, ui.NewMenuButton("Copy as", s.copyItems)),
		s.languages.Container)
	s.showFrequencies = ui.NewCheck("Frequencies", false, func(on bool) { s.show(&s.frequencies, on) })
	s.advice = ui.Hint("")
	s.palette = notation.NewPalette(d.Canvas, func() notation.Target { return s.active }, d.Hint)
	s.footer = ui.Pad(8, 24, ui.Column(8,
		ui.Frame(nil, nil, ui.Row(5,
			ui.NewButton("+ Input", func() { s.active.AddInput() }),
			ui.NewButton("+ Constraint", func() { s.active.AddConstraint() }),
			ui.NewButton("+ Library…", s.addFromLibrary),
			ui.NewButton("+ Language", s.addLanguage)), s.showFrequencies, ui.Pad(0, 10, s.advice)),
		s.palette.Container))
	s.centre = ui.Frame(ui.Pad(11, 24, toolbar), s.footer, nil, nil, s.paneArea)
	return s
}

// Parts implements desk.View.
func (s *Studio) Parts() (centre, side fyne.CanvasObject) { return s.centre, s.inspector.panel }

// Focus implements desk.View.
func (s *Studio) Focus() { ui.Focus(s.active.Grid) }

// Close implements desk.View.
func (s *Studio) Close() { s.inspector.stop() }

// Language returns the language being edited.
func (s *Studio) Language() tableau.ID { return s.active.Language }

// GoToChange shows where the tableaux differ from an earlier state.
func (s *Studio) GoToChange(before *tableau.Set) { s.active.GoToChange(before) }

// Palette returns the symbol palette.
func (s *Studio) Palette() *notation.Palette { return s.palette }

func (s *Studio) set() *tableau.Set { return s.desk.Set(s.document) }

func (s *Studio) language() tableau.Language { return s.set().Languages[s.active.Options.Language] }

// Update implements desk.View.
func (s *Studio) Update() {
	set := s.set()
	if len(s.panes) > 1 && len(set.Languages) == 1 {
		s.single()
	}
	if !s.counted && s.desk.Pending == nil && set.Inputs != nil && s.countsArrived(set) {
		s.counted, s.frequencies = true, true
	}
	for _, p := range s.panes {
		p.Options.View, p.Options.Frequencies, p.Options.Overt = s.view, s.frequencies, s.overt
		p.Options.Covered = s.covered
		p.Update()
	}
	s.updateBars()
	s.inspector.update(set, s.active.Options.Language)
}

// countsArrived reports whether there are frequencies to show, which then show without being asked for.
func (s *Studio) countsArrived(set *tableau.Set) bool {
	const enough = 50 // inputs to look at, so that this costs nothing on a keystroke
	for _, in := range set.Inputs[:min(len(set.Inputs), enough)] {
		if len(in.Candidates) < 2000 && in.HasCounts(s.active.Options.Language) {
			return true
		}
	}
	return false
}

func (s *Studio) updateBars() {
	theory := s.language().Theory
	more, chosen := styled.Text("More"), mainTheories
	for i, t := range ot.Theories {
		if t == theory && i < mainTheories {
			chosen = i
		} else if t == theory {
			more = ui.Bold(styled.Text(t.Title()))
		}
	}
	s.theories.Choose(chosen)
	s.theories.Buttons[mainTheories].Label.SetText(more + " ▾")
	s.views.Choose(int(s.view))
	if s.showFrequencies.Checked != s.frequencies {
		s.showFrequencies.Checked = s.frequencies
		s.showFrequencies.Refresh()
	}
	switch {
	case theory == ot.OT:
		s.advice.SetText("Drag a column head to rerank.")
	case theory.Weighted():
		s.advice.SetText("Weights go under the names.")
	default:
		s.advice.SetText("Values go under the names.")
	}
	s.present.Label.SetText(s.desk.PresentLabel())
	if s.footer.Visible() == s.desk.Presenting {
		ui.Show(s.footer, !s.desk.Presenting)
		s.centre.Refresh()
	}
	s.palette.Update()
	s.updateRevealBar()
	s.updateLanguages()
	if state := (menuState{theory, s.view, s.frequencies, s.overt, s.covered}); state != s.menuState {
		s.menuState = state
		ui.Reflow(s.centre)
		s.desk.MenusChanged()
	}
}

func (s *Studio) edit(label string, change func(d *tableau.Draft, language int)) {
	s.desk.Edit(s.document, label, func(d *tableau.Draft) { change(d, s.active.Options.Language) })
}

func (s *Studio) setTheory(theory ot.Theory) {
	if theory != s.language().Theory {
		s.edit("Switch theory", func(d *tableau.Draft, language int) { d.SetTheory(language, theory) })
	}
}

func (s *Studio) setView(view tableaux.View) {
	s.desk.Settle()
	s.view = view
	s.Update()
}

func (s *Studio) show(column *bool, on bool) {
	s.desk.Settle()
	*column, s.counted = on, true
	s.Update()
	s.Focus()
}

func (s *Studio) source() transfer.Tableaux {
	p := s.desk.Settle()
	from, to := s.active.Selection()
	options := s.active.Options
	options.Covered = 0
	options.ResultsFirst = false // a page makes a wide tableau fit
	return transfer.Tableaux{Name: p.Title, Set: s.set(), Options: options, From: from, To: to}
}

func (s *Studio) copyItems() []*fyne.MenuItem { return transfer.CopyItems(s.desk, s.source) }

// Export implements desk.View.
func (s *Studio) Export() { transfer.ExportTableaux(s.desk, s.source()) }
