package layers

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/netdraw"
)

// inputsOption keeps the values that the inputs were last given.
const inputsOption = "inputs"

// model is a layered network as the drawing edits it.
type model struct {
	document *document.Document
	now      connectionist.Moment
	picture  connectionist.Picture
}

func open(d *document.Document) (*model, error) {
	network, problem := connectionist.ReadModel(d)
	if problem != nil {
		return nil, problem
	}
	inputs, typed := slices.Repeat([]float64{network.Off}, len(network.Names[0])), strings.Fields(d.Options[inputsOption])
	for i := range inputs {
		if x, err := tableau.ParseNumber(document.At(typed, i)); err == nil {
			inputs[i] = x
		}
	}
	now := network.At(inputs)
	m := &model{d, now, now.Picture()}
	for i, p := range m.picture.UnitParts {
		if across := len(now.Names[p.Row]); p.Row > 0 && across <= 3 {
			m.picture.Units[i].Name = now.Describe(p) + ", bias " + styled.Number(now.Weight(p), 2)
			if across > 2 || across > 1 && p.Row < len(now.Layers) {
				m.picture.Units[i].Name = "bias " + styled.Number(now.Weight(p), 2)
			}
		}
	}
	return m, nil
}

func (m *model) edit(change func(*connectionist.Model) error) (*document.Document, error) {
	next := m.now.Copy()
	if err := change(next); err != nil {
		return nil, err
	}
	return next.Write(m.document), nil
}

func (m *model) Picture() report.Network { return m.picture.Network }

// Add puts the unit in the nearest row.
func (m *model) Add(_, y float64) (*document.Document, int, error) {
	return m.addTo(int(math.Round((1 - y) * float64(len(m.now.Layers)))))
}

func (m *model) addTo(row int) (next *document.Document, unit int, err error) {
	next, err = m.edit(func(n *connectionist.Model) error { return n.AddUnit(row) })
	for _, p := range m.picture.UnitParts {
		if p.Row <= row {
			unit++
		}
	}
	return next, unit, err
}

// Move does nothing, since units keep to their rows.
func (m *model) Move(int, float64, float64) *document.Document { return nil }

func (m *model) Join(from, to int) (*document.Document, error) {
	below, above := m.picture.UnitParts[min(from, to)], m.picture.UnitParts[max(from, to)]
	return m.edit(func(n *connectionist.Model) error {
		if above.Row != below.Row+1 {
			return errors.New("a link must join two neighbouring layers")
		}
		n.SetWeight(connectionist.Part{Place: above.Place, From: below.Unit}, 1)
		return nil
	})
}

func (m *model) Remove(unit int) (*document.Document, error) {
	return m.edit(func(n *connectionist.Model) error { return n.RemoveUnit(m.picture.UnitParts[unit].Place) })
}

func (m *model) Cut(link int) *document.Document {
	next := m.now.Copy()
	next.Cut(m.picture.LinkParts[link])
	return next.Write(m.document)
}

func (m *model) Press(unit int) *document.Document {
	if p := m.picture.UnitParts[unit]; p.Row == 0 {
		return m.withInputs(m.now.Switched(m.now.Activity[0], p.Unit))
	}
	return nil
}

func (m *model) withInputs(inputs []float64) *document.Document {
	cells := make([]string, len(inputs))
	for i, x := range inputs {
		if cells[i] = "off"; x != m.now.Off {
			cells[i] = document.Exact(x)
		}
	}
	return m.document.WithOption(inputsOption, strings.Join(cells, " "))
}

func (m *model) weight(label string, p connectionist.Part) netdraw.Field {
	return number(label, m.now.Weight(p), func(w float64) (*document.Document, error) {
		return m.edit(func(n *connectionist.Model) error { n.SetWeight(p, w); return nil })
	})
}

func number(label string, value float64, set func(float64) (*document.Document, error)) netdraw.Field {
	return netdraw.Field{Label: label, Value: styled.Number(value, 6).String(), Numeric: true, Set: func(text string) (*document.Document, error) {
		x, err := tableau.ParseNumber(cmp.Or(text, "0"))
		if err != nil {
			return nil, err
		}
		return set(x)
	}}
}

func (m *model) LinkFields(link int) []netdraw.Field {
	return []netdraw.Field{m.weight("Weight", m.picture.LinkParts[link])}
}

func (m *model) UnitFields(unit int) []netdraw.Field {
	p := m.picture.UnitParts[unit]
	name := netdraw.Field{Label: "Name", Value: m.now.Names[p.Row][p.Unit], Set: func(text string) (*document.Document, error) {
		return m.edit(func(n *connectionist.Model) error { return n.Rename(p.Place, strings.TrimSpace(text)) })
	}}
	if p.Row == 0 {
		return []netdraw.Field{number("Value", m.now.Activity[0][p.Unit], func(x float64) (*document.Document, error) {
			inputs := slices.Clone(m.now.Activity[0])
			inputs[p.Unit] = x
			return m.withInputs(inputs), nil
		}), name}
	}
	layer, choices := m.now.Layers[p.Row-1], connectionist.Activations
	if p.Row < len(m.now.Layers) || layer.Units() == 1 {
		choices = choices[:max(feedforward.Softmax, layer.Activation+1)]
	}
	fields := []netdraw.Field{m.weight("Bias", p), {
		Label: "Layer’s function", Value: choices[layer.Activation], Choices: choices, Set: func(text string) (*document.Document, error) {
			return m.edit(func(n *connectionist.Model) error {
				n.Layers[p.Row-1].Activation = feedforward.Activation(slices.Index(choices, text))
				return nil
			})
		},
	}}
	if layer.Activation.Smooth() {
		fields = append(fields, number("Steepness", layer.Steepness, func(x float64) (*document.Document, error) {
			return m.edit(func(n *connectionist.Model) error {
				if n.Layers[p.Row-1].Steepness = x; x <= 0 {
					return errors.New("the steepness must be above 0")
				}
				return nil
			})
		}))
	}
	return append(fields, name)
}
