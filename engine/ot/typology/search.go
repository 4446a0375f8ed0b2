package typology

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
)

// pairs is a set of winner–loser pairs that can be taken back.
type pairs interface {
	Push()
	Require(winner, loser []float64)
	Pop()
}

// judge says whether some grammar fits its pairs.
type judge interface {
	pairs
	// solve may give a proof when no grammar fits.
	solve(ctx context.Context) (fits bool, proof []weighting.Term, err error)
	// favourite is the clear winner under the last grammar that fitted, or -1.
	favourite(c contest) int
}

func choose(p pairs, c contest, winner int) {
	p.Push()
	for rival := range c {
		if rival != winner {
			p.Require(c[winner], c[rival])
		}
	}
}

// search chooses a winner for one contest after another, and goes on only while
// some grammar fits. So each branch ends in a language, and it needs little memory.
type search struct {
	*space
	ctx     context.Context
	judge   judge
	found   func(choices []int32) error
	choices []int32
	// ends has the number of pairs up to and including each contest.
	ends []int
	// clashes has, for each contender, some sets of earlier choices that are proved to rule it out.
	clashes [][][]clash
}

type clash []decision

type decision struct{ contest, choice int32 }

// mostClashes keeps looking them up cheaper than solving again.
const mostClashes = 48

func (s *space) search(ctx context.Context, j judge, found func([]int32) error) error {
	h := &search{space: s, ctx: ctx, judge: j, found: found, choices: make([]int32, len(s.contests))}
	pairs := 0
	for _, c := range s.contests {
		pairs += len(c) - 1
		h.ends, h.clashes = append(h.ends, pairs), append(h.clashes, make([][]clash, len(c)))
	}
	if _, _, err := j.solve(ctx); err != nil {
		return err
	}
	return h.extend(0)
}

func (h *search) extend(c int) error {
	if c == len(h.contests) {
		if err := h.ctx.Err(); err != nil {
			return err
		}
		return h.found(h.choices)
	}
	// The grammar that fits the choices so far has a winner here too, for free.
	free := h.judge.favourite(h.contests[c])
	if free >= 0 {
		if err := h.try(c, free, true); err != nil {
			return err
		}
	}
	for i := range h.contests[c] {
		if i != free && !h.ruledOut(c, i) {
			if err := h.try(c, i, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *search) try(c, i int, fits bool) error {
	h.choices[c] = int32(i)
	choose(h.judge, h.contests[c], i)
	defer h.judge.Pop()
	if !fits {
		fits, proof, err := h.judge.solve(h.ctx)
		if err != nil {
			return err
		}
		if !fits {
			h.remember(c, i, proof)
			return h.ctx.Err()
		}
	}
	return h.extend(c + 1)
}

func (h *search) ruledOut(c, i int) bool {
	clashes := h.clashes[c][i]
next:
	for at, known := range clashes {
		for _, earlier := range known {
			if h.choices[earlier.contest] != earlier.choice {
				continue next
			}
		}
		clashes[at], clashes[at/2] = clashes[at/2], known // useful ones rise
		return true
	}
	return false
}

func (h *search) remember(c, i int, proof []weighting.Term) {
	if proof == nil {
		return
	}
	known := make(clash, 0, len(proof))
	for _, term := range proof {
		if earlier, _ := slices.BinarySearch(h.ends, term.Row+1); term.Row >= 0 && earlier < c {
			known = append(known, decision{int32(earlier), h.choices[earlier]})
		}
	}
	clashes := h.clashes[c][i]
	clashes = clashes[:min(len(clashes), mostClashes-1)]
	h.clashes[c][i] = slices.Insert(clashes, len(clashes)/2, known)
}

// searchWeights finds the languages of Harmonic Grammar.
func (s *space) searchWeights(ctx context.Context, add func(language) error) error {
	// Weights can be scaled up, so positive floors lose no language. Uneven ones
	// make ties rare, which lets one solution serve many contests.
	random := rand.New(rand.NewPCG(1, 1))
	floor := make([]float64, s.data.Constraints())
	for k := range floor {
		floor[k] = 1 + random.Float64()
	}
	ranks := s.newRanker()
	var held []int32 // the choices that ranks has
	return s.search(ctx, weigher{weighting.NewProgram(floor, s.data.Fixed)}, func(choices []int32) error {
		for ; !slices.Equal(held, choices[:len(held)]); held = held[:len(held)-1] {
			ranks.Pop()
		}
		for c := len(held); c < len(choices); c++ {
			choose(ranks, s.contests[c], int(choices[c]))
			held = append(held, choices[c])
		}
		return add(language{choices: choices, onlyHG: !ranks.Rankable()})
	})
}

// searchRankings finds the languages of OT that are not known yet.
func (s *space) searchRankings(ctx context.Context, known []language, add func(language) error) error {
	seen := make(map[string]bool, len(known))
	for _, l := range known {
		seen[string(appendChoices(nil, l.choices))] = true
	}
	return s.search(ctx, s.newRanker(), func(choices []int32) error {
		if seen[string(appendChoices(nil, choices))] {
			return nil
		}
		return add(language{choices: choices})
	})
}

type weigher struct{ *weighting.Program }

func (w weigher) solve(ctx context.Context) (bool, []weighting.Term, error) {
	proof, err := w.Solve(ctx)
	return proof == nil, proof, err
}

func (w weigher) favourite(c contest) int {
	best, least, second := -1, math.Inf(1), math.Inf(1)
	for i, marks := range c {
		if penalty := floats.Dot(marks, w.Weights()); penalty < least {
			best, least, second = i, penalty, least
		} else {
			second = min(second, penalty)
		}
	}
	if second-least <= 1e-6*(1+math.Abs(least)) {
		return -1
	}
	return best
}

type ranker struct{ *ranking.Stack }

func (s *space) newRanker() ranker {
	room := 0
	for _, c := range s.contests {
		room += len(c) - 1
	}
	return ranker{ranking.NewStack(s.data.Constraints(), s.data.Fixed, room)}
}

func (r ranker) solve(context.Context) (bool, []weighting.Term, error) { return r.Rankable(), nil, nil }

func (r ranker) favourite(c contest) int {
	best := 0
	for i := range c {
		if r.Beats(c[i], c[best]) {
			best = i
		}
	}
	return best
}
