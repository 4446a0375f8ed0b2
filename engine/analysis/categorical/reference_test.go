package categorical

import (
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/analysis"
	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/reference"
)

func load(tb testing.TB, names ...string) *tableau.Set {
	tb.Helper()
	reading, err := formats.ReadPaths(formats.Options{}, each(names, func(name string) string { return reference.Path(tb, "tableaux/"+name) })...)
	if err != nil {
		tb.Fatal(err)
	}
	return reading.Set
}

func peerOutput(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(reference.Path(t, "tableaux/expected/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r", "")
}

func sorted(list []string) []string { return slices.Sorted(slices.Values(list)) }

// otsoftStrata reads the full names under each "Stratum #" of OTSoft's output.
func otsoftStrata(output string) [][]string {
	output, _, _ = strings.Cut(output, "\n2. ")
	return each(strings.Split(output, "Stratum #")[1:], func(stratum string) []string {
		return sorted(each(strings.Split(strings.TrimSpace(stratum), "\n")[1:], func(line string) string {
			name, _, _ := strings.Cut(strings.TrimSpace(line), "  ")
			return name
		}))
	})
}

func TestStrataAreOTSofts(t *testing.T) {
	const tiny, ilokano = "otsoft_TinyIllustrativeFile.txt", "otsoft_IlokanoHiatus.txt"
	for _, c := range []struct {
		expected, method string
		files            []string
	}{
		{"Tiny_rcd_defaults.txt", "rcd", []string{tiny}},
		{"Tiny_bcd_defaults.txt", "bcd", []string{tiny}},
		{"Tiny_lfcd_defaults.txt", "lfcd", []string{tiny}},
		{"Tiny_rcd_apriori.txt", "rcd", []string{tiny, "otsoft_TinyIllustrativeFile_apriori.txt"}},
		{"Ilokano_rcd_defaults.txt", "rcd", []string{ilokano}},
		{"Ilokano_bcd_defaults.txt", "bcd", []string{ilokano}},
		{"Ilokano_lfcd_defaults.txt", "lfcd", []string{ilokano}},
		{"vesik_simpleNEst_lfcd.txt", "lfcd", []string{"otsoft_vesik_simpleNEst_backup.txt"}},
		{"vesik_NEst_lfcd_strata.txt", "lfcd", []string{"otsoft_vesik_NEst_LFCD.txt"}},
	} {
		got := run(t, rank, load(t, c.files...), analysis.Settings{"method": c.method}).Data.(RankResult)
		if diff := cmp.Diff(otsoftStrata(peerOutput(t, c.expected)), each(got.Strata, sorted)); diff != "" {
			t.Errorf("%s:\n%s", c.expected, diff)
		}
	}
}

func TestArgumentsAreOTSofts(t *testing.T) {
	set := load(t, "otsoft_IlokanoHiatus.txt")
	short := func(names []string) string {
		list := strings.Join(each(names, func(name string) string {
			c := set.Constraints[slices.IndexFunc(set.Constraints, func(c tableau.Constraint) bool { return c.Name.String() == name })]
			if c.Short == "" {
				return name
			}
			return c.Short.String()
		}), ", ")
		if len(names) > 1 {
			return "{ " + list + " }"
		}
		return list
	}
	for basis, expected := range map[string]string{"skeletal": "Ilokano_rcd_defaults.txt", "informative": "Ilokano_rcd_mib.txt"} {
		var want, needless []string
		for line := range strings.Lines(peerOutput(t, expected)) {
			if strings.Contains(line, " >> ") {
				want = append(want, strings.TrimSpace(line))
			} else if name, _, ok := strings.Cut(line, "Not necessary"); ok {
				needless = append(needless, strings.TrimSpace(name))
			}
		}
		got := run(t, arguments, set, analysis.Settings{"basis": basis}).Data.(ArgumentsResult)
		if diff := cmp.Diff(sorted(want), sorted(each(got.Arguments, func(a Argument) string { return short(a.Higher) + " >> " + short(a.Lower) }))); diff != "" {
			t.Errorf("%s:\n%s", expected, diff)
		}
		if diff := cmp.Diff(sorted(needless), sorted(each(got.DroppableTogether, func(name string) string { return short([]string{name}) }))); diff != "" {
			t.Errorf("%s:\n%s", expected, diff)
		}
	}
}

func TestLanguagesAreOTHelps(t *testing.T) {
	for _, name := range []string{"othelp_trochaic_quantity", "othelp_amp_baseline", "othelp_amp_lcc", "othelp_phon_baseline"} {
		set := load(t, name+".txt")
		// One list has lost a bracket, and the lists label the theories in two ways.
		list := strings.ReplaceAll(peerOutput(t, name+".csv"), ",A),", ",(A),")
		rows, err := csv.NewReader(strings.NewReader(list)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, theory := range []string{"ot", "hg"} {
			var want []string
			for _, row := range rows[1:] {
				last := len(row) - 1
				if onlyHG := strings.EqualFold(row[last], "hg"); theory == "hg" || !onlyHG {
					want = append(want, fmt.Sprint(row[1:last], onlyHG))
				}
			}
			got := each(run(t, factorial, set, analysis.Settings{"theory": theory}).Data.(TypologyResult).Languages, func(l Language) string {
				var forms []string
				for i, j := range l.Winners {
					forms = append(forms, set.Inputs[i].Candidates[j].Form.String())
				}
				return fmt.Sprint(forms, l.OnlyHG)
			})
			if diff := cmp.Diff(sorted(want), sorted(got)); diff != "" {
				t.Errorf("%s in %s:\n%s", name, theory, diff)
			}
		}
	}
}

func TestPublishedCountsOfLanguages(t *testing.T) {
	for _, c := range []struct {
		file, theory string
		want         float64
	}{
		{"otsoft_TinyIllustrativeFile.txt", "ot", 4}, {"otsoft_IlokanoHiatus.txt", "ot", 12}, {"otsoft_IlokanoHiatus.txt", "hg", 12},
		{"spot_kinyambo.txt", "ot", 8}, {"spot_kinyambo.txt", "hg", 11}, {"spot_japanese.txt", "ot", 274},
		{"otsoft_chukchee.txt", "ot", 84}, {"otsoft_chukchee.txt", "hg", 146},
		{"otsoft_AnttilaFinnish.txt", "ot", 146}, {"praat_made/praat_metrics.OTGrammar", "ot", 4013},
	} {
		if got := run(t, factorial, load(t, c.file), analysis.Settings{"theory": c.theory}).Numbers["languages"]; got != c.want {
			t.Errorf("%s in %s: %v languages, want %v", c.file, c.theory, got, c.want)
		}
	}
}

func BenchmarkTypology(b *testing.B) {
	for _, c := range []struct{ name, file, theory, limit string }{
		{"metrics-ot", "praat_made/praat_metrics.OTGrammar", "ot", "5000"},
		{"metrics-hg", "praat_made/praat_metrics.OTGrammar", "hg", "5000"},
		{"epenthesis-hg", "df_Shona.csv", "hg", "2000"},
		{"trochaic-hg", "othelp_trochaic_quantity.txt", "hg", "5000"},
		{"harmony-ot", "otsoft_vesik_NEst_LFCD.txt", "ot", "15000"},
	} {
		b.Run(c.name, func(b *testing.B) {
			job := &analysis.Job{Context: context.Background(), Set: load(b, c.file)}
			for b.Loop() {
				if _, err := factorial.Run(job, analysis.Settings{"theory": c.theory, "limit": c.limit}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
