package main

import (
	"encoding/json"
	"fmt"
	"slices"
)

func typologyRows() []row {
	return []row{
		{"OT typology, metrics: Praat’s Finnish learner", target{most: 1}, (*bench).otTypology},
		{"HG typology, trochaic: a loop over SciPy’s HiGHS", target{faster: 50}, (*bench).hgTypology},
	}
}

// languages returns the winners of each language in a process's JSON, sorted.
func languages(p process) ([][]int, error) {
	var typology struct{ Languages []struct{ Winners []int } }
	err := json.Unmarshal(p.output, &typology)
	all := make([][]int, len(typology.Languages))
	for i, l := range typology.Languages {
		all[i] = l.Winners
	}
	slices.SortFunc(all, slices.Compare)
	return all, err
}

func (b *bench) otTypology() (measurement, error) {
	const known = 4013
	m, processes, err := b.alternate(
		func(int) (process, error) { return b.harmonium("typology", b.file(metricsGrammar), "--theory", "ot") },
		b.praatLearns(b.file(finnishGrammar), b.file(finnishPairs), finnishData))
	if err != nil {
		return m, err
	}
	found, err := languages(processes[0][0])
	m.result, m.wrong = fmt.Sprintf("%d languages of %d", len(found), known), len(found) != known
	return m, err
}

func (b *bench) hgTypology() (measurement, error) {
	file := b.file("othelp_trochaic_quantity.txt")
	peer, err := b.python("typology.py", file) // once, since it takes so long
	if err != nil {
		return measurement{}, err
	}
	m, processes, err := b.alternate(
		func(int) (process, error) { return b.harmonium("typology", file, "--theory", "hg") },
		func(int) (process, error) { return peer, nil })
	if err != nil {
		return m, err
	}
	ours, err := languages(processes[0][0])
	if err != nil {
		return m, err
	}
	theirs, err := languages(peer)
	m.result = fmt.Sprintf("the same %d languages", len(ours))
	if m.wrong = !slices.EqualFunc(ours, theirs, slices.Equal); m.wrong {
		m.result = fmt.Sprintf("%d languages, which differ from SciPy’s %d", len(ours), len(theirs))
	}
	return m, err
}
