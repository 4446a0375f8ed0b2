package phonotactic

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"harmonium/engine/analysis"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
)

// trigramSettings are common to the three trigram models.
type trigramSettings struct {
	Merge    bool    `name:"merge-vowels" label:"Merge vowels" default:"true" when:"model=ngram|stochastic|mg" help:"Treat all vowels as one sound in trigrams, which are sequences of three sounds."`
	Separate bool    `name:"separate" label:"Separate onsets and codas" when:"model=ngram|stochastic|mg" help:"Learn one trigram model up to the first vowel, and another from it."`
	Veto     bool    `name:"veto" label:"Veto rule" default:"true" when:"model=ngram|stochastic|mg" help:"One bad trigram rejects the word. Without this, a word scores the mean of its trigrams."`
	Coverage float64 `name:"coverage" label:"Least coverage" default:"0.9" min:"0" max:"1" rare:"" when:"model=mg" help:"The share of a rule’s predictions that must occur for filter_coverage to keep it."`
	Combine  string  `name:"combine" label:"A trigram scores" default:"mean" choices:"mean=The mean of its rules|best=Its best rule" rare:"" when:"model=mg" help:"Taking the best rule, as with islands of reliability, lets broad rules accept too much."`
}

type filters struct {
	FilterSpurious bool `name:"filter-spurious" label:"Filter spurious rules" default:"true" when:"model=mg" help:"filter_spurious drops a rule if a more general one has a higher confidence."`
	FilterCoverage bool `name:"filter-coverage" label:"Filter by coverage" default:"true" when:"model=mg" help:"filter_coverage drops a rule that predicts many sequences which no word has."`
}

func (t trigramSettings) model(method phonotactics.Method, f filters) phonotactics.Settings {
	s := phonotactics.Settings{Method: method, MergeVowels: t.Merge, Separate: t.Separate, NoVeto: !t.Veto}
	if method == phonotactics.MinimalGeneralization {
		if s.Spurious, s.BestRule = f.FilterSpurious, t.Combine == "best"; f.FilterCoverage {
			s.Coverage = t.Coverage
		}
	}
	return s
}

var methodNames = []styled.Text{"N-gram", "Stochastic n-gram", "Minimal generalization"}

// trigrams is a trigram model that can explain itself.
type trigrams struct {
	*material
	*phonotactics.Model
	rules func() []phonotactics.Rule
}

func (s study) trigrams(settings phonotactics.Settings) (*trigrams, error) {
	type key struct {
		reading
		phonotactics.Settings
	}
	return analysis.Remember(s.Job, key{s.reading, settings}, func() (*trigrams, error) { return s.learnTrigrams(s.lexicon, settings) })
}

func (s study) learnTrigrams(l phonotactics.Lexicon, settings phonotactics.Settings) (*trigrams, error) {
	m, err := phonotactics.Learn(s.Context, l, settings)
	if err != nil {
		return nil, err
	}
	return &trigrams{s.material, m, sync.OnceValue(m.Rules)}, nil
}

func (t *trigrams) name() styled.Text { return methodNames[t.Method] }

func (t *trigrams) size() (int, styled.Text) { return t.Len(), "rule" }

func (t *trigrams) number(score float64) styled.Text {
	if score == 0 || score == 1 {
		return styled.Number(score, 0)
	}
	return styled.Fixed(score, 4)
}

// sequence writes a trigram with the word's own sounds, or V for a merged vowel.
func (t *trigrams) sequence(form phonotactics.Form, at phonotactics.Trigram) styled.Text {
	form = slices.Clone(form)
	for i, s := range form {
		if t.MergeVowels && t.isVowel(s) {
			form[i].Symbol = cmp.Or(map[string]string{" ": "[vowel]"}[t.gap], "V")
		}
	}
	return styled.Form(t.spell(form, at.From, at.To))
}

// worst returns the first of a form's lowest trigrams.
func (t *trigrams) worst(form phonotactics.Form) phonotactics.Trigram {
	return slices.MinFunc(t.Trigrams(form), func(a, b phonotactics.Trigram) int { return cmp.Compare(a.Score, b.Score) })
}

func (t *trigrams) blame(form phonotactics.Form) styled.Text {
	for _, at := range t.Trigrams(form) {
		if at.Unknown() {
			return styled.Sprintf("no %s has the sound %s", t.Part, styled.Form(form[at.To-1].Symbol))
		}
	}
	switch at := t.worst(form); {
	case at.Score > 0:
		return t.sequence(form, at) + " is too unlikely"
	case t.Method == phonotactics.MinimalGeneralization:
		return "no rule allows " + t.sequence(form, at)
	default:
		return styled.Sprintf("no %s has %s", t.Part, t.sequence(form, at))
	}
}

func (t *trigrams) explain(form phonotactics.Form) report.Block {
	table := report.Table{Caption: t.name() + ": the trigrams of " + t.show(form), Columns: append(report.Heads(1, "Trigram", "Score", "Rules"), report.Column{Head: "Rule with the most hits"})}
	for _, at := range t.Trigrams(form) {
		rules, first := t.Matching(at), styled.Text("none")
		if rules != nil {
			first = styled.Sprintf("%s (%s of %s)", writeRule(rules[0]), styled.Amount(rules[0].Hits), styled.Amount(rules[0].Scope))
		}
		table.Rows = append(table.Rows, []styled.Text{t.sequence(form, at), t.number(at.Score), styled.Integer(len(rules)), first})
	}
	return table
}

func writeRule(r phonotactics.Rule) styled.Text {
	slots := r.Slots
	if slots[0] == "#" && (slots[1] == "#" || r.Part == 1) {
		slots[0] = ""
	}
	return styled.Form(strings.TrimSpace(slots[0]+" "+slots[1]) + " → " + slots[2])
}

func (t *trigrams) listing() *analysis.Listing {
	columns := report.Heads(1, "Context → next sound", "Hits", "Scope", "Confidence", "Coverage")
	if t.Separate {
		columns = append(columns, report.Column{Head: "Model"})
	}
	return &analysis.Listing{Noun: "rule", Columns: columns, Len: t.Len(), Row: func(i int) []styled.Text {
		r := t.rules()[i]
		return []styled.Text{
			writeRule(r), styled.Amount(r.Hits), styled.Amount(r.Scope), styled.Fixed(r.Confidence(), 4), styled.Fixed(r.Coverage, 2), []styled.Text{"onset", "coda"}[r.Part],
		}[:len(columns)]
	}}
}
