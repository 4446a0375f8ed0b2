package table

import (
	"fmt"
	"strings"
)

// decimalSigns says which signs some number in a sheet uses beyond doubt for decimals.
type decimalSigns struct{ point, comma bool }

// Decimal returns a cell's text with a decimal comma turned into a point. In
// 1,234 the comma may instead part thousands, and so may the point of 1.234
// between semicolons: unless the sheet's other numbers settle it, that is an error.
// It is not safe to call from several goroutines.
func (s *Sheet) Decimal(cell string) (string, error) {
	sign, ambiguous := decimalSign(cell)
	if sign == 0 || sign == '.' && s.Separator != ';' {
		return cell, nil
	}
	if ambiguous {
		seen := s.signs()
		if sign == ',' && (seen.point || !seen.comma && s.Separator != ';') || sign == '.' && (seen.comma || !seen.point) {
			return "", ambiguity(cell, sign)
		}
	}
	return strings.Replace(cell, ",", ".", 1), nil
}

func ambiguity(cell string, sign byte) error {
	whole, part, _ := strings.Cut(cell, string(sign))
	return fmt.Errorf("in “%s” the sign may mark thousands or decimals; write %s%s or %s0", cell, whole, part, cell)
}

// CheckCounts refuses a column of counts such as 12, 340 and 1.500, where every point could part thousands.
func (s *Sheet) CheckCounts(column int) error {
	first, counts := -1, false
	for row := range s.Rows() {
		cell := s.Cell(row, column)
		switch sign, ambiguous := decimalSign(cell); {
		case sign == 0:
			counts = counts || len(cell) > 1 && strings.Trim(cell, "0123456789") == ""
		case sign != '.' || !ambiguous:
			return nil
		case first < 0:
			first = row
		}
	}
	if first < 0 || !counts || s.Separator == 0 { // a workbook holds numbers, and not their spelling
		return nil
	}
	return s.Errorf(first, column, "%v", ambiguity(s.Cell(first, column), '.'))
}

func (s *Sheet) signs() decimalSigns {
	if s.decimals == nil {
		s.decimals = &decimalSigns{}
		for i := 1; i < len(s.cells); i++ {
			if sign, ambiguous := decimalSign(s.text[s.cells[i-1]:s.cells[i]]); !ambiguous {
				s.decimals.point = s.decimals.point || sign == '.'
				s.decimals.comma = s.decimals.comma || sign == ','
			}
		}
	}
	return *s.decimals
}

// decimalSign returns the point or comma inside a number, or 0, and whether it could part thousands.
func decimalSign(cell string) (sign byte, ambiguous bool) {
	const digits = "0123456789"
	at := strings.IndexAny(cell, ".,")
	if at < 0 {
		return 0, false
	}
	whole, rest := strings.TrimLeft(cell[:at], "+-−"), cell[at+1:]
	tail := strings.TrimLeft(rest, digits) // an exponent or a fatal mark
	if strings.Trim(whole, digits) != "" || tail == rest || strings.Trim(tail, digits+"eE+-!") != "" {
		return 0, false
	}
	return cell[at], len(rest) == 3 && tail == "" && whole != "" && len(whole) <= 3 && whole[0] != '0'
}
