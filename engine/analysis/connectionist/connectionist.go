// Package connectionist has the classroom's networks: patterns and layered
// networks as documents, three ways to learn, lesions, and two models of reading.
package connectionist

import (
	"math/rand/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/styled"
)

// All lists the analyses in the order of the menu.
var All = []*analysis.Analysis{train, compute, lesion, nonwords, perceive, superiority}

const (
	group  = "Neural networks"
	manual = "networks"
)

// stream returns one of a job's independent sources of chance.
func stream(job *analysis.Job, task int) *rand.Rand {
	return rand.New(rand.NewPCG(job.TaskSeed(task), 0))
}

// values writes the first few numbers of a pattern.
func values(xs []float64) styled.Text {
	const most = 12
	var texts []styled.Text
	for _, x := range xs[:min(len(xs), most)] {
		texts = append(texts, styled.Number(x, 2))
	}
	if len(xs) > most {
		texts = append(texts, "…")
	}
	return styled.Join(texts, " ")
}
