package wordlist

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/phonology"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

func check(ctx context.Context, library analysis.Library, d *document.Document) analysis.Summary {
	list, problems := entries(d, document.MostProblems, leastLevel)
	s := analysis.Summary{Sentence: counted(list), Problems: problems}
	if len(list) == 0 || ctx.Err() != nil {
		return s
	}
	table, err := Features(library, d, "", list)
	if err != nil {
		s.Problems = append(s.Problems, d.Problemf(d.Table(Sheet.Name), -1, -1, "%v", err))
		return s
	}
	sounds, split, err := table.Inventory(list.Words(), false)
	if err != nil {
		s.Problems = append(s.Problems, list.Unknown(d, table, document.MostProblems)...)
		return s
	}
	s.Blocks = tallies(sounds, split)
	if d.Options[TiersOption]+d.Options[GivenOption] != "" {
		s.Blocks = append(s.Blocks, report.Note("Tiers or constraints were imported with this list. The MaxEnt learner uses them unless its settings give others, or “none”."))
	}
	return s
}

func counted(list List) styled.Text {
	if len(list) == 0 {
		return "No words yet. Type or paste some, one a row."
	}
	sentence, tokens, rated := styled.Count(len(list), "word"), 0.0, 0
	for _, e := range list {
		if tokens += e.Frequency; e.Rated {
			rated++
		}
	}
	if n := len(list.Distinct()); n < len(list) {
		sentence += styled.Sprintf(" (%s different)", styled.Integer(n))
	}
	if tokens != float64(len(list)) {
		sentence += ", with a total frequency of " + styled.Amount(tokens)
	}
	if rated > 0 {
		sentence += styled.Sprintf("; %s %s rated", styled.Integer(rated), styled.Agree(rated, "is", "are"))
	}
	return sentence + "."
}

// tallies lists the symbols, the commonest first, and counts the words of each length.
func tallies(sounds *phonology.Table, words [][]int) []report.Block {
	const mostListed, longest = 80, 12
	uses, lengths := map[int]int{}, map[int]int{}
	for _, w := range words {
		lengths[min(len(w), longest)]++
		for _, sound := range w {
			uses[sound]++
		}
	}
	var symbols []styled.Text
	for _, sound := range slices.SortedFunc(maps.Keys(uses), func(a, b int) int { return cmp.Or(uses[b]-uses[a], a-b) }) {
		symbols = append(symbols, styled.Form(sounds.Segments[sound].Symbol))
	}
	listed := styled.Join(symbols[:min(len(symbols), mostListed)], " ")
	if len(symbols) > mostListed {
		listed += " …"
	}
	table := report.Table{Columns: report.Heads(0, "Length", "Words")}
	for _, length := range slices.Sorted(maps.Keys(lengths)) {
		name := styled.Integer(length)
		if length == longest {
			name += " or more"
		}
		table.Rows = append(table.Rows, []styled.Text{name, styled.Integer(lengths[length])})
	}
	return []report.Block{report.Paragraphf("%s, the commonest first: %s", styled.Count(len(symbols), "symbol"), listed), table}
}
