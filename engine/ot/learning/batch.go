package learning

import (
	"math"
	"math/bits"
	"slices"
)

// batchSize is the number of evaluations that are decided together, one to a bit.
const batchSize = 64

// batch is a set of evaluations, whose noise all tableaux share.
type batch struct {
	// noisy has the values of each evaluation in turn, and least and most the range of each constraint.
	noisy       []float64
	least, most []float64
	number      int
	duels       []duel
	leads       []lead
	spent       memory
	// favourites are the branches or rows that have a chance in this batch.
	favourites []int
}

// duel remembers in which evaluations one constraint outranks another.
type duel struct {
	batch, pair int
	wins        uint64
}

// lead has the evaluations in which a heat's j-th active constraint is the highest.
type lead struct {
	j           int
	evaluations uint64
}

func newBatch(constraints int) *batch {
	const mostDuels = 1 << 13
	return &batch{
		noisy: make([]float64, batchSize*constraints), least: make([]float64, constraints), most: make([]float64, constraints),
		duels: make([]duel, min(1<<bits.Len(uint(constraints*constraints)), mostDuels)),
	}
}

func (b *batch) values(evaluation int) []float64 {
	return b.noisy[evaluation*len(b.least):][:len(b.least)]
}

func (b *batch) refill(values []float64, constraints []int, random *dice) {
	b.number++
	for e := range batchSize {
		noisy := b.values(e)
		random.perturb(noisy, values, constraints)
		for _, k := range constraints {
			if e == 0 || noisy[k] < b.least[k] {
				b.least[k] = noisy[k]
			}
			if e == 0 || noisy[k] > b.most[k] {
				b.most[k] = noisy[k]
			}
		}
	}
}

// outranks returns the evaluations in which constraint k is above l.
func (b *batch) outranks(k, l int) uint64 {
	pair := k*len(b.least) + l
	d := &b.duels[pair&(len(b.duels)-1)]
	if d.batch != b.number || d.pair != pair {
		*d = duel{b.number, pair, b.compare(k, l)}
	}
	return d.wins
}

func (b *batch) compare(k, l int) (wins uint64) {
	for at := len(b.noisy) - len(b.least); at >= 0; at -= len(b.least) {
		wins = wins<<1 | math.Float64bits(b.noisy[at+l]-b.noisy[at+k])>>63
	}
	return wins
}

// Evaluations are quicker to follow one by one when they are few, or when many constraints may come first.
const (
	fewEvaluations = 6
	manyFavourites = 16
)

// rank tallies the rows that win from a heat on, in some of the evaluations.
func (b *batch) rank(c *contest, h heat, evaluations uint64, tally []int) {
	n := bits.OnesCount64(evaluations)
	if h < 0 {
		tally[^h] += n
		return
	}
	if n <= fewEvaluations || len(b.findFavourites(c.race.branches(h))) > manyFavourites {
		b.rankSingly(c, h, evaluations, tally)
		return
	}
	first, branches := len(b.leads), c.race.branches(h)
	b.leads = append(b.leads, lead{b.favourites[0], evaluations})
	for _, j := range b.favourites[1:] {
		challenger, kept := lead{j: j}, b.leads[:first]
		for _, l := range b.leads[first:] {
			taken := l.evaluations & b.outranks(int(branches[j].constraint), int(branches[l.j].constraint))
			if challenger.evaluations |= taken; taken != l.evaluations {
				kept = append(kept, lead{l.j, l.evaluations &^ taken})
			}
		}
		if b.leads = kept; challenger.evaluations != 0 {
			b.leads = append(b.leads, challenger)
		}
	}
	for i, end := first, len(b.leads); i < end; i++ {
		if next := c.after(h, b.leads[i].j, &b.spent); next != 0 {
			b.rank(c, next, b.leads[i].evaluations, tally)
		} else {
			b.rankSingly(c, h, b.leads[i].evaluations, tally)
		}
	}
	b.leads = b.leads[:first]
}

func (b *batch) rankSingly(c *contest, h heat, evaluations uint64, tally []int) {
	for ; evaluations != 0; evaluations &= evaluations - 1 {
		tally[c.optimum(h, b.values(bits.TrailingZeros64(evaluations)), &b.spent)]++
	}
}

// findFavourites lists the branches whose constraint no other tops all through the batch.
func (b *batch) findFavourites(branches []branch) []int {
	bar := math.Inf(-1)
	for _, branch := range branches {
		if least := b.least[branch.constraint]; least > bar {
			bar = least
		}
	}
	b.favourites = b.favourites[:0]
	for j, branch := range branches {
		if b.most[branch.constraint] >= bar {
			b.favourites = append(b.favourites, j)
		}
	}
	return b.favourites
}

// weigh tallies the rows that win in the first n evaluations of Noisy HG.
func (b *batch) weigh(c *contest, n int, random *dice, tally []int) {
	// A row is out if the favourite so far beats it all through the range of this batch's weights.
	favourite := slices.Index(tally, slices.Max(tally))
	b.favourites = b.favourites[:0]
	for i := range c.rows {
		margin, best := 0.0, c.row(favourite)
		for j, marks := range c.row(i) {
			if extra, k := marks-best[j], c.active[j]; extra > 0 {
				margin += extra * max(b.least[k], leastWeight)
			} else if extra < 0 {
				margin += extra * max(b.most[k], leastWeight)
			}
		}
		if margin <= 0 {
			b.favourites = append(b.favourites, i)
		}
	}
	if len(b.favourites) == 1 {
		tally[favourite] += n
		return
	}
	for e := range n {
		tally[c.lightest(b.favourites, b.values(e), random)]++
	}
}
