package main

import (
	"encoding/json"
	"fmt"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
)

func openingRows() []row {
	return []row{
		{"Open the metrics grammar and print it: Praat, open only", target{faster: 2}, (*bench).openAndPrint},
		{"Open the metrics grammar, reading alone: Praat", target{faster: 2}, (*bench).readAlone},
	}
}

// praatOpening is what open.praat prints.
type praatOpening struct {
	Milliseconds float64
	Candidates   int
}

func (b *bench) praatOpens(int) (process, error) {
	return b.praat("open.praat", b.file(metricsGrammar))
}

func (m *measurement) compareSizes(ours, praat int) {
	m.result, m.wrong = fmt.Sprintf("%d candidates; Praat %d", ours, praat), ours != praat
}

func (b *bench) openAndPrint() (measurement, error) {
	m, processes, err := b.alternate(func(int) (process, error) { return b.harmonium("show", b.file(metricsGrammar)) }, b.praatOpens)
	if err != nil {
		return m, err
	}
	var shown struct {
		Tableaux []struct{ Candidates []struct{} }
	}
	if err := json.Unmarshal(processes[0][0].output, &shown); err != nil {
		return m, err
	}
	candidates := 0
	for _, t := range shown.Tableaux {
		candidates += len(t.Candidates)
	}
	var praat praatOpening
	err = json.Unmarshal(processes[1][0].output, &praat)
	m.compareSizes(candidates, praat.Candidates)
	return m, err
}

// readAlone leaves out both programs' start-up, which is most of Praat's time.
func (b *bench) readAlone() (measurement, error) {
	m := measurement{unit: milliseconds}
	var praat praatOpening
	for run := range b.Runs {
		p, err := b.praatOpens(run)
		if err != nil {
			return m, err
		}
		if err := json.Unmarshal(p.output, &praat); err != nil {
			return m, err
		}
		if run == 0 || praat.Milliseconds < m.yardstick {
			m.yardstick = praat.Milliseconds
		}
	}
	var candidates int
	var err error
	m.ours, candidates, err = b.openingTime(b.file(metricsGrammar))
	m.compareSizes(candidates, praat.Candidates)
	return m, err
}

func (b *bench) openingTime(path string) (ms float64, candidates int, err error) {
	ms, err = b.quickest(func() error {
		opened, err := exchange.OpenPaths(formats.Options{}, path)
		if err == nil {
			candidates = opened.Project.Tableaux[0].Set.Size()
		}
		return err
	})
	return ms, candidates, err
}
