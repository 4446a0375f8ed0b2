package harmony

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomParts has repeated links and links from a unit to itself.
func randomParts(random *rand.Rand, units int) ([]Terms, []float64) {
	parts, strengths := make([]Terms, 3), make([]float64, 3)
	for p := range parts {
		strengths[p], parts[p].Constant = random.Float64(), random.NormFloat64()
		for range 2 * units {
			parts[p].Connect(random.IntN(units), random.IntN(units), random.NormFloat64())
		}
		parts[p].AddBias(random.IntN(units), random.NormFloat64())
	}
	return parts, strengths
}

func TestEveryStateHasTheHarmonyOfItsParts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		units := 1 + random.IntN(7)
		parts, strengths := randomParts(random, units)
		network := Weighted(units, parts, strengths)
		state := network.NewState()
		state.Clamp(0, true)
		landscape, err := state.Landscape()
		if err != nil {
			t.Fatal(err)
		}
		for index, listed := range landscape.Harmony {
			landscape.Enter(state, index)
			want := 0.0
			for p := range parts {
				want += strengths[p] * parts[p].Harmony(state.Pattern())
			}
			for _, got := range []float64{listed, state.Harmony(), network.Harmony(state.Pattern())} {
				if math.Abs(got-want) > Tolerance {
					t.Fatalf("state %d has Harmony %v, want %v", index, got, want)
				}
			}
			if landscape.Index(state.Pattern()) != index || landscape.Peak(index) != state.Stable() {
				t.Fatalf("the landscape and the state disagree on state %d", index)
			}
		}
	}
}

func TestRepeatedLinksAddUp(t *testing.T) {
	network := New(3, Terms{Links: []Link{{2, 0, 1}, {0, 1, 1}, {1, 2, 3}}}, Terms{Links: []Link{{0, 2, 1}, {2, 1, -3}}})
	if got, want := network.Links(), []Link{{0, 1, 1}, {0, 2, 2}}; !slices.Equal(got, want) {
		t.Errorf("links are %v, want %v", got, want)
	}
}

func TestHopfieldUpdatesClimbToAPeak(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 100 {
		parts, strengths := randomParts(random, 12)
		state := Weighted(12, parts, strengths).NewState()
		state.Clamp(3, true)
		for before := state.Harmony(); state.Sweep(random.Perm(12), 0, nil) > 0; before = state.Harmony() {
			if state.Harmony() <= before {
				t.Fatalf("Harmony went from %v to %v", before, state.Harmony())
			}
		}
		if !state.Stable() || !state.On(3) {
			t.Fatalf("ended at %v", state.Pattern())
		}
	}
}

func TestGibbsUpdatesReachTheBoltzmannDistribution(t *testing.T) {
	source := rand.NewPCG(3, 1)
	parts, strengths := randomParts(rand.New(source), 4)
	state := Weighted(4, parts, strengths).NewState()
	landscape, _ := state.Landscape()
	const sweeps, temperature = 100_000, 0.8
	visits := make([]float64, len(landscape.Harmony))
	for range sweeps {
		state.Sweep(landscape.Free, temperature, source)
		visits[landscape.Index(state.Pattern())]++
	}
	for index, want := range landscape.Probabilities(temperature) {
		if got := visits[index] / sweeps; math.Abs(got-want) > 0.01 {
			t.Errorf("state %d had %.3f of the visits, want %.3f", index, got, want)
		}
	}
}

func TestAnnealingLeavesALocalMaximum(t *testing.T) {
	// All off is a peak, but both on is higher.
	network := New(2, Terms{Links: []Link{{0, 1, 4}}, Biases: []Bias{{0, -1}, {1, -1}}})
	state := network.NewState()
	if !state.Stable() {
		t.Fatal("all off is not a peak")
	}
	state.Anneal(state.Free(), Cooling{2, 0.05, 500}, rand.NewPCG(1, 1))
	if state.Harmony() != 2 {
		t.Errorf("ended with Harmony %v, want 2", state.Harmony())
	}
}
