// Package sampling draws a corpus of sentences from a grammar.
package sampling

import (
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// All lists the analyses.
var All = []*analysis.Analysis{sample}

var sample = analysis.Define(analysis.Description{
	Name: "sample", Title: "Sample a corpus", Group: "Sentences", Manual: "grammars", Reads: document.Grammar, Random: true,
	Question: "Which sentences does this grammar produce, and how often?",
	Numbers:  []string{"different", "mean length"},
}, runSample)

// Most is the size of the largest sample.
const Most = 1_000_000

type sampleSettings struct {
	Count int `name:"count" label:"Sentences" default:"1000" min:"1" max:"1000000" help:"How many to draw, by the rules’ probabilities. Where none are given, a category’s rules are equally likely."`
}

// SampleResult is the JSON of sample.
type SampleResult struct {
	Sentences []string `json:"sentences"`
}

// Keep offers to add a grammar's sample to the project, with that grammar as its true one.
func Keep(d *document.Document, sample []string) analysis.Offer {
	return analysis.Keep("Keep as a corpus", func() []*document.Document {
		return []*document.Document{corpus.WithSample(corpus.Document("Sample of "+d.Name, nil), d, sample)}
	})
}

func runSample(job *analysis.Job, settings sampleSettings) (*analysis.Result, error) {
	drawn, err := corpus.Sample(job.Context, job.Document, settings.Count, job.Seed)
	if err != nil {
		return nil, err
	}
	var different []string
	counts, words := map[string]int{}, 0
	for _, s := range drawn {
		if counts[s]++; counts[s] == 1 {
			different = append(different, s)
		}
		words += len(strings.Fields(s))
	}
	slices.SortStableFunc(different, func(a, b string) int { return counts[b] - counts[a] })
	mean := float64(words) / float64(len(drawn))
	result := &analysis.Result{
		Data: SampleResult{drawn}, Numbers: map[string]float64{"different": float64(len(different)), "mean length": mean},
		Offers: []analysis.Offer{Keep(job.Document, drawn)},
		Listing: &analysis.Listing{
			Noun: "sentence", Columns: []report.Column{{Head: "Times", Numeric: true}, {Head: "Sentence"}}, Len: len(different),
			Row: func(i int) []styled.Text {
				return []styled.Text{styled.Integer(counts[different[i]]), grammars.Shown(different[i])}
			},
		},
	}
	result.Report.Add(report.Lead(styled.Sprintf("A sample of %s has %s, and a mean length of %s words.",
		styled.Count(len(drawn), "sentence"), styled.Count(len(different), "different one"), styled.Fixed(mean, 1))))
	const shown = 15
	result.Report.Add(result.Listing.Table("The commonest", shown))
	return result, nil
}
