package tableau

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/generation"
	"harmonium/engine/styled"
)

// Definitions returns every constraint's formal definition, with nil for those typed by hand.
func (s *Set) Definitions() ([]*constraint.Constraint, error) {
	rules := make([]*constraint.Constraint, len(s.Constraints))
	for k, c := range s.Constraints {
		var err error
		if rules[k], err = s.Compiled(k); err != nil {
			return nil, fmt.Errorf("the definition of %s has a mistake: %w", c.Name.String(), err)
		}
	}
	return rules, nil
}

// Operations returns what Gen may do: what was ticked or, if nothing was, what the constraints suggest.
func (s *Set) Operations() generation.Settings {
	if !s.Generator.IsZero() {
		return s.Generator
	}
	const enough = 20
	var inputs []string
	for _, in := range s.Inputs[:min(len(s.Inputs), enough)] {
		if in.Form != "" {
			inputs = append(inputs, Spelling(in.Form))
		}
	}
	rules, _ := s.Definitions()
	suggested := generation.Suggest(s.Table(), rules, inputs...)
	if suggested.Insert != nil {
		suggested.Insert = s.epenthetic(s.Inputs[:min(len(s.Inputs), enough)], suggested.Insert)
	}
	return suggested
}

// epenthetic returns what the intended winners of some inputs insert. The usual
// vowels stay only if they insert none, and so do the usual consonants.
func (s *Set) epenthetic(inputs []*Input, usual []string) (symbols []string) {
	const most = 4 // each one more slows the search
	inserts := map[bool]bool{}
	for _, in := range inputs {
		read := s.reader(in.Form)
		for _, c := range in.Candidates {
			wins := false
			for language := range s.Languages {
				wins = wins || c.In(language).Winner
			}
			if !wins || in.Form == "" {
				continue
			}
			form, err := read(c.Form)
			if err != nil {
				continue
			}
			for _, sound := range form.Sounds {
				if len(sound.From) == 0 && len(symbols) < most && !slices.Contains(symbols, sound.Symbol) {
					symbols, inserts[constraint.IsVowel(s.Table(), sound.Segment)] = append(symbols, sound.Symbol), true
				}
			}
		}
	}
	for _, symbol := range usual {
		if segment, _ := s.Table().Lookup(symbol); !inserts[constraint.IsVowel(s.Table(), segment)] {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// Gen returns the set's generator. Columns typed by hand give its candidates no marks.
func (s *Set) Gen() (*generation.Generator, error) {
	rules, err := s.Definitions()
	if err != nil {
		return nil, err
	}
	return generation.New(s.Operations(), s.Table(), rules)
}

// Unknowable lists the columns that are typed by hand, and in use.
func (s *Set) Unknowable() []int {
	return slices.DeleteFunc(s.ByHand(), func(k int) bool { return s.Constraints[k].Name == "" && !s.Violated(k) })
}

// Unlisted returns those of some generated candidates that an input lacks. A listed form stands
// for any with its sounds, its stresses and its counts, however that is written or syllabified.
func (s *Set) Unlisted(in *Input, found []generation.Candidate) []generation.Candidate {
	rules, _ := s.Definitions()
	gen := s.Operations()
	key := func(form *constraint.Form) string {
		var key []byte
		for _, sound := range form.Sounds {
			if key = fmt.Append(key, sound.Key, " "); gen.Feet && constraint.IsVowel(s.Table(), sound.Segment) {
				key = fmt.Append(key, sound.Foot, sound.Stress != 0, gen.MainStress && sound.Stress == constraint.Primary)
			}
		}
		for _, rule := range rules {
			if rule != nil {
				key = fmt.Append(key, " ", rule.Count(form))
			}
		}
		return string(key)
	}
	listed, read := map[string]bool{}, s.reader(in.Form)
	for _, c := range in.Candidates {
		if form, err := read(c.Form); err == nil && c.Form != "" {
			listed[key(form)] = true
		}
	}
	var unlisted []generation.Candidate
	for _, c := range found {
		if k := key(c.Form); !listed[k] {
			unlisted, listed[k] = append(unlisted, c), true
		}
	}
	return unlisted
}

// AddCandidates gives input i those generated candidates that it lacks, in place of its blank rows.
func (d *Draft) AddCandidates(i int, found []generation.Candidate) {
	unlisted := d.Unlisted(d.Inputs[i], found)
	if unlisted == nil {
		return
	}
	in := d.Input(i)
	in.Candidates = slices.DeleteFunc(in.Candidates, (*Candidate).isBlank)
	for _, c := range unlisted {
		in.Candidates = append(in.Candidates, d.NewCandidate(styled.Literal(c.Text)))
	}
}

// Rival is an unlisted candidate that does as well as the intended winner, or better, on the columns that count themselves.
type Rival struct {
	generation.Candidate
	// Target is the position of the intended winner.
	Target int
	// Tied says that their counts are the same.
	Tied bool
	// Sure says that no marks in the columns typed by hand could save the intended winner.
	Sure bool
}

// Rivals finds the best of all the candidates of an input that are not listed
// and threaten a language's intended winner, and the bound on that search if it had one.
func (s *Set) Rivals(ctx context.Context, gen *generation.Generator, in *Input, language int) (rivals []Rival, bound string, err error) {
	grammar, data := s.Languages[language].Grammar, in.Data(language)
	if data.Target() < 0 || in.Form == "" {
		return nil, "", nil
	}
	form, err := s.ReadInput(in.Form)
	if err != nil {
		return nil, "", err
	}
	best, err := gen.Best(ctx, form, grammar)
	if err != nil {
		return nil, "", err
	}
	return s.Threats(in, language, s.Unlisted(in, best.Candidates)), best.Bound, nil
}

// Threats returns the candidates that are rivals of an input's intended winner, those that do not merely tie first.
func (s *Set) Threats(in *Input, language int, candidates []generation.Candidate) []Rival {
	grammar, byHand := s.Languages[language].Grammar, s.Unknowable()
	target := ot.Judge(in.Data(language), grammar).Target
	if target < 0 || in.Candidates[target].Form == "" {
		return nil
	}
	filled := func(marks []float64, typed float64) []float64 {
		marks = slices.Clone(marks)
		for _, k := range byHand {
			marks[k] = typed
		}
		return marks
	}
	wins := func(rival, winner []float64) bool {
		pair := ot.Tableau{Candidates: []ot.Candidate{{Marks: winner}, {Marks: rival, Overt: 1}}}
		return slices.Contains(ot.Judge(pair, grammar).Winners, 1)
	}
	const many = 1e6
	var beating, tied []Rival
	winner := in.Candidates[target].Marks
	for _, c := range candidates {
		switch counted := filled(winner, 0); {
		case slices.Equal(c.Marks, counted):
			tied = append(tied, Rival{c, target, true, len(byHand) == 0})
		case wins(c.Marks, counted):
			beating = append(beating, Rival{c, target, false, wins(filled(c.Marks, many), winner)})
		}
	}
	return append(beating, tied...)
}

// Contenders returns an input's contenders in a theory.
func (s *Set) Contenders(ctx context.Context, gen *generation.Generator, in *Input, theory ot.Theory) (*generation.Result, error) {
	if in.Form == "" {
		return &generation.Result{}, nil
	}
	form, err := s.ReadInput(in.Form)
	if err != nil {
		return nil, err
	}
	return gen.Contenders(ctx, form, theory)
}

// Complete returns the set with every contender of a theory, for the inputs in the
// range from, to, and the bound on the search if it had one. Progress may be nil.
func (s *Set) Complete(ctx context.Context, theory ot.Theory, from, to int, progress func(done int)) (next *Set, bound string, err error) {
	gen, err := s.Gen()
	if err != nil {
		return nil, "", err
	}
	added := 0
	next = s.Edit(func(d *Draft) {
		for i := from; i < to && err == nil; i++ {
			var found *generation.Result
			if found, err = s.Contenders(ctx, gen, s.Inputs[i], theory); err != nil {
				break
			}
			d.AddCandidates(i, found.Candidates)
			bound, added = cmp.Or(bound, found.Bound), added+len(d.Inputs[i].Candidates)-len(s.Inputs[i].Candidates)
			if added > mostGenerated {
				err = fmt.Errorf("there would be more than %s; give fewer or shorter inputs, or let the generator do less", styled.Count(mostGenerated, "new candidate"))
			}
			if progress != nil {
				progress(i + 1 - from)
			}
		}
		if d.GeneratedFor == "" || Covers(theory, d.GeneratedFor) == (to-from == len(s.Inputs)) {
			d.GeneratedFor = theory
		}
		if err != nil {
			d.Inputs = slices.Clone(s.Inputs) // nothing to count
		}
	})
	return next, bound, err
}

// mostGenerated is the most candidates that one call of [Set.Complete] adds.
const mostGenerated = 100_000

// Covers reports whether the contenders of one theory include all those of another.
func Covers(generated, used ot.Theory) bool {
	reach := func(t ot.Theory) int {
		return slices.Index([]bool{!t.Weighted(), !t.Probabilistic(), true}, true)
	}
	return reach(generated) >= reach(used)
}

// AddInputs adds those of some forms that the set lacks, without candidates, in place of its blank inputs.
// It returns where they begin.
func (d *Draft) AddInputs(forms []string) (from int) {
	d.Inputs = slices.DeleteFunc(d.Inputs, (*Input).IsBlank)
	from, listed := len(d.Inputs), map[styled.Text]bool{}
	for _, in := range d.Inputs {
		listed[styled.Input(in.Form)] = true
	}
	for _, text := range forms {
		if form := styled.Literal(strings.Trim(text, "/")); form != "" && !listed[styled.Input(form)] {
			d.Inputs, listed[styled.Input(form)] = append(d.Inputs, d.NewInput(form)), true
		}
	}
	return from
}
