package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"harmonium/engine/project"
	"harmonium/engine/reference"
	"harmonium/gui/ui"
)

func TestIlokano(t *testing.T) {
	u := newUser(t)
	u.Open(reference.Path(t, "tableaux/otsoft_IlokanoHiatus.txt"))
	u.sees("2 of 3 inputs come out wrong")
	u.press("Fix the ranking")
	u.sees("all 3 inputs come out right")
	u.sees("12 languages")
}

func TestSaveAndOpenAgain(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.types("pak") // still being typed
	u.choose("Save")
	u.types("mine\n")
	u.settle()
	u.sees("Saved")
	want := u.tableaux()
	if u.read("codas.txt") != codas {
		t.Error("saving changed the imported file")
	}
	u.choose("Close project")
	u.press("mine.harmonium")
	u.settle()
	if u.shows(want); !strings.HasPrefix(want, "/pak/") {
		t.Errorf("the cell being typed was not saved:\n%s", want)
	}
}

func TestSavingTouchesNoFileUntilItIsConfirmed(t *testing.T) {
	u := newUser(t)
	u.write("old.harmonium", "precious")
	u.openCodas()
	u.choose("Save as…")
	u.types("old\n")
	u.sees("Replace the file?")
	u.keys(escape, escape)
	if u.read("old.harmonium") != "precious" {
		t.Error("the old file was changed")
	}
}

func TestClosingAsks(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.types("x")
	u.choose("Quit")
	u.press("Cancel")
	u.choose("Close project")
	u.press("Don’t save")
	u.sees("New tableau")
	if err := u.Stopped(); err != nil {
		t.Fatal(err)
	}
	if left, _ := project.Abandoned(u.recovery); len(left) > 0 {
		t.Error("changes that were given up would be offered back")
	}
}

func TestTheCellBeingTypedComesBackAfterASignal(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.types("half")
	if err := u.Stopped(); err != nil {
		t.Fatal(err)
	}
	u.settle()
	again := newUserIn(t, u.folder)
	again.Start()
	again.sees("Recover your unsaved work?")
	again.press("Recover")
	again.sees("Unsaved changes")
	if got := again.set().Inputs[0].Form; got != "half" {
		t.Errorf("recovered %q", got)
	}
}

func TestABadFileChangesNothing(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	before := u.tableaux()
	u.Open(u.write("bad.txt", strings.Replace(codas, "pati\t\t\t\t1", "pati\t\t0\t0\t1\n\tta\t\tl\t0\t0", 1)))
	u.sees("bad.txt, row 5, column 4 (D): “l” is not a number")
	u.keys(escape)
	u.shows(before)
}

func TestThePreviewTakesARange(t *testing.T) {
	u := newUser(t)
	path := u.write("sheet.csv", "input,output,freq,Max,NoCoda,total\npat,pa,1,1,0,1\npat,pat,0,0,1,1\nka,ka,1,0,0,0\nka,k,0,1,0,1\n")
	u.choose("Open a table, choosing its columns…")
	u.types(path + "\n")
	u.sees("This gives 2 inputs, 4 candidates")
	all[*ui.Entry](u)[0].SetText("A1:E3")
	u.sees("This gives 1 input, 2 candidates and 2 constraints")
	u.press("Open")
	u.settle()
	u.shows("/pat/|Max|NoCoda\n☹pa|*!|#\n☛pat||*#")
}

func TestNegativeMarksCanBeKept(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("hg.txt", "\t\t\tMax\tNoCoda\npat\tpa\t1\t-1\t0\n\tpat\t0\t0\t-1\n"))
	u.settle()
	if u.set().Inputs[0].Candidates[0].Marks[0] != 1 {
		t.Error("negative marks were not read as penalties")
	}
	u.press("Keep them negative")
	u.settle()
	if u.set().Inputs[0].Candidates[0].Marks[0] != -1 {
		t.Error("the marks are not negative again")
	}
}

func TestACompanionJoinsTheOpenTableaux(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.Open(u.write("prior.txt", "Max\t1\t8\nNoCoda\t0\t8\nDep\t0\t8\n"))
	u.sees("Which program is this prior file for?")
	u.press("MaxEnt Grammar Tool (σ²)")
	u.settle()
	if saved := u.desk.History.Current().Analyses; len(saved) != 1 || saved[0].Settings["sigma"] != "2" {
		t.Errorf("the analyses are %+v", saved)
	}
}

func TestPastingOnTheStartScreen(t *testing.T) {
	u := newUser(t)
	clipboard().SetContent(codas)
	u.press("Paste from a spreadsheet")
	u.sees("Unsaved changes")
	u.shows("/pat/|Max|NoCoda|Dep\n☹pa|*!|#|#\npat||*!|#\n☛pati|||*#")
}

func TestExports(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("LaTeX (tabular, Unicode)")
	if u.sees("Copied as"); !strings.Contains(clipboard().Content(), `\begin{tabular}`) {
		t.Errorf("copied %q", clipboard().Content())
	}

	u.choose("Export for a paper or slide…")
	list := all[*ui.Table](u)[0]
	list.Choose(3)
	list.TypedRune(' ')
	u.sees("b. pat")
	if u.settle(); strings.Count(u.screen(), "pati") > 0 {
		t.Errorf("a hidden candidate is in the preview:\n%s", u.screen())
	}
	u.press("Save…")
	u.types("\n")
	if !strings.HasPrefix(u.read("codas.docx"), "PK") {
		t.Error("that is no Word file")
	}

	u.choose("Praat grammar and pair distribution…")
	if u.settle(); strings.Contains(u.screen(), "cannot hold") {
		u.press("Export anyway…")
	}
	u.types("\n")
	u.settle()
	u.Open(filepath.Join(u.folder, "codas.OTGrammar"), filepath.Join(u.folder, "codas.PairDistribution"))
	u.settle()
	u.shows("/pat/|Max|NoCoda|Dep\n☹pa|*!|#|#\npat||*!|#\n☛pati|||*#")
}

func TestTrigraphsInATableCanBeSpelled(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("old.txt", strings.ReplaceAll(codas, "pati", `p\a'ti`)))
	u.settle()
	u.press("Show them as IPA")
	if got := u.set().Inputs[0].Candidates[2].Form; got != "páti" {
		t.Errorf("got %q", got)
	}
}
