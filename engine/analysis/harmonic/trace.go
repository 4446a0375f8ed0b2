package harmonic

import (
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// A trace is a run's Harmony and temperature, by the unit of time that it names.
type trace struct {
	unit                       string
	time, harmony, temperature []float64
}

func (t *trace) add(time, harmony, temperature float64) {
	t.time, t.harmony, t.temperature = append(t.time, time), append(t.harmony, harmony), append(t.temperature, temperature)
}

func (t *trace) plot(name string, values []float64) report.Plot {
	series := report.Series{X: slices.Clone(t.time), Y: slices.Clone(values)}
	if len(values) == 1 {
		series.Kind = report.Points
	}
	return report.Plot{Caption: styled.Literal(name), XLabel: t.unit, YLabel: name, Series: []report.Series{series}}
}

func (t *trace) harmonyPanel(hint styled.Text) report.Panel {
	return report.NewPanel(hint, t.plot("Harmony", t.harmony))
}

func (t *trace) temperaturePanel() report.Panel {
	plot := t.plot("Temperature", t.temperature)
	plot.Top = t.temperature[0]
	return report.NewPanel("the hotter, the more chance", plot)
}

// showOnce steps through some snapshots, unless that was done before for the same key. So a setting that changes only
// the result, such as noise, takes effect at once.
func showOnce(job *analysis.Job, key string, steps int, snapshot func(step int) analysis.Progress) error {
	type shown string
	_, err := analysis.Remember(job, shown(key), func() (bool, error) {
		for step := range steps {
			if err := job.Step(func() analysis.Progress { return snapshot(step) }); err != nil {
				return false, err
			}
		}
		return true, nil
	})
	return err
}
