// Package spelling splits written words into letters, in any alphabet, for the
// networks that have a unit for each letter in each position.
package spelling

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Letters splits a word at its spaces if it has any, and otherwise into
// characters with their accents. Capitals count as small letters.
func Letters(word string) []string { return appendLetters(nil, word) }

func appendLetters(letters []string, word string) []string {
	word = strings.ToLower(strings.TrimSpace(word))
	plain := utf8.RuneCountInString(word) == len(word)
	if !plain {
		word = norm.NFC.String(word)
	}
	if strings.Contains(word, " ") {
		return slices.AppendSeq(letters, strings.FieldsSeq(word))
	}
	for word != "" {
		letter := word[:1]
		if !plain {
			letter, _, _, _ = uniseg.FirstGraphemeClusterInString(word, -1)
		}
		letters, word = append(letters, letter), word[len(letter):]
	}
	return letters
}

// Join writes letters as a word that [Letters] splits in the same way.
func Join(letters []string) string {
	if word := strings.Join(letters, ""); len(word) == len(letters) || slices.Equal(Letters(word), letters) {
		return word
	}
	return strings.Join(letters, " ")
}

// List holds different words of one length.
type List struct {
	Length   int
	Alphabet []string // in order
	Words    [][]int  // as places in the alphabet
	Rows     []int    // where each word first stands in the original list
}

// OfLength picks out the words with so many letters. The alphabet holds their letters and any others given.
func OfLength(words []string, length int, others ...string) List {
	list := List{Length: length}
	var letters, all []string
	seen, used := map[string]bool{}, map[string]int{}
	for row, word := range words {
		if len(word) < length {
			continue
		}
		if letters = appendLetters(letters[:0], word); len(letters) != length {
			continue
		}
		if key := strings.Join(letters, " "); !seen[key] {
			seen[key] = true
			all, list.Rows = append(all, letters...), append(list.Rows, row)
		}
	}
	for _, letter := range slices.Concat(all, others) {
		used[letter] = 0
	}
	list.Alphabet = slices.Sorted(maps.Keys(used))
	for place, letter := range list.Alphabet {
		used[letter] = place
	}
	places := make([]int, len(all))
	for i, letter := range all {
		places[i] = used[letter]
	}
	list.Words = slices.Collect(slices.Chunk(places, max(length, 1)))
	return list
}

// CommonestLength is the number of letters that most words have, or 0 if there are no words.
func CommonestLength(words []string) (length int) {
	counts := map[int]int{}
	var letters []string
	for _, word := range words {
		if letters = appendLetters(letters[:0], word); len(letters) > 0 {
			if counts[len(letters)]++; counts[len(letters)] > counts[length] {
				length = len(letters)
			}
		}
	}
	return length
}

// Spell writes out a word that is given as places in the alphabet.
func (l List) Spell(word []int) string {
	letters := make([]string, len(word))
	for i, place := range word {
		letters[i] = l.Alphabet[place]
	}
	return Join(letters)
}

// Set is a set of words that are given as places in one alphabet.
type Set map[string]bool

func key(word []int) string {
	key := make([]byte, 0, 32)
	for _, place := range word {
		key = append(key, byte(place), byte(place>>8), byte(place>>16))
	}
	return string(key)
}

// Set returns a new set of the list's words.
func (l List) Set() Set {
	s := make(Set, len(l.Words))
	for _, word := range l.Words {
		s.Add(word)
	}
	return s
}

// Add puts a word in the set.
func (s Set) Add(word []int) { s[key(word)] = true }

// Has says whether a word is in the set.
func (s Set) Has(word []int) bool { return s[key(word)] }
