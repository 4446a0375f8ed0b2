// Package pairfile reads the files of morphology: the Minimal Generalization
// Learner's .in, .ill and .phon, and the tables of UniMorph and SIGMORPHON.
package pairfile

import (
	"regexp"
	"strings"
	"sync"

	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// Row is a base with its derived form. The other cells may be blank.
type Row struct {
	Base, Derived string
	// Number is a frequency in the learner's files, and a rating in SIGMORPHON's.
	Number    string
	Tag, Note string
	// Kind is "regular" or "irregular" if the file says so.
	Kind string
}

// Learner is what one of the learner's files holds.
type Learner struct {
	Pairs         []Row
	Test, Illicit []string
}

// The lines that open the parts of a .in file.
const (
	categories = "morphological categories:"
	inputs     = "input forms:"
	tests      = "test forms:"
	illicit    = "illicit sequences:"
)

var inputsLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?im)^[ "]*` + inputs + `[ "]*(.?)`) })

// IsLearner reports whether a file has the line that opens the learner's pairs.
func IsLearner(data []byte) bool {
	text, _, _ := table.Decode("", data)
	return inputsLine().MatchString(text[:min(len(text), 8192)])
}

// lines returns the cells of each line. Quotation marks are segments in
// the learner's own files, and quote only in those that a spreadsheet saved as CSV.
func lines(file string, data []byte) ([][]string, error) {
	text, _, err := table.Decode(file, data)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	if found := inputsLine().FindStringSubmatch(text); found != nil && (found[1] == "," || found[1] == ";") {
		sheet, err := table.Parse(file, text)
		if err != nil {
			return nil, err
		}
		for r := range sheet.Rows() {
			rows = append(rows, cells(sheet, r, 0))
		}
		return rows, nil
	}
	for line := range strings.Lines(text) {
		row := strings.Split(strings.TrimRight(line, " \t\n"), "\t")
		for i, cell := range row {
			row[i] = strings.Trim(cell, " ")
		}
		if len(row) == 1 && row[0] == "" {
			row = nil
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func cells(s *table.Sheet, row, from int) (found []string) {
	for c := from; c < s.Width(row); c++ {
		found = append(found, s.Cell(row, c))
	}
	return found
}

// ReadLearner reads a .in file.
func ReadLearner(file string, data []byte) (*Learner, error) {
	l, err := readParts(file, data, "")
	if err == nil && len(l.Pairs) == 0 {
		return nil, &table.Error{File: file, Cause: "it has no pairs; they follow a line “Input forms:”, with a tab between the two forms"}
	}
	return l, err
}

// ReadIllicit reads a .ill file, which has a sequence on each line.
func ReadIllicit(file string, data []byte) ([]string, error) {
	l, err := readParts(file, data, illicit)
	if err != nil {
		return nil, err
	}
	return l.Illicit, nil
}

func readParts(file string, data []byte, part string) (*Learner, error) {
	rows, err := lines(file, data)
	if err != nil {
		return nil, err
	}
	for len(rows) > 0 && rows[len(rows)-1] == nil {
		rows = rows[:len(rows)-1]
	}
	l := &Learner{}
	for i, row := range rows {
		if row == nil {
			continue
		}
		switch first := strings.ToLower(strings.Trim(row[0], `"`)); {
		case first == categories || first == inputs || first == tests || first == illicit:
			part = first
		case first == "end" && len(row) == 1 && i == len(rows)-1: // elsewhere it is the verb
		case part == tests:
			l.Test = append(l.Test, row[0])
		case part == illicit:
			l.Illicit = append(l.Illicit, row[0])
		case part == inputs && (len(row) < 2 || row[0] == "" || row[1] == ""):
			return nil, &table.Error{File: file, Line: i + 1, Cause: "a pair needs two forms with a tab between them"}
		case part == inputs:
			l.Pairs = append(l.Pairs, pair(row[0], row[1], "", row[2:]))
		}
	}
	return l, nil
}

// pair sorts out the cells that follow the forms: perhaps a number, then comments.
func pair(base, derived, tag string, rest []string) Row {
	r := Row{Base: base, Derived: derived, Tag: tag}
	if len(rest) > 0 {
		if _, err := tableau.ParseNumber(rest[0]); err == nil {
			r.Number, rest = rest[0], rest[1:]
		}
	}
	var notes []string
	for _, cell := range rest {
		if kind := Kind(cell); kind != "" {
			r.Kind = kind
		} else if cell != "" {
			notes = append(notes, cell)
		}
	}
	if r.Note = strings.Join(notes, " "); len(notes) == 2 { // by custom, the two spellings
		r.Note = notes[0] + " → " + notes[1]
	}
	return r
}

// Kind returns "regular" or "irregular" for the ways in which files write those, and otherwise "".
func Kind(cell string) string {
	switch strings.TrimRight(strings.ToLower(cell), ".s") {
	case "reg", "regular":
		return "regular"
	case "irreg", "irregular":
		return "irregular"
	}
	return ""
}

// ReadRewrites reads a .phon file, which has a sequence and its replacement on each line.
func ReadRewrites(file string, data []byte) ([][]string, error) {
	rows, err := lines(file, data)
	var rewrites [][]string
	for i, row := range rows {
		if len(row) == 1 {
			row = strings.Fields(row[0])
		}
		if len(row) == 2 {
			rewrites = append(rewrites, row)
		} else if len(row) > 0 {
			return nil, &table.Error{File: file, Line: i + 1, Cause: "a rewrite is a sequence and its replacement, as in “kd kt”"}
		}
	}
	return rewrites, err
}

var tag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z][A-Z.]*;`) })

// ReadUniMorph reads lines of a lemma, a form and a tag such as V;PST. A rating or notes
// may follow, and the tag may come before the form. It returns nil for any other file.
func ReadUniMorph(file string, data []byte) []Row {
	text, _, _ := table.Decode(file, data)
	head, err := table.Parse(file, text[:min(len(text), 1<<14)])
	if err != nil {
		return nil
	}
	top, at := tagColumn(head)
	if at < 0 {
		return nil
	}
	sheet, err := table.Parse(file, text)
	if err != nil {
		return nil
	}
	var rows []Row
	for r := top; r < sheet.Rows(); r++ {
		if sheet.Width(r) == 0 {
			continue
		}
		rest := cells(sheet, r, 3)
		if len(rest) > 0 {
			if number, err := sheet.Decimal(rest[0]); err == nil {
				rest[0] = number
			}
		}
		// A short line is kept, for the editor to point to.
		rows = append(rows, pair(sheet.Cell(r, 0), sheet.Cell(r, 3-at), strings.TrimSuffix(sheet.Cell(r, at), ";"), rest))
	}
	return rows
}

// tagColumn returns the first row below any title, and where it and most of the next have their tag, or -1.
func tagColumn(s *table.Sheet) (top, column int) {
	for top < s.Rows() && s.Filled(top) < 2 {
		top++
	}
	for _, at := range []int{2, 1} {
		balance := 0
		for r := top; r < min(s.Rows(), top+20); r++ {
			tagged := s.Width(r) > 2 && tag().MatchString(s.Cell(r, at))
			if !tagged && r == top {
				break
			}
			if tagged {
				balance++
			} else if s.Width(r) > 0 {
				balance--
			}
		}
		if balance > 0 {
			return top, at
		}
	}
	return top, -1
}
