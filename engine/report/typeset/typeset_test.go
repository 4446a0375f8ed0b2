package typeset

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"harmonium/engine/styled"
)

func TestEmbeddedFontsCoverTheIPAAndOurSymbols(t *testing.T) {
	ipa := []rune("æçðøħŋœβθχǀǁǂǃⱱⁿꜛꜜ‖‿↗↘")
	for r := rune(0x250); r <= 0x33f; r++ { // IPA extensions, modifier letters and diacritics
		if r != 0x321 && r != 0x322 { // two withdrawn hooks
			ipa = append(ipa, r)
		}
	}
	for _, style := range []styled.Style{0, styled.Bold, styled.Serif, styled.Italic, styled.Serif | styled.Bold, styled.Italic | styled.Bold} {
		for _, r := range append(ipa, []rune("☞☛☹≫→←⇒∅⟨⟩✓✗−×≤≥∞σμφωαΣ…–‘’·")...) {
			text := string(r)
			if unicode.IsMark(r) {
				text = "ɛ" + text
			}
			for _, g := range Shape(styled.Text(text).With(style)).Glyphs {
				if g.ID == 0 || g.Face.Data == nil || style == styled.Serif && slices.Contains(ipa, r) && g.Face != serif {
					t.Errorf("%q (%U) in style %d has glyph %d of %q", text, r, style, g.ID, g.Face.Family)
				}
			}
		}
	}
}

// extent returns the heights of a placed glyph's foot and top above the baseline, and its middle along it.
func extent(g Glyph) (foot, top, middle float64) {
	segments, upem := g.Face.Outline(g.ID)
	var xs, ys []float64
	for _, s := range segments {
		for _, p := range s.ArgsSlice() {
			xs, ys = append(xs, g.X+float64(p.X)/upem*g.Scale), append(ys, float64(p.Y)/upem*g.Scale-g.Y)
		}
	}
	return slices.Min(ys), slices.Max(ys), (slices.Min(xs) + slices.Max(xs)) / 2
}

func TestSmallCapitalsAreTheFontsOwn(t *testing.T) {
	glyph := func(letter styled.Text, style styled.Style) Glyph { return Shape(letter.With(style)).Glyphs[0] }
	small, lower, capital := glyph("p", styled.SmallCaps), glyph("p", styled.Serif), glyph("P", styled.Serif)
	foot, top, _ := extent(small)
	_, capitalTop, _ := extent(capital)
	if small.ID == lower.ID || small.ID == capital.ID || small.Scale != 1 || foot < -0.02 || top > 0.85*capitalTop || small.Text != "p" {
		t.Errorf("small p is %+v, from %.2f to %.2f", small, foot, top)
	}
}

func TestDiacriticsStack(t *testing.T) {
	line := Shape(styled.Text("ɛ\u0303\u0301\u0330").With(styled.Serif))
	if len(line.Glyphs) != 4 || line.Width != Shape(styled.Text("ɛ").With(styled.Serif)).Width {
		t.Fatalf("%+v", line)
	}
	glyphs := slices.Clone(line.Glyphs)
	slices.SortFunc(glyphs, func(a, b Glyph) int {
		footA, _, _ := extent(a)
		footB, _, _ := extent(b)
		return int(1000 * (footA - footB))
	})
	below := math.Inf(-1)
	for _, g := range glyphs {
		foot, top, middle := extent(g)
		if foot < below-0.03 || math.Abs(middle-line.Width/2) > 0.1 {
			t.Errorf("glyph %d starts at %.2f, over one that reaches %.2f, and is centred at %.2f", g.ID, foot, below, middle)
		}
		below = top
	}
}

func TestIndicesAndRules(t *testing.T) {
	line := Shape("t" + styled.Text("i").With(styled.Subscript) + styled.Text("n").With(styled.Superscript) + styled.Text("who").With(styled.Strike))
	if low, high := line.Glyphs[1], line.Glyphs[2]; low.Y <= 0 || high.Y >= 0 || low.Scale >= 1 || high.Scale >= 1 {
		t.Errorf("the indices are %+v and %+v", low, high)
	}
	if rule := line.Rules[0]; rule.X != line.Glyphs[3].X || math.Abs(rule.X+rule.Length-line.Width) > 1e-9 || rule.Y >= 0 {
		t.Errorf("the stroke is %+v", rule)
	}
}

func TestEstimateIsCloseToWidth(t *testing.T) {
	for _, text := range []styled.Text{"A ranking gives all 3 winners.", styled.Name("Ident(voice)"), styled.Input("ˈt͡ʃɛ̃́n̪ː")} {
		if ratio := Estimate(text, 14) / Width(text, 14); ratio < 0.98 || ratio > 1.05 {
			t.Errorf("%s is estimated at %.3f of its width", text, ratio)
		}
	}
}

func TestWrap(t *testing.T) {
	got := Wrap("one two"+styled.Text(" three").With(styled.Italic)+"\n\nfour", 10, Estimate("one two", 10)+1)
	if want := []styled.Text{"one two", styled.Text("three").With(styled.Italic), "", "four"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]styled.Text{"a", "word", " ", " ", "\n", "ɛ̃́", styled.Name("Max")})).Draw(t, "pieces")
		text, width := styled.Join(pieces, ""), rapid.Float64Range(20, 200).Draw(t, "width")
		var kept string
		for _, line := range Wrap(text, 14, width) {
			if kept += line.String(); Estimate(line, 14) > width+1e-9 || strings.IndexFunc(line.String(), unicode.IsMark) == 0 {
				t.Fatalf("%q is too wide, or starts inside a letter", line)
			}
		}
		if ink := strings.NewReplacer(" ", "", "\n", ""); ink.Replace(kept) != ink.Replace(text.String()) {
			t.Fatalf("%q became %q", text, kept)
		}
	})
}

func TestRightToLeftWordsKeepTheirOrder(t *testing.T) {
	const alef, bet, gimel, beh = "\u05d0", "\u05d1", "\u05d2", "\u0628"
	for text, want := range map[styled.Text]string{
		"a " + alef + bet + " " + gimel + " b":                       "a " + gimel + " " + bet + alef + " b",
		alef + " " + beh:                                             beh + " " + alef,
		alef + " " + styled.Text(bet).With(styled.Bold):              bet + " " + alef,
		alef + " 1" + styled.Text("2").With(styled.Bold) + " " + bet: bet + " 12 " + alef,
		alef + " a " + bet:                                           alef + " a " + bet,
	} {
		got := ""
		for _, g := range Shape(text).Glyphs {
			got += g.Text
		}
		if got != want {
			t.Errorf("%+q stands as %+q, want %+q", text.String(), got, want)
		}
	}
}
