package connectionist

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/styled"
)

// The table of a patterns document, and its option that counts the target columns.
const (
	PatternsTable = "patterns"
	TargetsOption = "targets"
)

// free is a target that may be anything.
const free = "?"

// PatternsKind is a grid of inputs and targets.
var PatternsKind = &analysis.Kind{
	Kind: document.Patterns, Title: "Patterns", Manual: manual,
	About: "Inputs, each with the outputs that a network should learn to give for it.",
	Sheets: []analysis.Sheet{{
		Name: PatternsTable, Hint: "Type or paste one pattern a row: its inputs, then its targets.",
		More: &analysis.Column{Numeric: true, Help: "A number, often 0 for off or 1 for on. A target of ? may be anything."},
	}},
	Options: []analysis.Option{{Key: TargetsOption, Label: "Target columns", Blank: "Automatic", Help: "How many of the last columns are targets. If blank, those headed “target” or “output”, or else the last."}},
	Starter: func() *document.Document {
		return patternsDocument("", []string{"input 1", "input 2", "target"}, [][]string{{"0", "0", "0"}, {"0", "1", "0"}, {"1", "0", "0"}, {"1", "1", "1"}})
	},
	Recognise: arePatterns, Read: readPatterns, Check: checkPatterns,
}

func patternsDocument(name string, heads []string, rows [][]string) *document.Document {
	return &document.Document{Name: name, Kind: document.Patterns, Tables: []document.Table{document.NewTable(PatternsTable, heads, rows)}}
}

// Layout says what the columns of a patterns document hold: the inputs run from First up to Targets, and the targets up to End.
type Layout struct{ First, Targets, End int }

func namesPatterns(head string) bool {
	return slices.Contains([]string{"name", "label", "pattern", "item"}, strings.ToLower(head))
}

// LayoutOf takes so many of the last columns as targets or, at 0, as many as the document says.
func LayoutOf(d *document.Document, targets int) (Layout, error) {
	heads := d.Table(PatternsTable).Columns
	l := Layout{End: len(heads)}
	if len(heads) > 0 && namesPatterns(heads[0]) {
		l.First = 1
	}
	if option := d.Options[TargetsOption]; targets == 0 && option != "" {
		if targets, _ = strconv.Atoi(option); targets < 1 {
			return l, fmt.Errorf("the number of target columns must be a whole number from 1 up, not “%s”", option)
		}
	}
	if targets == 0 {
		for _, head := range slices.Backward(heads) {
			if head = strings.ToLower(head); !strings.HasPrefix(head, "target") && !strings.HasPrefix(head, "out") {
				break
			}
			targets++
		}
	}
	if l.Targets = l.End - max(targets, 1); l.Targets <= l.First {
		return l, fmt.Errorf("with %s for targets, no column is left for the inputs; add a column, or ask for fewer targets", styled.Count(max(targets, 1), "column"))
	}
	return l, nil
}

// Patterns is the meaning of a patterns document.
type Patterns struct {
	Layout
	Inputs, Outputs []string
	List            []feedforward.Pattern
	// Rows has each pattern's row, and Names its name or a blank.
	Rows  []int
	Names []string
}

// ScanPatterns returns the sound rows, and the first so many problems in the others.
func ScanPatterns(d *document.Document, targets, most int) (*Patterns, []*document.Problem) {
	t := d.Table(PatternsTable)
	l, err := LayoutOf(d, targets)
	if err != nil {
		return &Patterns{}, []*document.Problem{d.Problemf(t, -1, -1, "%v", err)}
	}
	set := &Patterns{Layout: l, Inputs: t.Columns[l.First:l.Targets], Outputs: t.Columns[l.Targets:]}
	var problems []*document.Problem
	for i, row := range t.Filled() {
		numbers, problem := l.numbers(d, t, i, row)
		if problem != nil {
			if len(problems) < most {
				problems = append(problems, problem)
			}
			continue
		}
		set.List = append(set.List, feedforward.Pattern{Input: feedforward.Input{Dense: numbers[:len(set.Inputs)]}, Target: numbers[len(set.Inputs):]})
		set.Rows, set.Names = append(set.Rows, i), append(set.Names, document.At(row, l.First-1))
	}
	return set, problems
}

func (l Layout) numbers(d *document.Document, t document.Table, i int, row []string) ([]float64, *document.Problem) {
	if len(row) > l.End && !document.Blank(row[l.End:]) {
		return nil, d.Problemf(t, i, -1, "this pattern has more values than there are columns")
	}
	numbers := make([]float64, l.End-l.First)
	for c := l.First; c < l.End; c++ {
		switch cell := document.At(row, c); {
		case cell == "0":
		case cell == "1":
			numbers[c-l.First] = 1
		case cell == "":
			return nil, d.Problemf(t, i, c, "a value is missing, and every pattern needs all %d; type a number", len(numbers))
		case cell == free && c >= l.Targets:
			numbers[c-l.First] = math.NaN()
		default:
			var problem *document.Problem
			if numbers[c-l.First], problem = number(d, t, i, c, 0); problem != nil {
				return nil, problem
			}
		}
	}
	return numbers, nil
}

func number(d *document.Document, t document.Table, row, column int, blank float64) (float64, *document.Problem) {
	x, err := d.Number(t, row, column, blank)
	problem, _ := errors.AsType[*document.Problem](err)
	return x, problem
}

func patternsOf(d *document.Document, targets int) (*Patterns, error) {
	set, problems := ScanPatterns(d, targets, 1)
	switch {
	case problems != nil:
		return nil, problems[0]
	case len(set.List) == 0:
		return nil, fmt.Errorf("“%s” has no patterns yet; type or paste some into it", d.Name)
	}
	return set, nil
}

func checkPatterns(ctx context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
	set, problems := ScanPatterns(d, 0, document.MostProblems)
	summary := analysis.Summary{Problems: problems, Sentence: "There are no patterns yet."}
	if len(set.List) == 0 {
		return summary
	}
	summary.Sentence = styled.Sprintf("%s of %s and %s.", styled.Count(len(set.List), "pattern"), styled.Count(len(set.Inputs), "input"), styled.Count(len(set.Outputs), "target"))
	if len(set.List)*len(set.Inputs)*len(set.Outputs) <= 20_000 && set.coding(targetsOf).binary() {
		if verdict, _ := set.separability(ctx); verdict != "" {
			summary.Sentence += " " + verdict
		}
	}
	return summary
}

// label names a pattern, or else spells out its inputs if they are few.
func (s *Patterns) label(i int) styled.Text {
	if s.Names[i] != "" {
		return styled.Literal(s.Names[i])
	} else if len(s.Inputs) > mostSwitched {
		return "row " + styled.Integer(s.Rows[i]+1)
	}
	return values(s.List[i].Input.Values(len(s.Inputs)))
}

// separability says whether a line can part each output's patterns. It says nothing if that cannot be decided.
func (s *Patterns) separability(ctx context.Context) (verdict styled.Text, separable *bool) {
	line := styled.Text("straight line")
	if len(s.Inputs) != 2 {
		line = "flat boundary"
	}
	for j, output := range s.Outputs {
		clash, err := feedforward.Inseparable(ctx, s.List, len(s.Inputs), j)
		if err != nil {
			return "", nil
		}
		if clash == nil {
			continue
		}
		verdict = "The patterns are not linearly separable: no " + line + " separates “on” from “off”"
		if len(s.Outputs) > 1 {
			verdict += " for “" + styled.Literal(output) + "”"
		}
		if len(clash) < len(s.List) {
			var rows []styled.Text
			for _, i := range clash {
				rows = append(rows, styled.Integer(s.Rows[i]+1))
			}
			verdict += ", even in rows " + styled.List(rows, "and", analysis.MostInSentence) + " alone"
		}
		return verdict + ".", new(false)
	}
	return "The patterns are linearly separable: a " + line + " separates “on” from “off”.", new(true)
}

// coding describes the values on one side of some patterns.
type coding struct {
	least, most     float64
	zeroOne, signed bool // all are 0 or 1; all are −1 or 1
}

func (c coding) binary() bool { return c.zeroOne || c.signed }

func inputsOf(p *feedforward.Pattern) *[]float64  { return &p.Input.Dense }
func targetsOf(p *feedforward.Pattern) *[]float64 { return &p.Target }

func (s *Patterns) coding(side func(*feedforward.Pattern) *[]float64) coding {
	c := coding{zeroOne: true, signed: true}
	for i := range s.List {
		for _, x := range *side(&s.List[i]) {
			if !math.IsNaN(x) {
				c = coding{min(c.least, x), max(c.most, x), c.zeroOne && (x == 0 || x == 1), c.signed && math.Abs(x) == 1}
			}
		}
	}
	return c
}

// suited returns the patterns with off written as the model writes it: 0 or −1.
func (s *Patterns) suited(m *Model) *Patterns {
	next := *s
	next.List = slices.Clone(s.List)
	recode := func(side func(*feedforward.Pattern) *[]float64, from, to float64) {
		for i := range next.List {
			xs := slices.Clone(*side(&next.List[i]))
			for k, x := range xs {
				if x == from {
					xs[k] = to
				}
			}
			*side(&next.List[i]) = xs
		}
	}
	if m.Off < 0 && s.coding(inputsOf).zeroOne {
		recode(inputsOf, 0, -1)
	}
	switch targets, output := s.coding(targetsOf), m.Output().Activation; {
	case output.Bipolar() && targets.zeroOne:
		recode(targetsOf, 0, -1)
	case (output == feedforward.Logistic || output == feedforward.Threshold) && targets.signed:
		recode(targetsOf, -1, 0)
	}
	return &next
}
