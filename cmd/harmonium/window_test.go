//go:build window

package main

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/project"
	"harmonium/gui/xvfb"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// hasDialog reports whether the window is dimmed.
func hasDialog(screen *xvfb.Screen) bool {
	colour := screen.Colour(image.Pt(20, 600))
	return colour&0xff < 0xe0 && colour != 0
}

// TestRealWindow drives bin/harmonium: it opens a file, drags a column and
// saves, is killed in the middle of an edit, and gives that edit back.
func TestRealWindow(t *testing.T) {
	folder := t.TempDir()
	source, saved := filepath.Join(folder, "codas.txt"), filepath.Join(folder, "codas.harmonium")
	must(t, os.WriteFile(source, []byte("\t\t\tMax\tNoCoda\tDep\npat\tpa\t1\t1\t\t\n\tpat\t\t\t1\t\n\tpati\t\t\t\t1\n"), 0o644))
	screen, err := xvfb.Start(folder)
	must(t, err)
	defer screen.Stop()
	dimmed := func() bool { return hasDialog(screen) }
	verdict := image.Pt(978, 80)
	const wrong, right = 0xc24e1c, 0x1b7f5c

	kill, err := screen.Run("../../bin/harmonium", source)
	must(t, err)
	defer kill()
	must(t, screen.UntilColour(verdict, wrong))
	must(t, screen.Do(strings.Fields("mousemove 455 100 sleep 0.2 mousedown 1 sleep 0.2 mousemove 490 100 sleep 0.2 mousemove 650 100 sleep 0.2 mouseup 1")...))
	must(t, screen.UntilColour(verdict, right))
	must(t, screen.Do("key", "ctrl+s"))
	must(t, xvfb.Until(dimmed))
	must(t, screen.Do("type", saved))
	must(t, screen.Do("key", "Return"))
	var p *project.Project
	must(t, xvfb.Until(func() bool { p, err = project.Load(saved); return err == nil }))
	if order := p.Tableaux[0].Set.Languages[0].Ranking.Order(); !slices.Equal(order, []int{1, 2, 0}) {
		t.Fatalf("the saved ranking is %v, want NoCoda, Dep, Max", order)
	}

	must(t, screen.Do("key", "Home"))
	must(t, screen.Do("type", `b\Ed`))
	must(t, xvfb.Until(func() bool {
		journals, _ := filepath.Glob(filepath.Join(folder, "fyne", "*", "recovery", "*.journal"))
		return slices.ContainsFunc(journals, func(path string) bool {
			text, _ := os.ReadFile(path)
			return strings.Contains(string(text), "bɛd")
		})
	}))
	kill()

	kill, err = screen.Run("../../bin/harmonium")
	must(t, err)
	defer kill()
	must(t, xvfb.Until(dimmed))
	must(t, screen.Do("key", "Return"))
	must(t, screen.UntilColour(verdict, right))
	must(t, screen.Do("key", "ctrl+s"))
	must(t, xvfb.Until(func() bool {
		p, err = project.Load(saved)
		return err == nil && p.Tableaux[0].Set.Inputs[0].Form == "bɛd"
	}))
}
