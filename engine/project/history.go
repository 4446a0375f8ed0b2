package project

import (
	"cmp"
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
)

// The oldest steps are forgotten beyond maxSteps, or once the steps hold more
// than maxBytes of their own. The last minSteps are kept whatever their size.
const (
	maxSteps = 2000
	minSteps = 3
	maxBytes = 512 << 20
)

// History is the undo history of one project. It belongs to one goroutine.
type History struct {
	// OnChange, if set, is called whenever the current project or the saved state has changed.
	OnChange func()

	steps    []step // steps[0] is the oldest state that can be returned to
	at       int
	preview  *Project
	saved    *Project
	mergeKey string
}

type step struct {
	label   string
	project *Project
	bytes   int
}

// NewHistory starts a history at a project, which counts as saved.
func NewHistory(p *Project) *History { return &History{steps: []step{{project: p}}, saved: p} }

// Current returns the project to show: the preview, or else the committed one.
func (h *History) Current() *Project { return cmp.Or(h.preview, h.Committed()) }

// Committed returns the project without any edit in progress.
func (h *History) Committed() *Project { return h.steps[h.at].project }

// Preview shows an edit in progress without making an undo step. Nil drops it.
func (h *History) Preview(p *Project) {
	if p != h.preview {
		h.preview = p
		h.changed()
	}
}

// Do commits an edit as one undo step, and drops any preview.
func (h *History) Do(label string, p *Project) { h.DoMerging("", label, p) }

// DoMerging is like [History.Do], but successive edits with the same key, such
// as those of one drag of a slider, make one step.
func (h *History) DoMerging(key, label string, p *Project) {
	if p == h.Committed() {
		h.Preview(nil)
		return
	}
	if key == "" || key != h.mergeKey {
		h.at++
	}
	h.steps = append(slices.Delete(h.steps, h.at, len(h.steps)), step{label, p, unshared(h.steps[h.at-1].project, p)})
	h.preview, h.mergeKey = nil, key
	h.forget()
	h.changed()
}

// Amend replaces the committed project by one that a user would call the same, without an undo step.
func (h *History) Amend(p *Project) {
	if h.saved == h.Committed() {
		h.saved = p
	}
	h.steps[h.at].project = p
	h.changed()
}

// EndMerge makes the next edit a step of its own, whatever its key.
func (h *History) EndMerge() { h.mergeKey = "" }

// Undo drops any preview and goes back one step. It reports whether there was one.
func (h *History) Undo() bool { return h.move(h.at - 1) }

// Redo drops any preview and goes forward one step. It reports whether there was one.
func (h *History) Redo() bool { return h.move(h.at + 1) }

func (h *History) move(to int) bool {
	if to < 0 || to >= len(h.steps) {
		h.Preview(nil)
		return false
	}
	h.at, h.preview, h.mergeKey = to, nil, ""
	h.changed()
	return true
}

// UndoLabel names the edit that Undo takes back. It is empty if there is none.
func (h *History) UndoLabel() string { return h.steps[h.at].label }

// RedoLabel names the edit that Redo makes again. It is empty if there is none.
func (h *History) RedoLabel() string {
	if h.at+1 == len(h.steps) {
		return ""
	}
	return h.steps[h.at+1].label
}

// Dirty reports whether the current project, preview included, is not the saved one.
func (h *History) Dirty() bool { return h.Current() != h.saved }

// Saved returns the project as it was last saved or, if none is on disk, the oldest that can be returned to.
func (h *History) Saved() *Project { return cmp.Or(h.saved, h.steps[0].project) }

// MarkSaved records which state the file holds. Nil says that none is on disk,
// as after a recovery.
func (h *History) MarkSaved(p *Project) {
	h.saved, h.mergeKey = p, ""
	h.changed()
}

func (h *History) changed() {
	if h.OnChange != nil {
		h.OnChange()
	}
}

func (h *History) forget() {
	oldest := h.at
	for bytes := 0; oldest > 0 && h.at-oldest < maxSteps; oldest-- {
		if bytes += h.steps[oldest].bytes; bytes > maxBytes && h.at-oldest >= minSteps {
			break
		}
	}
	h.steps, h.at = slices.Delete(h.steps, 0, oldest), h.at-oldest
	h.steps[0].label = ""
}

// Rough sizes in memory.
const (
	pointerBytes = 8
	numberBytes  = 8
	recordBytes  = 128
	cellBytes    = 24
)

// unshared estimates the memory that old holds and next does not.
func unshared(old, next *Project) int {
	bytes := 0
	for _, t := range old.Tableaux {
		var inputs []*tableau.Input
		if now, ok := next.FindTableaux(t.ID); ok {
			if now.Set == t.Set {
				continue
			}
			inputs = now.Set.Inputs
		}
		candidateBytes := recordBytes + numberBytes*len(t.Set.Constraints)
		bytes += unsharedIn(t.Set.Inputs, inputs, func(old, next *tableau.Input) int {
			var candidates []*tableau.Candidate
			if next != nil {
				candidates = next.Candidates
			}
			return recordBytes + unsharedIn(old.Candidates, candidates, func(_, _ *tableau.Candidate) int { return candidateBytes })
		})
	}
	for _, d := range old.Documents {
		if now := cmp.Or(next.FindDocument(d.ID), &document.Document{}); now != d {
			bytes += len(d.Text)
			for _, t := range d.Tables {
				bytes += t.Unshared(now.Table(t.Name)) * (len(t.Columns) + 1) * cellBytes
			}
		}
	}
	return bytes
}

// unsharedIn adds up the sizes of the items that an edit replaced. It pairs
// them by position, after the tail that the two lists have in common.
func unsharedIn[T any](old, next []*T, size func(old, next *T) int) int {
	bytes := pointerBytes * len(old)
	for len(old) > 0 && len(next) > 0 && old[len(old)-1] == next[len(next)-1] {
		old, next = old[:len(old)-1], next[:len(next)-1]
	}
	for i, item := range old {
		if i >= len(next) {
			bytes += size(item, nil)
		} else if item != next[i] {
			bytes += size(item, next[i])
		}
	}
	return bytes
}
