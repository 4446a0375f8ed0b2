package styled_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"harmonium/engine/styled"
)

// letter is one character with its style: the simplest model of styled text.
type letter struct {
	Rune  rune
	Style styled.Style
}

var letters = rapid.Custom(func(t *rapid.T) []letter {
	var all []letter
	for range rapid.IntRange(0, 6).Draw(t, "pieces") {
		style := rapid.OneOf(rapid.Just(styled.Style(0)), rapid.Just(styled.Italic), rapid.Map(rapid.Uint16Max(511), func(n uint16) styled.Style { return styled.Style(n) })).Draw(t, "style")
		for _, r := range rapid.SampledFrom([]string{"a", "ʃ", "\u1001", "<", "i>", "<sub>", "</", "&", "lt;", "&amp;"}).Draw(t, "text") {
			all = append(all, letter{r, style})
		}
	}
	return all
})

// join builds text with +, which leaves neighbours of one style unmerged.
func join(all []letter) (text styled.Text) {
	for _, l := range all {
		text += styled.Literal(string(l.Rune)).With(l.Style)
	}
	return text
}

func wantLetters(t *rapid.T, want []letter, text styled.Text) {
	var got []letter
	var plain strings.Builder
	for run := range text.Runs() {
		plain.WriteString(run.Text)
		for _, r := range run.Text {
			got = append(got, letter{r, run.Style})
		}
	}
	if !slices.Equal(got, want) || text.String() != plain.String() {
		t.Fatalf("%q has the letters %v, want %v", text, got, want)
	}
}

func TestTextMatchesAListOfLetters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := letters.Draw(t, "letters")
		text := join(all)
		wantLetters(t, all, text)
		wantLetters(t, all, styled.Sprintf("%s", text))

		to := rapid.IntRange(0, len(all)).Draw(t, "to")
		from := rapid.IntRange(0, to).Draw(t, "from")
		wantLetters(t, all[from:to], text.Slice(len(join(all[:from]).String()), len(join(all[:to]).String())))

		restyled := slices.Clone(all)
		for i := range restyled {
			restyled[i].Style = restyled[i].Style&^styled.Italic | styled.Bold
		}
		wantLetters(t, restyled, text.Without(styled.Italic).With(styled.Bold))
	})
}

func TestMarkupRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := letters.Draw(t, "letters")
		text, err := styled.ParseMarkup(join(all).Markup())
		if err != nil {
			t.Fatal(err)
		}
		wantLetters(t, all, text)
	})
}

func TestMarkupIsReadable(t *testing.T) {
	for want, text := range map[string]styled.Text{
		"Max<sub>BR</sub>":     "Max" + styled.Text("BR").With(styled.Subscript),
		"<i>t<sub>i</sub></i>": ("t" + styled.Text("i").With(styled.Subscript)).With(styled.Italic),
		"ta<k> [A & B] a<b":    "ta<k> [A & B] a<b",
		"ta&lt;s> &amp;lt;":    "ta<s> &lt;",
	} {
		if got := text.Markup(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, markup := range []string{"ta<s>", "a</i>", "<b>a<b>b</b></b>"} {
		if _, err := styled.ParseMarkup(markup); err == nil {
			t.Errorf("%s was accepted", markup)
		}
	}
}

func TestLiteral(t *testing.T) {
	if styled.Literal("e\u0301") != "é" {
		t.Error("a decomposed accent differs from a composed one")
	}
	if smuggled := styled.Literal(string(styled.Text("a").With(styled.Bold))); !smuggled.IsPlain() {
		t.Errorf("%q has styles", smuggled)
	}
}

func TestNameSparesSegments(t *testing.T) {
	for name, want := range map[styled.Text][]string{
		"NoCoda": {"NoCoda"}, "Dep(h)": {"Dep"}, "Ident[voice]": {"Ident"}, "*ŋg": nil, "Max-IO": {"Max", "IO"}, "": nil,
	} {
		var got []string
		for run := range styled.Name(name).Runs() {
			if run.Style&styled.NameCaps != 0 {
				got = append(got, run.Text)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || styled.Name(name).String() != name.String() {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestProse(t *testing.T) {
	items := []styled.Text{"a", "b", "c", "d"}
	for _, c := range [][2]styled.Text{
		{styled.Input("ta"), "/ta/"}, {styled.Input("|ta|"), "|ta|"}, {styled.Output("[CP t]"), "[CP t]"}, {styled.Output(""), "[]"},
		{styled.List(nil, "and", 3), ""}, {styled.List(items[:1], "and", 3), "a"},
		{styled.List(items, "or", 3), "a, b, c or d"}, {styled.List(items, "and", 2), "a, b and 2 others"}, {styled.Join(items, ""), "abcd"},
		{styled.Count(1, "tableau"), "1 tableau"}, {styled.Count(0, "tableau"), "0 tableaux"}, {styled.Count(2500, "input"), "2,500 inputs"},
		{styled.Integer(-123), "-123"}, {styled.Integer(-1234567), "-1,234,567"},
		{styled.Fixed(-1.5, 2), "−1.50"}, {styled.Fixed(-0.001, 2), "0.00"}, {styled.Fixed(math.NaN(), 2), "–"}, {styled.Fixed(math.Inf(-1), 2), "−∞"},
		{styled.Number(100, 0), "100"}, {styled.Number(100, 2), "100"}, {styled.Number(0.25, 4), "0.25"},
	} {
		if c[0].String() != c[1].String() {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func FuzzMarkup(f *testing.F) {
	for _, seed := range []string{"t<sub>i</sub> <i>a<b>b</b></i>", "<t> & &amp; &lt;", "</i><sc>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		text, err := styled.ParseMarkup(markup)
		if err != nil {
			return
		}
		if again, err := styled.ParseMarkup(text.Markup()); err != nil || again.String() != text.String() {
			t.Errorf("%q is written as %q, which reads as %q, %v", text, text.Markup(), again, err)
		}
	})
}
