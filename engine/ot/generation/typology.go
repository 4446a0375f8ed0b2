package generation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/typology"
	"harmonium/engine/ot/weighting"
)

// Limits on a serial typology.
const (
	MaxLanguages = 5000
	MaxForms     = 20_000
	maxChoices   = 2_000_000
)

// Language is what one grammar makes of each input.
type Language struct {
	// Outputs has the final forms of each input, in order: several if steps tie.
	Outputs [][]string
	// Steps has the tableau of every step on the way, with its winner marked.
	Steps []ot.Tableau
}

// Key is equal for languages with the same outputs.
func (l Language) Key() string { return fmt.Sprintf("%q", l.Outputs) }

// stage is a form that some derivation reaches.
type stage struct {
	*Step
	tableau ot.Tableau
	// groups has the candidates that can win, those with the same marks together.
	groups [][]int
	next   map[int]*stage
	// chosen is the group that wins under the grammars in hand, if that is settled.
	chosen []int
}

// explorer tries each winner at each step, as long as one grammar can choose them all.
type explorer struct {
	*Serial
	ctx       context.Context
	solver    ranking.Solver
	stages    map[string]*stage
	starts    []*stage
	path      []*stage
	choices   int
	known     map[string]bool
	languages []Language
}

// Typology returns the languages that derivations give under every ranking, or for [ot.HG] every weighting.
// Where candidates tie, all are followed.
func (s *Serial) Typology(ctx context.Context, inputs []*constraint.Input, theory ot.Theory, fixed []ot.Domination) ([]Language, error) {
	thorough := *s.Generator
	thorough.Ties = allTies
	e := &explorer{Serial: thorough.Serial(), ctx: ctx, stages: map[string]*stage{}, known: map[string]bool{}, solver: ranking.NewStack(len(s.constraints), fixed, 64)}
	if theory == ot.HG {
		e.solver = weighting.NewProgram(slices.Repeat([]float64{1}, len(s.constraints)), fixed)
	}
	for _, in := range inputs {
		first, err := e.stage(in)
		if err != nil {
			return nil, err
		}
		e.starts = append(e.starts, first)
	}
	agenda := slices.Clone(e.starts)
	slices.Reverse(agenda)
	err := e.explore(agenda)
	return e.languages, err
}

func (e *explorer) stage(in *constraint.Input) (*stage, error) {
	key := in.Key()
	if known := e.stages[key]; known != nil {
		return known, nil
	}
	if len(e.stages) == MaxForms {
		return nil, fmt.Errorf("the derivations pass through more than %d,000 forms; use fewer or shorter inputs, or let the generator do less", MaxForms/1000)
	}
	step, err := e.Step(e.ctx, in)
	if err != nil {
		return nil, err
	}
	s := &stage{Step: step, tableau: step.Tableau(), next: map[int]*stage{}}
	for group, by := range s.tableau.Bounding() {
		if by < 0 {
			s.groups = append(s.groups, group)
		}
	}
	e.stages[key] = s
	return s, nil
}

// explore settles the last form of the agenda in each possible way, and goes on from there.
func (e *explorer) explore(agenda []*stage) error {
	for len(agenda) > 0 && agenda[len(agenda)-1].chosen != nil {
		agenda = agenda[:len(agenda)-1]
	}
	if len(agenda) == 0 {
		return e.record()
	}
	s, rest := agenda[len(agenda)-1], slices.Clip(agenda[:len(agenda)-1])
	e.path = append(e.path, s)
	for _, group := range s.groups {
		if e.choices++; e.choices > maxChoices {
			return fmt.Errorf("the search stopped at its limit of %d million steps; use fewer or shorter inputs, or fewer constraints", maxChoices/1_000_000)
		}
		e.solver.Push()
		for _, rival := range s.groups {
			if rival[0] != group[0] {
				e.solver.Require(s.Candidates[group[0]].Marks, s.Candidates[rival[0]].Marks)
			}
		}
		fits, err := e.solver.Fits(e.ctx)
		if s.chosen = group; fits {
			err = e.follow(s, rest)
		}
		if e.solver.Pop(); err != nil {
			return err
		}
	}
	s.chosen, e.path = nil, e.path[:len(e.path)-1]
	return e.ctx.Err()
}

func (e *explorer) follow(s *stage, agenda []*stage) (err error) {
	if s.Unchanged(s.chosen) >= 0 {
		return e.explore(agenda)
	}
	for _, j := range s.chosen {
		if s.next[j] == nil {
			if s.next[j], err = e.stage(s.Candidates[j].Form.AsInput()); err != nil {
				return err
			}
		}
		if agenda = append(agenda, s.next[j]); len(s.next[j].Input.Sounds) > constraint.MaxLength/2 {
			return endless(s.Input)
		}
	}
	return e.explore(agenda)
}

func (e *explorer) record() error {
	var l Language
	for _, first := range e.starts {
		var outputs []string
		for reached, i := []*stage{first}, 0; i < len(reached); i++ {
			s := reached[i]
			ends := s.Unchanged(s.chosen) >= 0
			for _, j := range s.chosen {
				if ends && s.Operations[j] == "" {
					outputs = append(outputs, s.Candidates[j].Form.Surface())
				} else if !ends && !slices.Contains(reached, s.next[j]) {
					reached = append(reached, s.next[j])
				}
			}
		}
		if outputs == nil {
			return endless(first.Input)
		}
		slices.Sort(outputs)
		l.Outputs = append(l.Outputs, slices.Compact(outputs))
	}
	if key := l.Key(); !e.known[key] {
		for _, s := range e.path {
			var t ot.Tableau
			for j, group := range s.groups {
				t.Candidates = append(t.Candidates, ot.Candidate{Marks: s.Candidates[group[0]].Marks, Winner: group[0] == s.chosen[0], Overt: j})
			}
			l.Steps = append(l.Steps, t)
		}
		e.known[key], e.languages = true, append(e.languages, l)
	}
	if len(e.languages) > MaxLanguages {
		return errLanguages()
	}
	return nil
}

// Typology returns the languages of parallel evaluation in the same form, and the bound on the search if it had one.
func (g *Generator) Typology(ctx context.Context, inputs []*constraint.Input, theory ot.Theory, fixed []ot.Domination) (languages []Language, bound string, err error) {
	thorough := *g
	thorough.Ties = allTies
	results, d := make([]*Result, len(inputs)), ot.Data{Faithfulness: make([]bool, len(g.constraints)), Fixed: fixed}
	for i, in := range inputs {
		if results[i], err = thorough.Contenders(ctx, in, theory); err != nil {
			return nil, "", err
		}
		d.Tableaux, bound = append(d.Tableaux, results[i].Tableau()), cmp.Or(bound, results[i].Bound)
	}
	found, err := typology.Find(ctx, d, theory, MaxLanguages, func(*typology.Typology) error { return ctx.Err() })
	if err != nil {
		return nil, "", err
	}
	if !found.Complete {
		return nil, "", errLanguages()
	}
	// Languages share what they have in common.
	type choice struct {
		outputs []string
		tableau ot.Tableau
	}
	choices, known := map[[2]int]choice{}, map[string]bool{}
	for n := range found.Len() {
		var l Language
		for i, r := range results {
			winner := found.Winner(n, i)
			c, ok := choices[[2]int{i, winner}]
			if !ok {
				c.tableau = r.Tableau()
				c.tableau.Candidates[winner].Winner = true
				for _, other := range r.Candidates {
					if slices.Equal(other.Marks, r.Candidates[winner].Marks) {
						c.outputs = append(c.outputs, other.Form.Surface())
					}
				}
				slices.Sort(c.outputs)
				choices[[2]int{i, winner}] = c
			}
			l.Outputs, l.Steps = append(l.Outputs, c.outputs), append(l.Steps, c.tableau)
		}
		if key := l.Key(); !known[key] {
			known[key], languages = true, append(languages, l)
		}
	}
	return languages, bound, nil
}

func errLanguages() error {
	return fmt.Errorf("there are more than %d,000 languages; use fewer inputs or constraints", MaxLanguages/1000)
}
