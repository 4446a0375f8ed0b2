package tableaux

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// setOf has one input, whose candidates have some marks. Its grammar ranks the constraints in their order.
func setOf(constraints, winner int, marks ...[]float64) *tableau.Set {
	set := &tableau.Set{Languages: []tableau.Language{tableau.NewLanguage("L", constraints)}}
	set.Languages[0].Ranking = nil
	for k := range constraints {
		set.Constraints = append(set.Constraints, tableau.NewConstraint("C"+styled.Integer(k)))
		set.Languages[0].Ranking = append(set.Languages[0].Ranking, []int{k})
	}
	in := &tableau.Input{Form: "in", Weight: 1}
	for j, row := range marks {
		in.Candidates = append(in.Candidates, &tableau.Candidate{Form: "out", Marks: row, Attested: []tableau.Attestation{{Winner: j == winner}}})
	}
	set.Inputs = []*tableau.Input{in}
	return set
}

// sketch writes each row on a line. Shaded cells end in #.
func sketch(t report.Tableau) (rows []string) {
	for _, row := range t.Rows {
		line := row.Hand.Symbol() + row.Label
		for i, cell := range row.Cells {
			line += [...]string{report.Solid: "|", report.Dashed: ":", report.Double: "‖"}[t.Columns[i].Left] + cell.Text.String()
			if cell.Shaded {
				line += "#"
			}
		}
		rows = append(rows, line)
	}
	return rows
}

func TestBuild(t *testing.T) {
	// Final devoicing of /bɛd/ under Max, Dep, Ident(voice), *VoicedCoda and *VoicedObs: bɛt, bɛd, bɛ, bɛdə, pɛt.
	set := setOf(5, 0, []float64{0, 0, 1, 0, 1}, []float64{0, 0, 0, 1, 2}, []float64{1, 0, 0, 0, 1}, []float64{0, 1, 0, 0, 2}, []float64{0, 0, 2, 0, 0})
	ranked := func(strata ...[]int) *ot.Grammar { return &ot.Grammar{Theory: ot.OT, Ranking: strata} }
	right := ranked([]int{0, 1}, []int{3}, []int{2}, []int{4})
	weights := ot.Grammar{Theory: ot.MaxEnt, Ranking: set.Languages[0].Ranking, Weights: []float64{30, 30, 1, 1, 0}}
	for name, c := range map[string]struct {
		options Options
		want    []string
	}{
		"the right ranking": {Options{Grammar: right}, []string{"☞a.‖:||*|*#", "b.‖:|*!|#|**#", "c.‖*!:|#|#|*#", "d.‖:*!|#|#|**#", "e.‖:||**!|#"}},
		"a wrong ranking": {Options{Grammar: ranked([]int{0, 1}, []int{2}, []int{3}, []int{4}), Candidates: []int{0, 1, 4}},
			[]string{"☹a.‖:|*!|#|*#", "☛b.‖:||*#|**#", "c.‖:|*!*|#|#"}},
		"a missing ranking":   {Options{Grammar: ranked([]int{0, 1}, []int{2, 3}, []int{4}), Candidates: []int{0, 1}, Constraints: []int{2, 3}}, []string{"☞?a.‖*:", "☛?b.‖:*"}},
		"hidden rivals count": {Options{Grammar: right, Candidates: []int{4}, Constraints: []int{2}}, []string{"a.‖**!"}},
		"comparative":         {Options{Grammar: right, View: Comparative, Candidates: []int{0, 1, 4}}, []string{"☞a.‖:|||", "b.‖:|W|L|W", "c.‖:||W|L"}},
		"combined":            {Options{Grammar: right, View: Combined, Candidates: []int{1}}, []string{"a.‖:|*! W|L#|** W#"}},
		"other winners":       {Options{Grammar: right, Winners: []int{1}, Candidates: []int{0, 1}, Constraints: []int{3}}, []string{"☛a.‖", "☹b.‖*!"}},
		// e⁻¹ / (2e⁻¹ + e⁻²) = 0.422
		"MaxEnt": {Options{Grammar: &weights, Negative: true, Candidates: []int{0, 2, 4}, Constraints: []int{2}},
			[]string{"☞?a.‖−1‖−1|0.422", "b.‖‖−30|<0.001", "c.‖−2‖−2|0.155"}},
	} {
		if diff := cmp.Diff(c.want, sketch(Build(set, 0, c.options))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

// Under a total ranking the hand, the ! and the shading follow from comparing each candidate with the best.
func TestMarksAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 5).Draw(t, "constraints")
		marks := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, 3}), n, n), 0, 5).Draw(t, "marks")
		set := setOf(n, -1, marks...)
		best := ottest.Winner(set.Inputs[0].Data(0), set.Languages[0].Ranking.Order())
		for j, row := range Build(set, 0, Options{}).Rows {
			if (row.Hand == report.Wins) != slices.Equal(marks[j], marks[best]) {
				t.Fatalf("candidate %d has the hand %q", j, row.Hand.Symbol())
			}
			out := false
			for k, cell := range row.Cells {
				want := strings.Repeat("*", int(marks[j][k]))
				fatal := !out && marks[j][k] > marks[best][k]
				if fatal {
					want = want[:int(marks[best][k])+1] + "!" + want[int(marks[best][k])+1:]
				}
				if cell.Text.String() != want || row.Hand != report.Wins && cell.Shaded != out {
					t.Fatalf("cell %d, %d is %+v, want %q", j, k, cell, want)
				}
				out = out || fatal
			}
		}
	})
}

func TestMarksThatAreNotStars(t *testing.T) {
	for want, got := range map[styled.Text]styled.Text{
		"12!":  Options{}.MarksText(ot.OT, 12, "", true, 3),
		"0.5":  Options{}.MarksText(ot.OT, 0.5, "", false, 0),
		"σσ!":  Options{}.MarksText(ot.OT, 2, "σσ", true, 0),
		"0!":   Options{}.MarksText(ot.OT, 0, "", true, -1),
		"2 σσ": Options{}.MarksText(ot.MaxEnt, 2, "σσ", false, 0),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLabel(t *testing.T) {
	for row, want := range map[int]string{0: "a.", 25: "z.", 26: "aa.", 27: "ab.", 701: "zz.", 702: "aaa."} {
		if got := Label(row); got != want {
			t.Errorf("row %d is %q, want %q", row, got, want)
		}
	}
}
