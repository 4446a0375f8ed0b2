package project_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func wantProject(t *testing.T, want, got *project.Project) {
	t.Helper()
	if diff := cmp.Diff(want, got, same); diff != "" {
		t.Error(diff)
	}
}

func abandoned(t *testing.T, dir string, want int) []project.Recovery {
	t.Helper()
	found, err := project.Abandoned(dir)
	must(t, err)
	if len(found) != want {
		t.Fatalf("found %v, want %d abandoned journals", found, want)
	}
	return found
}

func journals(dir string) []string {
	found, _ := filepath.Glob(filepath.Join(dir, "*.journal"))
	return found
}

const (
	windowDir  = "HARMONIUM_TEST_JOURNAL"
	oddTitle   = "Two\nlines, \"quoted\" at 100%"
	lastTyping = "half a wo"
)

var oddFile = project.FileOf(`/My files\ŋ.harmonium`, []byte("as it was saved"))

// TestMain lets the test binary play a window that is killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(windowDir)
	if dir == "" {
		os.Exit(m.Run())
	}
	journal := project.NewJournal(dir, func(err error) { panic(err) })
	last := project.New(oddTitle, tableau.Blank())
	last.About = lastTyping
	journal.Record(last, oddFile)
	for journals(dir) == nil {
		time.Sleep(10 * time.Millisecond)
	}
	fmt.Println("written")
	_, _ = io.ReadAll(os.Stdin)
	journal.Discard()
}

func TestAKilledWindowIsOfferedBack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "recovery")
	abandoned(t, dir, 0)
	self, err := os.Executable()
	must(t, err)
	window := exec.CommandContext(t.Context(), self)
	window.Env = append(os.Environ(), windowDir+"="+dir)
	stdin, err := window.StdinPipe()
	must(t, err)
	defer stdin.Close()
	stdout, err := window.StdoutPipe()
	must(t, err)
	must(t, window.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	abandoned(t, dir, 0)

	must(t, window.Process.Kill())
	_ = window.Wait() // reports the kill
	r := abandoned(t, dir, 1)[0]
	p, err := r.Load()
	must(t, err)
	if r.Title != oddTitle || r.File != oddFile || r.Time.IsZero() || p.About != lastTyping {
		t.Errorf("got %+v with %q", r, p.About)
	}
	heir := project.NewJournal(dir, func(err error) { t.Error(err) })
	must(t, heir.Adopt(r))
	abandoned(t, dir, 0)
	must(t, heir.Close())
	must(t, abandoned(t, dir, 1)[0].Discard())
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestJournalKeepsUpWithEdits(t *testing.T) {
	dir := t.TempDir()
	journal := project.NewJournal(dir, func(err error) { t.Error(err) })
	p := decode(t, fixture(t, "format-1"))
	// Most of these change an input's text without changing the input.
	for _, change := range []func(*tableau.Draft){
		func(*tableau.Draft) {},
		func(d *tableau.Draft) { d.Inputs = append(d.Inputs, d.NewInput("new")) },
		func(d *tableau.Draft) { d.Languages[0].Name = "Flemish" },
		func(d *tableau.Draft) { d.SetMarks(1, 0, 2, 3, "") },
		func(d *tableau.Draft) { d.Languages = append(d.Languages, tableau.NewLanguage("English", 3)) },
		func(d *tableau.Draft) { d.RenameConstraint(0, "*D") },
	} {
		p = edit(p, change)
		journal.Record(p, project.File{})
		must(t, journal.Flush())
		written, err := project.Load(journals(dir)[0])
		must(t, err)
		wantProject(t, p, written)
	}
	journal.Record(p.WithTitle("last"), project.File{})
	must(t, journal.Close())
	journal.Record(p.WithTitle("too late"), project.File{})
	must(t, journal.Flush())
	if r := abandoned(t, dir, 1)[0]; r.Title != "last" {
		t.Errorf("closing left %q", r.Title)
	}
}

func TestDiscardLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	journal := project.NewJournal(dir, func(err error) { t.Error(err) })
	for range 2 {
		journal.Record(project.New("written", tableau.Blank()), project.File{})
		must(t, journal.Flush())
		abandoned(t, dir, 0)
		journal.Record(project.New("pending", tableau.Blank()), project.File{})
		journal.Discard()
	}
	must(t, journal.Close())
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestJournalReportsFailureAndTriesAgain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "recovery")
	must(t, os.WriteFile(dir, nil, 0o600))
	failures := make(chan error)
	journal := project.NewJournal(dir, func(err error) { failures <- err })
	journal.Record(project.New("work", tableau.Blank()), project.File{})
	wantError(t, <-failures, "not being autosaved")
	must(t, os.Remove(dir))
	must(t, <-failures) // with no further edit
	if len(journals(dir)) != 1 {
		t.Error("the journal was not written")
	}
	must(t, journal.Close())
	abandoned(t, dir, 1)
}

func BenchmarkJournal(b *testing.B) {
	for _, shape := range [][2]int{{10_000, 10}, {1, 100_000}} {
		b.Run(fmt.Sprintf("%dx%d", shape[0], shape[1]), func(b *testing.B) {
			journal := project.NewJournal(b.TempDir(), func(err error) { b.Error(err) })
			p := project.New("", grid(shape[0], shape[1], "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"))
			for b.Loop() {
				p = edit(p, func(d *tableau.Draft) { d.Candidate(0, 0).Marks[0]++ })
				journal.Record(p, project.File{})
				must(b, journal.Flush())
			}
			must(b, journal.Close())
		})
	}
}
