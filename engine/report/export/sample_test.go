package export_test

import (
	"fmt"
	"math"
	"testing"

	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// awkward is text that each format could mistake for its own syntax.
const awkward = `a_b & 50% \x #1 {y} $z ~^ <i>"q"</i> --`

// phonetic has stacked diacritics, a tie and modifier letters.
const phonetic = "ˈt͡ʃʰɛ̃́n̪ː.ɡə̰ŋ"

func name(s string) styled.Text { return styled.Name(styled.Literal(s)) }

func row(hand report.Hand, place int, form styled.Text, shadedFrom int, marks ...styled.Text) report.TableauRow {
	r := report.TableauRow{Hand: hand, Label: tableaux.Label(place), Form: form}
	for i, text := range marks {
		r.Cells = append(r.Cells, report.TableauCell{Text: text, Shaded: i >= shadedFrom})
	}
	return r
}

func devoicing() report.Tableau {
	in := styled.Text.With
	styles := in("it", styled.Italic) + " " + in("bold", styled.Bold) + " " + in("under", styled.Underline) + " " + in("gɔne", styled.Strike) +
		" t" + in("i", styled.Subscript) + " X" + in("max", styled.Superscript) + " " + in("pl", styled.SmallCaps)
	return report.Tableau{
		Caption: "(12) Final devoicing", Input: styled.Input("bɛd"), Gloss: "bed & board", Note: "The note has 100% of a line.",
		Columns: []report.TableauColumn{
			{Head: name("Max") + in("BR", styled.Subscript), Left: report.Double}, {Head: name("Dep(ʔ)"), Left: report.Dashed},
			{Head: name("*Voiced Coda")}, {Head: name("Ident[±voi]_σ")},
		},
		Rows: []report.TableauRow{
			row(report.Wins, 0, "bɛt", 3, "", "", "", "*"),
			row(report.ShouldWin, 1, styled.Literal(phonetic), 3, "", "", "*!*", ""),
			row(report.WinsWrongly, 2, styles, 2, "*!", "", "*", "**"),
			row(report.MayWin, 3, awkward, 2, "", "σσ!", "✓", ""),
			row(report.NoHand, 4, "=ka  -en", 2, "*!", "W", "L", "12"),
		},
	}
}

func harmonic() report.Tableau {
	return report.Tableau{
		Input: styled.Input("ta"),
		Columns: []report.TableauColumn{
			{Head: name("Onset"), Weight: "2.5", Left: report.Double}, {Head: name("NoCoda"), Weight: "1"},
			{Head: styled.Text("H").With(styled.Italic), Left: report.Double, Role: report.Harmony},
		},
		Rows: []report.TableauRow{row(report.Wins, 0, "[ta]", 9, "", "−1", "−1"), row(report.NoHand, 1, "*a", 9, "−1", "", "−2.5")},
	}
}

func wide(columns, rows int) report.Tableau {
	t := report.Tableau{Input: styled.Input("wide")}
	marks := make([]styled.Text, columns)
	for k := range columns {
		t.Columns = append(t.Columns, report.TableauColumn{Head: name(fmt.Sprintf("Align-Foot%d", k+1)), Left: report.Rule(k % 2)})
		marks[k] = []styled.Text{"", "*", "**"}[k%3]
	}
	for j := range rows {
		t.Rows = append(t.Rows, row(report.NoHand, j, styled.Text(fmt.Sprint("form", j+1)), columns-j, marks...))
	}
	return t
}

func weights(rows int) report.Table {
	t := report.Table{Caption: "Weights", Columns: []report.Column{{Head: "Constraint"}, {Head: "Weight", Numeric: true}, {Head: "Why"}}}
	t.Rows = [][]styled.Text{
		{name("*Complex"), "−1,234.5", "It prefers the loser in three inputs and nothing above it decides them, so it goes below all of the constraints that prefer the winner."},
		{"[+son]", "0.25", awkward},
	}
	for i := len(t.Rows); i < rows; i++ {
		t.Rows = append(t.Rows, []styled.Text{styled.Text(fmt.Sprint("row", i+1)), styled.Integer(i)})
	}
	return t
}

func hasse() report.Graph {
	return report.Graph{
		Caption: "What the data require", Nodes: []styled.Text{name("Max"), name("Dep(ʔ)"), name("Ident(voice)"), name("Idle & <odd>")},
		Edges: []report.Edge{{From: 0, To: 2, Dashed: true}, {From: 1, To: 2, Alert: true}},
	}
}

func curves() report.Plot {
	p := report.Plot{Caption: "Learning", XLabel: "data", YLabel: "ranking value (%)"}
	for k, label := range []string{"*Coda(ŋ)", "=Max"} {
		s := report.Series{Name: name(label)}
		for i := range 40 {
			s.X, s.Y, s.Spread = append(s.X, float64(i*50)), append(s.Y, float64(2*k-1)*math.Sqrt(float64(i))), append(s.Spread, 0.5)
		}
		p.Series = append(p.Series, s)
	}
	return p
}

// everything has a block of each kind.
func everything() report.Report {
	return report.Report{Title: "Ranking & <more>", Blocks: []report.Block{
		report.Lead(name("*VoicedCoda") + " ≫ " + name("Ident(voice)") + " turns " + styled.Input("bɛd") + " → " + styled.Output("bɛt") + ", the first fine winner."),
		report.Paragraph("Typed: " + awkward + "\nA second line, with σ = 2 and χ² ≥ 3."),
		report.Heading("Evidence for " + name("Max")),
		devoicing(), harmonic(), weights(2), hasse(), curves(), wide(16, 2), report.Note("Seed 1."),
	}}
}

func figures(blocks ...report.Block) report.Report { return report.Report{Blocks: blocks} }

func write(t *testing.T, format string, r report.Report, o export.Options) []byte {
	t.Helper()
	f, ok := export.ByName(format)
	if !ok {
		t.Fatalf("no format %q", format)
	}
	data, err := export.Write(f, r, o)
	if err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return data
}
