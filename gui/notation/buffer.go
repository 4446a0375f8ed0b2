// Package notation lets linguists type their notation: IPA by palette or by
// shortcut, and the styles of indices and syntactic candidates.
package notation

import (
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/rivo/uniseg"

	"harmonium/engine/styled"
)

// Buffer is a line of styled text under edit. It treats a letter with its
// diacritics as one.
type Buffer struct {
	letters []styled.Run // a grapheme cluster each
	// The selection runs from anchor to caret, in letters.
	caret, anchor int
	// style is the style of what is typed next.
	style styled.Style
}

// NewBuffer returns a buffer with the caret after the text.
func NewBuffer(text styled.Text) *Buffer {
	b := &Buffer{}
	b.Paste(text)
	b.MoveTo(len(b.letters), false)
	return b
}

// Text returns the text, in NFC.
func (b *Buffer) Text() styled.Text { return join(b.letters) }

func join(letters []styled.Run) styled.Text { return styled.FromRuns(letters...) }

func (b *Buffer) span() (from, to int) { return min(b.caret, b.anchor), max(b.caret, b.anchor) }

// Selection returns the selected text.
func (b *Buffer) Selection() styled.Text {
	from, to := b.span()
	return join(b.letters[from:to])
}

// Paste replaces the selection.
func (b *Buffer) Paste(text styled.Text) {
	from, to := b.span()
	after := slices.Clone(b.letters[to:])
	b.letters = b.letters[:from]
	for run := range text.Runs() {
		rest := strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, run.Text)
		for rest != "" {
			var letter string
			letter, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
			if last := len(b.letters) - 1; last >= 0 && uniseg.GraphemeClusterCount(b.letters[last].Text+letter) == 1 {
				b.letters[last].Text = styled.Literal(b.letters[last].Text + letter).String()
			} else {
				b.letters = append(b.letters, styled.Run{Text: letter, Style: run.Style})
			}
		}
	}
	b.caret, b.anchor, b.letters = len(b.letters), len(b.letters), append(b.letters, after...)
}

// Insert types text in the current style.
func (b *Buffer) Insert(text string) {
	b.Paste(styled.Literal(text).With(b.style))
}

// Type types a rune. With shortcuts, it turns a finished one into its symbol and returns that.
func (b *Buffer) Type(r rune, shortcuts bool) string {
	b.Insert(string(r))
	for n := 2; shortcuts && n <= min(b.caret, longestShortcut+1); n++ {
		code, isShortcut := strings.CutPrefix(join(b.letters[b.caret-n:b.caret]).String(), `\`)
		if symbol, ok := byShortcut()[code]; ok && isShortcut {
			b.anchor = b.caret - n
			b.Insert(symbol.Text)
			return symbol.Text
		}
	}
	return ""
}

// Toggle turns a style on or off, for the selection or for what is typed next.
func (b *Buffer) Toggle(style styled.Style) {
	from, to := b.span()
	on := b.style&style == 0
	if from < to {
		on = slices.ContainsFunc(b.letters[from:to], func(l styled.Run) bool { return l.Style&style == 0 })
	}
	const index = styled.Subscript | styled.Superscript
	set := func(s *styled.Style) {
		if *s &^= style; style&index != 0 {
			*s &^= index
		}
		if on {
			*s |= style
		}
	}
	set(&b.style)
	for i := from; i < to; i++ {
		set(&b.letters[i].Style)
	}
}

// MoveTo puts the caret before a letter, and may extend the selection to it.
func (b *Buffer) MoveTo(letter int, extend bool) {
	b.caret, b.style = max(0, min(letter, len(b.letters))), 0
	if !extend {
		b.anchor = b.caret
	}
	if b.caret > 0 {
		b.style = b.letters[b.caret-1].Style
	}
}

// SelectAll selects the whole text.
func (b *Buffer) SelectAll() {
	b.MoveTo(0, false)
	b.MoveTo(len(b.letters), true)
}

// Key acts on an editing key. It reports false for other keys, and for an
// arrow that would leave the text.
func (b *Buffer) Key(key fyne.KeyName, shift bool) bool {
	from, to := b.span()
	switch key {
	case fyne.KeyLeft, fyne.KeyRight:
		next, end := b.caret-1, from
		if key == fyne.KeyRight {
			next, end = b.caret+1, to
		}
		if from < to && !shift {
			next = end
		}
		b.MoveTo(next, shift)
		return shift || next == b.caret
	case fyne.KeyHome:
		b.MoveTo(0, shift)
	case fyne.KeyEnd:
		b.MoveTo(len(b.letters), shift)
	case fyne.KeyBackspace:
		if from == to && from > 0 {
			b.anchor--
		}
		b.Paste("")
	case fyne.KeyDelete:
		if from == to && to < len(b.letters) {
			b.anchor++
		}
		b.Paste("")
	default:
		return false
	}
	return true
}

// Shortcut acts on Copy, Cut, Paste, Select All and the key that deletes a word.
func (b *Buffer) Shortcut(s fyne.Shortcut) {
	clipboard := fyne.CurrentApp().Clipboard()
	switch s := s.(type) {
	case *desktop.CustomShortcut:
		if s.KeyName == fyne.KeyBackspace {
			for b.anchor = max(b.caret-1, 0); b.anchor > 0 && b.letters[b.anchor-1].Text != " "; {
				b.anchor--
			}
			b.Paste("")
		}
	case *fyne.ShortcutSelectAll:
		b.SelectAll()
	case *fyne.ShortcutPaste:
		b.Insert(strings.TrimRight(clipboard.Content(), "\r\n"))
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		if selection := b.Selection(); selection != "" {
			clipboard.SetContent(selection.String())
		}
		if _, cut := s.(*fyne.ShortcutCut); cut {
			b.Paste("")
		}
	}
}
