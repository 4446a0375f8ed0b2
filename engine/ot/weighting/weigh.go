package weighting

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/ot"
)

// Solution has either weights or the evidence that there are none.
type Solution struct {
	// Weights are small whole numbers under which each target beats every rival
	// with other marks by 1 or more. They are nil if no weights do.
	Weights []float64
	// Gangs are the pairs that those weights decide against their heaviest
	// constraint. Of pairs that differ in the same way, only the first is listed.
	Gangs []Gang
	// Conflict is the evidence. Taking each part so many times, the winners have
	// no fewer marks than the losers on any constraint, so they cannot all win.
	Conflict []Part
}

// Part is a pair, or a fixed ranking, in a conflict.
type Part struct {
	Pair ot.Pair
	// Fixed stands in for the pair if it is not nil. It counts as one mark of the
	// higher constraint on a loser, and one of the lower on a winner.
	Fixed *ot.Domination
	Times float64
}

// Gang is a pair in which several marks together outweigh a constraint that
// none of them outweighs alone.
type Gang struct {
	Pair ot.Pair
	// Members prefer the winner. A single member wins by its number of marks.
	Members []int
	// Against is the heaviest constraint that prefers the loser.
	Against int
}

// Weigh finds weights that make the targets win.
func Weigh(ctx context.Context, d ot.Data) (*Solution, error) {
	p := NewProgram(make([]float64, d.Constraints()), d.Fixed)
	var pairs []ot.Pair
	seen := map[string]bool{}
	var key []byte
	for i, t := range d.Tableaux {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		target := t.Target()
		if target < 0 {
			continue
		}
		winner := t.Candidates[target].Marks
		for j, c := range t.Candidates {
			if key = AppendDifference(key[:0], winner, c.Marks); !seen[string(key)] && !slices.Equal(winner, c.Marks) {
				seen[string(key)] = true
				p.Require(winner, c.Marks)
				pairs = append(pairs, ot.Pair{Tableau: i, Winner: target, Loser: j})
			}
		}
	}
	proof, err := p.Solve(ctx)
	if err != nil {
		return nil, err
	}
	if proof != nil {
		return &Solution{Conflict: parts(proof, pairs, d.Fixed)}, nil
	}
	s := &Solution{}
	if s.Weights, err = p.whole(ctx); err != nil {
		return nil, err
	}
	for i, pair := range pairs {
		if gang, ok := gangOf(p.row(p.fixed+i), s.Weights); ok {
			gang.Pair = pair
			s.Gangs = append(s.Gangs, gang)
		}
	}
	return s, nil
}

// AppendDifference appends a key that is the same for any two candidates whose
// marks differ in the same way.
func AppendDifference(key []byte, a, b []float64) []byte {
	for k, marks := range a {
		if difference := b[k] - marks; difference != 0 {
			key = binary.LittleEndian.AppendUint64(binary.AppendUvarint(key, uint64(k+1)), math.Float64bits(difference))
		}
	}
	return append(key, 0)
}

// whole scales the solution up until rounding it keeps every margin. That
// happens at last, since the margins grow and the rounding errors do not.
func (p *Program) whole(ctx context.Context) ([]float64, error) {
	rounded := make([]float64, p.n)
	scale := 1.0
	if top := slices.Max(append([]float64{0}, p.weights...)); top > 0 && top < 1 {
		scale /= top
	}
	for failed := 0; ctx.Err() == nil; scale += max(0.25, math.Floor(scale/32)) {
		for k, w := range p.weights {
			if rounded[k] = math.Round(scale * w); rounded[k] > maxWeight {
				return nil, ErrPrecision
			}
		}
		// The row that failed last time is the likeliest to fail again.
		passed := 0
		for ; passed < p.size(); passed, failed = passed+1, (failed+1)%p.size() {
			if margin, size := dot(p.row(failed), rounded); margin < 1-min(1e-14*size, 1e-9) {
				break
			}
		}
		if passed == p.size() {
			return rounded, nil
		}
	}
	return nil, ctx.Err()
}

// maxWeight keeps whole weights exact in floating point.
const maxWeight = 1e15

func parts(proof []Term, pairs []ot.Pair, fixed []ot.Domination) []Part {
	slices.SortFunc(proof, func(a, b Term) int { return cmp.Compare(uint(a.Row), uint(b.Row)) })
	times := make([]float64, len(proof))
	for i, term := range proof {
		times[i] = term.Times
	}
	wholeMultiple(times)
	conflict := make([]Part, len(proof))
	for i, term := range proof {
		if conflict[i].Times = times[i]; term.Row < 0 {
			conflict[i].Fixed = &fixed[^term.Row]
		} else {
			conflict[i].Pair = pairs[term.Row]
		}
	}
	return conflict
}

// wholeMultiple scales positive numbers to small whole ones if it can, and
// otherwise so that the least is 1.
func wholeMultiple(numbers []float64) {
	floats.Scale(1/slices.Min(numbers), numbers)
	for scale := 1.0; scale <= 10_000; scale++ {
		if !slices.ContainsFunc(numbers, func(x float64) bool { return math.Abs(scale*x-math.Round(scale*x)) > 1e-7 }) {
			for i, x := range numbers {
				numbers[i] = math.Round(scale * x)
			}
			return
		}
	}
}

func gangOf(advantages, weights []float64) (gang Gang, ok bool) {
	gang.Against = -1
	for k, advantage := range advantages {
		switch {
		case weights[k] == 0:
		case advantage > 0:
			gang.Members = append(gang.Members, k)
		case advantage < 0 && (gang.Against < 0 || weights[k] > weights[gang.Against]):
			gang.Against = k
		}
	}
	return gang, gang.Against >= 0 && !slices.ContainsFunc(gang.Members, func(k int) bool { return weights[k] > weights[gang.Against] })
}
