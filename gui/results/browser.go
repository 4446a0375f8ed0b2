package results

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis"
	"harmonium/engine/formats/table"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// browser shows a result's long table, filters it, and opens its rows.
type browser struct {
	*fyne.Container
	view   *View
	table  *ui.Table
	detail *ui.ReportView
	search *notation.Field
	count  *ui.Text
	reset  *ui.Button

	listing *analysis.Listing
	// wanted has the value that some columns must have. rows are those that pass, or nil for all.
	wanted map[int]styled.Text
	rows   []int
	opened *analysis.Result
	// direction is 1 or -1 while the rows are sorted by a column.
	sortedBy, direction int
	split               *container.Split

	filtering, opening ui.Latest
}

func newBrowser(v *View) *browser {
	b := &browser{view: v, table: ui.NewTable(), detail: ui.NewReportView(v.desk.Background), search: notation.NewField(""), count: ui.Hint(""), wanted: map[int]styled.Text{}}
	b.search.OnChanged = func(styled.Text) { b.filter() }
	b.search.OnSubmitted = v.Focus
	b.table.OnChosen, b.table.OnHead, b.detail.OnMenu, b.detail.OnHint = b.open, b.headMenu, v.blockMenu, v.desk.Hint
	b.reset = ui.NewAction("Show all", func() {
		clear(b.wanted)
		b.direction = 0
		b.search.SetText("")
		b.filter()
	})
	bar := ui.Frame(nil, nil, ui.Row(8, ui.Label("Filter"), ui.Wide(200, b.search)), b.reset, ui.Pad(0, 10, b.count))
	b.split = container.NewVSplit(ui.Pad(4, 0, b.table), ui.Pad(6, 0, b.detail))
	b.Container = ui.Frame(ui.Pad(2, ui.Margin, bar), nil, nil, nil, b.split)
	return b
}

func (b *browser) set(listing *analysis.Listing) {
	if b.listing == nil || listing == nil || !slices.Equal(listing.Columns, b.listing.Columns) {
		clear(b.wanted)
		b.direction = 0
	}
	ui.Show(b.split.Trailing, listing != nil && listing.Open != nil)
	b.opening.Stop()
	b.listing, b.rows, b.opened, b.table.Chosen = listing, nil, nil, -1
	b.filter()
}

func (b *browser) length() int {
	if b.rows != nil {
		return len(b.rows)
	}
	return b.listing.Len
}

// rowsOf returns a function from a place in the filtered table to a row of the listing.
func rowsOf(rows []int) func(int) int {
	return func(i int) int {
		if rows != nil {
			return rows[i]
		}
		return i
	}
}

func (b *browser) update() {
	listing, at := b.listing, rowsOf(b.rows)
	if listing == nil || !b.Visible() {
		return
	}
	columns := slices.Clone(listing.Columns)
	for i := range columns {
		if _, ok := b.wanted[i]; ok {
			columns[i].Head += " ▾"
		}
		if i == b.sortedBy {
			columns[i].Head += map[int]styled.Text{1: " ↑", -1: " ↓"}[b.direction]
		}
	}
	b.table.Zoom = b.view.desk.Zoom
	b.table.Set(columns, b.length(), func(i int) []styled.Text { return listing.Row(at(i)) })
	ui.Show(b.reset, b.rows != nil)
	if b.rows == nil {
		b.count.SetText("Type to search, or click a column head to sort.")
	} else {
		b.count.SetText(styled.Integer(len(b.rows)) + " of " + styled.Count(listing.Len, listing.Noun))
	}
	if b.table.Chosen < 0 && b.length() > 0 {
		b.table.Choose(0)
	}
	var blocks []report.Block
	if b.opened != nil && b.length() > 0 {
		blocks = b.opened.Report.Blocks
	}
	b.detail.Set(blocks, b.view.desk.Zoom)
	ui.Reflow(b.Container)
}

func (b *browser) filter() {
	listing, words, wanted, d := b.listing, strings.Fields(b.search.Text().String()), maps.Clone(b.wanted), b.view.desk
	show := func(rows []int) {
		b.rows, b.table.Chosen, b.opened = rows, -1, nil
		b.update()
		b.view.offer()
	}
	if b.filtering.Stop(); listing == nil {
		return
	}
	column, direction := b.sortedBy, b.direction
	if len(words)+len(wanted) == 0 && direction == 0 {
		show(nil)
		return
	}
	b.filtering.Run(d.Background, func(ctx context.Context) {
		rows := []int{}
		for i := 0; i < listing.Len && ctx.Err() == nil; i++ {
			if passes(listing.Row(i), words, wanted) {
				rows = append(rows, i)
			}
		}
		if direction != 0 {
			rows = table.Sorted(rows, direction, func(row int) string { return listing.Row(row)[column].String() })
		}
		d.Deliver(ctx, func() { show(rows) })
	})
}

func passes(row []styled.Text, words []string, wanted map[int]styled.Text) bool {
	for column, value := range wanted {
		if row[column] != value {
			return false
		}
	}
	for _, word := range words {
		if !slices.ContainsFunc(row, func(cell styled.Text) bool { return strings.Contains(cell.String(), word) }) {
			return false
		}
	}
	return true
}

// headMenu offers the commonest values of a column as filters.
func (b *browser) headMenu(column int, at fyne.Position) {
	const most = 14
	listing, d := b.listing, b.view.desk
	d.Go(func() {
		counts := map[styled.Text]int{}
		for i := range listing.Len {
			counts[listing.Row(i)[column]]++
		}
		values := slices.Sorted(maps.Keys(counts))
		slices.SortStableFunc(values, func(a, b styled.Text) int { return counts[b] - counts[a] })
		d.Do(func() {
			if listing != b.listing {
				return
			}
			current, filtered := b.wanted[column]
			sort := func(label string, direction int) *fyne.MenuItem {
				return fyne.NewMenuItem(label, func() { b.sortedBy, b.direction = column, direction; b.filter() })
			}
			items := []*fyne.MenuItem{sort("Sort upwards", 1), sort("Sort downwards", -1), fyne.NewMenuItemSeparator(), ui.Checked("Any", !filtered, func() { delete(b.wanted, column); b.filter() })}
			for _, value := range values[:min(len(values), most)] {
				label := styled.Sprintf("%s   (%s)", value, styled.Integer(counts[value])).String()
				items = append(items, ui.Checked(label, filtered && value == current, func() { b.wanted[column] = value; b.filter() }))
			}
			ui.PopMenu(b.table, at, items)
		})
	})
}

func (b *browser) open(place int) {
	listing, row, d := b.listing, rowsOf(b.rows)(place), b.view.desk
	if listing.Open == nil {
		return
	}
	b.opening.Run(d.Background, func(ctx context.Context) {
		result, err := listing.Open(ctx, row)
		d.Deliver(ctx, func() {
			if b.opened = result; err != nil {
				b.opened = &analysis.Result{Report: report.Report{Blocks: []report.Block{report.Lead(ui.Sentence(err))}}}
			}
			b.detail.Set(b.opened.Report.Blocks, d.Zoom)
			b.view.offer()
		})
	})
}

func (b *browser) export(rows []int) {
	listing, at, n := b.listing, rowsOf(rows), cmp.Or(len(rows), b.listing.Len)
	transfer.Export(b.view.desk, b.view.saved.Title, "csv", func(context.Context) report.Report {
		t := report.Table{Columns: listing.Columns, Rows: make([][]styled.Text, n)}
		for i := range n {
			t.Rows[i] = listing.Row(at(i))
		}
		return report.Report{Blocks: []report.Block{t}}
	})
}
