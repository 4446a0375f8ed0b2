package tableau

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
)

// defined returns tableaux for /bɛd/ whose columns have these definitions.
func defined(formals ...string) *Set {
	return Blank().Edit(func(d *Draft) {
		d.SetConstraints(nil)
		for _, formal := range formals {
			d.Define(d.AddConstraint(NewConstraint(styled.Literal(formal))), formal)
		}
		d.Input(0).Form, d.Candidate(0, 0).Form, d.Candidate(0, 1).Form = "bɛd", "bɛd", "pɛ"
	})
}

func wantMarks(t *testing.T, s *Set, j int, want ...float64) {
	t.Helper()
	if got := s.Inputs[0].Candidates[j].Marks; !slices.Equal(got, want) {
		t.Errorf("candidate %d has %v, want %v", j, got, want)
	}
}

func TestATypedNumberOverridesUntilItIsTakenBack(t *testing.T) {
	s := defined("NoCoda", "Max", "Ident(voice)", "")
	wantMarks(t, s, 0, 1, 0, 0, 0)
	wantMarks(t, s, 1, 0, 1, 1, 0)
	s = s.Edit(func(d *Draft) { d.SetMarks(0, 1, 1, 5, ""); d.SetMarks(0, 1, 3, 2, "") })
	s = s.Edit(func(d *Draft) { d.Candidate(0, 1).Form = "b" })
	wantMarks(t, s.Duplicate(), 1, 0, 5, 0, 2)
	wantMarks(t, s.Edit(func(d *Draft) { d.Recount(0, 1, 1) }), 1, 0, 2, 0, 2)
}

func TestAnUnknownSymbolIsNeverASilentZero(t *testing.T) {
	s := defined("NoCoda").Edit(func(d *Draft) { d.Candidate(0, 0).Form = "bɛ§" })
	if unknown, ok := errors.AsType[*phonology.UnknownSymbol](s.Uncounted()); !ok || unknown.Symbol != "§" {
		t.Errorf("the fault is %v", s.Uncounted())
	}
	for name, cure := range map[string]func(*Draft){
		"a typed number": func(d *Draft) { d.SetMarks(0, 0, 0, 1, "") },
		"another form":   func(d *Draft) { d.Candidate(0, 0).Form = "bɛt" },
		"no definition":  func(d *Draft) { d.Define(0, "") },
	} {
		if err := s.Edit(cure).Uncounted(); err != nil {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestSubscriptsCorrectTheCorrespondence(t *testing.T) {
	index := func(digit styled.Text) styled.Text { return digit.With(styled.Subscript) }
	form := "d" + index("3") + "ɛ" + index("2") + "b" + index("1")
	s := defined("Linearity", "NoCoda").Edit(func(d *Draft) { d.Candidate(0, 0).Form = form })
	wantMarks(t, s, 0, 3, 1)
	rule, _ := s.Compiled(1)
	found, err := s.Violations(rule, "bɛd", form)
	if err != nil || form.String()[found[0].Output[0].Start] != 'b' {
		t.Errorf("the coda is at %v, %v", found, err)
	}
}

func TestDisagreementsAreTheCellsThatWouldChange(t *testing.T) {
	s := defined("", "").Edit(func(d *Draft) { d.SetMarks(0, 0, 0, 1, ""); d.SetMarks(0, 1, 0, 1, "") })
	got := s.Disagreements(s.Edit(func(d *Draft) { d.Define(0, "NoCoda"); d.Define(1, "Max") }))
	if want := []Disagreement{{Candidate: 1, Typed: 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPastedMarksThatDisagreeAreKept(t *testing.T) {
	typed := defined("NoCoda").Edit(func(d *Draft) { d.Define(0, ""); d.SetMarks(0, 1, 0, 4, "") })
	s := defined("NoCoda").Edit(func(d *Draft) { d.Merge(typed, 0, 0) })
	wantMarks(t, s, 1, 4)
	if rows := s.Inputs[0].Candidates; s.Overridden(rows[0], 0) || !s.Overridden(rows[1], 0) {
		t.Error("only the cell that disagrees should be an override")
	}
}

func TestAnEditLeavesOtherRowsAlone(t *testing.T) {
	s := defined("NoCoda").Edit(func(d *Draft) { d.Inputs = append(d.Inputs, d.Inputs[0].Duplicate()) })
	next := s.Edit(func(d *Draft) { d.Candidate(0, 0).Form = "bɛ" })
	if next.Inputs[1] != s.Inputs[1] || next.Inputs[0].Candidates[1] != s.Inputs[0].Candidates[1] {
		t.Error("rows that were not edited were copied")
	}
	wantMarks(t, s, 0, 1)
}

func TestComputedCellsAreRightAfterAnyEdits(t *testing.T) {
	forms := rapid.SampledFrom([]styled.Text{"", "∅", "bɛd", "bɛt", "pa.ta", "ant", "a§"})
	formals := rapid.SampledFrom([]string{"", "NoCoda", "Max", "Dep", "Ident(voice)", "*[+voice]", "*["})
	segments := slices.Clone(phonology.IPA().Segments)
	voiceless, _ := phonology.IPA().ParseClass("-voice")
	for i := range segments {
		segments[i] = segments[i].With(voiceless)
	}
	whispered, _ := phonology.NewTable(phonology.IPA().Features, segments)
	rapid.Check(t, func(t *rapid.T) {
		s := defined("NoCoda", "Max")
		pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "at") }
		change := func(d *Draft) {
			i, k := pick(len(d.Inputs)), pick(len(d.Constraints))
			j := pick(len(d.Inputs[i].Candidates))
			changes := []func(){
				func() { d.Input(i).Form = forms.Draw(t, "input") },
				func() { d.Candidate(i, j).Form = forms.Draw(t, "candidate") },
				func() { d.Define(k, formals.Draw(t, "formal")) },
				func() { d.SetMarks(i, j, k, float64(pick(3)), "") },
				func() { d.Recount(i, j, k) },
				func() { d.DuplicateConstraint(k) },
				func() { d.SetConstraints(Move(slices.Clone(d.Constraints), k, 0)) },
				func() { d.DuplicateConstraint(0); d.DeleteConstraint(k) },
				func() { d.Inputs = slices.Insert(d.Inputs, i, d.Inputs[i].Duplicate()) },
				func() { Move(d.Inputs, i, 0) },
				func() {
					in := d.Input(i)
					in.Candidates = slices.Insert(in.Candidates, j, d.NewCandidate(forms.Draw(t, "new")))
				},
				func() { d.Features = []*phonology.Table{nil, whispered}[pick(2)] },
			}
			changes[pick(len(changes))]()
		}
		for range 15 {
			s = s.Edit(func(d *Draft) {
				for range 1 + pick(2) {
					change(d)
				}
			})
			checkCounts(t, s)
		}
	})
}

// checkCounts counts every computed cell afresh.
func checkCounts(t *rapid.T, s *Set) {
	for _, in := range s.Inputs {
		for _, c := range in.Candidates {
			if slices.ContainsFunc(c.Typed, s.isByHand) {
				t.Fatal("a column typed by hand has an override")
			}
			for k, own := range s.Constraints {
				if !s.Computed(c, k) {
					continue
				}
				rule, mistake := constraint.Parse(own.Formal, s.Table())
				form, unread := s.Read(in.Form, c.Form)
				want, fails := 0, c.Form != "" && (mistake != nil || unread != nil)
				if c.Form != "" && !fails {
					want = rule.Count(form)
				}
				if c.Marks[k] != float64(want) || fails != (s.Fault(c, k) != nil) {
					t.Fatalf("%s of /%s/ [%s] is %v with the fault %v, want %d", own.Formal, in.Form, c.Form, c.Marks[k], s.Fault(c, k), want)
				}
			}
		}
	}
}

// BenchmarkCounting has 20,000 inputs of five candidates under eight constraints.
func BenchmarkCounting(b *testing.B) {
	s := defined("NoCoda", "Onset", "Max", "Dep", "Ident(voice)", "*VoicedCoda", "*Complex", "Agree(voice)").Edit(func(d *Draft) {
		for range 20_000 {
			in := d.NewInput("abdɛkt-ən")
			for _, form := range []styled.Text{"ab.dɛk.tən", "a.dɛ.tə", "ap.tɛk.tən", "a.bə.dɛ.kə.tən"} {
				in.Candidates = append(in.Candidates, d.NewCandidate(form))
			}
			d.Inputs = append(d.Inputs, in)
		}
	})
	for name, change := range map[string]func(*Draft){
		"candidate":  func(d *Draft) { d.Candidate(9000, 1).Form = "a.bɛt" },
		"rename":     func(d *Draft) { d.RenameConstraint(0, "Other") },
		"new column": func(d *Draft) { d.AddConstraint(NewConstraint("")) },
		"definition": func(d *Draft) { d.Define(0, "*V.V") },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.Edit(change)
			}
		})
	}
}
