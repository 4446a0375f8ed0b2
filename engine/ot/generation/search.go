package generation

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
)

// search looks through the graph of one input. A part of the graph is a list of its edges, in order.
type search struct {
	*Generator
	*graph
	ctx  context.Context
	in   *constraint.Input
	most int
	// active lists the constraints that count for themselves.
	active []int
	// all has the edges that lie on some path.
	all    []int32
	result Result
	// optima has a part for each row of marks that was found.
	optima [][]int32

	distance []float64
	leads    []bool
	scratch  []int32
	work     float64
}

func (g *Generator) search(ctx context.Context, in *constraint.Input, most int, every bool) (*search, error) {
	s := &search{Generator: g, ctx: ctx, in: in, most: most}
	for k, c := range g.constraints {
		if c != nil {
			s.active = append(s.active, k)
		}
	}
	m := g.mover(in, most)
	if err := s.build(ctx, m, every); err != nil {
		return nil, err
	}
	switch {
	case m.onlyInsertions:
		s.result.Bound = "A constraint that measures distance is not finite-state, so only candidates with " + atMost(m.most, "inserted segment") + " were searched."
	case most > 0 && g.operates():
		s.result.Bound = "Only candidates with " + atMost(most, "change") + " were searched."
	}
	s.distance, s.leads, s.all = make([]float64, s.nodes), make([]bool, s.nodes), make([]int32, len(s.edges))
	for i := range s.all {
		s.all[i] = int32(i)
	}
	if s.all = s.cheapest(s.all, make([]float64, len(s.costs))); len(s.all) == 0 {
		return nil, fmt.Errorf("the generator can make no syllables of /%s/; let it delete or insert a vowel, or allow longer onsets and codas", in.Text(false))
	}
	return s, nil
}

// spend counts work, and fails past the limit or once the search is stopped.
func (s *search) spend(work int) error {
	if s.work += float64(work); s.work > maxWork {
		return s.tooLarge(s.in, "3 billion steps", s.most)
	}
	return s.ctx.Err()
}

// weigh returns the weighted sum of each row of marks.
func (s *search) weigh(weights []float64) []float64 {
	sums := make([]float64, len(s.costs))
	for i, marks := range s.costs {
		sums[i] = dot(weights, marks)
	}
	return sums
}

func dot(weights []float64, marks []int32) (sum float64) {
	for k, n := range marks {
		sum += weights[k] * float64(n)
	}
	return sum
}

// loopEnd returns the end of a run from i: of the insertions of one layer, or of the edges between two such runs.
func (s *search) loopEnd(part []int32, i, direction int) int {
	loop := s.edges[part[i]].loop
	for i += direction; i >= 0 && i < len(part) && s.edges[part[i]].loop == loop; {
		i += direction
	}
	return i
}

// cheapest returns the edges of a part that lie on its cheapest paths, given a price for each row of marks.
func (s *search) cheapest(part []int32, price []float64) []int32 {
	edges, distance, leads := s.edges, s.distance, s.leads
	for _, i := range part {
		distance[edges[i].to], leads[edges[i].from] = math.Inf(1), false
	}
	distance[start], leads[finish] = 0, true
	for i := 0; i < len(part); {
		end := s.loopEnd(part, i, 1)
		for again := true; again; {
			again = false
			for _, j := range part[i:end] {
				e := &edges[j]
				if d := distance[e.from] + price[e.cost]; d < distance[e.to] {
					distance[e.to], again = d, e.loop != 0
				}
			}
		}
		i = end
	}
	kept := s.scratch[:0]
	for i := len(part) - 1; i >= 0; {
		end, size := s.loopEnd(part, i, -1), len(kept)
		for again := true; again; {
			again, kept = false, kept[:size]
			for j := i; j > end; j-- {
				if e := &edges[part[j]]; leads[e.to] && distance[e.from]+price[e.cost] <= distance[e.to]*(1+1e-12) {
					again = again || e.loop != 0 && !leads[e.from]
					leads[e.from], kept = true, append(kept, part[j])
				}
			}
		}
		i = end
	}
	if s.scratch = kept; len(kept) == len(part) {
		return part
	}
	kept = slices.Clone(kept)
	slices.Reverse(kept)
	return kept
}

// ranked finds the optima of a part under every total ranking that refines some strata, or with nil under any.
// It lets each constraint in turn keep only its best paths. Many orders leave the same paths, which are followed once.
func (s *search) ranked(part []int32, strata ot.Ranking) error {
	n := len(s.active)
	prices, levels := make([][]float64, n), make([]int, n)
	order, all := make([]int, n), strata.Levels()
	for i, k := range s.active {
		unit := make([]float64, n)
		if unit[i] = 1; strata != nil {
			levels[i] = all[k]
		}
		prices[i], order[i] = s.weigh(unit), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return levels[a] - levels[b] })
	// A part is known by the sum of its edges' random codes.
	seen, codes, dice := map[uint64]bool{}, make([]uint64, len(s.edges)), rand.NewPCG(1, 1)
	for _, e := range part {
		codes[e] = dice.Uint64()
	}
	var follow func(part []int32, waiting []int) error
	follow = func(part []int32, waiting []int) error {
		if err := s.spend(6 * len(part) * len(waiting)); err != nil {
			return err
		}
		var choosy []int
		var parts [][]int32
		for _, k := range waiting {
			if len(parts) > 0 && levels[k] > levels[choosy[0]] {
				choosy = append(choosy, k)
			} else if kept := s.cheapest(part, prices[k]); len(kept) < len(part) {
				choosy, parts = append(choosy, k), append(parts, kept)
			}
		}
		if parts == nil {
			return s.found(part)
		}
		for i, kept := range parts {
			hash := uint64(0)
			for _, e := range kept {
				hash += codes[e]
			}
			if !seen[hash] {
				seen[hash] = true
				if err := follow(kept, slices.Concat(choosy[:i], choosy[i+1:])); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return follow(part, order)
}

func (s *search) found(part []int32) error {
	if s.optima = append(s.optima, part); len(s.optima) > MaxContenders {
		return s.tooMany()
	}
	return nil
}

func (s *search) tooMany() error {
	return s.tooLarge(s.in, fmt.Sprintf("%d,000 candidates", MaxContenders/1000), s.most)
}

// paths calls visit with the moves and the marks of each path of a part, the shortest first, until that returns false.
func (s *search) paths(part []int32, visit func([]*move, []int32) bool) {
	out, left := map[int32][]*edge{}, map[int32]int{finish: 0}
	for _, i := range part {
		out[s.edges[i].from] = append(out[s.edges[i].from], &s.edges[i])
	}
	for again := true; again; {
		again = false
		for _, i := range slices.Backward(part) {
			e := &s.edges[i]
			if after, ok := left[e.to]; ok && (left[e.from] == 0 || after+1 < left[e.from]) {
				left[e.from], again = after+1, true
			}
		}
	}
	var moves []*move
	marks, longer := make([]int32, len(s.active)), true
	var walk func(node int32, steps int) bool
	walk = func(node int32, steps int) bool {
		if node == finish {
			return steps > 0 || visit(moves, marks)
		}
		for _, e := range out[node] {
			if left[e.to] >= steps {
				longer = true
				continue
			}
			for k, n := range s.costs[e.cost] {
				marks[k] += n
			}
			if e.to == finish && !walk(finish, steps-1) {
				return false
			}
			for _, m := range e.moves {
				if moves = append(moves, m); !walk(e.to, steps-1) {
					return false
				}
				moves = moves[:len(moves)-1]
			}
			for k, n := range s.costs[e.cost] {
				marks[k] -= n
			}
		}
		return true
	}
	for steps := left[start]; longer && steps <= constraint.MaxLength; steps++ {
		if longer = false; !walk(start, steps) {
			return
		}
	}
}

func (s *search) candidate(f *constraint.Form, marks []int32) Candidate {
	c := Candidate{Text: f.Text(s.Settings.Syllabify), Form: f, Marks: make([]float64, len(s.constraints))}
	for i, k := range s.active {
		c.Marks[k] = float64(marks[i])
	}
	return c
}

// list adds the forms of a part whose paths all have the same marks.
func (s *search) list(part []int32) {
	first, surfaces, tried := len(s.result.Candidates), []string(nil), 0
	s.paths(part, func(moves []*move, marks []int32) bool {
		f := form(s.in, moves)
		surface := f.Surface()
		switch i := slices.Index(surfaces, surface); {
		case i < 0 && len(surfaces) >= s.Ties:
			s.result.MoreTies = true
			return false
		case i < 0:
			surfaces, s.result.Candidates = append(surfaces, surface), append(s.result.Candidates, s.candidate(f, marks))
		case len(s.result.Candidates[first+i].Text) > len(surface):
			// Another correspondence may be the one that needs no indices.
			if c := s.candidate(f, marks); len(c.Text) < len(s.result.Candidates[first+i].Text) {
				s.result.Candidates[first+i] = c
			}
		}
		tried++
		return tried < 50*s.Ties
	})
}

// listAll adds every candidate of the graph. Those that differ only in correspondence, and not in marks, are one.
func (s *search) listAll() (err error) {
	listed := map[string]int{}
	s.paths(s.all, func(moves []*move, marks []int32) bool {
		f := form(s.in, moves)
		c, i := s.candidate(f, marks), intern(listed, fmt.Sprint(f.Surface(), marks))
		if i == len(s.result.Candidates) {
			s.result.Candidates = append(s.result.Candidates, c)
		} else if len(c.Text) < len(s.result.Candidates[i].Text) {
			s.result.Candidates[i] = c
		}
		if err = s.spend(2000 * len(moves)); i >= MaxContenders {
			err = s.tooMany()
		}
		return err == nil
	})
	return err
}

// finish lists the optima, and puts the most faithful candidates first.
func (s *search) finish(err error) (*Result, error) {
	for i := 0; err == nil && i < len(s.optima); i++ {
		s.list(s.optima[i])
		err = s.ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	faithfulness := make([]float64, len(s.constraints))
	for _, k := range s.active {
		if s.constraints[k].Faithfulness() {
			faithfulness[k] = 1
		}
	}
	unfaithful := func(c Candidate) (sum float64) {
		for k, marks := range c.Marks {
			sum += faithfulness[k] * marks
		}
		return sum
	}
	slices.SortStableFunc(s.result.Candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(unfaithful(a), unfaithful(b)), slices.Compare(a.Marks, b.Marks))
	})
	result := s.result
	return &result, nil
}
