package tensor

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Basis is a set of independent vectors of length 1, one to a row, with the duals that tell them apart:
// a vector's dot product is 1 with its own dual and 0 with every other.
type Basis struct {
	Vectors, Duals *mat.Dense
}

// Local gives each of n things a unit of its own.
func Local(n int) Basis { return alike(n, 0) }

// alike returns n vectors of which any two have the given cosine, which is at least 0 and below 1.
// They are the rows of the Cholesky factor of their dot products.
func alike(n int, cosine float64) Basis {
	products := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range i {
			products.SetSym(i, j, cosine)
		}
		products.SetSym(i, i, 1)
	}
	var cholesky mat.Cholesky
	cholesky.Factorize(products)
	var lower, inverse mat.TriDense
	cholesky.LTo(&lower)
	_ = inverse.InverseTri(&lower) // its diagonal is at least √(1 − cosine)
	return Basis{mat.DenseCopyOf(&lower), mat.DenseCopyOf(inverse.T())}
}

// Distributed spreads each of n things over all n units, so that any two have the given cosine.
func Distributed(n int, cosine float64, random *rand.Rand) Basis {
	var qr mat.QR
	qr.Factorize(gaussian(n, n, random))
	var rotation, vectors, duals mat.Dense
	qr.QTo(&rotation)
	b := alike(n, cosine)
	vectors.Mul(b.Vectors, &rotation)
	duals.Mul(b.Duals, &rotation)
	return Basis{&vectors, &duals}
}

func gaussian(rows, columns int, random *rand.Rand) *mat.Dense {
	values := make([]float64, rows*columns)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return mat.NewDense(rows, columns, values)
}

// A Space has vectors for the fillers, and for a step to each child. Its patterns are matrices with a row for each
// filler unit and a column for each role unit.
type Space struct {
	Shape
	Fillers, Steps Basis
}

// Role returns the vector of a position: the tensor product of the steps that lead to it.
func (s Space) Role(path Path) []float64 { return s.product(s.Steps.Vectors, path) }

// Unbinder returns the vector that picks out a position's role from all the others.
func (s Space) Unbinder(path Path) []float64 { return s.product(s.Steps.Duals, path) }

func (s Space) product(steps *mat.Dense, path Path) []float64 {
	block := mat.NewDense(1, 1, []float64{1})
	for _, child := range path {
		var longer mat.Dense
		longer.Kronecker(block, steps.RowView(child).T())
		block = &longer
	}
	role := make([]float64, s.Units())
	copy(role[s.Offset(len(path)):], block.RawRowView(0))
	return role
}

// Encode returns the sum of filler ⊗ role over some bindings.
func (s Space) Encode(bindings ...Binding) *mat.Dense {
	fillers, _ := s.Fillers.Vectors.Dims()
	pattern := mat.NewDense(fillers, s.Units(), nil)
	for _, b := range bindings {
		role := s.Role(b.Path)
		for unit, activity := range s.Fillers.Vectors.RawRowView(b.Filler) {
			floats.AddScaled(pattern.RawRowView(unit), activity, role)
		}
	}
	return pattern
}

// Unbind returns the filler vector that a pattern holds in a position. Without noise it is exact.
func (s Space) Unbind(pattern *mat.Dense, path Path) []float64 {
	var filler mat.VecDense
	filler.MulVec(pattern, mat.NewVecDense(s.Units(), s.Unbinder(path)))
	return filler.RawVector().Data
}

// Nearest returns the filler whose vector is closest, or Nothing if the zero vector is closer still.
func (s Space) Nearest(vector []float64) int {
	// Fillers have length 1, so one is nearer than zero when its dot product exceeds ½.
	nearest, best := Nothing, 0.5
	for filler := range vector {
		if dot := floats.Dot(vector, s.Fillers.Vectors.RawRowView(filler)); dot > best {
			nearest, best = filler, dot
		}
	}
	return nearest
}

// Noise returns a pattern of independent normal values, with standard deviation 1.
func (s Space) Noise(random *rand.Rand) *mat.Dense {
	fillers, _ := s.Fillers.Vectors.Dims()
	return gaussian(fillers, s.Units(), random)
}

// Recovery estimates, for each standard deviation of noise on every unit, the share of bindings whose filler is
// still the nearest after unbinding.
func (s Space) Recovery(bindings []Binding, deviations []float64, trials int, random *rand.Rand) []float64 {
	fillers, _ := s.Fillers.Vectors.Dims()
	shares := make([]float64, len(deviations))
	noisy := make([]float64, fillers)
	for _, b := range bindings {
		// Unbinding is linear, so it turns noise on every unit into noise on the filler, scaled by the unbinder's length.
		gain := floats.Norm(s.Unbinder(b.Path), 2)
		for range trials {
			noise := gaussian(1, fillers, random).RawRowView(0)
			for i, deviation := range deviations {
				floats.AddScaledTo(noisy, s.Fillers.Vectors.RawRowView(b.Filler), gain*deviation, noise)
				if s.Nearest(noisy) == b.Filler {
					shares[i]++
				}
			}
		}
	}
	floats.Scale(1/math.Max(1, float64(trials*len(bindings))), shares)
	return shares
}

// Change returns the matrix Q that turns a local pattern into this space's, and its inverse. Patterns are flattened
// position by position. With W′ = Q⁻ᵀWQ⁻¹ and b′ = Q⁻ᵀb, the pattern Qa has the Harmony that a had.
func (s Space) Change() (q, inverse *mat.Dense) {
	roles, unbinders := mat.NewDense(s.Units(), s.Units(), nil), mat.NewDense(s.Units(), s.Units(), nil)
	for i, path := range s.Paths() {
		roles.SetCol(i, s.Role(path))
		unbinders.SetRow(i, s.Unbinder(path))
	}
	q, inverse = new(mat.Dense), new(mat.Dense)
	q.Kronecker(roles, s.Fillers.Vectors.T())
	inverse.Kronecker(unbinders, s.Fillers.Duals)
	return q, inverse
}
