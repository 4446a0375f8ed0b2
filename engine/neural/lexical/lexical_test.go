package lexical

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/spelling"
)

func TestX(t *testing.T) {
	b, _ := os.ReadFile("/usr/share/dict/words")
	list := spelling.OfLength(regexp.MustCompile(`(?m)^[a-z]+$`).FindAllString(string(b), -1), 5)
	for _, s := range [][3]float64{{.5, .9, 2000}, {.1, .9, 2000}, {.1, .9, 5000}, {.2, .5, 5000}} {
		var acc []float64
		for seed := range 40 {
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			task, _ := NewTask(list, 500, 500, r)
			l := feedforward.NewLearner(feedforward.New(130, 20, 2).Randomise(r, .5), feedforward.Settings{Rate: s[0], Momentum: s[1]})
			task.Teach(l, int(s[2]), r)
			acc = append(acc, Accuracy(l.Network(), task.Unseen))
		}
		slices.Sort(acc)
		t.Log(s, acc[:4], acc[20], acc[39])
	}
}
