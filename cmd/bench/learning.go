package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"

	"harmonium/engine/formats"
	"harmonium/engine/ot"
	"harmonium/engine/ot/learning"
)

const (
	finnishGrammar = "praat_finnish.OTGrammar"
	finnishPairs   = "praat_finnish.PairDistribution"
	finnishData    = 1_000_000
	metricsGrammar = "praat_made/praat_metrics.OTGrammar"
	metricsData    = 100_000
)

func learningRows() []row {
	finnish := func(b *bench) (measurement, error) {
		return b.learn(b.file(finnishGrammar), b.file(finnishPairs), finnishData)
	}
	// Praat lists every candidate as a pair, and most of its time goes on walking
	// past those of no weight. The target is for that list; trimming it shows the rest.
	metrics := func(trim string) func(*bench) (measurement, error) {
		return func(b *bench) (measurement, error) {
			pairs := filepath.Join(b.scratch, "metrics.PairDistribution")
			if _, err := b.praat("language.praat", b.file(metricsGrammar), pairs, trim); err != nil {
				return measurement{}, err
			}
			return b.learn(b.file(metricsGrammar), pairs, metricsData)
		}
	}
	return []row{
		{"Gradual learner, Finnish, 1,000,000 data: Praat", target{faster: 6}, finnish},
		{"Gradual learner, metrics, 100,000 data: Praat", target{faster: 20}, metrics("no")},
		{"Gradual learner, metrics, without the pairs of no weight: Praat", target{}, metrics("yes")},
	}
}

func (b *bench) praatLearns(grammar, pairs string, data int) side {
	const stages = 4
	return func(run int) (process, error) {
		return b.praat("learn.praat", grammar, pairs, fmt.Sprint(data/stages), fmt.Sprint(run))
	}
}

// learn leaves Harmonium its defaults, so its time includes a test of the grammar, which Praat’s does not.
func (b *bench) learn(grammar, pairs string, data int) (measurement, error) {
	m, processes, err := b.alternate(func(run int) (process, error) {
		return b.harmonium("learn", grammar, pairs, "--trials", fmt.Sprint(data), "--seed", fmt.Sprint(run))
	}, b.praatLearns(grammar, pairs, data))
	if err != nil {
		return m, err
	}
	reading, err := formats.ReadPaths(formats.Options{}, grammar, pairs)
	if err != nil {
		return m, err
	}
	d := reading.Set.Data(0)
	// Both sides print their ranking values in the same JSON, and are scored alike.
	score := func(p process) (float64, error) {
		const trials = 200_000
		learnt := reading.Set.Languages[0].Grammar
		learnt.Theory, learnt.Values = ot.StochasticOT, nil
		if err := json.Unmarshal(p.output, &struct{ Values *[]float64 }{&learnt.Values}); err != nil {
			return 0, err
		}
		predicted, err := learning.PredictAll(context.Background(), d, learnt, trials, 1)
		if err != nil {
			return 0, err
		}
		return learning.NewScore(d, predicted).Floored, nil
	}
	ours, theirs, err := medians(processes, score, score)
	// From seed to seed, either side's fit varies by about this share.
	const slack = 0.01
	m.result, m.wrong = fmt.Sprintf("log likelihood %.1f; Praat’s %.1f", ours, theirs), ours < theirs-slack*math.Abs(theirs)
	return m, err
}
