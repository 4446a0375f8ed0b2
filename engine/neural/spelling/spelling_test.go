package spelling

import (
	"slices"
	"testing"
)

func TestWordsOfAnyAlphabetAreSplitAndJoined(t *testing.T) {
	words := []string{"Кот", "кот", "e\u0301te\u0301", "été", "tʃ a t", "ã̰ba", "four", ""}
	list := OfLength(words, 3)
	var spelled []string
	for _, word := range list.Words {
		spelled = append(spelled, list.Spell(word))
	}
	if want := []string{"кот", "été", "tʃ a t", Join(Letters("ã̰ba"))}; !slices.Equal(spelled, want) || !slices.Equal(list.Rows, []int{0, 2, 4, 5}) {
		t.Errorf("got %q from rows %v", spelled, list.Rows)
	}
	if CommonestLength(words) != 3 || CommonestLength(nil) != 0 {
		t.Error("the commonest length is wrong")
	}
}
