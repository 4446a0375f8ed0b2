package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis/catalogue"
	"harmonium/gui/help"
	"harmonium/gui/ui"
)

func TestAStudentWorksAnExercise(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Make an exercise…")
	u.press("Make it")
	u.sees("does not give the intended winners yet")
	u.press("Cancel")
	u.choose("Fix the ranking")
	u.settle()
	u.choose("Make an exercise…")
	all[*widget.Check](u)[0].SetChecked(false)
	u.press("Make it")
	u.choose("Export student copy…")
	u.sees("no answer is in the file")
	u.press("Export…")
	u.types("\n")
	u.settle()

	student := newUser(t)
	student.Open(filepath.Join(u.folder, "codas (student).harmonium"))
	student.settle()
	student.shows(`/pat/|Dep|Max|NoCoda
		☞pa||*|
		pat|||*
		pati|*||`)
	student.press("Check")
	student.sees("/pat/ gives [pat], not [pa], because Max outranks NoCoda")
	student.keys(fyne.KeyEnd, left)
	student.choose("Rank lower")
	student.press("Check")
	student.sees("All correct")
	student.shows(`/pat/|Dep|NoCoda|Max
		☞pa|||*#
		pat||*!|#
		pati|*!|#|#`)
}

func TestATableauIsRevealedAndPutBack(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	whole := u.tableaux()
	u.keys(fyne.KeyF5)
	u.press("Reveal column by column")
	u.press("Next column ▶")
	u.shows(`/pat/|Max|NoCoda|Dep
		pa|*!||
		pat|||
		pati|||`)
	u.keys(fyne.KeyEnd)
	u.choose("Rank higher")
	u.press("Back to saved")
	if u.tableaux() != whole || u.desk.History.Dirty() || !u.desk.Presenting {
		t.Errorf("the tableaux are\n%s", u.tableaux())
	}
	if u.choose("Undo"); u.tableaux() == whole {
		t.Error("going back to the saved state cannot be undone")
	}
}

func TestTheManualOpensAtTheViewAndIsSearched(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Factorial typology")
	u.keys(fyne.KeyF1)
	u.sees("Method")
	u.types("student copy\n")
	u.sees("Teaching › Exercises")
	u.sees("What the student's file still holds")
}

func TestTheCommandBoxRunsAMenuItem(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Find a command…")
	u.types("RANKING fix\n")
	u.sees("the input comes out right")
}

func TestNoViewHasAShortcutTwice(t *testing.T) {
	u := newUser(t)
	u.newProject()
	for _, kind := range catalogue.Kinds {
		u.addDocument(kind.New())
	}
	u.addAnalysis("demote")
	for _, item := range u.desk.Settle().Items() {
		u.Show(item.ID)
		taken := map[string]string{}
		for _, c := range help.Commands(u.window.MainMenu().Items) {
			if keys, ok := c.Shortcut.(fyne.KeyboardShortcut); ok {
				name := strings.ToUpper(ui.KeyText(keys.Mod(), keys.Key()).String())
				if other := taken[name]; other != "" {
					t.Errorf("in %s, %s is both %q and %q", item.Name, name, other, c.Label)
				}
				taken[name] = c.Label
			}
		}
	}
}
