package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"harmonium/engine/grammar"
	"harmonium/engine/harmony/parser"
	"harmonium/projects"
)

func parserRows() []row {
	return []row{
		{"One 16-word parse, building its network too: a C prototype", target{most: 2}, (*bench).networkParse},
	}
}

// networkParse parses random sentences of the lesson's English, of each length up to 16 words, and times the longest.
func (b *bench) networkParse() (m measurement, err error) {
	const longest, each, sweeps = 16, 200, 40_000
	lesson, err := projects.Open("parser")
	if err != nil {
		return m, err
	}
	g, random := grammar.Read(lesson.DocumentNamed("English").Text), rand.New(rand.NewPCG(1, 0))
	cases, right := 0, 0
	for length := 2; length <= longest; length++ {
		var spent time.Duration
		for done := 0; done < each; {
			sample := g.Sample(random, length)
			if sample == nil || len(sample.Words()) != length {
				continue
			}
			start := time.Now()
			tree, err := parseByNetwork(g, sample.Sentence(), random.Uint64(), sweeps)
			if spent += time.Since(start); err != nil {
				return m, err
			}
			if done, cases = done+1, cases+1; tree != nil && g.Derives(tree) && slices.Equal(tree.Words(), sample.Words()) {
				right++
			}
		}
		m.ours = inMilliseconds(spent) / each
	}
	m.unit, m.wrong = milliseconds, right*100 < cases*99
	m.result = fmt.Sprintf("a grammatical tree for %d of %d sentences of 2 to %d words", right, cases, longest)
	m.yardstick, err = b.prototype(15)
	return m, err
}

func parseByNetwork(g *grammar.Grammar, sentence string, seed uint64, sweeps int) (*grammar.Tree, error) {
	words, err := g.Split(sentence)
	if err != nil {
		return nil, err
	}
	form, err := parser.Normalise(g, g.Start)
	if err != nil {
		return nil, err
	}
	network, err := form.Compile(parser.Layout{Spans: true, Size: len(words), Tilt: parser.BottomUp})
	if err != nil {
		return nil, err
	}
	if run := network.Parse(words, seed); run.Settle(sweeps) {
		return network.Tree(run.Pattern()), nil
	}
	return nil, nil
}
