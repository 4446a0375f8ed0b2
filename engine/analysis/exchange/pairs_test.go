package exchange

import (
	"os"
	"path/filepath"
	"testing"

	"harmonium/engine/formats"
)

func TestALearnerFileBringsTheFeaturesOfItsName(t *testing.T) {
	name := filepath.Join(t.TempDir(), "verbs")
	for extension, text := range map[string]string{".in": "Input forms:\nta\ttad\n", ".fea": "ASCII\tSeg.\tvoice\n\t\tvoi\n1\tt\t0\n2\td\t1\n3\ta\t1\n"} {
		if err := os.WriteFile(name+extension, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	opened, err := OpenPaths(formats.Options{}, name+".in")
	if err != nil {
		t.Fatal(err)
	}
	if p := opened.Project; p.DocumentNamed(p.DocumentNamed("verbs").Options["features"]) == nil {
		t.Error("the pairs have no features")
	}
}
