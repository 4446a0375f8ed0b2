package phonotactic

import (
	"harmonium/engine/analysis"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
)

// model is what trigram models and MaxEnt grammars have in common.
type model interface {
	// Score is higher for a better form.
	Score(phonotactics.Form) float64
	name() styled.Text
	// size counts what it learned, and names that.
	size() (int, styled.Text)
	number(score float64) styled.Text
	// blame names the worst thing about a form, and explain lists all that its score comes from.
	blame(phonotactics.Form) styled.Text
	explain(phonotactics.Form) report.Block
	listing() *analysis.Listing
}

type accepting struct {
	Accept float64 `name:"accept" label:"Training words to accept (%)" default:"99" min:"1" max:"100" rare:"" help:"A model’s threshold is the highest score that so many of the words it learned from reach."`
}

// judge is a model with the least score that it accepts.
type judge struct {
	model
	threshold float64
}

func (s study) judge(m model, l phonotactics.Lexicon, a accepting) judge {
	return judge{m, l.Threshold(s.scorer(m), a.Accept/100)}
}

// scorer hurries through a long list once the run is stopped. Its caller must then drop the result.
func (s study) scorer(m model) func(phonotactics.Form) float64 {
	return func(form phonotactics.Form) float64 {
		if s.Context.Err() != nil {
			return 0
		}
		return m.Score(form)
	}
}

func (j judge) learned() styled.Text { return styled.Count(j.size()) }

// Verdict is a model's opinion of a word in JSON.
type Verdict struct {
	Form string `json:"form"`
	// Score is higher for a better word. For MaxEnt it is minus the penalty.
	Score    float64 `json:"score"`
	Accepted bool    `json:"accepted"`
	Blame    string  `json:"blame,omitempty"`
	blame    styled.Text
}

func (j judge) verdict(it item) Verdict {
	v := Verdict{Form: it.Word, Score: j.Score(it.form)}
	if v.Accepted = v.Score >= j.threshold; !v.Accepted {
		v.blame = j.blame(it.form)
		v.Blame = v.blame.String()
	}
	return v
}

func (v Verdict) mark() styled.Text {
	if v.Accepted {
		return "✓ accepted"
	}
	return styled.Text("✗ rejected").With(styled.Bold)
}

const edgeNote = report.Note("# is the edge of a word, and V any vowel. A MaxEnt score is minus the summed weights of the word’s violations, so 0 is perfect; trigram scores run from 0 to 1.")
