package tableaux

import (
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
)

// Hasse returns the diagram of some dominations, with an edge for each in
// order. Those that were fixed in advance are dashed.
func Hasse(set *tableau.Set, dominations []ot.Domination) report.Graph {
	var drawn []int
	for _, d := range dominations {
		drawn = append(drawn, d.Higher, d.Lower)
	}
	slices.Sort(drawn)
	drawn = slices.Compact(drawn)
	graph := report.Graph{Nodes: set.Names(drawn)}
	for _, d := range dominations {
		graph.Edges = append(graph.Edges, report.Edge{From: slices.Index(drawn, d.Higher), To: slices.Index(drawn, d.Lower), Dashed: slices.Contains(set.Fixed, d)})
	}
	return graph
}
