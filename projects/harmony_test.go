package projects

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"harmonium/engine/analysis/harmonic"
	"harmonium/engine/project"
)

// reseeded gives every analysis of a lesson another seed.
func reseeded(p *project.Project, seed uint64) *project.Project {
	for _, a := range p.Analyses {
		a.Seed = seed
		p = p.WithAnalysis(a)
	}
	return p
}

func TestHarmonyLesson(t *testing.T) {
	p := open(t, "harmony")
	bank := p.DocumentNamed("Two meanings of bank")
	sketch, err := harmonic.Read(bank)
	if err != nil {
		t.Fatal(err)
	}
	state := sketch.State()
	harmonies := []float64{state.Harmony()}
	for _, name := range []string{"firm", "shore"} {
		state.Flip(sketch.Find(name))
		harmonies = append(harmonies, state.Harmony())
	}
	if !slices.Equal(harmonies, []float64{0, 2, -5}) {
		t.Errorf("switching the meanings on gives %v", harmonies)
	}
	if end := run(t, p, "Climbing").Data.(harmonic.SettleResult); fmt.Sprint(end.On) != "[bank shore river fish]" || end.Harmony != 4 || *end.Greatest != 5 {
		t.Errorf("the climb ends at %+v", end)
	}
	best := func(p *project.Project, changes ...string) string {
		return fmt.Sprint(run(t, p, "Every state", changes...).Data.(harmonic.LandscapeResult).States[0].On)
	}
	if all := run(t, p, "Every state").Data.(harmonic.LandscapeResult); all.Count != 64 || all.Peaks != 2 {
		t.Errorf("%d states have %d peaks", all.Count, all.Peaks)
	}
	sketch.Links[0].Weight = 4
	if a, b, c := best(p), best(p, "clamp", "river=on"), best(p.WithDocument(sketch.Into(bank))); a != "[firm cash loan]" || b != "[shore fish]" || c != "[shore river fish]" {
		t.Errorf("the best states are %s, with river clamped %s, and with the weight changed %s", a, b, c)
	}
	var cooled, warm float64
	for seed := range uint64(100) {
		cooled += run(t, reseeded(p, seed), "Cooling").Numbers["highest peak reached"]
		warm += run(t, reseeded(p, seed), "Cooling", "last-temperature", "2").Numbers["highest peak reached"]
	}
	if cooled < 70 || warm > 30 || run(t, p, "Cooling").Numbers["harmony"] != 5 {
		t.Errorf("of 100 runs, %v cooled and %v warm ones reach the highest peak", cooled, warm)
	}
}

func TestTensorLesson(t *testing.T) {
	p := open(t, "tensors")
	result := func(title string, changes ...string) harmonic.TensorResult {
		return run(t, p, title, changes...).Data.(harmonic.TensorResult)
	}
	if sum := fmt.Sprint(result("A word", "structure", "tot").Pattern); sum != "[[1 0 1] [0 1 0]]" {
		t.Errorf("tot is %s", sum)
	}
	for _, title := range []string{"A tree", "Distributed"} {
		for position, want := range map[string]string{"2": "VP", "1.1": "Kim", "1.2": ""} {
			if got := result(title, "unbind", position).Unbound.Recovered; got != want {
				t.Errorf("%s: position %s gives %q, want %q", title, position, got, want)
			}
		}
	}
	for _, b := range result("With noise").Bindings {
		if deep := len(b.Position) == len("1.1"); (b.Recovered != b.Filler) != deep {
			t.Errorf("as the lesson opens, position %s gives %q", b.Position, b.Recovered)
		}
	}
	var shares [3]float64
	lost := map[string]int{}
	for seed := range uint64(30) {
		for i, noise := range []string{"0", "0.4", "1"} {
			r := run(t, reseeded(p, seed), "With noise", "noise", noise)
			shares[i] += r.Numbers["share recovered"] / 30
			for _, b := range r.Data.(harmonic.TensorResult).Bindings {
				if b.Recovered != b.Filler {
					lost[b.Position]++
				}
			}
		}
	}
	if shares[0] < 0.99 || shares[1] > 0.9 || shares[2] > shares[1]-0.1 || lost["root"] >= lost["2.1"] || lost["root"] >= lost["1.1"] {
		t.Errorf("the shares recovered are %v, and the losses %v", shares, lost)
	}
}

func TestParserLesson(t *testing.T) {
	p := open(t, "parser")
	parsed := func(p *project.Project, title string, changes ...string) harmonic.ParseResult {
		return run(t, p, title, changes...).Data.(harmonic.ParseResult)
	}
	weights := run(t, p, "Rules as weights").Data.(harmonic.WeightsResult)
	if rivals := weights.Parts[3]; len(weights.Units) != 10 || weights.Parts[0].Name != "X → A B" || rivals.Name != "Competition" || len(rivals.Links) != 1 {
		t.Errorf("the units are %q, and the parts %v", weights.Units, weights.Parts)
	}
	for sentence, want := range map[string]string{"A B": "[S [X A B]]", "B A": "[S [Y B A]]"} {
		up, down := parsed(p, "Bottom-up", "sentence", sentence), parsed(p, "Top-down", "root", want[4:5])
		if up.Tree.String() != want || down.Sentence != sentence || up.Units != 10 || down.Units != 10 {
			t.Errorf("%s gives %+v, and back %+v", sentence, up, down)
		}
	}
	if r := parsed(p, "Bottom-up", "sentence", "A A"); r.Found || r.Grammatical || r.Harmony >= 0 {
		t.Errorf("A A gives %+v", r)
	}
	deep := run(t, p, "Productivity", "depth", "3").Data.(harmonic.ProductivityResult)
	if deep.Recurrences != 7 || deep.Positions != 7 || slices.ContainsFunc(deep.States, func(s harmonic.SpreadResult) bool { return math.Abs(s.Local-s.Distributed) > 1e-9 }) {
		t.Errorf("%d copies, with the states %v", deep.Recurrences, deep.States)
	}
	if afresh := reseeded(p, 5); parsed(p, "Parsing English").Tree.String() == parsed(afresh, "Parsing English").Tree.String() {
		t.Error("the first press of Parse afresh gives the same tree")
	}
	trees := map[string]bool{}
	for seed := range uint64(10) {
		trees[parsed(reseeded(p, seed), "Parsing English").Tree.String()] = true
	}
	if r := parsed(p, "Speaking English", "words", "12"); len(trees) != 2 || len(r.Tree.Words()) != 12 || !r.Grammatical {
		t.Errorf("ten seeds give the trees %v, and twelve words %+v", trees, r)
	}
}
