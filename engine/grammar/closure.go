package grammar

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
)

// maxLoop bounds the categories that all lead to one another, since a matrix of that size is inverted.
const maxLoop = 500

var errLoop = errors.New("the grammar’s recursion never ends; lower the probabilities of its recursive rules")

// flow hands a share of one symbol's amount to another.
type flow struct {
	from, to Symbol
	share    float64
}

// closure sums all the paths along some flows, loops included: it multiplies
// by (I − P)⁻¹. Its groups of symbols are in the order in which amounts reach them.
type closure []group

type group struct {
	symbols []Symbol
	// within is the sum of all paths inside the group, or nil if it has no loop.
	within *mat.Dense
	onward []flow
}

func newClosure(flows []flow) (closure, error) {
	links, out := simple.NewDirectedGraph(), map[Symbol][]flow{}
	for _, f := range flows {
		if out[f.from] = append(out[f.from], f); links.Node(int64(f.from)) == nil {
			links.AddNode(simple.Node(f.from))
		}
	}
	for _, f := range flows {
		if f.from != f.to && out[f.to] != nil {
			links.SetEdge(simple.Edge{F: simple.Node(f.from), T: simple.Node(f.to)})
		}
	}
	groupOf := map[Symbol]*group{}
	for _, nodes := range topo.TarjanSCC(links) {
		if len(nodes) > maxLoop {
			return nil, fmt.Errorf("%d categories all lead to one another, and the limit for exact probabilities is %d; merge some of them", len(nodes), maxLoop)
		}
		g := &group{}
		for _, n := range nodes {
			g.symbols, groupOf[Symbol(n.ID())] = append(g.symbols, Symbol(n.ID())), g
		}
		slices.Sort(g.symbols)
		if err := g.solve(out); err != nil {
			return nil, err
		}
	}
	// The graph's own order varies from run to run, and so would the rounding of the sums.
	var c closure
	placed := map[*group]bool{nil: true}
	var place func(g *group)
	place = func(g *group) {
		if !placed[g] {
			placed[g] = true
			for _, f := range g.onward {
				place(groupOf[f.to])
			}
			c = append(c, *g)
		}
	}
	for _, f := range flows {
		place(groupOf[f.from])
	}
	slices.Reverse(c)
	return c, nil
}

func (g *group) solve(out map[Symbol][]flow) error {
	m, loops := mat.NewDense(len(g.symbols), len(g.symbols), nil), false
	for i, s := range g.symbols {
		m.Set(i, i, 1)
		for _, f := range out[s] {
			if j, inside := slices.BinarySearch(g.symbols, f.to); inside {
				m.Set(j, i, m.At(j, i)-f.share)
				loops = true
			} else {
				g.onward = append(g.onward, f)
			}
		}
	}
	if loops {
		if g.within = new(mat.Dense); g.within.Inverse(m) != nil {
			return errLoop
		}
	}
	return nil
}

// spread adds to each symbol's amount all that flows to it.
func (c closure) spread(amounts []float64) {
	var before []float64
	for _, g := range c {
		if g.within != nil {
			before = before[:0]
			for _, s := range g.symbols {
				before, amounts[s] = append(before, amounts[s]), 0
			}
			for i, s := range g.symbols {
				for j, share := range g.within.RawRowView(i) {
					amounts[s] += max(share, 0) * before[j]
				}
			}
		}
		for _, f := range g.onward {
			amounts[f.to] += f.share * amounts[f.from]
		}
	}
}

// chanceOfEnding returns, for each symbol, the probability that its derivation
// ends: in any words if word is 1, and in none if it is 0. That is the least
// solution of the rules' equations, found by Newton's method (Etessami and
// Yannakakis 2009), since plain iteration crawls where recursion is just short of endless.
func (g *Grammar) chanceOfEnding(ctx context.Context, rules []Rule, word float64) ([]float64, error) {
	const steps, settled = 200, 1e-15
	chance := make([]float64, len(g.Names))
	for s := g.Categories; s < len(chance); s++ {
		chance[s] = word
	}
	rules = ending(rules, chance)
	for range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		gain := make([]float64, g.Categories)
		var slopes []flow
		for _, r := range rules {
			before, after := r.Probability, tails(r, chance)
			gain[r.Left] += before * after[0]
			for i, s := range r.Right {
				if slope := before * after[i+1]; slope > 0 && !g.IsWord(s) {
					slopes = append(slopes, flow{s, r.Left, slope})
				}
				before *= chance[s]
			}
		}
		for c := range gain {
			gain[c] = max(min(gain[c], 1)-chance[c], 0)
		}
		if slices.Max(gain) < settled {
			break
		}
		paths, err := newClosure(slopes)
		if err != nil {
			return nil, err
		}
		paths.spread(gain)
		for c, more := range gain {
			chance[c] = min(chance[c]+more, 1)
		}
	}
	return chance, nil
}

// ending keeps the rules that can be rewritten until only symbols with some chance are left.
func ending(rules []Rule, chance []float64) []Rule {
	var kept []Rule
	lacking, users := make([]int, len(rules)), make([][]int, len(chance))
	for i, r := range rules {
		for _, s := range r.Right {
			if chance[s] == 0 {
				lacking[i], users[s] = lacking[i]+1, append(users[s], i)
			}
		}
		if lacking[i] == 0 {
			kept = append(kept, r)
		}
	}
	for k := 0; k < len(kept); k++ {
		left := kept[k].Left
		for _, i := range users[left] {
			if lacking[i]--; lacking[i] == 0 {
				kept = append(kept, rules[i])
			}
		}
		users[left] = nil
	}
	return kept
}

// tails multiplies the chances of a rule's symbols, from each place to its end.
func tails(r Rule, chance []float64) []float64 {
	products := make([]float64, len(r.Right)+1)
	products[len(r.Right)] = 1
	for i, s := range slices.Backward(r.Right) {
		products[i] = chance[s] * products[i+1]
	}
	return products
}
