package table

import (
	"archive/zip"
	"bytes"
	"strings"

	"github.com/xuri/excelize/v2"
)

// oldExcel opens the container of Excel 97 files, and of workbooks with a password.
const oldExcel = "\xd0\xcf\x11\xe0"

func readWorkbook(file string, data []byte) (sheets []*Sheet, err error) {
	if bytes.HasPrefix(data, []byte(oldExcel)) {
		return nil, &Error{File: file, Cause: "this is an old binary Excel file (.xls), or has a password; open it in Excel or LibreOffice and save it as .xlsx without a password"}
	}
	damaged := &Error{File: file, Cause: "this is not an Excel workbook, or it is damaged; open it in the program that made it and save it as .xlsx"}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged
	}
	var unzipped int64
	for _, part := range archive.File {
		unzipped += int64(min(part.UncompressedSize64, MaxBytes+1))
	}
	if err := CheckBytes(file, unzipped); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // excelize trusts the indices in a workbook
			sheets, err = nil, damaged
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, damaged
	}
	defer book.Close()
	r := workbookReader{book: book, file: file, uncomputed: hasUncomputed(book)}
	for _, name := range book.GetSheetList() {
		sheet, err := r.sheet(name)
		if tooLarge := r.checkSize(); tooLarge != nil {
			return nil, tooLarge
		}
		if err != nil {
			return nil, damaged
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

type workbookReader struct {
	book       *excelize.File
	file       string
	uncomputed bool
	// Totals over all sheets. Shared strings can make the text far longer than the file.
	rows, cells int
	bytes       int64
}

func (r *workbookReader) checkSize() error {
	if err := checkSize(r.file, r.rows, r.cells); err != nil {
		return err
	}
	return CheckBytes(r.file, r.bytes)
}

func (r *workbookReader) sheet(name string) (*Sheet, error) {
	rows, err := r.book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	f := newFiller(&Sheet{File: r.file, Name: name}, 0, 0)
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		r.rows, r.cells = r.rows+1, r.cells+len(cells)
		for _, cell := range cells {
			r.bytes += int64(len(cell))
		}
		if err := r.checkSize(); err != nil {
			return nil, err
		}
		for column, cell := range cells {
			if cell == "" && r.uncomputed {
				cell = r.formula(name, f.Rows(), column)
			}
			f.add(cell)
		}
		f.endRow()
	}
	return f.finish(), rows.Error()
}

// formula returns the formula of a cell that has no stored result, so that it
// is not mistaken for a blank. Scripts write such workbooks.
func (r *workbookReader) formula(sheet string, row, column int) string {
	cell, _ := excelize.CoordinatesToCellName(column+1, row+1)
	formula, _ := r.book.GetCellFormula(sheet, cell)
	if formula == "" || strings.Contains(formula, `""`) {
		return "" // IF(A1, 1, "") may truly be blank
	}
	return "=" + formula
}

// hasUncomputed spares most workbooks the slow search for formulas.
func hasUncomputed(book *excelize.File) (found bool) {
	for _, part := range book.Pkg.Range {
		xml, _ := part.([]byte)
		for _, ending := range []string{"</f></c>", "</f><v></v>", "</f><v/>", "</f><v />"} {
			found = found || bytes.Contains(xml, []byte(ending))
		}
	}
	return found
}
