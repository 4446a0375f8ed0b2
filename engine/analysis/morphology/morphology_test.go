package morphology

import (
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/project"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func library(documents ...*document.Document) analysis.Library {
	return analysis.Library{Project: &project.Project{Documents: documents}, Kinds: []*analysis.Kind{Pairs, Wugs, features.Kind}}
}

// try runs an analysis on the first of some documents.
func try(t testing.TB, a *analysis.Analysis, settings analysis.Settings, documents ...*document.Document) (*analysis.Result, error) {
	return a.Run(&analysis.Job{Context: t.Context(), Document: documents[0], Library: library(documents...), Seed: 1, Memory: &analysis.Memory{}}, settings)
}

func run(t testing.TB, a *analysis.Analysis, settings analysis.Settings, documents ...*document.Document) *analysis.Result {
	t.Helper()
	return must(try(t, a, settings, documents...))(t)
}
