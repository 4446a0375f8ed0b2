package catalogue

import (
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
)

const cluster = `format = 1
[[constraint-sets]]
constraints = [{ name = "Agree", formal = "*[+voice, -son][+voice, -son]" }, { name = "Ident", formal = "Ident(voice)" }]
[[tableaux]]
[[tableaux.inputs]]
form = "abdg"
candidates = [{ form = "abdg", winner = true }]
`

func TestAWeightedAnalysisRegeneratesTheContendersOfOT(t *testing.T) {
	p, err := project.Decode("cluster", []byte(cluster))
	if err != nil {
		t.Fatal(err)
	}
	id := p.Tableaux[0].ID
	set, _, err := p.Tableaux[0].Set.Complete(t.Context(), ot.OT, 0, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	p = p.WithSet(id, set)
	for name, regenerates := range map[string]bool{"rank": false, "maxent": true} {
		result, err := Run(t.Context(), p, NewAnalysis(name, id, 0, analysis.Settings{}), nil)
		if err != nil {
			t.Fatal(err)
		}
		if text := export.Text(result.Report); strings.Contains(text, "were generated for") != regenerates {
			t.Errorf("%s says:\n%s", name, text)
		}
		for _, offer := range result.Offers {
			// All ways to devoice at most two of three obstruents.
			if kept, _ := offer.Apply(p); kept.Tableaux[0].Set.Size() != 7 {
				t.Errorf("it keeps %d candidates", kept.Tableaux[0].Set.Size())
			}
		}
	}
}
