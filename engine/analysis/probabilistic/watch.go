package probabilistic

import (
	"fmt"
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/indices"
	"harmonium/engine/ot/learning"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// A run is shown in so many steps, or one datum at a time if there are at most twice as many.
const steps = 200

// Bounds on a snapshot, which is drawn many times a second.
const (
	mostLines    = 24
	mostLiveRows = 12
)

// watched is a learner with its history.
type watched struct {
	study
	*learning.Learner
	settings learning.Settings
	// times has the number of data heard at each step, and paths each
	// constraint's values then. They only grow, so snapshots may share them.
	times []float64
	paths [][]float64
	// heardNow and errorsNow belong to the latest step.
	heardNow, errorsNow int
}

// watch trains a learner to the end.
func (s study) watch(settings learning.Settings) (*watched, error) {
	learner, err := learning.NewLearner(s.Context, s.data, settings)
	if err != nil {
		return nil, err
	}
	w := &watched{study: s, Learner: learner, settings: settings, paths: make([][]float64, s.data.Constraints())}
	for step := 0; w.Heard < settings.Schedule.Trials; step++ {
		heard, errors := w.Heard, w.Errors
		if err := w.LearnUntil(s.Context, heardBy(step, settings.Schedule.Trials)); err != nil {
			return nil, err
		}
		w.heardNow, w.errorsNow, w.times = w.Heard-heard, w.Errors-errors, append(w.times, float64(w.Heard))
		for k, value := range w.Values() {
			w.paths[k] = append(w.paths[k], value)
		}
		if err := s.Step(w.snapshot); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// heardBy makes the first steps the shortest, since most learning happens early.
func heardBy(step, trials int) int {
	if trials <= 2*steps {
		return step
	}
	return step + int(float64(trials-steps)*math.Pow(float64(step)/steps, 3))
}

func (w *watched) snapshot() analysis.Progress {
	trials := w.settings.Schedule.Trials
	p := analysis.Progress{
		Fraction: float64(w.Heard) / float64(trials),
		Status:   fmt.Sprintf("datum %s of %s", styled.Integer(w.Heard), styled.Integer(trials)),
	}
	p.Grammars = found(w.Grammar())
	p.Report.Add(report.Lead(w.news()), w.plot(), w.table(mostLiveRows))
	return p
}

func (w *watched) news() styled.Text {
	if w.heardNow == 0 {
		return "The learner has heard nothing yet."
	}
	if w.heardNow > 1 {
		plasticity, _ := w.settings.Schedule.At(w.Heard - 1)
		return styled.Sprintf("The learner made %s on the last %s. A mistake now moves a constraint by %.2g.",
			styled.Count(w.errorsNow, "mistake"), data(w.heardNow), plasticity)
	}
	t := w.Last()
	heard := "The learner hears " + w.mapping(t.Tableau, t.Parse)
	if w.errorsNow == 0 {
		return heard + ", which is what it would have said."
	}
	if parse := w.Output(t.Tableau, t.Parse); parse != w.heard(t.Tableau, t.Parse) {
		heard += " and takes it as " + parse
	}
	return heard + ", but would have said " + w.Output(t.Tableau, t.Output) + "."
}

func (w *watched) quantity() string {
	if w.settings.Theory.Weighted() {
		return "Weight"
	}
	return "Ranking value"
}

// plot keeps the constraints in their stored order, so that each keeps its colour.
func (w *watched) plot() report.Plot {
	plot := report.Plot{XLabel: "Data heard", YLabel: w.quantity()}
	drawn := indices.UpTo(len(w.paths))
	if len(drawn) > mostLines {
		moved := make([]float64, len(drawn))
		for k, path := range w.paths {
			moved[k] = math.Abs(path[len(path)-1] - path[0])
		}
		plot.Caption = styled.Sprintf("The %d of %s that have moved furthest", mostLines, styled.Count(len(drawn), "constraint"))
		drawn = slices.Sorted(slices.Values(indices.Descending(moved)[:mostLines]))
	}
	for _, k := range drawn {
		plot.Series = append(plot.Series, report.Series{Name: w.Name(k), X: slices.Clip(w.times), Y: slices.Clip(w.paths[k])})
	}
	return plot
}

// table lists the highest constraints, with their change over the latest step, or over the whole run once it has ended.
func (w *watched) table(most int) report.Table {
	table := report.Table{Columns: report.Heads(1, "Constraint", styled.Text(w.quantity()), "Latest change")}
	since := max(len(w.times)-2, 0)
	if w.Heard == w.settings.Schedule.Trials {
		table.Columns[2].Head, since = "Change from the start", 0
	}
	values := w.Values()
	if len(values) > most {
		table.Caption = styled.Sprintf("The highest %d of %s", most, styled.Count(len(values), "constraint"))
	}
	for _, k := range indices.Descending(values)[:min(most, len(values))] {
		var signed styled.Text
		change := values[k] - w.paths[k][since]
		if change > 0 {
			signed = "+" + styled.Fixed(change, 3)
		} else if change < 0 {
			signed = "−" + styled.Fixed(-change, 3)
		}
		table.Rows = append(table.Rows, []styled.Text{w.Name(k), styled.Fixed(values[k], 3), signed})
	}
	return table
}
