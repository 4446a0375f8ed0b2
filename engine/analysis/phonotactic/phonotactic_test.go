package phonotactic

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/phonology"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
)

func list(name, words string) *document.Document {
	var rows [][]string
	for word := range strings.SplitSeq(words, ",") {
		rows = append(rows, strings.Split(word, ":"))
	}
	return wordlist.Document(name, rows)
}

func monosyllables() *document.Document { return wordlist.Monosyllables.Load().WithName("English") }

// try runs an analysis on the first of some documents.
func try(t *testing.T, a *analysis.Analysis, settings analysis.Settings, documents ...*document.Document) (*analysis.Result, error) {
	p, first := (&project.Project{}).AddDocuments(documents...)
	library := analysis.Library{Project: p, Kinds: []*analysis.Kind{wordlist.Kind, features.Kind}}
	return a.Run(&analysis.Job{Context: t.Context(), Document: p.FindDocument(first), Library: library, Seed: 1}, settings)
}

func run(t *testing.T, a *analysis.Analysis, settings analysis.Settings, documents ...*document.Document) *analysis.Result {
	t.Helper()
	result, err := try(t, a, settings, documents...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestWordsAreReadAsPeopleTypeThem(t *testing.T) {
	for words, typed := range map[string]string{
		"tʃ aɪ l d,ɡ ɹ i n":   "tʃaɪld,/t͡ʃa͡ɪld/,tʃ aɪ l d,ˈgrin",
		"CH AY L D,G R IY N":  "CH AY L D,ch ay l d,G R IY1 N",
		"Kind,Grün,Straße,Öl": "Grün,Öl",
	} {
		scores := run(t, score, analysis.Settings{"model": "ngram", "merge-vowels": "false", "word": typed}, list("Some", words)).Data.(*ScoreResult).Scores
		if len(scores) != strings.Count(typed, ",")+1 || slices.ContainsFunc(scores, func(v Verdict) bool { return !v.Accepted }) {
			t.Errorf("%+v", scores)
		}
	}
}

func TestBlame(t *testing.T) {
	models := run(t, possible, analysis.Settings{"word": "bn,x,bl", "part": "onset"}, monosyllables()).Data.(PossibleResult).Models
	for model, want := range map[string]string{"ngram": "no onset has #bn", "stochastic": "no onset has #bn", "mg": "no rule allows #bn", "maxent": "it violates *["} {
		if v := models[model]; !strings.HasPrefix(v[0].Blame, want) || v[1].Accepted || !strings.HasSuffix(v[1].Blame, "the sound x") && model != "maxent" || !v[2].Accepted {
			t.Errorf("%s: %+v", model, v)
		}
	}
}

func TestFrequenciesCountOnlyWhereTheyShould(t *testing.T) {
	for _, c := range []struct {
		words, count, word string
		want               float64
	}{
		{"pa:9,ta:1", "auto", "ta", 0.5}, {"pa:9,ta:1", "frequency", "ta", 0.1}, {"p:9,t:1", "auto", "t", 0.1}, {"p:9,t:1", "rows", "t", 0.5}, {"pa,pa,pa,ta", "auto", "ta", 0.25},
	} {
		if got := run(t, score, analysis.Settings{"model": "stochastic", "count": c.count, "word": c.word}, list("Some", c.words)).Data.(*ScoreResult).Scores[0].Score; got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ words, setting, value, want string }{
		{"pa,ta", "test", "Test", "“Test”, row 2, column “Word”: the feature table has no segment “?”"},
		{"pa,ta", "word", "p?", "The list’s sounds are a p t"},
		{"pa," + strings.Repeat("ta", 40), "", "", "row 2, column “Word”: this word has 80 sounds"},
		{"pa,ta", "part", "coda", "has a coda"},
		{"p,t", "part", "onset", "no [+syllabic] sound"},
		{"pa:0", "count", "frequency", "a frequency"},
		{"pa,ta", "tiers", "+sylly", "the tier “+sylly”"},
		{"pa,ta", "tiers", "nasals", "no sound of these words is on the tier"},
		{"pa,ta", "tiers", "V: +syll: high: 7", "write 2 or 3"},
		{"pa,ta", "given", "*[+voice]#[]", "put # only before or after"},
		{"pa,ta", "given", "*[][] on vowels", "add that to the tiers"},
		{"pa,ta", "given", "NoCoda", "one to three classes"},
	} {
		if _, err := try(t, induce, analysis.Settings{c.setting: c.value}, list("Some", c.words), list("Test", "pa,p?")); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestTinyListsAndExtremeSettings(t *testing.T) {
	const words = "stap,ta,pat,pats,a,tas,sa,spa,ap,tip,pit,is"
	for _, a := range All {
		for _, f := range a.Fields {
			values := map[analysis.FieldType][]string{analysis.BoolField: {"true", "false"}}[f.Type]
			if f.Type == analysis.IntField || f.Type == analysis.FloatField {
				values = []string{document.Exact(f.Min), document.Exact(min(f.Max, 1000))}
			}
			for _, c := range f.Choices {
				values = append(values, c.Value)
			}
			for _, value := range values {
				for _, d := range []*document.Document{list("Some", words), list("One", "a")} {
					result, err := try(t, a, analysis.Settings{f.Name: value, "word": "pta", "test": "Test"}, d, list("Test", "ta::1,ta::1,ta::1"))
					if err != nil && strings.Contains(err.Error(), "fault") || err == nil && strings.Contains(export.Text(result.Report), "NaN") {
						t.Errorf("%s with %s = %s on %s: %v", a.Name, f.Name, value, d.Name, err)
					}
				}
			}
		}
	}
}

func TestKeptNonwordsGiveTheSameComparison(t *testing.T) {
	drawn := run(t, compare, analysis.Settings{"maxent": "false", "nonwords": "300"}, monosyllables())
	p, _ := drawn.Offers[0].Apply(&project.Project{})
	kept := run(t, compare, analysis.Settings{"maxent": "false", "n1": "N1", "n2": "N2"}, append([]*document.Document{monosyllables()}, p.Documents...)...)
	if !maps.Equal(drawn.Numbers, kept.Numbers) || len(kept.Numbers) != 3 {
		t.Errorf("%v became %v", drawn.Numbers, kept.Numbers)
	}
}

func TestComparisonUsesTheUsualMaxEnt(t *testing.T) {
	probe := analysis.Define(analysis.Description{}, func(_ *analysis.Job, s maxentSettings) (*analysis.Result, error) {
		return &analysis.Result{Data: s}, nil
	})
	if got := run(t, probe, nil, list("One", "a")).Data; got != usualMaxEnt {
		t.Errorf("the defaults are %+v", got)
	}
}

// The tableau counts by its own notation, so this checks each side against the other.
func TestSentConstraintsGiveTheSamePenalties(t *testing.T) {
	arpabet := list("Some", strings.Repeat("S T AA1 P,T IY1 CH,B AE1 T S,S IH1 T IY0,", 40)+"AA1")
	for typed, d := range map[string]*document.Document{"bnɪk,ŋaɪtʃ,tsfʃ,stɹɛŋkθs,aʊiə,hæh": monosyllables(), "T S AA1,IY0 IY1 B,CH CH": arpabet} {
		settings := analysis.Settings{"word": typed, "tiers": "vowels; [+strident]", "constraints": "20", "given": "*## on vowels; *#[][] on [+strident]; *[not +voice][+nasal]; *[sonority >= 3][sonority = 1..2]#"}
		result := run(t, induce, settings, d)
		p, id := result.Offers[0].Apply(&project.Project{})
		sent, _ := p.FindTableaux(id)
		if err := sent.Set.Uncounted(); err != nil {
			t.Fatal(err)
		}
		data := result.Data.(*ScoreResult)
		for i, c := range sent.Set.Inputs[0].Candidates {
			penalty := 0.0
			for k, marks := range c.Marks {
				penalty += marks * sent.Set.Languages[0].Weights[k]
			}
			if math.Abs(penalty+data.Scores[i].Score) > 1e-9 {
				t.Errorf("%s has a penalty of %v in the tableau, and a score of %v", c.Form, penalty, data.Scores[i].Score)
			}
		}
	}
}

func FuzzTiersAndConstraints(f *testing.F) {
	f.Add("vowels; Harmony: +syll: high, back: 2", "*#[+nasal][]; *[+back][−back] on vowels")
	f.Add("Vowel: +syllabic: high,word_boundary: 2,3", "*[+word_boundary][-word_boundary][+high] (tier=Vowel) 2.9")
	f.Fuzz(func(t *testing.T, tiersText, givenText string) {
		tiers, _ := readTiers(tiersText, phonology.IPA())
		given, _ := readGiven(givenText, phonology.IPA(), tiers)
		for _, c := range given {
			if c.Tier > len(tiers) || len(c.Slots) < 1 || len(c.Slots) > 3 {
				t.Errorf("read %+v", c)
			}
		}
	})
}
