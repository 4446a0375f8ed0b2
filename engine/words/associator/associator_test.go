package associator

import (
	"slices"
	"testing"

	"harmonium/engine/phonology"
	"harmonium/engine/words/inflection"
)

func TestVoicingOfASuffixExtendsToAnUnheardSound(t *testing.T) {
	const sounds = "ptksbdɡzaiuxɣ"
	table, _, _ := phonology.IPA().Inventory([]string{sounds}, false)
	at := func(r rune) rune { return rune(table.Index(string(r))) }
	var pairs []inflection.Pair
	for _, vowel := range "aiu" {
		for i, last := range []rune("ptksbdɡz") {
			base := inflection.Word{at(vowel), at(last)}
			pairs = append(pairs, inflection.Pair{Base: base, Derived: append(slices.Clone(base), at([]rune("sz")[i/4]))})
		}
	}
	for _, hidden := range []int{0, 8} {
		m := New(inflection.NewLexicon(table, pairs), Settings{Hidden: hidden, Rate: 0.1, Seed: 1})
		if err := m.Teach(t.Context(), len(pairs), 100); err != nil {
			t.Fatal(err)
		}
		voiceless, voiced := m.Support(inflection.Word{at('a'), at('x')}), m.Support(inflection.Word{at('a'), at('ɣ')})
		if voiceless[0] < 0.7 || voiced[1] < 0.7 {
			t.Errorf("with %d hidden units, ax gives %v and aɣ gives %v", hidden, voiceless, voiced)
		}
	}
}
