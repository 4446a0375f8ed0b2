// Package project holds a linguist's documents and saved analyses, with their
// undo history, their file and their recovery journal.
//
// A [Project] is immutable. Each change returns a new project that shares
// whatever it left alone, so undo steps and snapshots cost little.
package project

import (
	"maps"
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
)

// Project is everything that one window edits and one file holds.
type Project struct {
	Title, About   string
	ConstraintSets []ConstraintSet
	Tableaux       []Tableaux
	Documents      []*document.Document
	Analyses       []Analysis
	Steps          []Step
	Exercises      []Exercise
	unknown        *unknown
}

// ConstraintSet is a list of constraints that tableaux documents may share.
type ConstraintSet struct {
	ID          tableau.ID
	Name        string
	Constraints []tableau.Constraint
	// Features is a features document, or 0 for the built-in table.
	Features tableau.ID
}

// Tableaux is a tableaux document. Its set's constraints are always those of its constraint set.
type Tableaux struct {
	ID            tableau.ID
	Name          string
	ConstraintSet tableau.ID
	Set           *tableau.Set
}

// Analysis is a saved analysis: what to run, on what, and how.
type Analysis struct {
	ID tableau.ID
	// Title is its name in the project; Name is its name in the catalogue.
	Title, Name string
	// Document is tableaux or another document, or 0 for an analysis that reads none.
	// Language stands for the document's first if it is 0 or has been deleted.
	Document, Language tableau.ID
	Settings           map[string]string
	Seed               uint64
	// Repeats is the number of seeds to run it with. Below 2, it runs once.
	Repeats int
	// Sweep names a setting to run it over, and SweepValues has the values as typed.
	Sweep, SweepValues string
}

// The names of a new project's documents.
const (
	FirstTableaux      = "Tableaux"
	FirstConstraintSet = "Constraints"
)

// New returns a project with one tableaux document.
func New(title string, set *tableau.Set) *Project {
	p, _ := (&Project{Title: title}).AddTableaux(FirstTableaux, set, 0)
	return p
}

// FindTableaux looks up a tableaux document.
func (p *Project) FindTableaux(id tableau.ID) (Tableaux, bool) { return find(p.Tableaux, id) }

// FindConstraintSet looks up a constraint set.
func (p *Project) FindConstraintSet(id tableau.ID) (ConstraintSet, bool) {
	return find(p.ConstraintSets, id)
}

// FindAnalysis looks up a saved analysis.
func (p *Project) FindAnalysis(id tableau.ID) (Analysis, bool) { return find(p.Analyses, id) }

// Language returns the position of a language, or of the first if the document has no such language.
func (t Tableaux) Language(id tableau.ID) int {
	return max(0, slices.IndexFunc(t.Set.Languages, func(l tableau.Language) bool { return l.ID == id }))
}

// WithTitle returns the project under another title.
func (p *Project) WithTitle(title string) *Project {
	next := p.clone()
	next.Title = title
	return next
}

// WithSet returns the project with a document's set replaced. If the
// constraints changed, so do those of every document that shares them.
func (p *Project) WithSet(id tableau.ID, set *tableau.Set) *Project {
	at := index(p.Tableaux, id)
	if at < 0 || p.Tableaux[at].Set == set {
		return p
	}
	next := p.clone()
	next.Tableaux[at].Set = set
	next.share(next.Tableaux[at].ConstraintSet, set.Constraints)
	return next
}

// share gives a constraint set, and the documents that use it, these constraints.
func (p *Project) share(id tableau.ID, constraints []tableau.Constraint) {
	p.ConstraintSets[index(p.ConstraintSets, id)].Constraints = constraints
	for i, t := range p.Tableaux {
		if t.ConstraintSet == id && !slices.Equal(t.Set.Constraints, constraints) {
			p.Tableaux[i].Set = t.Set.Edit(func(d *tableau.Draft) { d.SetConstraints(constraints) })
		}
	}
}

// AddTableaux returns the project with another tableaux document, and its
// identity. It uses the constraint set share, or a new one if that is 0. No
// marks are lost in sharing: constraints are matched by identity or name, and
// the constraint set gains those that it lacks.
func (p *Project) AddTableaux(name string, set *tableau.Set, share tableau.ID) (*Project, tableau.ID) {
	next := p.clone()
	constraints := set.Constraints
	if shared, ok := p.FindConstraintSet(share); ok {
		set, constraints = merge(withFeatures(set, p.tableOf(shared.Features)), shared.Constraints)
	} else {
		fresh := ConstraintSet{ID: tableau.NewID(), Name: FirstConstraintSet, Features: next.adopt(set.Features)}
		set = withFeatures(set, next.tableOf(fresh.Features))
		if len(p.ConstraintSets) > 0 {
			fresh.Name += " of " + name
		}
		next.ConstraintSets, share = append(next.ConstraintSets, fresh), fresh.ID
	}
	id := tableau.NewID()
	next.Tableaux = append(next.Tableaux, Tableaux{id, name, share, set})
	next.share(share, constraints)
	return next, id
}

// Rename returns the project with a document, constraint set or saved analysis renamed.
func (p *Project) Rename(id tableau.ID, name string) *Project {
	next := p.clone()
	if at := index(p.ConstraintSets, id); at >= 0 {
		next.ConstraintSets[at].Name = name
	}
	if at := index(p.Tableaux, id); at >= 0 {
		next.Tableaux[at].Name = name
	}
	if d := p.FindDocument(id); d != nil {
		next.renameDocument(d, name)
		next.followFeatures()
	}
	if at := index(p.Analyses, id); at >= 0 {
		next.Analyses[at].Title = name
	}
	return next
}

// Remove returns the project without a document, constraint set or saved
// analysis. What depends on it goes too, as does a constraint set that it
// leaves unused.
func (p *Project) Remove(id tableau.ID) *Project {
	next := p.clone()
	gone := map[tableau.ID]bool{id: true}
	next.Tableaux = slices.DeleteFunc(next.Tableaux, func(t Tableaux) bool {
		if t.ID == id || t.ConstraintSet == id {
			gone[t.ID], gone[t.ConstraintSet] = true, true
		}
		return gone[t.ID]
	})
	for _, t := range next.Tableaux {
		delete(gone, t.ConstraintSet)
	}
	next.ConstraintSets = slices.DeleteFunc(next.ConstraintSets, func(c ConstraintSet) bool { return gone[c.ID] })
	next.Documents = slices.DeleteFunc(next.Documents, func(d *document.Document) bool { return gone[d.ID] })
	next.Analyses = slices.DeleteFunc(next.Analyses, func(a Analysis) bool { return gone[a.ID] || gone[a.Document] })
	next.followFeatures()
	return next.dropExercises()
}

// WithAnalysis returns the project with the analysis in place of the one of
// the same identity, or else added last. One without an identity is given one.
func (p *Project) WithAnalysis(a Analysis) *Project {
	next := p.clone()
	a.Settings = maps.Clone(a.Settings)
	if a.ID == 0 {
		a.ID = tableau.NewID()
	}
	if at := index(p.Analyses, a.ID); at >= 0 {
		next.Analyses[at] = a
	} else {
		next.Analyses = append(next.Analyses, a)
	}
	return next
}

// clone returns a copy whose lists may be changed.
func (p *Project) clone() *Project {
	next := *p
	next.ConstraintSets, next.Tableaux, next.Analyses = slices.Clone(p.ConstraintSets), slices.Clone(p.Tableaux), slices.Clone(p.Analyses)
	next.Documents = slices.Clone(p.Documents)
	return &next
}

type item interface{ identity() tableau.ID }

func (c ConstraintSet) identity() tableau.ID { return c.ID }
func (t Tableaux) identity() tableau.ID      { return t.ID }
func (a Analysis) identity() tableau.ID      { return a.ID }

func index[T item](list []T, id tableau.ID) int {
	return slices.IndexFunc(list, func(item T) bool { return item.identity() == id })
}

func find[T item](list []T, id tableau.ID) (found T, ok bool) {
	if at := index(list, id); at >= 0 {
		return list[at], true
	}
	return found, false
}

// Set changes a setting in this copy of the analysis only.
func (a *Analysis) Set(name, value string) {
	a.Settings = maps.Collect(maps.All(a.Settings))
	a.Settings[name] = value
}
