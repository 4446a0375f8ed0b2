// Package table reads and writes rows of cells: delimited text in any common
// encoding, workbooks, and blocks on the clipboard. It knows nothing of what
// the cells mean.
package table

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// Limits on a file, far above real ones.
const (
	// MaxBytes also bounds a workbook once it is unzipped.
	MaxBytes   = 512 << 20
	maxRows    = 5_000_000
	maxColumns = 16_384 // as in Excel
	maxCells   = 120_000_000
)

// Sheet is a grid of text. Rows and columns count from 0, and keep the
// positions that a spreadsheet would show them in. Cells have no padding.
type Sheet struct {
	// File names the sheet's source in messages.
	File string
	// Name is empty unless the sheet is part of a workbook.
	Name string
	// Separator is the character between cells, or 0 in a workbook.
	Separator byte

	// The cells lie end to end in text, which spares the collector millions of pointers.
	text     string
	cells    []uint32 // where each cell starts in text, and where the last ends
	rows     []uint32 // where each row starts in cells, and where the last ends
	width    int
	decimals *decimalSigns
}

// Read returns the sheets of a workbook, or the one sheet of a text file.
func Read(file string, data []byte) ([]*Sheet, error) {
	if IsWorkbook(data) {
		return readWorkbook(file, data)
	}
	text, _, err := Decode(file, data)
	if err != nil {
		return nil, err
	}
	sheet, err := Parse(file, text)
	if err != nil {
		return nil, err
	}
	return []*Sheet{sheet}, nil
}

// IsWorkbook reports whether data are for [Read] alone, and not text to decode.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte(oldExcel))
}

// Rows returns the number of rows.
func (s *Sheet) Rows() int { return len(s.rows) - 1 }

// Columns returns the width of the widest row.
func (s *Sheet) Columns() int { return s.width }

// Width returns the number of cells in a row up to the last that is filled, so 0 for a blank row.
func (s *Sheet) Width(row int) int {
	if row < 0 || row >= s.Rows() {
		return 0
	}
	return int(s.rows[row+1] - s.rows[row])
}

// Cell returns the text of a cell. Those outside the sheet are blank.
func (s *Sheet) Cell(row, column int) string {
	if column < 0 || column >= s.Width(row) {
		return ""
	}
	at := int(s.rows[row]) + column
	return s.text[s.cells[at]:s.cells[at+1]]
}

// Errorf returns an error at a cell. A negative row or column leaves that part out.
func (s *Sheet) Errorf(row, column int, format string, args ...any) *Error {
	return &Error{File: s.File, Sheet: s.Name, Row: row + 1, Column: column + 1, Cause: fmt.Sprintf(format, args...)}
}

// filler makes a sheet, cell by cell.
type filler struct {
	*Sheet
	joined strings.Builder
	blanks int // cells held back until a filled one follows
}

func newFiller(sheet *Sheet, rows, cells int) *filler {
	sheet.cells, sheet.rows = make([]uint32, 1, cells+1), make([]uint32, 1, rows+1)
	return &filler{Sheet: sheet}
}

func (f *filler) add(cell string) {
	if cell != "" && (!isGraphicASCII(cell[0]) || !isGraphicASCII(cell[len(cell)-1])) {
		cell = strings.TrimFunc(cell, isPadding)
	}
	if cell == "" {
		f.blanks++
		return
	}
	for ; f.blanks > 0; f.blanks-- {
		f.cells = append(f.cells, uint32(f.joined.Len()))
	}
	f.joined.WriteString(cell)
	f.cells = append(f.cells, uint32(f.joined.Len()))
}

func (f *filler) endRow() {
	f.blanks = 0
	f.rows = append(f.rows, uint32(len(f.cells)-1))
	f.width = max(f.width, f.Width(f.Rows()-1))
}

func (f *filler) finish() *Sheet {
	for f.Rows() > 0 && f.Width(f.Rows()-1) == 0 {
		f.rows = f.rows[:len(f.rows)-1]
	}
	f.text = f.joined.String()
	return f.Sheet
}

func isGraphicASCII(b byte) bool { return ' ' < b && b < 0x7f }

// isPadding includes the invisible characters that come along from web pages and joined files.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func checkSize(file string, rows, cells int) error {
	if rows > maxRows || cells > maxCells {
		return &Error{File: file, Cause: fmt.Sprintf(
			"the table is larger than the limit of %d million rows or %d million cells; split it into several files", maxRows/1_000_000, maxCells/1_000_000)}
	}
	return nil
}

// CheckBytes refuses a file whose size is past [MaxBytes].
func CheckBytes(file string, size int64) error {
	if size > MaxBytes {
		return &Error{File: file, Cause: fmt.Sprintf("the data are larger than the limit of %d MB; split them into several files", MaxBytes>>20)}
	}
	return nil
}
