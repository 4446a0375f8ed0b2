package connectionist

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/project"
	"harmonium/engine/reference"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
)

const xor = "0 0 0\n0 1 1\n1 0 1\n1 1 0"

func patterns(t *testing.T, text string) *document.Document {
	t.Helper()
	found, err := readPatterns(formats.File{Name: "gate.txt", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return found.Documents[0]
}

func jobOn(t *testing.T, documents ...*document.Document) *analysis.Job {
	p, _ := (&project.Project{}).AddDocuments(documents...)
	return &analysis.Job{Context: t.Context(), Document: documents[0], Library: analysis.Library{Project: p}, Seed: 1}
}

func try(a *analysis.Analysis, job *analysis.Job, settings ...string) (*analysis.Result, error) {
	s := analysis.Settings{}
	for pair := range slices.Chunk(settings, 2) {
		s[pair[0]] = pair[1]
	}
	return a.Run(job, s)
}

func must(t *testing.T, a *analysis.Analysis, job *analysis.Job, settings ...string) *analysis.Result {
	t.Helper()
	r, err := try(a, job, settings...)
	if err != nil {
		t.Fatal(settings, err)
	}
	return r
}

func TestEachRuleOnEachGateInEitherCoding(t *testing.T) {
	for gate, text := range map[string]string{"and": "0 0 0\n0 1 0\n1 0 0\n1 1 1", "or": "0 0 0\n0 1 1\n1 0 1\n1 1 1", "xor": xor} {
		for _, off := range []string{"0", "-1"} {
			for rule := range rules {
				d := patterns(t, strings.ReplaceAll(text, "0", off))
				got := must(t, train, jobOn(t, d), "rule", rule).Data.(TrainResult)
				if got.Learned != (gate != "xor" || rule == "backprop") || !got.Learned && (got.Separable == nil || *got.Separable) {
					t.Errorf("%s on %s, with off as %s: %+v", rule, gate, off, got)
				}
				set, _ := patternsOf(d, 0)
				for i, p := range set.List {
					if got.Learned && math.Abs(got.Outputs[i][0]-p.Target[0]) > 0.2 {
						t.Errorf("%s on %s, with off as %s, gives %v", rule, gate, off, got.Outputs)
					}
				}
			}
		}
	}
}

func TestSteppingShowsEachChangeAndLearnsTheSame(t *testing.T) {
	job := jobOn(t, patterns(t, xor))
	want, steps := must(t, train, job).Data, 0
	job.Control = analysis.NewControl(0, func(p analysis.Progress) {
		if text := export.Text(p.Report); steps > 0 && steps < 6 && (!strings.Contains(text, "Weight changes") || !strings.Contains(text, "blame δ")) {
			t.Errorf("step %d shows\n%s", steps, text)
		}
		if steps++; steps < 6 {
			job.Control.StepOnce()
		} else {
			job.Control.SetPaused(false)
		}
	})
	job.Control.SetPaused(true)
	if got := must(t, train, job).Data; !reflect.DeepEqual(got, want) || steps < 6 {
		t.Errorf("after %d steps it gives %v, not %v", steps, got, want)
	}
}

func TestATouchChangesAWeight(t *testing.T) {
	r := must(t, train, jobOn(t, patterns(t, xor)))
	r, _ = r.Touch(t.Context(), analysis.Touch{Key: setWeight + "o1", Value: -100})
	if lead := r.Report.Lead().String(); !strings.Contains(lead, "2 of 4") {
		t.Error(lead)
	}
}

func TestAKeptNetworkComputesTheSameAndCanBeLesioned(t *testing.T) {
	job := jobOn(t, patterns(t, xor))
	trained := must(t, train, job, "second-hidden", "3", "activation", "tanh", "rate", "0.2")
	p, id := trained.Offers[0].Apply(job.Project)
	job.Project, job.Document = p, p.FindDocument(id)
	if got := must(t, compute, job).Data.(ComputeResult); !reflect.DeepEqual(got.Outputs, trained.Data.(TrainResult).Outputs) || got.Gates[0] != "XOR" {
		t.Errorf("kept, it gives %v", got)
	}
	if got := must(t, lesion, job, "cuts", "i1", "retrain", "2000").Data.(LesionResult); got.Healthy != 1 || got.Damaged > 0.5 || *got.Retrained > 0.5 {
		t.Errorf("XOR survives the loss of an input: %+v", got)
	}
}

func TestEditsSurviveTheDocument(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m, _ := ReadModel(NetworkKind.New())
	for range 300 {
		row := random.IntN(len(m.Names))
		p := Part{Place{row, random.IntN(len(m.Names[row]))}, -1}
		if row > 0 {
			p.From = random.IntN(len(m.Names[row-1])+1) - 1
		}
		if back, ok := m.part(m.code(p)); !ok || back != p {
			t.Fatalf("%v is coded as %s, which is %v", p, m.code(p), back)
		}
		switch edit := random.IntN(10); {
		case edit < 2:
			before := m.At(slices.Repeat([]float64{1}, len(m.Names[0]))).outputs()
			_ = m.AddUnit(row)
			if after := m.At(slices.Repeat([]float64{1}, len(m.Names[0]))).outputs(); !slices.Equal(before, after[:len(before)]) {
				t.Fatal("a new unit changed the outputs")
			}
		case edit < 4:
			_ = m.RemoveUnit(p.Place)
		case edit == 4 && len(m.Layers) < 4:
			_ = m.AddLayer()
		case edit == 5:
			m.Cut(p)
		case row > 0:
			m.SetWeight(p, random.NormFloat64())
		}
		d, input := m.Write(&document.Document{}), slices.Repeat([]float64{0.7}, len(m.Names[0]))
		back, problem := ReadModel(d)
		if problem != nil || !reflect.DeepEqual(back.At(input).Activity, m.At(input).Activity) || m.Has(p) && back.IsCut(p) != m.IsCut(p) {
			t.Fatal("the network changed in its document", problem)
		}
		if alone, problem := ReadModel(d.WithTable(unitsSheet.Table(nil))); problem != nil || !slices.Equal(alone.Sizes(), m.Sizes()) {
			t.Fatal("the weights alone give other layers", problem)
		}
	}
}

func TestTheWordNetworkIsSafeAndDegradesGracefully(t *testing.T) {
	job := jobOn(t, wordlist.English.Load())
	var accuracies []float64
	var r *analysis.Result
	for job.Seed = 21; job.Seed > 0; job.Seed-- {
		r = must(t, nonwords, job, "try", "offal okkly")
		got := r.Data.(NonwordsResult)
		if accuracies = append(accuracies, got.Accuracy); got.Scores[0].For <= got.Scores[1].For {
			t.Errorf("seed %d: %v", job.Seed, got.Scores)
		}
	}
	if slices.Sort(accuracies); accuracies[0] < 0.8 || accuracies[10] < 0.84 {
		t.Errorf("the accuracies are %v", accuracies)
	}
	p, id := r.Offers[0].Apply(job.Project)
	job.Document = p.FindDocument(id)
	got := must(t, lesion, job, "damage", "inputs", "amount", "0.6", "retrain", "4000", "trials", "3").Data.(LesionResult)
	if got.Healthy != r.Numbers[accuracyNumber] || got.Curve[2] < 0.78 || got.Curve[10] != 0.5 || *got.Retrained < got.Damaged+0.03 {
		t.Errorf("lesioned, it gives %+v, and %g retrained", got, *got.Retrained)
	}
}

func TestTheClassicLexiconGivesTheKnownFigures(t *testing.T) {
	text, err := os.ReadFile(reference.Path(t, "networks/ia_words.csv"))
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for _, line := range strings.Fields(string(text))[1:] {
		rows = append(rows, strings.Split(line, ","))
	}
	job := jobOn(t, wordlist.Document("classic", rows))
	got := []float64{must(t, perceive, job, "lexicon", "classic").Data.(PerceiveResult).Words["work"]}
	for _, c := range must(t, superiority, job, "lexicon", "classic", "items", "2").Data.(SuperiorityResult).Strings {
		got = append(got, c.Accuracy)
	}
	if !slices.EqualFunc(got, []float64{0.747, 0.806, 0.745, 0.816, 0.801, 0.676}, func(a, b float64) bool { return math.Abs(a-b) <= 0.0005 }) {
		t.Error(got)
	}
}

func TestPatternsReadAlikeHoweverTheyAreSaved(t *testing.T) {
	want, _ := patternsOf(patterns(t, "0 0.5 1\n1 0 0"), 0)
	for _, text := range []string{
		"a,b,out\r\n0,0.5,1\r\n1,0,0\r\n", "\ufeffa;b;c\n0;0,5;1\n1;0;0\n;;\n", "My patterns,,\n,,\nx,y,z\n0,.5,1\n1,0,0", "# two\n0  0.5  1\n\n1 0 0\n",
		"one\t0\t0.5\t1\ntwo\t1\t0\t0", ",a,b,t\nfirst,0,0.5,1\nsecond,1,0,0", "I: 0 0.5 T: 1;\nI: 1 0 T: 0;", ",0,0.5,1\n,1,0,0",
	} {
		if got, err := patternsOf(patterns(t, text), 0); err != nil || !reflect.DeepEqual(got.List, want.List) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestOnlyPlainNumbersAndLENSAreTakenForPatterns(t *testing.T) {
	for text, want := range map[string]bool{
		xor: true, "x,y,class\n0,1,1": true, "I: 1 T: 0;": true, "": false, "1\n2": false, "input,output,Max\n1,1,0": false, "cat,3\ndog,4": false,
	} {
		if arePatterns(formats.File{Data: []byte(text)}) != want {
			t.Errorf("%q should give %t", text, want)
		}
	}
}

func TestMistakesGetPlainMessages(t *testing.T) {
	few := wordlist.Document("few", [][]string{{"кот"}, {"кит"}, {"ток"}})
	for _, c := range []struct {
		a        *analysis.Analysis
		d        *document.Document
		settings string
		want     string
	}{
		{train, patterns(t, "0 0 0\n0 1"), "", "row 2, column “target”: a value is missing"},
		{train, patterns(t, "0 0 0\n0 on 1"), "", "row 2, column “input 2”: “on” is not a number"},
		{train, patterns(t, "a b c"), "", "no patterns yet"},
		{train, patterns(t, xor), "targets 3", "no column is left"},
		{train, patterns(t, "10 200\n30 600"), "hidden 0", "grew without bound"},
		{train, patterns(t, "10 200\n30 600"), "rule perceptron", "on or off"},
		{train, patterns(t, xor), "hidden 2000 second-hidden 2000", "the most is 500,000"},
		{nonwords, wordlist.Document("none", nil), "", "no words yet"},
		{nonwords, few, "letters 5", "two words of 5 letters"},
		{lesion, NetworkKind.New(), "cuts h1", "no part “h1”"},
		{perceive, few, "lexicon few stimulus кошка", "no word of 5 letters"},
		{perceive, few, "lexicon few hide top", "not a stroke"},
		{superiority, few, "lexicon few strings к_т", "no letter in place 2"},
	} {
		if _, err := try(c.a, jobOn(t, c.d), strings.Fields(c.settings)...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: %v", c.a.Name, c.settings, err)
		}
	}
	if _, err := readPatterns(formats.File{Name: "f", Data: []byte("0,0,0\n0,1,1,1")}); err == nil || !strings.Contains(err.Error(), "4 values") {
		t.Error(err)
	}
}

func TestEverySettingAtItsLeastOrOneGivesAResultOrARefusal(t *testing.T) {
	documents := map[document.Kind]*document.Document{document.Patterns: patterns(t, "a b c t1 target\n0 2 0 ? 1\n1 1 1 1 0"), document.Network: NetworkKind.New()}
	few := wordlist.Document("few", [][]string{{"кот"}, {"кит"}, {"ток"}, {"тик"}, {"ком"}})
	documents[document.Words], documents[""] = few, few
	for _, a := range All {
		for _, f := range a.Fields {
			for _, value := range append(f.Values(), "", "0", "1", "0.999", "false") {
				r, err := try(a, jobOn(t, documents[a.Reads]), "lexicon", "few", "passes", "20", f.Name, value)
				if err != nil && strings.Contains(err.Error(), "fault") {
					t.Errorf("%s with %s at %q: %v", a.Name, f.Name, value, err)
				} else if err == nil {
					if _, err := json.Marshal(r.Data); err != nil || strings.Contains(export.Text(r.Report), "NaN") || r.Report.Blocks[0].(report.Lead) == "" {
						t.Errorf("%s with %s at %q is garbled: %v", a.Name, f.Name, value, err)
					}
				}
			}
		}
	}
}

func FuzzPatterns(f *testing.F) {
	for _, seed := range []string{xor, "name,a,target\nx,1,?", "1", ",\n1,", "a;b\n1,5;2", "I: 1;", "x\ny"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		arePatterns(formats.File{Data: []byte(text)})
		if found, err := readPatterns(formats.File{Name: "f", Data: []byte(text)}); err == nil {
			if checkPatterns(context.Background(), analysis.Library{}, found.Documents[0]).Sentence == "" {
				t.Error("there is no summary")
			}
		}
	})
}
