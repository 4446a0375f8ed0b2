// Package results is the view of any analysis in the catalogue: its settings,
// its run and its report.
package results

import (
	"context"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// View shows one saved analysis.
type View struct {
	desk *desk.Desk
	id   tableau.ID
	// analysis is nil if the catalogue has none of the saved name.
	analysis *analysis.Analysis

	// saved, set and read are what the last run was given.
	saved  project.Analysis
	set    *tableau.Set
	read   []*document.Document
	memory *analysis.Memory
	run    *run
	result *analysis.Result

	centre, notice *fyne.Container
	side           *container.Scroll
	transport      transport
	tabs           ui.Segments
	present        *ui.Button
	report         *ui.ReportView
	browser        *browser
	blocks         []report.Block
	form           *form
	grammars       *fyne.Container
	noticeText     *ui.Text
	asides         []*ui.Card
	asideArea      *fyne.Container
	// offered describes the bar of offers as it is.
	offered string
}

// New returns the view of a saved analysis.
func New(d *desk.Desk, id tableau.ID) *View {
	v := &View{desk: d, id: id, report: ui.NewReportView(d.Background), grammars: ui.Column(0), noticeText: ui.Prose(""), asideArea: ui.Column(14)}
	v.analysis, _ = catalogue.Find(v.current().Name)
	v.report.OnMenu, v.report.OnAction, v.report.OnHint = v.blockMenu, v.act, d.Hint
	prompts := ui.Column(4)
	v.browser = newBrowser(v)
	v.tabs = ui.NewSegments(v.showTab, "Summary", "")
	v.present = ui.NewButton("Present", d.TogglePresenting)
	v.notice = ui.On(ui.Chosen, ui.Pad(6, ui.Margin, ui.Frame(nil, nil, nil, ui.NewButton("Run again", func() { v.start(false) }), v.noticeText)))
	toolbar := ui.Flow(8, append(v.newTransport(), v.tabs.Container, layout.NewSpacer(), v.present, ui.NewMenuButton("Export", v.exportItems))...)
	v.centre = ui.Frame(ui.Column(0, v.notice, ui.Pad(9, ui.Margin, ui.Column(8, toolbar, prompts))), v.grammars, nil, nil, container.NewStack(v.report, v.browser.Container))
	for _, o := range []fyne.CanvasObject{v.notice, v.tabs.Container, v.browser.Container, v.asideArea} {
		o.Hide()
	}
	v.tabs.Choose(0)
	var cards []*ui.Card
	if v.analysis != nil {
		v.form = newForm(v, prompts)
		cards = []*ui.Card{{Container: v.asideArea}, v.form.settings, v.form.repeat}
		// A lesson's step has its place at the top.
		if question := ui.NewCard("What this answers", ui.Prose(styled.Text(v.analysis.Question))); len(d.History.Current().Steps) > 0 {
			cards = append(cards, question)
		} else {
			cards = slices.Insert(cards, 0, question)
		}
	}
	ui.Show(prompts, len(prompts.Objects) > 0)
	v.side = ui.SidePanel(cards...)
	return v
}

func (v *View) current() project.Analysis {
	saved, _ := v.desk.History.Current().FindAnalysis(v.id)
	saved.Title = catalogue.Outcome{Saved: saved}.Title()
	return saved
}

// Parts implements desk.View.
func (v *View) Parts() (centre, side fyne.CanvasObject) { return v.centre, v.side }

// Focus implements desk.View.
func (v *View) Focus() {
	switch {
	case v.form != nil && v.form.prompt != nil && v.form.prompt.Size().Width > 0 && v.report.Visible():
		ui.Focus(v.form.prompt)
		v.form.prompt.TypedShortcut(&fyne.ShortcutSelectAll{}) // so that typing replaces the example
	case v.report.Visible():
		ui.Focus(v.report)
	default:
		ui.Focus(v.browser.table)
	}
}

// Close implements desk.View.
func (v *View) Close() {
	if v.run != nil {
		v.run.cancel()
	}
}

// Update implements desk.View. A quick analysis follows its data by itself; a
// slow one, or one that was watched, says that they have changed.
func (v *View) Update() {
	saved := v.current()
	set := v.desk.Set(saved.Document)
	v.saved.Title = saved.Title
	changed := !slices.Equal(catalogue.Reads(v.desk.History.Current(), saved), v.read)
	switch {
	case !reflect.DeepEqual(saved, v.saved), changed && (v.run.quick || v.watched()), set != v.set && v.run.quick:
		v.start(v.analysis != nil && v.analysis.Pace < readingPace)
	case changed:
		v.tell("The data have changed since this ran.")
	case set != v.set && v.outdated(set):
		v.tell("The tableaux have changed since this ran.")
	default:
		v.tell(v.run.ending)
	}
	if v.form != nil {
		v.form.update(saved, set)
	}
	v.present.Label.SetText(v.desk.PresentLabel())
	v.paint()
	v.browser.update()
	if v.run.done {
		v.offer()
	}
	v.showRun()
	v.desk.Say("")
}

// outdated reports whether the run would read anything different in these tableaux.
func (v *View) outdated(now *tableau.Set) bool {
	then := v.set
	i, j := project.Tableaux{Set: then}.Language(v.saved.Language), project.Tableaux{Set: now}.Language(v.saved.Language)
	sameCandidate := func(a, b *tableau.Candidate) bool {
		return a.Form == b.Form && a.Overt == b.Overt && a.In(i) == b.In(j) && slices.Equal(a.Marks, b.Marks)
	}
	return !slices.Equal(then.Constraints, now.Constraints) || !slices.Equal(then.Fixed, now.Fixed) ||
		v.analysis.ReadsRanking && !slices.EqualFunc(then.Languages[i].Ranking, now.Languages[j].Ranking, slices.Equal) ||
		!slices.EqualFunc(then.Inputs, now.Inputs, func(a, b *tableau.Input) bool {
			return a == b && i == j || a.Form == b.Form && a.Weight == b.Weight && slices.EqualFunc(a.Candidates, b.Candidates, sameCandidate)
		})
}

func (v *View) tell(text styled.Text) {
	v.noticeText.SetText(text)
	ui.Show(v.notice, text != "")
	ui.Reflow(v.centre)
}

func (v *View) show(blocks []report.Block, listing *analysis.Listing) {
	v.blocks = blocks
	v.paint()
	v.browser.set(listing)
	ui.Show(v.tabs.Container, listing != nil)
	if listing == nil {
		v.showTab(0)
	} else {
		v.tabs.Buttons[1].Label.SetText("Browse " + styled.Count(listing.Len, listing.Noun))
		ui.Reflow(v.centre)
	}
}

func (v *View) paint() {
	zoom := v.desk.Zoom
	if v.desk.Presenting && report.IsLive(v.blocks) {
		zoom *= 0.8 // or a projector would show only the first row of panels
	}
	v.report.Set(v.showAsides(v.blocks), zoom)
}

func (v *View) showTab(tab int) {
	v.tabs.Choose(tab)
	if v.report.Visible() != (tab == 0) || v.browser.Visible() != (tab == 1) {
		ui.Show(v.report, tab == 0)
		ui.Show(v.browser.Container, tab == 1)
		v.centre.Refresh()
		v.browser.update()
		v.offer()
		v.Focus()
	}
}

// shown returns the result in sight: that of the run, or of the row that is open.
func (v *View) shown() *analysis.Result {
	if v.browser.Visible() && v.browser.listing.Open != nil {
		return v.browser.opened
	}
	return v.result
}

// Export implements desk.View.
func (v *View) Export() {
	if result := v.shown(); result != nil {
		transfer.ExportReport(v.desk, report.Report{Title: v.saved.Title, Blocks: result.Report.Blocks})
	} else if !v.run.done && v.run.progress.Report.Blocks != nil {
		transfer.ExportReport(v.desk, report.Report{Title: v.saved.Title, Blocks: v.run.progress.Report.Blocks})
	} else {
		ui.Tell(v.desk.Canvas, "There is nothing to export yet", "Let the analysis run to its end first.")
	}
}

func (v *View) exportItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItem("The report…", v.Export)}
	if listing := v.browser.listing; listing != nil {
		items = append(items, fyne.NewMenuItem("The table of all "+styled.Count(listing.Len, listing.Noun).String()+"…", func() { v.browser.export(nil) }))
		if rows := v.browser.rows; len(rows) > 0 && v.browser.Visible() {
			items = append(items, fyne.NewMenuItem("Only the "+styled.Count(len(rows), listing.Noun).String()+" in the filter…", func() { v.browser.export(rows) }))
		}
	}
	if result := v.shown(); result != nil {
		const most = 14
		for _, block := range report.Flat(result.Report.Blocks) {
			if name := transfer.BlockName(block); name != "" && len(items) < most {
				items = append(items, fyne.NewMenuItem(name+"…", func() { transfer.ExportBlock(v.desk, block) }))
			}
		}
	}
	return items
}

func (v *View) blockMenu(block report.Block) []*fyne.MenuItem {
	one := func(context.Context) report.Report { return report.Report{Blocks: []report.Block{block}} }
	return []*fyne.MenuItem{
		ui.Submenu("Copy as", transfer.CopyReportItems(v.desk, one)...),
		fyne.NewMenuItem("Export this…", func() { transfer.ExportBlock(v.desk, block) }),
	}
}

// Menu implements desk.View.
func (v *View) Menu() *fyne.Menu {
	items := []*fyne.MenuItem{ui.Command("Run again", ui.Ctrl, fyne.KeyR, func() { v.start(false) })}
	if v.analysis != nil && v.analysis.Pace > 0 {
		items = append(items,
			ui.Command("Play or pause", ui.Ctrl, fyne.KeyReturn, v.playOrPause),
			ui.Command("Step", ui.Alt, fyne.KeyRight, v.step),
			ui.Command("Reset", ui.Alt, fyne.KeyLeft, v.reset),
			ui.Command("Skip to the end", ui.Ctrl|ui.Shift, fyne.KeyReturn, v.skip))
	}
	return fyne.NewMenu("Run", append(items, ui.Command("Stop", ui.Ctrl, fyne.KeyBackspace, v.stop))...)
}
