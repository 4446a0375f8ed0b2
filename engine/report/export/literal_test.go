package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io"
	"strings"
	"testing"

	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

// typed would be a formula to a spreadsheet, a tag to a browser and a command to LaTeX.
const typed = `=cmd <b>x</b> \input{y}`

func typedEverywhere() report.Report {
	text, texts := styled.Literal(typed), []styled.Text{styled.Literal(typed)}
	return report.Report{Title: typed, Blocks: []report.Block{
		report.Lead(text),
		report.Panels{{Hint: text, Blocks: []report.Block{
			report.Network{
				Caption: text, Units: []report.Unit{{Text: text, Name: text}, {X: 1, Y: 1, Name: text}},
				Links: []report.Link{{To: 1, Weight: 1, Label: text}}, Tags: []report.Tag{{Text: text}},
			},
			report.HeatMap{Caption: text, Values: [][]float64{{1}}, Rows: texts, Columns: texts},
			report.Plane{Caption: text, XLabel: typed, YLabel: typed, Right: 1, Top: 1, Dots: []report.Dot{{Label: text}}, Groups: texts},
			report.Tree{Caption: text, Root: &report.Node{Label: text, Children: []*report.Node{{Label: text}}}},
			report.Tree{Dendrogram: true, Root: &report.Node{Height: 1, Children: []*report.Node{{Label: text}, {Label: text}}}},
		}}},
		report.Aside{Caption: typed, Blocks: []report.Block{
			report.Table{Caption: text, Columns: []report.Column{{Head: text}, {Head: text, Numeric: true}}, Rows: [][]styled.Text{{text, text}}},
		}},
		report.Passage{Text: text, Marker: text}, report.Passage{Text: text, Code: true},
	}}
}

func TestTypedTextStaysTextInEveryFigure(t *testing.T) {
	r := typedEverywhere()
	for _, f := range export.Formats {
		data, forbidden := write(t, f.Name, r, export.Options{DPI: 24}), "<b>x"
		switch f.Extension {
		case ".tex":
			forbidden = `\input{y}`
		case ".docx":
			data = unzipped(t, data)
		case ".html", ".svg":
		default:
			continue
		}
		if bytes.Contains(data, []byte(forbidden)) || !bytes.Contains(data, []byte("cmd")) {
			t.Errorf("%s has %s as it was typed, or lacks the text", f.Name, forbidden)
		}
	}
	reader := csv.NewReader(bytes.NewReader(write(t, "csv", r, export.Options{Fragment: true})))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil || len(rows) < 10 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.HasPrefix(cell, "=") {
				t.Errorf("a spreadsheet would compute %q", cell)
			}
		}
	}
}

func unzipped(t *testing.T, data []byte) (all []byte) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range archive.File {
		r, err := part.Open()
		if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(r)
		all = append(all, content...)
	}
	return all
}
