package typology

import (
	"context"

	"github.com/bits-and-blooms/bitset"
)

// Mapping is a candidate as the winner of its tableau.
type Mapping struct{ Tableau, Candidate int }

// TOrder is the implicational universals of a typology (Anttila and Andrus 2006).
type TOrder struct {
	// Groups has the mappings that some languages have and others lack. Those of
	// one group occur in exactly the same languages.
	Groups [][]Mapping
	// Implications leave out those that follow from others.
	Implications []Implication
}

// Implication says that each language with the mappings of one group has those of another.
type Implication struct{ If, Then int }

// maxMappings bounds a t-order, whose work grows faster than the square of its size.
const maxMappings = 10_000

// TOrder returns nil for an incomplete typology, whose universals may be false,
// and for one with too many different mappings. It fails only if ctx ends.
func (t *Typology) TOrder(ctx context.Context) (*TOrder, error) {
	first := make([]int, len(t.contests)+1) // where each contest's mappings start
	for c, marks := range t.contests {
		first[c+1] = first[c] + len(marks)
	}
	if !t.Complete || first[len(t.contests)] > maxMappings {
		return nil, nil
	}
	where := make([]*bitset.BitSet, first[len(t.contests)])
	for m := range where {
		where[m] = bitset.New(uint(t.Len()))
	}
	for l, language := range t.languages {
		for c, choice := range language.choices {
			where[first[c]+int(choice)].Set(uint(l))
		}
	}

	var sets []*bitset.BitSet
	groupOf, ids := make([]int, len(where)), map[string]int{}
	for m, set := range where {
		key := string(appendSet(nil, set))
		if _, known := ids[key]; !known {
			ids[key], sets = len(sets), append(sets, set)
		}
		groupOf[m] = ids[key]
	}
	order := &TOrder{Groups: make([][]Mapping, len(sets))}
	for i, in := range t.inputs {
		for choice, candidate := range in.contenders {
			if in.contest >= 0 {
				g := groupOf[first[in.contest]+choice]
				order.Groups[g] = append(order.Groups[g], Mapping{i, candidate})
			}
		}
	}

	// Whatever a group implies must hold in the first language that has it.
	implied := make([]*bitset.BitSet, len(sets))
	for g, set := range sets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		implied[g] = bitset.New(uint(len(sets)))
		example, _ := set.NextSet(0)
		for c, choice := range t.languages[example].choices {
			if other := groupOf[first[c]+int(choice)]; other != g && sets[other].IsSuperSet(set) {
				implied[g].Set(uint(other))
			}
		}
	}
	for g := range sets {
		direct := implied[g].Clone()
		for other := range implied[g].EachSet() {
			direct.InPlaceDifference(implied[other])
		}
		for other := range direct.EachSet() {
			order.Implications = append(order.Implications, Implication{g, int(other)})
		}
	}
	return order, ctx.Err()
}
