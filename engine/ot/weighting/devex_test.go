package weighting

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The pairs come from known weights, and are many enough for Devex to take over.
func TestLargeProgramsWithAndWithoutRoomToSave(t *testing.T) {
	const n = 80
	for _, saved := range []int{0, mostSaved} {
		random := rand.New(rand.NewPCG(1, 1))
		known, none := make([]float64, n), make([]float64, n)
		for k := range known {
			known[k] = random.ExpFloat64()
		}
		p := NewProgram(none, nil)
		p.saved = saved
		var rows [][]float64
		for range 5 * n {
			row := make([]float64, n)
			for k := range row {
				row[k] = float64(random.IntN(3) - 1)
			}
			if floats.Dot(row, known) < 0 {
				floats.Scale(-1, row)
			}
			p.Require(none, row)
			rows = append(rows, row)
		}
		p.Push()
		p.Require(floats.AddTo(make([]float64, n), rows[0], rows[1]), none)
		if fits, err := p.Fits(t.Context()); fits || err != nil {
			t.Fatalf("a contradiction gives %v, %v", fits, err)
		}
		p.Pop()
		fits, err := p.Fits(t.Context())
		if !fits || err != nil || slices.ContainsFunc(rows, func(row []float64) bool { return floats.Dot(row, p.Weights()) < 0.999 }) {
			t.Errorf("got %v, %v with weights %v", fits, err, p.Weights())
		}
	}
}
