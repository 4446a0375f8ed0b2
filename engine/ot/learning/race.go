package learning

import (
	"encoding/binary"
	"math"
	"slices"
)

// race decides a contest under many rankings. What a constraint does to a set
// of survivors is worked out once and remembered, so an evaluation takes a few
// steps through a table, however many candidates there are.
type race struct {
	// table has a stretch for each heat: a head, then a branch for each
	// constraint that tells its rows apart. It is compact to stay in the cache.
	table     []branch
	survivors [][]int
	known     map[string]heat
}

// heat is a set of surviving rows, known by the place of its head in the table.
// Once a single row is left, it is that row's complement, which is negative.
type heat int32

// branch leads from a heat by one constraint, or has 0 if that is not yet
// worked out. A head has the number of branches, and the place of the survivors.
type branch struct {
	constraint int32
	next       heat
}

// memory counts the numbers that the races of a run remember.
type memory int

// mostRemembered bounds it. Past that, what is not yet known is decided row by row.
const mostRemembered memory = 1 << 22

func (c *contest) start(spent *memory) heat {
	if len(c.rows) == 1 {
		return ^0
	}
	if c.race.table == nil {
		c.race.known = map[string]heat{}
		c.addHeat(c.rows, spent)
	}
	return 0
}

func (r *race) branches(h heat) []branch { return r.table[h+1:][:r.table[h].constraint] }

// optimum returns the row that wins from a heat on, when the constraints rank by their values.
func (c *contest) optimum(h heat, values []float64, spent *memory) int {
	for h >= 0 {
		top, highest := 0, ordinal(math.Inf(-1))
		for j, b := range c.race.branches(h) {
			// The order is random, so arithmetic beats a jump that the processor must guess.
			value := ordinal(values[b.constraint])
			top ^= (top ^ j) & int((highest-value)>>63)
			highest = max(highest, value)
		}
		next := c.after(h, top, spent)
		if next == 0 {
			return c.knockOut(c.race.survivors[c.race.table[h].next], values)
		}
		h = next
	}
	return int(^h)
}

// knockOut sets each row in turn against the best so far.
func (c *contest) knockOut(rows []int, values []float64) int {
	best := rows[0]
	for _, i := range rows[1:] {
		holder, highest, beaten := c.row(best), math.Inf(-1), false
		for column, marks := range c.row(i) {
			if marks != holder[column] && values[c.active[column]] > highest {
				highest, beaten = values[c.active[column]], marks < holder[column]
			}
		}
		if beaten {
			best = i
		}
	}
	return best
}

// ordinal keeps the order of numbers in integers whose differences cannot overflow.
func ordinal(x float64) int64 {
	bits := int64(math.Float64bits(x))
	return bits>>1 ^ bits>>63&(1<<62-1)
}

// after returns the survivors of a heat's j-th constraint, or 0 if there is no room to remember them.
func (c *contest) after(h heat, j int, spent *memory) heat {
	if next := c.race.table[int(h)+1+j].next; next != 0 || *spent > mostRemembered {
		return next
	}
	return c.advance(h, j, spent)
}

func (c *contest) advance(h heat, j int, spent *memory) heat {
	r := &c.race
	column, _ := slices.BinarySearch(c.active, int(r.branches(h)[j].constraint))
	rows, fewest := make([]int, 0, 64), math.Inf(1)
	for _, i := range r.survivors[r.table[h].next] {
		marks := c.row(i)[column]
		if marks < fewest {
			rows, fewest = rows[:0], marks
		}
		if marks == fewest {
			rows = append(rows, i)
		}
	}
	next := ^heat(rows[0])
	if len(rows) > 1 {
		key := make([]byte, 0, 64)
		for _, i := range rows {
			key = binary.AppendUvarint(key, uint64(i))
		}
		if next = r.known[string(key)]; next == 0 {
			next = c.addHeat(slices.Clone(rows), spent)
			r.known[string(key)] = next
		}
	}
	r.branches(h)[j].next = next
	return next
}

func (c *contest) addHeat(rows []int, spent *memory) heat {
	r := &c.race
	h := len(r.table)
	r.table, r.survivors = append(r.table, branch{next: heat(len(r.survivors))}), append(r.survivors, rows)
	for column, marks := range c.row(rows[0]) {
		if slices.ContainsFunc(rows[1:], func(i int) bool { return c.row(i)[column] != marks }) {
			r.table = append(r.table, branch{constraint: int32(c.active[column])})
			r.table[h].constraint++
		}
	}
	const overhead = 8
	*spent += memory(len(rows) + len(r.table) - h + overhead)
	return heat(h)
}
