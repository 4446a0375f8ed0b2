package typeset

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"harmonium/engine/styled"
)

// Wrap breaks text into lines no wider than width: at newlines, at spaces, and
// inside a word only if the word alone is too wide.
func Wrap(text styled.Text, size, width float64) []styled.Text {
	var wrapped []styled.Text
	plain := text.String()
	start, end, used := 0, 0, 0.0
	flush := func() {
		wrapped = append(wrapped, text.Slice(start, start+len(strings.TrimRight(plain[start:end], " \n"))))
		start, used = end, 0
	}
	for end < len(plain) {
		word := plain[end:]
		if i := strings.IndexAny(word, " \n"); i >= 0 {
			word = word[:i+1]
		}
		parts := slices.Values([]string{word})
		if Estimate(text.Slice(end, end+len(word)), size) > width {
			parts = func(yield func(string) bool) {
				for g := uniseg.NewGraphemes(word); g.Next() && yield(g.Str()); {
					continue
				}
			}
		}
		for part := range parts {
			ink := Estimate(text.Slice(end, end+len(strings.TrimRight(part, " \n"))), size)
			if end > start && ink > 0 && used+ink > width {
				flush()
			}
			used += Estimate(text.Slice(end, end+len(part)), size)
			end += len(part)
		}
		if strings.HasSuffix(word, "\n") {
			flush()
		}
	}
	if end > start || wrapped == nil {
		flush()
	}
	return wrapped
}
