package tableau

import (
	"testing"

	"harmonium/engine/ot"
	"harmonium/engine/styled"
)

// devoicing has /bɛd/ with the one candidate [bɛt], as its winner, and the constraints ranked as given.
func devoicing(formals ...string) *Set {
	return defined(formals...).Edit(func(d *Draft) {
		d.Input(0).Candidates = d.Inputs[0].Candidates[:1]
		d.Candidate(0, 0).Form = "bɛt"
		d.SetWinners(0, 0, 0)
	})
}

func rivalsOf(t *testing.T, s *Set) []Rival {
	t.Helper()
	gen, err := s.Gen()
	if err != nil {
		t.Fatal(err)
	}
	rivals, _, err := s.Rivals(t.Context(), gen, s.Inputs[0], 0)
	if err != nil {
		t.Fatal(err)
	}
	return rivals
}

func TestARivalIsSureOnlyIfNoTypedColumnCouldStopIt(t *testing.T) {
	if rivals := rivalsOf(t, devoicing("*VoicedCoda", "Max", "Ident(voice)")); rivals != nil {
		t.Errorf("a sound analysis has the rivals %v", rivals)
	}
	for typed, sure := range map[int]bool{0: false, 3: true} {
		s := devoicing("*VoicedCoda", "Ident(voice)", "Max").Edit(func(d *Draft) {
			k := d.AddConstraint(NewConstraint("Mine"))
			d.Languages[0].Ranking = d.Languages[0].Ranking.Move(k, typed)
		})
		if rivals := rivalsOf(t, s); len(rivals) != 1 || rivals[0].Text != "bɛ" || rivals[0].Sure != sure {
			t.Errorf("with a typed column at %d, the rivals are %v", typed, rivals)
		}
	}
}

func TestCompletingAddsEachContenderOnce(t *testing.T) {
	s := devoicing("*VoicedCoda", "Ident(voice)", "Max").Edit(func(d *Draft) { d.AddInputs([]string{"/bɛd/", "ta", "ta"}) })
	for range 2 {
		var err error
		if s, _, err = s.Complete(t.Context(), ot.OT, 0, len(s.Inputs), nil); err != nil {
			t.Fatal(err)
		}
		if len(s.Inputs) != 2 || len(s.Inputs[0].Candidates) != 3 || len(s.Inputs[1].Candidates) != 1 || s.GeneratedFor != ot.OT {
			t.Fatalf("there are %d inputs and %d candidates, for %q", len(s.Inputs), s.Size(), s.GeneratedFor)
		}
	}
	if rivals := rivalsOf(t, s); rivals != nil {
		t.Errorf("complete tableaux have the rivals %v", rivals)
	}
}

func TestAWinnerIsNotItsOwnRivalUnderAnotherSpelling(t *testing.T) {
	for _, c := range []struct {
		input, winner styled.Text
		ranking       []string
	}{
		{"patakama", "(ˈpa.ta)(ˌka.ma)", []string{"FtBin", "Trochee", "Parse-σ", "All-Feet-Left"}},
		{"bɛg-ən", "ˈbɛɡ.-ən", []string{"Max", "Ident(voice)"}},
		{"bɛd-ən", "bɛdən", []string{"Max", "Onset"}},
	} {
		s := devoicing(c.ranking...).Edit(func(d *Draft) { d.Input(0).Form, d.Candidate(0, 0).Form = c.input, c.winner })
		for _, rival := range rivalsOf(t, s) {
			t.Errorf("%s has the rival %s", c.winner, rival.Text)
		}
	}
}
