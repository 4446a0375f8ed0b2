package weighting

import (
	"context"
	"math"
	"slices"

	"harmonium/engine/ot"
)

// Exponential returns a weight of base^level for each constraint, where the
// lowest stratum has level 0. It returns nil if those are too large to be exact.
func Exponential(r ot.Ranking, base float64) []float64 {
	levels := r.Levels()
	weights := make([]float64, len(levels))
	for k, level := range levels {
		if weights[k] = math.Pow(base, float64(len(r)-1-level)); weights[k] > maxWeight {
			return nil
		}
	}
	return weights
}

// Threat is a rival that loses under a ranking, but that at some base of 1 or
// more is at least as harmonic as the winner.
type Threat struct {
	Pair ot.Pair
	// Until is the greatest such base.
	Until float64
	lead  polynomial
}

// At reports whether the rival catches up with the winner at a base, and
// whether it is just a tie.
func (t Threat) At(base float64) (caught, tied bool) {
	sign := t.lead.sign(base)
	return sign <= 0, sign == 0
}

// Threats returns the threats to the winners of a ranking, in the order of the
// data, and the tableaux where the order of unranked constraints decides, which
// have no one winner to keep. It fails only if ctx ends.
func Threats(ctx context.Context, d ot.Data, r ot.Ranking) (threats []Threat, disputed []int, err error) {
	levels := r.Levels()
	lead := make(polynomial, len(r))
	known := map[string]Threat{}
	var key []byte
	for i, t := range d.Tableaux {
		outcome := ot.Evaluate(t, r)
		if outcome.Disputed {
			disputed = append(disputed, i)
			continue
		}
		for j, rival := range t.Candidates {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			if outcome.Fatal[j].Constraint < 0 {
				continue
			}
			winner := t.Candidates[outcome.Winners[0]].Marks
			key = AppendDifference(key[:0], winner, rival.Marks)
			threat, ok := known[string(key)]
			if !ok {
				clear(lead)
				for k, level := range levels {
					lead[level] += rival.Marks[k] - winner[k]
				}
				if trimmed := lead.trim(); !trimmed.staysPositive() {
					if roots := trimmed.roots(); roots != nil {
						threat = Threat{Until: roots[len(roots)-1], lead: slices.Clone(trimmed)}
					}
				}
				known[string(key)] = threat
			}
			if threat.lead != nil {
				threat.Pair = ot.Pair{Tableau: i, Winner: outcome.Winners[0], Loser: j}
				threats = append(threats, threat)
			}
		}
	}
	return threats, disputed, nil
}

// polynomial has its coefficients from the highest power down. A winner's lead
// in harmony is one in the base, and working with it avoids huge weights.
type polynomial []float64

// trim drops the zeros at both ends, which changes no sign at a positive base.
func (p polynomial) trim() polynomial {
	for len(p) > 1 && p[0] == 0 {
		p = p[1:]
	}
	for len(p) > 1 && p[len(p)-1] == 0 {
		p = p[:len(p)-1]
	}
	return p
}

// sign evaluates in powers of 1/x, which cannot overflow for x ≥ 1.
func (p polynomial) sign(x float64) int {
	var sum, size float64
	for _, c := range slices.Backward(p) {
		sum, size = sum/x+c, size/x+math.Abs(c)
	}
	switch {
	case math.Abs(sum) <= 1e-14*size:
		return 0
	case sum < 0:
		return -1
	}
	return 1
}

// staysPositive is a quick test that there is no root from 1 up: every running
// sum of the coefficients is positive.
func (p polynomial) staysPositive() bool {
	sum := 0.0
	for _, c := range p {
		if sum += c; sum <= 1e-12*p[0] {
			return false
		}
	}
	return true
}

// roots returns the roots from 1 up, in order, given a positive first
// coefficient. Between two turning points there is at most one.
func (p polynomial) roots() []float64 {
	if p.staysPositive() {
		return nil
	}
	degree := len(p) - 1
	slope := make(polynomial, degree)
	for i := range slope {
		slope[i] = p[i] * float64(degree-i) / float64(degree)
	}
	beyond := 2 + max(-slices.Min(p), 0)/p[0] // past Cauchy's bound
	var roots []float64
	edges := slices.Concat([]float64{1}, slope.trim().roots(), []float64{2 * beyond})
	for i, low := range edges[:len(edges)-1] {
		high, sign := edges[i+1], p.sign(low)
		if sign == 0 {
			roots = append(roots, low)
		} else if p.sign(high) == -sign {
			for high-low > 1e-13*high {
				if middle := (low + high) / 2; p.sign(middle) == sign {
					low = middle
				} else {
					high = middle
				}
			}
			roots = append(roots, high)
		}
	}
	return roots
}
