package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"harmonium/engine/harmony/syllables"
)

func syllableRows() []row {
	return []row{
		{"One syllabification, mean of all 7,440 cases: a C prototype", target{most: 2}, (*bench).syllabification},
	}
}

// prototype scales the time of a C prototype to this machine. It was taken where Praat's Finnish learner took 650 ms.
func (b *bench) prototype(taken float64) (float64, error) {
	const praatThere = 650
	praat, times := b.praatLearns(b.file(finnishGrammar), b.file(finnishPairs), finnishData), make([]float64, b.Runs)
	for run := range times {
		p, err := praat(run + 1)
		if err != nil {
			return 0, err
		}
		times[run] = p.cpu
	}
	return taken * median(times) / praatThere, nil
}

// syllabification runs every ranking on every input of up to five segments, on one core.
func (b *bench) syllabification() (m measurement, err error) {
	wirings, random := syllables.Wirings{Wire: syllables.Build}, rand.NewPCG(1, 0)
	var spent time.Duration
	cases, right := 0, 0
	for _, input := range syllables.Inputs(5) {
		theory := syllables.TheoryOf(input)
		for _, r := range syllables.Rankings() {
			start := time.Now()
			output := wirings.For(input).Syllabify(r.Strengths(2), input, random)
			spent += time.Since(start)
			if cases++; theory.Optimal(r, output) {
				right++
			}
		}
	}
	m.ours, m.unit = inMilliseconds(spent)/float64(cases), milliseconds
	m.result, m.wrong = fmt.Sprintf("an OT winner in %d of %d cases", right, cases), right != cases
	m.yardstick, err = b.prototype(3.5)
	return m, err
}
