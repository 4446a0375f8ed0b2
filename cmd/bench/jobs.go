package main

import (
	"fmt"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/project"
)

// job is an analysis on made-up data, which is run at a modest size and at ten times that.
type job struct {
	name string
	size int
	// of says what the size counts.
	of     string
	data   data
	growth target
	// settings follow the size. Without them the defaults are used.
	settings func(n int) analysis.Settings
}

// How a job's time and memory may grow for ten times the size. Caches and sorting cost linear work a little more.
var (
	linear = target{most: 15}
	// steeper is for a job whose result, or whose best known method, grows faster than its data.
	steeper = target{}
)

func sized(name string) func(int) analysis.Settings {
	return func(n int) analysis.Settings { return analysis.Settings{name: strconv.Itoa(n)} }
}

func spelled(name string, value func(n int) string) func(int) analysis.Settings {
	return func(n int) analysis.Settings { return analysis.Settings{name: value(n)} }
}

func fixed(settings analysis.Settings) func(int) analysis.Settings {
	return func(int) analysis.Settings { return settings }
}

func madeUpInputs(n int) string { return strings.Join(newDice().words(n), ", ") }

func skeletons(n int) string {
	d := newDice()
	inputs := make([]string, n)
	for i := range inputs {
		inputs[i] = strings.NewReplacer("0", "C", "1", "V").Replace(fmt.Sprintf("%06b", d.IntN(64)))
	}
	return strings.Join(inputs, ", ")
}

func jobs() []job {
	const candidates, words, sentences, pairs, patterns = "candidates", "words", "sentences", "pairs", "patterns"
	brief := fixed(analysis.Settings{"passes": "2"})
	return []job{
		{"rank", 5000, candidates, candidateData, linear, nil},
		{"arguments", 5000, candidates, candidateData, linear, nil},
		{"demote", 5000, candidates, candidateData, linear, nil},
		{"typology", 200, candidates, candidateData, linear, nil},
		{"typology", 200, "candidates in HG", candidateData, linear, fixed(analysis.Settings{"theory": "hg", "limit": "5000"})},
		{"check", 200, candidates, exerciseData, linear, nil},
		{"weigh", 5000, candidates, candidateData, linear, nil},
		{"exponential", 5000, candidates, candidateData, linear, nil},
		{"maxent", 2000, candidates, candidateData, linear, nil},
		{"learn", 500, candidates, candidateData, linear, nil},
		{"compare", 200, candidates, candidateData, linear, fixed(analysis.Settings{"trials": "100000"})},
		{"contenders", 20, "inputs", lesson("syllables"), linear, spelled("input", madeUpInputs)},
		{"derive", 3, "segments", lesson("serial"), steeper, spelled("input", func(n int) string { return strings.Repeat("pat", n/3) })},
		{"serial-typology", 5, "inputs", lesson("serial"), steeper, spelled("input", madeUpInputs)},
		{"settle", 20, "units", harmonyData, linear, nil},
		{"landscape", 20, "units", harmonyData, linear, nil},
		{"tensor", 10, words, nothing, steeper, spelled("structure", func(n int) string { return strings.Join(newDice().words(n), " ") })},
		{"parse", 10, "words in the grammar", grammarData, linear, fixed(analysis.Settings{"sentence": madeUpSentence(8)})},
		{"generate-tree", 10, "words in the grammar", grammarData, linear, nil},
		{"rule-weights", 5, "words in the grammar", grammarData, steeper, nil},
		{"productivity", 5, "words in the grammar", grammarData, steeper, nil},
		{"syllabify", 10, "inputs", nothing, linear, spelled("input", skeletons)},
		{"learn-strengths", 10, "passes", nothing, linear, sized("passes")},
		{"grow", 0, "", nothing, steeper, nil},
		{"knock-outs", 0, "", nothing, steeper, nil},
		{"infants", 50, pairs, stimulusData, linear, nil},
		{"train", 2000, patterns, patternData, linear, fixed(analysis.Settings{"passes": "20"})},
		{"compute", 2000, patterns, networkData, linear, nil},
		{"lesion", 200, patterns, networkData, linear, nil},
		{"nonwords", 5000, words, wordData, linear, nil},
		{"perceive", 5000, words, wordData, linear, fixed(analysis.Settings{"stimulus": "TAK*", "lexicon": "Words"})},
		{"superiority", 1000, words, wordData, linear, fixed(analysis.Settings{"lexicon": "Words"})},
		{"trees", 20, words, func(int) *project.Project { return grammarData(50) }, steeper, spelled("sentence", madeUpSentence)},
		{"sample", 10_000, sentences, func(int) *project.Project { return grammarData(50) }, linear, sized("count")},
		{"predict", 2000, "words in the grammar", grammarData, linear, nil},
		{"next-word", 500, sentences, sentenceData, linear, nil},
		{"systematicity", 500, sentences, sentenceData, linear, nil},
		{"surprisal", 500, sentences, sentenceData, linear, nil},
		{"elman", 500, sentences, sentenceData, linear, brief},
		{"word-map", 500, sentences, sentenceData, linear, nil},
		{"count-words", 10_000, sentences, sentenceData, linear, nil},
		{"test-sentences", 10_000, sentences, sentenceData, linear, nil},
		// Changes within a word have contexts on both sides, so their rules grow faster than the pairs.
		{"wug", 1000, pairs, pairData, steeper, nil},
		{"wug", 10, "pairs with an erratic infix", infixData, steeper, nil},
		{"generalize", 1000, pairs, pairData, steeper, nil},
		{"rules", 1000, pairs, pairData, steeper, nil},
		{"rate-wugs", 500, pairs, pairData, steeper, nil},
		{"overregularize", 100, pairs, pairData, steeper, nil},
		{"possible", 1000, words, wordData, linear, nil},
		{"phonotactics", 1000, words, wordData, linear, nil},
		{"induce", 900, words, wordData, linear, nil},
		{"induce", 900, "words with a vowel tier", wordData, linear, fixed(analysis.Settings{"tiers": "vowels"})},
		{"compare-phonotactics", 500, words, wordData, linear, nil},
	}
}

// at returns the job's data and analysis at a size.
func (j job) at(n int) (*project.Project, project.Analysis) {
	a, _ := catalogue.Find(j.name)
	p, saved := catalogue.Prepare(j.data(n), a, 0)
	if j.settings != nil {
		for name, value := range j.settings(n) {
			saved.Settings[name] = value
		}
	}
	return p, saved
}
