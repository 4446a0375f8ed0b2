package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/formats/praat"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Format is a format that can be written.
type Format struct {
	// Name is for flags, Title for menus.
	Name, Title string
	// Extension is that of the main file, with its dot.
	Extension string
	write     func(*export) ([]Output, error)
}

// Writable lists the formats that [Write] takes. Of two with one extension, the first is the usual one.
var Writable = []Format{
	{"otsoft", "OTSoft, OT-Help and MaxEnt Grammar Tool", ".txt", func(e *export) ([]Output, error) {
		return e.otsoft(".txt", table.Dialect{Separator: '\t'}), nil
	}},
	{"csv", "OTSoft’s layout as CSV", ".csv", func(e *export) ([]Output, error) { return e.otsoft(".csv", csv), nil }},
	{"maxent-csv", "maxent.ot table", ".csv", (*export).maxent},
	{"praat", "Praat grammar and pair distribution", ".OTGrammar", (*export).praat},
	{"xlsx", "Excel workbook", ".xlsx", (*export).workbook},
}

var csv = table.Dialect{Separator: ',', ForSpreadsheet: true}

// Output is a file to save.
type Output struct {
	// Extension follows the name that the user chose, as in ".OTGrammar" or ".apriori.txt".
	Extension string
	Data      []byte
}

// Write returns one language of a set in a format: the tableaux first, then any
// companion. The losses are sentences on what the set has that the format cannot hold.
func Write(format string, set *tableau.Set, language int) (files []Output, losses []string, err error) {
	at := slices.IndexFunc(Writable, func(f Format) bool { return f.Name == format })
	if at < 0 {
		var names []string
		for _, f := range Writable {
			names = append(names, f.Name)
		}
		return nil, nil, fmt.Errorf("“%s” is not a format for tableaux; choose %s", format, quotedList(names, "or"))
	}
	if err := set.Uncounted(); err != nil {
		return nil, nil, err
	}
	e := &export{Set: set, language: language}
	if e.fillBlanks(); len(e.Inputs) == 0 || len(e.Constraints) == 0 {
		return nil, nil, errors.New("there is nothing to export yet; the tableaux need a candidate and a constraint")
	}
	e.loseLanguages()
	e.loseIf(set.Counts(), "The formal definitions are left out, and their counts are written as plain numbers.")
	if files, err = Writable[at].write(e); err != nil {
		return nil, nil, err
	}
	return files, e.losses, nil
}

// export is a set on its way out, changed as far as the format needs.
type export struct {
	*tableau.Set
	language int
	losses   []string
}

func (e *export) losef(format string, args ...any) {
	e.losses = append(e.losses, fmt.Sprintf(format, args...))
}

func isBlank(text styled.Text) bool { return strings.TrimSpace(text.String()) == "" }

// fillBlanks names what has no name, since a blank cell means something else in every format.
func (e *export) fillBlanks() {
	named := false
	e.Set = e.Edit(func(d *tableau.Draft) {
		d.Inputs = slices.DeleteFunc(d.Inputs, func(in *tableau.Input) bool { return len(in.Candidates) == 0 })
		if dropped := len(e.Inputs) - len(d.Inputs); dropped > 0 {
			e.losef("Inputs without candidates are left out: there are %d.", dropped)
		}
		for k, c := range d.Constraints {
			if isBlank(c.Name) {
				d.Constraint(k).Name, named = styled.Sprintf("C%d", k+1), true
			}
		}
		for i, in := range d.Inputs {
			if isBlank(in.Form) {
				d.Input(i).Form, named = styled.Sprintf("Input %d", i+1), true
			}
			for j, c := range in.Candidates {
				if isBlank(c.Form) {
					d.Candidate(i, j).Form, named = "∅", true
				}
			}
		}
	})
	if named {
		e.losef("Blank candidates are written as ∅, and blank inputs and constraints are numbered.")
	}
}

// numberInputs makes inputs unique, for a reader that would take equal ones for one.
func (e *export) numberInputs() {
	forms := make([]styled.Text, len(e.Inputs))
	for i, in := range e.Inputs {
		forms[i] = in.Form
	}
	if !makeUnique(forms) {
		return
	}
	e.Set = e.Edit(func(d *tableau.Draft) {
		for i, form := range forms {
			if form != d.Inputs[i].Form {
				d.Input(i).Form = form
			}
		}
	})
	e.losef("Inputs that occur more than once get a number, as in “ka (2)”, so that their tableaux stay apart.")
}

// makeUnique numbers the later of equal forms, and reports whether there were any.
func makeUnique(forms []styled.Text) (changed bool) {
	uses := make(map[string]int, len(forms))
	for _, form := range forms {
		uses[form.String()] = 0
	}
	for i, form := range forms {
		plain := form.String()
		for uses[plain]++; uses[plain] > 1; uses[plain]++ {
			numbered := styled.Sprintf("%s (%d)", form, uses[plain])
			if _, taken := uses[numbered.String()]; !taken {
				forms[i], changed = numbered, true
				break
			}
		}
	}
	return changed
}

// keepApart guards the one case in which a table's rows do not show where a
// tableau ends: every input has one candidate, so every row names its input.
func (e *export) keepApart() {
	if e.Size() == len(e.Inputs) {
		e.numberInputs()
	}
}

// frequencies returns what a format with one column for winners, frequencies
// and weights must say. An overt form's frequency is on its first parse.
func (e *export) frequencies(in *tableau.Input) []float64 {
	frequencies := make([]float64, len(in.Candidates))
	counted := in.HasCounts(e.language)
	for _, c := range in.Data(e.language).Candidates {
		if counted {
			frequencies[c.Overt] += c.Frequency
		} else {
			frequencies[c.Overt] = max(frequencies[c.Overt], c.Frequency)
		}
	}
	return frequencies
}

func (e *export) otsoft(extension string, dialect table.Dialect) []Output {
	e.keepApart()
	e.loseInTable()
	names, shorts := e.names()
	corner := []string{"", "", ""}
	text := dialect.AppendRow(dialect.AppendRow(nil, append(corner, names...)), append(corner, shorts...))
	files := []Output{{extension, e.appendRows(text, dialect, false)}}
	if len(e.Fixed) > 0 {
		text = nil
		for _, row := range e.aPriori() {
			text = dialect.AppendRow(text, row)
		}
		files = append(files, Output{".apriori" + extension, text})
	}
	return files
}

func (e *export) maxent() ([]Output, error) {
	e.numberInputs()
	e.loseInTable()
	e.loseHeadings()
	e.loseAbbreviations()
	if len(e.Fixed) > 0 {
		e.losef("The rankings fixed in advance are left out.")
	}
	names, _ := e.names()
	text := csv.AppendRow(nil, append([]string{"Input", "Output", "Frequency"}, names...))
	return []Output{{".csv", e.appendRows(text, csv, true)}}, nil
}

func (e *export) praat() ([]Output, error) {
	e.numberInputs()
	e.loseInPraat()
	e.spellCandidates()
	grammar, err := praat.WriteGrammar(e.Set, e.Languages[e.language].Grammar)
	files := []Output{{".OTGrammar", grammar}}
	if pairs := praat.WritePairs(e.Set, e.frequencies); pairs != nil {
		files = append(files, Output{".PairDistribution", pairs})
	}
	return files, err
}

// spellCandidates gives each candidate the one string by which Praat knows it.
func (e *export) spellCandidates() {
	// Where forms are their own overt forms, spelling alike is what says so.
	hidden := e.anyCandidate(func(c *tableau.Candidate) bool { return c.Overt != "" && c.Overt != c.Form })
	if !hidden && e.HasOvertForms() {
		return
	}
	numbered := false
	e.Set = e.Edit(func(d *tableau.Draft) {
		for i, in := range d.Inputs {
			forms := make([]styled.Text, len(in.Candidates))
			for j, c := range in.Candidates {
				if c.Overt != "" {
					c = d.Candidate(i, j)
					praat.JoinOvert(c)
				}
				forms[j] = c.Form
			}
			if makeUnique(forms) {
				for j, form := range forms {
					d.Candidate(i, j).Form, numbered = form, true
				}
			}
		}
	})
	e.loseIf(numbered, "Candidates of one input that are spelled alike get a number, as in “ka (2)”, so that Praat tells them apart.")
}

// names returns the constraints' names, and their abbreviations or else the names again.
func (e *export) names() (names, shorts []string) {
	for _, c := range e.Constraints {
		names, shorts = append(names, c.Name.String()), append(shorts, cmp.Or(c.Short, c.Name).String())
	}
	return names, shorts
}

func (e *export) appendRows(text []byte, dialect table.Dialect, everyRowNamed bool) []byte {
	var row []string
	for _, in := range e.Inputs {
		input := in.Form.String()
		for j, frequency := range e.frequencies(in) {
			row = append(row[:0], input, in.Candidates[j].Form.String(), formatNumber(frequency))
			for _, marks := range in.Candidates[j].Marks {
				row = append(row, formatNumber(marks))
			}
			if text = dialect.AppendRow(text, row); !everyRowNamed {
				input = ""
			}
		}
	}
	return text
}
