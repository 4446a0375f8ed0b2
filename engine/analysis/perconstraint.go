package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// PerConstraint is a setting with a number for each constraint. It is typed as
// a number for all, then any exceptions: "100; faithfulness=0; Max=50".
type PerConstraint struct {
	all        float64
	exceptions []exception
}

type exception struct {
	name  string
	value float64
}

func (p *PerConstraint) parse(text string, number func(string) (float64, error)) (err error) {
	first, rest, _ := strings.Cut(text, ";")
	if strings.Contains(first, "=") {
		return errors.New("give the number for all constraints first, as in “0; Max=5”")
	}
	if p.all, err = number(strings.TrimSpace(first)); err != nil {
		return err
	}
	for _, part := range splitList(rest) {
		at := strings.LastIndex(part, "=")
		if at <= 0 {
			return fmt.Errorf("“%s” must be a constraint, = and a number, as in “0; Max=5”", part)
		}
		value, err := number(strings.TrimSpace(part[at+1:]))
		if err != nil {
			return err
		}
		p.exceptions = append(p.exceptions, exception{strings.TrimSpace(part[:at]), value})
	}
	return nil
}

// For returns the number for each constraint of a set.
func (p PerConstraint) For(set *tableau.Set) ([]float64, error) {
	values := slices.Repeat([]float64{p.all}, len(set.Constraints))
	for _, e := range p.exceptions {
		named, err := findConstraints(set, e.name)
		if err != nil {
			return nil, err
		}
		for _, k := range named {
			values[k] = e.value
		}
	}
	return values, nil
}

// Constraints is a setting that names some constraints: "Max; Dep".
type Constraints []string

// UnmarshalText reads the names.
func (c *Constraints) UnmarshalText(text []byte) error {
	*c = splitList(string(text))
	return nil
}

// For returns the positions of the named constraints in a set, in order.
func (c Constraints) For(set *tableau.Set) ([]int, error) {
	var all []int
	for _, name := range c {
		named, err := findConstraints(set, name)
		if err != nil {
			return nil, err
		}
		all = append(all, named...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// splitList splits at semicolons, since constraint names often hold commas.
func splitList(text string) []string { return Items(text, ";") }

// findConstraints looks up a name, an abbreviation, "markedness" or "faithfulness".
func findConstraints(set *tableau.Set, name string) ([]int, error) {
	name = styled.Literal(name).String()
	var named, ofKind []int
	for k, c := range set.Constraints {
		if c.Name.String() == name || c.Short.String() == name {
			named = append(named, k)
		}
		if name == "faithfulness" && c.Faithfulness || name == "markedness" && !c.Faithfulness {
			ofKind = append(ofKind, k)
		}
	}
	switch {
	case named != nil:
		return named, nil
	case name == "faithfulness" || name == "markedness":
		return ofKind, nil
	}
	return nil, fmt.Errorf("no constraint is called “%s”", name)
}

// Numbers reads the text of a [PerConstraint] setting, and returns the number
// for all along with each constraint's own.
func (f Field) Numbers(text string, set *tableau.Set) (all float64, each []float64, err error) {
	var p PerConstraint
	if err = p.parse(text, f.number); err == nil {
		each, err = p.For(set)
	}
	return p.all, each, err
}
