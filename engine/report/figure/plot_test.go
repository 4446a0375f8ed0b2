package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/report"
	"harmonium/engine/report/raster"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

func curves(series, points int) report.Plot {
	p := report.Plot{XLabel: "data", YLabel: "value"}
	for k := range series {
		s := report.Series{Name: styled.Name("Name" + styled.Integer(k))}
		for i := range points {
			s.X, s.Y = append(s.X, float64(i)), append(s.Y, float64(k%9)*math.Sqrt(float64(i))+math.Sin(float64(i*k)))
		}
		p.Series = append(p.Series, s)
	}
	return p
}

func labelOf(t *testing.T, s scene.Scene, text string) scene.Label {
	t.Helper()
	for _, label := range itemsOf[scene.Label](s.Items) {
		if label.Text.String() == text {
			return label
		}
	}
	t.Fatalf("no label %q", text)
	return scene.Label{}
}

func TestPointsStandAtTheirTicks(t *testing.T) {
	for _, logX := range []bool{false, true} {
		s := Plot(report.Plot{LogX: logX, Series: []report.Series{{X: []float64{1, 20, 100}, Y: []float64{0, 0.6, 1}}}}, light, 600, 340)
		x, y := inkOf(labelOf(t, s, "20")), inkOf(labelOf(t, s, "0.6"))
		if got := itemsOf[scene.Path](s.Items)[0].Points[1]; got.Distance(scene.Point{X: x.X + x.W/2, Y: y.Y + y.H/2}) > 2 {
			t.Errorf("log %v: the point is at %v, and its ticks at %v and %v", logX, got, x, y)
		}
	}
}

func TestTheLegendCoversNoData(t *testing.T) {
	for _, n := range []int{2, 12, 30, 75} {
		p := curves(n, 200)
		s := Plot(p, light, 700, PlotHeight(p, light, 700))
		legible(t, s)
		for _, series := range p.Series {
			name := inkOf(labelOf(t, s, series.Name.String()))
			for _, path := range itemsOf[scene.Path](s.Items) {
				if slices.ContainsFunc(path.Points, name.Contains) {
					t.Fatalf("of %d series, %s covers a line", n, series.Name)
				}
			}
		}
	}
	crowded := Plot(curves(75, 20), light, 400, 260)
	legible(t, crowded)
	shown := strings.Count(strings.Join(texts(crowded.Items), " "), "Name")
	labelOf(t, crowded, fmt.Sprintf("and %d more", 75-shown))
}

func TestThinningKeepsSpikes(t *testing.T) {
	p := curves(1, 100_000)
	p.Series[0].Y[54_321] = 1
	s := Plot(p, light, 600, 300)
	line, top := itemsOf[scene.Path](s.Items)[0].Points, inkOf(labelOf(t, s, "1"))
	if len(line) > 600 || !slices.ContainsFunc(line, func(p scene.Point) bool { return p.Y < top.Y+top.H }) {
		t.Errorf("%d points, or none at the spike", len(line))
	}
}

func TestAnyNumbersMakeAPlot(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1), math.Inf(-1)}))
	numbers := rapid.SliceOfN(number, 0, 6)
	rapid.Check(t, func(t *rapid.T) {
		p := report.Plot{LogX: rapid.Bool().Draw(t, "log"), Diagonal: rapid.Bool().Draw(t, "diagonal")}
		p.Categories = slices.Repeat([]styled.Text{"A long name of a category"}, rapid.SampledFrom([]int{0, 0, 2, 90}).Draw(t, "categories"))
		for range rapid.IntRange(0, 3).Draw(t, "series") {
			kind := report.SeriesKind(rapid.IntRange(0, 2).Draw(t, "kind"))
			p.Series = append(p.Series, report.Series{Name: "s", Kind: kind, X: numbers.Draw(t, "x"), Y: numbers.Draw(t, "y"), Spread: numbers.Draw(t, "spread")})
		}
		s := Plot(p, light, rapid.SampledFrom([]float64{0, 300, 700}).Draw(t, "w"), rapid.SampledFrom([]float64{0, 300}).Draw(t, "h"))
		var points []scene.Point
		for _, path := range itemsOf[scene.Path](s.Items) {
			points = append(points, path.Points...)
		}
		for _, box := range itemsOf[scene.Box](s.Items) {
			points = append(points, scene.Point{X: box.X, Y: box.Y}, scene.Point{X: box.X + box.W, Y: box.Y + box.H})
		}
		for _, label := range itemsOf[scene.Label](s.Items) {
			points = append(points, label.At)
		}
		for _, point := range points {
			if !(scene.Rect{X: -100, Y: -100, W: s.W + 200, H: s.H + 200}).Contains(point) {
				t.Fatalf("something is drawn at %v", point)
			}
		}
	})
}

func BenchmarkPlot(b *testing.B) {
	p := curves(12, 1000)
	b.Run("lay out", func(b *testing.B) {
		for b.Loop() {
			Plot(p, light, 700, 380)
		}
	})
	b.Run("paint", func(b *testing.B) {
		for s := Plot(p, light, 700, 380); b.Loop(); {
			raster.Image(s, light.Paper, 1)
		}
	})
}
