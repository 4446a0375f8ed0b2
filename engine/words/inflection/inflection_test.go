package inflection

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func pairs(text string) (list []Pair) {
	for two := range slices.Chunk(strings.Fields(text), 2) {
		list = append(list, Pair{Word(two[0]), Word(two[1])})
	}
	return list
}

func name(c Change) string { return fmt.Sprintf("%s>%s %s", string(c.From), string(c.To), c.Position) }

func TestChanges(t *testing.T) {
	for text, want := range map[string]string{
		"walk walked": ">ed suffix", "hit hit": "> suffix", "go went": "go>went suffix", "sing sang": "i>a internal",
		"baca membaca": ">mem prefix", "tika tatika": ">ta prefix", "sulat sumulat": ">mu internal", "keep kept": "ep>pt suffix",
	} {
		if got, _ := pairs(text)[0].Change(); name(got) != want {
			t.Errorf("%s: got %s, want %s", text, name(got), want)
		}
	}
}

func TestAPairsChangeDerivesIt(t *testing.T) {
	form := rapid.StringMatching("[ab]{1,6}")
	rapid.Check(t, func(t *rapid.T) {
		p := Pair{Word(form.Draw(t, "base")), Word(form.Draw(t, "derived"))}
		c, site := p.Change()
		if !slices.Contains(c.Sites(nil, p.Base), site) || !slices.Equal(c.Apply(p.Base, site), p.Derived) {
			t.Fatalf("%s at %d", name(c), site)
		}
	})
}

func TestLongerShapesOfTheCommonestSuffixAreRegular(t *testing.T) {
	l := NewLexicon(nil, pairs(strings.Repeat("walk walked ", 40)+"stop stopped try tried cry cried dry dried sing sang feed fed go went"))
	var got []string
	for _, p := range l.Patterns {
		if p.Regular {
			got = append(got, name(p.Change))
		}
	}
	if want := []string{">ed suffix", ">ped suffix", "y>ied suffix"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAChangeWithoutContextIsMadeAtItsUsualSite(t *testing.T) {
	l := NewLexicon(nil, pairs("sing sang spring sprang drink drank tawa tumawa kain kumain basahin bumasahin"))
	for pattern, want := range [][2]string{{"misting", "mistang"}, {"langoy", "lumangoy"}} {
		if got, _ := l.Patterns[pattern].Inflect(Word(want[0])); string(got) != want[1] {
			t.Errorf("%s gives %s", want[0], string(got))
		}
	}
}
