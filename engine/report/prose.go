package report

import "harmonium/engine/styled"

// Heads makes columns, of which the first few hold words and the rest numbers.
func Heads(words int, names ...styled.Text) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{Head: name, Numeric: i >= words}
	}
	return columns
}

// Paragraphf formats a paragraph as [styled.Sprintf] does.
func Paragraphf(format string, args ...any) Paragraph {
	return Paragraph(styled.Sprintf(format, args...))
}
