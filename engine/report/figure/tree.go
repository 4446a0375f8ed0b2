package figure

import (
	"math"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

const (
	treeText  = 16
	treeLevel = 44
	treeGap   = 14
	leafPitch = 16
)

// subtree is a node whose children are placed. Its outline has the reach, from its own centre, of each level.
type subtree struct {
	node     *report.Node
	children []subtree
	// x is its distance from its parent's centre.
	x       float64
	outline []span
}

// arranged packs subtrees as closely as their outlines allow (Reingold and Tilford 1981).
func arranged(n *report.Node) subtree {
	label := n.Label.With(styled.Serif)
	if n.Marked {
		label = label.With(styled.Bold)
	}
	half := typeset.Width(label, treeText) / 2
	t, below := subtree{node: n}, []span(nil)
	for _, child := range n.Children {
		c := arranged(child)
		for level := range min(len(below), len(c.outline)) {
			c.x = max(c.x, below[level].hi+treeGap-c.outline[level].lo)
		}
		for level, reach := range c.outline {
			if level == len(below) {
				below = append(below, noSpan())
			}
			below[level].include(c.x+reach.lo, c.x+reach.hi)
		}
		t.children = append(t.children, c)
	}
	t.outline = []span{{-half, half}}
	if len(t.children) > 0 {
		middle := t.children[len(t.children)-1].x / 2
		for i := range t.children {
			t.children[i].x -= middle
		}
		for _, reach := range below {
			t.outline = append(t.outline, span{reach.lo - middle, reach.hi - middle})
		}
	}
	return t
}

func tree(root *report.Node, s Style) scene.Scene {
	t, reach := arranged(root), noSpan()
	for _, level := range t.outline {
		reach.include(level.lo, level.hi)
	}
	out := scene.Scene{W: math.Ceil(reach.hi-reach.lo) + 8, H: float64(len(t.outline)-1)*treeLevel + 24}
	var draw func(t subtree, at scene.Point)
	draw = func(t subtree, at scene.Point) {
		text, ink := t.node.Label.With(styled.Serif), s.Ink
		switch {
		case t.node.Marked:
			text, ink = text.With(styled.Bold), s.Alert
		case t.node.Faint:
			ink = mix(s.Paper, s.Muted, 0.7)
		case len(t.children) == 0:
			text, ink = text.With(styled.Italic), s.Accent
		}
		out.Add(s.Place(text, scene.Rect{X: at.X, Y: at.Y}, Centre, treeText, ink))
		for _, c := range t.children {
			to := scene.Point{X: at.X + c.x, Y: at.Y + treeLevel}
			branch := segment(scene.Point{X: at.X, Y: at.Y + 11}, scene.Point{X: to.X, Y: to.Y - 11}, s.Ink, 1.1)
			if c.node.Faint {
				branch.Stroke, branch.Dashes = s.Muted, []float64{3, 3}
			}
			out.Add(branch)
			draw(c, to)
		}
	}
	draw(t, scene.Point{X: 4 - reach.lo, Y: 12})
	return out
}

func dendrogram(root *report.Node, s Style, w float64) scene.Scene {
	var names []styled.Text
	highest := 1e-12
	var survey func(*report.Node)
	survey = func(n *report.Node) {
		if highest = max(highest, n.Height); len(n.Children) == 0 {
			names = append(names, n.Label)
		}
		for _, c := range n.Children {
			survey(c)
		}
	}
	survey(root)
	out := scene.Scene{W: min(w, 520)}
	leaves := out.W - widestOf(names, plotText, out.W/2) - 8
	var draw func(*report.Node) scene.Point
	draw = func(n *report.Node) scene.Point {
		if len(n.Children) == 0 {
			ink := s.Ink
			if n.Marked {
				ink = s.Alert
			}
			out.Add(s.Place(Shortened(n.Label, plotText, out.W/2), scene.Rect{X: leaves + 5, Y: out.H, H: leafPitch}, Left, plotText, ink))
			out.H += leafPitch
			return scene.Point{X: leaves, Y: out.H - leafPitch/2}
		}
		x, reach := leaves-(leaves-2)*n.Height/highest, noSpan()
		for _, c := range n.Children {
			at := draw(c)
			reach.include(at.Y, at.Y)
			out.Add(scene.Box{Rect: scene.Rect{X: x, Y: at.Y, W: max(at.X-x, 0), H: 1}, Color: s.Muted})
		}
		out.Add(scene.Box{Rect: scene.Rect{X: x, Y: reach.lo, W: 1, H: reach.hi - reach.lo + 1}, Color: s.Muted})
		return scene.Point{X: x, Y: (reach.lo + reach.hi) / 2}
	}
	draw(root)
	return out
}
