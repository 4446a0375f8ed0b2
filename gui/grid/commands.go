package grid

import (
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

func (g *Grid) edit(label string, change func(*tableau.Draft)) {
	g.desk.Edit(g.document, label, change)
	ui.Focus(g)
}

// at commits any typing, and returns the cursor.
func (g *Grid) at() cell {
	g.desk.Settle()
	return g.cursor
}

// Rename opens the cell at the cursor with its text.
func (g *Grid) Rename() { g.Compose(func(*notation.Buffer) {}) }

// AddInput adds an input after the current one.
func (g *Grid) AddInput() {
	at := min(g.at().input+1, len(g.set.Inputs))
	g.edit("Add input", func(d *tableau.Draft) { d.Inputs = slices.Insert(d.Inputs, at, d.NewInput("")) })
	g.moveTo(cell{at, 0, formColumn}, false)
	g.moveTo(cell{at, headRow, formColumn}, false)
}

// AddCandidate adds a candidate below the current one.
func (g *Grid) AddCandidate() {
	c := g.at()
	if g.spareInput(c) {
		g.AddInput()
		return
	}
	at := min(max(c.row+1, 0), len(g.set.Inputs[c.input].Candidates))
	// The row is there only while it is typed in, since one left blank would beat every rival.
	g.moveTo(cell{c.input, at, formColumn}, false)
	g.begin(false)
	g.editing.spare, g.editing.base = true, g.set.Edit(func(d *tableau.Draft) {
		in := d.Input(c.input)
		in.Candidates = slices.Insert(in.Candidates, at, d.NewCandidate(""))
	})
	g.Rename()
}

// AddConstraint adds a constraint to the right of the current one, or last.
func (g *Grid) AddConstraint() {
	c, place := g.at(), len(g.set.Constraints)
	if !g.roomFor(0, 1) {
		return
	}
	if g.constraintAt(c.column) >= 0 {
		place = c.column - g.firstConstraint() + 1
	}
	g.edit("Add constraint", func(d *tableau.Draft) {
		if len(d.Inputs) == 0 {
			d.Inputs = append(d.Inputs, d.NewInput(""))
		}
		k, language := d.AddConstraint(tableau.NewConstraint("")), &d.Languages[g.Options.Language]
		language.Ranking = language.Ranking.Move(k, place)
	})
	g.moveTo(cell{min(c.input, len(g.set.Inputs)-1), headRow, g.firstConstraint() + place}, false)
}

// ChooseWinner makes the current candidate the only intended winner, or one
// more of them. Done again, it takes that back.
func (g *Grid) ChooseWinner(another bool) {
	c, language := g.at(), g.Options.Language
	if !g.isCandidate(c) {
		return
	}
	data := g.sheet(c.input).Data
	var chosen, others []int
	for j, candidate := range data.Candidates {
		if candidate.Overt == data.Candidates[c.row].Overt {
			chosen = append(chosen, j)
		} else if candidate.Winner {
			others = append(others, j)
		}
	}
	if data.Candidates[c.row].Winner && (another || others == nil) {
		chosen = nil
	}
	if another {
		chosen = append(chosen, others...)
	}
	g.edit("Choose winner", func(d *tableau.Draft) { d.SetWinners(language, c.input, chosen...) })
}

func (g *Grid) rerank(label string, change func(ot.Ranking) ot.Ranking) {
	g.edit(label, func(d *tableau.Draft) {
		language := &d.Languages[g.Options.Language]
		language.Ranking = change(language.Ranking)
	})
}

// MoveColumn moves the current constraint one place to the left (-1) or right (1).
func (g *Grid) MoveColumn(by int) {
	c := g.at()
	if k := g.constraintAt(c.column); k < 0 {
		g.desk.Say("Put the cursor in a constraint’s column first.")
	} else if c.column += by; g.constraintAt(c.column) >= 0 {
		g.rerank("Rerank", func(r ot.Ranking) ot.Ranking { return r.Move(k, c.column-g.firstConstraint()) })
		g.moveTo(c, false)
	}
}

// ToggleLine switches the line to the right of the cursor between solid and dashed.
func (g *Grid) ToggleLine() { g.toggleLine(g.at().column) }

func (g *Grid) toggleLine(left int) {
	switch {
	case g.grammar().Theory != ot.OT:
		g.desk.Say("Only OT has solid and dashed lines.")
	case g.constraintAt(left) < 0 || g.constraintAt(left+1) < 0:
		g.desk.Say("Put the cursor to the left of a line between two constraints first.")
	default:
		g.rerank("Change line", func(r ot.Ranking) ot.Ranking { return r.Toggle(left - g.firstConstraint()) })
	}
}

// subject is what a command acts on.
type subject int

const (
	none subject = iota
	theInput
	theCandidate
	theConstraint
)

func (g *Grid) subject() subject {
	switch c := g.at(); {
	case g.spareRow(c):
		return none
	case c.row >= 0:
		return theCandidate
	case g.constraintAt(c.column) >= 0:
		return theConstraint
	case c.column == formColumn:
		return theInput
	}
	return none
}

// MoveRow moves the current candidate, or from its head the input, up (-1) or down (1).
func (g *Grid) MoveRow(by int) {
	switch c := g.at(); {
	case g.isCandidate(c):
		if to := (cell{c.input, c.row + by, c.column}); g.isCandidate(to) {
			g.edit("Move candidate", func(d *tableau.Draft) { tableau.Move(d.Input(c.input).Candidates, c.row, to.row) })
			g.moveTo(to, false)
		}
	case c.row < 0 && max(c.input, c.input+by) < len(g.set.Inputs) && c.input+by >= 0:
		g.edit("Move input", func(d *tableau.Draft) { tableau.Move(d.Inputs, c.input, c.input+by) })
		g.moveTo(cell{c.input + by, c.row, c.column}, false)
	}
}

// Duplicate copies the input, candidate or constraint at the cursor.
func (g *Grid) Duplicate() { g.duplicate(g.subject()) }

func (g *Grid) duplicate(what subject) {
	c := g.cursor
	switch {
	case what == theInput && g.roomFor(len(g.set.Inputs[c.input].Candidates), 0):
		g.edit("Duplicate input", func(d *tableau.Draft) { d.Inputs = slices.Insert(d.Inputs, c.input+1, d.Inputs[c.input].Duplicate()) })
		c.input++
	case what == theCandidate:
		g.edit("Duplicate candidate", func(d *tableau.Draft) {
			in, twin := d.Input(c.input), d.Inputs[c.input].Candidates[c.row].Duplicate()
			twin.Attested = nil // the copy is a rival, and has not been observed
			in.Candidates = slices.Insert(in.Candidates, c.row+1, twin)
		})
		c.row++
	case what == theConstraint && g.roomFor(0, 1):
		g.edit("Duplicate constraint", func(d *tableau.Draft) { d.DuplicateConstraint(g.constraintAt(c.column)) })
		c.column++
	}
	g.moveTo(c, false)
}

// Delete removes the selected inputs, candidates or constraints.
func (g *Grid) Delete() { g.remove(g.subject()) }

func (g *Grid) remove(what subject) {
	first, last := g.block()
	switch what {
	case none:
		return
	case theInput:
		from, to := g.Selection()
		g.edit("Delete input", func(d *tableau.Draft) { d.Inputs = slices.Delete(d.Inputs, from, to) })
	case theCandidate:
		g.edit("Delete candidate", func(d *tableau.Draft) {
			for i := first.input; i <= min(last.input, len(d.Inputs)-1); i++ {
				in := d.Input(i)
				from, to := 0, len(in.Candidates)
				if i == first.input {
					from = max(first.row, 0)
				}
				if i == last.input {
					to = max(min(last.row+1, to), from)
				}
				in.Candidates = slices.Delete(in.Candidates, from, to)
			}
		})
	case theConstraint:
		doomed := map[tableau.ID]bool{}
		for column := first.column; column <= last.column; column++ {
			if k := g.constraintAt(column); k >= 0 {
				doomed[g.set.Constraints[k].ID] = true
			}
		}
		g.edit("Delete constraint", func(d *tableau.Draft) {
			d.SetConstraints(slices.DeleteFunc(slices.Clone(d.Constraints), func(c tableau.Constraint) bool { return doomed[c.ID] }))
		})
	}
	g.moveTo(first, false)
}

func (g *Grid) contextMenu() []*fyne.MenuItem {
	item, line := fyne.NewMenuItem, fyne.NewMenuItemSeparator
	shortcut := func(label string, s fyne.Shortcut) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Shortcut: s, Action: func() { g.TypedShortcut(s) }}
	}
	own := func(noun string, what subject, add func(), more ...*fyne.MenuItem) []*fyne.MenuItem {
		return append(more, item("New "+noun, add), item("Duplicate "+noun, func() { g.duplicate(what) }), item("Delete "+noun, func() { g.remove(what) }), line())
	}
	up, down := item("Move up", func() { g.MoveRow(-1) }), item("Move down", func() { g.MoveRow(1) })
	var items []*fyne.MenuItem
	switch g.subject() {
	case none:
	case theInput:
		items = own("input", theInput, g.AddInput, item("Rename", g.Rename), item("Gloss and note…", g.Describe), up, down)
	case theCandidate:
		items = own("candidate", theCandidate, g.AddCandidate, item("Edit cell", g.Rename),
			ui.Checked("Intended winner", g.sheet(g.cursor.input).Data.Candidates[g.cursor.row].Winner, func() { g.ChooseWinner(true) }), up, down)
		if g.set.Counts() {
			items = append(items, item("Write out the correspondence", g.WriteIndices), line())
		}
	case theConstraint:
		items = own("constraint", theConstraint, g.AddConstraint, item("Rename", g.Rename), item("Definition…", g.Define),
			item("Move left", func() { g.MoveColumn(-1) }), item("Move right", func() { g.MoveColumn(1) }))
	}
	return append(items, shortcut("Cut", &fyne.ShortcutCut{}), shortcut("Copy", &fyne.ShortcutCopy{}), shortcut("Paste", &fyne.ShortcutPaste{}))
}
