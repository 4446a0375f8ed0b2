package phonotactic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
	"harmonium/engine/words/phonotactics/induction"
)

type maxentSettings struct {
	Tiers       string  `name:"tiers" label:"Tiers" when:"model=maxent" help:"Lets MaxEnt constraints skip sounds. Type “vowels”, a class such as [+strident], or “Harmony: +syll: high, back”; part several with semicolons."`
	Most        int     `name:"constraints" label:"Most constraints" default:"100" min:"0" max:"1000" when:"model=maxent" help:"The MaxEnt learner stops at so many, or sooner if no more are accurate enough."`
	Longest     int     `name:"longest" label:"Longest constraint" default:"3" min:"1" max:"3" rare:"" when:"model=maxent" help:"The most classes of sounds in a row that one constraint may ban."`
	Accuracy    float64 `name:"accuracy" label:"Highest O/E" default:"0.3" min:"0.0001" max:"0.9" rare:"" when:"model=maxent" help:"A sequence is banned only if it is surely this much rarer than expected: observed over expected."`
	Sigma       float64 `name:"sigma" label:"Prior deviation σ" default:"1" min:"0.001" max:"1000" rare:"" when:"model=maxent" help:"The standard deviation of the prior on weights; a larger one lets them grow."`
	Complements bool    `name:"complements" label:"Complement classes" default:"true" rare:"" when:"model=maxent" help:"Lets one class of a constraint be “anything but”, written [not …]."`
	Classes     int     `name:"classes" label:"Classes to try" default:"150" min:"1" max:"500" rare:"" when:"model=maxent" help:"So many of the simplest natural classes are tried in threes, and four times as many in pairs."`
	Given       string  `name:"given" label:"Constraints to start with" rare:"" when:"model=maxent" help:"Your own, which are weighted with the rest, as in “*#[+nasal][-syll]; *[+back][-back] on vowels”."`
}

// grammar is a MaxEnt grammar that can explain itself.
type grammar struct {
	*material
	*induction.Grammar
	// fit has the log likelihood for each word, before the first constraint and after each.
	fit []float64
	// exhausted says that no further constraint was accurate enough.
	exhausted bool
}

// grammar learns from the whole lexicon. If the run is watched, each constraint is a step.
func (s study) grammar(settings maxentSettings, watched bool) (*grammar, error) {
	type key struct {
		reading
		maxentSettings
	}
	return analysis.Remember(s.Job, key{s.reading, settings}, func() (*grammar, error) { return s.learnGrammar(s.lexicon, settings, watched) })
}

func (s study) learner(l phonotactics.Lexicon, m maxentSettings) (*induction.Learner, []induction.Constraint, error) {
	tiers, err := readTiers(cmp.Or(m.Tiers, s.Document.Options[wordlist.TiersOption]), s.table)
	if err != nil {
		return nil, nil, err
	}
	given, err := readGiven(cmp.Or(m.Given, s.Document.Options[wordlist.GivenOption]), s.table, tiers)
	if err != nil {
		return nil, nil, err
	}
	settings := induction.Settings{Tiers: tiers, Longest: m.Longest, Accuracy: m.Accuracy, Sigma: m.Sigma, Complements: m.Complements, Classes: m.Classes}
	if wordlist.Notation(s.table) != "" {
		unnamed, _ := s.table.ParseClass(unnamedValues)
		settings.Unnamed = unnamed.Specs
		for i, tier := range tiers {
			if tier.Features == nil && s.table.Format(tier.Selects) == "[+syll]" {
				for name := range strings.SplitSeq(vowelFeatures, ",") {
					tiers[i].Features = append(tiers[i].Features, s.table.Feature(name))
				}
			}
		}
	}
	learner, err := induction.New(s.Context, l, settings)
	return learner, given, err
}

// The built-in features make far more classes than a linguist would name. As in Hayes
// and Wilson's own tables, places and rare manners count only where they are present.
const (
	unnamedValues = "-labial, -coronal, -dorsal, -nasal, -lateral, -trill, -tap, ±labiodental, -pharyngeal, -sg, -cg, -click, -reduced, ±front glide, sonority >= 0"
	vowelFeatures = "high,low,back,round,front,tense,long,stress,nasal,reduced,diphthong"
)

func (s study) learnGrammar(l phonotactics.Lexicon, settings maxentSettings, watched bool) (*grammar, error) {
	learner, given, err := s.learner(l, settings)
	if err != nil {
		return nil, err
	}
	var fit []float64
	most, found := max(settings.Most, len(given)), true
	now := func() *grammar { return &grammar{s.material, learner.Grammar(), slices.Clip(fit), !found} }
	for n := 0; found; n++ {
		fit = append(fit, learner.LogLikelihood()/l.Total())
		err = s.Step(func() analysis.Progress {
			p := analysis.Progress{Fraction: float64(n) / float64(max(most, 1)), Status: fmt.Sprintf("constraint %d of at most %d", n, most)}
			if watched {
				g := now()
				p.Report.Blocks, p.Offers = g.live(), g.offers(nil)
			} else {
				p.Report.Add(report.Lead(styled.Sprintf("The MaxEnt model is learning from the list, and has found %s so far.", styled.Count(n, "constraint"))))
			}
			return p
		})
		if err != nil {
			return nil, err
		}
		if n == most {
			break
		}
		if n < len(given) {
			err = learner.Give(s.Context, given[n])
		} else {
			found, err = learner.Next(s.Context)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := learner.Finish(s.Context); err != nil {
		return nil, err
	}
	fit[len(fit)-1] = learner.LogLikelihood() / l.Total()
	return now(), nil
}

func (g *grammar) name() styled.Text { return "MaxEnt" }

func (g *grammar) size() (int, styled.Text) { return len(g.Constraints), "constraint" }

func (g *grammar) number(score float64) styled.Text { return styled.Fixed(score, 2) }

// write gives a constraint as the setting for given ones reads it.
func (g *grammar) write(c induction.Constraint) string {
	if c.Tier > 0 {
		return g.Format(c) + " on " + g.Tiers[c.Tier].Name
	}
	return g.Format(c)
}

// bans says in sounds what a constraint says in features.
func (g *grammar) bans(c induction.Constraint, between styled.Text) styled.Text {
	const most = 9
	var slots []styled.Text
	for _, slot := range c.Slots {
		var in, out []string
		for _, s := range g.Sounds.Segments {
			if visible := g.Tiers[c.Tier].Selects.Matches(s); visible && slot.Class.Matches(s) {
				in = append(in, s.Symbol)
			} else if visible {
				out = append(out, s.Symbol)
			}
		}
		list := func(symbols []string) styled.Text {
			if len(symbols) > most {
				symbols = append(symbols[:most-1], "…")
			}
			return styled.Form(strings.Join(symbols, "\u00a0"))
		}
		switch {
		case slot.Edge:
			slots = append(slots, "#")
		case out == nil:
			slots = append(slots, "{any}")
		case len(out) < len(in) && len(out) <= most:
			slots = append(slots, "{not\u00a0"+list(out)+"}")
		default:
			slots = append(slots, "{"+list(in)+"}")
		}
	}
	if c.Tier > 0 {
		between = " … "
	}
	return styled.Join(slots, between)
}

func (g *grammar) blame(form phonotactics.Form) styled.Text {
	violations := g.Violations(form)
	if violations == nil {
		return "the threshold is above any score"
	}
	v := slices.MaxFunc(violations, func(a, b induction.Violation) int { return cmp.Compare(a.Weight, b.Weight) })
	if v.Constraint < 0 {
		return styled.Sprintf("no %s has the sound %s", g.Part, styled.Form(form[v.From].Symbol))
	}
	culprit := g.culprit(form, v)
	if v.From <= 0 && v.To >= len(form) && g.Constraints[v.Constraint].Tier == 0 {
		culprit = "it"
	}
	return culprit + " violates " + styled.Form(g.write(g.Constraints[v.Constraint]))
}

// culprit spells what violates a constraint, without the sounds that its tier hides.
func (g *grammar) culprit(form phonotactics.Form, v induction.Violation) styled.Text {
	if v.Constraint < 0 || g.Constraints[v.Constraint].Tier == 0 {
		return styled.Form(g.spell(form, v.From, v.To))
	}
	var seen []string
	for i := v.From; i < v.To; i++ {
		if i < 0 || i >= len(form) || g.Tiers[g.Constraints[v.Constraint].Tier].Selects.Matches(form[i]) {
			seen = append(seen, g.spell(form, i, i+1))
		}
	}
	return styled.Form(strings.Join(seen, "…"))
}

func (g *grammar) explain(form phonotactics.Form) report.Block {
	table := report.Table{Caption: "MaxEnt: the violations of " + g.show(form), Columns: report.Heads(3, "Sequence", "Constraint", "Bans", "Weight")}
	violations := g.Violations(form)
	if violations == nil {
		return report.Paragraphf("%s violates no MaxEnt constraint.", g.show(form))
	}
	slices.SortStableFunc(violations, func(a, b induction.Violation) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, v := range violations {
		name, bans := styled.Text("a sound that the list lacks"), styled.Text("")
		if v.Constraint >= 0 {
			name, bans = styled.Form(g.write(g.Constraints[v.Constraint])), g.bans(g.Constraints[v.Constraint], " ")
		}
		table.Rows = append(table.Rows, []styled.Text{g.culprit(form, v), name, bans, styled.Fixed(v.Weight, 2)})
	}
	return table
}

var constraintColumns = slices.Concat(report.Heads(0, "No."), report.Heads(2, "Constraint", "Bans", "Weight", "Observed", "Expected"))

func (g *grammar) row(k int) []styled.Text {
	c := g.Constraints[k]
	return []styled.Text{styled.Integer(k + 1), styled.Form(g.write(c)), g.bans(c, " "), styled.Fixed(c.Weight, 2), styled.Amount(c.Observed), styled.Fixed(c.Expected, 1)}
}

func (g *grammar) listing() *analysis.Listing {
	return &analysis.Listing{Noun: "constraint", Columns: constraintColumns, Len: len(g.Constraints), Row: g.row}
}

// live shows the newest constraints first.
func (g *grammar) live() []report.Block {
	const shown = 8
	n := len(g.Constraints)
	if n == 0 {
		return []report.Block{report.Lead("The learner has no constraints yet, so it expects every sequence of sounds equally often.")}
	}
	c, table := g.Constraints[n-1], report.Table{Caption: "The newest constraints", Columns: constraintColumns[:4]}
	for k := n - 1; k >= max(n-shown, 0); k-- {
		table.Rows = append(table.Rows, g.row(k)[:4])
	}
	lead := styled.Sprintf("The learner expected %s about %s times and found %s, so it bans that.", g.bans(c, " then "), styled.Integer(int(c.Expected+0.5)), styled.Amount(c.Observed))
	return []report.Block{report.Lead(lead), table, report.Panels{{Wide: true, Blocks: []report.Block{g.plot()}}}}
}

func (g *grammar) plot() report.Plot {
	return report.Plot{Caption: "Each constraint makes the list more probable", XLabel: "Constraints", YLabel: "Mean log probability", Series: []report.Series{{X: report.Places(len(g.fit)), Y: g.fit}}}
}
