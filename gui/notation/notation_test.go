package notation

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

func typed(text string) *Buffer {
	b := NewBuffer("")
	for _, r := range text {
		b.Type(r, true)
	}
	return b
}

func TestEveryShortcutTypesItsSymbol(t *testing.T) {
	for _, group := range Groups() {
		for _, s := range group.Symbols {
			if got, want := typed(`n\`+s.Shortcut+"E").Text(), styled.Literal("n"+s.Text+"E"); got != want {
				t.Errorf(`n\%sE gives %q, want %q`, s.Shortcut, got, want)
			}
			for _, glyph := range typeset.Shape(s.Face()).Glyphs {
				if glyph.ID == 0 || glyph.Face.Data == nil {
					t.Errorf("no embedded font has %s", s.Name)
				}
			}
		}
	}
}

func TestALetterAndItsMarksAreOne(t *testing.T) {
	b := typed(`p\E\~\_Ht`)
	b.Key(fyne.KeyLeft, false)
	b.Key(fyne.KeyLeft, true)
	if got := b.Selection(); got != "ɛ̃́" {
		t.Errorf("selected %q", got)
	}
	b.Key(fyne.KeyRight, false)
	b.Key(fyne.KeyBackspace, false)
	if got := b.Text(); got != "pt" {
		t.Errorf("left %q", got)
	}
}

func TestAnIndexIsAboveOrBelow(t *testing.T) {
	b := typed("t1")
	b.Key(fyne.KeyLeft, true)
	b.Toggle(styled.Subscript)
	b.Toggle(styled.Superscript)
	if got := b.Text(); got != "t"+styled.Text("1").With(styled.Superscript) {
		t.Errorf("got %q", string(got))
	}
}

func TestPastedLinesStayOnOne(t *testing.T) {
	b := NewBuffer("")
	if b.Insert("a\tb\nc"); strings.ContainsAny(b.Text().String(), "\t\n") {
		t.Errorf("got %q", b.Text())
	}
}
