package space

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

func TestComponentsAgreeWithGonum(t *testing.T) {
	rng, data := rand.New(rand.NewPCG(1, 2)), mat.NewDense(40, 6, nil)
	data.Apply(func(_, j int, _ float64) float64 { return 3 + rng.NormFloat64()*float64(1+j) }, data)
	var points [][]float64
	for i := range 40 {
		points = append(points, data.RawRowView(i))
	}
	var pc stat.PC
	var vectors mat.Dense
	pc.PrincipalComponents(data, nil)
	pc.VectorsTo(&vectors)
	got, variances := Principal(points, 2), pc.VarsTo(nil)
	for k, axis := range got.Axes {
		if along := math.Abs(floats.Dot(axis, mat.Col(nil, k, &vectors))); along < 1-1e-9 || math.Abs(got.Shares[k]-variances[k]/floats.Sum(variances)) > 1e-9 {
			t.Errorf("axis %d: cosine %v, share %v", k, along, got.Shares[k])
		}
	}
}

func TestPointsWithoutVarianceProjectToZero(t *testing.T) {
	for _, points := range [][][]float64{{{1, 2}}, {{0.1, 0.7}, {0.1, 0.7}, {0.1, 0.7}}, {{0}, {1}}} {
		if c := Principal(points, 2); c.Project(points[0])[1] != 0 || c.Shares[1] != 0 {
			t.Errorf("%v: %+v", points, c)
		}
	}
}

func heights(c *Cluster) []float64 {
	if c.Left == nil {
		return nil
	}
	return slices.Concat(heights(c.Left), heights(c.Right), []float64{c.Height})
}

func TestClustersAgreeWithSciPy(t *testing.T) {
	points := [][]float64{{0, 0}, {1, 0.2}, {5, 5}, {6, 4.5}, {2.5, 3}, {9, 0}, {0.3, 1.9}}
	for linkage, want := range map[Linkage][]float64{
		Ward:     {1.019804, 1.118034, 2.091252, 3.787039, 6.812978, 11.149685},
		Average:  {1.019804, 1.118034, 1.881008, 3.180425, 5.789834, 7.479653},
		Complete: {1.019804, 1.118034, 1.923538, 3.807887, 7.158911, 9.0},
		Single:   {1.019804, 1.118034, 1.838478, 2.459675, 3.201562, 5.408327},
	} {
		got := heights(Agglomerate(points, linkage))
		if slices.Sort(got); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("%s: %v, want %v", linkage, got, want)
		}
	}
	tree := Agglomerate(points, Ward)
	if parts := tree.Cut(3); len(parts) != 3 || !slices.Equal(parts[2].Points, []int{5}) || len(tree.Cut(99)) != len(points) {
		t.Errorf("cut into %v", parts)
	}
}
