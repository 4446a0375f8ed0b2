package typology

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// filterMemory is roughly the most bytes that the filter may hold. Partial
// rankings can far outnumber languages, and then searchRankings takes over.
const (
	filterMemory = 128 << 20
	entryBytes   = 100 // a map entry with its bookkeeping
)

var errMemory = errors.New("too many partial rankings")

// sieve builds rankings from the top down, passing every contest through one
// constraint at a time. Partial rankings that leave the same survivors have the
// same futures, so each such state is explored once.
type sieve struct {
	*space
	ctx    context.Context
	add    func(language) error
	memory int
	fixed  *poset

	fields   []field
	fieldIDs map[string]int32
	stateIDs map[string]int32
	// states are in the order in which they were finished, so each comes after
	// all that it leads to.
	states []state
	key    []byte
}

// field is two or more survivors of one contest. In a state, a field is its
// position in the sieve, and a sole survivor i is ^i.
type field struct {
	contest   int
	survivors []int32
	// active has the constraints that tell the survivors apart.
	active *bitset.BitSet
	// next has what each constraint leaves, once that is known.
	next []int32
}

const unknown = math.MinInt32

// state is a language if it has no steps.
type state struct{ steps []step }

type step struct {
	to int32
	// chance is the share of the rankings through a state that go this way.
	chance float64
}

// filter finds the OT languages, and returns their shares of the rankings in the same order.
func (s *space) filter(ctx context.Context, memory int, add func(language) error) ([]float64, error) {
	v := &sieve{space: s, ctx: ctx, add: add, memory: memory, fieldIDs: map[string]int32{}, stateIDs: map[string]int32{}}
	v.fixed = newPoset(s.data.Constraints(), s.data.Fixed, v.spend)
	start := make([]int32, len(s.contests))
	for c, marks := range s.contests {
		all := make([]int32, len(marks))
		for i := range all {
			all[i] = int32(i)
		}
		start[c] = v.fieldOf(c, all)
	}
	root, err := v.visit(start, v.fixed.all)
	if err != nil {
		return nil, err
	}
	flow := make([]float64, len(v.states))
	flow[root] = 1
	var shares []float64
	for id, state := range slices.Backward(v.states) {
		for _, step := range state.steps {
			flow[step.to] += flow[id] * step.chance
		}
		if state.steps == nil {
			shares = append(shares, flow[id])
		}
	}
	slices.Reverse(shares)
	return shares, nil
}

func (v *sieve) spend(bytes int) error {
	if v.memory -= bytes + entryBytes; v.memory < 0 {
		return errMemory
	}
	return v.ctx.Err()
}

// visit explores a state unless it is known, and returns its position. Pending
// has the unranked constraints that fixed rankings may still bind.
func (v *sieve) visit(fields []int32, pending *bitset.BitSet) (int32, error) {
	var active *bitset.BitSet
	if pending.Any() {
		active = v.active(fields)
		pending = v.fixed.relevant(pending, active)
	}
	v.key = appendSet(appendChoices(v.key[:0], fields), pending)
	if id, known := v.stateIDs[string(v.key)]; known {
		return id, nil
	}
	key := string(v.key)
	if active == nil {
		active = v.active(fields)
	}
	moves, err := v.fixed.moves(pending, active)
	if err == nil {
		err = v.spend(len(key) + 16*len(moves))
	}
	if err != nil {
		return 0, err
	}
	var steps []step
	next := make([]int32, len(fields))
	if len(moves) == 0 {
		for c, sole := range fields {
			next[c] = ^sole
		}
		if err := v.add(language{choices: next}); err != nil {
			return 0, err
		}
	} else {
		steps = make([]step, len(moves))
	}
	for i, m := range moves {
		for c, f := range fields {
			if next[c] = f; f >= 0 {
				if next[c] = v.fields[f].next[m.constraint]; next[c] == unknown {
					next[c] = v.pass(f, m.constraint)
				}
			}
		}
		if steps[i].to, err = v.visit(next, m.pending); err != nil {
			return 0, err
		}
		steps[i].chance = m.chance
	}
	v.stateIDs[key], v.states = int32(len(v.states)), append(v.states, state{steps})
	return int32(len(v.states) - 1), nil
}

func (v *sieve) active(fields []int32) *bitset.BitSet {
	active := bitset.New(uint(v.data.Constraints()))
	words := active.Words()
	for _, f := range fields {
		if f >= 0 {
			for i, word := range v.fields[f].active.Words() {
				words[i] |= word
			}
		}
	}
	return active
}

// pass works out what constraint k leaves of a field.
func (v *sieve) pass(id int32, k uint) int32 {
	f := v.fields[id]
	marks, fewest := v.contests[f.contest], math.Inf(1)
	var best []int32
	for _, i := range f.survivors {
		if marks[i][k] < fewest {
			best, fewest = best[:0], marks[i][k]
		}
		if marks[i][k] == fewest {
			best = append(best, i)
		}
	}
	f.next[k] = v.fieldOf(f.contest, best)
	return f.next[k]
}

func (v *sieve) fieldOf(contest int, survivors []int32) int32 {
	if len(survivors) == 1 {
		return ^survivors[0]
	}
	v.key = appendChoices(binary.AppendUvarint(v.key[:0], uint64(contest)), survivors)
	if id, known := v.fieldIDs[string(v.key)]; known {
		return id
	}
	id, n, marks := int32(len(v.fields)), v.data.Constraints(), v.contests[contest]
	f := field{contest, survivors, bitset.New(uint(n)), make([]int32, n)}
	for k, first := range marks[survivors[0]] {
		if f.next[k] = id; slices.ContainsFunc(survivors, func(i int32) bool { return marks[i][k] != first }) {
			f.next[k] = unknown
			f.active.Set(uint(k))
		}
	}
	v.fieldIDs[string(v.key)], v.fields = id, append(v.fields, f)
	v.memory -= 4*n + 6*len(survivors) + 2*entryBytes
	return id
}

func appendChoices(key []byte, choices []int32) []byte {
	for _, c := range choices {
		key = binary.AppendVarint(key, int64(c))
	}
	return key
}

func appendSet(key []byte, set *bitset.BitSet) []byte {
	for _, word := range set.Words() {
		key = binary.AppendUvarint(key, word)
	}
	return key
}
