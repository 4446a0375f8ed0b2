package projects

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"harmonium/engine/analysis/morphology"
	"harmonium/engine/report/export"
)

func TestTheWugTestLesson(t *testing.T) {
	p := open(t, "wug-test")
	if got := run(t, p, "Try a wug").Data.(*morphology.WugResult).Predictions; got[0].Output != "gleeded" || got[1].Output != "gled" {
		t.Errorf("gleed gives %v", got)
	}
	steps := run(t, p, "Two words, one rule", "words", "shine > ʃaɪnd, consign, line").Data.(*morphology.GeneralizeResult).Steps
	if steps[1].Rule != "∅ → d / X {s, ʃ} aɪn __ #" || steps[2].Scope <= steps[1].Scope {
		t.Errorf("the steps are %v", steps)
	}
	if best := run(t, p, "The rules").Data.(*morphology.RulesResult).Shown[0]; best.Rule != "∅ → t / X {f, s, ʃ, θ} __ #" || best.Hits != best.Scope || !best.Island {
		t.Errorf("the best rule is %v", best)
	}
	islands := run(t, p, "Islands").Data.(*morphology.WugResult).Islands
	for wug, want := range map[string]string{"b l eɪ f": "regulars", "ɡ l i d": "irregulars", "d ɹ aɪ s": "both", "n ʌ ŋ": "neither"} {
		if islands[wug] != want {
			t.Errorf("%s is on an island for %s, not %s", wug, islands[wug], want)
		}
	}
}

func TestThePastTenseLesson(t *testing.T) {
	p := open(t, "past-tense")
	_, neighbours, _ := strings.Cut(export.Text(run(t, p, "Analogy").Report), "The nearest neighbours")
	if lines := strings.Split(neighbours, "\n"); !strings.Contains(lines[3], "spring") || !strings.Contains(lines[4], "sling") {
		t.Errorf("the neighbours of spling are%s", neighbours)
	}
	best := func(title, words string) map[string]morphology.Prediction {
		found := map[string]morphology.Prediction{}
		for _, p := range slices.Backward(run(t, p, title, "words", words).Data.(*morphology.WugResult).Predictions) {
			found[p.Input] = p
		}
		return found
	}
	if got := best("A network", "wʌɡ, wʌk"); got["wʌɡ"].Output != "wʌɡd" || got["wʌk"].Output != "wʌkt" {
		t.Errorf("the network gives %v", got)
	}
	if got := best("Words and Rules", "splɪŋ, ploʊmf"); got["ploʊmf"].Output != "ploʊmft" || got["ploʊmf"].Score <= got["splɪŋ"].Score {
		t.Errorf("Words and Rules gives %v", got)
	}
	peak := func(recall string) float64 {
		rates := run(t, p, "Goed", "model", "words-and-rules", "stages", "8", "recall", recall).Data.(*morphology.GrowthResult).Rates["words-and-rules"]
		if rates[0] != 0 || rates[len(rates)-1] > 0.01 {
			t.Errorf("Words and Rules does not start and end well: %v", rates)
		}
		return slices.Max(rates)
	}
	if weak, strong := peak("0.1"), peak("0.5"); weak < 0.2 || strong > weak/2 {
		t.Errorf("the peaks are %g and, with a better memory, %g", weak, strong)
	}

	wugs := p.DocumentNamed("Forms to rate")
	table := wugs.Tables[0]
	for row := range table.Len() {
		table = table.WithCell(row, table.Column("Rating"), strconv.Itoa(6-4*(row%2)))
	}
	p.Documents[slices.Index(p.Documents, wugs)] = wugs.WithTable(table)
	if r := run(t, p, "Against people", "model", "rules").Numbers["rules"]; r < 0.5 {
		t.Errorf("ratings that favour the regulars correlate at %g", r)
	}
}
