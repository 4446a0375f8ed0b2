package space

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Linkage says how far apart two clusters are.
type Linkage string

// The linkages, as SciPy defines them.
const (
	Ward     Linkage = "ward"     // by how much joining them would add to the variance
	Average  Linkage = "average"  // the mean distance between their points
	Complete Linkage = "complete" // the greatest
	Single   Linkage = "single"   // the least
)

// Cluster is a point, or two clusters joined.
type Cluster struct {
	// Points are indices, in the order of the tree's leaves.
	Points []int
	// Left and Right are nil for a single point.
	Left, Right *Cluster
	// Height is the distance at which they were joined.
	Height float64
}

// Agglomerate joins the nearest two clusters until one is left. It needs at
// least one point, and time and memory that grow with the square of their number.
func Agglomerate(points [][]float64, linkage Linkage) *Cluster {
	clusters, distance := make([]*Cluster, len(points)), make([][]float64, len(points))
	for i, p := range points {
		clusters[i], distance[i] = &Cluster{Points: []int{i}}, make([]float64, len(points))
		for j := range i {
			distance[i][j] = floats.Distance(p, points[j], 2)
			distance[j][i] = distance[i][j]
		}
	}
	// Following nearest neighbours leads to a pair that are each other's, and may be joined.
	var chain []int
	for left := len(points); left > 1; {
		if len(chain) == 0 {
			chain = append(chain, 0)
		}
		a, before := chain[len(chain)-1], -1
		if len(chain) > 1 {
			before = chain[len(chain)-2]
		}
		b := before
		for i, c := range clusters {
			if c != nil && i != a && (b < 0 || distance[a][i] < distance[a][b]) {
				b = i
			}
		}
		if b != before {
			chain = append(chain, b)
			continue
		}
		a, b = min(a, b), max(a, b)
		for i, c := range clusters {
			if c != nil && i != a && i != b {
				distance[a][i] = linkage.joined(distance[a][i], distance[b][i], distance[a][b], clusters[a].size(), clusters[b].size(), c.size())
				distance[i][a] = distance[a][i]
			}
		}
		clusters[a] = &Cluster{slices.Concat(clusters[a].Points, clusters[b].Points), clusters[a], clusters[b], distance[a][b]}
		clusters[b], chain, left = nil, chain[:len(chain)-2], left-1
	}
	return clusters[0]
}

func (c *Cluster) size() float64 { return float64(len(c.Points)) }

// joined is the distance to c from a and b together (Lance and Williams 1967).
func (l Linkage) joined(ac, bc, ab, a, b, c float64) float64 {
	switch l {
	case Average:
		return (a*ac + b*bc) / (a + b)
	case Complete:
		return max(ac, bc)
	case Single:
		return min(ac, bc)
	}
	return math.Sqrt(max(((a+c)*ac*ac+(b+c)*bc*bc-c*ab*ab)/(a+b+c), 0))
}

// Cut splits the tree at its highest joins, into at most so many clusters.
func (c *Cluster) Cut(most int) []*Cluster {
	parts := []*Cluster{c}
	for len(parts) < most {
		top := -1
		for i, p := range parts {
			if p.Left != nil && (top < 0 || p.Height > parts[top].Height) {
				top = i
			}
		}
		if top < 0 {
			break
		}
		parts = slices.Replace(parts, top, top+1, parts[top].Left, parts[top].Right)
	}
	return parts
}
