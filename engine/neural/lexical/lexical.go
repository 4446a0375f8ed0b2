// Package lexical teaches a network to tell words from random strings of
// letters, as in du Boulay's (2002) lectures on cognitive modelling. There is an
// input for each letter in each position, and two outputs: for and against.
package lexical

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/spelling"
)

// Code gives each letter in each position its input unit.
type Code struct {
	Length   int
	Alphabet []string // in order
}

// Inputs counts the input units.
func (c Code) Inputs() int { return c.Length * len(c.Alphabet) }

// Encode turns a string into an input. A letter outside the alphabet turns no unit on.
func (c Code) Encode(item string) (in feedforward.Input, unknown []string, err error) {
	letters := spelling.Letters(item)
	if len(letters) != c.Length {
		return in, nil, fmt.Errorf("the network reads strings of %d letters, and “%s” has %d", c.Length, item, len(letters))
	}
	for position, letter := range letters {
		if place, found := slices.BinarySearch(c.Alphabet, letter); found {
			in.On = append(in.On, position*len(c.Alphabet)+place)
		} else {
			unknown = append(unknown, letter)
		}
	}
	return in, unknown, nil
}

// Decode spells an input that has one letter in each position.
func (c Code) Decode(in feedforward.Input) string {
	letters := make([]string, len(in.On))
	for i, unit := range in.On {
		letters[i] = c.Alphabet[unit%len(c.Alphabet)]
	}
	return spelling.Join(letters)
}

// IsWord says whether a pattern of a task is a word.
func IsWord(p feedforward.Pattern) bool { return p.Target[0] == 1 }

// Task is a sample of words and random strings to learn, and another to be tested on.
type Task struct {
	Code
	// Both have their words first. Unseen has equally many of each, and nothing that is in Training.
	Training, Unseen []feedforward.Pattern
}

// mostUnseen is the number of words in a full test.
const mostUnseen = 1000

// NewTask draws up to so many words from a list, keeping at least a fifth of
// it for the test, and so many strings that are not in it. Those of the
// taught words that the list has are drawn first.
func NewTask(list spelling.List, words, nonwords int, random *rand.Rand, taught ...string) (*Task, error) {
	if len(list.Words) < 2 {
		return nil, fmt.Errorf("the list needs at least two words of %d letters, and has %d; add words or change the number of letters", list.Length, len(list.Words))
	}
	t := &Task{Code: Code{list.Length, list.Alphabet}}
	words = min(words, len(list.Words)*4/5)
	unseen := min(mostUnseen, len(list.Words)-words)
	isWord, isNot := []float64{1, 0}, []float64{0, 1}
	order, first := random.Perm(len(list.Words)), spelling.Set{}
	for _, word := range taught {
		if in, unknown, err := t.Encode(word); err == nil && unknown == nil {
			for position := range in.On {
				in.On[position] %= len(t.Alphabet)
			}
			first.Add(in.On)
		}
	}
	for i, front := 0, 0; i < len(order) && len(first) > 0; i++ {
		if first.Has(list.Words[order[i]]) {
			order[front], order[i], front = order[i], order[front], front+1
		}
	}
	for i, w := range order[:words+unseen] {
		if p := t.pattern(list.Words[w], isWord); i < words {
			t.Training = append(t.Training, p)
		} else {
			t.Unseen = append(t.Unseen, p)
		}
	}
	// The test is drawn first, so that training cannot use up a small alphabet's strings.
	taken, letters := list.Set(), make([]int, list.Length)
	draw := func() bool {
		for range 1000 {
			for i := range letters {
				letters[i] = random.IntN(len(list.Alphabet))
			}
			if !taken.Has(letters) {
				return true
			}
		}
		return false
	}
	for i := range unseen + nonwords {
		if !draw() {
			return nil, errors.New("nearly every string of these letters is a word, so there are too few nonwords; use longer words")
		}
		if p := t.pattern(letters, isNot); i < unseen {
			taken.Add(letters)
			t.Unseen = append(t.Unseen, p)
		} else {
			t.Training = append(t.Training, p)
		}
	}
	return t, nil
}

func (c Code) pattern(word []int, target []float64) feedforward.Pattern {
	on := make([]int, len(word))
	for position, place := range word {
		on[position] = position*len(c.Alphabet) + place
	}
	return feedforward.Pattern{Input: feedforward.Input{On: on}, Target: target}
}

// Accuracy is the share of patterns for which the right output is the most active.
func Accuracy(n *feedforward.Network, patterns []feedforward.Pattern) float64 {
	right, s := 0, n.NewState()
	for _, p := range patterns {
		if feedforward.Wins(n.Run(s, p.Input), p.Target) {
			right++
		}
	}
	return float64(right) / float64(len(patterns))
}
