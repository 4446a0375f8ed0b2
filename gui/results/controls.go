package results

import (
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// promptControl is the large box in which a word or a sentence is tried.
func (f *form) promptControl(s setting, take func(string)) (fyne.CanvasObject, func(string)) {
	d, field := f.view.desk, notation.NewField("")
	field.OnChanged = func(text styled.Text) { take(text.String()) }
	if f.prompt == nil {
		f.prompt = field
	}
	symbols := ui.NewButton("ə…", notation.NewPalette(d.Canvas, func() notation.Target { return field }, d.Hint).ShowAll)
	symbols.OnHover = func(over bool) { d.Hint(map[bool]styled.Text{true: "Insert an IPA symbol"}[over]) }
	return ui.Frame(nil, nil, ui.Row(0, ui.Label(ui.Bold(styled.Text(s.Label)))), symbols, ui.Pad(0, 8, field)),
		func(value string) { field.SetText(styled.Literal(value)) }
}

func (f *form) documentControl(s setting, take func(string)) (fyne.CanvasObject, func(string)) {
	d := f.view.desk
	var show func(string)
	button, show := d.Chooser(func() []analysis.Choice { return catalogue.DocumentChoices(d.History.Current(), s.Blank, s.Kinds...) },
		func(value string) { show(value); take(value) })
	return ui.Labelled(styled.Text(s.Label), button), show
}

func ticksControl(s setting, take func(string)) (fyne.CanvasObject, func(string)) {
	box, checks := ui.Column(0, ui.Prose(styled.Text(s.Label))), make([]*widget.Check, len(s.Choices))
	for i, c := range s.Choices {
		checks[i] = ui.NewCheck("", false, func(bool) {
			var chosen []string
			for k, check := range checks {
				if check.Checked {
					chosen = append(chosen, s.Choices[k].Value)
				}
			}
			take(strings.Join(chosen, ","))
		})
		box.Add(ui.Frame(nil, nil, checks[i], nil, ui.NewFinding(styled.Text(c.Label), func() { checks[i].SetChecked(!checks[i].Checked) })))
	}
	return box, func(value string) {
		chosen, _ := s.Chosen(value)
		for i, check := range checks {
			check.SetChecked(slices.Contains(chosen, s.Choices[i].Value))
		}
	}
}

// orderControl is a list whose rows are dragged, or moved by their arrows.
func orderControl(s setting, take func(string)) (fyne.CanvasObject, func(string)) {
	order, list := s.Values(), ui.Column(3)
	var labels []*ui.Text
	show := func() {
		for i, label := range labels {
			label.SetText("⠿  " + styled.Literal(s.Choices[slices.Index(s.Values(), order[i])].Label))
		}
	}
	move := func(from, to int) int {
		if to = min(max(to, 0), len(order)-1); to != from {
			value := order[from]
			order = slices.Insert(slices.Delete(order, from, from+1), to, value)
			show()
			take(strings.Join(order, ","))
		}
		return to
	}
	for i := range order {
		labels = append(labels, ui.Label(""))
		arrows := ui.Row(0, ui.NewAction("▲", func() { move(i, i-1) }), ui.NewAction("▼", func() { move(i, i+1) }))
		row := &orderRow{content: ui.Framed(ui.Frame(nil, nil, nil, arrows, ui.Pad(0, 4, labels[i]))), home: i, at: i, move: move}
		row.ExtendBaseWidget(row)
		list.Add(row)
	}
	return ui.Labelled(styled.Text(s.Label), list), func(value string) {
		if chosen, err := s.Chosen(value); err == nil {
			order = chosen
		}
		show()
	}
}

// orderRow is a place in an order. While it is dragged, what it held is at at.
type orderRow struct {
	widget.BaseWidget
	content  fyne.CanvasObject
	home, at int
	move     func(from, to int) int
}

func (r *orderRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.content) }

func (r *orderRow) Dragged(e *fyne.DragEvent) {
	top := fyne.CurrentApp().Driver().AbsolutePositionForObject(r).Y
	r.at = r.move(r.at, r.home+int(math.Floor(float64((e.AbsolutePosition.Y-top)/(r.Size().Height+3)))))
}

func (r *orderRow) DragEnd() { r.at = r.home }
