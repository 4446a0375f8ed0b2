// Package weighting finds Harmonic Grammar weights by linear programming (Potts,
// Pater, Jesney, Bhatt and Becker 2010), and turns rankings into weights.
package weighting

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/ot"
)

// ErrPrecision says that neither weights nor a proof that there are none passed their check.
var ErrPrecision = errors.New("the weights that these tableaux need are too far apart to check reliably; try fewer inputs or rounder violations")

// Program is the linear program "lightest weights such that every winner
// beats its loser by 1". It is solved by the dual simplex method, which carries
// on from its last answer when pairs are added or taken off the end.
type Program struct {
	n int
	// floor has the least value of each weight.
	floor []float64
	// rows has, for each fixed ranking and then each pair, the loser's marks less the winner's.
	rows  []float64
	fixed int
	vertex
	// frames are the states that Pop returns to. Those past depth are kept for their memory.
	frames []frame
	depth  int
	saved  int
	// These are room to work in.
	rates   []float64
	entries []entry
	proof   []Term
}

type entry struct {
	k     int
	value float64
}

// vertex is where n of the inequalities are tight.
type vertex struct {
	weights []float64
	// tight has the position of each such row, or ^k for the floor of weight k.
	tight []int
	// edges has, for each, the direction that loosens it by 1 and keeps the others tight.
	edges []float64
	// costs is how much each edge adds to the cost of the weights. None is negative.
	costs []float64
}

func (v *vertex) set(to vertex) {
	v.weights, v.tight = append(v.weights[:0], to.weights...), append(v.tight[:0], to.tight...)
	v.edges, v.costs = append(v.edges[:0], to.edges...), append(v.costs[:0], to.costs...)
}

type frame struct {
	size int
	// moved says that a solution was sought. Only then is vertex filled in, if there is room.
	moved  bool
	vertex vertex
}

// mostSaved bounds the numbers that the frames hold, which grow as the square of the constraints.
const mostSaved = 32 << 20

// Term is part of a proof that no weights exist: with each row taken so many
// times, no constraint favours the winners on balance.
type Term struct {
	// Row counts the pairs from 0 in the order required; ^i is fixed ranking i.
	Row   int
	Times float64
}

// NewProgram returns a program without pairs, for weights no less than floor.
// A fixed ranking asks for a difference of 1 between two weights.
func NewProgram(floor []float64, fixed []ot.Domination) *Program {
	n := len(floor)
	p := &Program{n: n, floor: floor, rows: make([]float64, n*len(fixed)), fixed: len(fixed), rates: make([]float64, n)}
	for i, f := range fixed {
		p.row(i)[f.Higher], p.row(i)[f.Lower] = 1, -1
	}
	p.restart()
	return p
}

func (p *Program) restart() {
	p.vertex = vertex{slices.Clone(p.floor), make([]int, p.n), make([]float64, p.n*p.n), make([]float64, p.n)}
	for k := range p.n {
		p.tight[k], p.edge(k)[k] = ^k, 1
		p.costs[k] = cost(k)
	}
}

// cost is about 1 for each weight. With equal costs the ratio test often ties,
// and the method stalls while its rounding errors grow.
func cost(k int) float64 { return 1 + math.Mod(math.Sqrt(float64(k)*math.Pi), 1)/16 }

func (p *Program) size() int            { return len(p.rows) / max(p.n, 1) }
func (p *Program) row(i int) []float64  { return p.rows[i*p.n : (i+1)*p.n] }
func (p *Program) edge(j int) []float64 { return p.edges[j*p.n : (j+1)*p.n] }

// Require adds a pair, given the marks of its candidates, which must differ.
func (p *Program) Require(winner, loser []float64) {
	p.rows = append(p.rows, loser...)
	floats.Sub(p.rows[len(p.rows)-p.n:], winner)
}

// Push remembers the present state.
func (p *Program) Push() {
	if p.depth == len(p.frames) {
		p.frames = append(p.frames, frame{})
	}
	p.frames[p.depth].size, p.frames[p.depth].moved = len(p.rows), false
	p.depth++
}

// Pop goes back to the pairs of the matching Push.
func (p *Program) Pop() {
	p.depth--
	f := &p.frames[p.depth]
	if p.rows = p.rows[:f.size]; f.moved && f.vertex.weights != nil {
		p.set(f.vertex)
	} else if f.moved && slices.ContainsFunc(p.tight, func(i int) bool { return i >= p.size() }) {
		p.restart()
	}
}

// Weights returns the solution that Solve last found. It holds until the next Solve or Pop.
func (p *Program) Weights() []float64 { return p.weights }

// Solve finds weights, or else returns a proof that there are none, which holds
// until the next Solve. It checks either against the pairs themselves.
func (p *Program) Solve(ctx context.Context) (proof []Term, err error) {
	if p.depth > 0 && !p.frames[p.depth-1].moved {
		f := &p.frames[p.depth-1]
		if f.moved = true; f.vertex.weights == nil {
			p.saved += len(p.edges)
		}
		if f.vertex.weights != nil || p.saved <= mostSaved {
			f.vertex.set(p.vertex)
		}
	}
	// Rounding errors build up over many pivots, and a fresh start clears them.
	// Marks or weights of very different sizes need small pivots, which are risky.
	for _, smallestPivot := range [...]float64{1e-7, 1e-7, 0} {
		if proof, err = p.iterate(ctx, smallestPivot); !errors.Is(err, ErrPrecision) {
			break
		}
		p.restart()
	}
	return proof, err
}

// Fits reports whether Solve finds weights.
func (p *Program) Fits(ctx context.Context) (bool, error) {
	proof, err := p.Solve(ctx)
	return proof == nil && err == nil, err
}

// Beats reports whether those weights prefer a to b by more than rounding could.
func (p *Program) Beats(a, b []float64) bool {
	own, size := dot(a, p.weights)
	other, otherSize := dot(b, p.weights)
	return other-own > 1e-6*(1+size+otherSize)
}

// noise is the share of its terms below which a sum counts as 0. Being
// relative, it works alike for marks of any size.
const noise = 1e-10

// dot returns a·b and the size of its terms.
func dot(a, b []float64) (sum, size float64) {
	b = b[:len(a)]
	for k, x := range a {
		sum += x * b[k]
		size += math.Abs(x * b[k])
	}
	return sum, size
}

func (p *Program) iterate(ctx context.Context, smallestPivot float64) ([]Term, error) {
	patience := 20 * (p.n + 10)
	var lengths []float64
	for pivots := range 50 * patience {
		if pivots == quickPivots {
			lengths = slices.Repeat([]float64{1}, p.n+p.size())
		}
		if pivots%16 == 15 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// Bland's rule is slow but cannot cycle.
		var entering int
		var shortfall float64
		if lengths != nil && pivots <= patience {
			entering, shortfall = p.steepest(lengths)
		} else {
			entering, shortfall = p.violated(pivots > patience)
		}
		if shortfall == 0 {
			return nil, p.checkTight()
		}
		leaving := p.ratioTest(entering, smallestPivot)
		if leaving < 0 {
			return p.refute(entering)
		}
		if lengths != nil {
			p.stretch(lengths, entering, leaving)
		}
		p.pivot(entering, leaving, shortfall)
	}
	return nil, ErrPrecision
}

// slack is how far short of 1 a margin may fall.
const slack = 1e-7

// violated returns an inequality that fails, and by how much, or 0. It takes the
// worst of the floors and the newest rows that have any, or else the very first.
func (p *Program) violated(first bool) (which int, shortfall float64) {
	for k, w := range slices.Backward(p.weights) {
		if gap := p.floor[k] - w; gap > shortfall {
			if which, shortfall = ^k, gap; first {
				return which, shortfall
			}
		}
	}
	worst, stop := shortfall, -1
	for i := p.size() - 1; i >= max(stop, 0); i-- {
		gap := 1 - floats.Dot(p.row(i), p.weights)
		if gap <= max(worst, slack) || slices.Contains(p.tight, i) {
			continue
		}
		if !first {
			if worst = gap; stop < 0 {
				stop = max(i-8*p.n, 0)
			}
		}
		which, shortfall = i, gap
	}
	return which, shortfall
}

// checkTight checks the rows that violated takes on trust.
func (p *Program) checkTight() error {
	for _, i := range p.tight {
		if i < 0 {
			continue
		}
		if margin, size := dot(p.row(i), p.weights); !(margin > 0.5 && size < 1e15) {
			return ErrPrecision
		}
	}
	return nil
}

// ratioTest returns the edge that mends an inequality at the least cost, or -1 if none helps.
func (p *Program) ratioTest(entering int, smallestPivot float64) (leaving int) {
	// Most constraints do not tell a given pair apart, so it pays to list those that do.
	p.entries = p.entries[:0]
	length := 1.0
	if entering < 0 {
		p.entries = append(p.entries, entry{^entering, 1})
	} else {
		length = floats.Norm(p.row(entering), 1)
		for k, x := range p.row(entering) {
			if x != 0 {
				p.entries = append(p.entries, entry{k, x})
			}
		}
	}
	leaving = -1
	least := math.Inf(1)
	for j := range p.n {
		edge := p.edge(j)
		var rate, size float64
		for _, e := range p.entries {
			rate, size = rate+e.value*edge[e.k], size+math.Abs(e.value*edge[e.k])
		}
		if math.Abs(rate) <= noise*size || math.Abs(rate) <= smallestPivot*length*floats.Norm(edge, 1)/float64(p.n) {
			rate = 0
		}
		p.rates[j] = rate
		if p.rates[j] > 0 {
			if ratio := p.costs[j] / p.rates[j]; ratio < least || ratio == least && leaving >= 0 && p.tight[j] < p.tight[leaving] {
				leaving, least = j, ratio
			}
		}
	}
	return leaving
}

func (p *Program) pivot(entering, leaving int, shortfall float64) {
	edge := p.edge(leaving)
	floats.Scale(1/p.rates[leaving], edge)
	p.costs[leaving] /= p.rates[leaving]
	p.tight[leaving] = entering
	for j, rate := range p.rates {
		if j != leaving && rate != 0 {
			addScaled(p.edge(j), -rate, edge)
			p.costs[j] = max(p.costs[j]-rate*p.costs[leaving], 0)
		}
	}
	addScaled(p.weights, shortfall, edge)
	for k, w := range p.weights {
		if entering == ^k || math.Abs(w-p.floor[k]) < noise*p.floor[k] {
			p.weights[k] = p.floor[k]
		}
	}
}

// addScaled adds a multiple of b to a. What cancels becomes exactly 0.
func addScaled(a []float64, times float64, b []float64) {
	b = b[:len(a)]
	for k, x := range a {
		if a[k] = x + times*b[k]; math.Abs(a[k]) < noise*math.Abs(x) {
			a[k] = 0
		}
	}
}

// refute gathers and checks a Farkas certificate: no edge helps the entering
// inequality, so it is a negative sum of the tight ones.
func (p *Program) refute(entering int) ([]Term, error) {
	p.proof = p.proof[:0]
	if entering >= 0 {
		p.proof = append(p.proof, Term{entering, 1})
	}
	for j, rate := range p.rates {
		if rate < 0 && p.tight[j] >= 0 {
			p.proof = append(p.proof, Term{p.tight[j], -rate})
		}
	}
	for k := range p.n {
		var sum, size float64
		for _, term := range p.proof {
			x := term.Times * p.row(term.Row)[k]
			sum, size = sum+x, size+math.Abs(x)
		}
		if !(sum <= 10*noise*size) || len(p.proof) == 0 {
			return nil, ErrPrecision
		}
	}
	for i, term := range p.proof {
		if p.proof[i].Row -= p.fixed; term.Row < p.fixed {
			p.proof[i].Row = ^term.Row
		}
	}
	return p.proof, nil
}
