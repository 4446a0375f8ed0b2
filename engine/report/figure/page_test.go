package figure

import (
	"slices"
	"strings"
	"testing"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

const sentence = "Each of these words must be printed, on however many lines that takes in so narrow a column."

func numbered(rows int) report.Table {
	t := report.Table{Caption: "Caption", Columns: []report.Column{{Head: "Row", Numeric: true}, {Head: "A head of several words"}}}
	for i := range rows {
		t.Rows = append(t.Rows, []styled.Text{styled.Integer(i), sentence})
	}
	return t
}

func texts(items []scene.Item) (all []string) {
	for _, label := range itemsOf[scene.Label](items) {
		all = append(all, label.Text.String())
	}
	return all
}

func TestAPageWrapsToItsWidth(t *testing.T) {
	p := NewPage([]report.Block{report.Lead(sentence), report.Heading("Heading"), numbered(2), curves(2, 5), report.Note(sentence)}, light, 300)
	legible(t, p.Scene())
	if n := strings.Count(strings.Join(texts(p.Scene().Items), " "), sentence); p.W > 300 || n != 4 {
		t.Errorf("the page is %v wide, and has the sentence %d times", p.W, n)
	}
	caption := labelOf(t, p.Scene(), "Caption")
	if _, ok := p.ExhibitAt(caption.At).(report.Table); !ok {
		t.Errorf("the caption is in %v", p.ExhibitAt(caption.At))
	}
	for _, y := range []float64{-1, p.H + 1} {
		if block := p.ExhibitAt(scene.Point{Y: y}); block != nil {
			t.Errorf("%v is at %v", block, y)
		}
	}
}

func TestOnlyVisibleRowsAreDrawn(t *testing.T) {
	p := NewPage([]report.Block{numbered(2000)}, light, 900)
	want := labelOf(t, p.Scene(), "1,234")
	visible := p.Items(want.At.Y-100, want.At.Y+100)
	if got := labelOf(t, scene.Scene{Items: visible}, "1,234"); got != want || len(visible) > 10 {
		t.Errorf("%d rows, with the label at %v and not %v", len(visible), got.At, want.At)
	}
}

func TestSheetsRepeatHeadsAndLoseNothing(t *testing.T) {
	var rows []string
	sheets := NewPage([]report.Block{numbered(40), report.Heading("Heading"), numbered(3)}, light, 400).Sheets(500)
	for i, sheet := range sheets {
		legible(t, sheet)
		all := texts(sheet.Items)
		if sheet.H > 500 || !slices.Contains(all, "Row") || slices.Contains(all, "Heading") && all[len(all)-1] == "Heading" {
			t.Errorf("sheet %d is %v high, and has %q", i, sheet.H, all)
		}
		rows = append(rows, slices.DeleteFunc(all, func(s string) bool { return len(s) > 2 })...)
	}
	if len(rows) != 43 {
		t.Errorf("the rows are %q", rows)
	}
}

func TestAListingShortensWhatItDidNotSample(t *testing.T) {
	g := NewTableGrid([]report.Column{{Head: "No.", Numeric: true}, {Head: "Form"}}, [][]styled.Text{{"1", "pataka"}}, light, 600)
	row := scene.Scene{W: g.Width(), H: TableRowHeight, Items: g.Cells([]styled.Text{"2", "patakapataka"}, 0, 2)}
	if legible(t, row); !strings.HasSuffix(texts(row.Items)[1], "…") || texts(g.Cells([]styled.Text{"1", "pataka"}, 1, 2))[0] != "pataka" {
		t.Errorf("the row is %q", texts(row.Items))
	}
}

func TestTableauNamesAreNeverCut(t *testing.T) {
	for _, columns := range []int{0, 2, 6, 10, 40} {
		tableau := report.Tableau{Input: "/pat/", Gloss: "a long gloss", Rows: []report.TableauRow{{Hand: report.Wins, Label: "a.", Form: "pa.ta"}}}
		for range columns {
			tableau.Columns = append(tableau.Columns, report.TableauColumn{Head: styled.Name("Ident(voice)-Max") + styled.Text("BR").With(styled.Subscript), Weight: "1.5"})
			tableau.Rows[0].Cells = append(tableau.Rows[0].Cells, report.TableauCell{Text: "**!"})
		}
		s := NewPage([]report.Block{tableau}, light, 760).Scene()
		legible(t, s)
		if all := texts(s.Items); strings.Count(strings.Join(all, ""), "Ident(voice)-MaxBR") != columns || slices.Contains(all, "BR") || columns <= 10 && s.W > 760 {
			t.Errorf("%d columns take %v, and read %q", columns, s.W, all)
		}
	}
}
