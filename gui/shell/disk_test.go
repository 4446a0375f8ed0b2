//go:build linux

package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"harmonium/engine/project"
)

// obstacles keep a folder from being written to, until they are lifted.
var obstacles = map[string]func(u *user, folder string) (cause string, lift func()){
	// A limit on the size of files stands in for a full disk.
	"full": func(u *user, _ string) (string, func()) {
		var limit syscall.Rlimit
		u.must(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		u.must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 20, Max: limit.Max}))
		return "file too large", func() { u.must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }
	},
	"read-only": func(u *user, folder string) (string, func()) {
		u.must(os.MkdirAll(folder, 0o700))
		u.must(os.Chmod(folder, 0o500))
		return "you do not have permission", func() { u.must(os.Chmod(folder, 0o700)) }
	},
}

// withEachObstacle runs a test in a process of its own, since it changes the
// limits of that, and as an ordinary user, since root may write anywhere.
func withEachObstacle(t *testing.T, test func(u *user, block func(folder string) (cause string, lift func()))) {
	const inside, nobody = "HARMONIUM_TEST_OBSTACLES", 65534
	if os.Getenv(inside) == "" {
		self, err := os.Executable()
		if err != nil {
			t.Fatal(err)
		}
		child := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inside+"=1", "TMPDIR=/tmp", "GOTMPDIR=")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	if os.Geteuid() == 0 {
		if err := syscall.Setuid(nobody); err != nil {
			t.Fatal(err)
		}
	}
	for name, obstacle := range obstacles {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			test(u, func(folder string) (string, func()) { return obstacle(u, folder) })
		})
	}
}

func TestASaveThatFails(t *testing.T) {
	withEachObstacle(t, func(u *user, block func(string) (string, func())) {
		path, elsewhere := u.openSaved(), filepath.Join(u.folder, "elsewhere.harmonium")
		cause, lift := block(filepath.Dir(path))
		u.retype("mine")
		u.choose("Close project")
		u.press("Save")
		u.sees(cause)
		u.press("Try again")
		u.sees("The project was not saved")
		lift()
		u.finds(path, "pat")
		u.press("Save somewhere else…")
		u.types(elsewhere + "\n")
		u.sees("New tableau") // the closing goes on
		u.finds(elsewhere, "mine")
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
			u.Errorf("left behind: %v", files)
		}
	})
}

func TestAnExportThatFails(t *testing.T) {
	withEachObstacle(t, func(u *user, block func(string) (string, func())) {
		folder := filepath.Dir(u.openSaved())
		for name, begin := range map[string]func(){
			"handout.docx": func() { u.choose("Export for a paper or slide…"); u.press("Save…") },
			"data.OTGrammar": func() {
				u.choose("Praat grammar and pair distribution…")
				if u.settle(); strings.Contains(u.screen(), "cannot hold") {
					u.press("Export anyway…")
				}
			},
		} {
			u.write("course/"+name, "precious")
			cause, lift := block(folder)
			begin()
			u.types(filepath.Join(folder, name) + "\n")
			u.press("Replace")
			u.sees(cause)
			lift()
			u.press("Save somewhere else…")
			u.types(filepath.Join(u.folder, name) + "\n")
			if u.read(name) == "" || u.read("course/"+name) != "precious" {
				u.Errorf("%s was not exported, or the old one was harmed", name)
			}
		}
	})
}

func TestAJournalThatFails(t *testing.T) {
	withEachObstacle(t, func(u *user, block func(string) (string, func())) {
		path := u.openSaved()
		u.retype("early")
		u.must(u.journal.Flush())
		cause, lift := block(u.recovery)
		u.types("mi")
		warned := func() bool { return strings.Contains(u.screen(), "not being autosaved") }
		u.until("the warning", warned)
		u.sees(cause)
		u.types("ne") // it does not take the keyboard
		journals, _ := filepath.Glob(filepath.Join(u.recovery, "*.journal"))
		u.finds(journals[0], "early")
		lift()
		u.press("Save now")
		u.finds(path, "mine")
		u.until("the warning to go", func() bool { return !warned() })
		u.must(u.Stopped())
		if left, _ := project.Abandoned(u.recovery); left != nil {
			u.Error("saved work would be offered back")
		}
	})
}
