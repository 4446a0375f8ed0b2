package candidates

import (
	"cmp"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var contenders = analysis.Define(analysis.Description{
	Name: "contenders", Title: "Contenders", Group: group, Reads: analysis.Tableaux, ReadsRanking: true,
	Question: "Which candidates can win at all, and have I forgotten one?",
	Example:  "syllables", Manual: "candidates#contenders",
	Numbers: []string{"contenders", "missing"},
}, runContenders)

type contenderSettings struct {
	Several
	Theory ot.Theory `name:"theory" label:"Theory" default:"ot" choices:"ot=OT|hg=Harmonic Grammar|maxent=MaxEnt" help:"Weights can choose candidates that no ranking does. MaxEnt gives every candidate a chance, so it gets all with up to two changes."`
	Ties   int       `name:"ties" label:"Most tied forms" default:"4" min:"1" max:"1000" rare:"" help:"How many forms with the very same violations to list."`
	Source
}

// Contenders is the JSON of contenders.
type Contenders struct {
	Constraints []string  `json:"constraints"`
	Tableaux    []Tableau `json:"tableaux"`
	// Bound is empty if all candidates were searched.
	Bound string `json:"bound"`
}

// Limits on one run and on its report. The listing has every candidate.
const (
	mostCandidates = 100_000
	mostTableaux   = 12
	mostRows       = 26
)

// census is the contenders of every input.
type census struct {
	*study
	theory ot.Theory
	found  []*generation.Result
	// missing has those that the tableaux lack, and rivals those that beat an intended winner.
	missing [][]generation.Candidate
	rivals  []styled.Text

	total, lacking int
	bound          string
	moreTies       bool
}

func runContenders(job *analysis.Job, settings contenderSettings) (*analysis.Result, error) {
	typed, err := settings.list()
	if err != nil {
		return nil, err
	}
	s, err := begin(job, settings.Source, typed)
	if err != nil {
		return nil, err
	}
	s.gen.Ties = settings.Ties
	c, data := &census{study: s, theory: settings.Theory}, Contenders{Constraints: s.constraintNames()}
	for i := range s.inputs {
		if err := c.take(i); err != nil {
			return nil, err
		}
		data.Tableaux = append(data.Tableaux, plain(s.forms[i].String(), c.found[i].Candidates))
		if err := job.Step(func() analysis.Progress {
			return analysis.Progress{Fraction: float64(i+1) / float64(len(s.inputs)), Status: fmt.Sprintf("input %d of %d", i+1, len(s.inputs))}
		}); err != nil {
			return nil, err
		}
	}
	data.Bound = c.bound
	result := &analysis.Result{Data: data, Offers: c.offers(job), Numbers: map[string]float64{"contenders": float64(c.total), "missing": float64(c.lacking)}}
	r, whole := &result.Report, len(c.found) <= mostTableaux
	r.Add(c.lead())
	r.Add(c.warnings()...)
	for i, found := range c.found[:min(len(c.found), mostTableaux)] {
		t := s.tableau(s.forms[i], found.Candidates, s.best(found, mostRows))
		if len(found.Candidates) > mostRows {
			t.Note, whole = fmt.Sprintf("These are the best %d of %d under the present grammar.", mostRows, len(found.Candidates)), false
		} else if n := len(c.missing[i]); n > 0 && n < len(found.Candidates) {
			t.Note = "Not yet in your tableau: " + outputs(c.missing[i]).String() + "."
		}
		r.Add(t)
	}
	if !whole {
		result.Listing = c.listing()
	}
	if len(c.found) > mostTableaux {
		r.Add(report.Note(styled.Sprintf("These are the first %d of %s.", mostTableaux, styled.Count(len(c.found), "tableau"))))
	}
	if c.moreTies {
		r.Add(report.Note(styled.Sprintf("Where more than %s the very same violations, the rest are left out. If an operation costs nothing, add a faithfulness constraint against it.",
			styled.Count(settings.Ties, "form")+styled.Agree(settings.Ties, " has", " have"))))
	}
	r.Add(s.notes(c.bound)...)
	return result, nil
}

func outputs(found []generation.Candidate) styled.Text {
	texts := make([]styled.Text, len(found))
	for j, c := range found {
		texts[j] = styled.Output(styled.Literal(c.Text))
	}
	return styled.List(texts, "and", analysis.MostInSentence)
}

func (c *census) take(i int) error {
	found, err := c.gen.Contenders(c.Context, c.inputs[i], c.theory)
	if err != nil {
		return err
	}
	if c.total += len(found.Candidates); c.total > mostCandidates {
		return fmt.Errorf("there are more than %s; give fewer or shorter inputs, or let the generator do less", styled.Count(mostCandidates, "candidate"))
	}
	missing := found.Candidates
	if at := find(c.Set, c.forms[i]); at >= 0 && c.own {
		in := c.Set.Inputs[at]
		missing = c.Set.Unlisted(in, missing)
		if threats := c.Set.Threats(in, c.Language, missing); len(threats) > 0 && !threats[0].Tied {
			c.rivals = append(c.rivals, styled.Sprintf("for %s, %s beats %s", c.Input(at), styled.Output(written(threats[0].Candidate)), c.Output(at, threats[0].Target)))
		}
	}
	c.found, c.missing, c.lacking = append(c.found, found), append(c.missing, missing), c.lacking+len(missing)
	c.bound, c.moreTies = cmp.Or(c.bound, found.Bound), c.moreTies || found.MoreTies
	return nil
}

func find(set *tableau.Set, form styled.Text) int {
	return slices.IndexFunc(set.Inputs, func(in *tableau.Input) bool { return tableau.Spelling(in.Form) == tableau.Spelling(form) })
}

func (c *census) lead() report.Lead {
	inputs, count := "these "+styled.Count(len(c.forms), "input"), styled.Count(c.total, "candidate")
	if len(c.forms) == 1 {
		inputs = styled.Input(c.forms[0])
	}
	text := styled.Sprintf("For %s, %s can win under some %s, and no others.", inputs, count, map[ot.Theory]string{ot.OT: "ranking", ot.HG: "weighting"}[c.theory])
	switch {
	case c.theory == ot.MaxEnt:
		text = styled.Sprintf("MaxEnt gives every candidate a chance; for %s, there %s %s within the bound below.", inputs, styled.Agree(c.total, "is", "are"), count)
	case c.bound != "":
		text = styled.Sprintf("For %s, %s can win among those within the bound below.", inputs, count)
	case len(c.Set.Unknowable()) > 0:
		text = styled.Sprintf("For %s, %s can win on the constraints that count for themselves.", inputs, count)
	case c.moreTies:
		text = styled.Sprintf("For %s, %s can win, and no others but forms that tie with them.", inputs, count)
	}
	switch {
	case c.lacking == 0:
		text += " Your tableaux have them all."
	case c.lacking < c.total:
		text += styled.Sprintf(" Your tableaux lack %s of them.", styled.Integer(c.lacking))
	}
	return report.Lead(text)
}

func (c *census) warnings() (blocks []report.Block) {
	if c.rivals != nil {
		shown := c.rivals[:min(len(c.rivals), analysis.MostInSentence)]
		blocks = append(blocks, report.Paragraphf("Under the present grammar, a forgotten candidate beats the intended winner in %s: %s.", styled.Count(len(c.rivals), "tableau"), styled.Join(shown, "; ")))
	}
	if byHand := c.Set.Unknowable(); len(byHand) > 0 {
		blocks = append(blocks, report.Paragraphf("The search could not count %s, whose violations are typed by hand, so other candidates may win too. Give every constraint a definition for an exact answer.", c.Names(byHand)))
	}
	return blocks
}

// complete gives a set the inputs and the candidates that it lacks.
func (c *census) complete(set *tableau.Set) *tableau.Set {
	return set.Edit(func(d *tableau.Draft) {
		spellings := c.spellings()
		d.AddInputs(slices.DeleteFunc(spellings, func(text string) bool { return find(set, styled.Literal(text)) >= 0 }))
		at := map[string]int{}
		for i, in := range slices.Backward(d.Inputs) {
			at[tableau.Spelling(in.Form)] = i
		}
		for i, text := range c.spellings() {
			if j, ok := at[text]; ok {
				d.AddCandidates(j, c.found[i].Candidates)
			}
		}
		if d.GeneratedFor == "" || len(at) == len(c.forms) && tableau.Covers(c.theory, d.GeneratedFor) {
			d.GeneratedFor = c.theory
		}
	})
}

func (c *census) offers(job *analysis.Job) []analysis.Offer {
	var home project.Tableaux
	if job.Project != nil {
		if at := slices.IndexFunc(job.Project.Tableaux, func(t project.Tableaux) bool { return t.Set == job.Set }); at >= 0 {
			home = job.Project.Tableaux[at]
		}
	}
	var offers []analysis.Offer
	if c.own && c.lacking > 0 && home.Set != nil {
		offers = append(offers, analysis.Offer{Label: "Add the missing candidates", Apply: func(p *project.Project) (*project.Project, tableau.ID) {
			now, ok := p.FindTableaux(home.ID)
			if !ok {
				return p, 0
			}
			return p.WithSet(home.ID, c.complete(now.Set)), home.ID
		}})
	}
	return append(offers, analysis.Offer{Label: "Keep as new tableaux", Apply: func(p *project.Project) (*project.Project, tableau.ID) {
		fresh, share := c.Set.Edit(func(d *tableau.Draft) { d.Inputs, d.Generator, d.GeneratedFor = nil, c.gen.Settings, "" }), tableau.ID(0)
		if c.Set == job.Set {
			share = home.ConstraintSet
		}
		return p.AddTableaux(p.FreeName("Complete tableaux"), c.complete(fresh.Duplicate()), share)
	}})
}

func (c *census) listing() *analysis.Listing {
	heads, rows := []styled.Text{"Input", "Candidate"}, make([][2]int, 0, c.total)
	for k := range c.Set.Constraints {
		heads = append(heads, c.Name(k))
	}
	for i, found := range c.found {
		for j := range found.Candidates {
			rows = append(rows, [2]int{i, j})
		}
	}
	return &analysis.Listing{Noun: "candidate", Columns: report.Heads(2, heads...), Len: len(rows), Row: func(n int) []styled.Text {
		candidate := c.found[rows[n][0]].Candidates[rows[n][1]]
		cells := []styled.Text{styled.Input(c.forms[rows[n][0]]), written(candidate)}
		for _, marks := range candidate.Marks {
			cells = append(cells, styled.Number(marks, 0))
		}
		return cells
	}}
}
