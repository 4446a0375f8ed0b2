package shell

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"harmonium/engine/analysis/connectionist"
	"harmonium/gui/patterns"
	"harmonium/gui/transfer"
)

func TestXORIsBuiltByHandFromTheKeyboard(t *testing.T) {
	u := newUser(t)
	u.addDocument(connectionist.NetworkKind.New())
	u.settle()
	u.sees("computes AND")
	u.types("] ] ]-0.5\n")
	u.settle()
	u.sees("computes OR")
	u.sees("step(1.5) = 1")

	// The third unit is now the first hidden one. The biases come next, and then the weights.
	u.press("+ Hidden")
	for _, number := range []string{"-0.5", "-1.5", "-0.5", "1", "1", "1", "1", "1", "-1"} {
		u.types(number + "\n]")
	}
	u.settle()
	u.sees("computes XOR")
	u.desk.History.Undo()
	u.settle()
	u.sees("computes OR")
}

func TestPatternsAreClickedOntoAPlane(t *testing.T) {
	u := newUser(t)
	u.addDocument(connectionist.PatternsKind.New())
	u.settle()
	u.sees("are linearly separable")
	plane := all[*patterns.Plane](u)[0]
	click := func() {
		u.desk.Canvas.Capture()
		test.TapAt(plane, fyne.NewPos(130, 230))
		u.settle()
	}
	click()
	u.sees("5 patterns of 2 inputs and 1 target. The patterns are not")
	click()
	u.sees("5 patterns of 2 inputs and 1 target. The patterns are linearly")
	u.press("Erase")
	click()
	u.press("+ Input")
	u.press("+ Target")
	u.settle()
	u.sees("4 patterns of 3 inputs and 2 targets")
}

func TestAPatternFileAsksWhichColumnIsTheTarget(t *testing.T) {
	u := newUser(t)
	path := u.write("vowels.csv", "F1,vowel,F2\n300,i,2300\n700,a,1300\n320,u,800\n")
	u.addImport(transfer.Import{Desk: u.desk, Paths: []string{path}, Kind: connectionist.PatternsKind})
	u.settle()
	u.sees("3 patterns of 4 inputs and 1 target")
	u.press("Import")
	u.settle()
	if columns := u.shown().Table(connectionist.PatternsTable).Columns; len(columns) != 5 || columns[1] != "vowel i" {
		t.Errorf("the columns are %v", columns)
	}
}
