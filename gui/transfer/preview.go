package transfer

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// table returns the file that holds a table of tableaux, with the best guess at its layout.
func (im Import) table() (formats.File, *formats.Table, bool) {
	for _, file := range im.Files {
		if _, err := formats.Read(formats.Options{}, file); len(im.Files) > 1 && errors.As(err, new(*formats.CompanionError)) || project.IsProject(file.Data) {
			continue
		}
		if t, err := formats.Preview(im.Options.Layout, file); err == nil {
			return file, t, true
		}
	}
	return formats.File{}, nil, false
}

// Preview shows a table's cells, and lets the user say where the tableaux are.
// A file that is not a table is simply read.
func (im Import) Preview() {
	im.background(func(im Import) func() {
		file, t, ok := im.table()
		if !ok {
			return im.Run
		}
		return func() { newPreview(im, file, t) }
	})
}

type preview struct {
	Import
	file   formats.File
	guess  *formats.Table
	dialog *ui.Dialog

	cells    *ui.Table
	area     *ui.Entry
	headers  *ui.Choice
	outcome  *ui.Text
	doubts   *ui.Text
	problem  error
	checking ui.Latest
}

func newPreview(im Import, file formats.File, t *formats.Table) {
	p := &preview{Import: im, file: file, cells: ui.NewTable(), area: ui.NewEntry(""), outcome: ui.Prose(""), doubts: ui.Prose("")}
	var sheets []string
	for _, sheet := range t.Sheets {
		sheets = append(sheets, sheet.Name)
	}
	sheet := ui.NewChoice(sheets, slices.Index(t.Sheets, t.Sheet), func(i int) { p.reguess(formats.Layout{Sheet: sheets[i]}) })
	p.headers = ui.NewChoice([]string{"None", "One", "Two"}, 0, func(rows int) {
		p.Options.HeaderRows = rows
		p.check()
	})
	p.area.OnChanged = func(text string) {
		var area table.Range
		if err := area.UnmarshalText([]byte(text)); err != nil {
			p.say(nil, err)
		} else if area != p.Options.Range {
			p.reguess(formats.Layout{Sheet: p.Options.Sheet, Range: area})
		} else {
			p.check()
		}
	}
	p.cells.OnHead, p.cells.Dim = p.roleMenu, p.outside
	sheetRow := ui.Row(6, ui.Label("Sheet"), sheet.Button)
	ui.Show(sheetRow, len(sheets) > 1)
	columns := ui.NewMenuButton("Columns", func() []*fyne.MenuItem {
		var items []*fyne.MenuItem
		for column := p.Options.Range.Left; column < min(p.Options.Range.Right, p.Options.Range.Left+24); column++ {
			items = append(items, ui.Submenu(table.ColumnName(column)+": "+p.Options.Roles[column].Title(), p.roleItems(column)...))
		}
		return items
	})
	controls := ui.Flow(16, sheetRow, ui.Row(6, ui.Label("Range"), ui.Wide(130, p.area)), ui.Row(6, ui.Label("Header rows"), p.headers.Button), columns)
	top := ui.Column(8, p.doubts, controls, ui.Hint("Click a column’s head to say what it holds. Greyed cells are left out."))
	title := "Where are the tableaux in " + styled.Literal(filepath.Base(file.Name)) + "?"
	p.dialog = ui.NewDialog(im.Desk.Canvas, title, 1100, 680, ui.Frame(top, p.outcome, nil, nil, ui.Pad(8, 0, p.cells)))
	p.dialog.Add(im.otherKinds(p.dialog))
	ok := p.dialog.Accept("Open", func() error {
		if p.problem == nil {
			p.checking.Stop()
			p.Run()
		}
		return p.problem
	})
	p.take(t)
	p.area.SetText(t.Layout.Range.String())
	p.dialog.Show(ok)
}

func (p *preview) reguess(layout formats.Layout) {
	d, file := p.Desk, p.file
	p.checking.Run(d.Background, func(ctx context.Context) {
		t, err := formats.Preview(layout, file)
		d.Deliver(ctx, func() {
			if err != nil {
				p.say(nil, err)
				return
			}
			if p.take(t); layout.Range == (table.Range{}) {
				p.area.SetText(t.Layout.Range.String())
			}
		})
	})
}

func (p *preview) take(t *formats.Table) {
	p.guess, p.Options.Layout = t, t.Layout
	p.headers.Choose(t.Layout.HeaderRows)
	p.doubts.SetText(styled.Literal(strings.Join(t.Doubts, " ")))
	ui.Show(p.doubts, t.Doubts != nil)
	p.check()
}

// The table's first column has the row numbers.
func (p *preview) outside(row, column int) bool {
	r := p.Options.Range
	column--
	return column >= 0 && (row < r.Top || row >= r.Bottom || column < r.Left || column >= r.Right || p.Options.Roles[column] == formats.Ignore)
}

func (p *preview) roleMenu(column int, at fyne.Position) {
	if column > 0 {
		ui.PopMenu(p.cells, at, p.roleItems(column-1))
	}
}

func (p *preview) roleItems(column int) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, role := range formats.Roles {
		items = append(items, ui.Checked(role.Title(), role == p.Options.Roles[column], func() {
			p.Options.Roles = slices.Clone(p.Options.Roles)
			p.Options.Roles[column] = role
			if r := &p.Options.Range; role != formats.Ignore {
				r.Left, r.Right = min(r.Left, column), max(r.Right, column+1)
			}
			p.area.SetText(p.Options.Range.String())
			p.check()
		}))
	}
	return items
}

// check shows the layout, and reads the table by it to say what would come of it.
func (p *preview) check() {
	d, options, files := p.Desk, p.Options, p.Files
	heads := make([]string, len(options.Roles))
	for column, role := range options.Roles {
		if heads[column] = "▾"; column >= options.Range.Left && column < options.Range.Right && role != formats.Ignore {
			heads[column] = role.Title() + " ▾"
		}
	}
	showSheet(p.cells, p.guess.Sheet, heads)
	p.checking.Run(d.Background, func(ctx context.Context) {
		opened, err := exchange.Open(options, files...)
		d.Deliver(ctx, func() { p.say(opened, err) })
	})
}

func (p *preview) say(opened *exchange.Opened, err error) {
	if errors.As(err, new(*formats.SpreadDoubt)) {
		return // asked after Open
	}
	if p.problem = err; err != nil {
		p.outcome.In(ui.Alert).SetText(ui.Sentence(err))
	} else if len(opened.Project.Tableaux) > 0 {
		set := opened.Project.Tableaux[0].Set
		p.outcome.In(ui.Ink).SetText(ui.Bold(styled.Sprintf("This gives %s, %s and %s.",
			styled.Count(len(set.Inputs), "input"), styled.Count(set.Size(), "candidate"), styled.Count(len(set.Constraints), "constraint"))))
	}
	p.dialog.Complain(nil)
}
