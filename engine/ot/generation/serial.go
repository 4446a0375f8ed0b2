package generation

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
)

// MaxSteps is the longest derivation.
const MaxSteps = 100

// Serial is the Gen of Harmonic Serialism (McCarthy 2010): one deletion, insertion, change, swap
// or new foot at a time. Syllables are rebuilt freely, and feet stay as they are (Pruitt 2010).
type Serial struct {
	*Generator
	// segmental makes the changes to segments.
	segmental *Generator
}

// Serial returns the generator that takes g's operations one at a time.
func (g *Generator) Serial() *Serial {
	segmental := *g
	segmental.Settings.Feet, segmental.stepwise, segmental.prosodies = false, true, new(sync.Map)
	// Marks are counted afterwards, once the feet are back on.
	segmental.constraints, segmental.needs = nil, constraint.Slot{}
	return &Serial{g, &segmental}
}

// Step is one pass through Gen and Eval.
type Step struct {
	Input *constraint.Input
	Result
	// Operations says what each candidate does. It is empty for those that do nothing but syllabify.
	Operations []string
	// Winners is set in a derivation.
	Winners []int
}

// Step returns the candidates that are one operation away from a form, and that form itself.
func (s *Serial) Step(ctx context.Context, in *constraint.Input) (*Step, error) {
	search, err := s.segmental.search(ctx, in, 1, true)
	if err != nil {
		return nil, err
	}
	step, listed := &Step{Input: in}, map[string]int{}
	type entry struct {
		Candidate
		operation string
	}
	var entries []entry
	add := func(sounds []constraint.Sound, operation string) {
		f := in.Assemble(sounds)
		if s.Settings.Feet && len(sounds) > 0 && !slices.ContainsFunc(sounds, func(x constraint.Sound) bool { return x.Foot > 0 }) {
			return
		}
		c := Candidate{f.Text(s.Settings.Syllabify), f, make([]float64, len(s.constraints))}
		for k, definition := range s.constraints {
			if definition != nil {
				c.Marks[k] = float64(definition.Count(f))
			}
		}
		if i := intern(listed, fmt.Sprint(f.Surface(), c.Marks)); i == len(entries) {
			entries = append(entries, entry{c, operation})
		} else if len(c.Text) < len(entries[i].Text) && entries[i].operation != "" {
			entries[i] = entry{c, operation}
		}
	}
	search.paths(search.all, func(moves []*move, _ []int32) bool {
		sounds, operation := form(in, moves).Sounds, describe(in, moves)
		if s.inheritFeet(in, sounds) {
			if add(sounds, operation); operation == "" && s.Settings.Feet {
				s.refoot(sounds, add)
			}
		}
		if err = search.spend(5000 * len(moves)); len(entries) > MaxContenders {
			err = s.tooLarge(in, "5,000 candidates in one step", 1)
		}
		return err == nil
	})
	slices.SortStableFunc(entries, func(a, b entry) int { return min(len(a.operation), 1) - min(len(b.operation), 1) })
	for _, e := range entries {
		step.Candidates, step.Operations = append(step.Candidates, e.Candidate), append(step.Operations, e.operation)
	}
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("no one operation gives /%s/ a foot; give it a vowel", in.Text(false))
	}
	return step, err
}

// describe names the one operation of a path, if it has any.
func describe(in *constraint.Input, moves []*move) string {
	for _, m := range moves {
		if m.token.Source < 0 {
			return "insert [" + m.token.Out.Symbol + "]"
		}
		switch source := in.Sounds[m.token.Source]; {
		case m.token.Out == nil:
			return "delete [" + source.Symbol + "]"
		case m.token.Crosses > 0:
			return "swap [" + source.Symbol + "] and [" + in.Sounds[m.token.Source+1].Symbol + "]"
		case m.token.Out.Key != source.Key:
			return "change [" + source.Symbol + "] to [" + m.token.Out.Symbol + "]"
		}
	}
	return ""
}

// inheritFeet puts each syllable in the foot that its vowel was in. A foot goes
// with its head. It fails if a new syllable splits a foot.
func (s *Serial) inheritFeet(in *constraint.Input, sounds []constraint.Sound) bool {
	var order []int
	for _, syllable := range (&constraint.Form{Sounds: sounds}).Syllables() {
		foot := 0
		for _, x := range syllable {
			if len(x.From) > 0 && constraint.IsVowel(s.table, x.Segment) {
				foot = in.Sounds[x.From[0]].Foot
			}
		}
		if !slices.ContainsFunc(sounds, func(x constraint.Sound) bool {
			return x.Stress != 0 && len(x.From) > 0 && constraint.IsVowel(s.table, x.Segment) && in.Sounds[x.From[0]].Foot == foot
		}) {
			foot = 0
		}
		for j := range syllable {
			syllable[j].Foot = foot
		}
		order = append(order, foot)
	}
	order = slices.DeleteFunc(slices.Compact(order), func(foot int) bool { return foot == 0 })
	n := len(order)
	slices.Sort(order)
	return len(slices.Compact(order)) == n
}

// refoot adds each way to build one more foot, or to move the main stress.
func (s *Serial) refoot(sounds []constraint.Sound, add func([]constraint.Sound, string)) {
	changed := func(change func(syllables [][]constraint.Sound), operation string) {
		f := &constraint.Form{Sounds: slices.Clone(sounds)}
		change(f.Syllables())
		add(f.Sounds, operation)
	}
	set := func(syllable []constraint.Sound, foot int, stress constraint.Position) {
		for j := range syllable {
			syllable[j].Foot, syllable[j].Stress = foot, stress
		}
	}
	syllables, head, foot := (&constraint.Form{Sounds: sounds}).Syllables(), constraint.Primary, 1
	for _, x := range sounds {
		if foot = max(foot, x.Foot+1); s.Settings.MainStress && x.Foot > 0 && x.Stress == constraint.Primary {
			head = constraint.Secondary
		}
	}
	for i, syllable := range syllables {
		first := syllable[0]
		if first.Foot == 0 && i+1 < len(syllables) && syllables[i+1][0].Foot == 0 {
			changed(func(all [][]constraint.Sound) { set(all[i], foot, head); set(all[i+1], foot, 0) }, "build a trochee")
			changed(func(all [][]constraint.Sound) { set(all[i], foot, 0); set(all[i+1], foot, head) }, "build an iamb")
		}
		if first.Foot == 0 {
			changed(func(all [][]constraint.Sound) { set(all[i], foot, head) }, "build a foot of one syllable")
		} else if first.Stress == constraint.Secondary && s.Settings.MainStress {
			changed(func(all [][]constraint.Sound) {
				for _, other := range all {
					if other[0].Stress == constraint.Primary {
						set(other, other[0].Foot, constraint.Secondary)
					}
				}
				set(all[i], first.Foot, constraint.Primary)
			}, "move the main stress")
		}
	}
}

// Unchanged returns the first of some candidates that does nothing, or -1.
func (step *Step) Unchanged(candidates []int) int {
	if i := slices.IndexFunc(candidates, func(j int) bool { return step.Operations[j] == "" }); i >= 0 {
		return candidates[i]
	}
	return -1
}

// Chosen returns the winner that a derivation goes on from: one that does nothing, or else the first.
func (step *Step) Chosen() int {
	if j := step.Unchanged(step.Winners); j >= 0 {
		return j
	}
	return step.Winners[0]
}

// Derive feeds each winner back in, until a form wins over all changes to it.
// It calls each after every step, and ends with any error of that.
func (s *Serial) Derive(ctx context.Context, in *constraint.Input, grammar ot.Grammar, each func([]*Step) error) ([]*Step, error) {
	var steps []*Step
	for form := in; len(steps) < MaxSteps; {
		step, err := s.Step(ctx, form)
		if err != nil {
			return nil, err
		}
		if grammar.Theory.Weighted() {
			step.Winners = ot.MostHarmonic(ot.Harmonies(step.Tableau(), grammar.Weights))
		} else {
			step.Winners = ot.Evaluate(step.Tableau(), strata(grammar)).Winners
		}
		steps = append(steps, step)
		if err := each(steps); err != nil || step.Operations[step.Chosen()] == "" {
			return steps, err
		}
		form = step.Candidates[step.Chosen()].Form.AsInput()
	}
	return nil, endless(in)
}

func endless(in *constraint.Input) error {
	return fmt.Errorf("the derivation of /%s/ does not end within %d steps; add a faithfulness constraint against each operation, and give no constraint a negative weight", in.Text(false), MaxSteps)
}
