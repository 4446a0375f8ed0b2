package generation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
)

// Limits on one search.
const (
	MaxStates     = 150_000
	MaxMoves      = 2_000_000
	MaxContenders = 5000
	// maxWork counts edges looked at and marks compared. It comes to some seconds.
	maxWork = 3e9
	// DefaultChanges bounds a search that could otherwise not be exact.
	DefaultChanges = 2
	// DefaultTies is how many forms with the same marks are listed.
	DefaultTies = 4
)

// Generator is Gen for one list of constraints. It is safe to use from several goroutines.
type Generator struct {
	// Settings has what was asked for, and what that implies.
	Settings Settings
	// Ties is the most forms with the same marks that a search lists.
	Ties int

	table       *phonology.Table
	constraints []*constraint.Constraint
	needs       constraint.Slot
	gradient    bool
	stepwise    bool
	inserted    []phonology.Segment
	inventory   []phonology.Segment
	changes     []change
	// prosodies remembers a *prosody for each [shapes].
	prosodies *sync.Map
}

// New returns a generator. A nil constraint stands for one counted by hand, and gives no marks.
func New(s Settings, t *phonology.Table, constraints []*constraint.Constraint) (*Generator, error) {
	g := &Generator{Ties: DefaultTies, table: t, constraints: constraints, needs: needsOf(constraints), prosodies: new(sync.Map)}
	if s.Margin < 0 || s.Margin > MaxMargin {
		return nil, fmt.Errorf("an onset or coda can have from 1 to %d consonants; choose 0 for as many as the input needs", MaxMargin)
	}
	if s.MostChanges < 0 || s.MostChanges > constraint.MaxLength {
		return nil, fmt.Errorf("the most changes must be from 1 to %d, or 0 for no bound", constraint.MaxLength)
	}
	s.Syllabify = s.Syllabify || s.Feet || mentions(g.needs, syllablePositions)
	g.Settings = s
	g.gradient = slices.ContainsFunc(constraints, func(c *constraint.Constraint) bool { return c != nil && c.Gradient() })
	var err, other error
	g.inserted, err = lookUp(t, s.Insert)
	g.inventory, other = lookUp(t, s.Inventory)
	if err = errors.Join(err, other); err != nil {
		return nil, err
	}
	g.changes, err = resolve(t, s.Change)
	return g, err
}

func lookUp(t *phonology.Table, symbols []string) ([]phonology.Segment, error) {
	var segments []phonology.Segment
	for _, symbol := range symbols {
		s, ok := constraint.LookupSegment(t, symbol)
		// An affricate or diphthong may go without its tie bar, but a vowel and a consonant are two.
		if parts, _ := t.Split(symbol); !ok || len(parts) > 1 && constraint.IsVowel(t, parts[0]) != constraint.IsVowel(t, parts[1]) {
			return nil, fmt.Errorf("the generator is given “%s”, which is not one segment of the feature table; put spaces between segments, or add it to the table", symbol)
		}
		if !slices.ContainsFunc(segments, func(other phonology.Segment) bool { return other.Key == s.Key }) {
			segments = append(segments, s)
		}
	}
	return segments, nil
}

// Candidate is an output with its marks.
type Candidate struct {
	// Text reads back as the same form, with the same marks.
	Text  string
	Form  *constraint.Form
	Marks []float64
}

// Result is what a search found. Candidates with the same marks stand together.
type Result struct {
	Candidates []Candidate
	// Bound says, if the search was not over all candidates, which it covered.
	Bound string
	// MoreTies says that further forms have the same marks as listed ones.
	MoreTies bool
}

// Tableau returns the candidates' marks.
func (r *Result) Tableau() ot.Tableau {
	t := ot.Tableau{Candidates: make([]ot.Candidate, len(r.Candidates))}
	for j, c := range r.Candidates {
		t.Candidates[j] = ot.Candidate{Marks: c.Marks, Overt: j}
	}
	return t
}

// Contenders returns every candidate that wins under some ranking or, in Harmonic Grammar,
// some weighting. MaxEnt and Noisy HG give any candidate a chance, so they get all within a bound.
func (g *Generator) Contenders(ctx context.Context, in *constraint.Input, theory ot.Theory) (*Result, error) {
	if theory.Weighted() && theory.Probabilistic() {
		most := g.Settings.MostChanges
		if most == 0 {
			most = DefaultChanges
		}
		return g.within(ctx, in, most)
	}
	s, err := g.search(ctx, in, g.Settings.MostChanges, false)
	switch {
	case err != nil:
		return nil, err
	case theory == ot.HG:
		err = s.weighted()
	default:
		err = s.ranked(s.all, nil)
	}
	return s.finish(err)
}

// Best returns the candidates that win under a grammar. Noise is left out.
func (g *Generator) Best(ctx context.Context, in *constraint.Input, grammar ot.Grammar) (*Result, error) {
	s, err := g.search(ctx, in, g.Settings.MostChanges, false)
	if err != nil {
		return nil, err
	}
	if !grammar.Theory.Weighted() {
		return s.finish(s.ranked(s.all, strata(grammar)))
	}
	weights := make([]float64, len(s.active))
	for i, k := range s.active {
		if weights[i] = grammar.Weights[k]; weights[i] < 0 {
			return nil, errors.New("a negative weight rewards violations, so there may be no best candidate; make every weight 0 or more")
		}
	}
	return s.finish(s.ranked(s.cheapest(s.all, s.weigh(weights)), nil))
}

// strata returns a grammar's ranking, which in Stochastic OT follows its values.
func strata(grammar ot.Grammar) ot.Ranking {
	if grammar.Theory != ot.StochasticOT {
		return grammar.Ranking
	}
	return ot.RankingByValue(grammar.Values)
}

// within returns every candidate with at most so many changes.
func (g *Generator) within(ctx context.Context, in *constraint.Input, most int) (*Result, error) {
	s, err := g.search(ctx, in, most, true)
	if err != nil {
		return nil, err
	}
	return s.finish(s.listAll())
}

// operates reports whether Gen may do anything to the segments.
func (g *Generator) operates() bool {
	return g.Settings.Delete || g.Settings.Swap || len(g.inserted)+len(g.changes) > 0
}

// tooLarge is the error for a search past a limit. It names the settings that would shrink it most.
func (g *Generator) tooLarge(in *constraint.Input, what string, most int) error {
	s, cure := g.Settings, "use a shorter input or fewer constraints"
	switch {
	case !g.operates():
		most = 1
	case most > 1:
		cure = fmt.Sprintf("set the most changes below %d", most)
	case slices.Contains(s.Change, Any) || len(s.Change) > 2:
		cure = "let the generator change fewer features, or give it a smaller inventory"
	case len(s.Insert) > 2:
		cure = "let the generator insert fewer segments"
	case s.Feet && (s.Delete || len(s.Insert) > 0):
		cure = "do not let the generator delete or insert while it builds feet"
	case s.Swap:
		cure = "do not let the generator swap neighbours"
	case len(s.Change) > 0 && (s.Delete || len(s.Insert) > 0):
		cure = "let the generator change fewer features"
	}
	if most == 0 {
		cure += ", or set the most changes to 2 or 3"
	}
	return fmt.Errorf("the search for /%s/ stopped at its limit of %s; %s", in.Text(false), what, cure)
}
