package phonotactics

import (
	"context"
	"errors"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// MaxRules bounds minimal generalization, at about 200 MB.
const MaxRules = 4_000_000

var errRules = errors.New("minimal generalization finds more than 4,000,000 rules in these words; merge the vowels, or use fewer features")

// group is the rules that share a context, which is two classes.
type group struct {
	first, second int
	scope         float64
	rules         []rule
}

// rule says that its group's context is followed by a core.
type rule struct {
	core int32
	// coverage is the share of the trigrams that it predicts which occur.
	coverage float32
	hits     float64
}

// counts holds how often each trigram of n symbols occurs.
type counts struct {
	n     int
	table []float64
}

// after returns the counts of what follows two symbols.
func (c counts) after(a, b int) []float64 { return c.table[(a*c.n+b)*c.n:][:c.n] }

// specific returns a rule for each trigram that occurs.
func (c counts) specific() (groups []group) {
	for context := range c.n * c.n {
		g := group{first: context / c.n, second: context % c.n}
		for core, hits := range c.after(g.first, g.second) {
			if hits > 0 {
				g.rules, g.scope = append(g.rules, rule{int32(core), 1, hits}), g.scope+hits
			}
		}
		if g.rules != nil {
			groups = append(groups, g)
		}
	}
	return groups
}

// generalize merges every pair of specific rules, slot by slot. Taking them
// context by context skips at once all pairs whose contexts share nothing.
func generalize(ctx context.Context, specific []group, classes []class, shared [][]int) ([]group, error) {
	var (
		groups []group
		cores  []*bitset.BitSet
		at     = map[[2]int]int{}
		total  uint
	)
	// with[x] is the classes that the cores of the present context make with the core x.
	with := make([]*bitset.BitSet, len(shared))
	for x := range with {
		with[x] = bitset.New(uint(len(classes)))
	}
	for i, g := range specific {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x, set := range with {
			set.ClearAll()
			for _, r := range g.rules {
				if c := shared[x][r.core]; c >= 0 {
					set.Set(uint(c))
				}
			}
		}
		for _, h := range specific[i:] {
			context := [2]int{shared[g.first][h.first], shared[g.second][h.second]}
			if context[0] < 0 || context[1] < 0 {
				continue
			}
			k, ok := at[context]
			if !ok {
				k, at[context] = len(groups), len(groups)
				groups, cores = append(groups, group{first: context[0], second: context[1]}), append(cores, bitset.New(uint(len(classes))))
			}
			total -= cores[k].Count()
			for _, r := range h.rules {
				cores[k].InPlaceUnion(with[r.core])
			}
			total += cores[k].Count()
		}
		if total > MaxRules {
			return nil, errRules
		}
	}
	for k, set := range cores {
		groups[k].rules = make([]rule, 0, set.Count())
		for core := range set.EachSet() {
			groups[k].rules = append(groups[k].rules, rule{core: int32(core)})
		}
	}
	return groups, nil
}

// measure fills in a group's scope, and its rules' hits and coverage.
func (c counts) measure(g *group, classes []class) {
	var hits, types [MaxSounds + 1]float64
	first, second := classes[g.first].members, classes[g.second].members
	for _, a := range first {
		for _, b := range second {
			for core, n := range c.after(a, b) {
				if n > 0 {
					hits[core], types[core], g.scope = hits[core]+n, types[core]+1, g.scope+n
				}
			}
		}
	}
	for i := range g.rules {
		r, attested := &g.rules[i], 0.0
		for _, core := range classes[r.core].members {
			r.hits, attested = r.hits+hits[core], attested+types[core]
		}
		r.coverage = float32(attested / float64(len(first)*len(second)*len(classes[r.core].members)))
	}
}

// keep returns the groups with the rules that pass a test, which it makes for each group.
func keep(ctx context.Context, groups []group, test func(group) func(rule) bool) (kept []group, err error) {
	for _, g := range groups {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		passes, rules := test(g), g.rules
		g.rules = nil
		for _, r := range rules {
			if passes(r) {
				g.rules = append(g.rules, r)
			}
		}
		if g.rules != nil {
			kept = append(kept, g)
		}
	}
	return kept, nil
}

// filterCoverage keeps the rules of whose predictions at least so large a share occur.
func filterCoverage(ctx context.Context, groups []group, least float64) ([]group, error) {
	return keep(ctx, groups, func(group) func(rule) bool {
		return func(r rule) bool { return r.coverage >= float32(least) }
	})
}

// filterSpurious drops a rule if one that is as general in every slot has a higher confidence.
func filterSpurious(ctx context.Context, groups []group, classes []class) ([]group, error) {
	supersets := make([][]int, len(classes))
	for i, c := range classes {
		for j, d := range classes {
			if d.set.IsSuperSet(c.set) {
				supersets[i] = append(supersets[i], j)
			}
		}
	}
	byFirst := make([][]group, len(classes))
	for _, g := range groups {
		byFirst[g.first] = append(byFirst[g.first], g)
	}
	best := make([]float64, len(classes))
	return keep(ctx, groups, func(g group) func(rule) bool {
		clear(best)
		for _, first := range supersets[g.first] {
			for _, h := range byFirst[first] {
				if classes[h.second].set.IsSuperSet(classes[g.second].set) {
					for _, r := range h.rules {
						best[r.core] = max(best[r.core], r.hits/h.scope)
					}
				}
			}
		}
		return func(r rule) bool {
			return !slices.ContainsFunc(supersets[r.core], func(core int) bool { return best[core] > r.hits/g.scope*(1+1e-12) })
		}
	})
}

// scores returns for each trigram of n symbols the mean confidence of the rules that match it, or else the best.
func scores(ctx context.Context, groups []group, classes []class, n int, best bool) (counts, error) {
	sums, matches := counts{n, make([]float64, n*n*n)}, counts{n, make([]float64, n*n*n)}
	join := func(x, y float64) float64 {
		if best {
			return max(x, y)
		}
		return x + y
	}
	for _, g := range groups {
		if err := ctx.Err(); err != nil {
			return counts{}, err
		}
		var sum, matching [MaxSounds + 1]float64
		for _, r := range g.rules {
			for _, core := range classes[r.core].members {
				sum[core], matching[core] = join(sum[core], r.hits/g.scope), matching[core]+1
			}
		}
		for _, a := range classes[g.first].members {
			for _, b := range classes[g.second].members {
				s, m := sums.after(a, b), matches.after(a, b)
				for core := range s {
					s[core], m[core] = join(s[core], sum[core]), m[core]+matching[core]
				}
			}
		}
	}
	for i, m := range matches.table {
		if m > 0 && !best {
			sums.table[i] /= m
		}
	}
	return sums, nil
}
