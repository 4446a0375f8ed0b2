package xvfb

import (
	"strconv"

	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
)

// WordList returns a table to type into, of made-up words that all differ.
func WordList(words int) *document.Document {
	rows := make([][]string, words)
	for i := range rows {
		word := ""
		for _, digit := range strconv.Itoa(i) {
			word += string("ptbdmnslfr"[digit-'0']) + "a"
		}
		rows[i] = []string{word, strconv.Itoa(words - i)}
	}
	return wordlist.Kind.New().WithTable(wordlist.Kind.Sheets[0].Table(rows))
}
