package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"harmonium/assets/words"
	"harmonium/engine/formats/table"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/interactive"
	"harmonium/engine/neural/lexical"
	"harmonium/engine/neural/spelling"
)

func networkRows() []row {
	return []row{
		{"Word network, 2,000 presentations: NumPy", target{faster: 8}, (*bench).wordNetwork},
		{"Interactive activation, all 1,179 words: NumPy", target{faster: 2}, (*bench).recognition},
	}
}

// numPy hands a script its task as JSON, and reads its answer.
func (b *bench) numPy(script string, task, answer any) error {
	text, err := json.Marshal(task)
	if err != nil {
		return err
	}
	path := filepath.Join(b.scratch, "task.json")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return err
	}
	p, err := b.peer(script, b.Python, nil, []string{path, fmt.Sprint(b.Runs)})
	if err != nil {
		return err
	}
	return json.Unmarshal(p.output, answer)
}

// wordNetwork gives both sides the same first weights and the same items in the same order.
func (b *bench) wordNetwork() (measurement, error) {
	m, random := measurement{unit: milliseconds}, rand.New(rand.NewPCG(1, 0))
	var forms []string
	for _, w := range words.English() {
		forms = append(forms, w.Spelling)
	}
	task, err := lexical.NewTask(spelling.OfLength(forms, 5), 500, 500, random)
	if err != nil {
		return m, err
	}
	start, settings := feedforward.New(task.Inputs(), 20, 2).Randomise(random, 0.5), feedforward.Settings{Rate: 0.1, Momentum: 0.9}
	shown := make([]feedforward.Pattern, 2000)
	for i := range shown {
		shown[i] = task.Training[random.IntN(len(task.Training))]
	}
	var peer struct{ Milliseconds, Accuracy float64 }
	if err := b.numPy("nonwords.py", struct {
		feedforward.Settings
		Network       *feedforward.Network
		Shown, Unseen []feedforward.Pattern
	}{settings, start, shown, task.Unseen}, &peer); err != nil {
		return m, err
	}
	var trained *feedforward.Network
	m.ours, err = b.quickest(func() error {
		learner := feedforward.NewLearner(start, settings)
		for _, p := range shown {
			learner.Learn(p.Input, p.Target)
		}
		trained = learner.Network()
		return nil
	})
	accuracy := lexical.Accuracy(trained, task.Unseen)
	m.yardstick, m.wrong = peer.Milliseconds, math.Abs(accuracy-peer.Accuracy) > 0.002
	m.result = fmt.Sprintf("accuracy on unseen items %.3f; NumPy’s %.3f", accuracy, peer.Accuracy)
	return m, err
}

func (b *bench) classicLexicon() (*interactive.Lexicon, error) {
	path := filepath.Join(b.data, "networks", "ia_words.csv")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sheets, err := table.Read(path, data)
	if err != nil {
		return nil, err
	}
	forms, frequencies := make([]string, sheets[0].Rows()-1), make([]float64, sheets[0].Rows()-1)
	for i := range forms {
		forms[i] = sheets[0].Cell(i+1, 0)
		if frequencies[i], err = strconv.ParseFloat(sheets[0].Cell(i+1, 1), 64); err != nil {
			return nil, err
		}
	}
	return interactive.NewLexicon(forms, frequencies, 4)
}

func (b *bench) recognition() (measurement, error) {
	const cycles = 40
	m := measurement{unit: milliseconds}
	lexicon, err := b.classicLexicon()
	if err != nil {
		return m, err
	}
	var strokes []interactive.Strokes
	for letter := range lexicon.Alphabet {
		strokes = append(strokes, lexicon.Show([]int{letter})[0].Present)
	}
	var peer struct {
		Milliseconds float64
		Winners      []int
	}
	if err := b.numPy("perceive.py", struct {
		Words   [][]int
		Rest    []float64
		Strokes []interactive.Strokes
		Cycles  int
	}{lexicon.Words, lexicon.Rest, strokes, cycles}, &peer); err != nil {
		return m, err
	}
	var winners []int
	m.ours, err = b.quickest(func() (err error) {
		winners, err = interactive.NewReader(lexicon, interactive.Published()).Recognise(context.Background(), cycles)
		return err
	})
	right := 0
	for w, winner := range winners {
		if w == winner {
			right++
		}
	}
	m.yardstick, m.wrong = peer.Milliseconds, !slices.Equal(winners, peer.Winners)
	m.result = fmt.Sprintf("%d words read rightly; the same winners on both sides: %t", right, !m.wrong)
	return m, err
}
