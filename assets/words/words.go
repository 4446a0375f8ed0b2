// Package words embeds English word lists. They are read on first use, and
// callers share the slices, so they must not change them. NOTICE in the folder
// above credits the sources.
//
// Transcriptions are General American, in IPA, with a space between segments
// and no stress marks. The affricates tʃ and dʒ and the diphthongs eɪ, oʊ, aɪ,
// aʊ and ɔɪ are one segment each. Frequencies are counts of a spelling in 51
// million words of film subtitles. Every list has the most frequent first.
package words

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

//go:generate go run ./generate

var (
	//go:embed english.tsv
	english string
	//go:embed verbs.tsv
	verbs string
	//go:embed monosyllables.tsv
	monosyllables string
)

// Word is a spelling and its frequency.
type Word struct {
	Spelling  string
	Frequency int
}

// Verb is a stem and its past tense, in IPA and in spelling. The frequency is
// that of the past tense.
type Verb struct {
	Base, Past                 string
	BaseSpelling, PastSpelling string
	Frequency                  int
	Regular                    bool // The past is the base with t, d or ɪd, as its last sound demands.
}

// Monosyllable is a pronunciation, its commonest spelling, and the summed
// frequency of the spellings that are usually said so.
type Monosyllable struct {
	Form, Spelling string
	Frequency      int
}

// English lists words of the letters a to z, without names or offensive words.
var English = lazily(&english, func(cells []string) Word {
	return Word{cells[0], count(cells[1])}
})

// Verbs lists each verb once, with its usual American past tense.
var Verbs = lazily(&verbs, func(cells []string) Verb {
	return Verb{cells[0], cells[1], cells[2], cells[3], count(cells[4]), cells[5] == "regular"}
})

// Monosyllables lists the distinct pronunciations with one vowel.
var Monosyllables = lazily(&monosyllables, func(cells []string) Monosyllable {
	return Monosyllable{cells[0], cells[1], count(cells[2])}
})

func lazily[T any](text *string, row func(cells []string) T) func() []T {
	return sync.OnceValue(func() []T {
		rows := make([]T, 0, strings.Count(*text, "\n"))
		for line := range strings.Lines(*text) {
			rows = append(rows, row(strings.Split(strings.TrimRight(line, "\r\n"), "\t")))
		}
		return rows
	})
}

// count reads a number that the generator wrote; a test checks them all.
func count(cell string) int {
	n, _ := strconv.Atoi(cell)
	return n
}
