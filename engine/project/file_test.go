//go:build unix

package project_test

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
)

func wantFile(t *testing.T, path, content string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	if string(data) != content || info.Mode() != mode {
		t.Errorf("%s holds %.20q with mode %v, want %q with %v", path, data, info.Mode(), content, mode)
	}
	if litter, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*")); litter != nil {
		t.Errorf("left behind: %v", litter)
	}
}

func TestWriteFilePermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	path := filepath.Join(t.TempDir(), strings.Repeat("long", 62))
	must(t, project.WriteFile(path, []byte("new")))
	wantFile(t, path, "new", 0o644)
	for _, mode := range []fs.FileMode{0o600, 0o664} {
		must(t, os.Chmod(path, mode))
		must(t, project.WriteFile(path, []byte("again")))
		wantFile(t, path, "again", mode)
	}
	must(t, os.Chmod(path, 0o444))
	wantError(t, project.WriteFile(path, []byte("refused")), "read-only")
	wantFile(t, path, "again", 0o444)
}

func TestWriteFileFollowsLinks(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	must(t, os.Symlink("target", link))
	for _, content := range []string{"made", "replaced"} {
		must(t, project.WriteFile(link, []byte(content)))
		wantFile(t, filepath.Join(dir, "target"), content, 0o644)
	}
	must(t, os.Symlink("loop", filepath.Join(dir, "loop")))
	wantError(t, project.WriteFile(filepath.Join(dir, "loop"), nil), "circle")
}

func TestFailedSavesLeaveTheOldFileWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.harmonium")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	p := project.New("", grid(100, 2, "A"))

	wantError(t, project.Save(path, edit(p, func(d *tableau.Draft) { d.SetMarks(0, 0, 0, math.NaN(), "") })), "would not open again")
	wantFile(t, path, "old", 0o600)

	// A limit on the size of files stands in for a full disk.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: limit.Max}))
	err := project.Save(path, p)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	wantError(t, err, "nothing was changed: file too large")
	wantFile(t, path, "old", 0o600)

	must(t, project.Save(path, p))
	loaded, err := project.Load(path)
	must(t, err)
	wantProject(t, p, loaded)
}

func TestFileErrorsArePlain(t *testing.T) {
	dir := t.TempDir()
	wantError(t, project.WriteFile(dir, nil), "is a folder")
	wantError(t, project.WriteFile(filepath.Join(dir, "absent", "p"), nil), "its folder does not exist")
	_, err := project.Load(dir)
	wantError(t, err, "is a folder")
	_, err = project.Load(filepath.Join(dir, "absent"))
	wantError(t, err, "no such file")
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is hidden")
	}
	huge := filepath.Join(dir, "huge")
	must(t, os.WriteFile(huge, nil, 0o600))
	must(t, os.Truncate(huge, project.MaxFileSize+1))
	_, err = project.Load(huge)
	wantError(t, err, "larger than 512 MB")
}

func TestSavingSweepsUpAfterKilledPrograms(t *testing.T) {
	dir := t.TempDir()
	ages := map[string]time.Duration{".harmonium-old.tmp": 2 * time.Hour, ".harmonium-busy.tmp": 0, ".other.tmp": 2 * time.Hour}
	for name, age := range ages {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		must(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now().Add(-age)))
	}
	must(t, project.Save(filepath.Join(dir, "p"), project.New("", tableau.Blank())))
	for name := range ages {
		if _, err := os.Stat(filepath.Join(dir, name)); (err != nil) != (name == ".harmonium-old.tmp") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
