package projects

import (
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/phonotactic"
	"harmonium/engine/project"
)

func listsRule(l *analysis.Listing, rule string) bool {
	for i := range l.Len {
		if strings.HasSuffix(l.Row(i)[0].String(), rule) {
			return true
		}
	}
	return false
}

func TestBlickAndBnick(t *testing.T) {
	p := open(t, "blick")
	models := run(t, p, "Possible words", "word", "bnɪk, blɪk, ŋæt, tæŋ, saʊŋ").Data.(phonotactic.PossibleResult).Models
	for model, v := range models {
		if v[0].Accepted || !v[1].Accepted || v[2].Accepted || !v[3].Accepted || v[4].Accepted == (model == "maxent") {
			t.Errorf("%s: %+v", model, v)
		}
	}
	if apart := run(t, p, "The rules", "word", "saʊŋ", "merge-vowels", "false").Data.(*phonotactic.ScoreResult); apart.Scores[0].Accepted || len(models) != 4 {
		t.Errorf("with the vowels apart: %+v", apart.Scores)
	}
	if !listsRule(run(t, p, "The rules", "filter-spurious", "false", "filter-coverage", "false").Listing, "[voiced stop] [liquid] → [vowel]") {
		t.Error("brand and gland give no rule")
	}
}

func TestScalingMinimalGeneralization(t *testing.T) {
	p := open(t, "filters")
	models := func(changes ...string) []phonotactic.Performance {
		return run(t, p, "The models compared", changes...).Data.(phonotactic.CompareResult).Models
	}
	m := models()
	ngram, plain, spurious, coverage, both := m[0], m[2], m[3], m[4], m[5]
	if plain.N2 > 0.05 || ngram.N2 < 0.8 || spurious.Rules > coverage.Rules || spurious.N2 > 0.05 || coverage.N2 < 0.8 || both.N2 < 0.8 || both.Accepted < 0.97 {
		t.Errorf("%+v", []phonotactic.Rates{ngram.Rates, plain.Rates, spurious.Rates, coverage.Rates, both.Rates})
	}
	if slices.ContainsFunc(plain.Curve, func(r phonotactic.Rates) bool { return min(r.Accepted, r.N2) >= 0.9 }) {
		t.Error("a threshold saves the unfiltered model")
	}
	apart, separate := models("merge-vowels", "false"), models("merge-vowels", "false", "separate", "true")
	if apart[0].Rules < 3*ngram.Rules || apart[5].Accepted > both.Accepted-0.1 || separate[5].Accepted <= apart[5].Accepted {
		t.Errorf("apart %+v, and separate %+v", apart[5].Rates, separate[5].Rates)
	}
	if !listsRule(run(t, open(t, "blick"), "The rules", "filter-spurious", "false", "filter-coverage", "false").Listing, "[consonant] → [consonant]") {
		t.Error("no rule lets any consonant follow another")
	}
}

func TestDiscoveringConstraints(t *testing.T) {
	p := open(t, "onsets")
	result := run(t, p, "Good, bad and worse")
	if v := result.Data.(*phonotactic.ScoreResult).Scores; !v[0].Accepted || v[1].Accepted || v[2].Score >= v[1].Score {
		t.Errorf("%+v", v)
	}
	if v := run(t, p, "Good, bad and worse", "word", "sr, vl, rt").Data.(*phonotactic.ScoreResult).Scores; v[2].Score >= min(v[0].Score, v[1].Score) {
		t.Errorf("%+v", v)
	}
	if v := run(t, p, "English onsets", "word", "ŋ").Data.(*phonotactic.ScoreResult).Scores[0]; !strings.Contains(v.Blame, "[+nasal, +dorsal]") {
		t.Errorf("%+v", v)
	}
	next, id := result.Offers[0].Apply(p)
	reopened, err := project.Decode("", project.Encode(next))
	if sent, _ := next.FindTableaux(id); err != nil || len(sent.Set.Inputs[0].Candidates) != 3 || reopened.Tableaux[0].Set.Uncounted() != nil {
		t.Errorf("the tableau is %+v: %v", sent.Set.Inputs[0], err)
	}
}

func TestVowelHarmonyOnATier(t *testing.T) {
	p := open(t, "tiers")
	for _, row := range p.DocumentNamed("A made-up language").Tables[0].All() {
		if strings.ContainsAny(row[0], "ie") == strings.ContainsAny(row[0], "uo") {
			t.Errorf("%s is disharmonic", row[0])
		}
	}
	for tiers, found := range map[string]bool{"": false, "vowels": true, "consonants": false} {
		v := run(t, p, "With a vowel tier", "tiers", tiers, "word", "pilte, pilto, pulti").Data.(*phonotactic.ScoreResult).Scores
		if !v[0].Accepted || v[1].Accepted == found || v[2].Accepted == found {
			t.Errorf("with the tier %q: %+v", tiers, v)
		}
	}
}
