package infant

import (
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Stimulus {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestViolations(t *testing.T) {
	for text, want := range map[string][2]int{
		"um…ber…umber": {0, 0}, "un...ber...unber": {1, 0}, "Un, ber, ˈum.ber": {0, 1}, "um ber iŋgu": {0, 5},
		"in gu ingu": {1, 0}, "iŋ ɡu iŋgu": {0, 0}, "un ber uber": {0, 1}, "un ber unəber": {0, 1}, "am la amla": {0, 0}, "an ha anha": {0, 0},
	} {
		if s := mustParse(t, text); [2]int{s.Markedness, s.Faithfulness} != want {
			t.Errorf("%s has %d and %d, want %v", text, s.Markedness, s.Faithfulness, want)
		}
	}
}

func TestOnlyTheConflictDependsOnTheRanking(t *testing.T) {
	for i, pair := range [][2]string{{"um ber umber", "um ber iŋgu"}, {"um ber umber", "un ber unber"}, {"un ber umber", "un ber unber"}} {
		a, b := mustParse(t, pair[0]), mustParse(t, pair[1])
		if initial, reverse := MarkednessFirst.Compare(a, b), FaithfulnessFirst.Compare(a, b); initial != -1 || (reverse == 1) != (i == 2) {
			t.Errorf("%v gives %d, and %d in reverse", pair, initial, reverse)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"um…ber…umber", "a b", "1 2 3", ". . .", "ˈ ˈ ˈ", strings.Repeat("a ", 200)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text)
		if err == nil && (s.Whole == "" || s.Faithfulness > 4*MaxBytes) {
			t.Errorf("%q was read as %+v", text, s)
		}
	})
}
