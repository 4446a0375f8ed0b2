package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/project"
	"harmonium/engine/sentences"
	"harmonium/engine/sentences/recurrent"
	"harmonium/projects"
)

func sentenceRows() []row {
	return []row{
		{"Echo state network, 1,000 units, by the clock: ReservoirPy, as 23 of Praat’s Finnish runs", target{faster: 8}, (*bench).reservoir},
		{"Recurrent network, 26-100-26, one pass: NumPy", target{faster: 3}, func(b *bench) (measurement, error) { return b.elman("numpy") }},
		{"Recurrent network, 26-100-26, one pass: NumPy with SciPy’s in-place BLAS", target{}, func(b *bench) (measurement, error) { return b.elman("scipy") }},
		{"Predict from ten times the sentences, time", target{most: 12}, func(b *bench) (measurement, error) { return growCorpus(b.quickest, milliseconds) }},
		{"Predict from ten times the sentences, memory", target{most: 12}, func(*bench) (measurement, error) { return growCorpus(allocated, "MB") }},
	}
}

// reservoir times the whole process: sampling, the exact probabilities, training and both tests.
func (b *bench) reservoir() (m measurement, err error) {
	const reservoirPy = 15_000 // milliseconds, for version 0.4.2
	var p process
	if m.ours, err = b.quickest(func() (err error) {
		p, err = b.harmonium("systematicity", "--models", "esn", "--units", "1000", "--repeats", "1")
		return err
	}); err != nil {
		return m, err
	}
	var cosines struct {
		Generalization map[string]map[string][]float64
	}
	if err := json.Unmarshal(p.output, &cosines); err != nil {
		return m, err
	}
	cells := slices.Concat(slices.Collect(maps.Values(cosines.Generalization["esn"]))...)
	mean := stat.Mean(cells, nil)
	m.unit, m.result, m.wrong = milliseconds, fmt.Sprintf("mean cosine %.3f in generalization", mean), len(cells) != 24 || mean < 0.8
	m.yardstick, err = b.prototype(reservoirPy)
	return m, err
}

// trainingSentences draws sentences from the systematicity lesson's grammar.
func trainingSentences(n int) ([]string, error) {
	p, err := projects.Open("systematicity")
	if err != nil {
		return nil, err
	}
	return corpus.Sample(context.Background(), p.DocumentNamed("Training grammar"), n, 1)
}

func (b *bench) elman(library string) (measurement, error) {
	m := measurement{unit: milliseconds}
	texts, err := trainingSentences(5000)
	if err != nil {
		return m, err
	}
	v, c := sentences.NewVocabulary(), sentences.Corpus{}
	for _, text := range texts {
		c.Sentences = append(c.Sentences, v.Add(sentences.Split(text, false)))
	}
	c.Words = v.Len()
	var made recurrent.Errors
	if m.ours, err = b.quickest(func() error {
		network, err := recurrent.New(c.Words, recurrent.Settings{Hidden: 100, Rate: 0.05, Range: 0.1, Softmax: true})
		if err == nil {
			made, err = network.Learner().Learn(context.Background(), c.Sentences)
		}
		return err
	}); err != nil {
		return m, err
	}
	path := filepath.Join(b.scratch, "sentences.json")
	data, _ := json.Marshal(c)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return m, err
	}
	p, err := b.peer("elman.py", b.Python, nil, []string{path, fmt.Sprint(b.Runs), library})
	if err != nil {
		return m, err
	}
	var peer struct{ Milliseconds, Surprisal float64 }
	err = json.Unmarshal(p.output, &peer)
	// The two start from different random weights.
	m.yardstick, m.wrong = peer.Milliseconds, math.Abs(made.Surprisal()-peer.Surprisal) > 0.03
	m.result = fmt.Sprintf("%.3f bits a word; NumPy’s %.3f", made.Surprisal(), peer.Surprisal)
	return m, err
}

// growCorpus reads a corpus, trains all four models on nine tenths of it, and tests them on the rest.
func growCorpus(cost func(work func() error) (float64, error), unit string) (measurement, error) {
	const small, large = 5_000, 50_000
	m := measurement{unit: unit, result: fmt.Sprintf("%d sentences beside %d", large, small)}
	for n, amount := range map[int]*float64{small: &m.yardstick, large: &m.ours} {
		texts, err := trainingSentences(n)
		if err != nil {
			return m, err
		}
		p, id := new(project.Project).AddDocuments(corpus.Document("Corpus", texts))
		saved := project.Analysis{Name: "surprisal", Document: id, Seed: 1, Settings: analysis.Settings{"models": "ngram,esn,esn+,srn", "passes": "1", "units": "100", "hidden": "30"}}
		if *amount, err = cost(func() error {
			_, err := catalogue.Run(context.Background(), p, saved, nil)
			return err
		}); err != nil {
			return m, err
		}
	}
	return m, nil
}
