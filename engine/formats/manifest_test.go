package formats_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/reference"
)

func size(set *tableau.Set) string {
	return fmt.Sprintf("%dx%dx%d", len(set.Inputs), set.Size(), len(set.Constraints))
}

// sizedFiles returns the manifest's files that have a stated size.
func sizedFiles(t *testing.T) map[string]string {
	manifest, err := os.ReadFile(reference.Path(t, "tableaux/manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	sizes := map[string]string{}
	for line := range strings.Lines(string(manifest)) {
		if row := table.Split(line)[0]; row[2] != "" && row[0] != "file" {
			sizes[row[0]] = row[2]
		}
	}
	return sizes
}

func readReference(t testing.TB, options formats.Options, names ...string) *formats.Reading {
	t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, reference.Path(t, "tableaux/"+name))
	}
	reading, err := formats.ReadPaths(options, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestManifestSizes(t *testing.T) {
	for name, want := range sizedFiles(t) {
		t.Run(name, func(t *testing.T) {
			reading := readReference(t, formats.Options{}, name)
			t.Log(reading.Format, reading.Notes)
			if got := size(reading.Set); got != want {
				t.Errorf("size %s, want %s", got, want)
			}
		})
	}
}
