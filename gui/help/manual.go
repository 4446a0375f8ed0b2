// Package help has the built-in manual and the command box.
package help

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/manual"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/ui"
)

type viewer struct {
	desk  *desk.Desk
	query *ui.Entry
	list  *fyne.Container
	page  *ui.ReportView
	// trail has the sections that were opened, the last on show.
	trail []manual.Section
	back  *ui.Button
}

// ShowManual opens the manual at a link such as "ranking" or "ranking#weights".
func ShowManual(d *desk.Desk, link string) {
	v := &viewer{desk: d, query: ui.NewEntry(""), list: ui.Column(0), page: ui.NewReportView(d.Background)}
	v.query.PlaceHolder = "Search the manual"
	v.query.OnChanged = func(string) { v.fill() }
	v.query.OnSubmitted = func(query string) {
		if found := manual.Search(query); len(found) > 0 {
			v.open(found[0])
		}
	}
	v.page.OnAction = func(a report.Action) { v.follow(a.Touch) }
	left := ui.Wide(250, ui.Frame(v.query, nil, nil, nil, container.NewVScroll(ui.Pad(6, 0, v.list))))
	dialog := ui.NewDialog(d.Canvas, "Manual", 1240, 900, ui.Frame(nil, nil, left, nil, v.page))
	v.back = dialog.Add(ui.NewButton("Back", func() {
		previous := v.trail[len(v.trail)-2]
		v.trail = v.trail[:len(v.trail)-2]
		v.open(previous)
	}))
	dialog.Add(ui.NewPrimary("Close", dialog.Close))
	v.follow(link)
	dialog.Show(v.query)
}

func (v *viewer) follow(link string) {
	section, _ := manual.Find(link)
	v.open(section)
}

func (v *viewer) open(s manual.Section) {
	v.trail = append(v.trail, s)
	ui.Show(v.back, len(v.trail) > 1)
	v.page.SetAt(s.Page.Blocks, max(v.desk.Zoom, 1), s.Block)
	v.fill()
}

// fill lists the pages or, during a search, the sections that were found.
func (v *viewer) fill() {
	const most = 30
	var items []fyne.CanvasObject
	shown := v.trail[len(v.trail)-1]
	add := func(label string, s manual.Section, chosen bool) {
		item := ui.NewItem(styled.Literal(label), ui.Ink, func() { v.open(s) })
		item.SetChosen(chosen)
		items = append(items, item)
	}
	if v.query.Text != "" {
		found := manual.Search(v.query.Text)
		for _, s := range found[:min(len(found), most)] {
			label := s.Page.Title
			if s.Block > 0 {
				label += " › " + s.Heading
			}
			add(label, s, s == shown)
		}
		if items == nil {
			items = append(items, ui.Pad(4, 10, ui.Hint("Nothing has all those words. Try fewer.")))
		}
	} else {
		for i, page := range manual.Pages() {
			if i == 0 || page.Part != manual.Pages()[i-1].Part {
				items = append(items, ui.Pad(5, 9, ui.Caption(page.Part)))
			}
			add(page.Title, page.Sections[0], page == shown.Page)
		}
	}
	ui.Fill(v.list, items...)
}
