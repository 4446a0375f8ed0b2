// Package harmonynet is the editor of a Harmony network.
package harmonynet

import (
	"fmt"
	"math"
	"slices"

	"harmonium/engine/analysis/harmonic"
	"harmonium/engine/document"
	"harmonium/engine/harmony"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/netdraw"
)

// New returns the editor.
func New(d *desk.Desk, id tableau.ID) desk.View {
	return netdraw.New(d, id, func(doc *document.Document) (netdraw.Model, error) {
		sketch, err := harmonic.Read(doc)
		return model{doc, sketch}, err
	})
}

type model struct {
	document *document.Document
	sketch   harmonic.Sketch
}

func (m model) try(change func(*harmonic.Sketch) error) (*document.Document, error) {
	next := m.sketch.Clone()
	if err := change(&next); err != nil {
		return nil, err
	}
	return next.Into(m.document), nil
}

func (m model) with(change func(*harmonic.Sketch)) *document.Document {
	next := m.sketch.Clone()
	change(&next)
	return next.Into(m.document)
}

func (m model) Picture() report.Network { return m.sketch.Picture() }

// Add names the unit A, B and so on to Z, and then A2.
func (m model) Add(x, y float64) (*document.Document, int, error) {
	name := "A"
	for i := 1; m.sketch.Find(name) >= 0; i++ {
		if name = string(rune('A' + i%26)); i >= 26 {
			name += fmt.Sprint(1 + i/26)
		}
	}
	next, err := m.try(func(s *harmonic.Sketch) error { return s.Add(harmonic.Unit{Name: name, X: x, Y: y}) })
	return next, len(m.sketch.Units), err
}

func (m model) Move(unit int, x, y float64) *document.Document {
	return m.with(func(s *harmonic.Sketch) { s.Units[unit].X, s.Units[unit].Y = x, y })
}

func (m model) Join(from, to int) (*document.Document, error) {
	return m.with(func(s *harmonic.Sketch) { s.Links = append(s.Links, harmony.Link{A: from, B: to, Weight: 1}) }), nil
}

func (m model) Remove(unit int) (*document.Document, error) {
	return m.with(func(s *harmonic.Sketch) { s.Remove(unit) }), nil
}

func (m model) Cut(link int) *document.Document {
	return m.with(func(s *harmonic.Sketch) { s.Links = slices.Delete(s.Links, link, link+1) })
}

func (m model) Press(unit int) *document.Document {
	return m.with(func(s *harmonic.Sketch) { s.Units[unit].Setting = s.Units[unit].Setting.Flipped() })
}

func (m model) number(label, help string, value float64, set func(*harmonic.Sketch, float64)) netdraw.Field {
	return netdraw.Field{Label: label, Help: help, Value: document.Exact(value), Numeric: true, Set: func(text string) (*document.Document, error) {
		x, err := tableau.ParseNumber(text)
		if err != nil || math.Abs(x) > harmonic.MaxWeight {
			return nil, fmt.Errorf("type a number such as 2 or -0.5, up to %s in size", styled.Integer(harmonic.MaxWeight))
		}
		return m.with(func(s *harmonic.Sketch) { set(s, x) }), nil
	}}
}

func (m model) UnitFields(unit int) []netdraw.Field {
	u := m.sketch.Units[unit]
	return []netdraw.Field{
		{Label: "Name", Value: u.Name, Set: func(name string) (*document.Document, error) {
			return m.try(func(s *harmonic.Sketch) error { return s.Rename(unit, name) })
		}},
		{Label: "State", Value: harmonic.Settings[u.Setting], Choices: harmonic.Settings, Set: func(state string) (*document.Document, error) {
			return m.with(func(s *harmonic.Sketch) {
				s.Units[unit].Setting = harmonic.Setting(slices.Index(harmonic.Settings, state))
			}), nil
		}},
		m.number("Bias", "The Harmony gained when it is on.", u.Bias, func(s *harmonic.Sketch, x float64) { s.Units[unit].Bias = x }),
	}
}

func (m model) LinkFields(link int) []netdraw.Field {
	return []netdraw.Field{m.number("Weight", "The Harmony gained when both units are on. Below 0, they are rivals.",
		m.sketch.Links[link].Weight, func(s *harmonic.Sketch, x float64) { s.Links[link].Weight = x })}
}
