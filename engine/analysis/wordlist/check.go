package wordlist

import (
	"context"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/styled"
)

const mostProblems = 100

func check(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
	list, problems := entries(d, mostProblems, leastLevel)
	return analysis.Summary{Sentence: styled.Count(len(list), "word") + ".", Problems: problems}
}
