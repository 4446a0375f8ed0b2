package generation

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/typology"
	"harmonium/engine/phonology"
)

func generator(t testing.TB, s Settings, names ...string) *Generator {
	t.Helper()
	var constraints []*constraint.Constraint
	for _, name := range names {
		if e, ok := constraint.Lookup(name); ok && e.Name == name {
			name = e.Notation
		}
		c, err := constraint.Parse(name, phonology.IPA())
		if err != nil {
			t.Fatal(name, err)
		}
		constraints = append(constraints, c)
	}
	g, err := New(s, phonology.IPA(), constraints)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func input(t testing.TB, text string) *constraint.Input {
	t.Helper()
	in, err := constraint.ReadInput(text, phonology.IPA())
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func texts(r *Result) string {
	var all []string
	for _, c := range r.Candidates {
		all = append(all, c.Text)
	}
	return strings.Join(all, " ")
}

// spell writes out, with every index, each row of segments that Gen can make of an input with so many insertions.
func spell(g *Generator, in *constraint.Input, i, insertions int) [][]string {
	var rows [][]string
	then := func(next, left int, symbols ...string) {
		for _, rest := range spell(g, in, next, left) {
			rows = append(rows, slices.Concat(symbols, rest))
		}
	}
	outputs := func(i int) (symbols []string) {
		for _, o := range g.options(in.Sounds[i].Segment) {
			symbols = append(symbols, fmt.Sprint(o.Symbol, i+1))
		}
		return symbols
	}
	for _, s := range g.Settings.Insert[:len(g.Settings.Insert)*min(insertions, 1)] {
		then(i, insertions-1, s+"0")
	}
	if i == len(in.Sounds) {
		return append(rows, nil)
	}
	if g.Settings.Delete {
		then(i+1, insertions)
	}
	for _, first := range outputs(i) {
		then(i+1, insertions, first)
		if g.Settings.Swap && i+1 < len(in.Sounds) && in.Sounds[i].Key != in.Sounds[i+1].Key {
			for _, second := range outputs(i + 1) {
				then(i+2, insertions, second, first)
			}
		}
	}
	return rows
}

// syllabify returns every division of a row into syllables with one vowel and short enough margins.
func syllabify(row []string, margin int) [][]string {
	if len(row) == 0 {
		return [][]string{nil}
	}
	var all [][]string
	vowel := slices.IndexFunc(row, func(s string) bool { return strings.ContainsAny(s, "aiuə") })
	for end := vowel + 1; vowel >= 0 && vowel <= margin && end <= min(len(row), vowel+1+margin); end++ {
		if end > vowel+1 && strings.ContainsAny(row[end-1], "aiuə") {
			break
		}
		for _, rest := range syllabify(row[end:], margin) {
			all = append(all, append([]string{strings.Join(row[:end], "")}, rest...))
		}
	}
	return all
}

func feet(syllables []string, heads []string) []string {
	if len(syllables) == 0 {
		return []string{""}
	}
	var all []string
	then := func(text string, n int) {
		for _, rest := range feet(syllables[n:], heads) {
			all = append(all, text+"."+rest)
		}
	}
	then(syllables[0], 1)
	for _, head := range heads {
		then("("+head+syllables[0]+")", 1)
		if len(syllables) > 1 {
			then("("+head+syllables[0]+"."+syllables[1]+")", 2)
			then("("+syllables[0]+"."+head+syllables[1]+")", 2)
		}
	}
	return all
}

// bruteForce types out the candidates, and counts each as a tableau would.
func bruteForce(t *testing.T, g *Generator, in *constraint.Input, insertions int) ot.Tableau {
	var forms []string
	for _, row := range spell(g, in, 0, insertions) {
		if !g.Settings.Syllabify {
			forms = append(forms, strings.Join(row, ""))
			continue
		}
		for _, syllables := range syllabify(row, g.Settings.Margin) {
			heads := []string{"ˈ", "ˌ"}[:map[bool]int{true: 1}[g.Settings.Feet]+map[bool]int{true: 1}[g.Settings.MainStress]]
			for _, text := range feet(syllables, heads) {
				if n := strings.Count(text, "ˈ"); text == "" || !g.Settings.Feet || n == 1 || n > 1 && !g.Settings.MainStress {
					forms = append(forms, text)
				}
			}
		}
	}
	var all ot.Tableau
	for _, text := range forms {
		all.Candidates = append(all.Candidates, ot.Candidate{Marks: recount(t, g, in, text)})
	}
	var front ot.Tableau
	for group, by := range all.Bounding() {
		if by < 0 {
			front.Candidates = append(front.Candidates, all.Candidates[group[0]])
		}
	}
	return front
}

func recount(t *testing.T, g *Generator, in *constraint.Input, text string) []float64 {
	f, err := in.Candidate(text)
	if err != nil {
		t.Fatal(err)
	}
	marks := make([]float64, len(g.constraints))
	for k, c := range g.constraints {
		marks[k] = float64(c.Count(f))
	}
	return marks
}

func rows(marks [][]float64) string {
	slices.SortFunc(marks, slices.Compare)
	return fmt.Sprint(slices.CompactFunc(marks, slices.Equal))
}

func TestContendersEqualBruteForce(t *testing.T) {
	pool := []string{
		"NoCoda & *D per Segment", "Max & Onset per Syllable", "*D & *D per Morpheme", "Max for /L/", "Dep for /L/", "*C+C", "*V Root[", "Max(C) / _ V",
		"Dep(V) / _ #", "*[αvoice][-αvoice]", "Align(Affix, L, Root, R) by Segment", "Anchor(Root, R, Syllable, R)", "*[final heavy σ]", "Dep & NoCoda per Foot",
	}
	for _, e := range constraint.Library() {
		pool = append(pool, e.Notation)
	}
	compared, extra := 0, 0
	for seed := range uint64(250) {
		rng := rand.New(rand.NewPCG(seed, 5))
		s := Settings{Delete: rng.IntN(3) > 0, Swap: rng.IntN(4) == 0, Margin: 1 + rng.IntN(4)/3, Feet: rng.IntN(4) == 0, Inventory: strings.Fields("t d n m b p")}
		s.MainStress = s.Feet && rng.IntN(2) == 0
		names := []string{"Max", []string{"Onset", "NoCoda", "*VoicedObstruent", "Final-C"}[rng.IntN(4)]}
		if rng.IntN(3) > 0 {
			s.Insert, names = [][]string{{"ə"}, {"t"}, {"ə", "t"}}[rng.IntN(3)], append(names, "Dep")
		}
		if !s.Feet && rng.IntN(2) == 0 {
			s.Change = []string{[]string{"voice", "place"}[rng.IntN(2)]}
			names = append(names, "Ident("+s.Change[0]+")")
		}
		for range 4 {
			names = append(names, pool[rng.IntN(len(pool))])
		}
		text := ""
		for range 2 + rng.IntN(3) - min(len(s.Insert), 1) {
			text += []string{"a", "i", "aː", "t", "d", "n", "b"}[rng.IntN(7)] + []string{"", "", "", "-", "{L}-"}[rng.IntN(5)]
		}
		g, in := generator(t, s, names...), input(t, text)
		// Brute force allows two insertions. Any contender with more joins its list, and must then hold its own.
		listed := bruteForce(t, g, in, 2)
		sizes := map[ot.Theory]int{}
		found := map[ot.Theory][][]float64{}
		for _, theory := range []ot.Theory{ot.OT, ot.HG} {
			r, err := g.Contenders(t.Context(), in, theory)
			if err != nil {
				if len(listed.Candidates) > 0 {
					t.Fatal(seed, err)
				}
				continue
			}
			for _, c := range r.Candidates {
				if again := recount(t, g, in, c.Text); !slices.Equal(again, c.Marks) {
					t.Fatalf("seed %d, /%s/, %q: %s has %v, but counts as %v", seed, text, names, c.Text, c.Marks, again)
				}
				found[theory] = append(found[theory], c.Marks)
				if strings.Count(c.Form.Indexed(), "₀") > 2 {
					listed.Candidates = append(listed.Candidates, ot.Candidate{Marks: c.Marks})
				}
			}
		}
		for theory, marks := range found {
			all, err := typology.Find(t.Context(), ot.Data{Faithfulness: make([]bool, len(names)), Tableaux: []ot.Tableau{listed}}, theory, 1e4, func(*typology.Typology) error { return nil })
			if err != nil {
				t.Fatal(err)
			}
			var want [][]float64
			for l := range all.Len() {
				want = append(want, listed.Candidates[all.Winner(l, 0)].Marks)
			}
			if got, want := rows(marks), rows(want); got != want {
				t.Fatalf("seed %d, %s, /%s/, %+v, %q:\n got %s\nwant %s", seed, theory, text, s, names, got, want)
			}
			sizes[theory] = all.Len()
			compared++
		}
		extra += sizes[ot.HG] - sizes[ot.OT]
		if len(found) > 0 {
			checkBest(t, g, in, listed, rng)
		}
	}
	if compared < 400 || extra == 0 {
		t.Errorf("%d cases were compared, with %d contenders of HG alone", compared, extra)
	}
}

func checkBest(t *testing.T, g *Generator, in *constraint.Input, listed ot.Tableau, rng *rand.Rand) {
	order := rng.Perm(len(g.constraints))
	grammar := ot.Grammar{Ranking: ot.Ranking{order[:1], order[1:4], order[4:]}}
	for range order {
		grammar.Weights = append(grammar.Weights, 0.1+rng.Float64())
	}
	for theory, winners := range map[ot.Theory][]int{ot.OT: ot.Evaluate(listed, grammar.Ranking).Winners, ot.HG: ot.MostHarmonic(ot.Harmonies(listed, grammar.Weights))} {
		grammar.Theory = theory
		r, err := g.Best(t.Context(), in, grammar)
		if err != nil {
			t.Fatal(err)
		}
		var got, want [][]float64
		for _, c := range r.Candidates {
			got = append(got, c.Marks)
		}
		for _, j := range winners {
			want = append(want, listed.Candidates[j].Marks)
		}
		if rows(got) != rows(want) {
			t.Fatalf("the best for /%s/ under %v are %v, not %v", in.Surface(), grammar, got, want)
		}
	}
}

var basic = []string{"Onset", "NoCoda", "Max", "Dep-V", "Dep-C"}

func TestBasicSyllableTheoryHasTwelveLanguages(t *testing.T) {
	g := generator(t, Suggest(phonology.IPA(), generator(t, Settings{}, basic...).constraints, "CVCC"), basic...)
	inputs, err := Inputs([]string{"C", "V"}, 5)
	if err != nil || len(inputs) != 62 {
		t.Fatal(len(inputs), err)
	}
	d := ot.Data{Faithfulness: make([]bool, len(basic))}
	for _, text := range inputs {
		r, err := g.Contenders(t.Context(), input(t, text), ot.OT)
		if err != nil {
			t.Fatal(err)
		}
		if d.Tableaux = append(d.Tableaux, r.Tableau()); text == "V" && texts(r) != "V CV ∅" {
			t.Errorf("/V/ has the contenders %s", texts(r))
		}
	}
	if n, _, err := typology.Count(t.Context(), d, 100); n != 12 || err != nil {
		t.Errorf("%d languages, %v", n, err)
	}
}

func TestChanges(t *testing.T) {
	for _, c := range [][3]string{
		{"voice", "d", "d t"}, {"place", "n", "n m ɲ ŋ"}, {"place", "a", "a"}, {"voice", "C", "C"}, {"place", "N", "N m n ɲ ŋ"}, {"back", "i", "i ɯ"}, {"back round", "e", "e ø ɤ o"},
		{"back", "uː", "uː yː"}, {"nasal", "b", "b m"}, {"nasal", "a", "a ã"}, {"long", "aː", "aː a"}, {"continuant", "b", "b β"},
	} {
		r, err := generator(t, Settings{Change: strings.Fields(c[0])}).Contenders(t.Context(), input(t, c[1]), ot.MaxEnt)
		if err != nil || phonology.Key(texts(r)) != phonology.Key(c[2]) {
			t.Errorf("changing %s in %s gives %s, %v", c[0], c[1], texts(r), err)
		}
	}
}

const thirty = "p t k b d g f s ʃ x v z ʒ m n ŋ l r j w h ʔ t͡ʃ d͡ʒ i e a o u ə"

var ten = []string{"Onset", "NoCoda", "*Complex", "*VoicedCoda", "Agree(place)", "Max", "Dep", "Ident(voice)", "Ident(place)", "Ident"}

func TestLimits(t *testing.T) {
	wide := Settings{Delete: true, Insert: strings.Fields(thirty), Change: []string{Any}, Swap: true}
	g := generator(t, wide, "OCP on C", "OCP on V", "OCP", "Max", "Dep")
	if _, err := g.Contenders(t.Context(), input(t, "bandikaptugz"), ot.OT); err == nil || !strings.Contains(err.Error(), "change fewer features") {
		t.Errorf("an exploding search ends with %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := g.Contenders(stopped, input(t, "ba"), ot.HG); err != stopped.Err() { //nolint:errorlint // It must come unwrapped.
		t.Errorf("a stopped search ends with %v", err)
	}
	if _, err := generator(t, Settings{Margin: 1}, "NoCoda").Contenders(t.Context(), input(t, "stra"), ot.OT); err == nil {
		t.Error("/stra/ has (C)V(C) syllables")
	}
	if _, err := Inputs([]string{"C", "V"}, 1e9); err == nil {
		t.Error("endless inputs are listed")
	}
	r, err := generator(t, Settings{Insert: []string{"a"}}, "Max").Contenders(t.Context(), input(t, "t"), ot.OT)
	if err != nil || !r.MoreTies || r.Candidates[0].Text != "t" {
		t.Errorf("free insertion gives %v, %v", r, err)
	}
}

func BenchmarkContenders(b *testing.B) {
	all := strings.Fields(thirty)
	g := generator(b, Settings{Delete: true, Insert: all, Change: []string{Any}, Inventory: all}, ten...)
	for _, theory := range []ot.Theory{ot.OT, ot.HG} {
		b.Run(string(theory), func(b *testing.B) {
			for b.Loop() {
				r, err := g.Contenders(b.Context(), input(b, "anbiduktazig"), theory)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(r.Tableau().Identical())), "contenders")
			}
		})
	}
}

func TestCandidatesReadBackInARPAbet(t *testing.T) {
	table := phonology.ARPAbet()
	var constraints []*constraint.Constraint
	for _, name := range []string{"Onset", "NoCoda", "*VoicedCoda", "*[stressed closed σ]", "Max", "Dep", "Ident(voice)"} {
		c, err := constraint.Parse(name, table)
		if err != nil {
			t.Fatal(err)
		}
		constraints = append(constraints, c)
	}
	settings := Suggest(table, constraints, "AE1 D Z")
	settings.Feet = false
	g, err := New(settings, table, constraints)
	in, other := constraint.ReadInput("AE1 D Z", table)
	if err != nil || other != nil {
		t.Fatal(err, other)
	}
	r, err := g.Contenders(t.Context(), in, ot.MaxEnt)
	if err != nil || len(r.Candidates) < 20 {
		t.Fatal(r, err)
	}
	for _, c := range r.Candidates {
		if again := recount(t, g, in, c.Text); !slices.Equal(again, c.Marks) {
			t.Errorf("%s has %v, but counts as %v", c.Text, c.Marks, again)
		}
	}
}
