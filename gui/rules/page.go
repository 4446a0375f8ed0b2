package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"harmonium/engine/grammar"
)

// spot is a place between letters: a line, and a byte within it. Both count from 0.
type spot struct{ line, at int }

func (s spot) compare(other spot) int { return cmp.Or(s.line-other.line, s.at-other.at) }

// page is lines of plain text under edit. The selection runs from anchor to caret.
type page struct {
	lines         []string
	caret, anchor spot
}

func (p *page) text() string { return strings.Join(p.lines, "\n") }

// setText takes a text that was changed elsewhere, as by Undo, and puts the caret after the change.
func (p *page) setText(text string) {
	old, same := p.text(), 0
	for same < min(len(old), len(text)) && old[len(old)-1-same] == text[len(text)-1-same] {
		same++
	}
	end := len(text) - same
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	p.lines = strings.Split(text, "\n")
	p.moveTo(spot{strings.Count(text[:end], "\n"), end - strings.LastIndexByte(text[:end], '\n') - 1}, false)
}

func (p *page) span() (from, to spot) {
	if p.caret.compare(p.anchor) < 0 {
		return p.caret, p.anchor
	}
	return p.anchor, p.caret
}

func (p *page) end() spot { return spot{len(p.lines) - 1, len(p.lines[len(p.lines)-1])} }

func (p *page) selection() string {
	from, to := p.span()
	lines := slices.Clone(p.lines[from.line : to.line+1])
	lines[len(lines)-1] = lines[len(lines)-1][:to.at]
	lines[0] = lines[0][from.at:]
	return strings.Join(lines, "\n")
}

// replace types over the selection.
func (p *page) replace(text string) {
	from, to := p.span()
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, ""))
	lines := strings.Split(p.lines[from.line][:from.at]+text, "\n")
	last := len(lines) - 1
	after := spot{from.line + last, len(lines[last])}
	lines[last] += p.lines[to.line][to.at:]
	p.lines = slices.Replace(p.lines, from.line, to.line+1, lines...)
	p.moveTo(after, false)
}

func (p *page) moveTo(s spot, extend bool) {
	if p.caret = s; !extend {
		p.anchor = s
	}
}

// gaps lists the places between a text's letters, keeping each with its diacritics.
func gaps(text string) []int {
	all := []int{0}
	for rest, state := text, -1; rest != ""; {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		all = append(all, len(text)-len(rest))
	}
	return all
}

// beside gives the spot one letter on, or back if by is −1.
func (p *page) beside(s spot, by int) spot {
	const near = 256 // bytes, more than any letter takes
	line := p.lines[s.line]
	switch {
	case by > 0 && s.at < len(line):
		s.at += gaps(line[s.at:min(len(line), s.at+near)])[1]
	case by < 0 && s.at > 0:
		from := max(s.at-near, 0)
		before := gaps(line[from:s.at])
		s.at = from + before[len(before)-2]
	case by > 0 && s.line < len(p.lines)-1:
		s = spot{s.line + 1, 0}
	case by < 0 && s.line > 0:
		s = spot{s.line - 1, len(p.lines[s.line-1])}
	}
	return s
}

func inWord(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.N) || r == '_' }

// wordEdge gives the far end of the letters that touch a spot on one side.
func (p *page) wordEdge(s spot, by int) spot {
	if line := p.lines[s.line]; by < 0 {
		s.at = len(strings.TrimRightFunc(line[:s.at], inWord))
	} else {
		s.at = len(line) - len(strings.TrimLeftFunc(line[s.at:], inWord))
	}
	return s
}

// pastWord gives the far end of the next word on one side, or of the line.
func (p *page) pastWord(s spot, by int) spot {
	for next := p.beside(s, by); p.wordEdge(s, by) == s && next != s; next = p.beside(s, by) {
		if next.line != s.line {
			return next
		}
		s = next
	}
	return p.wordEdge(s, by)
}

// column counts as a [grammar.Place] does.
func (p *page) column(s spot) int { return utf8.RuneCountInString(p.lines[s.line][:s.at]) + 1 }

// find gives the ends of a place, which may be from an earlier text.
func (p *page) find(place grammar.Place) (from, to spot) {
	line := min(max(place.Line-1, 0), len(p.lines)-1)
	byteOf := func(column int) int {
		for at := range p.lines[line] {
			if column--; column <= 0 {
				return at
			}
		}
		return len(p.lines[line])
	}
	return spot{line, byteOf(place.Column)}, spot{line, byteOf(place.Column + place.Length)}
}
