package connectionist

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/styled"
)

// Words with a meaning in a network's tables and options.
const (
	bias      = "bias"
	cut       = "cut"
	offOption = "off"
)

// Activations names the activation functions, in the order of [feedforward.Activation].
var Activations = []string{"logistic", "tanh", "threshold", "sign", "linear", "rectifier", "softmax"}

var (
	weightsSheet = analysis.Sheet{
		Name: "weights", Title: "Weights", Hint: "One connection a row. Those that are not listed have a weight of 0.",
		Columns: []analysis.Column{
			{Name: "From", Help: "The unit that sends, or “bias”."},
			{Name: "To", Help: "The unit that receives, one layer higher."},
			{Name: "Weight", Help: "A number, or “cut” for a connection that is lesioned.", Numeric: true},
		},
	}
	unitsSheet = analysis.Sheet{
		Name: "units", Title: "Units", Hint: "One unit a row. If there are none, they are worked out from the weights.",
		Columns: []analysis.Column{
			{Name: "Unit", Help: "Its name, which no other unit has."},
			{Name: "Layer", Help: "0 for the inputs, 1 for the layer above them, and so on up to the outputs.", Numeric: true},
			{Name: "Activation", Help: "The function of its whole layer; logistic if none is given.", Choices: Activations, Optional: true},
			{Name: "Steepness", Help: "Multiplies the net inputs of its whole layer; 1 if none is given.", Numeric: true, Optional: true},
			{Name: "Lesion", Help: "“cut” silences the unit.", Choices: []string{"", cut}, Optional: true},
		},
	}
)

// NetworkKind is a layered network with its weights.
var NetworkKind = &analysis.Kind{
	Kind: document.Network, Title: "Layered network", Manual: manual,
	About:  "Units in layers, with weights that you set by hand or keep from training.",
	Sheets: []analysis.Sheet{weightsSheet, unitsSheet},
	Options: []analysis.Option{
		{Key: string(document.Patterns), Label: "Test it on", Blank: "Its own table", Help: "The patterns that it should get right."},
		{Key: offOption, Label: "An input that is off", Choices: []analysis.Choice{{Value: "", Label: "is 0"}, {Value: "-1", Label: "is −1"}}, Help: "Hebb’s rule needs −1."},
	},
	Starter: func() *document.Document {
		m, _ := newModel([]string{"input 1", "input 2"}, []string{"output"})
		m.Layers[0] = feedforward.Layer{Activation: feedforward.Threshold, Steepness: 1, Weights: []float64{1, 1}, Biases: []float64{-1.5}}
		return m.Write(&document.Document{})
	},
	Check: func(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
		m, problem := ReadModel(d)
		if problem != nil {
			return analysis.Summary{Sentence: "The network cannot be run yet.", Problems: []*document.Problem{problem}}
		}
		return analysis.Summary{Sentence: "It has " + m.shape() + "."}
	},
}

func (m *Model) shape() styled.Text {
	var parts []styled.Text
	for row, units := range m.Sizes() {
		parts = append(parts, styled.Count(units, styled.Text(strings.Replace(m.Role(row), "hidden", "hidden unit", 1))))
	}
	return styled.List(parts, "and", MostLayers+1)
}

// Write returns the document with this network in it.
func (m *Model) Write(d *document.Document) *document.Document {
	var units, weights [][]string
	for row, names := range m.Names {
		for unit, name := range names {
			cells, at := []string{name, strconv.Itoa(row)}, Place{row, unit}
			if row == 0 {
				units = append(units, cells)
				continue
			}
			if layer := m.Layers[row-1]; unit == 0 {
				cells = append(cells, Activations[layer.Activation], document.Exact(layer.Steepness))
			}
			if m.IsCut(Part{at, -1}) {
				cells = document.Put(cells, 4, cut)
			}
			units = append(units, cells)
			for from, sender := range m.Names[row-1] {
				weight := cut
				if p := (Part{at, from}); !m.IsCut(p) {
					weight = document.Exact(m.Weight(p))
				}
				weights = append(weights, []string{sender, name, weight})
			}
			weights = append(weights, []string{bias, name, document.Exact(m.Weight(Part{at, -1}))})
		}
	}
	return d.WithTable(weightsSheet.Table(weights)).WithTable(unitsSheet.Table(units)).WithOption(offOption, map[bool]string{true: "-1"}[m.Off < 0])
}

// ReadModel returns the network that a document holds, or its first mistake.
func ReadModel(d *document.Document) (*Model, *document.Problem) {
	units := d.Table(unitsSheet.Name)
	m, places := &Model{}, map[string]Place{}
	if d.Options[offOption] == "-1" {
		m.Off = -1
	}
	for i, row := range units.Filled() {
		name := document.At(row, units.Column("Unit"))
		layer, err := strconv.Atoi(document.At(row, units.Column("Layer")))
		if _, taken := places[name]; taken || name == "" || name == bias {
			return nil, d.Problemf(units, i, units.Column("Unit"), "each unit needs a name of its own, other than “bias”")
		} else if err != nil || layer < 0 || layer > MostLayers {
			return nil, d.Problemf(units, i, units.Column("Layer"), "a layer is a whole number from 0, for the inputs, to %d", MostLayers)
		}
		places[name] = m.place(name, layer)
	}
	if len(places) == 0 {
		m.infer(d.Table(weightsSheet.Name), places)
	}
	sizes := make([]int, max(len(m.Names), 2))
	for row, names := range m.Names {
		sizes[row] = len(names)
	}
	if empty := slices.Index(sizes, 0); empty >= 0 {
		return nil, d.Problemf(units, -1, -1, "layer %d has no units; add one to the table of units", empty)
	} else if err := checkSizes(sizes); err != nil {
		return nil, d.Problemf(units, -1, -1, "%v", err)
	}
	m.Network = feedforward.New(sizes...)
	if problem := cmp.Or(m.readWeights(d, places), m.readLayers(d, places)); problem != nil {
		return nil, problem
	}
	return m, nil
}

func (m *Model) place(name string, row int) Place {
	m.Names = append(m.Names, make([][]string, max(row+1-len(m.Names), 0))...)
	m.Names[row] = append(m.Names[row], name)
	return Place{row, len(m.Names[row]) - 1}
}

// infer puts each unit one layer above its senders, for a table of weights that came alone.
func (m *Model) infer(t document.Table, places map[string]Place) {
	var order []string
	depth, from, to := map[string]int{bias: -1, "": -1}, t.Column("From"), t.Column("To")
	for range MostLayers {
		for _, row := range t.Filled() {
			sender, receiver := document.At(row, from), document.At(row, to)
			for _, name := range []string{sender, receiver} {
				if _, known := depth[name]; !known {
					order, depth[name] = append(order, name), 0
				}
			}
			if depth[receiver] >= 0 {
				depth[receiver] = min(max(depth[receiver], depth[sender]+1), MostLayers)
			}
		}
	}
	levels := slices.Compact(slices.Sorted(maps.Values(depth)))[1:]
	for _, name := range order {
		places[name] = m.place(name, slices.Index(levels, depth[name]))
	}
}

func (m *Model) readWeights(d *document.Document, places map[string]Place) *document.Problem {
	t := d.Table(weightsSheet.Name)
	from, to, weight := t.Column("From"), t.Column("To"), t.Column("Weight")
	for i, row := range t.Filled() {
		sender, known := places[document.At(row, from)]
		receiver, found := places[document.At(row, to)]
		p := Part{receiver, sender.Unit}
		switch {
		case !found || receiver.Row == 0:
			return d.Problemf(t, i, to, "no unit above the inputs is called “%s”", document.At(row, to))
		case document.At(row, from) == bias:
			p.From = -1
		case !known || sender.Row != receiver.Row-1:
			return d.Problemf(t, i, from, "no unit in the layer below “%s” is called “%s”", document.At(row, to), document.At(row, from))
		}
		if document.At(row, weight) == cut {
			m.Cut(p)
			continue
		}
		w, problem := number(d, t, i, weight, 0)
		if problem != nil {
			return problem
		}
		m.SetWeight(p, w)
	}
	return nil
}

func (m *Model) readLayers(d *document.Document, places map[string]Place) *document.Problem {
	t := d.Table(unitsSheet.Name)
	activation, steepness := t.Column("Activation"), t.Column("Steepness")
	given := map[[2]int]string{}
	for i, row := range t.Filled() {
		at := places[document.At(row, t.Column("Unit"))]
		if document.At(row, t.Column("Lesion")) != "" {
			m.Cut(Part{at, -1})
		}
		if at.Row == 0 {
			continue
		}
		for _, c := range []int{activation, steepness} {
			key, cell := [2]int{at.Row, c}, document.At(row, c)
			if given[key] = cmp.Or(given[key], cell); cell != "" && cell != given[key] {
				return d.Problemf(t, i, c, "this layer already has “%s”, and its units must agree; change that, or leave this blank", given[key])
			}
		}
		layer := &m.Layers[at.Row-1]
		if name := strings.ToLower(document.At(row, activation)); name != "" {
			if layer.Activation = feedforward.Activation(slices.Index(Activations, name)); layer.Activation < 0 {
				return d.Problemf(t, i, activation, "“%s” must be one of %s", name, strings.Join(Activations, ", "))
			}
		}
		var problem *document.Problem
		if layer.Steepness, problem = number(d, t, i, steepness, layer.Steepness); problem != nil {
			return problem
		} else if layer.Steepness <= 0 {
			return d.Problemf(t, i, steepness, "the steepness must be above 0")
		}
	}
	return nil
}

func modelOf(d *document.Document) (*Model, error) {
	m, problem := ReadModel(d)
	if problem != nil {
		return nil, problem
	}
	return m, nil
}

// fit returns the patterns as the model takes them, if they are the right size.
func (m *Model) fit(set *Patterns, name string) (*Patterns, error) {
	if len(set.Inputs) != len(m.Names[0]) || len(set.Outputs) != m.Output().Units() {
		return nil, fmt.Errorf("the network has %s, but “%s” has %s and %s; choose patterns of its size",
			m.shape(), name, styled.Count(len(set.Inputs), "input"), styled.Count(len(set.Outputs), "target"))
	}
	return set.suited(m), nil
}
