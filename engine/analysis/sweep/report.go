package sweep

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/analysis"
	"harmonium/engine/indices"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// mostPlotted bounds the single runs that a plot shows.
const mostPlotted = 1000

func (s *sweep) title() string {
	if s.field.Name == "" {
		return s.analysis.Title + ", repeated"
	}
	return s.analysis.Title + ", varying “" + s.field.Label + "”"
}

func (s *sweep) report(summary Summary, plan Plan) report.Report {
	r := report.Report{Title: s.title()}
	r.Add(s.lead(summary))
	if names := s.determined(summary); names != nil {
		r.Add(s.table(summary, names))
		r.Add(s.plots(summary)...)
	}
	r.Add(s.caveats(summary, plan)...)
	varied := s.field.Name
	if strings.Contains(withValue(s.field, s.field.Value(s.settings), s.values[0]), "=") {
		varied = "" // some constraints keep their numbers
	}
	if text := s.analysis.StateExcept(varied, s.job, s.settings); text != "" {
		r.Add(report.Note(text))
	}
	return r
}

func (s *sweep) blocksSoFar(done int) []report.Block {
	lead := report.Lead(styled.Sprintf("So far, %s of %s ended.", styled.Integer(done), styled.Count(len(s.outcomes), "run")))
	return append([]report.Block{lead}, s.plots(s.summarise())...)
}

// determined lists the numbers that some run gave.
func (s *sweep) determined(summary Summary) []string {
	var names []string
	for _, name := range s.analysis.Numbers {
		if slices.ContainsFunc(summary.Points, func(p Point) bool { return p.Numbers[name].Count > 0 }) {
			names = append(names, name)
		}
	}
	return names
}

// varies reports whether a number differs between any two runs.
func (s Summary) varies(name string) bool {
	least, most := math.Inf(1), math.Inf(-1)
	for _, p := range s.Points {
		if x := p.Numbers[name]; x.Count > 0 {
			least, most = min(least, x.Least), max(most, x.Most)
		}
	}
	return least < most
}

func (s *sweep) lead(summary Summary) report.Lead {
	names := s.determined(summary)
	if names == nil {
		return "No run gave a number to compare."
	}
	name := names[max(slices.IndexFunc(names, summary.varies), 0)]
	if s.field.Name == "" && isRate(names[0]) {
		name = names[0]
	}
	points := slices.DeleteFunc(slices.Clone(summary.Points), func(p Point) bool { return p.Numbers[name].Count == 0 })
	byMean := func(a, b Point) int { return cmp.Compare(a.Numbers[name].Mean, b.Numbers[name].Mean) }
	low, high := slices.MinFunc(points, byMean), slices.MaxFunc(points, byMean)
	least, most := low.Numbers[name], high.Numbers[name]
	switch {
	case s.field.Name == "" && isRate(name):
		return report.Lead(styled.Sprintf("Of %s with different seeds, %s succeeded.", styled.Count(least.Count, "run"), mean(name, least)))
	case s.field.Name == "" && least.Least == least.Most:
		return report.Lead(styled.Sprintf("%s came to %s in %s, with no variation.", heading(name), number(least.Mean), styled.Count(least.Count, "run")))
	case s.field.Name == "":
		return report.Lead(styled.Sprintf("Over %s with different seeds, “%s” averaged %s, and ranged from %s to %s.",
			styled.Count(least.Count, "run"), name, number(least.Mean), number(least.Least), number(least.Most)))
	case len(points) == 1:
		return report.Lead(styled.Sprintf("With “%s” at %s, “%s” came to %s.", s.field.Label, s.label(low.Value), name, mean(name, least)))
	case least.Mean == most.Mean:
		return report.Lead(styled.Sprintf("Changing “%s” made no difference to “%s”, which stayed at %s.", s.field.Label, name, mean(name, least)))
	}
	return report.Lead(styled.Sprintf("%s was highest (%s) with “%s” at %s, and lowest (%s) at %s.",
		heading(name), mean(name, most), s.field.Label, s.label(high.Value), mean(name, least), s.label(low.Value)))
}

// isRate reports whether a number is 1 for a run that succeeds and 0 otherwise, so that its mean says all.
func isRate(name string) bool { return name == analysis.SuccessRate }

// mean writes a number's mean, as a percentage if it is a rate.
func mean(name string, x Spread) styled.Text {
	if isRate(name) {
		return styled.Percent(x.Mean)
	}
	return number(x.Mean)
}

// heading gives a number's name a capital.
func heading(name string) styled.Text {
	first, size := utf8.DecodeRuneInString(name)
	return styled.Literal(string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " "))
}

// number writes x to about four figures, and never rounds away whole units.
func number(x float64) styled.Text { return styled.Fixed(x, decimals(x, 4)) }

func decimals(x float64, figures int) int {
	if x == math.Trunc(x) {
		return 0
	}
	return min(max(figures-1-int(math.Floor(math.Log10(math.Abs(x)))), 2), 10)
}

func (s *sweep) label(value string) styled.Text {
	if i := slices.IndexFunc(s.field.Choices, func(c analysis.Choice) bool { return c.Value == value }); i >= 0 {
		value = s.field.Choices[i].Label
	} else if s.field.Type == analysis.BoolField {
		value = strings.NewReplacer("true", "yes", "false", "no").Replace(value)
	}
	return styled.Literal(value)
}

func (s *sweep) table(summary Summary, names []string) report.Table {
	if s.field.Name == "" {
		t := report.Table{Columns: []report.Column{{Head: "Number"}}}
		for _, head := range []styled.Text{"Mean", "Standard deviation", "Least", "Most"} {
			t.Columns = append(t.Columns, report.Column{Head: head, Numeric: true})
		}
		for _, name := range names {
			x := summary.Points[0].Numbers[name]
			t.Rows = append(t.Rows, []styled.Text{heading(name), number(x.Mean), number(x.Deviation), number(x.Least), number(x.Most)})
		}
		return t
	}
	t := report.Table{Columns: []report.Column{{Head: styled.Literal(s.field.Label)}}}
	if s.repeats > 1 {
		t.Caption = "Mean ± standard deviation of " + styled.Count(s.repeats, "run")
	}
	for _, name := range names {
		t.Columns = append(t.Columns, report.Column{Head: heading(name), Numeric: true})
	}
	for _, p := range summary.Points {
		row := []styled.Text{s.label(p.Value)}
		for _, name := range names {
			switch x := p.Numbers[name]; {
			case x.Count == 0:
				row = append(row, "–")
			case x.Count == 1 || isRate(name):
				row = append(row, mean(name, x))
			default:
				row = append(row, number(x.Mean)+"\u00a0±\u00a0"+styled.Fixed(x.Deviation, decimals(x.Deviation, 2)))
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (s *sweep) plots(summary Summary) []report.Block {
	names := s.determined(summary)
	if s.analysis.Measure != "" && s.field.Name != "" && names != nil {
		all := s.plotValues(s.analysis.Measure, summary.Points)
		all.Series = nil
		for _, name := range names {
			series := s.plotValues(name, summary.Points).Series[0]
			series.Name = heading(name)
			all.Series = append(all.Series, series)
		}
		return []report.Block{all}
	}
	// What never changes is left to the table.
	if slices.ContainsFunc(names, summary.varies) {
		names = slices.DeleteFunc(names, func(name string) bool { return !summary.varies(name) })
	}
	var plots []report.Block
	var panels report.Panels
	for _, name := range names {
		if s.field.Name == "" {
			plots = append(plots, plotRepeats(name, summary.Points[0].Numbers[name]))
		} else {
			plots = append(plots, s.plotValues(name, summary.Points))
			panels = append(panels, report.Panel{Blocks: slices.Clone(plots[len(plots)-1:])})
		}
	}
	if len(panels) > 1 {
		return []report.Block{panels}
	}
	return plots
}

func plotRepeats(name string, x Spread) report.Plot {
	caption := heading(name) + " in each run, with the mean and one standard deviation"
	if len(x.Runs) > mostPlotted {
		caption += " (the first " + styled.Count(mostPlotted, "run") + " are drawn)"
	}
	shown := x.Runs[:min(len(x.Runs), mostPlotted)]
	runs := report.Series{Name: "Runs", Kind: report.Points}
	for i, y := range shown {
		if y != nil {
			runs.Add(float64(i+1), *y)
		}
	}
	mean := report.Series{
		Name: "Mean", X: []float64{1, float64(len(shown))}, Y: []float64{x.Mean, x.Mean}, Spread: []float64{x.Deviation, x.Deviation},
	}
	return report.Plot{Caption: caption, XLabel: "Run", YLabel: heading(name).String(), Series: []report.Series{mean, runs}}
}

func (s *sweep) plotValues(name string, points []Point) report.Plot {
	plot := report.Plot{Caption: heading(name), XLabel: s.field.Label, YLabel: heading(name).String()}
	var series report.Series
	places, ok := s.places()
	if !ok {
		series.Kind = report.Points // bars start at zero, which would hide small differences
		for i, p := range points {
			places[i], plot.Categories = float64(i), append(plot.Categories, s.label(p.Value))
		}
	}
	order := indices.Sorted(len(points), func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	for _, i := range order {
		if x := points[i].Numbers[name]; x.Count > 0 {
			series.Add(places[i], x.Mean)
			if s.repeats > 1 && !isRate(name) {
				series.Spread = append(series.Spread, x.Deviation)
			}
		}
	}
	if len(series.X) == 1 {
		series.Kind = report.Points
	}
	if isRate(name) {
		plot.Top, plot.YLabel = 100, "% of runs"
		floats.Scale(100, series.Y)
	} else if s.repeats > 1 {
		plot.Caption += ": mean ± standard deviation"
	}
	// Values such as 1, 10, 100 crowd into the left of an even axis.
	least, middle, most := places[order[0]], places[order[(len(order)-1)/2]], places[order[len(order)-1]]
	plot.LogX = ok && len(order) > 2 && least > 0 && middle < most/4
	plot.Series = []report.Series{series}
	return plot
}

// places returns the values as numbers, and whether they all are.
func (s *sweep) places() ([]float64, bool) {
	places := make([]float64, len(s.values))
	for i, value := range s.values {
		var err error
		if places[i], err = tableau.ParseNumber(value[strings.LastIndex(value, "=")+1:]); err != nil {
			return places, false
		}
	}
	return places, numeric(s.field)
}

func (s *sweep) caveats(summary Summary, plan Plan) []report.Block {
	var notes []report.Block
	note := func(format string, args ...any) { notes = append(notes, report.Note(styled.Sprintf(format, args...))) }
	if plan.Repeats > s.repeats {
		note("This analysis does not depend on chance, so it was not repeated.")
	}
	if !s.analysis.Matters(s.field, s.settings) {
		note("“%s” has no effect while the other settings are as they are.", s.field.Label)
	}
	failures := summary.failures()
	if i := slices.IndexFunc(summary.Points, func(p Point) bool { return p.Failed > 0 }); i >= 0 {
		where := styled.Text("")
		if s.field.Name != "" {
			where = ", at " + s.label(summary.Points[i].Value)
		}
		note("Left out: %s that failed. The first%s: %s", styled.Count(failures, "run"), where, styled.Literal(summary.Points[i].Error))
	}
	for _, name := range s.determined(summary) {
		lacking := len(s.outcomes) - failures
		for _, p := range summary.Points {
			lacking -= p.Numbers[name].Count
		}
		if lacking > 0 {
			note("“%s” leaves out %s in which it had no finite value.", name, styled.Count(lacking, "run"))
		}
	}
	return notes
}
