package typology

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/weighting"
)

func all(t rapid.TB, d ot.Data, theory ot.Theory, memory int) *Typology {
	typology, err := find(context.Background(), d, theory, 100_000, memory, func(*Typology) error { return nil })
	if err != nil || !typology.Complete {
		t.Fatalf("got %v, %v", typology, err)
	}
	return typology
}

func winners(t *Typology, language int) []int {
	list := make([]int, len(t.inputs))
	for i := range list {
		list[i] = t.Winner(language, i)
	}
	return list
}

// shares tries every ranking.
func shares(d ot.Data) map[string]float64 {
	orders := slices.Collect(ottest.Orders(d))
	found := map[string]float64{}
	for _, order := range orders {
		list := make([]int, len(d.Tableaux))
		for i, t := range d.Tableaux {
			list[i] = ottest.Winner(t, order)
		}
		found[fmt.Sprint(list)] += 1 / float64(len(orders))
	}
	return found
}

func TestOTAgreesWithEveryRanking(t *testing.T) {
	ottest.Check(t, ottest.Size{Constraints: 6, Tableaux: 5, Candidates: 5, Marks: 2, Fixed: 5}, func(t *rapid.T, d ot.Data) {
		want := shares(d)
		for _, memory := range []int{filterMemory, 0, 3000} {
			typology, got := all(t, d, ot.OT, memory), map[string]float64{}
			for l := range typology.Len() {
				got[fmt.Sprint(winners(typology, l))] = typology.Share(l)
			}
			if typology.Len() != len(want) || memory == filterMemory && !typology.HasShares ||
				!maps.EqualFunc(got, want, func(a, b float64) bool { return !typology.HasShares || math.Abs(a-b) < 1e-9 }) {
				t.Fatalf("in %d bytes: got %v, want %v", memory, got, want)
			}
		}
	})
}

// weighable tries every choice of winners, each with a program of its own.
func weighable(d ot.Data, chosen []int) (languages []string) {
	if len(chosen) == len(d.Tableaux) {
		trial := d
		trial.Tableaux = nil
		for i, t := range d.Tableaux {
			t.Candidates = slices.Clone(t.Candidates)
			for j := range t.Candidates {
				t.Candidates[j].Winner = j == chosen[i]
			}
			trial.Tableaux = append(trial.Tableaux, t)
		}
		if s, _ := weighting.Weigh(context.Background(), trial); s.Conflict == nil {
			return []string{fmt.Sprint(chosen)}
		}
		return nil
	}
	candidates := d.Tableaux[len(chosen)].Candidates
	if len(candidates) == 0 {
		return weighable(d, append(chosen, -1))
	}
	for j, c := range candidates {
		if !slices.ContainsFunc(candidates[:j], func(twin ot.Candidate) bool { return slices.Equal(twin.Marks, c.Marks) }) {
			languages = append(languages, weighable(d, append(chosen, j))...)
		}
	}
	return languages
}

func TestHGAgreesWithEveryChoiceOfWinners(t *testing.T) {
	ottest.Check(t, ottest.Size{Constraints: 4, Tableaux: 4, Candidates: 4, Marks: 4, Fixed: 1}, func(t *rapid.T, d ot.Data) {
		typology, rankable := all(t, d, ot.HG, 0), shares(d)
		var got []string
		for l := range typology.Len() {
			got = append(got, fmt.Sprint(winners(typology, l)))
			if typology.OnlyHG(l) != (rankable[got[l]] == 0) {
				t.Fatalf("wrong about whether OT has %v", got[l])
			}
		}
		if want := weighable(d, nil); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestWhatIsReadOffTheLanguages(t *testing.T) {
	ottest.Check(t, ottest.Small, func(t *rapid.T, d ot.Data) {
		typology := all(t, d, rapid.SampledFrom([]ot.Theory{ot.OT, ot.HG}).Draw(t, "theory"), filterMemory)
		has := func(l int, m Mapping) bool {
			candidates := d.Tableaux[m.Tableau].Candidates
			return slices.Equal(candidates[m.Candidate].Marks, candidates[typology.Winner(l, m.Tableau)].Marks)
		}
		for l := range typology.Len() {
			some, every := false, true
			for i, tableau := range d.Tableaux {
				if target := tableau.Target(); target >= 0 {
					some, every = true, every && has(l, Mapping{i, target})
				}
			}
			if typology.Attested(l) != (some && every) {
				t.Fatalf("wrong about whether language %d is attested", l)
			}
		}
		languages := func(m Mapping) (set uint64) {
			for l := range min(typology.Len(), 64) {
				if has(l, m) {
					set |= 1 << l
				}
			}
			return set
		}
		if typology.Len() > 64 {
			return
		}
		for i, tableau := range d.Tableaux {
			for j := range tableau.Candidates {
				if slices.Contains(typology.NeverWin(i), j) != (languages(Mapping{i, j}) == 0) {
					t.Fatalf("wrong about whether candidate %d of tableau %d wins", j, i)
				}
			}
		}
		order, _ := typology.TOrder(context.Background())
		implies := func(a, b int) bool {
			return a != b && languages(order.Groups[a][0])&^languages(order.Groups[b][0]) == 0
		}
		for a, group := range order.Groups {
			if slices.ContainsFunc(group, func(m Mapping) bool { return languages(m) != languages(group[0]) }) {
				t.Fatalf("%v do not go together", group)
			}
			for b := range order.Groups {
				direct := implies(a, b)
				for between := range order.Groups {
					direct = direct && (!implies(a, between) || !implies(between, b))
				}
				if slices.Contains(order.Implications, Implication{a, b}) != direct || implies(a, b) && implies(b, a) {
					t.Fatalf("wrong about %v and %v", group, order.Groups[b])
				}
			}
		}
	})
}

// independent has n choices between two candidates, and so 2ⁿ languages.
func independent(n int) ot.Data {
	d := ot.Data{Faithfulness: make([]bool, 2*n)}
	for i := range n {
		a, b := make([]float64, 2*n), make([]float64, 2*n)
		a[2*i], b[2*i+1] = 1, 1
		d.Tableaux = append(d.Tableaux, ot.Tableau{Candidates: []ot.Candidate{{Marks: a}, {Marks: b, Overt: 1}}})
	}
	return d
}

func TestLimit(t *testing.T) {
	for _, c := range []struct {
		choices, limit, want int
		complete             bool
	}{{4, 16, 16, true}, {4, 15, 15, false}, {40, 100, 100, false}} {
		n, complete, err := Count(context.Background(), independent(c.choices), c.limit)
		if n != c.want || complete != c.complete || err != nil {
			t.Errorf("%+v: got %d, %v, %v", c, n, complete, err)
		}
	}
}

func TestStoppingKeepsSnapshots(t *testing.T) {
	for _, theory := range []ot.Theory{ot.OT, ot.HG} {
		ctx, cancel := context.WithCancel(context.Background())
		var snapshot *Typology
		_, err := Find(ctx, independent(40), theory, 100_000, func(t *Typology) error {
			if t.Len() == 10 {
				snapshot = t.Snapshot()
			} else if t.Len() == 20 {
				cancel()
			}
			return nil
		})
		if cancel(); !errors.Is(err, context.Canceled) || snapshot.Len() != 10 {
			t.Errorf("%s: got %v after a snapshot of %d", theory, err, snapshot.Len())
		}
	}
}
