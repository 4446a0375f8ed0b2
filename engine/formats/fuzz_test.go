package formats_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// checkSound fails for a set that breaks what the analyses rely on.
func checkSound(t *testing.T, set *tableau.Set) {
	n, g := len(set.Constraints), set.Languages[0]
	if len(g.Ranking.Order()) != n || len(g.Weights) != n || len(g.Values) != n {
		t.Fatalf("the grammar %+v does not fit %d constraints", g, n)
	}
	numbers := slices.Concat(g.Weights, g.Values)
	for _, in := range set.Inputs {
		for _, c := range in.Candidates {
			if len(c.Marks) != n || c.In(0).Frequency < 0 {
				t.Fatalf("unsound candidate %+v", c)
			}
			numbers = append(append(numbers, c.Marks...), c.In(0).Frequency, in.Weight)
		}
	}
	if slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
		t.Fatal("a number is not finite")
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savings() {
		f.Add(file(text).Data, []byte(nil))
	}
	for _, text := range []string{hgr, nested, praatGrammar} {
		f.Add(file(text).Data, []byte(nil))
	}
	for _, companion := range []string{aPriori, pairs, "Constraint,Mu,Sigma\nMax,2,10\n"} {
		f.Add(file(clean).Data, file(companion).Data)
	}
	f.Fuzz(func(t *testing.T, data, companion []byte) {
		files := []formats.File{{Name: "f", Data: data}}
		if len(companion) > 0 {
			files = append(files, formats.File{Name: "companion", Data: companion})
		}
		if reading, err := formats.Read(formats.Options{}, files...); err == nil {
			checkSound(t, reading.Set)
		}
	})
}

func FuzzLayout(f *testing.F) {
	f.Add(file(clean).Data, []byte{0, 1, 3, 8, 8}, int8(0), int8(0), int8(6), int8(5), int8(2))
	f.Add(file(nested).Data, []byte{}, int8(1), int8(1), int8(9), int8(9), int8(0))
	f.Add(file(clean).Data, []byte{}, int8(1), int8(-9), int8(9), int8(-9), int8(0))
	f.Fuzz(func(t *testing.T, data, roles []byte, top, left, bottom, right, headerRows int8) {
		layout := formats.Layout{Range: table.Range{Top: int(top), Left: int(left), Bottom: int(bottom), Right: int(right)}, HeaderRows: int(headerRows)}
		for _, role := range roles {
			layout.Roles = append(layout.Roles, formats.Roles[int(role)%len(formats.Roles)])
		}
		if reading, err := formats.Read(formats.Options{Layout: layout}, formats.File{Data: data}); err == nil {
			checkSound(t, reading.Set)
		}
	})
}

// BenchmarkRead shows how time and memory grow with the rows.
func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		var text strings.Builder
		text.WriteString("Input,Output,Frequency,A,B,C,D,E,F,G,H1,I,J,K,L\n")
		for row := range rows {
			fmt.Fprintf(&text, "in%d,ʃa%d,%d%s\n", row/10, row, row%7, strings.Repeat(fmt.Sprint(",", row%3, ",", row%5), 6))
		}
		set := read(b, formats.Options{}, file(text.String())).Set
		for _, format := range []string{"otsoft", "praat", "xlsx"} {
			files, _ := write(b, format, set)
			b.Run(fmt.Sprint(format, "/", rows), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					read(b, formats.Options{}, formats.File{Data: files[0].Data})
				}
			})
		}
	}
}
