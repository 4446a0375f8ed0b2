package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// openSaved opens a small project from a folder of its own, and returns its path.
func (u *user) openSaved() string {
	u.openCodas()
	u.must(os.Mkdir(filepath.Join(u.folder, "course"), 0o777))
	path := filepath.Join(u.folder, "course", "codas.harmonium")
	u.choose("Save as…")
	u.types(path + "\n")
	u.settle()
	return path
}

// retype changes the first input.
func (u *user) retype(form string) {
	u.desk.Edit(u.document, "Typing", func(d *tableau.Draft) { d.Input(0).Form = styled.Text(form) })
}

// finds checks the first input of a project file.
func (u *user) finds(path, form string) {
	u.Helper()
	u.settle()
	p, err := project.Load(path)
	if u.must(err); p.Tableaux[0].Set.Inputs[0].Form.String() != form {
		u.Errorf("%s has %q, want %q", path, p.Tableaux[0].Set.Inputs[0].Form, form)
	}
}

// editElsewhere changes a file as a program that syncs folders may: with the same size and time.
func (u *user) editElsewhere(path string) {
	info, err := os.Stat(path)
	u.must(err)
	data, err := os.ReadFile(path)
	u.must(err)
	u.must(os.WriteFile(path, []byte(strings.Replace(string(data), `"pat"`, `"kit"`, 1)), 0o644))
	u.must(os.Chtimes(path, info.ModTime(), info.ModTime()))
}

func TestAFileChangedByAnotherProgram(t *testing.T) {
	for choice, check := range map[string]func(u *user, path string){
		"Cancel": func(u *user, path string) {
			u.sees("Unsaved changes")
			u.finds(path, "kit")
		},
		"Save as…": func(u *user, path string) {
			u.types("mine\n")
			u.finds(path, "kit")
			u.finds(filepath.Join(filepath.Dir(path), "mine.harmonium"), "mine")
		},
		"Replace it": func(u *user, path string) {
			u.finds(path, "mine")
			aside, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "codas (replaced *"))
			u.sees(filepath.Base(aside[0]))
			u.finds(aside[0], "kit")
		},
		"Load that version": func(u *user, path string) {
			if u.settle(); u.set().Inputs[0].Form != "kit" || u.desk.History.Dirty() {
				u.Error("the other version was not loaded")
			}
			u.choose("Undo")
			u.choose("Save")
			u.finds(path, "mine")
		},
	} {
		t.Run(choice, func(t *testing.T) {
			u := newUser(t)
			path := u.openSaved()
			u.retype("mine")
			u.editElsewhere(path)
			u.choose("Save")
			u.sees("The file has changed on disk")
			u.press(choice)
			check(u, path)
		})
	}
}

func TestComingBackToAChangedOrMissingFile(t *testing.T) {
	u := newUser(t)
	path := u.openSaved()
	u.must(os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
	u.checkFile()
	if u.settle(); u.desk.History.Dirty() {
		t.Error("a new time alone was taken for a change")
	}
	u.editElsewhere(path)
	u.checkFile()
	u.sees("Another program or window has changed “codas.harmonium”")
	u.sees("Unsaved changes")
	u.press("Load that version")
	u.settle()
	u.must(os.Remove(path))
	u.checkFile()
	u.sees("is no longer in its folder")
	u.press("Save it again")
	if u.finds(path, "kit"); strings.Contains(u.screen(), "Warning") {
		t.Errorf("the warning stays:\n%s", u.screen())
	}
}

func TestTwoWindowsOnOneFile(t *testing.T) {
	first := newUser(t)
	path := first.openSaved()
	first.retype("first")
	first.must(first.journal.Flush())

	second := newUserIn(t, first.folder)
	second.Start(path) // which must not offer the journal of a window that is open
	second.sees("Saved")
	second.retype("second")
	first.choose("Save")
	first.finds(path, "first")
	second.choose("Close project")
	second.press("Save")
	second.sees("The file has changed on disk")
	second.press("Save as…")
	second.types(filepath.Join(filepath.Dir(path), "second\n"))
	second.sees("New tableau")
	second.finds(path, "first")
	second.finds(filepath.Join(filepath.Dir(path), "second.harmonium"), "second")
}

func TestRecoveredWorkKnowsItsFile(t *testing.T) {
	u := newUser(t)
	path := u.openSaved()
	u.retype("mine")
	u.must(u.Stopped())
	u.editElsewhere(path)

	again := newUserIn(t, u.folder)
	again.Start()
	again.settle()
	again.press("Recover")
	again.sees("Another program or window has changed")
	again.choose("Save")
	again.sees("The file has changed on disk")
	again.finds(path, "kit")
}

func TestClosingWaitsForASave(t *testing.T) {
	u := newUser(t)
	path := u.openSaved()
	u.retype("one")
	u.choose("Save")
	u.retype("two")
	u.choose("Save")
	u.choose("Close project")
	u.sees("New tableau")
	u.finds(path, "two")
}

func TestASaveThatHadToWaitLeavesTypingAlone(t *testing.T) {
	u := newUser(t)
	path := u.openSaved()
	u.choose("Save")
	u.types("one")
	u.choose("Save")
	u.types("tw")
	u.finds(path, "one")
	u.types("o")
	u.choose("Save")
	u.finds(path, "two")
}
