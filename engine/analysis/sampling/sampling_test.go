package sampling

import (
	"math"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
)

func TestASampleFollowsTheProbabilities(t *testing.T) {
	// Lengths are geometric, with a mean of 1 / 0.25.
	job := &analysis.Job{Context: t.Context(), Seed: 1, Document: grammars.Document("", "S -> a S [0.75] | a [0.25]")}
	result, err := sample.Run(job, analysis.Settings{"count": "5000"})
	if err != nil {
		t.Fatal(err)
	}
	if mean := result.Numbers["mean length"]; math.Abs(mean-4) > 0.2 || result.Listing.Row(0)[1] != "a" || len(result.Data.(SampleResult).Sentences) != 5000 {
		t.Errorf("the mean length is %v, and the commonest is %v", mean, result.Listing.Row(0))
	}
}
