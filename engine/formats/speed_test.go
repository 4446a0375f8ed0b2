package formats_test

import (
	"testing"

	"harmonium/engine/formats"
	"harmonium/engine/reference"
)

func BenchmarkReadMetrics(b *testing.B) {
	path := reference.Path(b, "tableaux/praat_made/praat_metrics.OTGrammar")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := formats.ReadPaths(formats.Options{}, path); err != nil {
			b.Fatal(err)
		}
	}
}
