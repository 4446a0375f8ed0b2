// Package reference finds the published data sets that tests compare results
// with. Their licences keep them out of the repository, so a test that needs
// one is skipped where they are not to hand.
package reference

import (
	"os"
	"path/filepath"
	"testing"
)

// Variable is the environment variable that names the directory of reference data.
const Variable = "HARMONIUM_REFERENCE_DATA"

// Path returns the location of a reference file or directory, given its
// slash-separated name such as "tableaux/manifest.tsv". It skips the test if
// no reference data is configured, and fails it if the data lacks that name.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv(Variable)
	if dir == "" {
		tb.Skipf("needs the reference file %s: set %s to the directory of reference data", name, Variable)
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Fatalf("%s is set, but the reference data is incomplete: %v", Variable, err)
	}
	return path
}
