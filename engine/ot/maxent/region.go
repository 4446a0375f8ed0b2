package maxent

import (
	"slices"

	"harmonium/engine/indices"
)

// region is the set of weights that are allowed. Every limit on it says that
// one weight is at least another, where the position after the last weight
// stands for zero. So the limits in force at a point form a forest, and the
// weights in each of its trees move as one.
type region struct {
	zero   int
	limits []limit
}

type limit struct {
	higher, lower int
	// equal holds the two together. Such limits come first.
	equal bool
}

// repair moves weights, which end with the zero, into the region by raising those that are too low.
func (r region) repair(w []float64) {
	for moved := true; moved; {
		moved = false
		for _, l := range r.limits {
			if w[l.higher] < w[l.lower] || l.equal && w[l.higher] != w[l.lower] {
				top := max(w[l.higher], w[l.lower])
				w[l.higher], w[l.lower], moved = top, top, true
			}
		}
	}
	for k := range w {
		w[k] -= w[r.zero]
	}
}

// face is a forest of limits that are held as equalities.
type face struct {
	region
	held   []int
	parent []int
}

func (r region) newFace(limits []int) *face {
	f := &face{region: r, parent: indices.UpTo(r.zero + 1)}
	for _, i := range limits {
		f.hold(i)
	}
	return f
}

// faceAt holds every limit that the weights touch.
func (r region) faceAt(w []float64) *face {
	f := r.newFace(nil)
	for i, l := range r.limits {
		if w[l.higher] == w[l.lower] {
			f.hold(i)
		}
	}
	return f
}

// root returns the last member of a weight's tree, which is the zero if that belongs to it.
func (f *face) root(k int) int {
	for f.parent[k] != k {
		f.parent[k] = f.parent[f.parent[k]]
		k = f.parent[k]
	}
	return k
}

func (f *face) hold(i int) {
	if a, b := f.root(f.limits[i].higher), f.root(f.limits[i].lower); a != b {
		f.parent[min(a, b)], f.held = max(a, b), append(f.held, i)
	}
}

// trees numbers the n trees that are free to move. A weight held at zero gets -1.
func (f *face) trees() (tree []int, n int) {
	tree = make([]int, f.zero+1)
	tree[f.zero] = -1
	for k := f.zero - 1; k >= 0; k-- {
		if root := f.root(k); root == k {
			tree[k] = n
			n++
		} else {
			tree[k] = tree[root]
		}
	}
	return tree[:f.zero], n
}

// forces returns each limit's Lagrange multiplier: how hard a gradient presses against it.
func (f *face) forces(gradient []float64) []float64 {
	forces, load := make([]float64, len(f.limits)), append(slices.Clone(gradient), 0)
	// Leaves are plucked one by one. A leaf's only limit is the XOR of those that it ever had and lost.
	degree, only := make([]int, f.zero+1), make([]int, f.zero+1)
	link := func(i, change int) {
		for _, k := range [...]int{f.limits[i].higher, f.limits[i].lower} {
			degree[k] += change
			only[k] ^= i
		}
	}
	for _, i := range f.held {
		link(i, 1)
	}
	for k := range f.zero {
		for k != f.zero && degree[k] == 1 {
			i := only[k]
			next := f.limits[i].lower
			if forces[i] = load[k]; next == k {
				next, forces[i] = f.limits[i].higher, -load[k]
			}
			link(i, -1)
			load[next] += load[k]
			k = next
		}
	}
	return forces
}
