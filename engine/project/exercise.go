package project

import (
	"slices"

	"harmonium/engine/ot/tableau"
)

// Exercise makes some tableaux a task for a student.
type Exercise struct {
	// Work is what the student fills in. Key has what checking needs, and is never shown.
	Work, Key tableau.ID
	Task      string
	Hidden
}

// Hidden says what a student must supply.
type Hidden struct{ Marks, Winners, Ranking bool }

// FindExercise looks up the exercise whose work is some tableaux.
func (p *Project) FindExercise(work tableau.ID) (Exercise, bool) { return find(p.Exercises, work) }

func (e Exercise) identity() tableau.ID { return e.Work }

// WithExercise returns the project with the exercise in place of the one on the same work, or else added.
func (p *Project) WithExercise(e Exercise) *Project {
	next := p.clone()
	next.Exercises = append(slices.DeleteFunc(slices.Clone(p.Exercises), func(other Exercise) bool { return other.Work == e.Work }), e)
	return next
}

func (p *Project) isKey(id tableau.ID) bool {
	return slices.ContainsFunc(p.Exercises, func(e Exercise) bool { return e.Key == id })
}

// Shown lists the tableaux that are not the key of an exercise.
func (p *Project) Shown() []Tableaux {
	return slices.DeleteFunc(slices.Clone(p.Tableaux), func(t Tableaux) bool { return p.isKey(t.ID) })
}

// dropExercises removes each exercise whose work is gone, with its key.
func (p *Project) dropExercises() *Project {
	for i, e := range p.Exercises {
		if _, ok := p.FindTableaux(e.Work); !ok {
			p.Exercises = slices.Delete(slices.Clone(p.Exercises), i, i+1)
			return p.Remove(e.Key)
		}
	}
	return p
}

func (h *Hidden) keys() map[string]*bool {
	return map[string]*bool{"hide-marks": &h.Marks, "hide-winners": &h.Winners, "hide-ranking": &h.Ranking}
}

func (e *encoder) exercises(p *Project) {
	references := tableauxDirectory(p.Tableaux).references()
	for _, x := range p.Exercises {
		e.printf("\n[[exercises]]\nwork = %s\nkey = %s\n", references[index(p.Tableaux, x.Work)], references[index(p.Tableaux, x.Key)])
		e.text("task", x.Task)
		e.printf("hide-marks = %t\nhide-winners = %t\nhide-ranking = %t\n", x.Marks, x.Winners, x.Ranking)
		e.kept(owner{key: "exercises", id: x.Work})
	}
}

func (d *decoder) exercises(t *table, p *Project) {
	tableaux, used := tableauxDirectory(p.Tableaux), map[tableau.ID]bool{0: true}
	for _, item := range t.tables("exercises") {
		x := Exercise{Work: chosen(&item, "work", tableaux), Key: chosen(&item, "key", tableaux), Task: item.text("task")}
		for key, hidden := range x.keys() {
			*hidden = as[bool](&item, key, item.take(key), "true or false")
		}
		if used[x.Work] || used[x.Key] || x.Work == x.Key {
			item.failf("work", "an exercise needs “work” and “key”, two sets of tableaux that no other exercise uses")
		}
		used[x.Work], used[x.Key] = true, true
		d.keep(&item, owner{key: "exercises", id: x.Work})
		p.Exercises = append(p.Exercises, x)
	}
}
