package formats_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"harmonium/engine/formats"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func write(t failer, format string, set *tableau.Set) ([]formats.Output, []string) {
	t.Helper()
	files, losses, err := formats.Write(format, set, 0)
	if err != nil {
		t.Fatal(err)
	}
	return files, losses
}

func roundTrip(t failer, format string, set *tableau.Set) (*tableau.Set, []string) {
	t.Helper()
	outputs, losses := write(t, format, set)
	var files []formats.File
	for _, out := range outputs {
		files = append(files, formats.File{Name: out.Extension, Data: out.Data})
	}
	reading, err := formats.Read(formats.Options{}, files...)
	if err != nil {
		t.Fatal(format, ": ", err)
	}
	return reading.Set, losses
}

var apartFromIdentity = cmp.Options{
	cmpopts.IgnoreTypes(tableau.ID(0)), cmpopts.EquateEmpty(),
	cmpopts.SortSlices(func(a, b ot.Domination) bool { return a.Higher < b.Higher || a.Higher == b.Higher && a.Lower < b.Lower }),
}

// awkwardText has what each format must escape, and words that mean something in a header.
var awkwardText = rapid.Custom(func(t *rapid.T) styled.Text {
	parts := rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "ʃ", "é", "1", "*", "=", "-", "'", `"`, ",", ";", `\`, `\sh`, "!", "<", "&", "a b", "_x0041_", "NA", "Input", "/**",
	}), 1, 3).Draw(t, "parts")
	return styled.Literal(strings.Join(parts, ""))
})

// awkwardSet draws only what every format can hold.
func awkwardSet(t *rapid.T) *tableau.Set {
	distinct := func(label string) []styled.Text {
		return rapid.SliceOfNDistinct(awkwardText, 1, 3, rapid.ID).Draw(t, label)
	}
	set := &tableau.Set{}
	for _, name := range distinct("constraints") {
		set.Constraints = append(set.Constraints, tableau.NewConstraint(name))
	}
	set.Languages = []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, len(set.Constraints))}
	counted := rapid.Bool().Draw(t, "counted")
	for _, input := range distinct("inputs") {
		in := &tableau.Input{Form: input, Weight: 1}
		for j, form := range distinct("candidates") {
			c := set.NewCandidate(form)
			for k := range c.Marks {
				c.Marks[k] = float64(rapid.IntRange(0, 12).Draw(t, "marks"))
			}
			if c.Attest(0).Winner = j == 0; counted {
				c.Attest(0).Frequency = []float64{1234.125, 1.125, 0}[j]
			}
			in.Candidates = append(in.Candidates, c)
		}
		set.Inputs = append(set.Inputs, in)
	}
	return set
}

func TestRoundTripKeepsAwkwardText(t *testing.T) {
	for _, format := range formats.Writable {
		t.Run(format.Name, rapid.MakeCheck(func(t *rapid.T) {
			set := awkwardSet(t)
			back, losses := roundTrip(t, format.Name, set)
			if outline(back) != outline(set) || losses != nil {
				t.Fatalf("\n got %s\nwant %s\nlosses %q", outline(back), outline(set), losses)
			}
		}))
	}
}

// richSet has everything that a workbook holds.
func richSet(t *testing.T) *tableau.Set {
	return read(t, formats.Options{}, file(hgr+"ka|Ka|(Ka)|0|1.5|-1\n")).Set.Edit(func(d *tableau.Draft) {
		d.Fixed = []ot.Domination{{Higher: 1, Lower: 0}}
		c := d.Constraint(0)
		c.Name, c.Short, c.Definition, c.Faithfulness = "Trochee", "Tr", "=Feet are left-headed.", true
		in := d.Input(0)
		in.Gloss, in.Note, in.Weight = "3", "first line\nsecond line", 2.5
		d.SetWinners(0, 0, 1)
		d.SetWinners(0, 1, 0)
		d.Languages[0].Name = "Child"
		d.Languages[0].Grammar = ot.Grammar{Theory: ot.NoisyHG, Ranking: ot.Ranking{{0, 1}}, Weights: []float64{0.1, 3}, Values: []float64{90, 95.5}, Noise: 1}
	})
}

func TestWorkbookLosesNothing(t *testing.T) {
	set := richSet(t)
	back, losses := roundTrip(t, "xlsx", set)
	if diff := cmp.Diff(set, back, apartFromIdentity); diff != "" || losses != nil {
		t.Error(diff, losses)
	}
}

func TestAStaleGrammarSheetIsLeftOut(t *testing.T) {
	grammar := "Constraint|Kind|Stratum|Weight|Ranking value|Definition|Language|Theory|Noise\nNoCoda|markedness|1|1|100||Child|OT|2\n"
	reading := read(t, formats.Options{}, workbook(t, "Tableaux", clean, "Grammar", grammar))
	checkOutline(t, reading.Set, cleanly)
	checkNote(t, reading.Notes, "The sheet “Grammar” was left out")
}

func TestLossesAreStated(t *testing.T) {
	set := richSet(t).Edit(func(d *tableau.Draft) {
		d.CopyLanguage(0, "Adult")
		d.SetMarks(0, 0, 0, 1, "σ")
		d.Input(1).Form = "ta"
		d.Constraint(0).Name = "Gloss"
		d.Constraint(1).Name += styled.Text("BR").With(styled.Subscript)
	})
	all := []string{"Only the language “Child”", "Text shown", "Styles"}
	text := slices.Concat(all, []string{"Glosses", "definitions", "faithfulness", "weights are multiplied", "intended winners", "Overt forms"})
	for format, wanted := range map[string][]string{
		"xlsx":       slices.Concat(all, []string{"roles"}),
		"otsoft":     slices.Concat(text, []string{"The ranking", "The theory"}),
		"maxent-csv": slices.Concat(text, []string{"The ranking", "The theory", "abbreviations", "fixed in advance", "more than once", "roles"}),
		"praat":      slices.Concat(text, []string{"one number", "noise", "rounded", "abbreviations", "more than once"}),
	} {
		_, losses := write(t, format, set)
		for _, want := range wanted {
			checkNote(t, losses, want)
		}
		if len(losses) != len(wanted) {
			t.Errorf("%s: got %q", format, losses)
		}
	}
}

func TestOTSoftKeepsAbbreviationsAndFixedRankings(t *testing.T) {
	set := read(t, formats.Options{}, file(clean), file(aPriori)).Set
	files, _ := write(t, "otsoft", set)
	want := []formats.Output{
		{Extension: ".txt", Data: file(header + "káb|káb|0|1|0\n|ká|1|0|1\nbabk|babk|0|2|0\n|ba|1|0|2\n").Data},
		{Extension: ".apriori.txt", Data: file("|NC|Max\nNC||\nMax|1|\n").Data},
	}
	back, _ := roundTrip(t, "otsoft", set)
	if diff := cmp.Diff(want, files) + cmp.Diff(set, back, apartFromIdentity); diff != "" {
		t.Error(diff)
	}
}

func TestPraatKeepsOvertForms(t *testing.T) {
	back, _ := roundTrip(t, "praat", read(t, formats.Options{}, file(hgr)).Set)
	checkOutline(t, back, "A B /ta/ ☞[Ta] → (Ta)=[Ta]×0.75[1 0] [tA] → (tA)=[tA]×0.25[0 1] ☞[Ta] → (T)a=[Ta][0 2]")
}

func TestFormsAreNeverFormulas(t *testing.T) {
	set := read(t, formats.Options{}, file(header+"=ka|-en|1|1|-1\n")).Set
	files, _ := write(t, "csv", set)
	records, err := csv.NewReader(bytes.NewReader(files[0].Data)).ReadAll()
	if err != nil || !slices.Equal(records[2], []string{"'=ka", "'-en", "1", "1", "-1"}) {
		t.Errorf("got %q, %v", records, err)
	}
	files, _ = write(t, "xlsx", set)
	book, err := excelize.OpenReader(bytes.NewReader(files[0].Data))
	if err != nil {
		t.Fatal(err)
	}
	formula, _ := book.GetCellFormula("Tableaux", "A3")
	if value, _ := book.GetCellValue("Tableaux", "A3"); formula != "" || value != "=ka" {
		t.Errorf("the cell has the value %q and the formula %q", value, formula)
	}
}

func TestHalfBuiltTableaux(t *testing.T) {
	set := tableau.Blank().Edit(func(d *tableau.Draft) { d.Inputs = append(d.Inputs, &tableau.Input{Weight: 1}) })
	for _, format := range formats.Writable {
		back, losses := roundTrip(t, format.Name, set)
		if checkNote(t, losses, "without candidates"); size(back) != "1x2x2" {
			t.Errorf("%s: got %s", format.Name, outline(back))
		}
		if _, _, err := formats.Write(format.Name, set.Edit(func(d *tableau.Draft) { d.Inputs = nil }), 0); err == nil {
			t.Errorf("%s: nothing was exported without complaint", format.Name)
		}
	}
}

func TestWriteRefusals(t *testing.T) {
	set := read(t, formats.Options{}, file(header+"a|x|1|40000\n")).Set
	for format, want := range map[string]string{"praat": "Praat holds at most 32767", "tex": "choose “otsoft”"} {
		if _, _, err := formats.Write(format, set, 0); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
