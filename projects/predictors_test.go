package projects

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"harmonium/engine/analysis/corpus"
	"harmonium/engine/project"
)

// seeded returns the project with its analyses set to run once, from a seed.
func seeded(p *project.Project, seed uint64) *project.Project {
	next := *p
	next.Analyses = slices.Clone(p.Analyses)
	for i := range next.Analyses {
		next.Analyses[i].Seed, next.Analyses[i].Repeats = seed, 1
	}
	return &next
}

// cosineCells lists a model's 24 cosines in a test.
func cosineCells(r corpus.CosineResult, test, model string) []float64 {
	by := r[test][model]
	return slices.Concat(by["SRC1"], by["SRC2"], by["ORC1"], by["ORC2"])
}

func meanCosine(r corpus.CosineResult, test, model string) float64 {
	return stat.Mean(cosineCells(r, test, model), nil)
}

func TestOnlyESNPlusIsSystematicForTenSeeds(t *testing.T) {
	p := open(t, "systematicity")
	for seed := range uint64(10) {
		r := run(t, seeded(p, seed+1), "The experiment").Data.(corpus.CosineResult)
		if esn, baseline := meanCosine(r, "generalization", "esn"), meanCosine(r, "generalization", "ngram"); esn <= baseline {
			t.Errorf("seed %d: the ESN generalizes at %v, and the baseline at %v", seed+1, esn, baseline)
		}
		gaps := floats.SubTo(make([]float64, 24), cosineCells(r, "systematicity", "ngram"), cosineCells(r, "systematicity", "esn"))
		behind := floats.Count(func(gap float64) bool { return gap > 0.02 }, gaps)
		if behind < 6 || slices.Max(gaps) <= 0.1 {
			t.Errorf("seed %d: the ESN trails in %d cells, by at most %v", seed+1, behind, slices.Max(gaps))
		}
		informed, esn, baseline := meanCosine(r, "systematicity", "esn+"), meanCosine(r, "systematicity", "esn"), meanCosine(r, "systematicity", "ngram")
		if informed <= max(esn, baseline)+0.1 || math.Abs(informed-meanCosine(r, "generalization", "esn+")) > 0.01 {
			t.Errorf("seed %d: ESN+ has %v, the ESN %v and the baseline %v", seed+1, informed, esn, baseline)
		}
	}
}

func TestTheSystematicityControls(t *testing.T) {
	p := seeded(open(t, "systematicity"), 1)
	for _, c := range []struct {
		least, most  float64
		title, model string
	}{{0.65, 0.83, "A shuffled ESN+", "esn+"}, {0.83, 0.92, "A retuned ESN", "esn"}, {0.87, 0.95, "The experiment", "srn"}} {
		got := meanCosine(run(t, p, c.title, "models", c.model).Data.(corpus.CosineResult), "systematicity", c.model)
		if got < c.least || got > c.most {
			t.Errorf("%s, %s: %v", c.title, c.model, got)
		}
	}
}

func TestTheSystematicityLesson(t *testing.T) {
	p := open(t, "systematicity")
	sentences := p.DocumentNamed("Corpus").Table("sentences")
	for _, row := range sentences.All() {
		if strings.HasPrefix(row[0], "boys") || sentences.Len() != 5000 {
			t.Fatalf("%q is among %d training sentences", row[0], sentences.Len())
		}
	}
	for prefix, want := range map[string]map[string]float64{
		"girls": {"see": 0.07, "with": 0.075, "that": 0.15, "boys": 0}, "girls that": {"boys": 0.05, "see": 0.04},
	} {
		next := run(t, p, "What the grammar expects", "prefix", prefix).Data.(corpus.NextResult).Next
		for word, chance := range want {
			if math.Abs(next[word]-chance) > 1e-12 {
				t.Errorf("after %q, %s has %v", prefix, word, next[word])
			}
		}
	}
	boys := run(t, p, "What the models expect").Data.(corpus.NextResult).Cosines
	girls := run(t, p, "What the models expect", "prefix", "girls").Data.(corpus.NextResult).Cosines
	if girls["ngram"] < boys["ngram"]+0.1 || girls["esn"] < boys["esn"]+0.1 || boys["esn+"] < 0.9 {
		t.Errorf("after boys %v, and after girls %v", boys, girls)
	}
	groups := run(t, p, "How the networks see words").Data.(corpus.MapResult)["esn+"].Groups
	if nouns := groupOf(groups, "boys"); !slices.Contains(nouns, "girls") || slices.Contains(nouns, "see") {
		t.Errorf("ESN+ has the groups %v", groups)
	}
}

func groupOf(groups [][]string, word string) []string {
	return groups[slices.IndexFunc(groups, func(words []string) bool { return slices.Contains(words, word) })]
}

func TestOnlyTheThirdBitOfXORIsPredicted(t *testing.T) {
	p := open(t, "temporal-xor")
	errors := func(title string, changes ...string) []float64 {
		return run(t, p, title, changes...).Data.(corpus.ElmanResult).ByPosition
	}
	eight, two := errors("Eight hidden units"), errors("Two hidden units")
	if eight[2] > 0.38 || two[2] > 0.47 || two[2] < eight[2] || min(eight[0], eight[1], two[0], two[1]) < 0.5 {
		t.Errorf("eight units have %v, and two %v", eight, two)
	}
	if stuck := run(t, seeded(p, 3), "Two hidden units").Data.(corpus.ElmanResult).ByPosition; stuck[2] < 0.5 {
		t.Errorf("seed 3 has %v", stuck)
	}
	if parted := errors("Eight hidden units", "stream", "false"); parted[2] > eight[2] {
		t.Errorf("knowing where rows begin gives %v", parted)
	}
}

func TestVowelsOfBadiiguuuAreNoSurprise(t *testing.T) {
	p := open(t, "badiiguuu")
	r := run(t, p, "Predict the next sound").Data.(corpus.ElmanResult)
	if math.Abs(r.First-0.27) > 0.03 || r.Later > 0.02 || r.ByPosition[3] > 0.03 {
		t.Errorf("the errors are %v", r.ByPosition)
	}
	if one := run(t, p, "Predict the next sound", "hidden", "1").Data.(corpus.ElmanResult); one.Later < 0.15 {
		t.Errorf("one hidden unit has %v", one.ByPosition)
	}
}

func TestErrorsPeakWhereWordsBegin(t *testing.T) {
	r := run(t, open(t, "segmentation"), "Predict the next letter").Data.(corpus.ElmanResult)
	if r.First < 0.45 || r.Later > 0.25 || slices.Max(r.ByPosition) != r.First {
		t.Errorf("the errors are %v", r.ByPosition)
	}
}

func TestNounsAndVerbsPartAtTheRoot(t *testing.T) {
	groups := run(t, open(t, "categories"), "Map of the words").Data.(corpus.MapResult)["srn"].Groups
	verbs := strings.Fields("break chase eat exist like move see sleep smash smell think")
	if got := slices.Sorted(slices.Values(groupOf(groups, "eat"))); len(groups) != 2 || !slices.Equal(got, verbs) {
		t.Errorf("the groups are %v", groups)
	}
}
