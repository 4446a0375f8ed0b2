package phonotactic_test

import (
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/analysis/features"
	"harmonium/engine/analysis/phonotactic"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/project"
	"harmonium/engine/reference"
)

func TestScholesOnsets(t *testing.T) {
	p := &project.Project{}
	for name, kind := range map[string]*analysis.Kind{
		"english_onsets.csv": wordlist.Kind, "EnglishLearningData.txt": wordlist.Kind, "scholes_onsets.tsv": wordlist.Kind, "EnglishFeatures.txt": features.Kind,
	} {
		files, err := exchange.Load(reference.Path(t, "words/phonotactics/"+name))
		if err != nil {
			t.Fatal(err)
		}
		im, err := exchange.Import(kind, "", nil, files...)
		if err != nil {
			t.Fatal(err)
		}
		p, _ = p.AddDocuments(im.Documents[0].WithName(name))
	}
	for _, onsets := range []string{"english_onsets.csv", "EnglishLearningData.txt"} {
		settings := analysis.Settings{"model": "maxent", "features": "EnglishFeatures.txt", "test": "scholes_onsets.tsv"}
		result, err := catalogue.Run(t.Context(), p, catalogue.NewAnalysis("phonotactics", p.DocumentNamed(onsets).ID, 0, settings), nil)
		if err != nil {
			t.Fatal(err)
		}
		if data := result.Data.(*phonotactic.ScoreResult); len(data.Scores) != 62 || *data.Correlation < 0.9 {
			t.Errorf("from %s, r = %.3f over %d onsets", onsets, *data.Correlation, len(data.Scores))
		}
	}
}
