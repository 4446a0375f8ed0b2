package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"harmonium/engine/analysis/phonotactic"
)

// No peer can be run for these, so each row has like work on other terms beside it.
func phonotacticRows() []row {
	return []row{
		{"Phonotactic minimal generalization, vowels apart: vowels merged", target{most: 10}, (*bench).vowelsApart},
		{"MaxEnt phonotactics, 55 onsets with counts: 31,688 rows with exceptions", target{}, (*bench).scholes},
	}
}

// scoreBoth alternates two calls of the command phonotactics, and returns what each found.
func (b *bench) scoreBoth(ours, theirs []string, common ...string) (m measurement, results [2]phonotactic.ScoreResult, err error) {
	call := func(args []string) side {
		return func(int) (process, error) {
			return b.harmonium(slices.Concat([]string{"phonotactics"}, args, common)...)
		}
	}
	m, processes, err := b.alternate(call(ours), call(theirs))
	if err != nil {
		return m, results, err
	}
	return m, results, errors.Join(json.Unmarshal(processes[0][0].output, &results[0]), json.Unmarshal(processes[1][0].output, &results[1]))
}

func (b *bench) vowelsApart() (measurement, error) {
	data, err := os.ReadFile(filepath.Join(b.data, "words", "ref_cmu_monosyllable_sets.tsv"))
	if err != nil {
		return measurement{}, err
	}
	sets := map[string][]string{}
	for line := range strings.Lines(string(data)) {
		set, form, _ := strings.Cut(line, "\t")
		sets[set] = append(sets[set], strings.TrimSpace(form))
	}
	training, test := filepath.Join(b.scratch, "training.txt"), filepath.Join(b.scratch, "test.txt")
	write := func(path string, forms []string) error {
		return os.WriteFile(path, []byte(strings.Join(forms, "\n")), 0o600)
	}
	if err := errors.Join(write(training, sets["train"]), write(test, slices.Concat(sets["test"], sets["N2"]))); err != nil {
		return measurement{}, err
	}
	m, results, err := b.scoreBoth([]string{"--merge-vowels=false"}, nil, training, "--test", test)
	if err != nil {
		return m, err
	}
	var accepted, rejected [2]float64
	for i, r := range results {
		for n, v := range r.Scores {
			if held := len(sets["test"]); n < held && v.Accepted {
				accepted[i] += 100 / float64(held)
			} else if n >= held && !v.Accepted {
				rejected[i] += 100 / float64(len(sets["N2"]))
			}
		}
	}
	m.wrong = accepted[1] < 97 || rejected[1] < 80
	m.result = fmt.Sprintf("accepts %.1f%% of held-out words and rejects %.1f%% of N2; merged, %.1f%% and %.1f%%", accepted[0], rejected[0], accepted[1], rejected[1])
	return m, nil
}

func (b *bench) scholes() (measurement, error) {
	file := func(name string) string { return filepath.Join(b.data, "words", "phonotactics", name) }
	m, results, err := b.scoreBoth([]string{file("english_onsets.csv")}, []string{file("EnglishLearningData.txt")},
		"--model", "maxent", "--features", file("EnglishFeatures.txt"), "--test", file("scholes_onsets.tsv"))
	if err != nil {
		return m, err
	}
	without, with := results[0].Correlation, results[1].Correlation
	if with == nil || without == nil {
		return m, errors.New("the scores have no correlation with the ratings")
	}
	m.wrong, m.result = min(*with, *without) < 0.9, fmt.Sprintf("Scholes’s ratings: r = %.3f, and the UCLA learner’s 0.946; with exceptions, %.3f", *without, *with)
	return m, nil
}
