package main

import (
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

type show struct {
	Files  []string `arg:"" name:"file" help:"The tableaux, and any companions: a pair distribution, a priori rankings, priors."`
	Layout layout   `embed:""`
	Output output   `embed:""`
	Source source   `embed:""`
}

// layout has the flags that say how tableaux are drawn.
type layout struct {
	Input   []string `group:"Drawing tableaux" sep:"none" placeholder:"FORM" help:"Only this input, by form or number. May be repeated."`
	View    string   `group:"Drawing tableaux" enum:"marks,comparative,combined" default:"marks" help:"What the cells show: ${enum}."`
	Caption string   `group:"Drawing tableaux" placeholder:"TEXT" help:"A caption or example number for the first tableau."`
}

func (c *show) Run() error {
	if err := c.Output.prepare(c.Files); err != nil {
		return err
	}
	s, err := c.Source.open(c.Files)
	if err != nil {
		return err
	}
	inputs, err := c.Layout.inputs(s.document.Set)
	if err != nil {
		return err
	}
	return c.Output.deliver(
		func() any { return describe(s, inputs) },
		func() report.Report { return c.Layout.draw(s, inputs) })
}

// inputs returns the positions of the inputs to show.
func (l *layout) inputs(set *tableau.Set) ([]int, error) {
	var chosen []int
	for _, wanted := range l.Input {
		i, err := choose("--input", wanted, set.Inputs, func(in *tableau.Input) string { return in.Form.String() })
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, i)
	}
	if chosen == nil {
		for i := range set.Inputs {
			chosen = append(chosen, i)
		}
	}
	return chosen, nil
}

func (l *layout) draw(s *selection, inputs []int) report.Report {
	set := s.document.Set
	options := tableaux.Options{
		Language: s.language, Frequencies: set.HasCounts(s.language),
		View:  map[string]tableaux.View{"marks": tableaux.Marks, "comparative": tableaux.Comparative, "combined": tableaux.Combined}[l.View],
		Overt: set.HasOvertForms(),
	}
	var r report.Report
	if inputs == nil {
		r.Add(report.Paragraph("These tableaux have no inputs yet."))
	}
	for n, i := range inputs {
		block := tableaux.Build(set, i, options)
		if n == 0 {
			block.Caption = styled.Literal(l.Caption)
		}
		r.Add(block)
	}
	return r
}

type shownSet struct {
	Constraints []string       `json:"constraints"`
	Tableaux    []shownTableau `json:"tableaux"`
}

type shownTableau struct {
	Input      string           `json:"input"`
	Gloss      string           `json:"gloss,omitempty"`
	Note       string           `json:"note,omitempty"`
	Weight     float64          `json:"weight"`
	Candidates []shownCandidate `json:"candidates"`
}

type shownCandidate struct {
	Output     string    `json:"output"`
	Overt      string    `json:"overt,omitempty"`
	Winner     bool      `json:"winner"`
	Frequency  float64   `json:"frequency"`
	Violations []float64 `json:"violations"`
}

func describe(s *selection, inputs []int) shownSet {
	set := s.document.Set
	shown := shownSet{Tableaux: make([]shownTableau, len(inputs))}
	for _, c := range set.Constraints {
		shown.Constraints = append(shown.Constraints, c.Name.String())
	}
	for n, i := range inputs {
		in := set.Inputs[i]
		shown.Tableaux[n] = shownTableau{in.Form.String(), in.Gloss, in.Note, in.Weight, make([]shownCandidate, len(in.Candidates))}
		counted := in.HasCounts(s.language)
		for j, c := range in.Candidates {
			a := c.In(s.language)
			if a.Winner && !counted {
				a.Frequency = 1 // as in OTSoft's files
			}
			shown.Tableaux[n].Candidates[j] = shownCandidate{c.Form.String(), c.Overt.String(), a.Winner, a.Frequency, c.Marks}
		}
	}
	return shown
}
