package formats_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/reference"
)

func size(set *tableau.Set) string {
	return fmt.Sprintf("%dx%dx%d", len(set.Inputs), set.Size(), len(set.Constraints))
}

// sizedFiles returns the manifest's files that have a stated size.
func sizedFiles(t *testing.T) map[string]string {
	manifest, err := os.ReadFile(reference.Path(t, "tableaux/manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	sizes := map[string]string{}
	for line := range strings.Lines(string(manifest)) {
		if row := table.Split(line)[0]; row[2] != "" && row[0] != "file" {
			sizes[row[0]] = row[2]
		}
	}
	return sizes
}

func readReference(t testing.TB, options formats.Options, names ...string) *formats.Reading {
	t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, reference.Path(t, "tableaux/"+name))
	}
	reading, err := formats.ReadPaths(options, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestManifestSizes(t *testing.T) {
	for name, want := range sizedFiles(t) {
		t.Run(name, func(t *testing.T) {
			reading := readReference(t, formats.Options{}, name)
			if got := size(reading.Set); got != want {
				t.Errorf("size %s, want %s", got, want)
			}
		})
	}
}

func TestManifestFilesSurviveEveryFormat(t *testing.T) {
	for name := range sizedFiles(t) {
		set := readReference(t, formats.Options{}, name).Set
		for _, format := range formats.Writable {
			if format.Name == "xlsx" && set.Size() > 1500 {
				continue // too slow for every run
			}
			back, losses := roundTrip(t, format.Name, set)
			if size(back) != size(set) || losses == nil && outline(back) != outline(set) {
				t.Errorf("%s comes back changed from %s, at the size %s", name, format.Name, size(back))
			}
		}
	}
}

// attested lists each input's observed forms with their counts, in an order that no format changes.
func attested(set *tableau.Set) (lines []string) {
	for _, in := range set.Inputs {
		for j, c := range in.Data(0).Candidates {
			lines = append(lines, fmt.Sprint(in.Form, " ", in.Candidates[j].Form, " ", c.Winner, c.Frequency, c.Marks))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestOneDataSetInSeveralFormats(t *testing.T) {
	for _, pair := range [][2][]string{
		{{"otsoft_chukchee.txt"}, {"praat_chukchee.OTGrammar", "praat_chukchee.PairDistribution"}},
		{{"otsoft_chukchee.txt"}, {"praat_made/praat_chukchee_resaved_utf16.PairDistribution", "praat_made/praat_chukchee_resaved_utf16.OTGrammar"}},
		{{"spot_kinyambo.txt"}, {"otw_Kinyambo.xlsx"}},
		{{"df_amp_demo_full.csv"}, {"otsoft_amp_demo_comma.csv"}},
		{
			{"praat_made/praat_assimilation.OTGrammar", "praat_made/praat_assimilation.PairDistribution"},
			{"praat_made/praat_assimilation.OTGrammar", "praat_made/praat_assimilation_short.PairDistribution"},
		},
	} {
		a, b := readReference(t, formats.Options{}, pair[0]...), readReference(t, formats.Options{}, pair[1]...)
		if diff := cmp.Diff(attested(a.Set), attested(b.Set)); diff != "" {
			t.Errorf("%v: %s", pair, diff)
		}
	}
}

func TestManifestCompanions(t *testing.T) {
	none := formats.Options{}
	for _, c := range []struct{ tableaux, aPriori, higher, lower string }{
		{"otsoft_TinyIllustrativeFile.txt", "otsoft_TinyIllustrativeFile_apriori.txt", "*No Onset", "Max(t)"},
		{"otsoft_vesik_simpleNEst_backup.txt", "otsoft_vesik_simpleNEst_apriori.txt", "Id(Bk)Syl1", "Id(Bk)"},
	} {
		set := readReference(t, none, c.tableaux, c.aPriori).Set
		if len(set.Fixed) != 1 || set.Name(set.Fixed[0].Higher).String() != c.higher || set.Name(set.Fixed[0].Lower).String() != c.lower {
			t.Errorf("%s: got %v", c.aPriori, set.Fixed)
		}
	}
	priors := readReference(t, formats.Options{Spread: formats.Variance}, "megt_JapaneseLoanword.txt", "megt_JLConstraint.txt").Priors
	if priors.Mu != "0" || priors.Sigma != fmt.Sprint(math.Sqrt(1e7/2)) {
		t.Errorf("got %+v", priors)
	}
	for i, in := range readReference(t, none, "jarosz_TS2000Grammar.txt", "jarosz_TS1_Dist.txt").Set.Inputs {
		if in.Data(0).Target() < 0 {
			t.Errorf("input %d has no winner", i)
		}
	}
	counts := func(names ...string) (frequencies []float64) {
		for _, tableau := range readReference(t, none, names...).Set.Data(0).Tableaux {
			for _, c := range tableau.Candidates {
				frequencies = append(frequencies, c.Frequency)
			}
		}
		return frequencies
	}
	for _, grammar := range []string{"praat_finnish.OTGrammar", "otsoft_AnttilaFinnish.txt"} {
		if diff := cmp.Diff(counts("otsoft_AnttilaFinnish.txt"), counts(grammar, "praat_finnish.PairDistribution")); diff != "" {
			t.Error(grammar, diff)
		}
	}
}

func TestManifestFilesThatAreNotTableaux(t *testing.T) {
	for name, want := range map[string]string{
		"otsoft_TinyIllustrativeFile.xls":          "save it as .xlsx",
		"praat_made/praat_NoCoda_binary.OTGrammar": "Save as text file",
		"df_bias.csv":       "is a table of MaxEnt priors",
		"solver_Dutch.xlsx": "it is not clear how to read",
	} {
		if _, err := formats.ReadPaths(formats.Options{}, reference.Path(t, "tableaux/"+name)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestFreeFormSheet(t *testing.T) {
	f, err := formats.Load(reference.Path(t, "tableaux/solver_Dutch.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	preview, err := formats.Preview(formats.Layout{}, f)
	if err != nil {
		t.Fatal(err)
	}
	for _, sheet := range preview.Sheets {
		other, err := formats.Preview(formats.Layout{Sheet: sheet.Name}, f)
		if err != nil {
			t.Fatal(err)
		}
		read(t, formats.Options{Layout: other.Layout}, f)
	}
	reading := read(t, formats.Options{Layout: preview.Layout}, f)
	if got := fmt.Sprintf("%v %.2f", reading.Set.Names([]int{0, 1, 2}), reading.Set.Languages[0].Weights); got != "[Id-Length STW *VVC] [3.34 2.48 2.36]" {
		t.Errorf("got %s from %+v", got, preview.Layout)
	}
}

func TestPraatSpreadsheetMatchesItsGrammar(t *testing.T) {
	grammar, sheet := readReference(t, formats.Options{}, "praat_made/praat_NoCoda.OTGrammar"), readReference(t, formats.Options{}, "praat_made/praat_NoCoda_spreadsheet.txt")
	checkOutline(t, grammar.Set, strings.ReplaceAll(outline(sheet.Set), "☞", ""))
}

func BenchmarkLargestFiles(b *testing.B) {
	for _, name := range []string{"praat_made/praat_metrics.OTGrammar", "megt_finnish_compounds.csv", "hidden_ts1.csv", "otsoft_hungarian_wug.txt"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				readReference(b, formats.Options{}, name)
			}
		})
	}
}
