package interactive

import (
	"fmt"
	"hash/fnv"
	"math/bits"
	"slices"
	"strings"

	"harmonium/engine/neural/spelling"
)

// Strokes is a set of the line segments from which letters are drawn (Rumelhart
// & Siple 1974). Bit 0 is the stroke called a, and bit 13 is n.
type Strokes uint16

// AllStrokes is the set of all fourteen.
const AllStrokes Strokes = 1<<len(Lines) - 1

// Lines gives each stroke's ends as x, y, x, y on a grid that runs from 0 to 2, with y downwards.
var Lines = [14][4]float64{
	{0, 0, 2, 0}, {0, 1, 1, 1}, {1, 1, 2, 1}, {0, 2, 2, 2}, // top, the halves of the crossbar, bottom
	{0, 0, 0, 1}, {1, 0, 1, 1}, {2, 0, 2, 1}, // upper verticals
	{0, 1, 0, 2}, {1, 1, 1, 2}, {2, 1, 2, 2}, // lower verticals
	{1, 1, 0, 0}, {1, 1, 2, 0}, {1, 1, 0, 2}, {1, 1, 2, 2}, // diagonals
}

const latin = "abcdefghijklmnopqrstuvwxyz"

var font = [len(latin)]string{
	"abceghj", "acdfgij", "adeh", "adfgij", "abdeh", "abeh", "acdehj", "bceghj", "adfi", "dghj", "behln", "deh", "eghjkl",
	"eghjkn", "adeghj", "abcegh", "adeghjn", "abceghn", "abcdej", "afi", "deghj", "ehlm", "eghjmn", "klmn", "ikl", "adlm",
}

func capital(letter byte) (s Strokes) {
	for _, name := range font[letter-'a'] {
		s |= 1 << (name - 'a')
	}
	return s
}

// InFont says whether a letter has its real shape, as only A to Z do.
func InFont(letter string) bool { return len(letter) == 1 && strings.Contains(latin, letter) }

// shapes gives each letter its strokes. One outside the font gets an arbitrary
// six, which differ from those of every other letter by at least two.
func shapes(alphabet []string) []Strokes {
	all := make([]Strokes, len(alphabet))
	for i, letter := range alphabet {
		if InFont(letter) {
			all[i] = capital(letter[0])
		}
	}
	for i, letter := range alphabet {
		hash := fnv.New32a()
		hash.Write([]byte(letter))
		for s := Strokes(hash.Sum32()); all[i] == 0; s += 5003 {
			shape := s & AllStrokes
			if shape.count() == 6 && !slices.ContainsFunc(all, func(other Strokes) bool { return (other ^ shape).count() < 2 }) {
				all[i] = shape
			}
		}
	}
	return all
}

func (s Strokes) count() int { return bits.OnesCount16(uint16(s)) }

// Has says whether a stroke is in the set.
func (s Strokes) Has(stroke int) bool { return s>>stroke&1 == 1 }

// Glyph is what is seen in one position. A stroke that is not known is hidden: neither there nor absent.
type Glyph struct{ Present, Known Strokes }

// Display is a glyph for each position.
type Display []Glyph

func mask() Glyph { return Glyph{capital('o') | capital('x'), AllStrokes} }

// Read turns a stimulus into a display. Besides letters it may have _ for a
// blank, # for the mask, and * for a blot that could be R or K.
func (l *Lexicon) Read(stimulus string) (Display, error) {
	letters := spelling.Letters(stimulus)
	if len(letters) != l.Length {
		return nil, fmt.Errorf("the words have %d letters, and “%s” has %d; fill an empty position with _", l.Length, stimulus, len(letters))
	}
	display := make(Display, l.Length)
	for i, letter := range letters {
		switch place, found := slices.BinarySearch(l.Alphabet, letter); {
		case letter == "_":
		case letter == "#":
			display[i] = mask()
		case letter == "*":
			display[i] = Glyph{capital('r') & capital('k'), AllStrokes &^ (capital('r') ^ capital('k'))}
		case found:
			display[i] = Glyph{l.shapes[place], AllStrokes}
		default:
			return nil, fmt.Errorf("no word has the letter “%s” of “%s”; use letters, _ for a blank, # for the mask or * for a blot", letter, stimulus)
		}
	}
	return display, nil
}

// Show is the display of a string that is given as places in the alphabet, with −1 for a blank.
func (l *Lexicon) Show(word []int) Display {
	display := make(Display, len(word))
	for i, place := range word {
		if place >= 0 {
			display[i] = Glyph{l.shapes[place], AllStrokes}
		}
	}
	return display
}

// Mask is the display that wipes out every position.
func (l *Lexicon) Mask() Display { return slices.Repeat(Display{mask()}, l.Length) }
