// Package exercise turns tableaux into a task for students, checks their
// answers, and makes their copy and their worksheet.
package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/ot"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

// MostCandidates bounds an exercise, which is filled in by hand.
const MostCandidates = 2000

// Add returns the project with an exercise on one language of some tableaux, and the identity of its work.
func Add(p *project.Project, from project.Tableaux, language int, hidden project.Hidden, task string) (*project.Project, tableau.ID, error) {
	key, err := makeKey(from.Set, language, hidden)
	if err != nil {
		return nil, 0, err
	}
	p, work := add(p, p.FreeName("Exercise"), key, hidden, task)
	return p, work, nil
}

func add(p *project.Project, name string, key *tableau.Set, hidden project.Hidden, task string) (*project.Project, tableau.ID) {
	p, work := p.AddTableaux(name, Start(key, hidden), 0)
	p, keyID := p.AddTableaux("Key to "+name, key.Duplicate(), 0)
	return p.WithExercise(project.Exercise{Work: work, Key: keyID, Task: task, Hidden: hidden}), work
}

// makeKey keeps only what checking needs. Since order gives answers away too, what is hidden is sorted by name.
func makeKey(set *tableau.Set, language int, hidden project.Hidden) (*tableau.Set, error) {
	if err := cmp.Or(set.Uncounted(), unfit(set, language, hidden)); err != nil {
		return nil, err
	}
	l := set.Languages[language]
	return set.Edit(func(d *tableau.Draft) {
		d.Languages, d.Generator = []tableau.Language{l}, generation.Settings{}
		for i := range d.Inputs {
			in := d.Input(i)
			in.Note = ""
			for j := range in.Candidates {
				c := d.Candidate(i, j)
				c.Attested = []tableau.Attestation{{Winner: c.In(language).Winner && (!hidden.Winners || hidden.Ranking)}}
			}
			if hidden.Winners {
				slices.SortStableFunc(in.Candidates, func(a, b *tableau.Candidate) int { return strings.Compare(a.Form.String(), b.Form.String()) })
			}
		}
		if hidden.Ranking {
			d.SetConstraints(slices.SortedStableFunc(slices.Values(d.Constraints), func(a, b tableau.Constraint) int { return strings.Compare(a.Name.String(), b.Name.String()) }))
			d.Languages[0] = tableau.NewLanguage(l.Name, len(d.Constraints))
			if d.Languages[0].Theory = l.Theory; works(d.Data(0), d.Languages[0].Grammar) {
				slices.Reverse(d.Languages[0].Ranking) // or there would be nothing to do
			}
		}
	}).Duplicate(), nil
}

func works(data ot.Data, g ot.Grammar) bool {
	return !slices.ContainsFunc(data.Tableaux, func(t ot.Tableau) bool { return t.Target() >= 0 && ot.Judge(t, g).Intruder >= 0 })
}

// unfit says why some tableaux cannot be set as an exercise.
func unfit(set *tableau.Set, language int, hidden project.Hidden) error {
	l, data := set.Languages[language], set.Data(language)
	switch {
	case hidden == project.Hidden{}:
		return errors.New("tick at least one thing to hide")
	case l.Theory.Probabilistic():
		return errors.New("an exercise needs Optimality Theory or Harmonic Grammar, in which each input has its winner; switch the theory first")
	case set.Size() > MostCandidates:
		return fmt.Errorf("an exercise can have at most %d candidates", MostCandidates)
	case len(set.Inputs) == 0 || repeats(set.Constraints, func(c tableau.Constraint) styled.Text { return c.Name }) || repeats(set.Inputs, func(in *tableau.Input) styled.Text { return in.Form }):
		return errors.New("give each constraint and each input a name of its own, since answers are matched by name")
	}
	for i, in := range set.Inputs {
		if len(in.Candidates) == 0 || repeats(in.Candidates, func(c *tableau.Candidate) styled.Text { return c.Form }) {
			return fmt.Errorf("give each candidate of %s a form of its own", styled.Input(in.Form))
		}
		if hidden.Ranking && data.Tableaux[i].Target() < 0 {
			return fmt.Errorf("choose the winner of %s, so that a ranking can be checked against it", styled.Input(in.Form))
		}
	}
	if (hidden.Winners || hidden.Ranking) && !works(data, l.Grammar) {
		return errors.New("your own grammar does not give the intended winners yet; fix it first")
	}
	return nil
}

// repeats reports whether some name is blank or taken twice.
func repeats[T any](list []T, name func(T) styled.Text) bool {
	seen := map[styled.Text]bool{"": true}
	return slices.ContainsFunc(list, func(item T) (taken bool) {
		taken, seen[name(item)] = seen[name(item)], true
		return taken
	})
}

// Start returns the tableaux as a student finds them.
func Start(key *tableau.Set, hidden project.Hidden) *tableau.Set {
	return key.Edit(func(d *tableau.Draft) {
		for k := range d.Constraints {
			if d.Constraint(k).Definition = key.Meaning(k); hidden.Marks {
				d.Define(k, "")
			}
		}
	}).Edit(func(d *tableau.Draft) {
		for i, in := range d.Inputs {
			for j := range in.Candidates {
				c := d.Candidate(i, j)
				if hidden.Marks {
					c.Marks, c.Shown, c.Typed = make([]float64, len(c.Marks)), nil, nil
				}
				if hidden.Winners {
					c.Attested = nil
				}
			}
		}
	}).Duplicate()
}

// solved returns a key with its winners, and with a ranking that works if that is hidden.
func solved(key *tableau.Set, hidden project.Hidden) *tableau.Set {
	return key.Edit(func(d *tableau.Draft) {
		if g := &d.Languages[0].Grammar; hidden.Ranking && g.Theory == ot.OT {
			if fixed, ok := ranking.Fix(key.Data(0), g.Ranking); ok {
				g.Ranking = fixed
			}
		} else if hidden.Winners && !hidden.Ranking {
			for i, in := range key.Inputs {
				d.SetWinners(0, i, ot.Judge(in.Data(0), *g).Winners...)
			}
		}
	})
}

// StudentCopy returns a project of nothing but the exercises, at their start, and
// the steps that lead to them. It also says which answers remain in its file.
func StudentCopy(p *project.Project) (copied *project.Project, remains []styled.Text) {
	copied, moved := &project.Project{Title: p.Title}, map[tableau.ID]tableau.ID{0: 0}
	for _, e := range p.Exercises {
		work, _ := p.FindTableaux(e.Work)
		key, _ := p.FindTableaux(e.Key)
		copied, moved[e.Work] = add(copied, work.Name, key.Set, e.Hidden, e.Task)
		remains = append(remains, styled.Literal(work.Name).With(styled.Bold)+": "+remaining(key.Set, e.Hidden))
	}
	var steps []project.Step
	for _, step := range p.Steps {
		if show, ok := moved[step.Show]; ok {
			step.Show, step.Language = show, 0
			steps = append(steps, step)
		}
	}
	return copied.WithSteps(steps), remains
}

func remaining(key *tableau.Set, hidden project.Hidden) styled.Text {
	var kept []styled.Text
	if hidden.Marks {
		if byHand := key.ByHand(); len(byHand) > 0 {
			kept = append(kept, "the marks for "+styled.List(key.Names(byHand), "and", 4)+", which you typed")
		}
		if key.Counts() {
			kept = append(kept, "the formal definitions, with any marks typed over them")
		}
	}
	if hidden.Winners && hidden.Ranking {
		kept = append(kept, "the winners, since no ranking is there to find them by")
	}
	if kept == nil {
		return "no answer is in the file."
	}
	return "checking needs " + styled.Join(kept, "; and ") + ". A student who opens the file in a text editor can read those."
}
