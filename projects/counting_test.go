package projects

import (
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis/candidates"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/ot/typology"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

// says returns what a language makes of an input, out of all the generator's candidates.
func says(t *testing.T, set *tableau.Set, language int, input styled.Text) string {
	t.Helper()
	gen, err := set.Gen()
	if err != nil {
		t.Fatal(err)
	}
	in, err := set.ReadInput(input)
	if err != nil {
		t.Fatal(err)
	}
	best, err := gen.Best(t.Context(), in, set.Languages[language].Grammar)
	if err != nil {
		t.Fatal(err)
	}
	var forms []string
	for _, c := range best.Candidates {
		forms = append(forms, c.Text)
	}
	return strings.Join(forms, " ")
}

// dragged returns a set whose first language has a constraint in a stratum of its own, before the stratum at.
func dragged(set *tableau.Set, name string, at int) *tableau.Set {
	k := slices.IndexFunc(set.Constraints, func(c tableau.Constraint) bool { return c.Name.String() == name })
	var ranking ot.Ranking
	for _, stratum := range set.Languages[0].Ranking {
		ranking = append(ranking, slices.DeleteFunc(slices.Clone(stratum), func(other int) bool { return other == k }))
	}
	ranking = slices.Insert(ranking, min(at, len(ranking)), []int{k})
	return set.Edit(func(d *tableau.Draft) {
		d.Languages[0].Ranking = slices.DeleteFunc(ranking, func(stratum []int) bool { return len(stratum) == 0 })
	})
}

// threatened counts the intended winners that lose to, or tie with, any other candidate.
func threatened(t *testing.T, set *tableau.Set) (n int) {
	for l := range set.Languages {
		for _, in := range set.Inputs {
			var intended []string
			for _, c := range in.Candidates {
				if c.In(l).Winner {
					intended = append(intended, c.Form.String())
				}
			}
			if intended != nil && !slices.Equal(slices.Sorted(slices.Values(intended)), slices.Sorted(strings.FieldsSeq(says(t, set, l, in.Form)))) {
				t.Logf("%s: %v is intended, but %s wins", set.Languages[l].Name, intended, says(t, set, l, in.Form))
				n++
			}
		}
	}
	return n
}

func TestCountingLessonsTypeNoStarsAndForgetNothing(t *testing.T) {
	for _, file := range []string{"counting", "assimilation", "syllables", "vowel-harmony", "stress", "serial", "forgotten"} {
		set := open(t, file).Tableaux[0].Set
		example, _ := Find(file)
		if len(set.ByHand()) > 0 || set.Uncounted() != nil || strings.Contains(string(example.Data()), "marks =") {
			t.Errorf("%s has cells that are not counted", file)
		}
		if n, want := threatened(t, set), map[string]int{"forgotten": 2}[file]; n != want {
			t.Errorf("%s has %d threatened winners", file, n)
		}
	}
}

func TestCountingLessonsAnswerTheirQuestions(t *testing.T) {
	const last = 99
	of := func(file string) *tableau.Set { return open(t, file).Tableaux[0].Set }
	turkish := of("vowel-harmony")
	for _, c := range []struct {
		set         *tableau.Set
		input, want string
	}{
		{of("counting"), "ɡɛlb", "ɡɛlp"},
		{of("assimilation"), "ɪn-kʌm", "ɪŋ.kʌm"},
		{turkish, "son-im-in", "sonumun"},
		{turkish, "køj-ler-in", "køjlerin"},
		{dragged(turkish, "*RoundNonHigh", last), "√jyz-ler", "jyzlør"},
	} {
		if got := says(t, c.set, 0, styled.Literal(c.input)); got != c.want {
			t.Errorf("/%s/ comes out as %s, not %s", c.input, got, c.want)
		}
	}
	english := dragged(of("assimilation"), "IdentOnset(place)", last)
	if in := english.Inputs[0]; in.Candidates[ot.Judge(in.Data(0), english.Languages[0].Grammar).Winners[0]].Form != "ɪn.tɒ.sɪ.bl̩" {
		t.Error("without faithfulness to onsets, the stop does not give way")
	}
}

func TestTheForgottenCandidate(t *testing.T) {
	p := open(t, "forgotten")
	for _, in := range p.Tableaux[0].Set.Inputs {
		if j := ot.Judge(in.Data(0), p.Tableaux[0].Set.Languages[0].Grammar); !slices.Equal(j.Winners, []int{j.Target}) {
			t.Errorf("/%s/ does not even look right", in.Form)
		}
	}
	result := run(t, p, "Contenders")
	if text := strings.Join(strings.Fields(export.Text(result.Report)), " "); !strings.Contains(text, "[bʌs] beats [bʌsəz]") || !strings.Contains(text, "[kæt] beats [kæts]") {
		t.Errorf("the warning is missing:\n%s", text)
	}
	p, _ = result.Offers[0].Apply(p)
	if missing := run(t, p, "Contenders").Numbers["missing"]; missing != 0 || threatened(t, dragged(p.Tableaux[0].Set, "Max", 1)) != 0 {
		t.Errorf("after the cure, %v candidates are missing or a winner still loses", missing)
	}
}

func TestSyllableAndStressTypologies(t *testing.T) {
	for file, want := range map[string]float64{"syllables": 12, "stress": 15} {
		p := open(t, file)
		set := p.Tableaux[0].Set
		complete, _, err := set.Complete(t.Context(), ot.OT, 0, len(set.Inputs), nil)
		if got := run(t, p, "Factorial typology").Numbers["languages"]; got != want || err != nil || complete.Size() != set.Size() {
			t.Errorf("%s has %v languages, or lacks contenders: %v", file, got, err)
		}
	}
	p := open(t, "syllables")
	p.Analyses[0].Name, p.Analyses[0].Title = "contenders", "All"
	p, id := run(t, p, "All", "longest", "5", "segments", "C V").Offers[0].Apply(p)
	longer, _ := p.FindTableaux(id)
	if n, _, err := typology.Count(t.Context(), longer.Set.Data(0), 100); n != 12 || len(longer.Set.Inputs) != 66 || err != nil {
		t.Errorf("%d inputs give %d languages: %v", len(longer.Set.Inputs), n, err)
	}
}

func TestSerialAndParallelDiffer(t *testing.T) {
	p := open(t, "serial")
	if d := run(t, p, "Serial derivation").Data.(*candidates.Derivation); d.Output != "kal" || len(d.Steps) != 3 {
		t.Errorf("/kalat/ gives %+v", d)
	}
	if d := run(t, p, "Serial derivation", "input", "salatakapa").Data.(*candidates.Derivation); len(d.Steps) != 1 || !slices.Equal(d.Parallel, []string{"sal"}) {
		t.Errorf("/salatakapa/ gives %+v", d)
	}
	languages := run(t, p, "Serial and parallel typology").Data.(candidates.Typologies).Languages
	if i := slices.IndexFunc(languages, func(l candidates.Language) bool { return l.Outputs[1][0] == "sal" }); i < 0 || languages[i].Serial {
		t.Errorf("[sal] is not parallel only: %v", languages)
	}
}
