package project_test

import (
	"strconv"
	"testing"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
)

func TestHistory(t *testing.T) {
	h := project.NewHistory(project.New("start", tableau.Blank()))
	changes := 0
	h.OnChange = func() { changes++ }
	titled := func(title string) *project.Project { return h.Committed().WithTitle(title) }
	for i, step := range []struct {
		act               func()
		title, undo, redo string
		dirty, quiet      bool
	}{
		{act: func() { h.Undo() }, title: "start", quiet: true},
		{act: func() { h.Do("Nothing", h.Current()) }, title: "start", quiet: true},
		{act: func() { h.Preview(titled("typ")) }, title: "typ", dirty: true},
		{act: func() { h.Preview(nil) }, title: "start"},
		{act: func() { h.Preview(titled("typed")) }, title: "typed", dirty: true},
		{act: func() { h.Do("Type", h.Current()) }, title: "typed", undo: "Type", dirty: true},
		{act: func() { h.Undo() }, title: "start", redo: "Type"},
		{act: func() { h.Redo() }, title: "typed", undo: "Type", dirty: true},
		{act: func() { h.Redo() }, title: "typed", undo: "Type", dirty: true, quiet: true},
		{act: func() { h.MarkSaved(h.Current()) }, title: "typed", undo: "Type"},
		{act: func() { h.DoMerging("w", "Drag", titled("1")) }, title: "1", undo: "Drag", dirty: true},
		{act: func() { h.DoMerging("w", "Drag", titled("2")); h.EndMerge() }, title: "2", undo: "Drag", dirty: true},
		{act: func() { h.DoMerging("w", "Drag again", titled("3")) }, title: "3", undo: "Drag again", dirty: true},
		{act: func() { h.Undo() }, title: "2", undo: "Drag", redo: "Drag again", dirty: true},
		{act: func() { h.Undo() }, title: "typed", undo: "Type", redo: "Drag"},
		{act: func() { h.DoMerging("w", "Branch", titled("4")) }, title: "4", undo: "Branch", dirty: true},
		{act: func() { h.Undo() }, title: "typed", undo: "Type", redo: "Branch"},
		{act: func() { h.MarkSaved(nil) }, title: "typed", undo: "Type", redo: "Branch", dirty: true},
	} {
		changes = 0
		step.act()
		if h.Current().Title != step.title || h.UndoLabel() != step.undo || h.RedoLabel() != step.redo || h.Dirty() != step.dirty || (changes == 0) != step.quiet {
			t.Fatalf("step %d: at %q, undo %q, redo %q, dirty %v, %d notices", i, h.Current().Title, h.UndoLabel(), h.RedoLabel(), h.Dirty(), changes)
		}
	}
}

func undoAll(h *project.History) (steps int) {
	for h.Undo() {
		steps++
	}
	return steps
}

func TestHistoryForgetsItsOldestSteps(t *testing.T) {
	h := project.NewHistory(project.New("", tableau.Blank()))
	for i := range 2500 {
		h.Do("Retitle", h.Current().WithTitle(strconv.Itoa(i+1)))
	}
	if steps := undoAll(h); steps != 2000 || h.Current().Title != "500" || h.UndoLabel() != "" {
		t.Errorf("undid %d steps, to %q", steps, h.Current().Title)
	}
}

func TestHistoryIsBoundedByWhatStepsHold(t *testing.T) {
	// Two sets that share nothing stand for edits that rewrite every row.
	sets := [2]*tableau.Set{grid(100, 500, "A", "B"), grid(100, 500, "A", "B")}
	p := project.New("", sets[0])
	cells, columns := project.NewHistory(p), project.NewHistory(p)
	for i := range 200 {
		cells.Do("Type", edit(cells.Current(), func(d *tableau.Draft) {
			d.SetMarks(i%100, i, 0, 7, "")
		}))
		columns.Do("Rewrite", p.WithSet(p.Tableaux[0].ID, sets[(i+1)%2]))
	}
	if small, large := undoAll(cells), undoAll(columns); small != 200 || large < 20 || large > 100 {
		t.Errorf("kept %d small steps and %d large ones", small, large)
	}
}
