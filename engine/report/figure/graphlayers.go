package figure

import (
	"math"
	"math/rand/v2"
	"slices"

	"harmonium/engine/report"
)

// layering lays out one connected part of a graph, after Sugiyama, Tagawa and
// Toda (1981): levels, then an order within each, then coordinates.
type layering struct {
	all   []report.Edge
	nodes []int // parents before children
	edges []int
	rows  [][]*slot
	// paths has the slots that each of the edges visits.
	paths [][]*slot
	w, h  float64
}

// slot is a place in a row: a node, or a lane through which edges pass.
type slot struct {
	node        int // -1 for a lane
	row, place  int
	up, down    []*slot
	x, w        float64 // x is the centre
	top, bottom float64
	key         float64
}

// components splits a graph up. Edges that would close a cycle are left out.
func components(g report.Graph) []*layering {
	children, neighbours := make([][]int, len(g.Nodes)), make([][]int, len(g.Nodes))
	for _, e := range g.Edges {
		children[e.From] = append(children[e.From], e.To)
		neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], e.To), append(neighbours[e.To], e.From)
	}
	var parts []*layering
	partOf := make([]*layering, len(g.Nodes))
	var spread func(v int)
	spread = func(v int) {
		if partOf[v] == nil {
			partOf[v] = parts[len(parts)-1]
			for _, w := range neighbours[v] {
				spread(w)
			}
		}
	}
	for v := range g.Nodes {
		if partOf[v] == nil {
			parts = append(parts, &layering{all: g.Edges})
			spread(v)
		}
	}
	seen, finished := make([]bool, len(g.Nodes)), make([]int, len(g.Nodes))
	var descend func(v int)
	descend = func(v int) {
		if !seen[v] {
			seen[v] = true
			for _, w := range slices.Backward(children[v]) {
				descend(w)
			}
			finished[v] = len(partOf[v].nodes)
			partOf[v].nodes = append(partOf[v].nodes, v)
		}
	}
	for v := range slices.Backward(g.Nodes) {
		descend(v)
	}
	for _, part := range parts {
		slices.Reverse(part.nodes)
	}
	for i, e := range g.Edges {
		if finished[e.From] > finished[e.To] {
			partOf[e.From].edges = append(partOf[e.From].edges, i)
		}
	}
	return parts
}

// A graph with fewEdges has a lane for each, and is worth several attempts and some polish.
const (
	fewEdges = 24
	attempts = 10
)

func (l *layering) small() bool { return len(l.edges) <= fewEdges }

func (l *layering) arrange(names []name, room float64) {
	finish := func(l *layering) {
		if l.order(); l.small() && len(slices.Concat(l.rows...)) <= 2*fewEdges {
			l.polish(room)
		}
		l.position(names, room)
	}
	l.build(l.levels(), names)
	if finish(l); l.w <= room+0.01 {
		return
	}
	levels := make([][]int, len(l.rows))
	for _, s := range slices.Concat(l.rows...) {
		if s.node >= 0 {
			levels[s.row] = append(levels[s.row], s.node)
		}
	}
	random, least := rand.New(rand.NewPCG(1, 1)), math.Inf(1)
	for range attempts {
		try := *l
		try.stagger(levels, names, room)
		finish(&try)
		if cost := try.cost(room); cost < least {
			*l, least = try, cost
		}
		if !l.small() {
			return
		}
		for _, level := range levels {
			random.Shuffle(len(level), func(i, j int) { level[i], level[j] = level[j], level[i] })
		}
	}
}

// levels puts each node as high as it can stand, then lowers those whose edges that shortens.
func (l *layering) levels() [][]int {
	level, parents, children := map[int]int{}, map[int]int{}, map[int][]int{}
	for _, i := range l.edges {
		e := l.all[i]
		children[e.From] = append(children[e.From], e.To)
		parents[e.To]++
	}
	depth := 0
	for _, v := range l.nodes {
		depth = max(depth, level[v])
		for _, w := range children[v] {
			level[w] = max(level[w], level[v]+1)
		}
	}
	for _, v := range slices.Backward(l.nodes) {
		if len(children[v]) > parents[v] {
			level[v] = level[slices.MinFunc(children[v], func(a, b int) int { return level[a] - level[b] })] - 1
		}
	}
	levels := make([][]int, depth+1)
	for _, v := range l.nodes {
		levels[level[v]] = append(levels[level[v]], v)
	}
	return levels
}

// build makes the rows. In a large graph, edges of one look that head for one
// node share their lanes, which keeps it narrow and still says what leads where.
func (l *layering) build(rows [][]int, names []name) {
	l.rows, l.paths = make([][]*slot, len(rows)), nil
	add := func(s *slot) *slot {
		l.rows[s.row] = append(l.rows[s.row], s)
		return s
	}
	slots := map[int]*slot{}
	for r, row := range rows {
		for _, v := range row {
			slots[v] = add(&slot{node: v, row: r, w: names[v].W})
		}
	}
	link := func(above, below *slot) { above.down, below.up = append(above.down, below), append(below.up, above) }
	chains := map[report.Edge][]*slot{} // upwards from the node that they head for
	for _, i := range l.edges {
		kind := l.all[i]
		from, to := slots[kind.From], slots[kind.To]
		if !l.small() {
			kind.From = 0
		}
		chain := chains[kind]
		if chain == nil {
			chain = []*slot{to}
		}
		for len(chain) < to.row-from.row {
			lane := add(&slot{node: -1, row: to.row - len(chain)})
			link(lane, chain[len(chain)-1])
			chain = append(chain, lane)
		}
		chains[kind] = chain
		path := append(slices.Clone(chain[:to.row-from.row]), from)
		slices.Reverse(path)
		link(from, path[1])
		l.paths = append(l.paths, path)
	}
}

// stagger deals the nodes of each level that is too wide onto several rows.
func (l *layering) stagger(levels [][]int, names []name, room float64) {
	splits := make([]int, len(levels))
	for i, level := range levels {
		width := 0.0
		for _, v := range level {
			width += names[v].W
		}
		splits[i] = min(int(width/max(room, 1))+1, len(level))
	}
	for again := true; again; {
		var rows [][]int
		var levelOf []int
		var used []float64
		for i, level := range levels {
			dealt, widths := make([][]int, splits[i]), make([]float64, splits[i])
			for _, v := range level {
				r := slices.Index(widths, slices.Min(widths))
				dealt[r], widths[r] = append(dealt[r], v), widths[r]+names[v].W+nodeGap
			}
			rows, used, levelOf = append(rows, dealt...), append(used, widths...), append(levelOf, slices.Repeat([]int{i}, splits[i])...)
		}
		l.build(rows, names)
		crowded := map[int]bool{}
		for r, row := range l.rows {
			// More rows cannot help one that is mostly lanes.
			if rowWidth(row) > room && len(rows[r]) > 1 && used[r] > room/2 {
				crowded[levelOf[r]] = true
			}
		}
		for i := range crowded {
			splits[i] = min(splits[i]+1+splits[i]/8, len(levels[i]))
		}
		again = len(crowded) > 0
	}
}

// spacing is the least distance between the centres of neighbours.
func spacing(a, b *slot) float64 {
	switch {
	case a.node < 0 && b.node < 0:
		return laneGap - 2
	case a.node < 0 || b.node < 0:
		return (a.w+b.w)/2 + laneGap
	}
	return (a.w+b.w)/2 + nodeGap
}

func rowWidth(row []*slot) float64 {
	width := 0.0
	for i, s := range row {
		if i > 0 {
			width += spacing(row[i-1], s)
		}
		if i == 0 {
			width += s.w/2 + 1
		}
		if i == len(row)-1 {
			width += s.w/2 + 1
		}
	}
	return width
}
