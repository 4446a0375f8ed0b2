package morphology

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/reference"
)

func load(t testing.TB, name string) formats.File {
	t.Helper()
	return must(formats.Load(reference.Path(t, "words/"+name)))(t)
}

func imported(t testing.TB, names ...string) []*document.Document {
	t.Helper()
	var files []formats.File
	for _, name := range names {
		files = append(files, load(t, name))
	}
	if !recognisePairs(files[0]) {
		t.Fatalf("%s was not recognised", names[0])
	}
	return must(readPairs(files...))(t).Documents
}

// cut returns some columns of a table with headings.
func cut(t testing.TB, name string, heads ...string) (rows [][]string) {
	t.Helper()
	f := load(t, name)
	sheet := must(table.Read(f.Name, f.Data))(t)[0]
	rows = make([][]string, sheet.Rows()-1)
	for _, head := range heads {
		c := 0
		for c < sheet.Columns() && sheet.Cell(0, c) != head {
			c++
		}
		for r := range rows {
			rows[r] = append(rows[r], sheet.Cell(r+1, c))
		}
	}
	return rows
}

const scoresFile = "ref_ah2003_wug_scores.tsv"

func celex(t testing.TB) []*document.Document {
	return append(imported(t, "ah2003/CELEXFull.in", "ah2003/CELEXFull.fea"), wugsDocument("all", cut(t, scoresFile, "stem", "past", "rating_adjusted", "kind")))
}

func TestScoresMatchTheOriginalLearners(t *testing.T) {
	documents := celex(t)
	for _, c := range []struct {
		column   string
		settings analysis.Settings
		least    int
	}{
		{"java_c55_i95", analysis.Settings{}, 115},
		{"java_c75_phon", analysis.Settings{"lower": "0.75", "impugn": "false", "phonology": "true"}, 115},
		{"java_c75_i75_phon", analysis.Settings{"lower": "0.75", "upper": "0.75", "phonology": "true"}, 115},
		{"java_c75_i75_phon_cross", analysis.Settings{"lower": "0.75", "upper": "0.75", "phonology": "true", "cross-context": "true"}, 85},
	} {
		c.settings["test"] = "all"
		got, matched := run(t, wug, c.settings, documents...).Data.(*WugResult), 0
		for i, row := range cut(t, scoresFile, c.column) {
			if want, _ := strconv.ParseFloat(row[0], 64); math.Abs(got.Predictions[i].Score-want) <= 0.002 {
				matched++
			}
		}
		if t.Logf("%s: %d of 116, from %d rules", c.column, matched, got.Rules); matched < c.least {
			t.Errorf("%s: only %d scores match", c.column, matched)
		}
	}
}

func TestCoreWugsCorrelateAsPublished(t *testing.T) {
	core := slices.DeleteFunc(cut(t, scoresFile, "stem", "past", "rating_adjusted", "kind", "set", "published_analogy"), func(row []string) bool { return row[4] != "core" })
	got := run(t, rateWugs, analysis.Settings{"test": "core"}, append(celex(t), wugsDocument("core", core))...).Data.(*RatingsResult)
	for _, m := range models {
		c := got.Correlations[m]
		t.Logf("%s: all %.3f, regulars %.3f, irregulars %.3f", m, *c.All, *c.Regulars, *c.Irregulars)
	}
	if c := got.Correlations[byRules]; math.Abs(*c.Regulars-0.745) > 0.001 || math.Abs(*c.Irregulars-0.57) > 0.02 {
		t.Errorf("the correlations are %.3f and %.3f, not .745 and .57", *c.Regulars, *c.Irregulars)
	}
	var ours, published []float64
	for i, row := range core {
		ours, published = append(ours, got.Forms[i].Scores[byAnalogy]), append(published, must(strconv.ParseFloat(row[5], 64))(t))
	}
	if r := stat.Correlation(ours, published, nil); r < 0.97 {
		t.Errorf("analogy correlates with the published scores at %.3f", r)
	}
}

// Wilson & Li's Dutch predictions are hits ÷ (scope + 10), and their English ones are not impugned.
func TestSigmorphonCorrelatesNearWilsonAndLi(t *testing.T) {
	for _, c := range []struct {
		language  string
		theirs    analysis.Settings
		published float64
	}{
		{"eng", analysis.Settings{"impugn": "false"}, 0.498},
		{"nld", analysis.Settings{"score": "reliability", "smoothing": "10"}, 0.513},
	} {
		prefix := "sigmorphon2021/" + c.language
		table := must(features.Kind.Read(load(t, prefix+".ftr")))(t).Documents[0]
		train := pairsDocument("train", cut(t, prefix+"_dat_train.tsv", "stem", "output"), nil).WithOption("features", table.Name).WithOption("wugs", "dev")
		dev := wugsDocument("dev", cut(t, prefix+"_wug_dev_predict.tsv", "stem", "output", "human_rating"))
		byDefault, got := run(t, wug, nil, train, table, dev).Numbers["correlation"], run(t, wug, c.theirs, train, table, dev).Numbers["correlation"]
		if t.Logf("%s: r = %.3f, or %.3f with their settings", c.language, byDefault, got); math.Abs(got-c.published) > 0.02 {
			t.Errorf("%s correlates at %.3f, far from %.3f", c.language, got, c.published)
		}
	}
}

func TestEveryReferenceFileRuns(t *testing.T) {
	for _, c := range []struct {
		files []string
		pairs int
	}{
		{[]string{"ah2003/CELEXFull_unicode.in", "ah2003/CELEXFull_unicode.fea", "ah2003/CELEXFull_unicode.ill"}, 4253},
		{[]string{"ah2003/CELEXTop200.in", "ah2003/CELEXTop200.fea", "ah2003/CELEXTop200.ill"}, 200},
		{[]string{"ah2003/CELEXTop200.in"}, 200},
		{[]string{"ah2003/CELEXFull_unimorph.tsv", "ah2003/Wug_unimorph.tsv"}, 4253},
		{[]string{"hungarian/cica_transformed_mgl.in", "hungarian/CELEXHungarian_m.fea.txt"}, 193},
		{[]string{"hungarian/lakok_binary.in"}, 976},
		{[]string{"unimorph/ind.dev"}, 1566},
		{[]string{"unimorph/ame.train"}, 2524},
	} {
		t.Run(c.files[0], func(t *testing.T) {
			documents := imported(t, c.files...)
			result := run(t, wug, nil, documents...)
			if n := documents[0].Table(pairsSheet.Name).Len(); n != c.pairs || result.Numbers["rules"] == 0 {
				t.Errorf("%d pairs gave %g rules", n, result.Numbers["rules"])
			}
		})
	}
}

func BenchmarkCELEX(b *testing.B) {
	documents := celex(b)
	for b.Loop() {
		run(b, wug, nil, documents...)
	}
}
