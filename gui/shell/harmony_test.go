package shell

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/analysis/harmonic"
	"harmonium/gui/netdraw"
)

func newDrawing(t *testing.T) (*user, *netdraw.Editor) {
	u := newUser(t)
	u.addDocument(harmonic.Sketch{}.Into(harmonic.Kind.New()))
	u.settle()
	return u, all[*netdraw.Editor](u)[0]
}

func (u *user) sketch() harmonic.Sketch {
	u.Helper()
	s, err := harmonic.Read(u.shown())
	if err != nil {
		u.Fatal(err)
	}
	return s
}

func TestANetworkIsDrawnFromTheKeyboard(t *testing.T) {
	u, _ := newDrawing(t)
	u.types("nnn l[")
	u.keys(fyne.KeyReturn)
	u.types("-2.5\n")
	u.holds("C,B,-2.5")
	u.types("]")
	u.keys(fyne.KeyReturn)
	u.types("B")
	u.sees("Another unit is called “B”")
	u.types("ee\n 3\n")
	u.settle()
	u.sees("its Harmony is 3")
	if got := fmt.Sprint(u.sketch().Units[0].Name, u.sketch().Units[2].Setting); got != "Bee1" {
		t.Errorf("the units are %v", u.sketch().Units)
	}
	u.types("]")
	u.keys(fyne.KeyDelete)
	u.holds("")
	u.desk.History.Undo()
	u.holds("C,B,-2.5")
}

func TestANetworkIsDrawnWithTheMouse(t *testing.T) {
	u, drawing := newDrawing(t)
	press := func(x, y float32, modifier fyne.KeyModifier) {
		drawing.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y)}, Button: desktop.MouseButtonPrimary, Modifier: modifier})
	}
	for _, x := range []float32{200, 400} {
		drawing.DoubleTapped(&fyne.PointEvent{Position: fyne.NewPos(x, 200)})
	}
	press(200, 200, fyne.KeyModifierShift)
	press(400, 200, 0)
	u.holds("A,B,1")

	before := u.sketch().Units[1]
	press(400, 200, 0)
	for _, y := range []float32{250, 300} {
		drawing.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(400, y)}})
	}
	drawing.DragEnd()
	if after := u.sketch().Units[1]; after.X != before.X || after.Y <= before.Y {
		t.Errorf("dragged down from %v, it is at %v", before, after)
	}
	if u.desk.History.Undo(); u.sketch().Units[1] != before {
		t.Errorf("one undo leaves it at %v", u.sketch().Units[1])
	}
	press(300, 200, 0)
	u.press("Delete")
	u.holds("")
}
