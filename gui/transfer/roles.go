package transfer

import (
	"cmp"
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/document"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

const leftOut = "Left out"

// confirm takes what was opened, after asking about each document whose columns' roles were guessed.
func (im Import) confirm(opened *exchange.Opened) {
	if opened.Roles == nil {
		im.Take(opened, im)
		return
	}
	read := &analysis.Import{Notes: opened.Notes}
	var ask func()
	ask = func() {
		if len(read.Documents) == len(opened.Project.Documents) {
			im.Take(exchange.Opening(read), im)
			return
		}
		c := &roleChooser{Import: im, Roles: opened.Roles, guessed: opened.Project.Documents[len(read.Documents)]}
		c.show(func(d *document.Document) {
			read.Documents = append(read.Documents, d)
			ask()
		})
	}
	ask()
}

// roleChooser shows a document's table, and lets the user say what its columns are for.
type roleChooser struct {
	Import
	*analysis.Roles
	guessed  *document.Document
	chosen   []string
	cells    *ui.Table
	outcome  *ui.Text
	checking ui.Latest
}

func (c *roleChooser) show(then func(*document.Document)) {
	c.chosen, c.cells, c.outcome = c.Of(c.guessed), ui.NewTable(), ui.Prose("")
	c.cells.OnHead = func(column int, at fyne.Position) {
		if column > 0 {
			ui.PopMenu(c.cells, at, c.items(column-1))
		}
	}
	c.cells.Dim = func(_, column int) bool { return column > 0 && c.chosen[column-1] == "" }
	byKeyboard := ui.NewMenuButton("Columns", func() (items []*fyne.MenuItem) {
		for column, head := range c.guessed.Tables[0].Columns[:min(len(c.chosen), 24)] {
			items = append(items, ui.Submenu(head+": "+cmp.Or(c.chosen[column], leftOut), c.items(column)...))
		}
		return items
	})
	top := ui.Column(8, ui.Flow(16, byKeyboard), ui.Hint("Click a column’s head to say what it is for. A column of words becomes one column of 0s and 1s for each word."))
	d := ui.NewDialog(c.Desk.Canvas, styled.Literal("What are the columns of “"+c.guessed.Name+"” for?"), 900, 620, ui.Frame(top, c.outcome, nil, nil, ui.Pad(8, 0, c.cells)))
	d.Add(ui.NewButton("Cancel", d.Close))
	ok := d.Add(ui.NewPrimary("Import", func() {
		c.read(func(assigned *document.Document) {
			d.Close()
			then(assigned)
		})
	}))
	c.check()
	d.Show(ok)
}

func (c *roleChooser) items(column int) (items []*fyne.MenuItem) {
	for _, role := range append(slices.Clone(c.Names), "") {
		items = append(items, ui.Checked(cmp.Or(role, leftOut), c.chosen[column] == role, func() {
			c.chosen[column] = role
			c.check()
		}))
	}
	return items
}

func (c *roleChooser) check() {
	t, heads := c.guessed.Tables[0], make([]string, len(c.chosen))
	for i, role := range c.chosen {
		heads[i] = cmp.Or(role, leftOut) + " ▾"
	}
	showCells(c.cells, t.Len(), t.Cell, func(column int) string { return t.Columns[column] }, heads)
	c.read(func(*document.Document) {})
}

// read says what would come of the roles as they are and, unless that is an error, calls then.
func (c *roleChooser) read(then func(*document.Document)) {
	roles, library := slices.Clone(c.chosen), catalogue.Library(&project.Project{})
	c.checking.Run(c.Desk.Background, func(ctx context.Context) {
		var summary analysis.Summary
		d, err := c.Assign(c.guessed, roles)
		if err == nil {
			summary = library.Kind(d.Kind).Check(ctx, library, d)
		}
		c.Desk.Deliver(ctx, func() {
			if err != nil {
				c.outcome.In(ui.Alert).SetText(ui.Sentence(err))
				return
			}
			text := ui.Bold(summary.Sentence)
			if len(summary.Problems) > 0 {
				text += " " + ui.Sentence(summary.Problems[0])
			}
			c.outcome.In(ui.Ink).SetText(text)
			then(d)
		})
	})
}
