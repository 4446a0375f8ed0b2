package generation

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
)

// MaxSteps is the longest derivation.
const MaxSteps = 100

// allTies is enough tied forms to compare serial and parallel languages by.
const allTies = 64

// Serial is the Gen of Harmonic Serialism (McCarthy 2010): one deletion, insertion, change, swap
// or new foot at a time. Syllables are rebuilt freely, and feet stay as they are (Pruitt 2010).
type Serial struct {
	*Generator
	// segmental makes the changes to segments, and counting also counts their marks.
	segmental, counting *Generator
	// excess, if set, counts the consonants too many in onsets and codas. One step cannot always
	// remove them all, so it acts as an undominated constraint.
	excess *constraint.Constraint
}

// Serial returns the generator that takes g's operations one at a time.
func (g *Generator) Serial() *Serial {
	counting := *g
	counting.Settings.Feet, counting.Settings.MostChanges = false, 1
	var excess *constraint.Constraint
	if g.Settings.Syllabify && g.Settings.Margin > 0 {
		// The rule needs no features, so it suits any table.
		excess, _ = constraint.Parse(fmt.Sprintf("*%s in onset; *%[1]s in coda", strings.Repeat("X", g.Settings.Margin+1)), g.table)
	}
	counting.constraints = append(slices.Clip(g.constraints), excess)
	counting.needs = needsOf(counting.constraints)
	counting.stepwise, counting.prosodies = true, new(sync.Map)
	// These marks are counted afterwards, once the feet are back on.
	segmental := counting
	segmental.constraints, segmental.needs, segmental.prosodies = nil, constraint.Slot{}, new(sync.Map)
	return &Serial{g, &segmental, &counting, excess}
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

// Past manyPaths, a step lists only the candidates that can win. Every syllabification
// of every change is one, so their number grows exponentially with the length of the form.
const manyPaths = 300

// Step returns the candidates that are one operation away from a form, with that form itself first.
func (s *Serial) Step(ctx context.Context, in *constraint.Input) (*Step, error) {
	search, err := s.segmental.search(ctx, in, 1, true)
	if err != nil {
		return nil, err
	}
	footed := s.Settings.Feet || slices.ContainsFunc(in.Sounds, inFoot)
	switch paths := search.countPaths(); {
	case paths > manyPaths && !footed:
		return s.contenders(ctx, in)
	case paths > MaxContenders:
		return nil, fmt.Errorf("one step from /%s/ has too many ways to build syllables and feet; allow shorter onsets and codas, or use a shorter input", in.Text(false))
	}
	l := &stepList{Serial: s, in: in, listed: map[string]int{}}
	search.paths(search.all, func(moves []*move, _ []int32) bool {
		f := form(in, moves)
		if operation := describe(f); s.inheritFeet(in, f.Sounds) {
			if l.add(f.Sounds, operation); operation == "" && s.Settings.Feet {
				s.refoot(f.Sounds, l.add)
			}
		}
		if err = ctx.Err(); len(l.entries) > MaxContenders {
			err = s.tooLarge(in, "5,000 candidates in one step", 1)
		}
		return err == nil
	})
	if err == nil && len(l.entries) == 0 {
		err = fmt.Errorf("no one operation gives /%s/ a foot; give it a vowel", in.Text(false))
	}
	return l.step(), err
}

// contenders returns a step with just the candidates that some weights, and so any ranking, could choose.
func (s *Serial) contenders(ctx context.Context, in *constraint.Input) (*Step, error) {
	found, err := s.counting.Contenders(ctx, in, ot.HG)
	if err != nil {
		return nil, err
	}
	l := &stepList{Serial: s, in: in}
	for _, c := range found.Candidates {
		c.Marks = c.Marks[:len(s.constraints)]
		l.entries = append(l.entries, entry{c, describe(c.Form)})
	}
	return l.step(), nil
}

func inFoot(s constraint.Sound) bool { return s.Foot > 0 }

// stepList collects the candidates of a step. Those that differ only in correspondence, and not in marks, are one.
type stepList struct {
	*Serial
	in      *constraint.Input
	entries []entry
	listed  map[string]int
}

type entry struct {
	Candidate
	operation string
}

func (l *stepList) add(sounds []constraint.Sound, operation string) {
	if l.Settings.Feet && len(sounds) > 0 && !slices.ContainsFunc(sounds, inFoot) {
		return
	}
	f := l.in.Assemble(sounds)
	c := Candidate{f.Text(l.Settings.Syllabify), f, make([]float64, len(l.constraints))}
	for k, definition := range l.constraints {
		if definition != nil {
			c.Marks[k] = float64(definition.Count(f))
		}
	}
	if i := intern(l.listed, fmt.Sprint(f.Surface(), c.Marks)); i == len(l.entries) {
		l.entries = append(l.entries, entry{c, operation})
	} else if len(c.Text) < len(l.entries[i].Text) && l.entries[i].operation != "" {
		l.entries[i] = entry{c, operation}
	}
}

func (l *stepList) step() *Step {
	step := &Step{Input: l.in}
	slices.SortStableFunc(l.entries, func(a, b entry) int { return min(len(a.operation), 1) - min(len(b.operation), 1) })
	least := math.MaxInt
	for _, e := range l.entries {
		excess := 0
		if l.excess != nil {
			excess = l.excess.Count(e.Form)
		}
		if excess < least {
			least, step.Candidates, step.Operations = excess, nil, nil
		}
		if excess == least {
			step.Candidates, step.Operations = append(step.Candidates, e.Candidate), append(step.Operations, e.operation)
		}
	}
	return step
}

// countPaths counts the candidates of a graph that allows one change, and so has no cycle.
func (s *search) countPaths() float64 {
	paths := make([]float64, s.nodes)
	paths[start] = 1
	for _, i := range s.all {
		e := &s.edges[i]
		paths[e.to] += paths[e.from] * float64(max(len(e.moves), 1))
	}
	return paths[finish]
}

// describe names the one change that a candidate makes to the segments, if it makes any.
func describe(f *constraint.Form) string {
	for i, link := range f.Links() {
		switch {
		case link.Input == "":
			return "insert [" + link.Output + "]"
		case link.Output == "":
			return "delete [" + link.Input + "]"
		case link.Input != link.Output:
			return "change [" + link.Input + "] to [" + link.Output + "]"
		case f.Sounds[i].From[0] != i:
			return "swap [" + f.Sounds[i+1].Symbol + "] and [" + link.Output + "]"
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
