package assets

import (
	"os"
	"strings"
	"testing"
)

func TestTheVersionIsThePackagesAndTheChangelogs(t *testing.T) {
	for file, want := range map[string]string{"../FyneApp.toml": `Version = "` + Version + `"`, "../CHANGELOG.md": "## " + Version} {
		if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s (%v)", file, want, err)
		}
	}
}
