package main

import (
	"context"
	"fmt"
	"strings"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/generation"
	"harmonium/engine/phonology"
)

func contenderRows() []row {
	return []row{
		{"Contenders, 12 segments of 30, 10 constraints: 100 ms for a keystroke", target{most: 1}, func(b *bench) (measurement, error) { return b.contenders(ot.OT) }},
		{"Contenders in HG, the same: 100 ms", target{}, func(b *bench) (measurement, error) { return b.contenders(ot.HG) }},
		{"Contenders, 96 segments: 8 times 12 segments", target{most: 1.5}, (*bench).contenderGrowth},
	}
}

// wideGenerator may delete, insert any of 30 segments, and change any segment into any other.
func wideGenerator(names ...string) (*generation.Generator, error) {
	inventory := strings.Fields("p t k b d g f s ʃ x v z ʒ m n ŋ l r j w h ʔ t͡ʃ d͡ʒ i e a o u ə")
	constraints := make([]*constraint.Constraint, len(names))
	for k, name := range names {
		entry, _ := constraint.Lookup(name)
		var err error
		if constraints[k], err = constraint.Parse(entry.Notation, phonology.IPA()); err != nil {
			return nil, err
		}
	}
	return generation.New(generation.Settings{Delete: true, Insert: inventory, Change: []string{generation.Any}, Inventory: inventory, Margin: 2}, phonology.IPA(), constraints)
}

// timeContenders returns the time from an input's text to its contenders, and how many rows of marks those have.
func (b *bench) timeContenders(input string, theory ot.Theory) (ms float64, rows int, err error) {
	ms, err = b.quickest(func() error {
		g, err := wideGenerator("Onset", "NoCoda", "*Complex", "*VoicedCoda", "Agree(place)", "Max", "Dep", "Ident(voice)", "Ident(place)", "Ident")
		if err != nil {
			return err
		}
		in, err := constraint.ReadInput(input, phonology.IPA())
		if err != nil {
			return err
		}
		found, err := g.Contenders(context.Background(), in, theory)
		if err == nil {
			rows = len(found.Tableau().Identical())
		}
		return err
	})
	return ms, rows, err
}

// troubled has a missing onset, three codas, a nasal that disagrees in place and a final voiced stop.
const troubled = "anbiduktazig"

func (b *bench) contenders(theory ot.Theory) (measurement, error) {
	ms, rows, err := b.timeContenders(troubled, theory)
	return measurement{ours: ms, yardstick: 100, unit: "ms", result: fmt.Sprintf("%d contenders", rows)}, err
}

// contenderGrowth lengthens an input by syllables that violate nothing, so that its contenders stay as many.
func (b *bench) contenderGrowth() (measurement, error) {
	padded := func(length int) string { return "anbi" + strings.Repeat("ta", (length-8)/2) + "duzg" }
	short, few, err := b.timeContenders(padded(12), ot.OT)
	if err != nil {
		return measurement{}, err
	}
	long, many, err := b.timeContenders(padded(96), ot.OT)
	return measurement{ours: long, yardstick: 8 * short, unit: "ms", result: fmt.Sprintf("%d contenders, and %d", many, few)}, err
}
