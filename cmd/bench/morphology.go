package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"harmonium/engine/analysis/morphology"
	"harmonium/engine/formats"
	"harmonium/engine/formats/pairfile"
)

// The original Minimal Generalization Learner, in Java, on the same verbs and wugs.
const (
	javaMilliseconds = 48 * 650 // 48 times Praat's Finnish learner
	javaMegabytes    = 220
	englishRules     = 15_890
)

func morphologyRows() []row {
	return []row{
		{"Minimal generalization, 4,253 verbs and their wugs: the Java learner", target{faster: 50}, (*bench).wugTime},
		{"Minimal generalization, peak memory: the Java learner", target{most: 0.5}, (*bench).wugMemory},
		{"Minimal generalization, ten times the pairs, time", target{}, (*bench).wugGrowth},
		{"Minimal generalization, ten times the pairs, peak memory", target{}, (*bench).wugMemoryGrowth},
	}
}

func (b *bench) celex(extension string) string {
	return filepath.Join(b.data, "words", "ah2003", "CELEXFull"+extension)
}

func (b *bench) wugCall(pairs string) []string {
	return []string{"wug", pairs, "--features", b.celex(".fea"), "--json"}
}

func (b *bench) wugs(pairs string) side {
	return func(int) (process, error) { return runProcess(b.CLI, b.wugCall(pairs)...) }
}

func rulesIn(p process) (int, error) {
	var result morphology.WugResult
	err := json.Unmarshal(p.output, &result)
	return result.Rules, err
}

func (b *bench) wugTime() (measurement, error) {
	m, times, rules := measurement{unit: milliseconds}, make([]float64, b.Runs), 0
	for run := range times {
		p, err := b.wugs(b.celex(".in"))(run)
		if err == nil {
			rules, err = rulesIn(p)
		}
		if err != nil {
			return m, err
		}
		times[run] = p.cpu
	}
	var err error
	m.ours, m.result, m.wrong = median(times), fmt.Sprintf("%d rules", rules), rules != englishRules
	m.yardstick, err = b.prototype(javaMilliseconds)
	return m, err
}

func (b *bench) wugPeak(pairs string) (float64, error) {
	p, err := b.weigh(b.wugCall(pairs)...)
	return p.peak, err
}

func (b *bench) wugMemory() (measurement, error) {
	peak, err := b.wugPeak(b.celex(".in"))
	return measurement{ours: peak, yardstick: javaMegabytes, unit: "MB", result: "resident, for the whole process"}, err
}

// tenfold writes ten times as many different pairs, by giving each verb's stressed syllable the beginnings of other verbs.
func (b *bench) tenfold() (string, error) {
	const stress = "È"
	file, err := formats.Load(b.celex(".in"))
	if err != nil {
		return "", err
	}
	verbs, err := pairfile.ReadLearner(file.Name, file.Data)
	if err != nil {
		return "", err
	}
	lines, seen, random := []string{"Input forms:"}, map[string]bool{}, rand.New(rand.NewPCG(1, 0))
	for len(seen) < 10*len(verbs.Pairs) {
		verb := verbs.Pairs[random.IntN(len(verbs.Pairs))]
		start, _, okStart := strings.Cut(verbs.Pairs[random.IntN(len(verbs.Pairs))].Base, stress)
		_, base, okBase := strings.Cut(verb.Base, stress)
		_, derived, okDerived := strings.Cut(verb.Derived, stress)
		if base = start + stress + base; okStart && okBase && okDerived && !seen[base] {
			seen[base], lines = true, append(lines, base+"\t"+start+stress+derived)
		}
	}
	path := filepath.Join(b.scratch, "tenfold.in")
	return path, os.WriteFile(path, []byte(strings.Join(append(append(lines, "Test forms:"), verbs.Test...), "\n")), 0o600)
}

func (b *bench) wugGrowth() (measurement, error) {
	path, err := b.tenfold()
	if err != nil {
		return measurement{}, err
	}
	m, processes, err := b.alternate(b.wugs(path), b.wugs(b.celex(".in")))
	if err != nil {
		return m, err
	}
	rules, err := rulesIn(processes[0][0])
	m.result = fmt.Sprintf("%.1f times the time, for %d rules", m.ours/m.yardstick, rules)
	return m, err
}

func (b *bench) wugMemoryGrowth() (measurement, error) {
	m := measurement{unit: "MB"}
	path, err := b.tenfold()
	if err == nil {
		m.ours, err = b.wugPeak(path)
	}
	if err == nil {
		m.yardstick, err = b.wugPeak(b.celex(".in"))
	}
	m.result = fmt.Sprintf("%.1f times the memory", m.ours/m.yardstick)
	return m, err
}
