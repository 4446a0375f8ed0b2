package interactive

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/reference"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func classic(tb testing.TB) *Lexicon {
	text := must(os.ReadFile(reference.Path(tb, "networks/ia_words.csv")))
	var words []string
	var frequencies []float64
	for _, row := range must(csv.NewReader(strings.NewReader(string(text))).ReadAll())[1:] {
		words, frequencies = append(words, row[0]), append(frequencies, must(strconv.ParseFloat(row[1], 64)))
	}
	return must(NewLexicon(words, frequencies, 4))
}

func TestTheBlottedWordIsReadAsWork(t *testing.T) {
	l := classic(t)
	r := NewReader(l, Published())
	r.See(must(l.Read("WOR*")))
	for range 40 {
		r.Cycle()
	}
	word := func(name string) float64 {
		return r.Words[slices.IndexFunc(l.Words, func(w []int) bool { return l.Spell(w) == name })]
	}
	last := func(letter int) float64 { return r.Letters[l.Unit(3, letter-'a')] }
	got := []float64{word("work"), word("word"), last('k'), last('r'), last('d')}
	if want := []float64{0.747, -0.063, 0.796, 0.414, -0.189}; !floats.EqualApprox(got, want, 0.0006) {
		t.Errorf("got %.4f, want %v", got, want)
	}
}

func TestForcedChoiceNeedsFeedbackToFavourWords(t *testing.T) {
	l, without := classic(t), Published()
	without.Feedback = 0
	for stimulus, want := range map[string]float64{"READ": 0.806, "_E__": 0.745, "CAVE": 0.816, "MAVE": 0.801, "XAQJ": 0.676} {
		trial := Trial{must(l.Read(stimulus)), 1, int(stimulus[1] - 'A'), 'O' - 'A'}
		got, plain := slices.Max(NewReader(l, Published()).Choose(trial, 15, 25)), slices.Max(NewReader(l, without).Choose(trial, 15, 25))
		if math.Abs(got-want) > 0.0006 || math.Abs(plain-0.6755) > 0.0011 {
			t.Errorf("%s: %.4f, and %.4f without feedback; want %v", stimulus, got, plain, want)
		}
	}
}

// The equations, connection by connection, on words of any length and alphabet.
func TestCycleFollowsTheEquations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, length := range []int{1, 2, 5, MostLetters} {
		var words []string
		var counts []float64
		for range 30 {
			word := make([]rune, length)
			for i := range word {
				word[i] = []rune("abéж")[random.IntN(4)]
			}
			words, counts = append(words, string(word)), append(counts, float64(random.IntN(1000)))
		}
		l := must(NewLexicon(words, counts, length))
		r, display := NewReader(l, Published()), must(l.Read(words[0]))
		r.See(display)
		next := func(a, net, rest float64) float64 {
			return min(1, max(-0.2, a+max(net, 0)*(1-a)+min(net, 0)*(a+0.2)-0.07*(a-rest)))
		}
		for range 20 {
			wantWords, wantLetters := slices.Clone(r.Words), slices.Clone(r.Letters)
			wordNet := make([]float64, len(r.Words))
			for unit, a := range r.Letters {
				position, letter, net := unit/len(l.Alphabet), unit%len(l.Alphabet), 0.0
				for stroke := range Lines {
					net += map[bool]float64{true: 0.005, false: -0.15}[l.shapes[letter].Has(stroke) == display[position].Present.Has(stroke)]
				}
				for w, word := range l.Words {
					if word[position] == letter {
						net += 0.3 * max(r.Words[w], 0)
						wordNet[w] += 0.07 * max(a, 0)
					} else {
						wordNet[w] -= 0.04 * max(a, 0)
					}
				}
				wantLetters[unit] = next(a, net, 0)
			}
			for w, a := range r.Words {
				for other, b := range r.Words {
					if other != w {
						wordNet[w] -= 0.21 * max(b, 0)
					}
				}
				wantWords[w] = next(a, wordNet[w], l.Rest[w])
			}
			if r.Cycle(); !floats.EqualApprox(r.Words, wantWords, 1e-12) || !floats.EqualApprox(r.Letters, wantLetters, 1e-12) {
				t.Fatalf("words of %d letters stray from the equations", length)
			}
		}
	}
}

func TestItemsKeepTheLetterAndVaryItsContext(t *testing.T) {
	l := classic(t)
	items, words := must(l.Items(t.Context(), 50, rand.New(rand.NewPCG(1, 0)))), l.Set()
	for _, item := range items {
		rival := slices.Clone(item.Strings[InWord])
		rival[item.Position] = item.Foil
		for c, s := range item.Strings {
			if s[item.Position] != item.Letter || words.Has(s) != (Context(c) == InWord) || !words.Has(rival) || item.Foil == item.Letter {
				t.Fatalf("bad item %+v", item)
			}
		}
	}
	if len(items) != 50 {
		t.Errorf("%d items", len(items))
	}
}

func BenchmarkRecognise(b *testing.B) {
	r := NewReader(classic(b), Published())
	for b.Loop() {
		must(r.Recognise(b.Context(), 40))
	}
}
