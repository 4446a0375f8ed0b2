package ranking

import (
	"context"
	"errors"
	"slices"

	"harmonium/engine/ot"
)

// ErrParses says that the search for parses gave up without an answer.
var ErrParses = errors.New("the winners have too many hidden structures to try them all; " +
	"clear the overt forms of inputs whose structure you know, or use MaxEnt or a gradual learner")

// mostComparisons bounds a search to a few seconds, as the problem is NP-hard.
const mostComparisons = 100_000_000

// Solver is a stack of winner–loser pairs that looks for a grammar to fit them.
type Solver interface {
	Push()
	Require(winner, loser []float64)
	Pop()
	Fits(context.Context) (bool, error)
	// Beats reports whether the grammar that Fits last found prefers a to b.
	Beats(a, b []float64) bool
}

// Parse returns data in which each target is a parse of the intended overt
// form, chosen so that one ranking makes them all win if any choice allows that.
// It prefers the parses that the current ranking picks, or without one the
// targets as they are. It fails if ctx ends, or with [ErrParses].
func Parse(ctx context.Context, d ot.Data, current ot.Ranking) (ot.Data, error) {
	p, err := parseFor(ctx, d, ot.Grammar{Theory: ot.OT, Ranking: current}, nil)
	return p.data(), err
}

// ParseWith is [Parse] for the grammars of a solver, which must be empty.
func ParseWith(ctx context.Context, d ot.Data, current ot.Grammar, solver Solver) (ot.Data, error) {
	p, err := parseFor(ctx, d, current, solver)
	return p.data(), err
}

// Rankable reports whether some ranking gives the intended winners, under any of their parses.
func Rankable(ctx context.Context, d ot.Data) (bool, error) {
	d, err := Parse(ctx, d, nil)
	return err == nil && systemOf(d).consistent(), err
}

// parser chooses parses by inconsistency detection (Tesar 2004), depth first.
// It branches only on a form that its present grammar gets wrong.
type parser struct {
	given  ot.Data
	solver Solver
	// riddles have the one that failed last in front, since it is the likeliest to fail again.
	riddles []*riddle
	work    int
}

// riddle is a tableau whose target has parses with different marks.
type riddle struct {
	ot.Tableau
	position int
	// rivals are the [Unbounded] candidates, and parses those of the overt form that match one.
	rivals, parses []int
	chosen         int
	assumed        bool
}

func parseFor(ctx context.Context, d ot.Data, current ot.Grammar, solver Solver) (*parser, error) {
	p := &parser{given: d, solver: solver}
	if !slices.ContainsFunc(d.Tableaux, ot.Tableau.Ambiguous) {
		return p, nil
	}
	var known []*riddle
	room := d.Constraints()
	for i, t := range d.Tableaux {
		if t.Target() < 0 {
			continue
		}
		r, err := newRiddle(ctx, t, i, current)
		if err != nil {
			return p, err
		}
		if room += len(r.rivals); t.Ambiguous() {
			p.riddles = append(p.riddles, r)
		}
		if len(r.parses) == 1 {
			known = append(known, r)
		}
	}
	if solver == nil {
		p.solver = NewStack(d.Constraints(), d.Fixed, room)
	}
	for _, r := range known {
		p.assume(r, r.parses[0])
	}
	slices.SortStableFunc(p.riddles, func(a, b *riddle) int { return len(a.parses) - len(b.parses) })
	// A parse that ties with an unattested rival is a last resort.
	all, narrowed := map[*riddle][]int{}, false
	for _, r := range p.riddles {
		all[r] = r.parses
		if clean := filter(r.parses, r.untied); clean != nil && len(clean) < len(r.parses) {
			r.parses, narrowed = clean, true
		}
	}
	fits, err := p.choose(ctx)
	if narrowed && !fits && err == nil {
		for r, parses := range all {
			r.parses = parses
		}
		_, err = p.choose(ctx)
	}
	return p, err
}

// choose reports whether some parses fit together. If none do, it leaves the preferred ones chosen.
func (p *parser) choose(ctx context.Context) (bool, error) {
	for _, r := range p.riddles {
		r.chosen = r.parses[0]
	}
	if fits, err := p.keepsChoices(ctx); fits || err != nil {
		return fits, err
	}
	return p.search(ctx, func() {
		for _, r := range p.riddles {
			if !r.assumed {
				r.chosen = p.winningParse(r)
			}
		}
	})
}

func newRiddle(ctx context.Context, t ot.Tableau, position int, current ot.Grammar) (*riddle, error) {
	rivals, err := Unbounded(ctx, t)
	if err != nil {
		return nil, err
	}
	r, target := &riddle{Tableau: t, position: position, rivals: rivals}, t.Target()
	parses := t.Parses()[t.Candidates[target].Overt]
	parses = slices.Insert(slices.DeleteFunc(parses, func(j int) bool { return j == target }), 0, target)
	order := current.Preference()
	slices.SortStableFunc(parses, func(a, b int) int { return order(r.marks(a), r.marks(b)) })
	among := func(list []int, j int) bool {
		return slices.ContainsFunc(list, func(other int) bool { return slices.Equal(r.marks(other), r.marks(j)) })
	}
	for _, j := range parses {
		if among(rivals, j) && !among(r.parses, j) {
			r.parses = append(r.parses, j)
		}
	}
	if r.parses == nil {
		r.parses = parses[:1] // it cannot win, and nor can the others
	}
	return r, nil
}

func (r *riddle) marks(j int) []float64 { return r.Candidates[j].Marks }

func (r *riddle) untied(parse int) bool {
	return !slices.ContainsFunc(r.Candidates, func(c ot.Candidate) bool {
		return c.Overt != r.Candidates[parse].Overt && !c.Winner && c.Frequency == 0 && slices.Equal(c.Marks, r.marks(parse))
	})
}

func (p *parser) assume(r *riddle, parse int) {
	p.solver.Push()
	for _, rival := range r.rivals {
		if !slices.Equal(r.marks(parse), r.marks(rival)) {
			p.solver.Require(r.marks(parse), r.marks(rival))
		}
	}
	r.assumed, p.work = true, p.work+len(r.rivals)
}

func (p *parser) retract(r *riddle) {
	p.solver.Pop()
	r.assumed = false
}

// keepsChoices reports whether the preferred parses all fit together.
func (p *parser) keepsChoices(ctx context.Context) (bool, error) {
	for _, r := range p.riddles {
		if !r.assumed {
			p.assume(r, r.chosen)
			defer p.retract(r)
		}
	}
	return p.solver.Fits(ctx)
}

// winningParse returns the parse that wins under the solver’s grammar, or -1.
func (p *parser) winningParse(r *riddle) int {
	best := r.parses[0]
	for _, j := range r.parses[1:] {
		if p.solver.Beats(r.marks(j), r.marks(best)) {
			best = j
		}
	}
	p.work += len(r.rivals)
	for _, rival := range r.rivals {
		if !p.solver.Beats(r.marks(best), r.marks(rival)) && !slices.Equal(r.marks(best), r.marks(rival)) {
			return -1
		}
	}
	return best
}

// search reports whether some grammar fits, and calls found while the solver
// holds it. It leaves the solver’s pairs as they were.
func (p *parser) search(ctx context.Context, found func()) (bool, error) {
	const comparisonsInSolving = 20 // for each constraint, roughly
	if p.work += comparisonsInSolving * p.given.Constraints(); p.work > mostComparisons {
		return false, ErrParses
	}
	if fits, err := p.solver.Fits(ctx); !fits || err != nil {
		return false, err
	}
	at := slices.IndexFunc(p.riddles, func(r *riddle) bool { return !r.assumed && p.winningParse(r) < 0 })
	if at < 0 {
		found()
		return true, nil
	}
	r := p.riddles[at]
	p.riddles = slices.Insert(slices.Delete(p.riddles, at, at+1), 0, r)
	for _, parse := range r.parses {
		p.assume(r, parse)
		fits, err := p.search(ctx, func() { r.chosen = parse; found() })
		if p.retract(r); fits || err != nil {
			return fits, err
		}
	}
	return false, nil
}

// data makes the chosen parses the only intended winners of their tableaux.
func (p *parser) data() ot.Data {
	d := p.given
	d.Tableaux = slices.Clone(d.Tableaux)
	for _, r := range p.riddles {
		candidates := slices.Clone(r.Candidates)
		for j := range candidates {
			candidates[j].Winner = j == r.chosen
		}
		d.Tableaux[r.position].Candidates = candidates
	}
	return d
}

// demands returns a test of whether one of the higher constraints dominates the
// lower whatever the parses. Past the limit on work it claims nothing.
func (p *parser) demands(ctx context.Context) func(higher []int, lower int) bool {
	n := p.given.Constraints()
	mark := func(k int) []float64 {
		marks := make([]float64, n)
		marks[k] = 1
		return marks
	}
	var witnesses [][]int // the places of the constraints in rankings that fit
	return func(higher []int, lower int) bool {
		if p.work > mostComparisons || slices.ContainsFunc(witnesses, func(places []int) bool {
			return !slices.ContainsFunc(higher, func(k int) bool { return places[k] < places[lower] })
		}) {
			return false
		}
		p.solver.Push()
		defer p.solver.Pop()
		for _, k := range higher {
			p.solver.Require(mark(k), mark(lower))
		}
		fits, err := p.search(ctx, func() {
			witnesses = append(witnesses, ot.TotalRanking(p.solver.(*Stack).order).Levels())
		})
		return !fits && err == nil
	}
}
