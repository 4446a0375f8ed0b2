package phonotactic

import (
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
	"harmonium/engine/words/phonotactics/induction"
)

// offers sends the grammar to a constraint set, with a tableau of the first few words that were judged.
func (g *grammar) offers(items []item) []analysis.Offer {
	if len(g.Constraints) == 0 {
		return nil
	}
	return []analysis.Offer{{Label: "Send to a constraint set", Apply: func(p *project.Project) (*project.Project, tableau.ID) {
		var forms []phonotactics.Form
		for _, it := range items[:min(len(items), mostTyped)] {
			forms = append(forms, it.form)
		}
		if len(forms) < 2 {
			forms = slices.Concat(forms, []phonotactics.Form{g.lexicon.Form(g.lexicon.Words[0].Sounds)}, g.lexicon.Nonwords(4, false, 1))
		}
		return p.AddTableaux(p.FreeName("Phonotactic grammar"), g.tableaux(forms), 0)
	}}}
}

// tableaux returns one MaxEnt tableau whose columns count themselves. Phonotactics has no inputs, so that is blank.
func (g *grammar) tableaux(forms []phonotactics.Form) *tableau.Set {
	language := tableau.NewLanguage("Learned", len(g.Constraints))
	language.Theory = ot.MaxEnt
	set := &tableau.Set{Languages: []tableau.Language{language}}
	if g.table != phonology.IPA() {
		set.Features = g.table.Select(slices.Concat(g.table.Segments, g.Sounds.Segments))
	}
	for k, c := range g.Constraints {
		column := tableau.NewConstraint(styled.Literal(g.write(c)))
		column.Short, column.Family, column.Formal = "C"+styled.Integer(k+1), "Phonotactics", g.definition(c).String()
		column.Definition = "Bans " + g.bans(c, " then ").String() + "."
		if !slices.ContainsFunc(c.Slots, func(s induction.Slot) bool { return !s.Edge }) {
			// The notation cannot ban the absence of sounds.
			column.Formal, column.Definition = "", "Bans a word with no sound on this tier. Count it by hand."
		}
		set.Constraints, language.Weights[k] = append(set.Constraints, column), c.Weight
	}
	in := set.NewInput("")
	in.Candidates = nil
	for _, form := range forms {
		c := set.NewCandidate(styled.Literal(g.candidate(form)))
		for _, v := range g.Violations(form) {
			if v.Constraint >= 0 && set.Constraints[v.Constraint].Formal == "" {
				c.Marks[v.Constraint]++
			}
		}
		in.Candidates = append(in.Candidates, c)
	}
	set.Inputs = []*tableau.Input{in}
	return set.Counted()
}

// candidate spells a form so that a tableau splits it into the same sounds.
func (m *material) candidate(form phonotactics.Form) string {
	return m.tie.Replace(m.spell(form, 0, len(form)))
}

func (g *grammar) definition(c induction.Constraint) constraint.Definition {
	rule := constraint.Rule{Kind: constraint.Ban}
	for _, slot := range c.Slots {
		if slot.Edge {
			rule.Target = append(rule.Target, constraint.Element{Edge: constraint.Edge{Of: constraint.Word}})
		} else {
			rule.Target = append(rule.Target, constraint.Element{Class: g.class(slot.Class)})
		}
	}
	if c.Tier > 0 {
		tier := g.class(g.Tiers[c.Tier].Selects)
		rule.Tier = &tier
	}
	return constraint.Definition{Rules: []constraint.Rule{rule}}
}

func (g *grammar) class(c phonology.Class) constraint.Class {
	class := constraint.Class{Not: c.Complement}
	for _, s := range c.Specs {
		f := g.table.Features[s.Feature]
		add := func(value string) {
			class.Features = append(class.Features, constraint.Feature{Name: f.Name, Value: strings.ReplaceAll(value, "−", "-")})
		}
		switch {
		case s.High == phonology.Unspecified:
			add("0")
		case !f.Scale && s.Low < s.High:
			add("±")
		case !f.Scale:
			add(f.Format(s.Low))
		case s.Low == s.High:
			add("=" + f.Format(s.Low))
		default:
			if s.Low > 0 || s.High == phonology.MaxValue {
				add(">=" + f.Format(s.Low))
			}
			if s.High < phonology.MaxValue {
				add("<=" + f.Format(s.High))
			}
		}
	}
	return class
}
