// Package harmonic holds the analyses of Harmony networks, tensor products and the parser network, and the kind of
// document in which a Harmony network is drawn.
package harmonic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// The limits of a drawn network.
const (
	MaxUnits  = 200
	MaxWeight = 1_000_000
)

// A Setting is a unit's value, and whether it is clamped there.
type Setting int

// The settings, in the order of [Settings].
const (
	Off Setting = iota
	On
	ClampedOff
	ClampedOn
)

// Settings names the settings of a unit.
var Settings = []string{"off", "on", "clamped off", "clamped on"}

// On says whether the unit is on.
func (s Setting) On() bool { return s == On || s == ClampedOn }

// Flipped returns the other value, clamped as before.
func (s Setting) Flipped() Setting { return []Setting{On, Off, ClampedOn, ClampedOff}[s] }

// Clamped says whether the unit is held.
func (s Setting) Clamped() bool { return s >= ClampedOff }

var (
	linkSheet = analysis.Sheet{Name: "links", Title: "Links", Hint: "Type two units and the weight between them.", Columns: []analysis.Column{
		{Name: "From", Help: "The name of a unit.", Aliases: []string{"source", "a"}},
		{Name: "To", Help: "The name of another. A link works in both directions.", Aliases: []string{"target", "b"}},
		{Name: "Weight", Help: "The Harmony gained when both are on. Blank is 1.", Numeric: true, Optional: true},
	}}
	unitSheet = analysis.Sheet{Name: "units", Title: "Units", Hint: "Type a unit’s name and its bias.", Columns: []analysis.Column{
		{Name: "Name", Help: "What the unit stands for."},
		{Name: "Bias", Help: "The Harmony gained when it is on. Blank is 0.", Numeric: true},
		{Name: "State", Help: "How it starts. A clamped unit never changes.", Choices: Settings},
		{Name: "X", Help: "Its place, from 0 at the left to 1 at the right.", Numeric: true},
		{Name: "Y", Help: "Its place, from 0 at the top to 1 at the bottom.", Numeric: true},
	}}
)

// Kind is the Harmony network that a user draws.
var Kind = &analysis.Kind{
	Kind: document.HarmonyNetwork, Title: "Harmony network", Manual: manual,
	About:  "Units that are on or off, joined by weights that you set. Clamp some, and watch the rest settle.",
	Sheets: []analysis.Sheet{linkSheet, unitSheet},
	Starter: func() *document.Document {
		return Sketch{
			Units: []Unit{{"A", -1, ClampedOn, 0.5, 0.15}, {"B", -1, Off, 0.25, 0.75}, {"C", -1, Off, 0.75, 0.75}},
			Links: []harmony.Link{{A: 0, B: 1, Weight: 3}, {A: 0, B: 2, Weight: 2}, {A: 1, B: 2, Weight: -3}},
		}.Into(&document.Document{})
	},
	Check: check,
}

// A Sketch is a drawn Harmony network.
type Sketch struct {
	Units []Unit
	Links []harmony.Link
}

// A Unit is a unit of a [Sketch]. X and Y run from 0 to 1.
type Unit struct {
	Name    string
	Bias    float64
	Setting Setting
	X, Y    float64
}

// Read reads a document's network, or returns its first mistake. A unit that only a link names is added, and those
// without a place are set in a ring.
func Read(d *document.Document) (Sketch, error) {
	var s Sketch
	for _, read := range []func(*document.Document) error{s.readUnits, s.readLinks} {
		if err := read(d); err != nil {
			return Sketch{}, err
		}
	}
	for i := range s.Units {
		if u := &s.Units[i]; math.IsNaN(u.X + u.Y) {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(s.Units)))
			u.X, u.Y = 0.5+0.45*sin, 0.5-0.45*cos
		}
	}
	return s, nil
}

// number reads a cell, by its column's name, that must lie in a range.
func number(d *document.Document, t document.Table, row int, column string, blank, least, most float64) (float64, error) {
	x, err := d.Number(t, row, t.Column(column), blank)
	if err == nil && (x < least || x > most) {
		err = d.Problemf(t, row, t.Column(column), "this must be between %s and %s", styled.Number(least, 0), styled.Number(most, 0))
	}
	return x, err
}

func (s *Sketch) readUnits(d *document.Document) error {
	t := d.Table(unitSheet.Name)
	for row := range t.Filled() {
		u := Unit{Name: tidy(t.Cell(row, t.Column("Name")))}
		state := strings.ToLower(tidy(t.Cell(row, t.Column("State"))))
		if u.Setting = Setting(slices.Index(Settings, cmp.Or(state, "off"))); u.Setting < 0 {
			return d.Problemf(t, row, t.Column("State"), "“%s” is not a state; choose one of %s", state, strings.Join(Settings, ", "))
		}
		var errs [3]error
		u.Bias, errs[0] = number(d, t, row, "Bias", 0, -MaxWeight, MaxWeight)
		u.X, errs[1] = number(d, t, row, "X", math.NaN(), 0, 1)
		u.Y, errs[2] = number(d, t, row, "Y", math.NaN(), 0, 1)
		if err := cmp.Or(errs[:]...); err != nil {
			return err
		}
		if err := s.Add(u); err != nil {
			return d.Problemf(t, row, t.Column("Name"), "%v", err)
		}
	}
	return nil
}

func (s *Sketch) readLinks(d *document.Document) error {
	t, rows := d.Table(linkSheet.Name), map[[2]int]int{}
	for row := range t.Filled() {
		var ends [2]int
		for i, column := range []int{t.Column("From"), t.Column("To")} {
			name := tidy(t.Cell(row, column))
			if ends[i] = s.Find(name); ends[i] < 0 {
				if err := s.Add(Unit{Name: name, X: math.NaN()}); err != nil {
					return d.Problemf(t, row, column, "%v", err)
				}
				ends[i] = len(s.Units) - 1
			}
		}
		weight, err := number(d, t, row, "Weight", 1, -MaxWeight, MaxWeight)
		pair := [2]int{min(ends[0], ends[1]), max(ends[0], ends[1])}
		switch before, repeated := rows[pair]; {
		case err != nil:
			return err
		case ends[0] == ends[1]:
			return d.Problemf(t, row, t.Column("To"), "a unit cannot be linked to itself; give it a bias instead")
		case repeated:
			return d.Problemf(t, row, t.Column("To"), "row %d links the same units, and a link works in both directions; remove one", before+1)
		}
		rows[pair], s.Links = row, append(s.Links, harmony.Link{A: ends[0], B: ends[1], Weight: weight})
	}
	return nil
}

func tidy(name string) string { return styled.Literal(strings.TrimSpace(name)).String() }

// Find returns the unit of that name, or -1.
func (s Sketch) Find(name string) int {
	return slices.IndexFunc(s.Units, func(u Unit) bool { return u.Name == name })
}

// Add adds a unit.
func (s *Sketch) Add(u Unit) error {
	if len(s.Units) == MaxUnits {
		return fmt.Errorf("a drawn network can have at most %d units", MaxUnits)
	}
	s.Units = append(s.Units, Unit{"", u.Bias, u.Setting, u.X, u.Y})
	return s.Rename(len(s.Units)-1, u.Name)
}

// Rename names a unit.
func (s *Sketch) Rename(unit int, name string) error {
	name = tidy(name)
	switch other := s.Find(name); {
	case name == "" || strings.Contains(name, ","):
		return fmt.Errorf("“%s” will not do: a unit needs a name, without commas", name)
	case other >= 0 && other != unit:
		return fmt.Errorf("another unit is called “%s”; give each its own name", name)
	}
	s.Units[unit].Name = name
	return nil
}

// Remove removes a unit and its links.
func (s *Sketch) Remove(unit int) {
	s.Units = slices.Delete(s.Units, unit, unit+1)
	s.Links = slices.DeleteFunc(s.Links, func(l harmony.Link) bool { return l.A == unit || l.B == unit })
	for i := range s.Links {
		for _, end := range []*int{&s.Links[i].A, &s.Links[i].B} {
			if *end > unit {
				*end--
			}
		}
	}
}

// Clone returns a copy that can be changed.
func (s Sketch) Clone() Sketch { return Sketch{slices.Clone(s.Units), slices.Clone(s.Links)} }

// Into returns a document with this network in place of its own.
func (s Sketch) Into(d *document.Document) *document.Document {
	var units, links [][]string
	place := func(x float64) string { return document.Exact(math.Round(x*1000) / 1000) }
	for _, u := range s.Units {
		units = append(units, []string{u.Name, document.Exact(u.Bias), Settings[u.Setting], place(u.X), place(u.Y)})
	}
	for _, l := range s.Links {
		links = append(links, []string{s.Units[l.A].Name, s.Units[l.B].Name, document.Exact(l.Weight)})
	}
	return d.WithTable(linkSheet.Table(links)).WithTable(unitSheet.Table(units))
}

// State builds the network, and returns it as it is drawn.
func (s Sketch) State() *harmony.State {
	terms := harmony.Terms{Links: s.Links}
	for i, u := range s.Units {
		terms.AddBias(i, u.Bias)
	}
	state := harmony.New(len(s.Units), terms).NewState()
	for i, u := range s.Units {
		if state.Set(i, u.Setting.On()); u.Setting.Clamped() {
			state.Clamp(i, u.Setting.On())
		}
	}
	return state
}

func (s Sketch) name(unit int) styled.Text { return styled.Literal(s.Units[unit].Name) }

// Picture draws the network. Short names stand inside their units, and a bias beside its unit.
func (s Sketch) Picture() report.Network {
	const shortName, fewLinks = 5, 40
	picture, state := report.Network{Caption: "The network"}, s.State()
	for i, u := range s.Units {
		drawn := report.Unit{X: u.X, Y: u.Y, Text: s.name(i), Clamped: u.Setting.Clamped()}
		if drawn.Action.Hint = s.NetInput(state, i) + "."; u.Setting.On() {
			drawn.Activation = 1
		}
		if len([]rune(u.Name)) > shortName {
			drawn.Text, drawn.Name = "", drawn.Text+" "
		}
		if u.Bias != 0 {
			drawn.Name += "bias " + amount(u.Bias)
		}
		picture.Units = append(picture.Units, drawn)
	}
	for _, l := range s.Links {
		drawn := report.Link{From: l.A, To: l.B, Weight: l.Weight}
		if drawn.Action.Hint = "The weight between " + s.name(l.A) + " and " + s.name(l.B) + " is " + amount(l.Weight) + "."; len(s.Links) <= fewLinks {
			drawn.Label = amount(l.Weight)
		}
		picture.Links = append(picture.Links, drawn)
	}
	return picture
}

func amount(x float64) styled.Text { return styled.Number(x, 3) }

// NetInput writes out the sum that a unit goes by, in a state of the network.
func (s Sketch) NetInput(state *harmony.State, unit int) styled.Text {
	const most = 8
	sum, terms := amount(s.Units[unit].Bias)+" (bias)", 0
	for other, weight := range state.Network().Neighbours(unit) {
		if !state.On(other) {
			continue
		}
		if terms++; terms > most {
			sum += " + …"
			break
		}
		sign := styled.Text(" + ")
		if weight < 0 {
			sign = " − "
		}
		sum += sign + amount(math.Abs(weight)) + " (" + s.name(other) + ")"
	}
	return "Net input to " + s.name(unit) + " = " + sum + " = " + amount(state.Net(unit)).With(styled.Bold)
}

func check(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
	s, err := Read(d)
	if problem := (*document.Problem)(nil); errors.As(err, &problem) {
		return analysis.Summary{Sentence: "The network cannot be read.", Problems: []*document.Problem{problem}}
	}
	return analysis.Summary{Sentence: styled.Sprintf("%s and %s. As drawn, its Harmony is %s.",
		styled.Count(len(s.Units), "unit"), styled.Count(len(s.Links), "link"), amount(s.State().Harmony()).With(styled.Bold))}
}
