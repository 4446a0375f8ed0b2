package tensor

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func distributed(t *testing.T, text string, cosine float64) (*Structure, Space) {
	t.Helper()
	s, err := Read(text)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	return s, Space{s.Shape(), Distributed(len(s.Fillers), cosine, random), Distributed(s.Shape().Branches, cosine, random)}
}

func TestRead(t *testing.T) {
	for text, want := range map[string]*Structure{
		"tʰa\u0303t":   {false, []string{"t", "ʰ", "ã"}, []Binding{{0, Path{0}}, {1, Path{1}}, {2, Path{2}}, {0, Path{3}}}},
		" Kim  sleeps": {false, []string{"Kim", "sleeps"}, []Binding{{0, Path{0}}, {1, Path{1}}}},
		"[X A (Y B)]":  {true, []string{"X", "A", "Y", "B"}, []Binding{{0, Path{}}, {1, Path{0}}, {2, Path{1}}, {3, Path{1, 0}}}},
		"[[A] B]":      {true, []string{"A", "B"}, []Binding{{0, Path{0}}, {1, Path{1}}}},
	} {
		got, err := Read(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
	for text, want := range map[string]string{
		"": "no symbols", "[]": "no symbols", "[S [NP Kim": "add ]]", "[S a]]": "no opening", "a [S b]": "outside", "[S a] [S b]": "outside",
		strings.Repeat("a", 300): "limit is 200", strings.Repeat("[a b ", 20) + strings.Repeat("]", 20): "too deep",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[S [NP Kim] (VP sleeps)]")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Read(text); err == nil {
			for _, b := range s.Bindings {
				if !s.Shape().Holds(b.Path) || s.At(b.Path) != b.Filler {
					t.Fatalf("%q misplaces %v", text, b)
				}
			}
		}
	})
}

func TestDualsOfAWorkedExample(t *testing.T) {
	b := alike(2, 0.6)
	if !mat.EqualApprox(b.Vectors, mat.NewDense(2, 2, []float64{1, 0, 0.6, 0.8}), 1e-12) ||
		!mat.EqualApprox(b.Duals, mat.NewDense(2, 2, []float64{1, -0.75, 0, 1.25}), 1e-12) {
		t.Errorf("vectors %v have duals %v", mat.Formatted(b.Vectors), mat.Formatted(b.Duals))
	}
}

func TestEveryPositionUnbindsExactly(t *testing.T) {
	for _, text := range []string{"a", "banana", "[S [NP Kim] [VP [V gives] [NP it] [PP to Sandy]]]"} {
		s, space := distributed(t, text, 0.7)
		pattern := space.Encode(s.Bindings...)
		for _, path := range space.Paths() {
			want := make([]float64, len(s.Fillers))
			if filler := s.At(path); filler != Nothing {
				want = space.Fillers.Vectors.RawRowView(filler)
			}
			if got := space.Unbind(pattern, path); !floats.EqualApprox(got, want, 1e-9) || space.Nearest(got) != s.At(path) {
				t.Errorf("%s at %v: got %v, want %v", text, path, got, want)
			}
		}
	}
}

func TestRecoveryAgreesWithNoiseOnEveryUnit(t *testing.T) {
	s, space := distributed(t, "[S [NP Kim] [VP sleeps]]", 0.5)
	random := rand.New(rand.NewPCG(2, 1))
	const trials, deviation = 2000, 0.3
	right := 0.0
	for range trials {
		pattern := space.Noise(random)
		pattern.Scale(deviation, pattern)
		pattern.Add(pattern, space.Encode(s.Bindings...))
		for _, b := range s.Bindings {
			if space.Nearest(space.Unbind(pattern, b.Path)) == b.Filler {
				right += 1.0 / trials / float64(len(s.Bindings))
			}
		}
	}
	got := space.Recovery(s.Bindings, []float64{0, deviation}, trials, random)
	if got[0] != 1 || math.Abs(got[1]-right) > 0.02 || right > 0.95 {
		t.Errorf("recovery is %v, want 1 and about %.3f", got, right)
	}
}

func TestChangeTurnsLocalPatternsIntoDistributedOnes(t *testing.T) {
	s, space := distributed(t, "[S [NP Kim] [VP sleeps]]", 0.4)
	flat := func(space Space) *mat.VecDense {
		values := mat.DenseCopyOf(space.Encode(s.Bindings...).T()).RawMatrix().Data
		return mat.NewVecDense(len(values), values)
	}
	local := flat(Space{space.Shape, Local(len(s.Fillers)), Local(2)})
	q, inverse := space.Change()
	var there, back mat.VecDense
	there.MulVec(q, local)
	back.MulVec(inverse, &there)
	if !mat.EqualApprox(&there, flat(space), 1e-12) || !mat.EqualApprox(&back, local, 1e-12) {
		t.Error("Q and its inverse do not turn one pattern into the other")
	}
}
