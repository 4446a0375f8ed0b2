package phonology

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bits-and-blooms/bitset"
)

func spell(segments []Segment) string {
	var symbols []string
	for _, s := range segments {
		symbols = append(symbols, s.Symbol)
	}
	return strings.Join(symbols, "|")
}

func inventory(t *testing.T, form string) *Table {
	t.Helper()
	table, _, err := IPA().Inventory([]string{form}, false)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestSplit(t *testing.T) {
	var own []Segment
	for _, symbol := range []string{"d", "dz", "dzi", "i", "a", "ː", "ts", "ˈ"} {
		own = append(own, Segment{Symbol: symbol, Values: []Value{Plus}})
	}
	table, err := NewTable([]Feature{{Name: "voice"}}, own)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		table      *Table
		form, want string
	}{
		{IPA(), "t͡ʃʰaːn̩", "t͡ʃʰ|aː|n̩"}, {IPA(), "kats", "k|a|t|s"}, {IPA(), "tʃ ˈaɪ l d", "tʃ|ˈ|aɪ|l|d"},
		{IPA(), "ˈpã.ᵐbé-çʷa:", "ˈ|p|ã|.|ᵐb|é|-|çʷ|a:"}, {IPA(), "t̪͡s̪k͜pʧ", "t̪͡s̪|k͜p|ʧ"}, {IPA(), "in pota", "i|n|p|o|t|a"},
		{IPA(), "CVNC̥", "C|V|N|C̥"}, {ARPAbet(), "S T R AY1 K", "S|T|R|AY1|K"}, {ARPAbet(), "SHAH0", "SH|AH0"},
		{table, "dzidzaːdi", "dzi|dz|a|ː|d|i"}, {table, "t͡sˈadz̥", "t͡s|ˈ|a|dz̥"},
	} {
		if got, err := c.table.Split(c.form); err != nil || spell(got) != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.form, spell(got), err, c.want)
		}
	}
	for form, want := range map[string]string{"daQi": "Q", "dʰa": "dʰ", "dã": "ã"} {
		if _, err := table.Split(form); !isUnknown(err, want) {
			t.Errorf("%s: got %v, want %s named", form, err, want)
		}
	}
}

func isUnknown(err error, symbol string) bool {
	unknown, ok := errors.AsType[*UnknownSymbol](err)
	return ok && unknown.Symbol == symbol
}

func TestSpellingsOfOneSegment(t *testing.T) {
	for _, pair := range []string{"g ɡ", "ʧ tʃ", "t͜ʃʰ tʃʰ", "a: aː", "ŋ̊ ŋ̥", "ã a\u0303"} {
		if n := len(inventory(t, pair).Segments); n != 1 {
			t.Errorf("%s are %d segments", pair, n)
		}
	}
}

func TestBuiltInSegmentsAreDistinct(t *testing.T) {
	for _, table := range []*Table{IPA(), ARPAbet()} {
		for i, s := range table.Segments {
			if members := table.Members(table.Enclose(bitset.New(0).Set(uint(i)))); members.Count() != 1 {
				t.Errorf("%s is not told from %v", s.Symbol, table.Symbols(members))
			}
			if slices.IndexFunc(table.Segments, func(o Segment) bool { return slices.Equal(o.Values, s.Values) }) != i {
				t.Errorf("%s has another's features", s.Symbol)
			}
		}
	}
}

func TestTextbookClasses(t *testing.T) {
	table := inventory(t, "p t k b d g tʃ f s z ʃ m n ŋ l r j w h i e a o u tʰ aː n̩")
	for class, want := range map[string]string{
		"[-son, +voice]": "b d g z", "+nasal −syl": "m n ŋ", "[+strid]": "tʃ s z ʃ", "[+syll +round]": "o u", "[-cons,-syll,+son]": "j w",
		"[labial, -cont]": "p b m", "[+spread glottis]": "h tʰ", "[+length]": "aː", "[sonority > 6]": "e a o aː", "[sonority = 4..5]": "l r j w",
		"[^+cons]": "j w h i e a o u aː", "[+high 0anterior -son]": "k g",
	} {
		c, err := table.ParseClass(class)
		if got := strings.Join(table.Symbols(table.Members(c)), " "); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", class, got, err, want)
		}
		if described, exact := table.Describe(table.Members(c)); !exact || !table.Members(described).Equal(table.Members(c)) {
			t.Errorf("%s is described as %s", class, table.Format(described))
		}
	}
	voiced, _ := table.ParseClass("-son +voice -syll +cons")
	if c, _ := table.Describe(table.Members(voiced)); table.Format(c) != "[−son, +voice]" {
		t.Errorf("voiced obstruents are %s", table.Format(c))
	}
	_, err := table.ParseClass("[-son, +voise]")
	if mistake, ok := errors.AsType[*ClassError](err); !ok || mistake.Start != 7 || mistake.End != 13 || !strings.Contains(mistake.Cause, "mean voice") {
		t.Errorf("got %#v", err)
	}
}

// Every conjunction of a small random table is tried, and the shortest for each set of members kept.
func TestDescriptionsAgainstBruteForce(t *testing.T) {
	const features, segments = 5, 9
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		var columns []Feature
		var rows []Segment
		for f := range features {
			columns = append(columns, Feature{Name: fmt.Sprint("f", f)})
		}
		for i := range segments {
			rows = append(rows, Segment{Symbol: fmt.Sprint(i)})
			for range features {
				rows[i].Values = append(rows[i].Values, []Value{Plus, Plus, Minus, Minus, Unspecified}[random.IntN(5)])
			}
		}
		table, _ := NewTable(columns, rows)
		shortest := map[uint64]int{}
		for used := range uint(1 << features) {
			for signs := range 1 << features {
				var c Class
				for f := range features {
					if v := Value(signs >> f & 1); used>>f&1 == 1 {
						c.Specs = append(c.Specs, Spec{f, v, v})
					}
				}
				members := table.Members(c).Words()[0]
				if n, ok := shortest[members]; members != 0 && (!ok || bits.OnesCount(used) < n) {
					shortest[members] = bits.OnesCount(used)
				}
			}
		}
		for members := uint64(1); members < 1<<segments; members++ {
			c, exact := table.Describe(bitset.FromWithLength(segments, []uint64{members}))
			n, natural := shortest[members]
			if !natural {
				n, natural = shortest[members^(1<<segments-1)]
			}
			if exact != natural || exact && (len(c.Specs) != n || table.Members(c).Words()[0] != members) {
				t.Fatalf("%b: got %s (%v), want %d specs (%v)", members, table.Format(c), exact, n, natural)
			}
		}
		classes, _ := table.Classes(1000)
		for _, c := range classes {
			if len(classes) != len(shortest) || len(c.Class.Specs) != shortest[c.Members.Words()[0]] {
				t.Fatalf("%d classes, among them %s; want %d", len(classes), table.Format(c.Class), len(shortest))
			}
		}
	}
}

func TestGuess(t *testing.T) {
	if Guess([]string{"K AE1 T", "AY"}) != ARPAbet() || Guess([]string{"kæt", "CV"}) != IPA() {
		t.Error("a built-in table was not recognised")
	}
	forms := []string{"Дом", "Oß"}
	table, words, err := Guess(forms).Inventory(forms, true)
	if err != nil || len(table.Segments) != 5 || !slices.Equal(words[1], []int{3, 4}) || table.Segments[3].Values[0] != Plus {
		t.Errorf("got %v, %v", words, err)
	}
}

func FuzzFormsAndClasses(f *testing.F) {
	for _, seed := range []string{"t͡ʃʰaːn̩", "[^-son, sonority >= 2]", "¬[±round 0back]", "ⁿd a͡ɪ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if segments, err := IPA().Split(text); err == nil && strings.ReplaceAll(spell(segments), "|", "") != strings.Join(strings.Fields(text), "") {
			t.Errorf("%q splits as %s", text, spell(segments))
		}
		c, err := IPA().ParseClass(text)
		if mistake, ok := errors.AsType[*ClassError](err); ok {
			_ = text[mistake.Start:mistake.End]
			return
		}
		if again, err := IPA().ParseClass(IPA().Format(c)); err != nil || !IPA().Members(again).Equal(IPA().Members(c)) {
			t.Errorf("%q is written %s: %v", text, IPA().Format(c), err)
		}
	})
}
