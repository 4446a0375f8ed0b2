package interactive

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Trial is a forced choice between two letters after a brief display (Reicher 1969).
type Trial struct {
	Display                Display
	Position, Letter, Foil int
}

// Choose runs a trial from rest, with so many cycles of display and then of
// mask. It returns the chance of a right answer at each cycle, if the reader
// guesses on seeing neither letter. The model's accuracy is the highest of these.
func (r *Reader) Choose(t Trial, shown, masked int) []float64 {
	r.Reset()
	r.See(t.Display)
	chances := make([]float64, shown+masked)
	for cycle := range chances {
		if cycle == shown {
			r.See(r.lexicon.Mask())
		}
		r.Cycle()
		p := r.Responses(t.Position)
		chances[cycle] = (1 + p[t.Letter] - p[t.Foil]) / 2
	}
	return chances
}

// Recognise shows each word in turn for so many cycles, and returns the word that is then most active.
func (r *Reader) Recognise(ctx context.Context, cycles int) ([]int, error) {
	winners := make([]int, len(r.Words))
	for w, word := range r.lexicon.Words {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.Reset()
		r.See(r.lexicon.Show(word))
		for range cycles {
			r.Cycle()
		}
		winners[w] = floats.MaxIdx(r.Words)
	}
	return winners, nil
}

// Context is what surrounds the letter that is asked about.
type Context int

// The contexts of an experiment.
const (
	InWord       Context = iota
	InPseudoword         // one other letter is changed, and each pair of neighbours occurs there in some word
	InRandom             // the other letters are random, and the string shares at most half of them with any word
	Alone
	Contexts // their number
)

// Item is one letter and its foil in every context. The foil would also make a word, so guessing from the word is no help.
type Item struct {
	Strings                [Contexts][]int // places in the alphabet, with −1 for a blank
	Position, Letter, Foil int
}

// Trial presents the item in one context.
func (l *Lexicon) Trial(item Item, c Context) Trial {
	return Trial{l.Show(item.Strings[c]), item.Position, item.Letter, item.Foil}
}

// Items draws up to so many items, from different words. A small lexicon may yield none.
func (l *Lexicon) Items(ctx context.Context, most int, random *rand.Rand) ([]Item, error) {
	words, pairs := l.Set(), map[[3]int]bool{}
	for _, word := range l.Words {
		for i := range len(word) - 1 {
			pairs[[3]int{i, word[i], word[i+1]}] = true
		}
	}
	wordlike := func(s []int) bool {
		for i := range len(s) - 1 {
			if !pairs[[3]int{i, s[i], s[i+1]}] {
				return false
			}
		}
		return !words.Has(s)
	}
	var items []Item
	for _, w := range random.Perm(len(l.Words)) {
		if err := ctx.Err(); err != nil || len(items) == most {
			return items, err
		}
		word := l.Words[w]
		rival, position := l.neighbour(word, -1, random, words.Has)
		if rival == nil {
			continue
		}
		pseudoword, _ := l.neighbour(word, position, random, wordlike)
		if pseudoword == nil {
			continue
		}
		if jumble := l.jumble(word, position, random); jumble != nil {
			alone := slices.Repeat([]int{-1}, l.Length)
			alone[position] = word[position]
			items = append(items, Item{[Contexts][]int{word, pseudoword, jumble, alone}, position, word[position], rival[position]})
		}
	}
	return items, nil
}

// neighbour finds a string that suits, and differs from a word in one position other than the one kept.
func (l *Lexicon) neighbour(word []int, kept int, random *rand.Rand, suits func([]int) bool) (other []int, position int) {
	other = slices.Clone(word)
	for _, unit := range random.Perm(l.Length * len(l.Alphabet)) {
		position, letter := unit/len(l.Alphabet), unit%len(l.Alphabet)
		if position == kept || letter == word[position] {
			continue
		}
		if other[position] = letter; suits(other) {
			return other, position
		}
		other[position] = word[position]
	}
	return nil, 0
}

func (l *Lexicon) jumble(word []int, kept int, random *rand.Rand) []int {
	s := make([]int, l.Length)
	near := func(other []int) bool {
		shared := 0
		for i, letter := range other {
			if letter == s[i] {
				shared++
			}
		}
		return 2*shared > l.Length+l.Length%2
	}
	for range 50 {
		for i := range s {
			s[i] = random.IntN(len(l.Alphabet))
		}
		if s[kept] = word[kept]; !slices.ContainsFunc(l.Words, near) {
			return s
		}
	}
	return nil
}
