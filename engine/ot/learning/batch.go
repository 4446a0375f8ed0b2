package learning

import (
	"math/bits"
	"slices"
)

// batchSize is the number of evaluations that are decided together, one to a bit.
const batchSize = 64

// batch is a set of evaluations, whose noise all tableaux share.
type batch struct {
	// noisy has the value of each constraint in each evaluation, and least and most their range.
	noisy       [][batchSize]float64
	least, most []float64
	number      int
	duels       []duel
	leads       []lead
	spent       memory
	rows        []int
	weights     []float64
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
		noisy: make([][batchSize]float64, constraints), least: make([]float64, constraints), most: make([]float64, constraints),
		duels: make([]duel, min(1<<bits.Len(uint(constraints*constraints)), mostDuels)), weights: make([]float64, constraints),
	}
}

func (b *batch) refill(values []float64, constraints []int, random *dice) {
	b.number++
	for _, k := range constraints {
		noisy := &b.noisy[k]
		for e := range noisy {
			noisy[e] = values[k] + random.noise*random.NormFloat64()
		}
		b.least[k], b.most[k] = slices.Min(noisy[:]), slices.Max(noisy[:])
	}
}

// outranks returns the evaluations in which constraint k is above l.
func (b *batch) outranks(k, l int) uint64 {
	if b.least[k] > b.most[l] {
		return 1<<batchSize - 1
	} else if b.most[k] < b.least[l] {
		return 0
	}
	pair := k*len(b.noisy) + l
	d := &b.duels[pair&(len(b.duels)-1)]
	if d.batch != b.number || d.pair != pair {
		var wins uint64
		upper, lower := &b.noisy[k], &b.noisy[l]
		for e := range upper {
			var bit uint64
			if upper[e] > lower[e] {
				bit = 1
			}
			wins = wins<<1 | bit
		}
		*d = duel{b.number, pair, bits.Reverse64(wins)}
	}
	return d.wins
}

// rank tallies the rows that win from a heat on, in some of the evaluations.
func (b *batch) rank(c *contest, h *heat, evaluations uint64, tally []int) {
	if len(h.active) == 0 {
		tally[h.rows[0]] += bits.OnesCount64(evaluations)
		return
	}
	first := len(b.leads)
	b.leads = append(b.leads, lead{0, evaluations})
	for j := 1; j < len(h.active); j++ {
		challenger, kept := lead{j: j}, b.leads[:first]
		for _, l := range b.leads[first:] {
			taken := l.evaluations & b.outranks(h.active[j], h.active[l.j])
			if challenger.evaluations |= taken; taken != l.evaluations {
				kept = append(kept, lead{l.j, l.evaluations &^ taken})
			}
		}
		if b.leads = kept; challenger.evaluations != 0 {
			b.leads = append(b.leads, challenger)
		}
	}
	for i, end := first, len(b.leads); i < end; i++ {
		b.rank(c, c.after(h, b.leads[i].j, &b.spent), b.leads[i].evaluations, tally)
	}
	b.leads = b.leads[:first]
}

// weigh tallies the rows that win in the first n evaluations of Noisy HG.
func (b *batch) weigh(c *contest, n int, random *dice, tally []int) {
	// A row is out if the favourite so far beats it all through the range of this batch's weights.
	favourite := slices.Index(tally, slices.Max(tally))
	b.rows = b.rows[:0]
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
			b.rows = append(b.rows, i)
		}
	}
	if len(b.rows) == 1 {
		tally[favourite] += n
		return
	}
	for e := range n {
		for _, k := range c.active {
			b.weights[k] = b.noisy[k][e]
		}
		tally[c.lightest(b.rows, b.weights, random)]++
	}
}
