package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/report/tableaux"
	"harmonium/gui/grid"
	"harmonium/gui/ui"
)

// user works a window through Fyne's test driver, as a person would.
type user struct {
	testing.TB
	*Shell
	// queue stands in for Fyne's own, which the test driver lacks.
	queue  chan func()
	folder string
}

func newUser(tb testing.TB) *user { return newUserIn(tb, tb.TempDir()) }

func newUserIn(tb testing.TB, folder string) *user {
	u := &user{TB: tb, queue: make(chan func(), 1<<16), folder: folder}
	u.Shell = New(test.NewApp(), filepath.Join(folder, "recovery"), func(f func()) { u.queue <- f })
	u.desk.OnPanic = func(err error) { tb.Error(err) }
	u.window.Resize(fyne.NewSize(1360, 760))
	ui.Preferences().Used(ui.RecentFolders, folder)
	tb.Cleanup(func() {
		u.closeProject()
		u.settle()
		if err := u.Stopped(); err != nil {
			tb.Error(err)
		}
	})
	u.settle() // the gallery is filled in after the first frame
	return u
}

// until runs what the background hands over until a condition holds.
func (u *user) until(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); {
		select {
		case f := <-u.queue:
			f()
		case <-time.After(time.Millisecond):
			if time.Now().After(deadline) {
				u.Fatalf("gave up waiting for %s; the window says:\n%s", what, u.screen())
			}
		}
	}
}

func (u *user) settle() {
	u.Helper()
	u.until("the background work", func() bool { return u.desk.Idle() && len(u.queue) == 0 })
}

func walk(o fyne.CanvasObject, visit func(fyne.CanvasObject)) {
	if !o.Visible() {
		return
	}
	visit(o)
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		walk(child, visit)
	}
}

// all returns the objects of a type that can be reached: those of the top dialog, if there is one.
func all[T fyne.CanvasObject](u *user) []T {
	root := u.desk.Canvas.Overlays().Top()
	if root == nil {
		root = u.window.Content()
	}
	var found []T
	walk(root, func(o fyne.CanvasObject) {
		if t, ok := o.(T); ok {
			found = append(found, t)
		}
	})
	return found
}

// screen returns the words in the window.
func (u *user) screen() string {
	var b strings.Builder
	for _, t := range all[*ui.Text](u) {
		b.WriteString(t.Text.String() + "\n")
	}
	for _, r := range all[*ui.ReportView](u) {
		b.WriteString(export.Text(report.Report{Blocks: r.Blocks()}))
	}
	return b.String()
}

func (u *user) sees(text string) {
	u.Helper()
	idle := func() bool { return u.desk.Idle() && len(u.queue) == 0 }
	shown := func() bool { return strings.Contains(strings.Join(strings.Fields(u.screen()), " "), text) }
	if u.until(text, func() bool { return shown() || idle() }); !shown() {
		u.Fatalf("the window does not say %q:\n%s", text, u.screen())
	}
}

func (u *user) press(label string) {
	u.Helper()
	for _, b := range all[*ui.Button](u) {
		if strings.TrimSuffix(b.Label.Text.String(), " ▾") == label {
			test.Tap(b)
			return
		}
	}
	u.Fatalf("there is no button %q:\n%s", label, u.screen())
}

func items(menus ...*fyne.Menu) []*fyne.MenuItem {
	var found []*fyne.MenuItem
	for _, menu := range menus {
		for _, item := range menu.Items {
			if found = append(found, item); item.ChildMenu != nil {
				found = append(found, items(item.ChildMenu)...)
			}
		}
	}
	return found
}

func (u *user) choose(label string) {
	u.Helper()
	for _, item := range items(u.window.MainMenu().Items...) {
		if item.Label == label {
			item.Action()
			return
		}
	}
	u.Fatalf("no menu has %q", label)
}

func (u *user) types(text string) {
	for _, r := range text {
		if key, ok := map[rune]fyne.KeyName{'\t': fyne.KeyTab, '\n': fyne.KeyReturn}[r]; ok {
			u.keys(key)
		} else if focused := u.refocus(); focused != nil {
			focused.TypedRune(r)
		}
	}
}

func (u *user) keys(names ...fyne.KeyName) {
	for _, name := range names {
		if focused := u.desk.Canvas.Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: name})
		} else {
			u.typedKey(&fyne.KeyEvent{Name: name})
		}
	}
}

func (u *user) shifted(names ...fyne.KeyName) {
	if keyable, ok := u.desk.Canvas.Focused().(desktop.Keyable); ok {
		keyable.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
		u.keys(names...)
		keyable.KeyUp(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	}
}

func (u *user) grid() *grid.Grid { return all[*grid.Grid](u)[0] }

func (u *user) click(x, y float32) { test.TapAt(u.grid(), fyne.NewPos(x, y)) }

func (u *user) drag(g *grid.Grid, from, to fyne.Position) {
	g.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
	g.DragEnd()
}

func (u *user) set() *tableau.Set { return u.desk.Set(u.document) }

// shows checks the tableaux as a page would print them: a row to a line, with
// | for a solid line, ¦ for a dashed one and # for shading.
func (u *user) shows(want string) {
	u.Helper()
	if got := u.tableaux(); got != strings.TrimSpace(strings.ReplaceAll(want, "\t", "")) {
		u.Fatalf("the tableaux are\n%s\nwant\n%s", got, strings.ReplaceAll(want, "\t", ""))
	}
}

func (u *user) tableaux() string {
	var lines []string
	for i := range u.set().Inputs {
		t := tableaux.Build(u.set(), i, u.grid().Options)
		line := t.Input.String()
		for _, c := range t.Columns {
			line += map[bool]string{false: "|", true: "¦"}[c.Left == report.Dashed] + c.Head.String()
		}
		lines = append(lines, line)
		for _, row := range t.Rows {
			line = row.Hand.Symbol() + row.Form.String()
			for _, cell := range row.Cells {
				line += "|" + cell.Text.String() + map[bool]string{true: "#"}[cell.Shaded]
			}
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (u *user) write(name, content string) string {
	u.Helper()
	path := filepath.Join(u.folder, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		u.Fatal(err)
	}
	return path
}

func (u *user) read(name string) string {
	u.Helper()
	u.settle()
	data, err := os.ReadFile(filepath.Join(u.folder, name))
	if err != nil {
		u.Fatal(err)
	}
	return string(data)
}

const codas = "\t\t\tMax\tNoCoda\tDep\npat\tpa\t1\t1\t\t\n\tpat\t\t\t1\t\n\tpati\t\t\t\t1\n"

// openCodas opens a small file whose ranking gives the wrong winner.
func (u *user) openCodas() {
	u.Open(u.write("codas.txt", codas))
	u.settle()
}

func clipboard() fyne.Clipboard { return fyne.CurrentApp().Clipboard() }

const pointer = desktop.PointerCursor

func mouseAt(x, y float32) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y)}}
}

func allGrids(u *user) []*grid.Grid { return all[*grid.Grid](u) }
