package praat

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// arrow joins an overt form to its hidden structure in a candidate: [L1 L] → /(L1) L/.
const arrow = " → "

// OvertNote is the note on a grammar whose candidates have that arrow.
const OvertNote = "The part of a candidate in square brackets before the arrow is its overt form."

// Grammar reads an OTGrammar of any version. The notes say how it was read.
func (o *Object) Grammar() (set *tableau.Set, notes []string, err error) {
	strategy, unused := "OptimalityTheory", false
	if !slices.Contains([]string{"", "0", "1", "2"}, o.version) {
		o.failf("version %s of OTGrammar is newer than those that Harmonium reads", o.version)
	}
	if o.version == "1" || o.version == "2" {
		strategy = o.strategy()
	}
	if o.version == "2" {
		unused = o.number("the leak") != 0
	}
	var constraints []tableau.Constraint
	var values []float64
	n := o.count("the number of constraints")
	o.check(assemble.CheckSize(0, n))
	for k := 0; k < n && o.err == nil; k++ {
		constraints = append(constraints, tableau.NewConstraint(Text(o.quoted("a constraint’s name"))))
		values = append(values, o.number("a ranking value"))
		o.number("a disharmony") // the ranking value plus the noise of the last evaluation
		if o.version == "2" {
			unused = o.number("a plasticity") != 1 || unused
		}
	}
	b := assemble.New(constraints)
	b.Set().Fixed = o.fixed(len(constraints))
	o.check(assemble.CheckFixed(b.Set()))
	o.tableaux(b, len(constraints))
	if err := o.end(); err != nil {
		return nil, nil, err
	}
	set = b.Set()
	notes = SetValues(&set.Languages[0].Grammar, strategy, values)
	if unused {
		notes = append(notes, "The grammar’s leak and its constraints’ own plasticities are not used.")
	}
	return set, append(notes, findOvertForms(set)...), nil
}

var theories = []struct {
	strategy string
	theory   ot.Theory
}{
	{"OptimalityTheory", ot.OT}, {"HarmonicGrammar", ot.HG}, {"MaximumEntropy", ot.MaxEnt},
	{"LinearOT", ot.HG}, {"PositiveHG", ot.HG}, {"ExponentialHG", ot.HG}, {"ExponentialMaximumEntropy", ot.MaxEnt},
}

func theoryOf(strategy string) ot.Theory {
	for _, t := range theories {
		if t.strategy == strategy {
			return t.theory
		}
	}
	return ""
}

func (o *Object) strategy() string {
	if o.peek() != '<' {
		o.expected("a decision strategy such as <OptimalityTheory>")
		return ""
	}
	strategy := strings.Trim(o.word(), "<>")
	if theoryOf(strategy) == "" {
		o.failf("<%s> is not one of Praat’s decision strategies; use <OptimalityTheory>, <HarmonicGrammar> or <MaximumEntropy>", strategy)
	}
	return strategy
}

func (o *Object) fixed(constraints int) (fixed []ot.Domination) {
	seen := map[ot.Domination]bool{}
	for n := o.count("the number of fixed rankings"); n > 0 && o.err == nil; n-- {
		f := ot.Domination{Higher: o.count("a constraint’s number") - 1, Lower: o.count("a constraint’s number") - 1}
		if min(f.Higher, f.Lower) < 0 || max(f.Higher, f.Lower) >= constraints {
			o.failf("a fixed ranking must name constraints by their numbers, from 1 to %d", constraints)
			return nil
		}
		if !seen[f] {
			fixed, seen[f] = append(fixed, f), true
		}
	}
	return fixed
}

func (o *Object) tableaux(b *assemble.Builder, constraints int) {
	var d decoder
	inputs, total := o.count("the number of tableaux"), 0
	o.check(assemble.CheckSize(inputs, constraints))
	for ; inputs > 0 && o.err == nil; inputs-- {
		b.Input(d.text(o.quoted("an input")))
		n := o.count("the number of candidates")
		total += n
		o.check(assemble.CheckSize(total, constraints))
		for ; n > 0 && o.err == nil; n-- {
			o.marks(b.Candidate(d.text(o.quoted("a candidate"))).Marks)
		}
	}
}

// SetValues gives a grammar the theory, ranking and weights that Praat's
// decision strategy makes of its ranking values, and returns notes on that.
func SetValues(g *ot.Grammar, strategy string, values []float64) (notes []string) {
	g.Theory, g.Values, g.Weights = theoryOf(strategy), values, slices.Clone(values)
	g.Ranking = ot.RankingByValue(values)
	if g.Theory == ot.OT && len(g.Ranking) < len(values) {
		notes = append(notes, "Constraints with equal ranking values are left unranked. Praat would pool their violations.")
	}
	// Praat's usual values of 100 give exponential weights too large to work with.
	const largestExponent = 30
	excess := 0.0
	if strings.HasPrefix(strategy, "Exponential") && len(values) > 0 {
		excess = max(slices.Max(values)-largestExponent, 0)
	}
	for k, value := range values {
		switch strategy {
		case "LinearOT":
			g.Weights[k] = max(value, 0)
		case "PositiveHG":
			g.Weights[k] = max(value, 1)
		case "ExponentialHG", "ExponentialMaximumEntropy":
			g.Weights[k] = math.Exp(value - excess)
		}
	}
	if !slices.Equal(g.Weights, values) {
		notes = append(notes, fmt.Sprintf("The grammar is read as %s, with the weights that Praat’s %s makes of the ranking values.", g.Theory.Title(), strategy))
	}
	if excess > 0 {
		notes = append(notes, "The weights were too large, and have all been scaled down by one factor.")
	}
	return notes
}

// findOvertForms recognises hidden structure in Praat's own notation, and in the
// Hidden Structure Suite's, which lists an overt form once for each of its parses.
func findOvertForms(set *tableau.Set) (notes []string) {
	for _, in := range set.Inputs {
		for _, c := range in.Candidates {
			if c.Overt = overtPart(c.Form); c.Overt != "" && notes == nil {
				notes = []string{OvertNote}
			}
		}
	}
	if notes != nil || !slices.ContainsFunc(set.Inputs, repeatsCandidate) {
		return notes
	}
	for _, in := range set.Inputs {
		for _, c := range in.Candidates {
			c.Overt = c.Form
		}
	}
	return []string{"Candidates that are spelled alike are taken as parses of one overt form."}
}

func overtPart(form styled.Text) styled.Text {
	if end := strings.IndexByte(string(form), ']'); end < 0 || form[0] != '[' {
		return ""
	} else if strings.HasPrefix(string(form[end+1:]), arrow) {
		return form[:end+1] // the usual case, and quicker than the search
	}
	if end := strings.Index(string(form), "]"+arrow); end > 0 {
		return form[:end+1]
	}
	return ""
}

func repeatsCandidate(in *tableau.Input) bool {
	seen := map[styled.Text]bool{}
	for _, c := range in.Candidates {
		seen[c.Form] = true
	}
	return len(seen) < len(in.Candidates)
}

// JoinOvert puts a candidate's overt form into its form, as Praat spells hidden structure.
func JoinOvert(c *tableau.Candidate) {
	if c.Overt == "" || overtPart(c.Form) == c.Overt {
		return
	}
	if c.Overt[0] != '[' || c.Overt[len(c.Overt)-1] != ']' {
		c.Overt = "[" + c.Overt + "]"
	}
	c.Form = c.Overt + arrow + c.Form
}
