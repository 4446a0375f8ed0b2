package projects

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
)

func open(t *testing.T, file string) *project.Project {
	t.Helper()
	p, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// run runs a lesson's saved analysis, after changing settings as a student would: name, value, name, value.
func run(t *testing.T, p *project.Project, title string, changes ...string) *analysis.Result {
	t.Helper()
	at := slices.IndexFunc(p.Analyses, func(a project.Analysis) bool { return catalogue.Outcome{Saved: a}.Title() == title })
	if at < 0 {
		t.Fatalf("%s has no analysis called %q", p.Title, title)
	}
	saved := p.Analyses[at]
	saved.Settings = maps.Collect(maps.All(saved.Settings))
	for change := range slices.Chunk(changes, 2) {
		saved.Settings[change[0]] = change[1]
	}
	result, err := catalogue.Run(t.Context(), p, saved, nil)
	if err != nil {
		t.Fatalf("%s: %v", title, err)
	}
	return result
}

func TestEveryLessonOpensAndRuns(t *testing.T) {
	if listed, _ := files.ReadDir("."); len(listed) < len(All()) {
		t.Errorf("%d files for %d lessons", len(listed), len(All()))
	}
	for _, example := range All() {
		t.Run(example.File, func(t *testing.T) {
			p := open(t, example.File)
			if p.Title != example.Title || p.Unknown() != nil {
				t.Errorf("it is titled %q, with unknown keys %v", p.Title, p.Unknown())
			}
			outcomes, _ := catalogue.RunAll(t.Context(), p, nil)
			for _, o := range outcomes {
				if o.Err != nil {
					t.Errorf("%s: %v", o.Title(), o.Err)
				} else if text := export.Text(o.Result.Report); o.Result.Report.Lead() == "" || strings.Contains(text, "NaN") || strings.Contains(text, "%!") || strings.Contains(text, "had no effect, since") {
					t.Errorf("%s lacks its opening sentence, or is garbled:\n%s", o.Title(), text)
				}
			}
		})
	}
}
