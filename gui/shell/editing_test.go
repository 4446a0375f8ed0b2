package shell

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"harmonium/engine/styled"
)

const (
	up, down, left, right = fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight
	escape                = fyne.KeyEscape
)

func TestDevoicingFromTheKeyboardAlone(t *testing.T) {
	u := newUser(t)
	u.types("\n") // New tableau
	u.types("b\\Ed\tIdent(voice)\t*VoicedCoda\t*VoicedObs\n")
	u.types("b\\Et\t*\t\t*")
	u.choose("Make this the winner")
	u.types("\nb\\Ed\t\t*\t**\n\n")
	u.types("b\\Ed-\\@n\nb\\Ed\\@n\t\t\t2\nb\\Et\\@n\t1\t\t1\n")
	u.keys(up, up)
	u.types(" ")
	u.sees("1 of 2 inputs comes out wrong. /bɛd/ gives [bɛd], not [bɛt], because Ident(voice) outranks *VoicedCoda.")
	u.choose("Fix the ranking")
	u.sees("both inputs come out right")
	u.shows(`
		/bɛd/|*VoicedCoda|Ident(voice)|*VoicedObs
		☞bɛt||*#|*#
		bɛd|*!|#|**#
		/bɛd-ən/|*VoicedCoda|Ident(voice)|*VoicedObs
		☞bɛdən|||**#
		bɛtən||*!|*#`)
	if !u.set().Constraints[0].Faithfulness {
		t.Error("Ident(voice) is not taken for faithfulness")
	}
}

func TestPointerReranksAndChoosesWinners(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	// The forms end at 214, the columns are 84 wide, and rows are 36 high.
	u.drag(u.grid(), fyne.NewPos(250, 20), fyne.NewPos(450, 20))
	u.shows("/pat/|NoCoda|Dep|Max\n☞pa|||*#\npat|*!|#|#\npati||*!|#")
	u.click(u.edge(2), 60)
	u.shows("/pat/|NoCoda|Dep¦Max\n☞?pa|||*\npat|*!|#|#\n☛?pati||*|")
	u.sees("can give [pati] instead of [pa], because Dep is not ranked above Max")
	u.click(40, 93)
	u.shows("/pat/|NoCoda|Dep¦Max\n☛?pa|||*\n☹pat|*!|#|#\n☛?pati||*|")
	for range 3 {
		u.choose("Undo")
	}
	u.shows("/pat/|Max|NoCoda|Dep\n☹pa|*!|#|#\npat||*!|#\n☛pati|||*#")
	if u.desk.History.Dirty() {
		t.Error("undoing everything left unsaved changes")
	}
}

// edge finds the line to the left of a column, by where the pointer turns into a hand.
func (u *user) edge(column int) float32 {
	g, inside := u.grid(), false
	for x := float32(220); ; x++ {
		g.MouseMoved(mouseAt(x, 60))
		now := g.Cursor() == pointer
		if now && !inside {
			if column--; column == 0 {
				return x + 3
			}
		}
		inside = now
	}
}

func TestEveryStructuralEditCanBeUndoneAndRedone(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	states := []string{u.tableaux()}
	step := func(command, want string, keys ...fyne.KeyName) {
		t.Helper()
		u.keys(keys...)
		u.choose(command)
		if got := u.tableaux(); !strings.Contains(got, want) || got == states[len(states)-1] {
			t.Fatalf("after %s, want %q in\n%s", command, want, got)
		}
		states = append(states, u.tableaux())
	}
	step("Duplicate", "☛pati|||*#\n/pat/")
	step("Delete", "/pat/|Max", up, up, up, up, up)
	step("Duplicate", "/pat/|Max|Max′|NoCoda", right)
	step("Rank lower", "/pat/|Max|NoCoda|Max′|Dep")
	step("Solid or dashed line", "Max′¦Dep")
	step("Delete", "/pat/|Max|NoCoda|Dep")
	step("New constraint", "/pat/|Max|NoCoda|Dep|\n")
	step("Move down", "\npat||*!|#|#\n☹pa", down, fyne.KeyHome)
	step("Duplicate", "☹pa|*!|#|#|#\npa|*!")
	step("Delete", "☹pa|*!|#|#|#\n☛pati")
	u.choose("New candidate")
	u.types("ta")
	step("Make this the winner", "\n☞ta||||#")
	states = slices.Insert(states, len(states)-1, strings.Replace(strings.Replace(states[len(states)-1], "☞ta", "☛ta", 1), "\npa|", "\n☹pa|", 1))
	step("New input", "\n//|Max")
	step("Move up", "//|Max|NoCoda|Dep|\n||||\n/pat/")
	for i := len(states) - 2; i >= 0; i-- {
		u.choose("Undo")
		u.shows(states[i])
	}
	for _, state := range states[1:] {
		u.choose("Redo")
		u.shows(state)
	}
}

func TestBadViolationsAreKeptInTheCellAndExplained(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.keys(down, right)
	u.types("x\t")
	u.sees("“x” is not a number of violations")
	u.keys(fyne.KeyBackspace)
	u.types("2 σσ\t0,5\t7")
	u.keys(escape)
	u.shows("/pat/|Max|NoCoda|Dep\n☹pa|σσ!|0.5#|#\npat||*!|#\n☛pati|||*#")
}

func TestBlocksGoToAndFromASpreadsheet(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.keys(down)
	u.shifted(down, right, right)
	u.choose("Copy")
	if got := strings.TrimRight(clipboard().Content(), "\r\n"); strings.ReplaceAll(got, "\r", "") != "pa\t1\t\npat\t\t1" {
		t.Errorf("copied %q", got)
	}
	u.keys(fyne.KeyHome, down, down)
	clipboard().SetContent("ta\t*\t\t\t**\r\nat\t1\t1\r\n")
	u.choose("Paste")
	u.shows("/pat/|Max|NoCoda|Dep|\n☹pa|*!|#|#|#\npat||*!|#|#\n☛pati|||*#|#\nta|*!|#|#|**#\nat|*!|*#|#|#")

	before := u.tableaux()
	u.click(250, 57)
	clipboard().SetContent("1\t2\n3\toops\n")
	u.choose("Paste")
	u.sees("row 2, column 2: “oops” is not a number")
	u.keys(escape)
	u.shows(before)
}

func TestPastedTableauxMatchConstraintsByName(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	clipboard().SetContent("Input\tOutput\tFrequency\tDep\tOnset\na\tta\t1\t1\t0\n\ta\t0\t0\t1\n")
	u.choose("Paste")
	u.settle()
	if got := u.tableaux(); !strings.HasSuffix(got, "/a/|Max|NoCoda|Dep|Onset\n☹ta|||*!|#\n☛a||||*#") || !strings.HasPrefix(got, "/pat/") {
		t.Errorf("got\n%s", got)
	}
}

func TestStylesAndSymbols(t *testing.T) {
	u := newUser(t)
	u.press("New tableau")
	u.types("who")
	u.choose("Subscript")
	u.types("i")
	u.choose("Subscript")
	u.press("ŋ")
	u.types("\\_0\n")
	if got, want := u.set().Inputs[0].Form, "who"+styled.Text("i").With(styled.Subscript)+"ŋ̥"; got != want {
		t.Errorf("the input is %q, want %q", string(got), string(want))
	}
	u.choose(`Shortcuts such as \E for ɛ`)
	u.types("\\E\n")
	u.keys(up)
	u.choose("Strike-through")
	if got := u.set().Inputs[0].Candidates[0].Form; got != styled.Text(`\E`).With(styled.Strike) {
		t.Errorf("the candidate is %q", string(got))
	}
}

func TestViewsAndTheories(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.press("W / L")
	u.shows("/pat/|Max|NoCoda|Dep\n☹pa|||\npat|L|W|\n☛pati|L||W")
	u.press("Marks")
	u.press("MaxEnt")
	u.keys(right, down)
	u.types("0\t")
	// e⁰, e⁻² and e⁻¹ as shares of their sum.
	u.shows("/pat/|Max|NoCoda|Dep|H|p\n☞pa|1|||0|0.665\npat||1||−2|0.090\npati|||1|−1|0.245")
	u.press("Harmonic Grammar")
	u.types("0\n")
	u.shows("/pat/|Max|NoCoda|Dep|H\n☞?pa|1|||0\n☛?pat||1||0\npati|||1|−1")
	u.sees("their harmonies are equal")
	u.press("Fix the weights")
	u.sees("the input comes out right")
}

func TestLanguagesKeepTheirOwnRankingsAndWinners(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	first := u.tableaux()
	u.press("+ Language")
	u.types("Faithful\n")
	u.click(40, 93)
	u.choose("Fix the ranking")
	u.settle()
	u.shows("/pat/|Max|Dep|NoCoda\npa|*!|#|#\n☞pat|||*#\npati||*!|#")
	u.press("Language 1")
	u.shows(first)
	u.press("Side by side")
	if grids := allGrids(u); len(grids) != 2 || grids[0].Language == grids[1].Language {
		t.Error("the two languages are not side by side")
	}
}

func TestAConflictIsNamedAndHighlighted(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("clash.txt", codas+"ku\tku\t1\t\t\t\n\tk\t\t1\t\t\ntak\ttak\t1\t\t1\t\n\tta\t\t1\t\t\n"))
	u.sees("No ranking works. These cannot all hold: /pat/ must give [pa], not [pat], so NoCoda ≫ Max. /tak/ must give [tak], not [ta], so Max ≫ NoCoda.")
	if pairs := u.grid().Highlighted(); len(pairs) != 2 || pairs[1].Tableau != 2 {
		t.Errorf("highlighted %v", pairs)
	}
	u.sees("[k] can never win for /ku/")
}

func TestFixedRankingsAreEditedAndHonoured(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.press("Constraints")
	u.press("Add a fixed ranking…")
	u.press("Add")
	u.sees("Max ≫ NoCoda")
	u.press("Tableaux")
	u.sees("Max ≫ NoCoda is fixed in advance")
	u.sees("These tableaux allow 2 languages")
}

func TestCutAndPasteMoveAWholeTableau(t *testing.T) {
	u := newUser(t)
	u.press("Final devoicing")
	first, second, _ := strings.Cut(u.tableaux(), "\n/bɛd-ən/")
	u.shifted(down, down, down, down, down, fyne.KeyEnd)
	u.choose("Cut")
	u.choose("Paste")
	u.shows("/bɛd-ən/" + second + "\n" + first)
}

func TestABlockAcrossTableauxPastesInPlace(t *testing.T) {
	u := newUser(t)
	u.press("Final devoicing")
	before := u.tableaux()
	u.keys(down)
	u.shifted(down, down, down, down, down, down, down, down, fyne.KeyEnd)
	u.choose("Cut")
	u.choose("Paste")
	u.shows(before)
}

func TestFittingWeightsLeavesTheRanking(t *testing.T) {
	u := newUser(t)
	u.press("Final devoicing")
	before := u.tableaux()
	u.press("MaxEnt")
	u.choose("Fit the weights")
	u.sees("both inputs come out right")
	u.press("OT")
	u.shows(before)
}

func TestDeletingAWordKeepsTheCandidate(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.keys(down)
	u.types("the dog")
	u.choose("Delete")
	if c := u.set().Inputs[0].Candidates; len(c) != 3 || c[0].Form != "the" {
		t.Errorf("got\n%s", u.tableaux())
	}
}

func TestALineOfTheDiagramShowsItsEvidence(t *testing.T) {
	u := newUser(t)
	u.press("Final devoicing")
	u.sees("Click a line to see its evidence")
	u.keys(fyne.KeyF6)
	for range 60 {
		if u.settle(); strings.Contains(u.screen(), "because:") {
			break
		}
		u.desk.Canvas.FocusNext()
	}
	u.sees("Max ≫ Ident(voice), because: /bɛd/ must give [bɛt], not [bɛ], so Max ≫ Ident(voice).")
	if pairs := u.grid().Highlighted(); len(pairs) != 1 || pairs[0].Loser != 2 {
		t.Errorf("highlighted %v", pairs)
	}
}
