package project_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name + project.Extension)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func decode(tb rapid.TB, text string) *project.Project {
	tb.Helper()
	p, err := project.Decode("test.harmonium", []byte(text))
	if err != nil {
		tb.Fatalf("%v\n%s", err, text)
	}
	return p
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomProject(t)
		data := project.Encode(p)
		if !project.IsProject(data) {
			t.Fatalf("not recognised:\n%s", data)
		}
		if diff := cmp.Diff(p, decode(t, string(data)), same); diff != "" {
			t.Fatalf("%s\n%s", diff, data)
		}
	})
}

func TestFormat1(t *testing.T) {
	text := fixture(t, "format-1")
	constraints := []tableau.Constraint{
		{ID: 2, Name: "*VoicedCoda", Short: "*D]", Definition: "No voiced obstruent in a coda."},
		{ID: 3, Name: "Ident(voice)", Faithfulness: true},
		{ID: 4, Name: "Max" + styled.Text("IO").With(styled.Subscript), Faithfulness: true},
	}
	ones, hundreds := []float64{1, 1, 1}, []float64{100, 100, 100}
	want := &project.Project{
		Title:          "Final devoicing",
		About:          "Every key of format 1, as Harmonium writes it.\nLater versions must open this file: never change it.",
		ConstraintSets: []project.ConstraintSet{{ID: 1, Name: "Voicing", Constraints: constraints}},
		Tableaux: []project.Tableaux{{ID: 5, Name: "Nouns", ConstraintSet: 1, Set: &tableau.Set{
			Constraints: constraints,
			Fixed:       []ot.Domination{{Higher: 2, Lower: 1}},
			Languages: []tableau.Language{
				{ID: 6, Name: "Dutch", Grammar: ot.Grammar{Theory: ot.OT, Ranking: ot.Ranking{{0, 2}, {1}}, Weights: ones, Values: hundreds, Noise: 2}},
				{ID: 7, Name: "English", Grammar: ot.Grammar{
					Theory: ot.NoisyHG, Ranking: ot.Ranking{{2}, {1}, {0}}, Weights: []float64{0.5, 4, 1e20}, Values: []float64{90, 100, 110.25}, Noise: 1.5,
				}},
			},
			Inputs: []*tableau.Input{{ID: 8, Form: "bɛd", Gloss: "bed", Note: "Compare the plural.", Weight: 2.5, Candidates: []*tableau.Candidate{
				{ID: 9, Form: "bɛd", Marks: []float64{1, 0, 0}, Attested: []tableau.Attestation{{}, {Winner: true, Frequency: 30}}},
				{
					ID: 10, Form: "bɛt", Marks: []float64{0, 1, 0}, Shown: map[tableau.ID]styled.Text{2: "✓", 3: "t"},
					Attested: []tableau.Attestation{{Winner: true, Frequency: 12}, {Frequency: 0.5}},
				},
				{ID: 11, Form: "bɛ" + styled.Text("d").With(styled.Strike), Overt: "bɛ", Marks: []float64{0, 0, -1.5}},
			}}},
		}}, {ID: 12, Name: "Verbs", ConstraintSet: 1, Set: &tableau.Set{
			Constraints: constraints,
			Languages: []tableau.Language{
				{ID: 13, Name: "Dutch", Grammar: ot.Grammar{Theory: ot.MaxEnt, Ranking: ot.Ranking{{0}, {1}, {2}}, Weights: ones, Values: hundreds, Noise: 2}},
			},
			Inputs: []*tableau.Input{{ID: 14, Form: "leːz", Weight: 1, Candidates: []*tableau.Candidate{
				{ID: 15, Form: "leːs", Marks: []float64{0, 1, 0}, Attested: []tableau.Attestation{{Winner: true, Frequency: 7}}},
				{ID: 16, Form: "leː<s>", Marks: []float64{0, 1, 1}},
			}}},
		}}},
		Analyses: []project.Analysis{{
			ID: 17, Title: "How much data?", Name: "learn", Document: 5, Language: 7, Settings: map[string]string{"theory": "noisy-hg"},
			Seed: 42, Repeats: 5, Sweep: "trials", SweepValues: "100, 1000",
		}},
	}
	for name, variant := range map[string]string{"as written": text, "from Notepad": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		if !project.IsProject([]byte(variant)) {
			t.Errorf("%s: not recognised", name)
		}
		p := decode(t, variant)
		if diff := cmp.Diff(want, p, same); diff != "" || p.Unknown() != nil {
			t.Errorf("%s: unknown %q\n%s", name, p.Unknown(), diff)
		}
	}
	if diff := cmp.Diff(text, string(project.Encode(want))); diff != "" {
		t.Errorf("saving would show up in a diff:\n%s", diff)
	}
}

func TestWrittenByHand(t *testing.T) {
	p := decode(t, fixture(t, "by-hand"))
	set, a := p.Tableaux[0].Set, p.Analyses[0]
	for what, diff := range map[string]string{
		"kinds":           cmp.Diff([]bool{false, true, true}, set.Data(0).Faithfulness),
		"default grammar": cmp.Diff(tableau.NewLanguage("", 3).Grammar, set.Languages[1].Grammar),
		"unparsed":        cmp.Diff(styled.Text("bɛ<d>"), set.Inputs[0].Candidates[2].Form),
		"no marks":        cmp.Diff([]float64{0, 0, 0}, set.Inputs[1].Candidates[0].Marks),
		"wins everywhere": cmp.Diff([]tableau.Attestation{{Winner: true}, {Winner: true}}, set.Inputs[1].Candidates[0].Attested),
		"analysis": cmp.Diff(project.Analysis{
			ID: a.ID, Name: "learn", Document: p.Tableaux[0].ID, Language: set.Languages[1].ID, Seed: 1,
			Settings: map[string]string{"trials": "1000", "plasticity": "0.5", "theory": "maxent"},
		}, a),
	} {
		if diff != "" {
			t.Errorf("%s: %s", what, diff)
		}
	}
}

func TestTheManualsExampleOpens(t *testing.T) {
	page, err := os.ReadFile("../../docs/project-file.md")
	must(t, err)
	_, example, _ := strings.Cut(string(page), "```toml")
	example, _, _ = strings.Cut(example, "```")
	if p := decode(t, example); p.Unknown() != nil || len(p.Analyses) == 0 {
		t.Errorf("the example is cut short, or has the unknown keys %q", p.Unknown())
	}
}

func TestSuppliedIdentitiesAvoidStatedOnes(t *testing.T) {
	next := tableau.NewID() + 2 // what the first constraint would get
	p := decode(t, fmt.Sprintf("format = 1\n[[constraint-sets]]\nconstraints = [{name = 'A'}, {name = 'B', id = %d}]", next))
	if c := p.ConstraintSets[0].Constraints; c[0].ID == c[1].ID || c[1].ID != next || tableau.NewID() <= next {
		t.Errorf("identities clash: %v", c)
	}
}

func TestUnknownKeysSurviveEditsAndSaving(t *testing.T) {
	text := fixture(t, "format-1")
	for id := 1; id <= 17; id++ {
		extra := fmt.Sprintf(`x = { of = %d, when = 2020-01-02, list = [{ "a b" = "1\n2" }, 3.0] }`, id)
		text = strings.Replace(text, fmt.Sprintf("\nid = %d\n", id), fmt.Sprintf("\nid = %d\n%s\n", id, extra), 1)
		text = strings.Replace(text, fmt.Sprintf(" id = %d }", id), fmt.Sprintf(" id = %d, %s }", id, extra), 1)
	}
	text = "author = 'someone'\nempty = []\n" + text + "grid = [1, 2]\n[analyses.view]\nzoom = 2\n[[lessons]]\nsay = 'hello'\n[[lessons]]\n[lessons.check]\nwins = 9\n[window]\nwidth = 3\n"
	p := decode(t, text)
	if diff := cmp.Diff([]string{"author", "empty", "grid", "lessons", "view", "window", "x"}, p.Unknown()); diff != "" {
		t.Error(diff)
	}
	moved := edit(p, func(d *tableau.Draft) { tableau.Move(d.Input(0).Candidates, 0, 2) })
	back := edit(decode(t, string(project.Encode(moved))), func(d *tableau.Draft) { tableau.Move(d.Input(0).Candidates, 2, 0) })
	var before, after map[string]any
	if err := toml.Unmarshal([]byte(text), &before); err != nil {
		t.Fatal(err)
	}
	if err := toml.Unmarshal(project.Encode(back), &after); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(before, after); diff != "" {
		t.Error(diff)
	}
}

func TestSlipsAreNamedWithTheirLine(t *testing.T) {
	text := fixture(t, "format-1")
	for _, c := range []struct{ old, slip, at, want string }{
		{`title = "Final devoicing"`, `title = "Final`, `title = "Final`, "missing quote"},
		{`title = "Final devoicing"`, `title = 3`, `title = 3`, "text in quotes"},
		{`gloss = "bed"`, "gloss = 'a'\ngloss = 'b'", "gloss = 'b'", "repeated key"},
		{`[0, 1, 1]`, `[0, 1]`, `[0, 1],`, "lists 2 items, but needs one for each of 3 constraints"},
		{`[0, 1, 1]`, `[]`, `[],`, "lists 0 items"},
		{`[0, 1, 1]`, `[0, "*", 1]`, `"*"`, "not a number"},
		{`[0, 1, 1]`, `[0, nan, 1]`, `nan`, "finite"},
		{`[0, 1, 1]`, `[0, 1e99, 1]`, `1e99`, "must be from"},
		{`[0.5, 4, 1e+20]`, `[0.5, inf, 1]`, `inf,`, "finite"},
		{`frequency = 7`, `frequency = -7`, `-7`, "must be from 0"},
		{`frequency = [0, 30]`, `frequency = 30`, `= 30`, "a list"},
		{`frequency = [0, 30]`, `frequency = [30]`, `[30]`, "2 languages"},
		{`["English"]`, `["Englsh"]`, `Englsh`, "no language is called that"},
		{`winner = true`, `winner = "yes"`, `yes`, "true, false or a list"},
		{`["✓", "t", ""]`, `["✓"]`, `✓`, "3 constraints"},
		{`id = 16`, `id = 15 `, `15  }`, "used twice"},
		{`id = 12`, `id = 5 `, "id = 5 ", "used twice"},
		{`id = 16`, `id = 9223372036854775807`, `9223`, "whole number"},
		{`<s>d</s>`, `<s>`, `bɛ<s>`, "&lt;s>"},
		{`kind = "markedness"`, `kind = "m"`, `"m"`, `"markedness" or "faithfulness"`},
		{`theory = "maxent"`, `theory = "me"`, `"me"`, "stochastic-ot"},
		{`["*VoicedCoda", "Max<sub>IO</sub>"],`, `"*VoicedCoda",`, "ranking = [", "leaves out “Max<sub>IO</sub>”"},
		{`["*VoicedCoda", "Max<sub>IO</sub>"],`, `[2, 2, 4],`, "ranking = [", "“*VoicedCoda” twice"},
		{`["*VoicedCoda", "Max<sub>IO</sub>"],`, `[2, 99],`, "ranking = [", "id 99"},
		{`name = "*VoicedCoda"`, `name = "Ident(voice)"`, "fixed = [", "more than one constraint"},
		{`"Ident(voice)"],`, `"Ident(voice)"], [3, 2], [2, 4],`, "fixed = [", "circle"},
		{`"Ident(voice)"],`, `"Ident(voice)"], [2, 2],`, "fixed = [", "“*VoicedCoda” above itself"},
		{`"Ident(voice)"],`, `"Ident(voice)", 2],`, "fixed = [", "pairs"},
		{`constraint-set = "Voicing"`, `constraint-set = "V"`, `"V"`, "no constraint set"},
		{`[[analyses]]`, `[analyses]`, `[analyses]`, "double square brackets"},
		{`name = "learn"`, ``, `[[analyses]]`, "what to run"},
		{`tableaux = "Nouns"`, `tableaux = "Adverbs"`, `Adverbs`, "no tableaux document"},
		{`seed = 42`, `seed = -1`, `seed`, "whole number"},
	} {
		broken := strings.Replace(text, c.old, c.slip, 1)
		before, _, _ := strings.Cut(broken, c.at)
		place := fmt.Sprintf("test.harmonium, line %d", strings.Count(before, "\n")+1)
		_, err := project.Decode("test.harmonium", []byte(broken))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, place+":") && !strings.HasPrefix(got, place+",") || !strings.Contains(got, c.want) {
			t.Errorf("with %s: got %q, want %q and %q", c.slip, got, place, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	tableaux := func(constraints, candidates int) string {
		return "format = 1\n[[constraint-sets]]\nconstraints = [" + strings.Repeat("'',", constraints) +
			"]\n[[tableaux]]\n[[tableaux.inputs]]\ncandidates = [" + strings.Repeat("{},", candidates) + "]"
	}
	for _, c := range [][2]string{
		{"format = 2\ntableaux = 'reorganised'", "newer Harmonium"},
		{"title = 'x'", "not a Harmonium project"},
		{"", "not a Harmonium project"},
		{"\xff\xfef\x00o\x00", "UTF-8"},
		{"format = 1\n[[tableaux]]", "[[constraint-sets]]"},
		{tableaux(tableau.MaxConstraints+1, 1), "more than 2000 constraints"},
		{tableaux(tableau.MaxConstraints, tableau.MaxCells/tableau.MaxConstraints+1), "too large"},
		{"format = 1\nx = " + strings.Repeat("[", 1_000_000), "line 2"},
	} {
		if _, err := project.Decode("x", []byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.40q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestOtherFormatsAreNotProjects(t *testing.T) {
	for _, text := range []string{"", "\t\t\tOnset\nformat=es\tfor.ma.tes\t1\t0\n", "File type = \"ooTextFile\"\nObject class = \"OTGrammar 2\"\n", "PK\x03\x04"} {
		if project.IsProject([]byte(text)) {
			t.Errorf("%q is taken for a project", text)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(fixture(f, "format-1")))
	f.Add([]byte(fixture(f, "by-hand")))
	f.Add([]byte("format = 1\na.b = [{c = 1979-05-27T07:32:00Z}]\n[[x.y]]\n[[analyses]]\nname = 'n'\nsettings.z = [[], {}]\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := project.Decode("x", data)
		if err != nil {
			return
		}
		saved := project.Encode(p)
		again := decode(t, string(saved))
		if diff := cmp.Diff(p, again, same); diff != "" || !bytes.Equal(saved, project.Encode(again)) {
			t.Fatalf("a second save differs: %s\n%s\n%s", diff, saved, project.Encode(again))
		}
		for _, document := range p.Tableaux {
			for l, language := range document.Set.Languages {
				for _, data := range document.Set.Data(l).Tableaux {
					ot.Evaluate(data, language.Ranking)
					ot.Harmonies(data, language.Weights)
				}
			}
		}
	})
}

func BenchmarkFile(b *testing.B) {
	for _, shape := range [][2]int{{1000, 10}, {10_000, 10}, {50_000, 2}, {1, 100_000}} {
		p := project.New("", grid(shape[0], shape[1], "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"))
		data := project.Encode(p)
		b.Run(fmt.Sprintf("encode %dx%d", shape[0], shape[1]), func(b *testing.B) {
			for b.Loop() {
				project.Encode(p)
			}
		})
		b.Run(fmt.Sprintf("decode %dx%d", shape[0], shape[1]), func(b *testing.B) {
			for b.Loop() {
				if _, err := project.Decode("x", data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
