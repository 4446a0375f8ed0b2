package figure

import (
	"math"
	"slices"

	"harmonium/engine/report/scene"
)

// spread gives the slots their x, and returns the sum of the squares of the edges' widths.
func (l *layering) spread(room float64, sweeps int) (slant float64) {
	widest := 0.0
	for _, row := range l.rows {
		widest = max(widest, rowWidth(row))
	}
	room = max(room, widest)
	// Spare room goes between the names.
	stretch := min(room/widest, 1.2)
	slots := slices.Concat(l.rows...)
	for _, s := range slots {
		s.x = room / 2
	}
	for sweep := range sweeps {
		for r := range l.rows {
			if sweep%2 == 1 {
				r = len(l.rows) - 1 - r
			}
			settle(l.rows[r], room, stretch)
		}
	}
	for _, s := range slots {
		for _, above := range s.up {
			slant += (s.x - above.x) * (s.x - above.x)
		}
	}
	return slant
}

// position gives the slots their coordinates.
func (l *layering) position(names []name, room float64) {
	l.spread(room, 16)
	left, right := math.Inf(1), 0.0
	for _, row := range l.rows {
		for _, s := range row {
			left, right = min(left, s.x-s.w/2-1), max(right, s.x+s.w/2+1)
		}
	}
	l.w, l.h = right-left, 0
	for _, row := range l.rows {
		height, reach := 0.0, 0.0
		for _, s := range row {
			s.x -= left
			if s.node >= 0 {
				height = max(height, names[s.node].H)
			}
			for _, above := range s.up {
				reach = max(reach, math.Abs(above.x-s.x))
			}
		}
		if l.h > 0 {
			l.h += math.Round(min(22+reach/7, 80)) // a far-reaching edge needs height, or it lies flat
		}
		for _, s := range row {
			s.top, s.bottom = l.h, l.h+height
		}
		l.h += height
	}
}

// settle moves a row's slots towards their neighbours above and below.
func settle(row []*slot, room, stretch float64) {
	wishes := make([]wish, len(row))
	for i, s := range row {
		sum, total := s.x*0.01, 0.01
		for _, side := range [][]*slot{s.up, s.down} {
			for _, n := range side {
				weight := 1.0
				if s.node < 0 && n.node < 0 {
					weight = 4 // long edges should run straight
				}
				sum, total = sum+n.x*weight, total+weight
			}
		}
		wishes[i] = wish{sum / total, total, spacing(row[max(i-1, 0)], s) * stretch}
	}
	for i, x := range spaced(wishes, row[0].w/2+1, room-row[len(row)-1].w/2-1) {
		row[i].x = x
	}
}

// route moves the part to at, and fills in its names' places and its edges' routes.
func (l *layering) route(at scene.Point, names []name, routes [][]scene.Point) {
	for _, row := range l.rows {
		for _, s := range row {
			s.x, s.top, s.bottom = s.x+at.X, s.top+at.Y, s.bottom+at.Y
			if s.node >= 0 {
				n := &names[s.node]
				n.X, n.Y = s.x-n.W/2, (s.top+s.bottom-n.H)/2
			}
		}
	}
	for i, path := range l.paths {
		routes[l.edges[i]] = rounded(l.corners(path))
	}
}

// corners returns the points at which an edge starts, turns and ends.
func (l *layering) corners(path []*slot) []scene.Point {
	from, to := path[0], path[len(path)-1]
	rows := l.rows[from.row+1 : to.row]
	points := []scene.Point{{X: port(from, to), Y: from.bottom + 2}, {X: port(to, from), Y: to.top - 1}}
	if !blocked(points[0], points[1], rows) {
		return points
	}
	// Within a row an edge keeps to its lane, so it meets no name.
	points = []scene.Point{{X: port(from, path[1]), Y: from.bottom + 2}}
	for _, lane := range path[1 : len(path)-1] {
		points = append(points, scene.Point{X: lane.x, Y: lane.top + 3}, scene.Point{X: lane.x, Y: lane.bottom - 2})
	}
	points = append(points, scene.Point{X: port(to, path[len(path)-2]), Y: to.top - 1})
	// Where lanes are not shared, it may cut any corner that no name is in.
	for i := 1; l.small() && i < len(points)-1; i++ {
		if !blocked(points[i-1], points[i+1], rows) {
			points, i = slices.Delete(points, i, i+1), max(i-2, 0)
		}
	}
	return points
}

// cost is lower for a better drawing: short straight edges that do not cross, in the room that there is.
func (l *layering) cost(room float64) float64 {
	cost := l.h + 200*float64(l.crossings()) + 20*max(l.w-room, 0)
	for _, path := range l.paths {
		points := l.corners(path)
		for i := 1; i < len(points); i++ {
			cost += 30 + points[i].Distance(points[i-1])
		}
		cost -= 0.8 * points[0].Distance(points[len(points)-1])
	}
	return cost
}

// port is where an edge to other meets a name: a little to that side, so that edges fan out.
func port(s, other *slot) float64 {
	return s.x + min(s.w*0.5, 22)*math.Tanh((other.x-s.x)/100)
}

// blocked reports whether the straight line down from a to b comes near a name in some rows.
func blocked(a, b scene.Point, rows [][]*slot) bool {
	for _, row := range rows {
		top, bottom := max(row[0].top, a.Y), min(row[0].bottom, b.Y)
		x0, x1 := between(a, b, (top-a.Y)/(b.Y-a.Y)).X, between(a, b, (bottom-a.Y)/(b.Y-a.Y)).X
		for _, s := range row {
			if top < bottom && s.node >= 0 && max(x0, x1) > s.x-s.w/2-4 && min(x0, x1) < s.x+s.w/2+4 {
				return true
			}
		}
	}
	return false
}

// rounded replaces each corner with a short parabola.
func rounded(points []scene.Point) []scene.Point {
	const radius, steps = 9, 4
	out := []scene.Point{points[0]}
	for i := 1; i < len(points)-1; i++ {
		before, corner, after := points[i-1], points[i], points[i+1]
		if corner.DistanceToSegment(before, after) < 0.5 {
			out = append(out, corner)
			continue
		}
		a := towards(corner, before, min(radius, corner.Distance(before)/2))
		b := towards(corner, after, min(radius, corner.Distance(after)/2))
		for step := range steps + 1 {
			t := float64(step) / steps
			out = append(out, between(between(a, corner, t), between(corner, b, t), t))
		}
	}
	return append(out, points[len(points)-1])
}
