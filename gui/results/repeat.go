package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/sweep"
	"harmonium/engine/project"
	"harmonium/gui/ui"
)

func wholeNumber(least, most uint64) func(string) error {
	return func(text string) error {
		if n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64); err != nil || n < least || n > most {
			return fmt.Errorf("type a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func seedSetting() setting {
	return setting{
		Field: analysis.Field{Name: analysis.SeedSetting, Label: "Seed", Type: analysis.IntField, Help: "The same seed always gives the same result."},
		check: wholeNumber(0, analysis.MaxSeed),
		get:   func(a project.Analysis) string { return strconv.FormatUint(a.Seed, 10) },
		put: func(a *project.Analysis, value string) {
			a.Seed, _ = strconv.ParseUint(strings.TrimSpace(value), 10, 64)
		},
	}
}

// addRepeat builds the card that runs an analysis over seeds, or over one setting's values.
func (f *form) addRepeat() {
	a := f.view.analysis
	f.repeat = ui.NewCard("Repeat and sweep")
	choices := []analysis.Choice{{Label: "Nothing"}}
	for _, field := range a.Fields {
		if !slices.Contains([]analysis.FieldType{analysis.ConstraintsField, analysis.DocumentField, analysis.ChoicesField, analysis.OrderField}, field.Type) && !field.Prompt {
			choices = append(choices, analysis.Choice{Value: field.Name, Label: field.Label})
		}
	}
	if a.Random {
		f.add(f.repeat, setting{
			Field: analysis.Field{Name: "repeats", Label: "Runs", Type: analysis.IntField, Help: "Runs with this many seeds, and plots the mean with its spread."},
			check: wholeNumber(1, sweep.MaxRuns),
			get:   func(a project.Analysis) string { return strconv.Itoa(max(a.Repeats, 1)) },
			put:   func(a *project.Analysis, value string) { a.Repeats, _ = strconv.Atoi(strings.TrimSpace(value)) },
		})
	}
	if len(choices) > 1 {
		f.add(f.repeat, setting{
			Field: analysis.Field{Name: "sweep", Label: "Setting to vary", Type: analysis.ChoiceField, Choices: choices, Help: "Runs once for each of its values, and plots the results."},
			check: func(string) error { return nil },
			get:   func(a project.Analysis) string { return a.Sweep },
			put: func(saved *project.Analysis, name string) {
				field, _ := a.Field(name)
				saved.Sweep, saved.SweepValues = name, suggestValues(field, saved.Settings)
			},
		})
		f.add(f.repeat, setting{
			Field: analysis.Field{Name: "values", Label: "Its values", Help: "Such as “1, 10, 100” or “0 to 2 by 0.5”. Blank tries every choice."},
			check: func(text string) error {
				field, _ := a.Field(f.view.current().Sweep)
				_, err := sweep.ParseValues(field, text)
				return err
			},
			get: func(a project.Analysis) string { return a.SweepValues },
			put: func(a *project.Analysis, value string) { a.SweepValues = value },
		}).visible = func(a project.Analysis) bool { return a.Sweep != "" }
	}
	ui.Show(f.repeat.Container, len(f.repeat.Body.Objects) > 0 && len(a.Numbers) > 0)
}

// suggestValues returns some values around a setting's own, so that a sweep shows something at once.
func suggestValues(field analysis.Field, settings analysis.Settings) string {
	if field.Type == analysis.ChoiceField || field.Type == analysis.BoolField {
		return ""
	}
	first, _, _ := strings.Cut(field.Value(settings), ";")
	x, _ := strconv.ParseFloat(first, 64)
	near := []float64{x / 100, x / 10, x / 2, x, 2 * x}
	if x == 0 {
		near = []float64{0, 1, 2, 5, 10}
	}
	var values []string
	for _, x := range near {
		if text := strconv.FormatFloat(x, 'f', -1, 32); field.Check(text) == nil {
			values = append(values, text)
		}
	}
	return strings.Join(values, ", ")
}
