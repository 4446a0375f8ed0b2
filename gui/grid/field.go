package grid

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// field is the part of the data that a cell shows. An input, candidate or
// constraint one past the last is one that has yet to be made.
type field struct {
	kind                                   kind
	language, input, candidate, constraint int
}

type kind int

const (
	computed kind = iota
	inputField
	nameField
	weightField
	formField
	overtField
	frequencyField
	marksField
)

func (k kind) noun() string {
	return [...]string{"", "input", "constraint", "weight", "candidate", "overt form", "frequency", "violations"}[k]
}

func (k kind) numeric() bool { return k == weightField || k == frequencyField || k == marksField }

func (g *Grid) fieldAt(c cell) field {
	f := field{language: g.Options.Language, input: c.input, candidate: c.row, constraint: g.constraintAt(c.column)}
	switch spare := c.column >= len(g.layout.Columns); {
	case c.column == formColumn && c.row == headRow:
		f.kind = inputField
	case c.column == formColumn && c.row >= 0:
		f.kind = formField
	case c.column == formColumn:
	case spare && c.row == headRow:
		f.kind, f.constraint = nameField, len(g.set.Constraints)
	case spare:
	case f.constraint >= 0:
		f.kind = constraintKind(c.row)
	case c.row >= 0 && g.layout.Columns[c.column].Role == report.Overt:
		f.kind = overtField
	case c.row >= 0 && g.layout.Columns[c.column].Role == report.Frequency:
		f.kind = frequencyField
	}
	return f
}

// constraintKind returns what a row holds in a constraint's column.
func constraintKind(row int) kind {
	return [...]kind{nameField, weightField, marksField}[min(row, 0)-headRow]
}

// spare reports whether the field has yet to be made.
func (f field) spare(s *tableau.Set) bool {
	return f.input == len(s.Inputs) || f.constraint == len(s.Constraints) || f.candidate == len(s.Inputs[f.input].Candidates)
}

// create makes whatever the field lacks.
func (f field) create(d *tableau.Draft) {
	if f.input == len(d.Inputs) {
		d.Inputs = append(d.Inputs, d.NewInput(""))
	}
	if f.constraint == len(d.Constraints) {
		d.AddConstraint(tableau.NewConstraint(""))
	}
	if f.candidate == len(d.Inputs[f.input].Candidates) {
		in := d.Input(f.input)
		in.Candidates = append(in.Candidates, d.NewCandidate(""))
	}
}

func numberText(x float64) styled.Text { return styled.Text(strconv.FormatFloat(x, 'f', -1, 64)) }

// text returns the field as it is typed and copied.
func (f field) text(s *tableau.Set) styled.Text {
	if f.kind == computed || f.spare(s) {
		return ""
	}
	switch f.kind {
	case inputField:
		return s.Inputs[f.input].Form
	case nameField:
		return s.Constraints[f.constraint].Name
	case weightField:
		return numberText((*s.Languages[f.language].Strengths())[f.constraint])
	}
	c := s.Inputs[f.input].Candidates[f.candidate]
	var x float64
	switch f.kind {
	case formField:
		return c.Form
	case overtField:
		return c.Overt
	case frequencyField:
		x = c.In(f.language).Frequency
	default:
		x = c.Marks[f.constraint]
		if shown := c.Shown[s.Constraints[f.constraint].ID]; shown != "" {
			return numberText(x) + " " + shown
		}
		if s.Overridden(c, f.constraint) {
			return numberText(x)
		}
	}
	if x == 0 {
		return ""
	}
	return numberText(x)
}

// put fills the field with text, and first makes whatever it lacks. With
// negative, penalties are shown as −1, −2 and so are typed with either sign.
func (f field) put(d *tableau.Draft, text styled.Text, negative bool) (err error) {
	f.create(d)
	plain := text.String()
	start := len(plain) - len(strings.TrimLeft(plain, " "))
	text = text.Slice(start, start+len(strings.Trim(plain, " ")))
	plain = text.String()
	if f.kind.numeric() && strings.Count(plain, ",") == 1 && !strings.ContainsAny(plain, ". ") {
		if _, decimals, _ := strings.Cut(plain, ","); len(decimals) == 3 && !strings.HasPrefix(plain, "0") {
			return errors.New("“" + plain + "” could be thousands or decimals; leave the comma out, or use a point")
		}
		plain = strings.Replace(plain, ",", ".", 1)
	}
	switch f.kind {
	case computed:
	case inputField:
		d.Input(f.input).Form = text
	case nameField:
		d.RenameConstraint(f.constraint, text)
	case formField:
		d.Candidate(f.input, f.candidate).Form = text
	case overtField:
		d.Candidate(f.input, f.candidate).Overt = text
	case frequencyField:
		d.Candidate(f.input, f.candidate).Attest(f.language).Frequency, err = tableau.ParseFrequency(plain)
	case weightField:
		numbers := d.Languages[f.language].Strengths()
		*numbers = slices.Clone(*numbers)
		if (*numbers)[f.constraint] = 0; plain != "" {
			(*numbers)[f.constraint], err = tableau.ParseNumber(plain)
		}
	case marksField:
		if plain == "" && d.Constraints[f.constraint].Formal != "" {
			d.Recount(f.input, f.candidate, f.constraint)
			break
		}
		var marks float64
		var shown styled.Text
		if marks, shown, err = parseCell(text, plain); negative {
			marks = max(marks, -marks)
		}
		d.SetMarks(f.input, f.candidate, f.constraint, marks, shown)
	}
	return err
}

// parseCell reads violations, and after a space any text to show for them, as in "2 σσ".
func parseCell(text styled.Text, plain string) (marks float64, shown styled.Text, err error) {
	if marks, err = tableau.ParseMarks(plain); err == nil {
		if plain == "✓" {
			shown = "✓"
		}
		return marks, shown, nil
	}
	number, rest, _ := strings.Cut(plain, " ")
	if marks, err = tableau.ParseMarks(number); err != nil {
		return 0, "", errors.New("“" + plain + "” is not a number of violations: type stars or a number, or a number and the text to show, as in “2 σσ”")
	}
	return marks, text.Slice(len(number)+1, len(number)+1+len(strings.TrimRight(rest, "!"))), nil
}
