package engine_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// forbidden returns what a part of the engine must not import.
func forbidden(part string) []string {
	window := []string{"fyne.io/", "harmonium/gui", "harmonium/cmd"}
	switch part {
	case "analysis":
		return window
	case "project", "formats", "report", "manual":
		return append(window, "harmonium/engine/analysis")
	}
	// All the rest are models and plain data.
	return append(window, "harmonium/engine/analysis", "harmonium/engine/report", "harmonium/engine/formats", "harmonium/engine/project")
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		part, _, _ := strings.Cut(path, "/")
		for _, spec := range file.Imports {
			if slices.ContainsFunc(forbidden(part), func(prefix string) bool { return strings.HasPrefix(spec.Path.Value[1:], prefix) }) {
				t.Errorf("engine/%s imports %s", path, spec.Path.Value)
			}
		}
		checked++
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
