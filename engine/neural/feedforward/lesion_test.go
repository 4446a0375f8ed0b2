package feedforward

import (
	"slices"
	"testing"
)

func count(flags []bool) (n int) {
	for _, is := range flags {
		if is {
			n++
		}
	}
	return n
}

func TestLesionsDamageACopyAndOutlastRetraining(t *testing.T) {
	xor := gate(0, 0, 1, 1, 0)
	s := Settings{Rate: 0.5, Momentum: 0.9}
	healthy := teach(New(2, 12, 1).Randomise(seeded(1), 0.5), s, xor, 500)
	for damage, want := range map[Damage][3]int{CutConnections: {12, 6, 0}, CutInputConnections: {12, 0, 0}, SilenceUnits: {0, 0, 6}, AddNoise: {}} {
		hurt := healthy.Lesion(seeded(3), damage, 0.5)
		if got := [3]int{count(hurt.Layers[0].Cut), count(hurt.Layers[1].Cut), count(hurt.Layers[0].Silent)}; got != want {
			t.Errorf("damage %d strikes %v, not %v", damage, got, want)
		}
		healed := teach(hurt, s, xor, 500)
		if before, after := hurt.Score(xor), healed.Score(xor); before.Error <= healthy.Score(xor).Error || after.Error >= before.Error {
			t.Errorf("damage %d: %+v, and after retraining %+v", damage, before, after)
		}
		state := healed.NewState()
		healed.Run(state, xor[1].Input)
		for l, layer := range healed.Layers {
			for i, w := range layer.Weights {
				if unit := i % layer.Units(); layer.IsCut(i) && w != 0 || layer.IsSilent(unit) && state.Activity[l][unit] != 0 {
					t.Fatalf("damage %d is undone at weight %d of layer %d", damage, i, l)
				}
			}
		}
	}
	if healthy.Layers[0].Cut != nil || healthy.Score(xor).Right != 4 {
		t.Error("the original was damaged")
	}
}

// Of the 256 functions of three bits, 104 are threshold functions (Muroga 1971).
func TestSeparabilityCountsTheThresholdFunctions(t *testing.T) {
	separable := 0
	for table := range 256 {
		var patterns []Pattern
		for row := range 8 {
			patterns = append(patterns, Pattern{Input{Dense: []float64{float64(row & 1), float64(row >> 1 & 1), float64(row >> 2)}}, []float64{float64(table >> row & 1)}})
		}
		clash, err := Inseparable(t.Context(), patterns, 3, 0)
		if err != nil {
			t.Fatal(err)
		}
		if clash == nil {
			separable++
			continue
		}
		var few []Pattern
		for _, i := range clash {
			few = append(few, patterns[i])
		}
		if again, _ := Inseparable(t.Context(), few, 3, 0); again == nil || len(clash) > 5 || !slices.IsSorted(clash) {
			t.Errorf("table %08b: patterns %v prove nothing", table, clash)
		}
	}
	if separable != 104 {
		t.Errorf("%d functions are separable", separable)
	}
}
