package learning

import (
	"encoding/binary"
	"math"
	"slices"
)

// race decides a contest under many rankings. What a constraint does to a set
// of survivors is worked out once and remembered, so an evaluation only
// follows pointers, however many candidates there are.
type race struct {
	start *heat
	heats map[string]*heat
}

// heat is a set of surviving rows.
type heat struct {
	rows []int
	// active lists the constraints that tell them apart, and next the heat that each leads to.
	active []int
	next   []*heat
}

// memory counts the numbers that the races of a run remember.
type memory int

// mostRemembered bounds it. Past that, new heats are worked out each time.
const mostRemembered memory = 1 << 22

func (c *contest) start() *heat {
	if c.race.start == nil {
		c.race = race{&heat{c.rows, c.active, make([]*heat, len(c.active))}, map[string]*heat{}}
	}
	return c.race.start
}

// optimum returns the row that wins when the constraints rank by their values.
func (c *contest) optimum(values []float64, spent *memory) int {
	h := c.start()
	for len(h.active) > 0 {
		top, highest := 0, int64(math.MinInt64)
		for j, k := range h.active {
			if value := ordinal(values[k]); value > highest {
				top, highest = j, value
			}
		}
		h = c.after(h, top, spent)
	}
	return h.rows[0]
}

// ordinal keeps the order of numbers in an integer, which compiles to a comparison with no branch to mispredict.
func ordinal(x float64) int64 {
	bits := int64(math.Float64bits(x))
	return bits ^ bits>>63&math.MaxInt64
}

// after returns the survivors of a heat's j-th active constraint.
func (c *contest) after(h *heat, j int, spent *memory) *heat {
	if next := h.next[j]; next != nil {
		return next
	}
	return c.advance(h, j, spent)
}

func (c *contest) advance(h *heat, j int, spent *memory) *heat {
	column, _ := slices.BinarySearch(c.active, h.active[j])
	var rows []int
	fewest := math.Inf(1)
	for _, i := range h.rows {
		marks := c.row(i)[column]
		if marks < fewest {
			rows, fewest = rows[:0], marks
		}
		if marks == fewest {
			rows = append(rows, i)
		}
	}
	key := make([]byte, 0, 64)
	for _, i := range rows {
		key = binary.AppendUvarint(key, uint64(i))
	}
	next := c.race.heats[string(key)]
	if next == nil {
		next = c.newHeat(rows)
		if *spent > mostRemembered {
			return next
		}
		const overhead = 16
		*spent += memory(cap(rows) + 2*len(next.active) + overhead)
		c.race.heats[string(key)] = next
	}
	h.next[j] = next
	return next
}

func (c *contest) newHeat(rows []int) *heat {
	h := &heat{rows: rows}
	for column, marks := range c.row(rows[0]) {
		if slices.ContainsFunc(rows[1:], func(i int) bool { return c.row(i)[column] != marks }) {
			h.active = append(h.active, c.active[column])
		}
	}
	h.next = make([]*heat, len(h.active))
	return h
}
