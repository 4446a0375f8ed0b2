package export

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// numbers returns what a figure shows as a table, with each number written by format.
func numbers(f report.Figure, format func(float64) styled.Text) (t report.Table) {
	switch f := f.(type) {
	case report.Graph:
		return edges(f)
	case report.Plot:
		return points(f, format)
	case report.Network:
		return links(f, format)
	case report.HeatMap:
		return matrix(f, format)
	case report.Plane:
		t.Columns = []report.Column{{Head: "point"}, {Head: styled.Literal(cmp.Or(f.XLabel, "x")), Numeric: true}, {Head: styled.Literal(cmp.Or(f.YLabel, "y")), Numeric: true}, {Head: "group"}}
		for i, d := range slices.Concat(f.Dots, f.Path) {
			group := nameOr(f.Groups, d.Group, styled.Integer(d.Group))
			if i >= len(f.Dots) {
				group = "path"
			}
			t.Rows = append(t.Rows, []styled.Text{cmp.Or(d.Label, styled.Integer(i+1)), format(d.X), format(d.Y), group})
		}
	case report.Tree:
		t.Columns, t.Rows = []report.Column{{}}, [][]styled.Text{{bracketed(f.Root)}}
	}
	return t
}

func exact(v float64) styled.Text {
	switch size := math.Abs(v); {
	case !finite(v):
		return ""
	case size >= 1 && size < 1e15:
		return styled.Text(strconv.FormatFloat(v, 'f', -1, 64))
	}
	return styled.Text(strconv.FormatFloat(v, 'g', -1, 64))
}

func nameOr(names []styled.Text, i int, otherwise styled.Text) styled.Text {
	if i >= 0 && i < len(names) {
		return cmp.Or(names[i], otherwise)
	}
	return otherwise
}

func bracketed(n *report.Node) styled.Text {
	if n == nil {
		return ""
	}
	if len(n.Children) == 0 {
		return n.Label
	}
	var parts []styled.Text
	if n.Label != "" {
		parts = append(parts, n.Label)
	}
	for _, child := range n.Children {
		parts = append(parts, bracketed(child))
	}
	return "[" + styled.Join(parts, " ") + "]"
}

func edges(g report.Graph) report.Table {
	t := report.Table{Columns: []report.Column{{Head: "from"}, {Head: "to"}, {Head: "remark"}}}
	linked := make([]bool, len(g.Nodes))
	for _, e := range g.Edges {
		t.Rows = append(t.Rows, []styled.Text{g.Nodes[e.From], g.Nodes[e.To], styled.Text(edgeRemark(e))})
		linked[e.From], linked[e.To] = true, true
	}
	for i, node := range g.Nodes {
		if !linked[i] {
			t.Rows = append(t.Rows, []styled.Text{node, "", "unconnected"})
		}
	}
	return t
}

// points has a row for each point of a plot, unthinned.
func points(p report.Plot, format func(float64) styled.Text) report.Table {
	t := report.Table{Columns: []report.Column{{Head: "series"}, {Head: styled.Literal(cmp.Or(p.XLabel, "x"))}, {Head: styled.Literal(cmp.Or(p.YLabel, "y"))}}}
	if slices.ContainsFunc(p.Series, func(s report.Series) bool { return len(s.Spread) > 0 }) {
		t.Columns = append(t.Columns, report.Column{Head: "spread"})
	}
	at := func(values []float64, i int) styled.Text {
		if i >= len(values) {
			return ""
		}
		return format(values[i])
	}
	for _, s := range p.Series {
		for i, x := range s.X {
			row := []styled.Text{s.Name, at(s.X, i), at(s.Y, i), at(s.Spread, i)}
			if x >= 0 && x < float64(len(p.Categories)) && x == math.Trunc(x) {
				row[1] = p.Categories[int(x)]
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

// links has a row for each unit of a network, and then for each link.
func links(n report.Network, format func(float64) styled.Text) report.Table {
	t := report.Table{Columns: []report.Column{{Head: "unit"}, {Head: "activation", Numeric: true}, {Head: "linked to"}, {Head: "weight", Numeric: true}}}
	name := func(i int) styled.Text {
		if label := strings.TrimSpace(string(n.Units[i].Text + " " + n.Units[i].Name)); label != "" {
			return styled.Integer(i+1) + " (" + styled.Text(label) + ")"
		}
		return styled.Integer(i + 1)
	}
	for i, u := range n.Units {
		if u.Shape != report.Unseen {
			t.Rows = append(t.Rows, []styled.Text{name(i), format(u.Activation)})
		}
	}
	for _, l := range n.Links {
		if !l.Cut {
			t.Rows = append(t.Rows, []styled.Text{name(l.From), "", name(l.To), format(l.Weight)})
		}
	}
	return t
}

func matrix(m report.HeatMap, format func(float64) styled.Text) report.Table {
	t := report.Table{Columns: []report.Column{{}}}
	for r, values := range m.Values {
		row := []styled.Text{nameOr(m.Rows, r, styled.Integer(r+1))}
		for c, v := range values {
			if row = append(row, format(v)); c+1 == len(t.Columns) {
				t.Columns = append(t.Columns, report.Column{Head: nameOr(m.Columns, c, styled.Integer(c+1)), Numeric: true})
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
