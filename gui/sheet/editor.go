// Package sheet is the editor of any document other than tableaux: its tables
// as spreadsheets, and beside them its options, its summary and its mistakes.
package sheet

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// Extras is what a kind adds to the editor. Any of it may be missing.
type Extras struct {
	// Main is a first tab, before the tables. If MainFocus is a notation.Target, the palette types into it.
	Main      fyne.CanvasObject
	MainTitle string
	MainFocus fyne.Focusable
	// Beside stands to the right of the tables while it is visible.
	Beside fyne.CanvasObject
	Tools  []fyne.CanvasObject
	Cards  []*ui.Card
	Menu   func() []*fyne.MenuItem
	// OwnColumns says that the Tools add columns, in place of the usual button.
	OwnColumns bool
	// NumbersOnly hides the palette of symbols.
	NumbersOnly bool
	// OnUpdate follows each change of the document, the zoom or the theme.
	OnUpdate func(*document.Document)
	OnSelect func(Selection)
	OnClose  func()
	// Report is exported before the document's text and tables.
	Report func(*document.Document) []report.Block
}

// Selection is the cells in hand: some rows, and the columns in the range Left, Right.
type Selection struct {
	Table       string
	Rows        []int
	Left, Right int
}

// Editor edits one document.
type Editor struct {
	desk   *desk.Desk
	id     tableau.ID
	kind   *analysis.Kind
	extras Extras

	tables []*Table
	// table is the one on show, or nil while Main is.
	table          *Table
	centre, area   *fyne.Container
	finder, footer *fyne.Container
	tabs           ui.Segments
	query          *notation.Field
	hint           *ui.Text
	addColumn      *ui.Button
	palette        *notation.Palette
	panel          *panel
	searching      ui.Latest
}

// New returns the editor of a document whose kind is in the catalogue.
func New(d *desk.Desk, id tableau.ID, extras Extras) *Editor {
	p := d.History.Current()
	e := &Editor{desk: d, id: id, kind: catalogue.Library(p).Kind(p.FindDocument(id).Kind), extras: extras, query: notation.NewField(""), hint: ui.Hint(""), area: container.NewGridWithRows(1)}
	var titles []styled.Text
	if extras.Main != nil {
		titles = append(titles, styled.Literal(extras.MainTitle))
	}
	for _, s := range e.kind.Sheets {
		title := s.Title
		if title == "" {
			title = "Table"
		}
		e.tables, titles = append(e.tables, newTable(e, s)), append(titles, styled.Literal(title))
	}
	e.tabs = ui.NewSegments(func(tab int) { e.ShowTab(tab); e.Focus() }, titles...)
	ui.Show(e.tabs.Container, len(titles) > 1)
	e.query.OnChanged = func(styled.Text) { e.search() }
	e.query.OnSubmitted = e.Focus
	e.finder = ui.Row(6, ui.Label("Search").In(ui.Muted), ui.Wide(150, e.query))
	e.addColumn = ui.NewButton("+ Column", func() { e.table.addColumn() })
	e.palette = notation.NewPalette(d.Canvas, e.target, d.Hint)
	e.palette.HideStyles()
	ui.Show(e.palette.Container, !e.extras.NumbersOnly)
	e.footer = ui.Pad(8, ui.Margin, ui.Column(6, e.hint, e.palette.Container))
	toolbar := ui.Flow(8, slices.Concat([]fyne.CanvasObject{e.tabs.Container, e.finder, e.addColumn}, extras.Tools,
		[]fyne.CanvasObject{layout.NewSpacer(), ui.NewButton("Export", e.Export)})...)
	e.centre = ui.Frame(ui.Pad(11, ui.Margin, toolbar), e.footer, nil, nil, e.area)
	e.panel = newPanel(e)
	e.arrange(0)
	return e
}

func (e *Editor) target() notation.Target {
	if focused, ok := e.desk.Canvas.Focused().(notation.Target); ok {
		return focused
	}
	if main, ok := e.extras.MainFocus.(notation.Target); ok && e.table == nil {
		return main
	}
	if e.table == nil {
		return e.query
	}
	return e.table
}

// ShowTab shows Main or a table, by its position among the tabs.
func (e *Editor) ShowTab(tab int) {
	e.desk.Settle()
	e.arrange(tab)
	e.Update()
	if e.search(); e.table != nil {
		e.table.tellSelection()
	}
	e.desk.MenusChanged()
}

func (e *Editor) arrange(tab int) {
	e.tabs.Choose(tab)
	if e.extras.Main != nil {
		tab--
	}
	if e.table = nil; tab >= 0 && tab < len(e.tables) {
		e.table = e.tables[tab]
		e.area.Objects = []fyne.CanvasObject{e.table}
		if e.extras.Beside != nil {
			e.area.Objects = append(e.area.Objects, e.extras.Beside)
		}
	} else if tab < 0 {
		e.area.Objects = []fyne.CanvasObject{e.extras.Main}
	}
	_, typesInMain := e.extras.MainFocus.(notation.Target)
	ui.Show(e.finder, e.table != nil)
	ui.Show(e.hint, e.table != nil)
	ui.Show(e.addColumn, e.table != nil && e.table.sheet.More != nil && !e.extras.OwnColumns)
	ui.Show(e.footer, e.table != nil || typesInMain)
	e.centre.Refresh()
}

// Select puts the cursor on a cell of a table.
func (e *Editor) Select(table string, row, column int) {
	if at := slices.IndexFunc(e.tables, func(t *Table) bool { return t.sheet.Name == table }); at >= 0 {
		e.endSearch()
		e.ShowTab(at + len(e.tabs.Buttons) - len(e.tables))
		e.table.moveTo(cell{row, column}, false)
	}
	e.Focus()
}

func (e *Editor) endSearch() {
	e.query.SetText("")
	e.search()
}

// search leaves on show the rows that have the text, whatever its case.
func (e *Editor) search() {
	t, text := e.table, strings.ToLower(strings.TrimSpace(e.query.Text().String()))
	if e.searching.Stop(); t == nil {
		return
	}
	show := func(found []int) {
		e.desk.Settle()
		if row := t.stored(t.cursor.row); found == nil {
			t.cursor.row = row
		} else {
			t.cursor.row, _ = slices.BinarySearch(found, row)
			t.cursor.row %= max(len(found), 1)
		}
		t.found, t.anchor = found, t.cursor
		e.Update()
		t.moveTo(t.cursor, false)
	}
	if text == "" {
		if t.found != nil {
			show(nil)
		}
		return
	}
	e.desk.Settle()
	data := t.data
	e.searching.Run(e.desk.Background, func(ctx context.Context) {
		found := []int{}
		for i, row := range data.All() {
			if ctx.Err() != nil {
				return
			}
			if slices.ContainsFunc(row, func(cell string) bool { return strings.Contains(strings.ToLower(cell), text) }) {
				found = append(found, i)
			}
		}
		e.desk.Deliver(ctx, func() { show(found) })
	})
}

// Parts implements desk.View.
func (e *Editor) Parts() (centre, side fyne.CanvasObject) { return e.centre, e.panel.Scroll }

// Update implements desk.View.
func (e *Editor) Update() {
	d := e.desk.Document(e.id)
	if t := e.table; t != nil {
		t.update(d)
		hint := styled.Literal(t.sheet.Hint)
		if t.found != nil {
			hint = styled.Integer(len(t.found)) + " of " + styled.Count(t.data.Len(), "row") + " match the search."
		}
		e.hint.SetText(hint)
	}
	e.palette.Update()
	e.panel.update(d)
	if e.extras.OnUpdate != nil {
		e.extras.OnUpdate(d)
	}
	ui.Reflow(e.centre)
}

// Focus implements desk.View.
func (e *Editor) Focus() {
	if e.table != nil {
		ui.Focus(e.table)
		e.table.explain()
	} else if e.extras.MainFocus != nil {
		e.desk.Say("")
		ui.Focus(e.extras.MainFocus)
	}
}

// Palette returns the symbols, for the Edit menu.
func (e *Editor) Palette() *notation.Palette { return e.palette }

// Menu implements desk.View.
func (e *Editor) Menu() *fyne.Menu {
	var items []*fyne.MenuItem
	if e.table != nil {
		items = append(e.table.items(), fyne.NewMenuItemSeparator(), ui.Command("Search", ui.Ctrl, fyne.KeyF, func() { ui.Focus(e.query) }))
	}
	if len(e.tabs.Buttons) > 1 {
		for i, tab := range e.tabs.Buttons {
			items = append(items, ui.Command("Show: "+tab.Label.Text.String(), ui.Ctrl, fyne.KeyName(rune('1'+i)), tab.OnTap))
		}
	}
	if e.extras.Menu != nil {
		items = append(items, e.extras.Menu()...)
	}
	return fyne.NewMenu("Data", append(items, fyne.NewMenuItem("Export these data…", e.Export))...)
}

// Export implements desk.View.
func (e *Editor) Export() {
	p, d, format := e.desk.Settle(), e.desk.Document(e.id), "csv"
	var first []report.Block
	if e.extras.Report != nil && e.table == nil {
		first = e.extras.Report(d)
	}
	if e.table == nil {
		format = ""
	} else {
		d = &document.Document{Kind: d.Kind, Tables: []document.Table{e.table.data}}
	}
	transfer.Export(e.desk, p.FindDocument(e.id).Name, format, func(context.Context) report.Report {
		return report.Report{Blocks: append(first, catalogue.Content(p, d, document.MaxRows)...)}
	})
}

// Close implements desk.View.
func (e *Editor) Close() {
	e.searching.Stop()
	e.panel.checking.Stop()
	if e.extras.OnClose != nil {
		e.extras.OnClose()
	}
}
