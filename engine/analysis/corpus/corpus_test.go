package corpus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
)

const toyRules = "S -> Noun Verb | Noun Verb Noun\nNoun -> dogs | cats | 'Kim'\nVerb -> see | chase"

func toy(patterns ...string) *document.Document {
	d := Document("Corpus", []string{"dogs see", "Dogs chase cats.", "cats see Kim", "Kim chase", "dogs see cats"}).WithOption(grammarOption, "Toy")
	var rows [][]string
	for _, p := range patterns {
		rows = append(rows, []string{p})
	}
	return d.WithTable(Patterns.Table(rows))
}

func jobOn(ctx context.Context, d *document.Document) *analysis.Job {
	p, _ := new(project.Project).AddDocuments(d, grammars.Document("Toy", toyRules), grammars.Document("Endless", "S -> S S [0.7] | dogs"))
	return &analysis.Job{Context: ctx, Document: d, Library: analysis.Library{Project: p}, Seed: 1}
}

func TestMistakesGetPlainMessages(t *testing.T) {
	free := toy().WithOption(grammarOption, "")
	for _, c := range []struct {
		a        *analysis.Analysis
		d        *document.Document
		settings analysis.Settings
		want     string
	}{
		{predict, grammars.Document("G", toyRules), analysis.Settings{"prefix": "dogs bark"}, "no word “bark”"},
		{predict, grammars.Document("G", toyRules), analysis.Settings{"prefix": "dogs cats"}, "no sentence of the grammar begins with “dogs cats”"},
		{predict, grammars.Document("G", "S -> S S [0.7] | a"), nil, "57.1% of this grammar’s sentences never end"},
		{nextWord, free, analysis.Settings{"prefix": "dogs bark"}, "the corpus has no word “bark”"},
		{nextWord, toy(), analysis.Settings{"ridge": "0"}, "singular"},
		{nextWord, toy(), analysis.Settings{"units": "100000"}, "GB of memory"},
		{nextWord, toy(), analysis.Settings{"models": "srn", "hidden": "100000"}, "GB of memory"},
		{nextWord, Document("Corpus", nil), nil, "no training sentences"},
		{nextWord, WithSentences(toy(), []string{"dogs see", "dogs purr"}), nil, "row 2, column “Sentence”: the grammar has no word “purr”"},
		{systematicity, free, nil, "choose a true grammar"},
		{systematicity, WithSentences(toy(), []string{"dogs see"}), nil, "nothing to test on"},
		{systematicity, toy("dogs see"), nil, "also in training"},
		{systematicity, toy("Noun Verb", "Noun Noun"), nil, "row 2, column “Pattern”: no sentence of the grammar begins with “dogs dogs”"},
		{systematicity, toy("Noun Verbs"), nil, "“Verbs” is neither a word class nor a word"},
		{systematicity, toy("Noun Verb"), analysis.Settings{"sample": "Endless"}, "never end"},
		{systematicity, toy("Noun Verb"), analysis.Settings{"grammar": "Endless"}, "“Endless”, line 1"},
		{elman, free.WithTable(codes.Table([][]string{{"dogs", "01"}})), nil, "“see” has no code"},
		{elman, free.WithTable(codes.Table([][]string{{"dogs", "01"}, {"see", "1"}})), nil, "row 2, column “Code”"},
		{representations, Document("Corpus", []string{"a a"}), nil, "at least two different words"},
	} {
		if _, err := c.a.Run(jobOn(t.Context(), c.d), c.settings); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %v: %v, want %q", c.a.Name, c.settings, err, c.want)
		}
	}
}

func TestEverySettingAtItsEndsGivesAResultOrARefusal(t *testing.T) {
	for _, a := range All[1:] {
		for _, d := range []*document.Document{toy("Noun Verb Noun", "dogs see"), toy().WithOption(grammarOption, ""), Document("Corpus", []string{"a"})} {
			for _, f := range a.Fields {
				values := append(f.Values(), "true", fmt.Sprint(f.Min))
				if f.Name != "passes" && f.Name != "sample-size" {
					values = append(values, fmt.Sprint(f.Max))
				}
				for _, value := range values {
					settings := analysis.Settings{"models": "esn,esn+,srn", "units": "6", "hidden": "3", "passes": "2"}
					if settings[f.Name] = value; f.Check(value) == nil {
						checkRun(t, a, d, settings)
					}
				}
			}
			checkRun(t, a, d, nil)
		}
	}
}

func checkRun(t *testing.T, a *analysis.Analysis, d *document.Document, settings analysis.Settings) {
	t.Helper()
	result, err := a.Run(jobOn(t.Context(), d), settings)
	if err != nil {
		if strings.Contains(err.Error(), "a fault in Harmonium") {
			t.Errorf("%s %v: %v", a.Name, settings, err)
		}
		return
	}
	text := export.Text(result.Report)
	if _, err := json.Marshal(result.Data); err != nil || result.Report.Lead() == "" || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
		t.Errorf("%s %v: %v\n%s", a.Name, settings, err, text)
	}
}

func TestPatternsLeaveOutTrainingSentencesAndRepeats(t *testing.T) {
	d := toy().WithTable(classes.Table([][]string{{"Pet", "dogs, cats"}, {"Anyone", "Pet kim"}})).
		WithTable(Patterns.Table([][]string{{"Pet Verb Anyone", "New", "SVO"}, {"Noun see Kim", "New", "SVO"}}))
	result, err := enumerate.Run(jobOn(t.Context(), d), nil)
	if err != nil || result.Data.(TestsResult).Counts["New"]["SVO"] != 12-3+1 || result.Listing.Len != 10 {
		t.Fatalf("%+v: %v", result, err)
	}
}

func TestTheSummaryMarksSentencesOutsideTheGrammar(t *testing.T) {
	d := WithSentences(toy("Noun"), []string{"dogs see", "", "see dogs"})
	var places []string
	for _, p := range check(t.Context(), jobOn(t.Context(), d).Library, d).Problems {
		places = append(places, p.Place())
	}
	if want := []string{"row 1, column “Pattern”", "row 3, column “Sentence”"}; !slices.Equal(places, want) {
		t.Errorf("%q", places)
	}
}

func TestSurprisalNeedsNoGrammarAndListsEveryWord(t *testing.T) {
	d := Document("Corpus", slices.Repeat([]string{"The dog barks.", "A cat sleeps!"}, 50))
	d = d.WithTable(d.Table(Sentences.Name).Append([]string{"the dog barks", "test"}, []string{"the dog meows", "Test"}))
	for _, vocabulary := range []string{"100", "4"} {
		result, err := surprisal.Run(jobOn(t.Context(), d), analysis.Settings{"models": "ngram,esn,esn+,srn", "vocabulary": vocabulary})
		if err != nil {
			t.Fatal(err)
		}
		got := result.Data.(SurprisalResult).Sentences
		for model, bits := range got[0].Bits {
			if other := got[1].Bits[model]; bits[0] < 0.7 || bits[0] > 1.5 || bits[2] > 0.5 || other[2] < 4 {
				t.Errorf("%s with %s words: %v and %v", model, vocabulary, bits, other)
			}
		}
		if row := result.Listing.Row(6); result.Listing.Len != 8 || row[0] != "meows" || !strings.Contains(export.Text(result.Report), "No training sentence has “meows”") {
			t.Errorf("row %v of %d", row, result.Listing.Len)
		}
	}
}

func TestRunsFillInTheirSpreadAndStop(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	job, spreads := jobOn(ctx, toy("Noun Verb Noun")), []int{}
	job.Repeats = 1000
	job.Control = analysis.NewControl(0, func(p analysis.Progress) {
		for _, block := range report.Flat(p.Report.Blocks) {
			if plot, ok := block.(report.Plot); ok {
				spreads = append(spreads, len(plot.Series[0].Spread))
			}
		}
		if job.Control.StepOnce(); len(spreads) == 12 {
			stop()
		}
	})
	job.Control.SetPaused(true)
	if _, err := systematicity.Run(job, analysis.Settings{"units": "10"}); !errors.Is(err, context.Canceled) || spreads[0] != 0 || spreads[11] != 3 {
		t.Errorf("%v: %v", spreads, err)
	}
}

func TestSplitSetsTheShareAside(t *testing.T) {
	c, err := readWhole(jobOn(t.Context(), Split(Document("Corpus", slices.Repeat([]string{"a", ""}, 50)), 0.14, 1)), "")
	if err != nil || len(c.test) != 7 || len(c.training) != 43 {
		t.Errorf("%d and %d: %v", len(c.test), len(c.training), err)
	}
}

func TestTextsReadAsPeopleSaveThem(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffYes, dogs bark.\r\n\r\n  Mr. Kim  sleeps\r\n":       "Yes, dogs bark.|Mr. Kim sleeps",
		"\xff\xfea\x00 \x00b\x00\n\x00\xe9\x00":                    "a b|é",
		"Dogs bark. Cats\nsleep all day! Do birds?\n\nA heading\n": "Dogs bark.|Cats sleep all day!|Do birds?|A heading",
	} {
		found, err := readFile(formats.File{Name: "text.txt", Data: []byte(text)})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(slices.Concat(found.Documents[0].Tables[0].Rows()...), "|"); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestOnlySentencesAreRecognisedAsSuch(t *testing.T) {
	for line, want := range map[string]bool{
		"The dogs chase cats, she said.\n": true, "b l ɪ k\n": false, "walk walked\n": false, "B L IH K S\n": false,
		"Noun -> dogs cats mice\n": false, "input output many marks\t1\n": false, "some long input,some output,1,0\n": false,
	} {
		if recognise(formats.File{Name: "a.txt", Data: []byte(strings.Repeat(line, 40))}) != want {
			t.Errorf("%q is recognised: %v", line, !want)
		}
	}
}

func FuzzCorpus(f *testing.F) {
	f.Add("Dogs bark. Cats sleep.\nKim", "Pet bark|x", "dogs, Kim")
	f.Add("Sentence\tUse\n", "|", "\xff")
	f.Fuzz(func(t *testing.T, text, pattern, members string) {
		found, err := readFile(formats.File{Name: "text.txt", Data: []byte(text)})
		if found == nil || err != nil {
			return
		}
		d := found.Documents[0].WithTable(Patterns.Table([][]string{{pattern}})).WithTable(classes.Table([][]string{{"Pet", members}}))
		if check(t.Context(), jobOn(t.Context(), d).Library, d).Sentence == "" {
			t.Error("there is no summary")
		}
	})
}

func TestPredictorsAreComparedOnASampleWithNoTests(t *testing.T) {
	g := grammars.Document("Toy", toyRules)
	drawn, err := Sample(t.Context(), g, 300, 1)
	if err != nil {
		t.Fatal(err)
	}
	r, err := systematicity.Run(jobOn(t.Context(), WithSample(Document("Corpus", nil), g, drawn)), nil)
	if err != nil || r.Numbers["ESN"] < 0.95 {
		t.Fatal(r, err)
	}
}
