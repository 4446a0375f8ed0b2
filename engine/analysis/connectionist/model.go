package connectionist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/neural/feedforward"
	"harmonium/engine/styled"
)

// Limits on a network, so that it can be kept as a document.
const (
	MostWeights = 500_000
	MostLayers  = 8
)

// Model is a layered network whose units have names.
type Model struct {
	*feedforward.Network
	// Names go by row, from the inputs up. No two are alike.
	Names [][]string
	// Off is the value of an input that is off: 0 or −1.
	Off float64
}

// Place is a unit's row, from 0 for the inputs, and its position in that row.
type Place struct{ Row, Unit int }

// Part is a unit or, if From is not negative, its connection from that unit of the row below.
type Part struct {
	Place
	From int
}

// IsUnit says whether the part is a unit rather than a connection.
func (p Part) IsUnit() bool { return p.From < 0 }

func checkSizes(sizes []int) error {
	weights := 0
	for row, units := range sizes[1:] {
		weights += units * sizes[row]
	}
	switch {
	case weights > MostWeights:
		return fmt.Errorf("the network would have %s weights, and the most is %s; use fewer units", styled.Integer(weights), styled.Integer(MostWeights))
	case len(sizes)-1 > MostLayers:
		return fmt.Errorf("a network has at most %d layers above its inputs", MostLayers)
	}
	return nil
}

// newModel returns a network with weights of zero. Hidden layers of no units are left out.
func newModel(inputs, outputs []string, hidden ...int) (*Model, error) {
	sizes := slices.Concat([]int{len(inputs)}, slices.DeleteFunc(hidden, func(units int) bool { return units == 0 }), []int{len(outputs)})
	if err := checkSizes(sizes); err != nil {
		return nil, err
	}
	m := &Model{Network: feedforward.New(sizes...), Names: make([][]string, len(sizes))}
	m.Names[0], m.Names[len(sizes)-1] = slices.Clone(inputs), slices.Clone(outputs)
	for j, name := range outputs {
		m.Names[len(sizes)-1][j] = strings.Replace(name, "target", "output", 1)
	}
	m.name()
	return m, nil
}

// name gives a new name to each unit that has none, or another's.
func (m *Model) name() {
	taken := map[string]bool{bias: true, "": true}
	var unnamed []Place
	for row, units := range m.Sizes() {
		m.Names[row] = append(m.Names[row], make([]string, units-len(m.Names[row]))...)
		for unit, name := range m.Names[row] {
			if taken[name] {
				unnamed = append(unnamed, Place{row, unit})
			}
			taken[name] = true
		}
	}
	for _, at := range unnamed {
		for k := m.number(at); ; k++ {
			if name := m.Role(at.Row) + " " + strconv.Itoa(k); !taken[name] {
				m.Names[at.Row][at.Unit], taken[name] = name, true
				break
			}
		}
	}
}

// Role is “input”, “hidden” or “output”.
func (m *Model) Role(row int) string {
	switch row {
	case 0:
		return "input"
	case len(m.Layers):
		return "output"
	}
	return "hidden"
}

// number counts a unit among those of its role, from 1.
func (m *Model) number(at Place) int {
	k := at.Unit + 1
	for row := 1; row < at.Row && at.Row < len(m.Layers); row++ {
		k += m.Layers[row-1].Units()
	}
	return k
}

// with returns the same names on other weights.
func (m *Model) with(n *feedforward.Network) *Model { return &Model{n, m.Names, m.Off} }

// Copy returns a model that can be changed without changing this one.
func (m *Model) Copy() *Model {
	next := &Model{m.Clone(), slices.Clone(m.Names), m.Off}
	for row, names := range next.Names {
		next.Names[row] = slices.Clone(names)
	}
	return next
}

// Has says whether a part exists.
func (m *Model) Has(p Part) bool {
	return p.Row >= 0 && p.Row < len(m.Names) && p.Unit >= 0 && p.Unit < len(m.Names[p.Row]) && (p.IsUnit() || p.Row > 0 && p.From < len(m.Names[p.Row-1]))
}

// Describe names a part.
func (m *Model) Describe(p Part) styled.Text {
	if p.IsUnit() {
		return styled.Literal(m.Names[p.Row][p.Unit])
	}
	return styled.Literal(m.Names[p.Row-1][p.From] + " → " + m.Names[p.Row][p.Unit])
}

// Weight returns a connection's weight, or the bias of a unit that is not an input.
func (m *Model) Weight(p Part) float64 {
	if p.IsUnit() {
		return m.Layers[p.Row-1].Biases[p.Unit]
	}
	return m.Layers[p.Row-1].From(p.From)[p.Unit]
}

// SetWeight sets what [Model.Weight] returns, and mends the part if it was cut.
func (m *Model) SetWeight(p Part, weight float64) {
	layer := &m.Layers[p.Row-1]
	if p.IsUnit() {
		if layer.Biases[p.Unit] = weight; layer.Silent != nil {
			layer.Silent[p.Unit] = false
		}
	} else if layer.From(p.From)[p.Unit] = weight; layer.Cut != nil {
		layer.Cut[p.From*layer.Units()+p.Unit] = false
	}
}

// IsCut says whether a part is lesioned. An input is if all its connections are.
func (m *Model) IsCut(p Part) bool {
	switch {
	case p.Row == 0:
		first := &m.Layers[0]
		return first.Cut != nil && !slices.Contains(first.Cut[p.Unit*first.Units():][:first.Units()], false)
	case p.IsUnit():
		return m.Layers[p.Row-1].IsSilent(p.Unit)
	}
	return m.Layers[p.Row-1].IsCut(p.From*len(m.Names[p.Row]) + p.Unit)
}

// Cut lesions a part.
func (m *Model) Cut(p Part) {
	switch {
	case p.Row == 0:
		for unit := range m.Names[1] {
			m.Cut(Part{Place{1, unit}, p.Unit})
		}
	case p.IsUnit():
		m.Layers[p.Row-1].Silence(p.Unit)
	default:
		m.Layers[p.Row-1].Sever(p.From*len(m.Names[p.Row]) + p.Unit)
	}
}

// AddUnit puts a unit at the end of a row.
func (m *Model) AddUnit(row int) error {
	m.Network.AddUnit(row)
	m.name()
	return checkSizes(m.Sizes())
}

// AddLayer puts two hidden units under the outputs.
func (m *Model) AddLayer() error {
	m.Names = slices.Insert(m.Names, len(m.Layers), nil)
	m.Network.AddLayer(2)
	m.name()
	return checkSizes(m.Sizes())
}

// RemoveUnit takes out a unit, and with the last of a hidden layer the layer.
func (m *Model) RemoveUnit(at Place) error {
	switch {
	case len(m.Names[at.Row]) > 1:
		m.Network.RemoveUnit(at.Row, at.Unit)
		m.Names[at.Row] = slices.Delete(m.Names[at.Row], at.Unit, at.Unit+1)
	case at.Row == 0 || at.Row == len(m.Layers):
		return fmt.Errorf("a network needs at least one %s unit", m.Role(at.Row))
	default:
		m.RemoveLayer(at.Row)
		m.Names = slices.Delete(m.Names, at.Row, at.Row+1)
	}
	return nil
}

// Rename gives a unit a name that no other has.
func (m *Model) Rename(at Place, name string) error {
	if name == "" {
		return errors.New("a unit needs a name")
	} else if name != m.Names[at.Row][at.Unit] && (name == bias || slices.Contains(slices.Concat(m.Names...), name)) {
		return fmt.Errorf("the name “%s” is taken; choose another", name)
	}
	m.Names[at.Row][at.Unit] = name
	return nil
}

// code writes a part as in “h2” or “i1-h2”.
func (m *Model) code(p Part) string {
	unit := m.Role(p.Row)[:1] + strconv.Itoa(m.number(p.Place))
	if p.IsUnit() {
		return unit
	}
	return m.code(Part{Place{p.Row - 1, p.From}, -1}) + "-" + unit
}

// part reads what [Model.code] writes.
func (m *Model) part(code string) (Part, bool) {
	if below, above, joined := strings.Cut(code, "-"); joined {
		from, ok := m.part(below)
		to, found := m.part(above)
		return Part{to.Place, from.Unit}, ok && found && to.IsUnit() && to.Row == from.Row+1
	}
	for row, names := range m.Names {
		if digits, ok := strings.CutPrefix(code, m.Role(row)[:1]); ok {
			if k, err := strconv.Atoi(digits); err == nil && k >= m.number(Place{row, 0}) && k <= m.number(Place{row, len(names) - 1}) {
				return Part{Place{row, k - m.number(Place{row, 0})}, -1}, true
			}
		}
	}
	return Part{}, false
}
