package shell

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/document/featuretable"
	"harmonium/engine/report"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// startDevoicing types /bɛd/ → [bɛt] and takes three constraints from the library.
func startDevoicing(t *testing.T) *user {
	u := newUser(t)
	u.Open(u.write("blank.harmonium", "format = 1\n[[constraint-sets]]\n[[tableaux]]\n"))
	u.settle()
	u.types("bɛd\nbɛt\n")
	u.keys(up)
	u.types(" ")
	u.press("+ Library…")
	u.types("*VoicedCoda\nIdent(voice)\nMax\n")
	u.press("Done")
	return u
}

// pickFrom opens a button's menu, and chooses an item.
func (u *user) pickFrom(button string, label string) {
	u.Helper()
	u.press(button)
	for _, menu := range all[*widget.PopUpMenu](u) {
		for _, item := range menu.Items {
			if tappable, ok := item.(fyne.Tappable); ok && strings.Contains(test.RenderObjectToMarkup(item), ">"+label+"<") {
				test.Tap(tappable)
				return
			}
		}
	}
	u.Fatalf("the menu of %q has no %q", button, label)
}

func (u *user) fill(field int, text string) {
	f := all[*notation.Field](u)[field]
	ui.Focus(f)
	f.Compose(func(b *notation.Buffer) { b.SelectAll(); b.Insert(text) })
}

func TestAForgottenCandidateIsNamedAndAdded(t *testing.T) {
	u := startDevoicing(t)
	u.sees("[bɛ] beats [bɛt] for /bɛd/. It does better on Ident(voice), which outranks Max.")
	u.press("Add [bɛ]")
	u.shows(`/bɛd/|*VoicedCoda|Ident(voice)|Max
		☹bɛt||*!|#
		☛bɛ|||*#`)
	u.sees("Fix the ranking")
	u.press("Fix the ranking")
	u.sees("None beats your winner. [bɛd] can win under some ranking.")
	u.press("Find contenders…")
	u.sees("1 new candidate")
	u.press("Add 1 candidate")
	u.sees("Every candidate that can win under some ranking is listed.")
	u.choose("New constraint")
	u.types("Mine\n")
	u.sees("Cannot be sure. Mine is typed by hand")
}

func TestACellShowsItsViolationsAndTakesAnOverride(t *testing.T) {
	u := startDevoicing(t)
	u.grid().GoTo(0, 0)
	u.keys(right, right)
	u.sees("[bɛt] violates Ident(voice) once: /d/ → [t].")
	u.types("0")
	u.keys(left, right)
	u.sees("has a typed number for Ident(voice), whose definition counts 1")
	u.keys(fyne.KeyDelete)
	u.sees("violates Ident(voice) once")
}

func TestAnUnknownSymbolIsDefinedFromThePanel(t *testing.T) {
	u := startDevoicing(t)
	u.grid().GoTo(0, 1)
	u.types("bɛD\n")
	u.sees("The symbol D, in bɛD, is not in the feature table.")
	u.press("Define D…")
	u.types("d\n")
	u.shows(`/bɛd/|*VoicedCoda|Ident(voice)|Max
		☞bɛt||*#|#
		bɛD|*!|#|#`)
	u.choose("Undo")
	u.sees("1 candidate cannot be counted")
}

func TestTypedMarksThatDisagreeAreShownFirst(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("codas.txt", "\t\t\tMax\tNoCoda\npat\tpa\t1\t2\t\n\tpat\t\t\t1\n"))
	u.sees("Max and NoCoda are in the library")
	u.press("Count them for me")
	u.sees("1 cell disagrees")
	if u.set().Counts() {
		t.Fatal("the columns changed before the user was asked")
	}
	u.press("Keep all of mine")
	if c := u.set().Inputs[0].Candidates[0]; c.Marks[0] != 2 || !u.set().Overridden(c, 0) || !u.set().Computed(c, 1) {
		t.Errorf("the row is %+v", c)
	}
}

func TestMenusNotationAndSentenceAreOneDefinition(t *testing.T) {
	u := startDevoicing(t)
	u.press("Constraints")
	u.press("+ Your own")
	u.types("Mine")
	u.pickFrom("Choose what it asks for", "Ban a sound or a sequence")
	u.pickFrom("anywhere", "onset")
	u.sees("Mine: Assign one violation for each consonant in an onset.")
	u.sees("1 violation: [b]")
	if c := u.set().Inputs[0].Candidates[0]; all[*notation.Field](u)[0].Text() != "*C in onset" || c.Marks[3] != 1 {
		t.Errorf("the row is %+v", c)
	}
	u.pickFrom("Conjoin with", "Max")
	u.sees("and also")
	u.fill(0, "*[+voise]")
	u.sees("did you mean voice?")
	u.fill(0, "Dep(V)")
	u.sees("Do not insert (Dep)")
}

func TestAllShortInputsGiveTheTwelveSyllableLanguages(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("blank.harmonium", "format = 1\n[[constraint-sets]]\n[[tableaux]]\n"))
	u.settle()
	u.press("+ Library…")
	u.types("Onset\nNoCoda\nMax\nDep-V\nDep-C\n")
	u.press("Done")
	u.choose("Tableaux for all inputs up to a length…")
	u.sees("for 14 inputs")
	u.press("Add 14 tableaux")
	u.sees("These tableaux allow 12 languages")
}

func TestNaturalClassesGoBothWays(t *testing.T) {
	u := startDevoicing(t)
	u.press("Constraints")
	u.pickFrom("Features: built-in IPA", "Edit a copy of the built-in table")
	u.types("p t k")
	u.sees("Not a natural class")
	u.fill(0, "p t k b d m n a i")
	u.sees("A natural class: [−voice]")
	u.fill(2, "+son -syll")
	if got := all[*notation.Field](u)[1].Text(); got != "m n" {
		t.Errorf("the segments are %q", got)
	}
}

func TestLargeTableauxFollowTheirFeatureTable(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("large.harmonium", "format = 1\n[[constraint-sets]]\nconstraints = [{ name = \"Voiced\", formal = \"*[+voice, -son]\" }]\n[[tableaux]]\n"+
		strings.Repeat("[[tableaux.inputs]]\nform = \"ab\"\ncandidates = [{ form = \"ab\" }, { form = \"a\" }]\n", desk.LiveCandidates/2+1)))
	u.settle()
	u.press("+ Library…")
	u.types("Max\n")
	u.press("Done")
	u.settle()
	marks := func(j, k int) float64 { return u.set().Inputs[0].Candidates[j].Marks[k] }
	if marks(0, 0) != 1 || marks(1, 1) != 1 {
		t.Fatal("the columns were not counted")
	}
	u.press("Constraints")
	u.pickFrom("Features: built-in IPA", "Edit a copy of the built-in table")
	u.settle()
	u.desk.EditDocument(u.current, "Devoice b", func(d *document.Document) *document.Document {
		cells := d.Table(featuretable.Sheet)
		return d.WithTable(cells.WithCell(u.set().Table().Index("b"), cells.Column("voice"), "-"))
	})
	if marks(0, 0) != 1 {
		t.Error("the window waited for the recount")
	}
	if u.settle(); marks(0, 0) != 0 {
		t.Error("the marks did not follow the table")
	}
	u.choose("Undo")
	if marks(0, 0) != 1 {
		t.Error("one Undo did not take back the edit with its recount")
	}
}

func TestTheGeneratorInsertsWhatTheWinnersDo(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("epenthesis.harmonium", `format = 1
[[constraint-sets]]
constraints = [{ name = "NoCoda", formal = "NoCoda" }, { name = "Dep", formal = "Dep" }]
[[tableaux]]
[[tableaux.inputs]]
form = "pat"
candidates = [{ form = "pa.ti", winner = true }, { form = "pat" }]`))
	u.settle()
	u.sees("insert [i ʔ]")
	u.press("All the arguments…")
	result, err := catalogue.Run(t.Context(), u.desk.Settle(), u.desk.Settle().Analyses[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	if diagram, _ := result.Report.Blocks[1].(report.Graph); len(diagram.Edges) != 1 {
		t.Errorf("the arguments have no diagram, but %v", result.Report.Blocks[1])
	}
}
