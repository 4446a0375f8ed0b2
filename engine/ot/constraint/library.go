package constraint

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Entry is a standard constraint.
type Entry struct {
	Name string
	// Aliases are other names that it goes by.
	Aliases  []string
	Family   string
	Notation string
	Prose    string
	// Output, as a candidate for Input, has so many Marks.
	Input, Output string
	Marks         int
}

//go:embed library.txt
var libraryText string

// Library returns the standard constraints, family by family. The list is shared, and must not be changed.
var Library = sync.OnceValue(func() []Entry {
	var entries []Entry
	family := ""
	for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(libraryText, "\r", "")), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		if len(lines) == 1 {
			family = strings.TrimPrefix(paragraph, "# ")
			continue
		}
		names, notation, _ := strings.Cut(lines[0], " = ")
		aliases, example := strings.Split(names, ", "), strings.Fields(lines[2])
		marks, _ := strconv.Atoi(example[3])
		entries = append(entries, Entry{aliases[0], aliases[1:], family, notation, lines[1], example[0], example[2], marks})
	}
	return entries
})

// Families returns the library's families, in its order.
func Families() []string {
	var families []string
	for _, e := range Library() {
		families = append(families, e.Family)
	}
	return slices.Compact(families)
}

// fold drops from a name its case, its punctuation but for a star, and the IO of Max-IO.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '*' || r == '+' {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.NewReplacer("-IO", "", "xIO", "x", "pIO", "p", "tIO", "t").Replace(name))
}

var libraryIndex = sync.OnceValue(func() map[string]Entry {
	index := map[string]Entry{}
	for _, e := range Library() {
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			index[fold(name)] = e
		}
	}
	return index
})

// Lookup returns the library constraint of a name, however that is capitalized and punctuated.
func Lookup(name string) (Entry, bool) {
	e, ok := libraryIndex()[fold(name)]
	return e, ok
}

// Search returns the library constraints that have every word of a query, those with it in their name first.
func Search(query string) []Entry {
	var named, described []Entry
	for _, e := range Library() {
		names := e.Name + " " + strings.Join(e.Aliases, " ")
		all := fold(names + e.Family + e.Prose + e.Notation)
		if strings.Contains(fold(names), fold(query)) {
			named = append(named, e)
		} else if !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(all, fold(word)) }) {
			described = append(described, e)
		}
	}
	return append(named, described...)
}
