package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"harmonium/engine/formats/table"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.3000s", want, text)
		}
	}
}

func TestLookUp(t *testing.T) {
	for extension, want := range map[string]string{".tex": "latex", ".PDF": "pdf", ".docx": "docx", ".xyz": ""} {
		if f, ok := export.ByExtension(extension); f.Name != want || ok != (want != "") {
			t.Errorf("%s gives %q, want %q", extension, f.Name, want)
		}
	}
}

func TestText(t *testing.T) {
	struck := report.Paragraph("t" + styled.Text("i").With(styled.Subscript) + " " + styled.Text("who").With(styled.Strike) + " \x1b[2J")
	got := export.Text(report.Report{Title: "Weights", Blocks: []report.Block{struck, harmonic(), hasse()}})
	want := `Weights
=======

t_i w̶h̶o̶  [2J

  /ta/    ║ Onset │ NoCoda ║  H
          ║  2.5  │   1    ║
──────────╫───────┼────────╫─────
☞ a. [ta] ║       │   −1   ║  −1
  b. *a   ║  −1   │        ║ −2.5

What the data require
  Max    ≫ Ident(voice) (fixed in advance)
  Dep(ʔ) ≫ Ident(voice) (broken by the ranking)
Unconnected: Idle & <odd>
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// halfBuilt has blocks as they are while someone is still typing.
func halfBuilt() report.Report {
	nan := math.NaN()
	return report.Report{Blocks: []report.Block{
		report.Lead(""), report.Paragraph("\n\x00\ufffe \u0301"), report.Table{}, report.Table{Columns: []report.Column{{}}},
		report.Table{Columns: []report.Column{{Head: "a"}, {Head: "b"}}, Rows: [][]styled.Text{{}, {"*x", "[y", "too many"}}},
		report.Tableau{}, wide(0, 1), wide(2, 0), report.Graph{}, report.Graph{Nodes: []styled.Text{""}}, report.Plot{},
		report.Plot{Series: []report.Series{{X: []float64{1, nan, 3}, Y: []float64{nan, 1, math.Inf(1)}}, {Kind: report.Bars}}},
	}}
}

func TestEveryFormatCopesWithHalfBuiltBlocks(t *testing.T) {
	for _, f := range export.Formats {
		if data := write(t, f.Name, halfBuilt(), export.Options{DPI: 48}); f.Text && regexp.MustCompile(`\bNaN\b|[+ -]Inf\b|%!`).Match(data) {
			t.Errorf("%s shows what is not a number:\n%.3000s", f.Name, data)
		}
	}
}

func TestEveryFormatIsRepeatable(t *testing.T) {
	r := figures(harmonic(), hasse(), curves())
	for _, f := range export.Formats {
		if o := (export.Options{DPI: 48}); !bytes.Equal(write(t, f.Name, r, o), write(t, f.Name, r, o)) {
			t.Errorf("%s differs from one run to the next", f.Name)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		format  string
		r       report.Report
		options export.Options
		want    string
	}{
		{"pdf", report.Report{}, export.Options{}, "nothing to export"},
		{"svg", figures(curves()), export.Options{Width: -1}, "between 0.5 and 100 inches"},
		{"svg", figures(curves()), export.Options{Height: math.NaN()}, "between 0.5 and 100 inches"},
		{"png", figures(curves()), export.Options{DPI: 1e6}, "resolution"},
		{"png", figures(curves()), export.Options{Width: 9000, Height: 9000}, "million pixels"},
		{"csv", figures(report.Lead("Yes.")), export.Options{}, "no numbers"},
		{"latex-tipa", figures(report.Lead("да")), export.Options{}, "no symbol for д а: choose LaTeX with Unicode"},
	} {
		f, _ := export.ByName(c.format)
		if _, err := export.Write(f, c.r, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.format, err, c.want)
		}
	}
}

func TestChosenSize(t *testing.T) {
	for _, block := range []report.Block{curves(), hasse(), devoicing()} {
		o := export.Options{Width: 6 * 96, Height: 4 * 96, DPI: 100}
		data := write(t, "png", figures(block), o)
		if img, err := png.Decode(bytes.NewReader(data)); err != nil || img.Bounds().Dx() != 600 || img.Bounds().Dy() != 400 {
			t.Fatalf("%T: the PNG is not 600 by 400 (%v)", block, err)
		}
		contains(t, string(data), "pHYs\x00\x00\x0f\x61") // 3,937 dots a metre
		contains(t, string(write(t, "svg", figures(block), o)), `width="576" height="384"`)
		contains(t, string(write(t, "pdf", figures(block), o)), "/MediaBox[0 0 432 288]")
	}
}

func TestCSV(t *testing.T) {
	bars := report.Plot{YLabel: "share", Categories: []styled.Text{"-en", "a,b"}, Series: []report.Series{
		{Name: "=ka", Kind: report.Bars, X: []float64{0, 1}, Y: []float64{-1.0 / 3, math.NaN()}, Spread: []float64{1e6, 0}},
	}}
	data := write(t, "csv", figures(bars), export.Options{})
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	want := [][]string{{"series", "x", "share", "spread"}, {"'=ka", "'-en", "-0.3333333333333333", "1000000"}, {"'=ka", "a,b", "", "0"}}
	if diff := cmp.Diff(want, rows); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if sheets, err := table.Read("plot.csv", data); err != nil || sheets[0].Cell(1, 0) != "=ka" {
		t.Errorf("=ka did not come back unchanged (%v)", err)
	}
	contains(t, string(write(t, "csv", everything(), export.Options{})), "\nWeights\nConstraint,Weight,Why\n*Complex,-1234.5,", "Max,Ident(voice),fixed in advance\n", "Idle & <odd>,,unconnected\n")
}

// xmlText returns the text of well-formed XML, and counts its elements.
func xmlText(t *testing.T, data []byte) (string, map[string]int) {
	t.Helper()
	var text strings.Builder
	counts := map[string]int{}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String(), counts
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			counts[token.Name.Local]++
		}
	}
}

func TestSVGIsWellFormedAndSmall(t *testing.T) {
	xmlText(t, write(t, "svg", halfBuilt(), export.Options{}))
	data := write(t, "svg", figures(devoicing()), export.Options{})
	if _, counts := xmlText(t, data); counts["i"] > 0 || len(data) > 50_000 {
		t.Errorf("%d bytes, with %d elements that came from a form", len(data), counts["i"])
	}
}

func wordDocument(t *testing.T, r report.Report, o export.Options) (text string, counts map[string]int) {
	t.Helper()
	data := write(t, "docx", r, o)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.File {
		if !strings.HasSuffix(file.Name, ".xml") && !strings.HasSuffix(file.Name, ".rels") {
			continue
		}
		in, err := file.Open()
		if err != nil {
			t.Fatal(err)
		}
		part, _ := io.ReadAll(in)
		if inside, elements := xmlText(t, part); file.Name == "word/document.xml" {
			text, counts = inside, elements
		}
	}
	return text, counts
}

func TestWordHasRealTables(t *testing.T) {
	wordDocument(t, halfBuilt(), export.Options{})
	text, counts := wordDocument(t, figures(devoicing()), export.Options{})
	contains(t, text, awkward, styled.Literal(phonetic).String(), "=ka  -en", "‘bed & board’", "☞")
	for element, want := range map[string]int{"tbl": 1, "tr": 6, "shd": 8, "strike": 1, "u": 1, "vertAlign": 3} {
		if counts[element] != want {
			t.Errorf("%d of %s, want %d", counts[element], element, want)
		}
	}
	if _, plain := wordDocument(t, figures(devoicing()), export.Options{PlainNames: true}); plain["smallCaps"] != 1 || counts["smallCaps"] <= 1 {
		t.Errorf("%d runs of small capitals, and %d with plain names: only the typed one should stay", counts["smallCaps"], plain["smallCaps"])
	}
	// Word allows 63 columns.
	if _, counts := wordDocument(t, figures(wide(75, 1)), export.Options{}); counts["tbl"] < 2 || counts["gridCol"] != 75+2*counts["tbl"] {
		t.Errorf("75 constraints gave %d tables with %d columns", counts["tbl"], counts["gridCol"])
	}
}

func TestHTMLIsSelfContained(t *testing.T) {
	chapter := append([]report.Block{report.Chapter(everything().Title)}, everything().Blocks...)
	page := write(t, "html", report.Report{Title: "Project", Blocks: append(chapter, chapter...)}, export.Options{})
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	counts, ids := map[string]int{}, map[string]bool{}
	for node := range root.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "style" {
			text.WriteString(node.Data)
		} else if node.Type == html.ElementNode {
			counts[node.Data]++
		}
		for _, a := range node.Attr {
			if a.Key == "id" && ids[a.Val] || a.Key == "src" || a.Key == "href" && !ids[strings.TrimPrefix(a.Val, "#")] {
				t.Errorf("%s=%q is not unique, or leads outside the page", a.Key, a.Val)
			}
			ids[a.Val] = ids[a.Val] || a.Key == "id"
		}
	}
	contains(t, text.String(), awkward, "Ranking & <more>", "=ka \u00a0-en")
	for element, want := range map[string]int{"h1": 1, "h2": 2, "h3": 2, "table": 8, "svg": 4, "i": 4} {
		if counts[element] != want {
			t.Errorf("%d of <%s>, want %d", counts[element], element, want)
		}
	}
	contains(t, string(page), "font-family:'Charis SIL';unicode-range:", "data:font/woff;base64,")
	fragment := string(write(t, "html", figures(devoicing()), export.Options{Fragment: true}))
	if contains(t, fragment, "1px dashed", "3px double", "small-caps", "<sub>BR</sub>"); len(fragment) > 6000 || strings.Contains(fragment, "<style") {
		t.Errorf("the fragment has %d bytes, or a style sheet", len(fragment))
	}
}

func TestLaTeXFragment(t *testing.T) {
	tipa := string(write(t, "ot-tableau-tipa", figures(devoicing()), export.Options{Fragment: true}))
	contains(t, tipa, `% \usepackage[notipa]{ot-tableau}`, `\begin{tableau}{c:c|c|c}`, `\cand*[\Optimal]{\textipa{bEt}}`, `\t{tS}\super{h}\'{\~{E}}`, `a\_b \& 50\% \textbackslash{}x`)
	contains(t, string(write(t, "latex-tipa", figures(report.Paragraph("ma˨˩˦ ma˥")), export.Options{})), `ma\tone{214} ma\tone{55}`)
	contains(t, string(write(t, "latex", figures(report.Paragraph("a ♣♠ ≫ b")), export.Options{})), `a {\fontspec{DejaVu Sans}♣♠} $\gg$ b`)
	if plain := string(write(t, "latex", figures(harmonic()), export.Options{Fragment: true})); strings.Contains(plain, "documentclass") || strings.Contains(plain, "tikz") {
		t.Errorf("the fragment has more than it needs:\n%s", plain)
	}
}
