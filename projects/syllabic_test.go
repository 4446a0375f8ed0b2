package projects

import (
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis/categorical"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/analysis/syllabic"
	"harmonium/engine/document"
	"harmonium/engine/grammar"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
)

// retyped returns the project after a student has changed a document.
func retyped(p *project.Project, name string, change func(*document.Document) *document.Document) *project.Project {
	return p.WithDocument(change(p.DocumentNamed(name)))
}

func TestWritingAGrammar(t *testing.T) {
	p := open(t, "grammar")
	count := func(sentence string, edits ...string) float64 {
		edited := retyped(p, "A little English", func(d *document.Document) *document.Document {
			return d.WithText(strings.NewReplacer(edits...).Replace(d.Text))
		})
		return run(t, edited, "Derivation", "sentence", sentence).Data.(grammars.TreesResult).Count
	}
	const park = "Kim sees the dog in the park"
	got := []float64{count("the student sleeps"), count("the student sleeps", "'park'", "'park' | 'student'"), count(park), count(park, "'Kim'", "'Kim' | NP PP")}
	if !slices.Equal(got, []float64{0, 1, 1, 2}) {
		t.Errorf("the sentences have %v trees", got)
	}
	faulty := p.DocumentNamed("Three mistakes").Text
	before, after := grammar.Read(faulty).Problems, grammar.Read(strings.NewReplacer("0.6", "0.7", "Verb", "V").Replace(faulty)).Problems
	if len(before) != 3 || after != nil {
		t.Errorf("the problems are %v, and once mended %v", before, after)
	}
}

func TestANetworkThatSyllabifies(t *testing.T) {
	p := open(t, "syllable-network")
	for _, c := range []struct {
		title   string
		changes []string
		outputs []string
		optimal bool
	}{
		{"Settling", nil, []string{"CV.CvC"}, true},
		{"Settling", []string{"ranking", "Fill-V,Parse,Fill-C,Onset,NoCoda"}, []string{"CVC"}, true},
		{"One constraint", nil, []string{"cV.cV"}, true},
		{"One unit at a time", nil, nil, false},
		{"One unit at a time", []string{"moves", "multi"}, nil, true},
		{"Ganging up", nil, []string{"CvC"}, false},
		{"Ganging up", []string{"base", "2"}, []string{""}, true},
	} {
		got := run(t, p, c.title, c.changes...).Data.(syllabic.SyllabifyResult).Results[0]
		if got.Optimal != c.optimal || c.outputs != nil && !slices.Contains(c.outputs, got.Output) {
			t.Errorf("%s with %v gives %+v", c.title, c.changes, got)
		}
	}
	if text := export.Text(run(t, p, "One constraint", "show", "NoCoda").Report); !strings.Contains(text, "NoCoda has no connections") {
		t.Errorf("NoCoda is shown as:\n%s", text)
	}
}

func TestLearningConstraintStrengths(t *testing.T) {
	p := open(t, "syllable-learning")
	learned := func(title string, changes ...string) syllabic.LearnResult {
		return run(t, p, title, changes...).Data.(syllabic.LearnResult)
	}
	plain, codas, deleting := learned("Learning"), learned("Learning", "codas", "allowed"), learned("Learning", "consonants", "delete", "vowels", "delete")
	if plain.Right != 62 || plain.Errors == 0 || codas.Right != 62 || codas.Strengths[syllables.NoCoda] >= codas.Strengths[syllables.FillV] {
		t.Errorf("%d and %d right, with strengths %v for codas", plain.Right, codas.Right, codas.Strengths)
	}
	if deleting.Right != 62 || deleting.Strengths[syllables.Parse] != slices.Min(deleting.Strengths[:]) {
		t.Errorf("a language that deletes has strengths %v", deleting.Strengths)
	}
	early, late := learned("Too little input"), learned("Too little input", "passes", "100")
	if !slices.Contains(early.Results, syllabic.Mapping{Input: "CVC", Output: "CV.Cv"}) || late.Right != 62 {
		t.Errorf("the young learner says %v, and later gets %d right", early.Results, late.Right)
	}
}

func TestAGenomeForGrammar(t *testing.T) {
	p := open(t, "syllable-genome")
	if large := run(t, p, "Growth", "segments", "5").Data.(syllabic.GrowResult); !large.Normal || large.Genes != 57 || large.Connections != 3505 {
		t.Errorf("the genome grows %+v", large)
	}
	codas := run(t, p, "Growth", "knock-out", "NoCoda").Data.(syllabic.GrowResult).Results
	mutant := retyped(p, "Genome", func(d *document.Document) *document.Document {
		return d.WithTable(d.Tables[0].WithCell(20, 6, "yes"))
	})
	bare := run(t, mutant, "Growth").Data.(syllabic.GrowResult).Results
	if !slices.Contains(codas, syllabic.Mapping{Input: "CVC", Output: "CVC"}) || !slices.Contains(bare, syllabic.Mapping{Input: "VV", Output: "V.cV"}) {
		t.Errorf("without NoCoda %v; without gene 21 %v", codas, bare)
	}
	all := run(t, p, "Every knock-out").Data.(syllabic.KnockOutResult).KnockOuts
	breaks := func(k syllabic.KnockOut) bool {
		return slices.ContainsFunc(k.Results, func(m syllabic.Mapping) bool { return m.IllFormed })
	}
	low := run(t, p, "Every knock-out", "ranking", "Onset,Parse,Fill-V,Fill-C,NoCoda").Data.(syllabic.KnockOutResult).KnockOuts
	if all[21].Changed == 0 || breaks(all[21]) || !slices.ContainsFunc(all, breaks) || !slices.ContainsFunc(all, func(k syllabic.KnockOut) bool { return k.Changed == 0 }) || low[21].Changed != 0 {
		t.Errorf("gene 22 changes %d inputs, and %d with NoCoda lowest", all[21].Changed, low[21].Changed)
	}
	// A student comes to the last step with gene 21 still knocked out.
	if k := run(t, mutant, "Every knock-out", "ranking", "Onset,Parse,Fill-V,Fill-C,NoCoda").Data.(syllabic.KnockOutResult).KnockOuts[20]; k.Gene != 22 || k.Changed != 0 {
		t.Errorf("in the mutant, gene %d changes %d inputs", k.Gene, k.Changed)
	}
}

func TestTheInitialState(t *testing.T) {
	p := open(t, "initial-state")
	demotion := run(t, p, "Demotion")
	if got := demotion.Data.(categorical.DemoteResult); !got.Learned || len(got.Errors) != 1 || got.Strata[0][0] != "Markedness" || !strings.Contains(export.Text(demotion.Report), "Why the start matters") {
		t.Errorf("demotion gives %+v", got)
	}
	predictions := run(t, retyped(p, "Stimuli", func(d *document.Document) *document.Document {
		return d.WithTable(d.Tables[0].Append([]string{"im do indo", "im do imdo"}))
	}), "Predictions").Data.(syllabic.InfantsResult).Predictions
	for i, got := range predictions {
		if got.MarkednessFirst != got.Stimuli[0] || (got.FaithfulnessFirst == got.Stimuli[1]) != (i >= 2) {
			t.Errorf("pair %d: %+v", i+1, got)
		}
	}
}
