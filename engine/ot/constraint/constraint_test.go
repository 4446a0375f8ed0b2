package constraint

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"harmonium/engine/phonology"
)

func mustParse(t testing.TB, notation string) *Constraint {
	t.Helper()
	c, err := Parse(notation, phonology.IPA())
	if err != nil {
		t.Fatalf("%s: %v", notation, err)
	}
	return c
}

func mustRead(t testing.TB, input, output string) *Form {
	t.Helper()
	in, err := ReadInput(input, phonology.IPA())
	if err != nil {
		t.Fatal(err)
	}
	f, err := in.Candidate(output)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestLibrary(t *testing.T) {
	if len(Library()) < 40 {
		t.Errorf("only %d constraints", len(Library()))
	}
	for _, e := range Library() {
		c := mustParse(t, e.Notation)
		t.Log(e.Name, c.Sentence())
		if got := c.Count(mustRead(t, e.Input, e.Output)); got != e.Marks {
			t.Errorf("%s gives /%s/ → [%s] %d marks, not %d", e.Name, e.Input, e.Output, got, e.Marks)
		}
		if again := mustParse(t, c.String()); again.String() != c.String() || again.Sentence() != c.Sentence() {
			t.Errorf("%s reads back as %s", c, again)
		}
		if c.Faithfulness() != (e.Family == "Faithfulness") {
			t.Errorf("%s is in the wrong family", e.Name)
		}
		for _, name := range append(e.Aliases[:len(e.Aliases):len(e.Aliases)], e.Name, strings.ToUpper(e.Name)) {
			if found, _ := Lookup(name); found.Name != e.Name {
				t.Errorf("%s finds %q", name, found.Name)
			}
		}
	}
	if found := Search("coda"); found[0].Name != "NoCoda" || len(Search("sibilants between")) != 1 {
		t.Errorf("searching finds %v", found)
	}
}

// marked writes each violation as its marks, its output and its input.
func marked(c *Constraint, input, output string, f *Form) string {
	cut := func(text string, spans []Span) string {
		return joinEach(spans, "…", func(s Span) string { return text[s.Start:s.End] })
	}
	return joinEach(c.Violations(f), " ", func(v Violation) string {
		return strings.TrimSuffix(fmt.Sprintf("%d%s/%s", v.Marks, cut(output, v.Output), cut(input, v.Input)), "/")
	})
}

func TestViolations(t *testing.T) {
	for _, c := range [][4]string{
		{"*[-son +voice] in a coda", "bedzag", "bed.zag", "1d 1g"},
		{"NoCoda", "patkan", "patkan", "1t 1n"},
		{"NoCoda", "patra", "patra", ""},
		{"Onset", "aia", "aia", "1a 1i 1a"},
		{"Onset", "pai", "pai.", ""},
		{"*CCC", "astrpa", "astrpa", "1str 1trp"},
		{"*t͡ʃ i", "ʧiʧa", "ʧiʧa", "1ʧi"},
		{"*{p, k} / _ #", "pak", "pak", "1k"},
		{"*[not +son] / N _", "antanla", "antanla", "1t"},
		{"*[αback][-αback] on V", "kitutu", "kitutu", "1i…u"},
		{"*[N, αplace][αplace]", "ampanka", "ampanka", "1mp"},
		{"*V# on V", "patik", "patik", "1i"},
		{"*[sonority>=3] in onset", "mapla", "ma.pla", "1m 1l"},
		{"*C+C", "akt-pa", "aktpa", "1tp"},
		{"*V Root[", "a-√pa", "apa", "1a"},
		{"Agree(back) on V within Root", "kitu-i", "kitui", "1i…u"},
		{"Rise(sonority, 3) of C in onset", "plapna", "pla.pna", "1pn"},
		{"Max", "patk", "pa", "1/t 1/k"},
		{"Max", "pat", "∅", "1/p 1/a 1/t"},
		{"Max(C) / _ V", "takpa", "aa", "1/t 1/p"},
		{"Max", "pat", "pa<t>", "1/t"},
		{"Dep(V) / _ #", "pt", "pətə", "1ə"},
		{"Ident(+voice)", "bat", "pad", "1p/b"},
		{"Ident(place)", "aNpa", "ampa", ""},
		{"Ident(voice)", "bad", "bat₀", ""},
		{"Max; Dep", "bad", "bat0", "1/d 1t"},
		{"Linearity", "pat", "t3a2p1", "1a/a 2p/p"},
		{"Linearity", "p7a8t9", "t9ap7", "1a/a 2p/p"},
		{"Contiguity", "pak-ta", "pata", ""},
		{"Contiguity", "pakta", "pata", "1/k"},
		{"Ident(nasal)", "ampa", "am2,3a", "1m/p"},
		{"*Clash", "patata", "ˌpaˈtata", "1pa…ta"},
		{"NonFinality(stress)", "patan", "patán", "1tán"},
		{"All-Feet-Left", "σσσσσσ", "(ˈσσ)(ˌσσ)(ˌσσ)", "2σσ 4σσ"},
		{"All-Feet-Right", "σσσσσ", "(ˈσσ)(ˌσσ)σ", "3σσ 1σσ"},
		{"Align(Word, R, Foot, R) by σ", "σσσ", "σσσ", "3σσσ"},
		{"Align(Affix, L, Word, L) by Segment", "um-gradwet", "gru1m2adwet", "2u…m"},
		{"Align(Syllable, L, Foot, L) by Syllable", "σσσσ", "(ˈσσ)(ˌσσ)", "1σ 1σ"},
		{"Align(Affix, L, Root, R)", "pat-ka", "patəka", "1ka"},
		{"NoCoda & *VoicedObstruent per Segment", "badat", "bad.at", "1d"},
		{"NoCoda & *VoicedObstruent per Syllable", "batda", "bat.da", "1bat"},
		{"*D & *D per Word", "bada", "bada", "1bada"},
		{"*D & *D per Morpheme", "ba-da", "bada", ""},
		{"Ident(high) & Ident(low) per Segment", "papa", "pipe", "1i/a"},
		{"Max for /ta/", "pak-ta", "pat", "1/a"},
		{"*D for /L/", "ba{L}-da", "bada", "1b"},
	} {
		constraint, f := mustParse(t, c[0]), mustRead(t, c[1], c[2])
		if got := marked(constraint, c[1], c[2], f); got != c[3] {
			t.Errorf("%s on /%s/ → [%s]: %q, want %q", c[0], c[1], c[2], got, c[3])
		}
		if again := mustParse(t, constraint.String()); again.Count(f) != constraint.Count(f) {
			t.Errorf("%s is printed as %s", c[0], constraint)
		}
	}
}

func TestSentences(t *testing.T) {
	for notation, want := range map[string]string{
		"*[-son, +voice] in coda":  "voiced obstruent in a coda",
		"*NC̥":                     "nasal followed by a voiceless consonant",
		"Dep(V) / _ #":             "vowel that is inserted at the end of the word",
		"*D & *[coda] per Segment": "segment with a voiced obstruent and also a segment in a coda",
	} {
		if got := mustParse(t, notation).Sentence(); got != "Assign one violation for each "+want+"." {
			t.Errorf("%s: %s", notation, got)
		}
	}
}

func TestMistakesArePointedTo(t *testing.T) {
	for _, c := range [][3]string{
		{"*[+voise]", "+voise", "did you mean voice"},
		{"*[-son, +voice", "[-son, +voice", "end it with ]"},
		{"*voice", "voice", "[+voice]"},
		{"*C in kodas", "kodas", "onset, nucleus"},
		{"[+voice]", "[", "begins with *"},
		{"*C / V", "", "needs _"},
		{"*Q", "Q", "no segment"},
		{"*Complx", "Complx", "library"},
		{"Agree(+voice)", "+voice", "write just voice"},
		{"Align(Foot, X, Word, L)", "X", "L or R"},
		{"Max & Dep", "", "per Segment"},
		{"*[αback]", "*[αback]", "only one"},
		{"*σ C", "*σ C", "not both"},
	} {
		var mistake *Error
		if _, err := Parse(c[0], phonology.IPA()); !errors.As(err, &mistake) {
			t.Errorf("%s is accepted", c[0])
		} else if at := c[0][mistake.Start:mistake.End]; at != c[1] || !strings.Contains(mistake.Cause, c[2]) {
			t.Errorf("%s: at %q, %s", c[0], at, mistake.Cause)
		}
	}
	var unknown *phonology.UnknownSymbol
	if _, err := ReadInput("paQa", phonology.IPA()); !errors.As(err, &unknown) || unknown.Symbol != "Q" {
		t.Errorf("an unknown symbol gives %v", err)
	}
}

func TestARPAbet(t *testing.T) {
	c, err := Parse("*[-son, +voice] in coda stressed", phonology.ARPAbet())
	in, err2 := ReadInput("B AE1 D L IY0 Z", phonology.ARPAbet())
	if err = errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	f, err := in.Candidate("B AE1 D . L IY0 Z")
	if err != nil || c.Count(f) != 1 {
		t.Errorf("%v, %v", f, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, e := range Library() {
		f.Add(e.Notation, e.Input, e.Output)
	}
	f.Add("*[αback][-αback] / # _ on V & Max per Word for /ta/", "√pi{L}-ta", "(ˈp1i.ta0)")
	f.Fuzz(func(t *testing.T, notation, input, output string) {
		c, err := Parse(notation, phonology.IPA())
		if mistake := (*Error)(nil); errors.As(err, &mistake) {
			_ = notation[mistake.Start:mistake.End]
			return
		}
		in, err := ReadInput(input, phonology.IPA())
		if err != nil {
			return
		}
		form, err := in.Candidate(output)
		if err != nil {
			return
		}
		total := 0
		for _, v := range c.Violations(form) {
			total += v.Marks
		}
		if total != c.Count(form) || c.Sentence() == "" || form.Text(true) == "" || form.AsInput() == nil {
			t.Errorf("%d marks are shown, and %d counted", total, c.Count(form))
		}
		if again, err := Parse(c.String(), phonology.IPA()); len(c.String()) < MaxNotation && (err != nil || again.Count(form) != total) {
			t.Errorf("%s is printed as %s: %v", notation, c, err)
		}
	})
}
