package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/ot/tableau"
)

// MaxValues is the most values that one sweep tries.
const MaxValues = 1000

var errTooManyValues = fmt.Errorf("a sweep tries at most %d values; take larger steps", MaxValues)

// ParseValues reads the values to try for a setting. They are separated by
// commas, and each may be a range: "1 to 5", "0 to 2 by 0.5", "1 to 1000 times 10".
// A blank stands for all of a setting's choices. For a setting with a number
// for each constraint, "Max = 1, 10" varies one constraint's number alone.
func ParseValues(field analysis.Field, text string) ([]string, error) {
	values, err := parseValues(field, strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("values for %s: %w", field.Label, err)
	}
	return values, nil
}

func parseValues(field analysis.Field, text string) ([]string, error) {
	prefix := ""
	if at := strings.LastIndex(text, "="); at >= 0 && field.Type == analysis.PerConstraintField {
		if prefix, text = strings.TrimSpace(text[:at])+"=", text[at+1:]; strings.Count(prefix, "=") > 1 {
			return nil, errors.New("name one constraint, then its values, as in “Max = 1, 10”")
		}
	}
	var values []string
	for item := range strings.SplitSeq(text, ",") {
		more, err := expand(field, strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		for _, value := range more {
			if err := field.Check(value); err != nil {
				return nil, err
			}
			if !slices.Contains(values, prefix+value) {
				values = append(values, prefix+value)
			}
		}
		if len(values) > MaxValues {
			return nil, errTooManyValues
		}
	}
	if values == nil {
		return allChoices(field)
	}
	return values, nil
}

func allChoices(field analysis.Field) ([]string, error) {
	switch {
	case field.Type == analysis.BoolField:
		return []string{"false", "true"}, nil
	case field.Type != analysis.ChoiceField:
		return nil, errors.New("give a list such as “1, 10, 100”, or a range such as “0 to 2 by 0.5”")
	}
	values := make([]string, len(field.Choices))
	for i, c := range field.Choices {
		values[i] = c.Value
	}
	return values, nil
}

func numeric(field analysis.Field) bool {
	return field.Type == analysis.IntField || field.Type == analysis.FloatField || field.Type == analysis.PerConstraintField
}

// expand turns one item of a list into its values.
func expand(field analysis.Field, item string) ([]string, error) {
	switch {
	case item == "":
		return nil, nil
	case numeric(field) && strings.Contains(item, " to "):
		return expandRange(item)
	case numeric(field) && strings.HasPrefix(item, "00"):
		return nil, errors.New("commas separate the values, so write 1000 and not 1,000")
	}
	return []string{item}, nil
}

func expandRange(item string) ([]string, error) {
	words := strings.Fields(item)
	if len(words) == 3 {
		words = append(words, "by", "1")
	}
	if len(words) != 5 || words[1] != "to" || words[3] != "by" && words[3] != "times" {
		return nil, fmt.Errorf("“%s” must be like “0 to 2 by 0.5” or “1 to 1000 times 10”", item)
	}
	var numbers [3]float64
	for i := range numbers {
		var err error
		if numbers[i], err = tableau.ParseNumber(words[2*i]); err != nil {
			return nil, err
		}
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	var steps float64
	var at func(i float64) float64
	if words[3] == "times" {
		steps = math.Log(to/from) / math.Log(step)
		at = func(i float64) float64 { return from * math.Pow(step, i) }
	} else {
		step = math.Copysign(step, to-from)
		steps = (to - from) / step
		at = func(i float64) float64 {
			if x := from + i*step; math.Abs(x) > slack*math.Abs(step) || i == 0 {
				return x
			}
			return 0
		}
	}
	switch {
	case step == 0 || math.IsNaN(steps) || math.IsInf(steps, 0) || steps < 0:
		return nil, fmt.Errorf("“%s” never reaches its end; change the step", item)
	case steps >= MaxValues:
		return nil, errTooManyValues
	}
	values := make([]string, int(steps+slack)+1)
	for i := range values {
		values[i] = strconv.FormatFloat(at(float64(i)), 'g', 12, 64) // 12 digits hide the rounding of 0.1 × 3
	}
	return values, nil
}

// slack is the part of a step that rounding may cost.
const slack = 1e-9

// withValue returns what a setting becomes at one value of a sweep. A setting
// with a number for each constraint keeps the numbers that the value leaves alone.
func withValue(field analysis.Field, current, value string) string {
	if field.Type != analysis.PerConstraintField || strings.Contains(value, ";") {
		return value
	}
	if strings.Contains(value, "=") {
		return current + "; " + value
	}
	if _, exceptions, ok := strings.Cut(current, ";"); ok {
		return value + ";" + exceptions
	}
	return value
}
