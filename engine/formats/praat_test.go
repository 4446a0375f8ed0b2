package formats_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"harmonium/engine/formats"
	"harmonium/engine/formats/praat"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

const (
	praatTableaux = "1 fixed rankings 2 1\n1 tableaus\ninput [1]: \"\\shab\" 2\n candidate [1]: \"\\shab\" 1 0\n candidate [2]: \"\\sha \"\"x\"\"\" 0 -2 ! 7\n"
	praatGrammar  = "File type = \"ooTextFile\"\nObject class = \"OTGrammar 2\"\n\ndecisionStrategy = <OptimalityTheory>\n0 ! leak\n2 constraints\n" +
		"constraint [1]: \"N\\s{O}\nC\\s{ODA}\" -1 5 1 ! 3\nconstraint [2]: \"Max\" 0.5 0 1\n" + praatTableaux
)

func TestPraatVersions(t *testing.T) {
	const old = "2 \"N\\s{O}\nC\\s{ODA}\" -1 5 \"Max\" 0.5 0\n" + praatTableaux
	for _, text := range []string{praatGrammar, `"ooTextFile" "OTGrammar 1" <OptimalityTheory> ` + old, `"ooTextFile short" "OTGrammar" ` + old} {
		set := read(t, formats.Options{}, file(text)).Set
		checkOutline(t, set, `No Coda Max /ʃab/ ʃab[1 0] ʃa "x"[0 -2]`)
		want := ot.Grammar{Theory: ot.OT, Ranking: ot.Ranking{{1}, {0}}, Weights: []float64{-1, 0.5}, Values: []float64{-1, 0.5}, Noise: ot.DefaultNoise}
		if diff := cmp.Diff(want, set.Languages[0].Grammar) + cmp.Diff([]ot.Domination{{Higher: 1, Lower: 0}}, set.Fixed); diff != "" {
			t.Error(diff)
		}
		if name := "N" + styled.Text("o").With(styled.SmallCaps) + " C" + styled.Text("oda").With(styled.SmallCaps); set.Constraints[0].Name != name {
			t.Errorf("the name is %q", string(set.Constraints[0].Name))
		}
	}
}

func TestPraatStrategies(t *testing.T) {
	for strategy, want := range map[string]ot.Grammar{
		"HarmonicGrammar":           {Theory: ot.HG, Weights: []float64{-1, 0.5}},
		"LinearOT":                  {Theory: ot.HG, Weights: []float64{0, 0.5}},
		"PositiveHG":                {Theory: ot.HG, Weights: []float64{1, 1}},
		"ExponentialMaximumEntropy": {Theory: ot.MaxEnt, Weights: []float64{1 / math.E, math.SqrtE}},
	} {
		got := read(t, formats.Options{}, file(strings.Replace(praatGrammar, "OptimalityTheory", strategy, 1))).Set.Languages[0]
		if got.Theory != want.Theory || !cmp.Equal(got.Weights, want.Weights, cmpopts.EquateApprox(1e-12, 0)) {
			t.Errorf("%s: got %+v", strategy, got)
		}
	}
}

func TestPraatHiddenStructure(t *testing.T) {
	const start = `"ooTextFile" "OTGrammar" 1 "A" 1 1 0 1 "ta" 3 `
	heard := file("\"ooTextFile\"\nPairDistribution\n1 pairs\n\"ta\"|\"[Ta]\"|4|1|ta\n")
	for text, want := range map[string]string{
		`"[Ta] \-> /(Ta)/" 0 "[tA] \-> /(tA)/" 1 "[Ta] \-> /(T)a/" 2`: "A /ta/ ☞[Ta] → /(Ta)/=[Ta]×4[0] [tA] → /(tA)/=[tA][1] ☞[Ta] → /(T)a/=[Ta][2]",
		`"[Ta]" 0 "[tA]" 1 "[Ta]" 2`:                                  "A /ta/ ☞[Ta]=[Ta]×4[0] [tA]=[tA][1] ☞[Ta]=[Ta][2]",
		`"[Ta]" 0 "ta \-> da" 1 "ta \-> a" 2`:                         "A /ta/ ☞[Ta]×4[0] ta → da[1] ta → a[2]",
	} {
		checkOutline(t, read(t, formats.Options{}, file(start+text), heard).Set, want)
	}
}

func TestPairsThatNameStructureObserveIt(t *testing.T) {
	grammar := file(`"ooTextFile" "OTGrammar" 1 "A" 1 1 0 1 "ta" 2 "[Ta] \-> /(Ta)/" 0 "[Ta] \-> /(T)a/" 2`)
	set := read(t, formats.Options{}, grammar, file(`"ooTextFile" "PairDistribution" 1 "ta" "[Ta] \-> /(T)a/" 4`)).Set
	checkOutline(t, set, "A /ta/ [Ta] → /(Ta)/[0] ☞[Ta] → /(T)a/×4[2]")
	again, err := formats.Attach(set, 0, formats.Options{}, file(`"ooTextFile" "PairDistribution" 1 "ta" "[Ta]" 4`))
	if err != nil {
		t.Fatal(err)
	}
	checkOutline(t, again.Set, "A /ta/ ☞[Ta] → /(Ta)/=[Ta]×4[0] ☞[Ta] → /(T)a/=[Ta][2]")
}

func TestPraatFaults(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`" 1 0`, `" 1`, "line 14: a number of violations should be here"},
		{`" 1 0`, `" 1 0 0`, "line 13: a candidate in quotation marks should be here"},
		{`" 1 0`, `" 1 0x`, "line 13: “0x” is not a number"},
		{`"Max"`, `"Max`, "line 9: a constraint’s name lacks its closing quotation mark"},
		{"1 tableaus", "2 tableaus", "line 14: the file ends"},
		{"1 tableaus", "0.5 tableaus", "line 11: the number of tableaux must be a whole number"},
		{"rankings 2 1", "rankings 3 1", "from 1 to 2"},
		{"rankings 2 1", "rankings 2 2", "above itself"},
		{"OptimalityTheory", "Other", "line 4: <Other> is not one of Praat’s"},
		{"OTGrammar 2", "OTGrammar 3", "version 3"},
	} {
		if _, err := formats.Read(formats.Options{}, file(strings.Replace(praatGrammar, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// runPraat runs a script in a folder that holds the files, and returns the folder and what the script printed.
func runPraat(t *testing.T, script string, files []formats.Output) (folder, printed string) {
	program, err := exec.LookPath("praat")
	if err != nil {
		t.Skip("Praat is not installed")
	}
	folder = t.TempDir()
	for _, f := range append(files, formats.Output{Extension: ".praat", Data: []byte(script)}) {
		if err := os.WriteFile(filepath.Join(folder, "out"+f.Extension), f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), program, "--no-pref-files", "--run", filepath.Join(folder, "out.praat")).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return folder, string(out)
}

func TestPraatReadsTheExport(t *testing.T) {
	set := read(t, formats.Options{}, file(header+"ʃab|ʃab|7|1\n|ʃa\\b \"!|3||1\nʃab|ʃab|1|1\n|ʃa|2||-1\n")).Set.Edit(func(d *tableau.Draft) {
		d.Constraint(0).Name = d.Constraints[0].Name.With(styled.SmallCaps)
		d.Fixed = []ot.Domination{{Higher: 1, Lower: 0}}
		d.Languages[0].Ranking = ot.Ranking{{1}, {0}}
	})
	files, _ := write(t, "praat", set)
	folder, printed := runPraat(t, `
grammar = Read from file: "out.OTGrammar"
for i to 2
	input$ = Get input: i
	j = Get winner: i
	winner$ = Get candidate: i, j
	appendInfoLine: input$, " ", winner$
endfor
Save as text file: "back.OTGrammar"
pairs = Read from file: "out.PairDistribution"
Save as text file: "back.PairDistribution"
plusObject: grammar
Learn: 2.0, "Symmetric all", 1.0, 100, 0.1, 1, 0.1, "yes", 1
`, files)
	if want := "ʃab ʃab\nʃab (2) ʃa\n"; printed != want {
		t.Errorf("Praat printed %q, want %q", printed, want)
	}
	back, err := formats.ReadPaths(formats.Options{}, filepath.Join(folder, "back.OTGrammar"), filepath.Join(folder, "back.PairDistribution"))
	if err != nil {
		t.Fatal(err)
	}
	checkOutline(t, back.Set, `NoCoda Max /ʃab/ ☞ʃab×7[1 0] ʃa\b "!×3[0 1] /ʃab (2)/ ʃab×1[1 0] ☞ʃa×2[0 -1]`)
}

func TestTrigraphsAreThoseOfPraat(t *testing.T) {
	_, printed := runPraat(t, `
for a from 33 to 126
	for b from 32 to 126
		s$ = "\" + unicode$(a) + unicode$(b)
		appendInfoLine: s$, backslashTrigraphsToUnicode$(s$)
	endfor
endfor
`, nil)
	same, differing := 0, []string{}
	for line := range strings.Lines(printed) {
		trigraph, want := line[:3], strings.TrimSuffix(line[3:], "\n")
		if got := praat.Text(trigraph); got == styled.Literal(want) {
			same++
		} else if got != styled.Text(trigraph) { // a later Praat may know more
			differing = append(differing, line)
		}
	}
	if len(differing) > 0 || same < 8800 {
		t.Errorf("%d agree, and these differ: %q", same, differing)
	}
}
