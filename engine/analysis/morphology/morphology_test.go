package morphology

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/assets/words"
	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/phonology"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func library(documents ...*document.Document) analysis.Library {
	return analysis.Library{Project: &project.Project{Documents: documents}, Kinds: []*analysis.Kind{Pairs, Wugs, features.Kind}}
}

// try runs an analysis on the first of some documents.
func try(t testing.TB, a *analysis.Analysis, settings analysis.Settings, documents ...*document.Document) (*analysis.Result, error) {
	return a.Run(&analysis.Job{Context: t.Context(), Document: documents[0], Library: library(documents...), Seed: 1, Memory: &analysis.Memory{}}, settings)
}

func run(t testing.TB, a *analysis.Analysis, settings analysis.Settings, documents ...*document.Document) *analysis.Result {
	t.Helper()
	return must(try(t, a, settings, documents...))(t)
}

// pairsOf takes rows parted by semicolons, and cells by commas.
func pairsOf(text string) *document.Document { return pairsDocument("Pairs", rowsOf(text), nil) }

func rowsOf(text string) (rows [][]string) {
	for row := range strings.SplitSeq(text, ";") {
		rows = append(rows, strings.Split(row, ","))
	}
	return rows
}

func outputs(t *testing.T, settings analysis.Settings, documents ...*document.Document) (forms []string) {
	t.Helper()
	for _, p := range run(t, wug, settings, documents...).Data.(*WugResult).Predictions {
		forms = append(forms, p.Output)
	}
	return forms
}

func TestTwoHundredSpelledPairsNeedNothingElse(t *testing.T) {
	var rows [][]string
	for _, v := range words.Verbs()[:200] {
		rows = append(rows, []string{v.BaseSpelling, v.PastSpelling})
	}
	for _, m := range models {
		if got := outputs(t, analysis.Settings{"words": "blick", "model": string(m)}, pairsDocument("Pasted", rows, nil)); got[0] != "blicked" {
			t.Errorf("%s gives %v", m, got)
		}
	}
}

func TestPlainPairsAreToldFromOtherTables(t *testing.T) {
	var pairs, tableaux, counts, glosses string
	for _, v := range words.Verbs()[:200] {
		pairs += v.BaseSpelling + "\t" + v.PastSpelling + "\n"
		tableaux += v.Base + "\t" + v.Past + "\t1\n\t" + v.Base + "\t0\n"
		counts += v.BaseSpelling + ",12\n"
		glosses += v.Base + "\t" + v.BaseSpelling + "\n"
	}
	for i, text := range []string{pairs, tableaux, counts, glosses} {
		if got := recognisePairs(formats.File{Name: formats.Clipboard, Data: []byte(text)}); got != (i == 0) {
			t.Errorf("%.30q is taken for pairs: %t", text, got)
		}
	}
}

func TestOutputsAreWrittenLikeTheirInputs(t *testing.T) {
	for _, c := range []struct{ pairs, wug, want, readAs string }{
		{"tʃ aɪ m,tʃ aɪ m d;l aɪ n,l aɪ n d", "dʒ aɪ m", "dʒ aɪ m d", "as IPA"},
		{"tʃ aɪ m,tʃ aɪ m d;l aɪ n,l aɪ n d", "/tʃaɪn/", "tʃaɪnd", "as IPA"},
		{"⋊ ʃ i m ⋉,⋊ ʃ i m d ⋉;⋊ l i n ⋉,⋊ l i n d ⋉", "z i m", "z i m d", "as IPA"},
		{"CH AY1 M,CH AY1 M D;L AY1 N,L AY1 N D", "JH AY1 M", "JH AY1 M D", "as ARPAbet"},
		{"canción,canciónes;león,leónes", "ñandeón", "ñandeónes", "as plain letters"},
		{"кот,коты;рот,роты", "шот", "шоты", "as plain letters"},
		{"baca,membaca;beli,membeli", "bolo", "membolo", "as plain letters"},
		{"sh a NG,sh a NG s;ch a NG,ch a NG s", "zh a NG", "zh a NG s", "as plain letters"},
		{"look up,looked up;cook up,cooked up", "zook up", "zooked up", "as plain letters"},
	} {
		d := pairsOf(c.pairs)
		if got := outputs(t, analysis.Settings{"words": c.wug}, d); len(got) == 0 || got[0] != c.want {
			t.Errorf("%s gives %q, want %s", c.wug, got, c.want)
		}
		if got := checkPairs(t.Context(), library(d), d).Sentence.String(); !strings.Contains(got, c.readAs) {
			t.Errorf("%s: %s", c.pairs, got)
		}
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	tiny := features.Document("Tiny", must(phonology.NewTable([]phonology.Feature{{Name: "voice"}},
		[]phonology.Segment{{Symbol: "a", Values: []phonology.Value{1}}, {Symbol: "t", Values: []phonology.Value{0}}}))(t))
	for want, d := range map[string]*document.Document{
		"row 2, column “Derived”: the feature table has no segment “ʒ”": pairsOf("ta,tat;at,atʒ").WithOption("features", "Tiny"),
		"row 1, column “Base”: the feature table has no segment “7”":    pairsOf("t7,ta").WithOption(spellingOption, "ipa"),
		"row 2, column “Derived”: this cell is blank":                   pairsOf("ta,tat;at"),
		"row 1, column “Frequency”":                                     pairsOf("ta,tat,-1"),
		"row 1, column “Kind”":                                          pairsOf("ta,tat,1,strong"),
		"row 1, column “Base”: a word has at most":                      pairsOf(strings.Repeat("a", 201) + ",a"),
	} {
		problems := checkPairs(t.Context(), library(d, tiny), d).Problems
		if _, err := try(t, wug, nil, d, tiny); err == nil || !strings.Contains(err.Error(), want) || len(problems) != 1 || problems[0].Error() != err.Error() {
			t.Errorf("got %v and %v, want %s", err, problems, want)
		}
	}
	d, wugs := pairsOf("ta,tat;tta,ttat").WithOption("features", "Tiny").WithOption("wugs", "Wugs"), wugsDocument("Wugs", rowsOf("ata,atat;ata,at_"))
	got, problems := run(t, wug, nil, d, tiny, wugs).Data.(*WugResult).Predictions, checkWugs(t.Context(), library(d, tiny, wugs), wugs).Problems
	if len(got) != 2 || got[0].Score == 0 || got[1].Score != 0 || len(problems) != 1 || problems[0].Row != 1 {
		t.Errorf("a form that cannot be read gives %v and %v", got, problems)
	}
}

func TestOneInflectionIsLearnedAtATime(t *testing.T) {
	file := formats.File{Name: "eng", Data: []byte("walk\twalked\tV;PST\ntalk\ttalked\tV;PST\njump\tjumped\tV;PST\nwalk\twalks\tV;3;SG\ntalk\ttalks\tV;3;SG\n")}
	d := must(readPairs(file))(t).Documents[0]
	for tag, want := range map[string]string{"": "balked", "V;3;SG": "balks"} {
		if got := outputs(t, analysis.Settings{"words": "balk", "tag": tag}, d); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %v", tag, got)
		}
	}
}

func TestCompanionsBringThePhonology(t *testing.T) {
	documents := must(readPairs(formats.File{Name: "a.in", Data: []byte("Input forms:\npan\tpand\npal\tpald\nTest forms:\npak\n")},
		formats.File{Name: "a.ill", Data: []byte("ld\n")}, formats.File{Name: "a.phon", Data: []byte("nd nt\n")}))(t).Documents
	documents[0] = documents[0].WithTable(documents[0].Table(pairsSheet.Name).Append([]string{"tan", "tant"}))
	if got := run(t, rules, analysis.Settings{"phonology": "true"}, documents...).Data.(*RulesResult).Rewrites; len(documents) != 2 || !slices.Equal(got, [][2]string{{"nd", "nt"}}) {
		t.Errorf("the rewrites are %v", got)
	}
}

// Every analysis answers or refuses plainly, whatever the data and at the ends of each setting's range.
func TestOddDataAndSettingsNeverFault(t *testing.T) {
	form := rapid.StringMatching(`[abʃ ˈ>⋊/]{0,4}`)
	rapid.Check(t, func(r *rapid.T) {
		var pairs, wugs [][]string
		for range rapid.IntRange(0, 8).Draw(r, "pairs") {
			base := "a" + form.Draw(r, "base")
			pairs = append(pairs, []string{base, rapid.SampledFrom([]string{base + "b", base, "ʃ" + form.Draw(r, "other")}).Draw(r, "derived"), rapid.SampledFrom([]string{"", "0", "9"}).Draw(r, "frequency")})
			wugs = append(wugs, []string{"b" + form.Draw(r, "wug"), "b" + form.Draw(r, "form"), rapid.SampledFrom([]string{"", "1", "2"}).Draw(r, "rating")})
		}
		documents := []*document.Document{pairsDocument("Pairs", pairs, rowsOf("bb")).WithOption("wugs", "Wugs"), wugsDocument("Wugs", wugs)}
		for _, a := range All {
			settings := analysis.Settings{}
			for _, f := range a.Fields {
				values := []string{f.Default}
				switch {
				case f.Prompt:
					values = append(values, form.Draw(r, "typed"), "a, ab > abb")
				case f.Type == analysis.BoolField:
					values = []string{"true", "false"}
				case f.Type == analysis.FloatField:
					values = append(values, document.Exact(f.Min), document.Exact(f.Max))
				case f.Type == analysis.IntField:
					values = append(values, document.Exact(f.Min), "3")
				}
				for _, c := range f.Choices {
					values = append(values, c.Value)
				}
				settings[f.Name] = rapid.SampledFrom(values).Draw(r, f.Name)
			}
			result, err := try(t, a, settings, documents...)
			if err != nil {
				if strings.Contains(err.Error(), "fault") {
					r.Fatalf("%s: %v", a.Name, err)
				}
				continue
			}
			if _, err := json.Marshal(result.Data); err != nil || result.Report.Lead() == "" || strings.Contains(export.Text(result.Report), "%!") {
				r.Fatalf("%s: %v\n%s", a.Name, err, export.Text(result.Report))
			}
			if l := result.Listing; l != nil && l.Len > 0 && l.Open != nil {
				if _, err := l.Open(t.Context(), l.Len-1); err != nil || len(l.Row(0)) != len(l.Columns) {
					r.Fatalf("%s: the listing fails: %v", a.Name, err)
				}
			}
		}
	})
}

// An infix has classes on both sides, so few pairs give very many rules.
func BenchmarkInfix(b *testing.B) {
	var rows [][]string
	for _, v := range words.Verbs()[:100] {
		rows = append(rows, []string{v.Base, strings.Join(slices.Insert(strings.Fields(v.Base), 2, "u", "m"), " ")})
	}
	for b.Loop() {
		run(b, wug, analysis.Settings{"words": "blik"}, pairsDocument("Infixes", rows, nil))
	}
}
