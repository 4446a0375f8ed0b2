package wordlist

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// Options that hold what the UCLA learner's other files said, as the settings of the MaxEnt learner write it.
const (
	TiersOption = "tiers"
	GivenOption = "constraints"
)

// readFiles reads a list with its companions: features, further lists, and the UCLA learner's projections and grammar.
func readFiles(files ...formats.File) (*analysis.Import, error) {
	found, err := readFile(files[0])
	if found == nil {
		return nil, err
	}
	options := map[string]string{}
	for _, file := range files[1:] {
		if key, value := readOption(file); key != "" {
			options[key] = value
			continue
		}
		read := func(files ...formats.File) (*analysis.Import, error) { return readFile(files[0]) }
		if features.Kind.Recognise(file) {
			read = features.Kind.Read
		}
		more, err := read(file)
		if more == nil {
			return nil, cmp.Or(err, fmt.Errorf("%s has headings; import it by itself, so that its columns can be chosen", file.Name))
		}
		if d := more.Documents[0]; d.Kind == document.Features {
			options[string(d.Kind)] = d.Name
		}
		found.Documents, found.Notes = append(found.Documents, more.Documents...), append(found.Notes, more.Notes...)
	}
	for i, d := range found.Documents {
		for key, value := range options {
			if d.Kind == document.Words && (i == 0 || key == string(document.Features)) {
				found.Documents[i] = found.Documents[i].WithOption(key, value)
			}
		}
	}
	return found, nil
}

// readOption reads the UCLA learner's grammar or its projections, whose second column selects sounds.
func readOption(file formats.File) (key, value string) {
	text, _, _ := table.Decode(file.Name, file.Data)
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, "\n")
	switch cells := strings.Split(first, "\t"); {
	case strings.HasPrefix(text, "*["):
		return GivenOption, strings.NewReplacer("\t", " ", "\n", "; ").Replace(text)
	case len(cells) == 4 && len(cells[1]) > 2 && (strings.ContainsAny(cells[1][:1], "+-") || cells[0] == "default"):
		return TiersOption, strings.NewReplacer("\t", ": ", "\n", "; ").Replace(text)
	}
	return "", ""
}

// recognise knows the UCLA learner's lists by their names, since any text could be a list of words.
func recognise(file formats.File) bool {
	name := strings.ToLower(filepath.Base(file.Name))
	return strings.Contains(name, "learningdata") || strings.Contains(name, "testingdata")
}

// readFile reads a list without headings, such as the UCLA learner's LearningData.txt and
// TestingData.txt: a word a line, then perhaps a frequency or annotations. Repeated lines stay as they are.
func readFile(file formats.File) (*analysis.Import, error) {
	sheets, err := table.Read(file.Name, file.Data)
	if err != nil || len(sheets) != 1 || headed(sheets[0]) {
		return nil, err
	}
	s := sheets[0]
	if s.Rows() > document.MaxRows {
		return nil, s.Errorf(-1, -1, "a word list holds at most %d rows", document.MaxRows)
	}
	counted := numeric(s, 1)
	var rows [][]string
	for r := range s.Rows() {
		if s.Width(r) == 0 {
			continue
		}
		row, from := []string{s.Cell(r, 0)}, 1
		if counted {
			frequency, err := s.Decimal(s.Cell(r, 1))
			if err != nil {
				return nil, s.Errorf(r, 1, "%v", err)
			}
			row, from = append(row, frequency), 2
		}
		var notes []string
		for c := from; c < s.Width(r); c++ {
			notes = append(notes, s.Cell(r, c))
		}
		if notes != nil {
			row = document.Put(row, noteColumn, strings.Join(notes, " "))
		}
		rows = append(rows, row)
	}
	name := strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	return &analysis.Import{Documents: []*document.Document{Document(name, rows)}}, nil
}

// headed reports whether a sheet needs its columns chosen: it has headings, or its words are not in the first column.
func headed(s *table.Sheet) bool {
	top := 0
	for top < s.Rows()-1 && s.Width(top) < min(s.Columns(), 2) && top < 5 {
		top++ // past a title
	}
	for _, r := range []int{0, top} {
		if c := Sheet.Columns[wordColumn]; strings.EqualFold(s.Cell(r, 0), c.Name) || slices.Contains(c.Aliases, strings.ToLower(s.Cell(r, 0))) {
			return true
		}
	}
	for c := range s.Columns() {
		if head := s.Cell(top, c); numeric(s, c) && (c == 0 || head != "" && !isNumber(head)) {
			return true
		}
	}
	return s.Rows() > 0 && s.Cell(top, 0) == ""
}

// numeric reports whether most of the first filled cells of a column are numbers.
func numeric(s *table.Sheet, column int) bool {
	numbers, others := 0, 0
	for r := range min(s.Rows(), 200) {
		if cell := s.Cell(r, column); isNumber(cell) {
			numbers++
		} else if cell != "" {
			others++
		}
	}
	return numbers > 0 && numbers >= others
}

func isNumber(cell string) bool {
	_, err := tableau.ParseNumber(strings.ReplaceAll(cell, ",", ""))
	return cell != "" && err == nil
}
