package connectionist

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/space"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// mostDots bounds the patterns that a plane shows.
const mostDots = 400

// sample picks up to so many evenly spread positions in a list.
func sample(length, most int) []int {
	picks := make([]int, min(length, most))
	for i := range picks {
		picks[i] = i * length / len(picks)
	}
	return picks
}

// Plane plots patterns by their first two inputs, solid where the first target is on. It also returns the pattern of each dot.
func (s *Patterns) Plane() (report.Plane, []int) {
	p, shown := report.Plane{Caption: "Input space", XLabel: s.Inputs[0], YLabel: document.At(s.Inputs, 1)}, sample(len(s.List), mostDots)
	for _, i := range shown {
		dot := report.Dot{X: s.List[i].Input.Dense[0]}
		if len(s.Inputs) > 1 {
			dot.Y = s.List[i].Input.Dense[1]
		}
		if s.List[i].Target[0] > 0.5 {
			dot.Group = 1
		}
		dot.Action.Hint = s.label(i) + " should give " + values(s.List[i].Target) + "."
		p.Dots = append(p.Dots, dot)
	}
	enclose(&p, 0, 1)
	return p, shown
}

// enclose bounds a plane by its dots, and by at least a range on each axis.
func enclose(p *report.Plane, low, high float64) {
	p.Left, p.Right, p.Bottom, p.Top = low, high, low, high
	for _, d := range p.Dots {
		p.Left, p.Right, p.Bottom, p.Top = min(p.Left, d.X), max(p.Right, d.X), min(p.Bottom, d.Y), max(p.Top, d.Y)
	}
	across, up := 0.15*(p.Right-p.Left), 0.15*(p.Top-p.Bottom)
	p.Left, p.Right, p.Bottom, p.Top = p.Left-across, p.Right+across, p.Bottom-up, p.Top+up
}

// shade colours a plane by the first output of some layers, whose inputs are a function of the place.
func shade(p *report.Plane, layers []feedforward.Layer, input func(x, y float64) []float64) {
	n, cells := &feedforward.Network{Layers: layers}, 48
	if len(layers) > 1 && len(layers[1].Weights) > 2000 {
		cells = 16
	}
	s := n.NewState()
	p.Shade = make([][]float64, cells)
	for r := range p.Shade {
		for c := range cells {
			x, y := p.Left+(p.Right-p.Left)*(float64(c)+0.5)/float64(cells), p.Bottom+(p.Top-p.Bottom)*(float64(r)+0.5)/float64(cells)
			out := n.Run(s, feedforward.Input{Dense: input(x, y)})[0]
			if !n.Output().Activation.Bipolar() {
				out = 2*out - 1
			}
			p.Shade[r] = append(p.Shade[r], out)
		}
	}
}

// divide shades a plane whose axes are the one or two inputs of some layers, and draws where each of their first units turns on.
func divide(p *report.Plane, layers []feedforward.Layer) {
	first := &layers[0]
	shade(p, layers, func(x, y float64) []float64 { return []float64{x, y}[:first.Inputs()] })
	for j, c := range first.Biases[:min(first.Units(), 24)] {
		line := report.Boundary{A: first.From(0)[j], C: c}
		if first.Inputs() > 1 {
			line.B = first.From(1)[j]
		}
		if !first.IsSilent(j) && first.Activation != feedforward.Softmax {
			p.Lines = append(p.Lines, line)
		}
	}
}

// InputSpace shows how a network of one or two inputs divides the patterns. It also returns the pattern of each dot.
func (m *Model) InputSpace(set *Patterns) (report.Plane, []int) {
	p, shown := set.Plane()
	divide(&p, m.Layers)
	return p, shown
}

// hiddenSpace shows where the patterns lie for the last hidden layer.
func (m *Model) hiddenSpace(set *Patterns) (p report.Plane, shown []int, hint styled.Text) {
	p, shown = set.Plane()
	row, top := len(m.Layers)-1, m.Layers[len(m.Layers)-1:]
	points, state := make([][]float64, len(shown)), m.NewState()
	for k, i := range shown {
		m.Run(state, set.List[i].Input)
		points[k] = slices.Clone(state.Activity[row-1])
	}
	place := func(at func(point []float64) []float64) {
		for k, point := range points {
			xy := append(at(point), 0)
			p.Dots[k].X, p.Dots[k].Y = xy[0], xy[1]
		}
	}
	p.Caption, hint = "Hidden space", "what the output sees"
	switch names := m.Names[row]; {
	case len(names) <= 2:
		p.XLabel, p.YLabel = names[0], document.At(names, 1)
		place(slices.Clip)
		enclose(&p, 0, 1)
		divide(&p, top)
	case top[0].Units() == 1 && floats.Norm(top[0].Weights, 2) > 0:
		// Seen along the output's boundary, that boundary is a line however many hidden units there are.
		length := floats.Norm(top[0].Weights, 2)
		along := floats.ScaleTo(make([]float64, len(names)), 1/length, top[0].Weights)
		rests := make([][]float64, len(points))
		for k, point := range points {
			rests[k] = floats.AddScaledTo(make([]float64, len(point)), point, -floats.Dot(point, along), along)
		}
		rest := space.Principal(rests, 1)
		place(func(point []float64) []float64 {
			return append([]float64{floats.Dot(point, along) + top[0].Biases[0]/length}, rest.Project(point)...)
		})
		enclose(&p, -0.25, 0.25)
		shade(&p, top, func(x, _ float64) []float64 {
			return floats.ScaleTo(make([]float64, len(along)), x-top[0].Biases[0]/length, along)
		})
		p.Lines, p.XLabel, p.YLabel = []report.Boundary{{A: 1}}, "distance from the boundary", "widest spread along it"
	default:
		c := space.Principal(points, 2)
		place(c.Project)
		p.Left, p.Right, p.Bottom, p.Top, hint = 0, 0, 0, 0, "principal components"
		p.XLabel, p.YLabel = fmt.Sprintf("first (%s of the variance)", styled.Percent(c.Shares[0])), fmt.Sprintf("second (%s)", styled.Percent(c.Shares[1]))
	}
	for k, i := range shown {
		if len(shown) <= 40 {
			p.Dots[k].Label = set.label(i)
		}
	}
	return p, shown, hint
}

// mostSwitched is the most inputs for which every combination is listed.
const mostSwitched = 10

// TruthTable lists every way to switch the inputs on and off, with the network's own outputs as the targets.
func (m *Model) TruthTable() *Patterns {
	inputs := len(m.Names[0])
	if inputs > mostSwitched {
		return nil
	}
	set := &Patterns{Inputs: m.Names[0], Outputs: m.Names[len(m.Layers)], Names: make([]string, 1<<inputs)}
	for row := range 1 << inputs {
		in := slices.Repeat([]float64{m.Off}, inputs)
		for i := range in {
			if row>>(inputs-1-i)&1 == 1 {
				in[i] = 1
			}
		}
		target := m.At(in).outputs()
		for j, y := range target {
			switch f := m.Output().Activation; {
			case f == feedforward.Linear || f == feedforward.Rectifier:
			case f.Bipolar():
				target[j] = math.Copysign(1, y-1e-12)
			default:
				target[j] = math.RoundToEven(y) // ½ is off
			}
		}
		set.List, set.Rows = append(set.List, feedforward.Pattern{Input: feedforward.Input{Dense: in}, Target: target}), append(set.Rows, row)
	}
	return set
}

// Gate names the logical function that an output computes in a truth table, or is blank.
func (s *Patterns) Gate(output int) string {
	gates := []struct {
		name  string
		gives func(on, all int) bool
	}{
		{"always off", func(_, _ int) bool { return false }},
		{"always on", func(_, _ int) bool { return true }},
		{"NOT", func(on, all int) bool { return all == 1 && on == 0 }},
		{"a copy of the input", func(on, all int) bool { return all == 1 && on == 1 }},
		{"AND", func(on, all int) bool { return on == all }},
		{"OR", func(on, _ int) bool { return on > 0 }},
		{"XOR", func(on, _ int) bool { return on%2 == 1 }},
		{"NAND", func(on, all int) bool { return on < all }},
		{"NOR", func(on, _ int) bool { return on == 0 }},
		{"XNOR", func(on, _ int) bool { return on%2 == 0 }},
		{"a majority vote", func(on, all int) bool { return 2*on > all }},
	}
	for _, g := range gates {
		if !slices.ContainsFunc(s.List, func(p feedforward.Pattern) bool {
			on := floats.Count(func(x float64) bool { return x == 1 }, p.Input.Dense)
			return g.gives(on, len(s.Inputs)) != (p.Target[output] > 0.5)
		}) {
			return g.name
		}
	}
	return ""
}
