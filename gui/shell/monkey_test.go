package shell

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"harmonium/engine/project"
	"harmonium/gui/ui"
	"harmonium/projects"
)

// paint draws the window's own pictures, which is where its geometry is used.
func (u *user) paint() {
	for _, r := range all[*canvas.Raster](u) {
		if size := r.Size(); size.Height > 100 {
			r.Generator(int(size.Width), int(size.Height))
		}
	}
}

// TestRandomUse presses keys and buttons at random. Nothing may panic, the
// project must always be fit to save, and undoing must lead back to the start.
func TestRandomUse(t *testing.T) {
	for seed := range uint64(monkeySeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			u, random := newUser(t), rand.New(rand.NewPCG(seed, 0))
			u.press(pick(random, projects.All()[:3]).Title)
			if seed%3 == 1 {
				u.window.Resize(fyne.NewSize(900, 600)) // so narrow that names stand upright
			}
			history := u.desk.History
			start := project.Encode(history.Current())
			for range 400 {
				u.actAtRandom(random)
				for len(u.queue) > 0 {
					(<-u.queue)()
				}
				u.paint()
				if _, err := project.Decode("the project", project.Encode(history.Current())); err != nil {
					t.Fatal(err)
				}
			}
			for u.desk.Settle(); history.Undo(); {
				u.paint()
			}
			if !bytes.Equal(start, project.Encode(history.Current())) {
				t.Error("undoing everything did not restore the project")
			}
		})
	}
}

const monkeySeeds = 6

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (u *user) actAtRandom(random *rand.Rand) {
	keys := []fyne.KeyName{up, down, down, left, right, right, escape, fyne.KeyTab, fyne.KeyReturn, fyne.KeyHome, fyne.KeyEnd, fyne.KeyPageDown, fyne.KeyDelete, fyne.KeyF2}
	point := func() fyne.Position { return fyne.NewPos(float32(random.IntN(800)), float32(random.IntN(400))) }
	grids := allGrids(u)
	switch n := random.IntN(20); {
	case u.desk.Canvas.Overlays().Top() != nil && n < 10:
		u.keys(fyne.KeyReturn)
	case u.desk.Canvas.Overlays().Top() != nil:
		ui.CloseTopDialog(u.desk.Canvas)
	case len(grids) == 0 && n < 5:
		u.Show(u.document)
	case n < 5:
		u.keys(pick(random, keys))
	case n < 7:
		u.shifted(pick(random, keys))
	case n < 10:
		u.types(pick(random, []string{"*", "2", "-", ".5", "a", `\E`, " ", "̃", "x\t", "1\n", "AVeryLongConstraintName\t"}))
	case n < 12 && len(grids) > 0:
		g, at := pick(random, grids), point()
		g.MouseMoved(mouseAt(at.X, at.Y))
		test.TapAt(g, at)
	case n < 13 && len(grids) > 0:
		u.drag(pick(random, grids), point(), point())
	case n < 14:
		clipboard().SetContent(pick(random, []string{"", "1", "a\t1\t2\nb\t*\n", "1\t2\t3\t4\t5\t6\t7\n\n2", "p\nq\nr\n", codas}))
		u.choose("Paste")
	case n < 15:
		if b := pick(random, all[*ui.Button](u)); !strings.HasPrefix(b.Label.Text.String(), "Learn") {
			test.Tap(b)
		}
	default:
		menus := u.window.MainMenu().Items
		commands := slices.DeleteFunc(items(menus[1], menus[2]), func(i *fyne.MenuItem) bool { return i.Action == nil || i.Label == "Open in Word" })
		pick(random, commands).Action()
	}
}
