package rules

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"harmonium/engine/grammar"
)

var pieces = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"NP", " ", "\n", "→", "ɛ̃", "'", "x"}), 0, 8), func(p []string) string { return strings.Join(p, "") })

func (p *page) offset(s spot) int {
	return len(strings.Join(append(p.lines[:s.line:s.line], p.lines[s.line][:s.at]), "\n"))
}

func TestEditsEqualThoseOfOneString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, want := &page{lines: []string{""}}, ""
		for range 30 {
			by, text := rapid.SampledFrom([]int{-1, 1}).Draw(t, "by"), pieces.Draw(t, "text")
			switch from, to := p.span(); rapid.IntRange(0, 4).Draw(t, "edit") {
			case 0:
				p.moveTo(p.beside(p.caret, by), rapid.Bool().Draw(t, "shift"))
			case 1:
				p.moveTo(p.pastWord(p.caret, by), rapid.Bool().Draw(t, "shift"))
			case 2:
				want = text
				p.setText(text)
			default:
				if p.selection() != want[p.offset(from):p.offset(to)] {
					t.Fatalf("%q is selected in %q", p.selection(), want)
				}
				want = want[:p.offset(from)] + text + want[p.offset(to):]
				p.replace(text)
			}
			if rest := want[p.offset(p.caret):]; p.text() != want || !utf8.ValidString(rest) {
				t.Fatalf("the page has %q with the caret before %q, want %q", p.text(), rest, want)
			}
		}
	})
}

func TestALetterKeepsItsDiacritics(t *testing.T) {
	p := &page{lines: []string{"aɛ̃"}}
	if got := p.beside(p.end(), -1); got != (spot{0, 1}) || p.beside(got, 1) != p.end() {
		t.Errorf("one letter back is %v", got)
	}
}

func TestAMistakeIsFoundInTheText(t *testing.T) {
	p := &page{}
	p.setText("S → NP\nNP → 'ɛ̃' Noun")
	if p.anchor, p.caret = p.find(grammar.Read(p.text()).Problems[0].Place); p.selection() != "Noun" {
		t.Errorf("%q is marked", p.selection())
	}
}

func TestLongLinesWrapAtSpaces(t *testing.T) {
	line := "N -> " + strings.Repeat("'dog' | ", 30) + strings.Repeat("w", 60)
	var w wrapping
	w.wrap([]string{line}, 200)
	ends := w.breaks[line]
	if len(ends) < 10 || line[ends[0]-1] != ' ' || line[ends[len(ends)-2]-1] != 'w' || ends[len(ends)-1] != len(line) {
		t.Errorf("the rows end at %v", ends)
	}
}
