package candidates

import (
	"cmp"
	"context"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var serialTypology = analysis.Define(analysis.Description{
	Name: "serial-typology", Title: "Serial and parallel typology", Group: group, Reads: analysis.Tableaux,
	Question: "Which languages do these constraints give one change at a time, and which with all changes at once?",
	Example:  "serial", Manual: "candidates#harmonic-serialism",
	Numbers: []string{"serial", "parallel", "both"}, Measure: "Languages",
}, runTypology)

type typologySettings struct {
	Several
	Theory ot.Theory `name:"theory" label:"Theory" default:"ot" choices:"ot=OT|hg=Harmonic Grammar" help:"Whether the constraints are ranked or weighted."`
	Source
}

// Typologies is the JSON of serial-typology.
type Typologies struct {
	Inputs    []string   `json:"inputs"`
	Languages []Language `json:"languages"`
}

// Language is a language in JSON. It has a list of outputs for each input.
type Language struct {
	Outputs  [][]string `json:"outputs"`
	Serial   bool       `json:"serial"`
	Parallel bool       `json:"parallel"`

	// steps are the competitions that a grammar must get right: those of its derivations, if it has any.
	steps []ot.Tableau
}

func (l Language) source() styled.Text {
	switch {
	case !l.Parallel:
		return "serial only"
	case !l.Serial:
		return "parallel only"
	}
	return "both"
}

type survey struct {
	*study
	theory    ot.Theory
	languages []Language
}

func runTypology(job *analysis.Job, settings typologySettings) (*analysis.Result, error) {
	typed, err := settings.list()
	if err != nil {
		return nil, err
	}
	s, err := begin(job, settings.Source, typed)
	if err == nil {
		err = s.needDefinitions()
	}
	if err != nil {
		return nil, err
	}
	parallel, bound, err := s.gen.Typology(job.Context, s.inputs, settings.Theory, s.Set.Fixed)
	if err != nil {
		return nil, err
	}
	serial, err := s.gen.Serial().Typology(job.Context, s.inputs, settings.Theory, s.Set.Fixed)
	if err != nil {
		return nil, err
	}
	v := survey{s, settings.Theory, merge(serial, parallel)}
	both := len(serial) + len(parallel) - len(v.languages)
	result := &analysis.Result{
		Data: Typologies{s.spellings(), v.languages}, Listing: v.listing(),
		Numbers: map[string]float64{"serial": float64(len(serial)), "parallel": float64(len(parallel)), "both": float64(both)},
	}
	r := &result.Report
	if both == len(v.languages) {
		r.Add(report.Lead(styled.Sprintf("One change at a time or all at once, these constraints give the same %s.", styled.Count(both, "language"))))
	} else {
		r.Add(report.Lead(styled.Sprintf("One change at a time gives %s, and all changes at once give %s. The two theories share %s.",
			styled.Count(len(serial), "language"), styled.Integer(len(parallel)), styled.Count(both, "language"))))
	}
	const mostLanguages, mostColumns = 50, 10
	t := report.Table{Caption: "The languages", Columns: result.Listing.Columns[:min(len(result.Listing.Columns), mostColumns)]}
	for l := range min(len(v.languages), mostLanguages) {
		t.Rows = append(t.Rows, result.Listing.Row(l)[:len(t.Columns)])
	}
	if r.Add(t); len(t.Rows) < len(v.languages) || len(t.Columns) < len(result.Listing.Columns) {
		r.Add(report.Note(styled.Sprintf("This table has %d of the %s, and %d of the %s.", len(t.Rows), styled.Count(len(v.languages), "language"), len(t.Columns)-2, styled.Count(len(s.forms), "input"))))
	}
	r.Add(s.notes(bound)...)
	return result, nil
}

// merge lists the languages of both theories, those that they share last.
func merge(serial, parallel []generation.Language) []Language {
	var all []Language
	at := map[string]int{}
	for _, l := range serial {
		at[l.Key()], all = len(all), append(all, Language{l.Outputs, true, false, l.Steps})
	}
	for _, l := range parallel {
		if i, ok := at[l.Key()]; ok {
			all[i].Parallel = true
		} else {
			all = append(all, Language{l.Outputs, false, true, l.Steps})
		}
	}
	order := []styled.Text{"serial only", "parallel only", "both"}
	slices.SortStableFunc(all, func(a, b Language) int { return slices.Index(order, a.source()) - slices.Index(order, b.source()) })
	return all
}

func (v survey) listing() *analysis.Listing {
	heads := []styled.Text{"No.", "Found in"}
	for _, form := range v.forms {
		heads = append(heads, styled.Input(form))
	}
	columns := report.Heads(len(heads), heads...)
	columns[0].Numeric = true
	return &analysis.Listing{Noun: "language", Columns: columns, Len: len(v.languages), Open: v.open, Row: func(l int) []styled.Text {
		cells := []styled.Text{styled.Integer(l + 1), v.languages[l].source()}
		for _, forms := range v.languages[l].Outputs {
			cells = append(cells, alternatives(forms))
		}
		return cells
	}}
}

// open finds a grammar for a language.
func (v survey) open(ctx context.Context, n int) (result *analysis.Result, err error) {
	defer analysis.Recover(&err)
	l, name, grammar := v.languages[n], "Language "+styled.Integer(n+1), ot.Grammar{Theory: v.theory}
	d := ot.Data{Faithfulness: make([]bool, len(v.Set.Constraints)), Fixed: v.Set.Fixed, Tableaux: l.steps}
	how, t := "one change at a time", report.Table{}
	if !l.Serial {
		how = "with all changes at once"
	}
	if v.theory == ot.HG {
		solution, err := weighting.Weigh(ctx, d)
		if err != nil || solution.Weights == nil {
			return nil, cmp.Or(err, weighting.ErrPrecision)
		}
		grammar.Weights, t = solution.Weights, report.Table{Caption: "Weights", Columns: report.Heads(1, "Constraint", "Weight")}
		for k, w := range solution.Weights {
			t.Rows = append(t.Rows, []styled.Text{v.Name(k), styled.Number(w, 2)})
		}
	} else {
		diagnosis, err := ranking.Diagnose(ctx, d)
		if err != nil {
			return nil, err
		}
		grammar.Ranking, t = diagnosis.Strata, report.Table{Caption: "A ranking; any order within a stratum works", Columns: report.Heads(2, "Stratum", "Constraints")}
		for level, stratum := range diagnosis.Strata {
			t.Rows = append(t.Rows, []styled.Text{styled.Integer(level + 1), styled.Join(v.Set.Names(stratum), ", ")})
		}
	}
	outputs := report.Table{Caption: "Its outputs", Columns: report.Heads(2, "Input", "Output")}
	for i, forms := range l.Outputs {
		outputs.Rows = append(outputs.Rows, []styled.Text{styled.Input(v.forms[i]), alternatives(forms)})
	}
	result = &analysis.Result{Report: report.Report{Title: name.String()}}
	result.Report.Add(report.Lead(styled.Sprintf("%s comes from the grammar below, applied %s.", name, how)), t, outputs)
	if v.own {
		result.Grammars = []analysis.Found{{Name: "Typology language " + styled.Integer(n+1).String(), Grammar: grammar}}
	}
	return result, nil
}
