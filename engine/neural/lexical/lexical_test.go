package lexical

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"harmonium/assets/words"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/spelling"
)

func TestTheLecturesNetworkGeneralisesAndDegradesGracefully(t *testing.T) {
	var forms []string
	for _, w := range words.English() {
		forms = append(forms, w.Spelling)
	}
	list := spelling.OfLength(forms, 5)
	var healthy, half, most []float64
	for seed := range uint64(21) {
		random := rand.New(rand.NewPCG(seed, 0))
		task, err := NewTask(list, 500, 500, random)
		if err != nil {
			t.Fatal(err)
		}
		l := feedforward.NewLearner(feedforward.New(task.Inputs(), 20, 2).Randomise(random, 0.5), feedforward.Settings{Rate: 0.5, Momentum: 0.9})
		l.Practise(task.Training, 2000, random)
		after := func(share float64) float64 {
			return Accuracy(l.Network().Lesion(random, feedforward.CutInputConnections, share), task.Unseen)
		}
		healthy, half, most = append(healthy, after(0)), append(half, after(0.5)), append(most, after(0.75))
	}
	median := func(x []float64) float64 { return slices.Sorted(slices.Values(x))[len(x)/2] }
	if a, b, c := median(healthy), median(half), median(most); a < 0.84 || b < 0.65 || b > 0.8 || c > 0.65 {
		t.Errorf("median accuracy is %g, %g with half the input connections cut, and %g with three quarters", a, b, c)
	}
}

func TestUnseenItemsAreUnseenAndNonwordsAreNoWords(t *testing.T) {
	forms := strings.Fields("кот кит ток тик кок тот кто икт итк тки")
	task, err := NewTask(spelling.OfLength(forms, 3), 500, 500, rand.New(rand.NewPCG(1, 0)))
	if err != nil || len(task.Training) != 508 || len(task.Unseen) != 4 {
		t.Fatal(task, err)
	}
	trained := map[string]bool{}
	for i, p := range slices.Concat(task.Training, task.Unseen) {
		item := task.Decode(p.Input)
		in, _, _ := task.Encode(strings.ToUpper(item))
		if slices.Contains(forms, item) != IsWord(p) || i >= 508 && trained[item] || !slices.Equal(in.On, p.Input.On) {
			t.Errorf("item %d, %s, is out of place", i, item)
		}
		trained[item] = true
	}
	for _, few := range []string{"", "ab", "aa ab ba bb"} {
		if _, err := NewTask(spelling.OfLength(strings.Fields(few), 2), 5, 5, rand.New(rand.NewPCG(1, 0))); err == nil {
			t.Errorf("%q makes a task", few)
		}
	}
}
