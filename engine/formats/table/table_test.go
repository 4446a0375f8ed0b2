package table

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func cellsOf(s *Sheet) (rows [][]string) {
	for row := range s.Rows() {
		cells := []string{}
		for column := range s.Width(row) {
			cells = append(cells, s.Cell(row, column))
		}
		rows = append(rows, cells)
	}
	return rows
}

func checkCells(t *testing.T, data []byte, want [][]string) {
	t.Helper()
	sheets, err := Read("f", data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, cellsOf(sheets[0])); diff != "" {
		t.Error(diff)
	}
}

func TestRead(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("ʃa\t1\r\n")
	long := strings.Repeat("x", 2000)
	for name, c := range map[string]struct {
		text string
		want [][]string
	}{
		"line ends":           {"a\t1\rb\t2\r\nc\t3\n", [][]string{{"a", "1"}, {"b", "2"}, {"c", "3"}}},
		"blank rows count":    {"\n \t \na\t\t1\t\t\n\n", [][]string{{}, {}, {"a", "", "1"}}},
		"byte-order mark":     {"\ufeff,a\n", [][]string{{"", "a"}}},
		"UTF-16":              {utf16, [][]string{{"ʃa", "1"}}},
		"Windows-1252":        {"caf\xe9,1", [][]string{{"café", "1"}}},
		"late IPA":            {long + ",ʃ", [][]string{{long, "ʃ"}}},
		"commas between tabs": {"a,b,c\t1\nd,e,f\t2", [][]string{{"a,b,c", "1"}, {"d,e,f", "2"}}},
		"semicolons":          {"a;0,5;1,5\nb;0,25;2", [][]string{{"a", "0,5", "1,5"}, {"b", "0,25", "2"}}},
		"Excel’s hint":        {"sep=|\na|b,c", [][]string{{}, {"a", "b,c"}}},
		"quoting":             {"\"a,\"\"b\"\"\", \"c\nd\" ,e,", [][]string{{`a,"b"`, "c\nd", "e"}}},
		"X-SAMPA stress":      {"\"ka.ta\t\"ka.ta\t1\n\tka.\"ta\t0", [][]string{{`"ka.ta`, `"ka.ta`, "1"}, {"", `ka."ta`, "0"}}},
		"apostrophes":         {"'=ka,'ka,-en", [][]string{{"=ka", "'ka", "-en"}}},
		"padding":             {" a \t\u00a01\u200b", [][]string{{"a", "1"}}},
	} {
		t.Run(name, func(t *testing.T) { checkCells(t, []byte(c.text), c.want) })
	}
}

func TestRefusals(t *testing.T) {
	for data, want := range map[string]string{
		oldExcel + "rest":                  "save it as .xlsx",
		"PK\x03\x04rest":                   "damaged",
		strings.Repeat("a,", maxColumns+1): "row 1: it has more than the limit",
		"a\nb\x00":                         "line 2: it holds a zero byte",
		"ʃ\n" + strings.Repeat("x", 2000) + "\n\xe9": "line 3: it mixes UTF-8",
		strings.Repeat("\n", maxRows) + "a":          "larger than the limit",
	} {
		if _, err := Read("f", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWorkbookPastTheLimitIsRefusedUnopened(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: MaxBytes + 1}); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := Read("f", data.Bytes()); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Error(err)
	}
}

func sampleWorkbook(tb testing.TB) []byte {
	book := excelize.NewFile()
	percent, _ := book.NewStyle(&excelize.Style{NumFmt: 9})
	for _, err := range []error{
		book.SetSheetRow("Sheet1", "B2", &[]any{" ka ", 0.125, "=ka"}),
		book.SetCellStyle("Sheet1", "C2", "C2", percent),
		book.SetCellFormula("Sheet1", "E2", "1+1"),
	} {
		if err != nil {
			tb.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

func TestWorkbookKeepsPlacesFullNumbersAndUncomputedFormulas(t *testing.T) {
	checkCells(t, sampleWorkbook(t), [][]string{{}, {"", "ka", "0.125", "=ka", "=1+1"}})
}

func TestDecimal(t *testing.T) {
	for text, want := range map[string]string{
		"0,5\tx":        "0.5",
		"1,234;x":       "1.234",
		"1,234\t0,5\t1": "1.234",
		"1.234\tx":      "1.234",
		"1.234;0.5":     "1.234",
		"0.125;x":       "0.125",
		"1,5e-3;x":      "1.5e-3",
		"a,b\tx":        "a,b",
		"1,234\tx":      "",
		"\"1,234\",x":   "",
		"1.234;x":       "",
		"1.234;0,5;12":  "",
	} {
		sheet, _ := Parse("f", text)
		if got, err := sheet.Decimal(sheet.Cell(0, 0)); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRange(t *testing.T) {
	var r Range
	if err := r.UnmarshalText([]byte("b6:AA20")); err != nil || r != (Range{5, 1, 20, 27}) || r.String() != "B6:AA20" {
		t.Errorf("got %#v, %v", r, err)
	}
	for _, bad := range []string{"B6", "C1:B2", "6:20"} {
		if r.UnmarshalText([]byte(bad)) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestJoinGuardsFormulas(t *testing.T) {
	if got, want := Join([][]string{{"=ka", "-en", "+high", "@a", "-1.5", "'ka", "-inf"}}), "'=ka\t'-en\t'+high\t'@a\t-1.5\t'ka\t'-inf"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func blocks(alphabet string) *rapid.Generator[[][]string] {
	return rapid.SliceOfN(rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune(alphabet)), 0, 4, -1), 1, 4), 1, 4)
}

func TestSplitUndoesJoin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := blocks("a1ʃ \t\n\"'=-,").Draw(t, "rows")
		if diff := cmp.Diff(rows, Split(Join(rows))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestSplitReadsWhatTheStandardLibraryWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := blocks("a1ʃ \t\n\",").Draw(t, "rows")
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = '\t'
		if err := w.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(rows, Split(text.String())); diff != "" {
			t.Fatal(diff)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("sep=;\n\"a\"\"b\";1,5\r\n"))
	f.Add([]byte("\xff\xfea\x00\t\x00"))
	f.Add(sampleWorkbook(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		sheets, _ := Read("f", data)
		for _, sheet := range sheets {
			for _, row := range cellsOf(sheet) {
				if len(row) > sheet.Columns() || len(row) > 0 && row[len(row)-1] == "" {
					t.Fatalf("row %q in a sheet of %d columns", row, sheet.Columns())
				}
			}
		}
		if rows := Split(string(data)); !cmp.Equal(rows, Split(Join(rows))) {
			t.Fatalf("%q does not come back", rows)
		}
	})
}
