package connectionist

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/neural/feedforward"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Bounds on a drawing.
const (
	mostInRow   = 160
	mostLinks   = 4000
	mostNamed   = 3  // units in a row that have their names beside them
	mostLabeled = 14 // links that have their weights on them
	mostTerms   = 6
)

// Moment is a network with one input in it.
type Moment struct {
	*Model
	// Net and Activity go by row, from the inputs up.
	Net, Activity [][]float64
}

// At runs the network on the values of its inputs.
func (m *Model) At(input []float64) Moment {
	s := m.NewState()
	m.Run(s, feedforward.Input{Dense: input})
	return Moment{m, append([][]float64{input}, s.Net...), append([][]float64{input}, s.Activity...)}
}

func (m Moment) outputs() []float64 { return m.Activity[len(m.Layers)] }

// Picture is a drawing of a network, with the part that each of its units and links stands for.
type Picture struct {
	report.Network
	UnitParts, LinkParts []Part
}

// Picture draws the network with its inputs at the foot. Of a very large one it draws the first units of each row.
func (m Moment) Picture() Picture {
	return m.picture(sample(len(m.Names[0]), len(m.Names[0])), "Network")
}

// sketch is like [Moment.Picture], but of many inputs it draws only those that are on, so that the units stay large enough to click.
func (m Moment) sketch() Picture {
	const few = 24
	on, _ := floats.Find(nil, func(x float64) bool { return x != m.Off }, m.Activity[0], -1)
	if len(m.Names[0]) <= few || len(on) == 0 {
		return m.Picture()
	}
	return m.picture(on, "Network (inputs that are on)")
}

func (m Moment) picture(inputs []int, caption styled.Text) Picture {
	p, rows := Picture{Network: report.Network{Caption: caption}}, [][]int{inputs}
	for _, names := range m.Names[1:] {
		rows = append(rows, sample(len(names), len(names)))
	}
	for links, most := math.MaxInt, mostInRow; links > mostLinks; most = most * 3 / 4 {
		links = 0
		for row := range rows {
			if len(rows[row]) > most {
				rows[row], p.Caption = rows[row][:most], "Part of the network"
			}
			if row > 0 {
				links += len(rows[row]) * len(rows[row-1])
			}
		}
	}
	var below []int
	for row, units := range rows {
		first := len(p.Units) - len(below)
		for k, unit := range units {
			at := Part{Place{row, unit}, -1}
			for i, from := range below {
				link := Part{at.Place, from}
				p.LinkParts = append(p.LinkParts, link)
				p.Links = append(p.Links, report.Link{From: first + i, To: len(p.Units), Weight: m.Weight(link), Cut: m.IsCut(link), Action: report.Action{Hint: m.hint(link)}})
			}
			p.UnitParts, p.Units = append(p.UnitParts, at), append(p.Units, m.unit(at, k, len(units)))
		}
		below = units
	}
	for i, l := range p.Links {
		if len(p.Links) <= mostLabeled && !l.Cut {
			p.Links[i].Label = brief(l.Weight)
		}
	}
	return p
}

func (m Moment) unit(at Part, k, across int) report.Unit {
	a := m.Activity[at.Row][at.Unit]
	u := report.Unit{
		X: 0.5, Y: 1 - float64(at.Row)/float64(len(m.Layers)), Text: styled.Fixed(a, 2), Activation: a, Cut: m.IsCut(at),
		Action: report.Action{Hint: m.hint(at)},
	}
	if across > 1 {
		u.X += (float64(k)/float64(across-1) - 0.5) * min(0.3*float64(across)+0.1, 1)
	}
	if a == math.Trunc(a) {
		u.Text = styled.Number(a, 0)
	}
	switch {
	case at.Row == 0 && across <= mostNamed, at.Row == len(m.Layers) && across > 1 && across <= mostNamed:
		u.Name = m.Describe(at)
	case across < mostNamed:
		u.Name = "bias " + brief(m.Weight(at))
	}
	if at.Row == 0 {
		// The inputs of a word network are named for a place and a letter.
		if _, letter, found := strings.Cut(m.Names[0][at.Unit], ":"); found && a == 1 {
			u.Text, u.Name = "", styled.Literal(letter).With(styled.Bold)
		}
		u.Shape = report.Square
	}
	return u
}

// brief writes a weight in few figures.
func brief(w float64) styled.Text {
	if math.Abs(w) >= 1e5 {
		return styled.Text(strings.Replace(styled.Sprintf("%.1e", w).String(), "-", "−", 1))
	} else if math.Abs(w) >= 2 {
		return styled.Number(w, 1)
	}
	return styled.Number(w, 2)
}

func (m Moment) hint(p Part) styled.Text {
	switch {
	case m.IsCut(p):
		return m.Describe(p) + " is cut."
	case !p.IsUnit():
		return m.Describe(p) + " has the weight " + styled.Number(m.Weight(p), 3) + "."
	case p.Row == 0:
		return m.Describe(p) + " is " + styled.Number(m.Activity[0][p.Unit], 3) + "."
	}
	return m.Describe(p) + " gives " + styled.Number(m.Activity[p.Row][p.Unit], 3) + ", with a bias of " + styled.Number(m.Weight(p), 3) + "."
}

// act lets the caller say what a click on each part does, and add to its hint.
func (p Picture) act(action func(Part) report.Action) report.Network {
	set := func(a *report.Action, part Part) {
		hint := a.Hint
		*a = action(part)
		a.Hint = hint + " " + a.Hint
	}
	for i, part := range p.UnitParts {
		set(&p.Units[i].Action, part)
	}
	for i, part := range p.LinkParts {
		set(&p.Links[i].Action, part)
	}
	return p.Network
}

// sum writes terms with the right signs between them. Its lines break only between terms.
func sum(terms []styled.Text) styled.Text {
	return styled.Text(strings.ReplaceAll(string(styled.Join(terms, " +\u00a0")), "+\u00a0−", "−\u00a0"))
}

func difference(a, b styled.Text) styled.Text {
	if strings.HasPrefix(string(b), "−") {
		b = "(" + b + ")"
	}
	return a + " −\u00a0" + b
}

func times(factors ...styled.Text) styled.Text { return styled.Join(factors, "\u00a0×\u00a0") }

func formula(format string, args ...any) report.Paragraph {
	return report.Paragraph(styled.Sprintf(format, args...).With(styled.Serif))
}

// Arithmetic works out a unit's output from those below it.
func (m Moment) Arithmetic(at Place) []report.Block {
	unit := Part{at, -1}
	if at.Row == 0 {
		return []report.Block{report.Paragraph(m.hint(unit) + " An input only passes its value on.")}
	}
	var terms []styled.Text
	others, rest := 0, 0.0
	for from, x := range m.Activity[at.Row-1] {
		switch w := m.Weight(Part{at, from}); {
		case x == 0 && len(m.Names[at.Row-1]) > mostTerms:
		case len(terms) < mostTerms:
			terms = append(terms, times(styled.Number(w, 2), styled.Number(x, 2)))
		default:
			others, rest = others+1, rest+w*x
		}
	}
	if others > 0 {
		terms = append(terms, styled.Number(rest, 2)+"\u00a0("+styled.Integer(others)+"\u00a0more)")
	}
	layer, net := m.Layers[at.Row-1], styled.Number(m.Net[at.Row][at.Unit], 2)
	blocks := []report.Block{formula("net = %s =\u00a0%s", sum(append(terms, styled.Number(m.Weight(unit), 2))), net)}
	if m.IsCut(unit) {
		return append(blocks, report.Paragraph("The unit is cut, so it gives 0."))
	}
	if layer.Steepness != 1 {
		net = times(styled.Number(layer.Steepness, 3), net)
	}
	f := functions[layer.Activation]
	return append(blocks, formula("output = %s(%s) = %s", f.symbol, net, styled.Number(m.Activity[at.Row][at.Unit], 2).With(styled.Bold)), report.Note(f.meaning))
}

var functions = [...]struct{ symbol, meaning styled.Text }{
	feedforward.Logistic:  {"σ", "σ(z) = 1 ÷ (1 + exp(−z)), from 0 to 1."},
	feedforward.Tanh:      {"tanh", "tanh rises smoothly from −1 to 1."},
	feedforward.Threshold: {"step", "step(z) is 1 if z is above 0, or else 0."},
	feedforward.Sign:      {"sign", "sign(z) is 1 above 0, −1 below, and 0 at 0."},
	feedforward.Linear:    {"f", "f(z) = z: a linear unit passes it on."},
	feedforward.Rectifier: {"f", "f(z) is z if that is above 0, or else 0."},
	feedforward.Softmax:   {"softmax", "exp(z), as a share of the layer’s total."},
}

// heatMap has a row for each unit that receives, and a column for each that sends and for the bias.
func (m *Model) heatMap(caption styled.Text, value func(Part) float64, action func(Part) report.Action) report.HeatMap {
	h := report.HeatMap{Caption: caption, Columns: append(styled.Literals(slices.Concat(m.Names[:len(m.Layers)]...)), bias)}
	var places []Place
	starts := []int{0}
	for row := 1; row < len(m.Names); row++ {
		h.RowBreaks, starts = append(h.RowBreaks, len(places)), append(starts, starts[row-1]+len(m.Names[row-1]))
		for unit := range min(len(m.Names[row]), mostInRow) {
			cells := slices.Repeat([]float64{math.NaN()}, len(h.Columns))
			for from := range m.Names[row-1] {
				cells[starts[row-1]+from] = value(Part{Place{row, unit}, from})
			}
			cells[len(cells)-1] = value(Part{Place{row, unit}, -1})
			h.Values, h.Rows, places = append(h.Values, cells), append(h.Rows, styled.Literal(m.Names[row][unit])), append(places, Place{row, unit})
		}
	}
	h.ColumnBreaks = starts
	h.Action = func(r, c int) (a report.Action) {
		p, name := Part{places[r], c - starts[places[r].Row-1]}, styled.Text("")
		switch {
		case math.IsNaN(h.Values[r][c]):
			return a
		case c == len(h.Columns)-1:
			p.From, name = -1, "The bias of "
		}
		if action != nil {
			a = action(p)
		}
		a.Hint = name + m.Describe(p) + ": " + styled.Number(h.Values[r][c], 4) + ". " + a.Hint
		return a
	}
	return h
}
