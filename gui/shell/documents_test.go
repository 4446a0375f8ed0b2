package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/project"
	"harmonium/gui/notation"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// chooseIn chooses an item of a submenu.
func (u *user) chooseIn(submenu, label string) {
	u.Helper()
	for _, parent := range items(u.window.MainMenu().Items...) {
		if parent.Label == submenu && parent.ChildMenu != nil {
			if at := slices.IndexFunc(parent.ChildMenu.Items, func(item *fyne.MenuItem) bool { return item.Label == label }); at >= 0 {
				parent.ChildMenu.Items[at].Action()
				return
			}
		}
	}
	u.Fatalf("no menu %q has %q", submenu, label)
}

// shown returns the document on show.
func (u *user) shown() *document.Document { return u.desk.Document(u.current) }

// holds checks the first table of the document on show: cells are parted by commas, and rows by semicolons.
func (u *user) holds(want string) {
	u.Helper()
	u.settle()
	var rows []string
	for _, row := range u.shown().Tables[0].All() {
		rows = append(rows, strings.TrimRight(strings.Join(row, ","), ","))
	}
	if got := strings.Join(rows, ";"); got != want {
		u.Fatalf("the table holds %q, want %q", got, want)
	}
}

func (u *user) pastes(text string) {
	clipboard().SetContent(text)
	u.choose("Paste")
}

func newWordList(t *testing.T) *user {
	u := newUser(t)
	u.addDocument(wordlist.Document("Words", nil))
	return u
}

func TestATableEditsLikeASpreadsheet(t *testing.T) {
	u := newWordList(t)
	u.types("dog\t10\ncat\t9\n\\Eg\tmany\n")
	u.holds("dog,10;cat,9;ɛg,many")
	u.sees("Row 3, column “Frequency”")
	u.keys(fyne.KeyUp, fyne.KeyRight, fyne.KeyDelete)
	u.choose("Sort by this column, upwards")
	u.holds("cat,9;dog,10;ɛg")

	u.choose("Search")
	u.types("G")
	u.sees("2 of 3 rows match")
	u.types("\n")
	u.choose("Select all")
	u.choose("Cut")
	u.holds("cat,9")
	all[*notation.Field](u)[0].Compose(func(b *notation.Buffer) { b.SelectAll(); b.Paste("") })
	u.keys(fyne.KeyDown, fyne.KeyDown, fyne.KeyHome)
	u.choose("Paste")
	u.holds("cat,9;dog,10;ɛg")
	for u.desk.History.UndoLabel() != "" {
		u.choose("Undo")
	}
	u.holds("")
}

func TestTypingIsKeptByTheJournalAndDroppedByEscape(t *testing.T) {
	u := newWordList(t)
	u.types("half")
	u.holds("half")
	u.keys(fyne.KeyEscape)
	u.holds("")
	if u.desk.History.UndoLabel() != "" {
		t.Error("cancelled typing made an undo step")
	}
}

func TestPastingIntoAnEmptyTableMindsHeadings(t *testing.T) {
	u := newWordList(t)
	u.pastes("Frequency\tWord\n3\tcat\n4\tdog\n")
	u.holds("cat,3;dog,4")
}

func TestAPlainTableIsPreviewedAndSaved(t *testing.T) {
	u := newUser(t)
	u.newProject()
	var rows strings.Builder
	for i := range 300 {
		fmt.Fprintf(&rows, "%d;w%d;1,5\r\n", i, i)
	}
	u.addImport(transfer.Import{Desk: u.desk, Kind: wordlist.Kind, Paths: []string{u.write("list.csv", "id;word;frequency\r\n"+rows.String())}})
	u.sees("This gives 300 rows")
	u.press("Import")
	u.settle()
	if row := u.shown().Tables[0].Row(299); !slices.Equal(row, []string{"w299", "1.5"}) {
		t.Fatalf("the last row is %q", row)
	}
	again, err := project.Decode("again", project.Encode(u.desk.Settle()))
	if err != nil || again.Documents[0].Tables[0].Len() != 300 {
		t.Fatal(again, err)
	}
}

func TestAProjectMayLoseAllItsData(t *testing.T) {
	u := newWordList(t)
	u.choose("Remove from the project")
	u.sees("This project is empty")
	u.choose("Undo")
	u.holds("")
}

func TestATeacherWritesAndReordersSteps(t *testing.T) {
	u := newUser(t)
	u.newProject()
	write := func(text string) {
		u.choose("Add a step…")
		all[*ui.Entry](u)[0].SetText(text)
		u.press("OK")
	}
	write("Look at the tableau.")
	u.addDocument(wordlist.Document("Words", nil))
	write("Now the words.")
	u.choose("Move this step earlier")
	p, err := project.Decode("lesson", project.Encode(u.desk.Settle()))
	if err != nil {
		t.Fatal(err)
	}
	u.take(p, project.File{})
	if u.sees("STEP 1 OF 2 Now the words."); u.shown() == nil {
		t.Error("the first step does not open the word list")
	}
	u.press("Next")
	if u.sees("Look at the tableau."); u.current != p.Tableaux[0].ID {
		t.Error("the second step does not open the tableaux")
	}
}

func TestAnAnalysisWithoutDataTakesItsLessons(t *testing.T) {
	u := newUser(t)
	u.choose("Count the words")
	u.settle()
	if p := u.desk.Settle(); len(p.Tableaux) > 0 || p.Documents[0].Table("sentences").Len() < 5000 {
		t.Errorf("the window says:\n%s", u.screen())
	}
}
