package table

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Parse reads decoded text whose cells are parted by tabs, semicolons or commas.
func Parse(file, text string) (*Sheet, error) {
	separator := guessSeparator(text)
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		separator, text = first[len(first)-1], text[len(first):] // Excel's hint; its row stays, blank
	}
	rows := strings.Count(text, "\n") + 1
	cells := strings.Count(text, string(separator)) + rows
	if err := checkSize(file, rows, cells); err != nil {
		return nil, err
	}
	f := newFiller(&Sheet{File: file, Separator: separator}, rows, cells)
	f.joined.Grow(max(len(text)-cells+1, 0))
	for text != "" {
		var cell string
		var last bool
		cell, text, last = cutCell(text, separator)
		f.add(cell)
		if last || text == "" {
			if f.endRow(); f.width > maxColumns {
				return nil, f.Errorf(f.Rows()-1, -1, "it has more than the limit of %d columns; check that the file is a table with line ends", maxColumns)
			}
		}
	}
	return f.finish(), nil
}

// guessSeparator trusts tabs most, since forms and names often hold commas and
// decimal commas go with semicolons.
func guessSeparator(text string) byte {
	var count [256]int
	tabbedLines, quoted, tabbed := 0, false, false
	for _, b := range []byte(text[:min(len(text), 1<<16)]) {
		switch {
		case b == '\n':
			quoted, tabbed = false, false
		case b == '"':
			quoted = !quoted
		case !quoted:
			count[b]++
			if b == '\t' && !tabbed {
				tabbedLines, tabbed = tabbedLines+1, true
			}
		}
	}
	switch {
	case tabbedLines > 1 || count['\t'] >= count[';']+count[',']:
		return '\t'
	case 2*count[';'] >= count[','] && !commasLineUp(text):
		return ';'
	}
	return ','
}

// commasLineUp reports whether commas clearly part the cells of the first lines,
// whatever semicolons stand inside them, as in the tag V;PST.
func commasLineUp(text string) bool {
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	lines := strings.SplitN(strings.TrimSpace(text[:min(len(text), 1<<16)]), "\n", 21)
	lines = lines[:min(len(lines), 20)]
	fewest, someLack := len(text), false
	for _, line := range lines {
		parting := 0 // neither decimal commas nor those of prose
		for i := 1; i+1 < len(line); i++ {
			if line[i] == ',' && line[i+1] != ' ' && (!isDigit(line[i-1]) || !isDigit(line[i+1])) {
				parting++
			}
		}
		if strings.Count(line, ",") != strings.Count(lines[0], ",") {
			return false
		}
		fewest, someLack = min(fewest, parting), someLack || !strings.Contains(line, ";")
	}
	return fewest > 1 || fewest == 1 && someLack
}

// cutCell takes the first cell off text, and says whether it ends its row.
// Unlike encoding/csv it takes a quotation mark literally unless a proper one
// closes it, since " is the stress mark of X-SAMPA: "ka.ta.
func cutCell(text string, separator byte) (cell, rest string, last bool) {
	end, quoted := 0, false
	if text[0] == '"' || text[0] == ' ' {
		cell, end, quoted = cutQuoted(text, separator)
	}
	if !quoted {
		for end < len(text) && text[end] != separator && text[end] != '\n' {
			end++
		}
		cell = text[:end]
	}
	if cell != "" && cell[0] == '\'' && startsFormula(strings.TrimLeft(cell, "'")) {
		cell = cell[1:]
	}
	if end == len(text) {
		return cell, "", true
	}
	return cell, text[end+1:], text[end] == '\n'
}

func cutQuoted(text string, separator byte) (cell string, end int, ok bool) {
	body, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	if !ok {
		return "", 0, false
	}
	cell, rest, ok := CutQuoted(body)
	rest = strings.TrimLeft(rest, " ")
	if !ok || rest != "" && rest[0] != separator && rest[0] != '\n' {
		return "", 0, false
	}
	return cell, len(text) - len(rest), true
}

// CutQuoted splits text, which follows an opening quotation mark, at the
// closing one. A doubled mark stands for itself.
func CutQuoted(text string) (inside, rest string, closed bool) {
	for at, doubled := 0, false; ; at, doubled = at+2, true {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return "", "", false
		}
		if at += next; at+1 == len(text) || text[at+1] != '"' {
			if inside = text[:at]; doubled {
				inside = strings.ReplaceAll(inside, `""`, `"`)
			}
			return inside, text[at+1:], true
		}
	}
}

// Quote puts text between quotation marks, and doubles those inside it.
func Quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func startsFormula(cell string) bool { return cell != "" && strings.IndexByte("=+-@", cell[0]) >= 0 }

// Split reads a block of cells as spreadsheets copy it. Cells keep their padding.
func Split(text string) [][]string {
	var rows [][]string
	var row []string
	if text = unifyLineEnds([]byte(text)); text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for text != "" {
		var cell string
		var last bool
		cell, text, last = cutCell(text, '\t')
		if row = append(row, cell); last {
			rows, row = append(rows, row), nil
		}
	}
	return rows
}

// Join writes a block of cells for pasting in a spreadsheet. [Split] gives them back unchanged.
func Join(rows [][]string) string { return JoinEach(slices.Values(rows)) }

// JoinEach is [Join] for rows that are only lent.
func JoinEach(rows iter.Seq[[]string]) string {
	var text []byte
	for row := range rows {
		text = Dialect{Separator: '\t', ForSpreadsheet: true}.AppendRow(text, row)
	}
	if len(text) > 1 && text[len(text)-2] != '\n' {
		text = text[:len(text)-1] // so that one cell pastes into a line of text
	}
	return string(text)
}

// Dialect is a way to write delimited text.
type Dialect struct {
	Separator byte
	// ForSpreadsheet puts an apostrophe before forms such as =ka and -en, which a
	// spreadsheet would take for formulas. Reading takes it off again.
	ForSpreadsheet bool
}

// AppendRow adds a line of cells to text.
func (d Dialect) AppendRow(text []byte, row []string) []byte {
	for i, cell := range row {
		if i > 0 {
			text = append(text, d.Separator)
		}
		if d.needsApostrophe(cell) {
			cell = "'" + cell
		}
		if strings.ContainsAny(cell, "\"\n\r\t") || d.Separator != '\t' && strings.ContainsAny(cell, ",;") {
			cell = Quote(cell)
		}
		text = append(text, cell...)
	}
	return append(text, '\n')
}

func (d Dialect) needsApostrophe(cell string) bool {
	if strings.HasPrefix(cell, "'") {
		return startsFormula(strings.TrimLeft(cell, "'")) // or reading would take its own away
	}
	if !d.ForSpreadsheet || !startsFormula(cell) {
		return false
	}
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil || strings.Trim(cell, "+-.0123456789eE") != ""
}
