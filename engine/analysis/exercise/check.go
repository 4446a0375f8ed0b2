package exercise

import (
	"errors"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// Mistake is something wrong in a student's work. Its positions are in that work, or -1.
type Mistake struct {
	Input, Candidate, Constraint int
	Why                          styled.Text
}

// Marking is how a student's work came out.
type Marking struct {
	Verdict  styled.Text
	Mistakes []Mistake
	// Unchecked says what had to be taken on trust.
	Unchecked styled.Text
}

// checker holds a student's work against the key. Things are matched by name.
type checker struct {
	Marking
	work   *tableau.Set
	hidden project.Hidden
	// truth is the work with the marks and the winners that it should have.
	truth *tableau.Set
	// grammar is the key's, over the work's constraints.
	grammar ot.Grammar
}

func (c *checker) fault(input, candidate, constraint int, format string, args ...any) {
	c.Mistakes = append(c.Mistakes, Mistake{input, candidate, constraint, styled.Sprintf(format, args...)})
}

// Check marks an exercise. It stops after the first stage that has mistakes, since the later ones rest on it.
func Check(p *project.Project, e project.Exercise) Marking {
	work, _ := p.FindTableaux(e.Work)
	key, _ := p.FindTableaux(e.Key)
	c := &checker{work: work.Set, hidden: e.Hidden}
	var passed []styled.Text
	for _, stage := range []struct {
		check  func()
		asked  bool
		things styled.Text
	}{{func() { c.complete(key.Set) }, false, ""}, {c.marks, e.Marks, "marks"}, {c.winners, e.Winners, "winners"}, {c.ranking, e.Ranking, Parameters(key.Set)}} {
		if stage.check(); c.Mistakes != nil {
			if c.Verdict = "Not yet: " + styled.Count(len(c.Mistakes), "thing") + " to look at."; passed != nil {
				c.Verdict = "Your " + styled.List(passed, "and", 3) + " are right. " + c.Verdict
			}
			return c.Marking
		} else if stage.asked {
			passed = append(passed, stage.things)
		}
	}
	if c.Verdict = "All correct."; e.Ranking && key.Set.Languages[0].Theory == ot.OT {
		c.Verdict += " Your ranking gives every winner."
	}
	return c.Marking
}

// Parameters names what a student sets in a grammar.
func Parameters(set *tableau.Set) styled.Text {
	if set.Languages[0].Theory.Weighted() {
		return "weights"
	}
	return "ranking"
}

func named(set *tableau.Set, name styled.Text) int {
	return slices.IndexFunc(set.Constraints, func(c tableau.Constraint) bool { return c.Name == name })
}

func candidateOf(in *tableau.Input, form styled.Text) int {
	return slices.IndexFunc(in.Candidates, func(c *tableau.Candidate) bool { return c.Form == form })
}

func inputOf(set *tableau.Set, form styled.Text) int {
	return slices.IndexFunc(set.Inputs, func(in *tableau.Input) bool { return in.Form == form })
}

// complete sees that nothing that was given is gone, and works out the truth.
func (c *checker) complete(key *tableau.Set) {
	for k, constraint := range c.work.Constraints {
		if named(key, constraint.Name) < 0 || named(c.work, constraint.Name) != k {
			c.fault(-1, -1, k, "%s is not one of this exercise’s constraints. Delete its column.", c.work.Name(k))
		}
	}
	for k, constraint := range key.Constraints {
		if named(c.work, constraint.Name) < 0 {
			c.fault(-1, -1, -1, "The constraint %s is missing. Undo, or start again.", key.Name(k))
		}
	}
	for _, given := range key.Inputs {
		i := inputOf(c.work, given.Form)
		if i < 0 {
			c.fault(-1, -1, -1, "The input %s is missing. Undo, or start again.", styled.Input(given.Form))
			continue
		}
		for _, candidate := range given.Candidates {
			if candidateOf(c.work.Inputs[i], candidate.Form) < 0 {
				c.fault(i, -1, -1, "%s has lost its candidate %s. Type it again.", styled.Input(given.Form), styled.Output(candidate.Form))
			}
		}
	}
	if c.Mistakes == nil {
		c.workOut(key)
	}
}

func (c *checker) workOut(key *tableau.Set) {
	var trusted []styled.Text
	c.truth = &tableau.Set{Constraints: slices.Clone(c.work.Constraints), Features: key.Features, Languages: c.work.Languages[:1]}
	// The key is put in the work's order of constraints.
	order := make([]tableau.Constraint, len(key.Constraints))
	for k, constraint := range c.work.Constraints {
		order[k] = key.Constraints[named(key, constraint.Name)]
	}
	key = key.Edit(func(d *tableau.Draft) { d.SetConstraints(order) })
	c.truth.Constraints, c.truth.Fixed, c.grammar = key.Constraints, key.Fixed, key.Languages[0].Grammar
	for i, in := range c.work.Inputs {
		given, right := &tableau.Input{}, &tableau.Input{Form: in.Form, Weight: 1}
		if at := inputOf(key, in.Form); at >= 0 {
			given = key.Inputs[at]
		}
		for j, candidate := range in.Candidates {
			if at := candidateOf(given, candidate.Form); at >= 0 {
				right.Candidates = append(right.Candidates, given.Candidates[at])
				continue
			}
			added := &tableau.Candidate{Form: candidate.Form, Marks: slices.Clone(candidate.Marks)}
			if right.Candidates = append(right.Candidates, added); candidate.Form == "" {
				c.fault(i, j, -1, "A candidate of %s is blank. Type its form, or delete it.", styled.Input(in.Form))
			} else if err := count(key, in.Form, added); err != nil {
				c.fault(i, j, -1, "%s cannot be checked: %s.", styled.Output(candidate.Form), styled.Literal(err.Error()))
			} else if len(key.ByHand()) > 0 {
				trusted = append(trusted, styled.Output(candidate.Form))
			}
		}
		c.truth.Inputs = append(c.truth.Inputs, right)
	}
	if trusted != nil {
		c.Unchecked = styled.Sprintf("You added %s. Your marks there for %s are taken on trust.", styled.List(trusted, "and", 4), styled.List(key.Names(key.ByHand()), "and", 4))
	}
}

// count fills in the marks that the key's definitions give a candidate.
func count(key *tableau.Set, input styled.Text, c *tableau.Candidate) (err error) {
	for k := 0; k < len(key.Constraints) && err == nil; k++ {
		if key.Constraints[k].Formal != "" {
			c.Marks[k], err = key.Count(k, input, c.Form)
		}
	}
	return err
}

func (c *checker) marks() {
	for i, in := range c.work.Inputs {
		for j, candidate := range in.Candidates {
			for _, k := range c.work.Languages[0].Ranking.Order() {
				have, want := candidate.Marks[k], c.truth.Inputs[i].Candidates[j].Marks[k]
				what := styled.Text("has too many marks for")
				switch {
				case have == want:
					continue
				case want == 0:
					what = "does not violate"
				case have == 0:
					what = "lacks a mark for"
				case have < want:
					what = "has too few marks for"
				}
				c.fault(i, j, k, "%s from %s %s %s. %s", styled.Output(candidate.Form), styled.Input(in.Form), what, c.work.Name(k), styled.Literal(c.truth.Meaning(k)))
			}
		}
	}
}

func (c *checker) winners() {
	for i, in := range c.work.Inputs {
		right := c.truth.Inputs[i].Data(0)
		if len(in.Candidates) == 0 || right.Target() < 0 && (c.hidden.Ranking || !c.hidden.Winners) {
			continue // an input of the student's own
		}
		wins, judged := right.Intended, ot.Judge(right, c.grammar)
		byGrammar := c.hidden.Winners && !c.hidden.Ranking
		if byGrammar {
			wins = func(j int) bool { return slices.Contains(judged.Winners, j) }
		}
		chosen := in.Data(0)
		wrong := slices.IndexFunc(in.Candidates, func(candidate *tableau.Candidate) bool {
			return candidate.In(0).Winner && !wins(slices.Index(in.Candidates, candidate))
		})
		switch {
		case chosen.Target() < 0:
			c.fault(i, -1, -1, "Choose the winner of %s: click to the left of it.", styled.Input(in.Form))
		case wrong >= 0 && byGrammar:
			judged.Target, judged.Intruder = wrong, judged.Winners[0]
			c.fault(i, wrong, -1, "%s", tableaux.Explain(c.truth, i, c.grammar, judged))
		case wrong >= 0:
			c.fault(i, wrong, -1, "%s is not what this language says for %s. Look at the data again.", styled.Output(in.Candidates[wrong].Form), styled.Input(in.Form))
		}
	}
}

func (c *checker) ranking() {
	g := c.work.Languages[0].Grammar
	if !c.hidden.Ranking {
		return
	}
	if g.Theory != c.grammar.Theory {
		c.fault(-1, -1, -1, "This exercise is in %s. Switch the theory back.", styled.Text(c.grammar.Theory.Title()))
		return
	}
	for i, in := range c.truth.Inputs {
		if t := in.Data(0); t.Target() >= 0 {
			if judged := ot.Judge(t, g); judged.Intruder >= 0 {
				c.fault(i, judged.Intruder, -1, "%s", tableaux.Explain(c.truth, i, g, judged))
			}
		}
	}
	if broken := tableaux.BrokenFixed(c.truth, g); broken != "" {
		c.fault(-1, -1, -1, "%s", broken)
	}
}

// Checked is the result of marking an exercise.
type Checked struct {
	Correct  bool     `json:"correct"`
	Mistakes []string `json:"mistakes"`
}

// All lists the analysis that marks homework from the command line.
var All = []*analysis.Analysis{analysis.Define(analysis.Description{
	Name: "check", Title: "Check an exercise", Group: "Ranking and typology", Reads: analysis.Tableaux, Manual: "teaching#exercises", ReadsRanking: true,
	Question: "Has a student filled in this exercise correctly?",
}, func(job *analysis.Job, _ struct{}) (*analysis.Result, error) {
	at := slices.IndexFunc(job.Project.Exercises, func(e project.Exercise) bool {
		work, _ := job.Project.FindTableaux(e.Work)
		return work.Set == job.Set
	})
	if at < 0 {
		return nil, errors.New("these tableaux are not an exercise; make one with “Make an exercise” in the Lessons menu")
	}
	m := Check(job.Project, job.Project.Exercises[at])
	data, r := Checked{m.Mistakes == nil, []string{}}, report.Report{Blocks: []report.Block{report.Lead(m.Verdict)}}
	for _, mistake := range m.Mistakes {
		data.Mistakes = append(data.Mistakes, mistake.Why.String())
		r.Add(report.Paragraph(mistake.Why))
	}
	r.Add(report.Note(m.Unchecked))
	return &analysis.Result{Data: data, Report: r}, nil
})}
