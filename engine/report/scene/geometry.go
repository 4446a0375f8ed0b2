package scene

import "math"

// Distance returns how far q is from p.
func (p Point) Distance(q Point) float64 {
	dx, dy := q.X-p.X, q.Y-p.Y
	return math.Sqrt(dx*dx + dy*dy)
}

// DistanceToSegment returns how far p is from the nearest point between a and b.
func (p Point) DistanceToSegment(a, b Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	t := min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/(dx*dx+dy*dy+1e-12), 0), 1)
	return p.Distance(Point{a.X + t*dx, a.Y + t*dy})
}
