package projects

import (
	"testing"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/project"
)

func TestExamplesOpenAndCanBeRanked(t *testing.T) {
	for _, example := range Examples {
		p, err := project.Decode(example.Title, example.Data)
		if err != nil {
			t.Fatal(err)
		}
		if p.Title != example.Title || p.Unknown() != nil {
			t.Errorf("%s is titled %q, with unknown keys %v", example.Title, p.Title, p.Unknown())
		}
		set := p.Tableaux[0].Set
		for i, language := range set.Languages {
			if _, ok := ranking.Fix(set.Data(i), language.Ranking); !ok {
				t.Errorf("%s: no ranking gives %s", example.Title, language.Name)
			}
		}
		outcomes, _ := catalogue.RunAll(t.Context(), p, nil)
		for _, o := range outcomes {
			if o.Err != nil {
				t.Errorf("%s: %s: %v", example.Title, o.Title(), o.Err)
			}
		}
	}
}
