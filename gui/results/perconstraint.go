package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

func (f *form) set() *tableau.Set { return f.view.desk.Set(f.view.current().Document) }

// listDialog returns a dialog with a scrolling list of rows.
func (f *form) listDialog(field analysis.Field, rows *fyne.Container, length int) (*ui.Dialog, *container.Scroll) {
	height, scroll := min(190+38*float32(length), 600), container.NewVScroll(ui.Pad(6, 8, rows))
	return ui.NewDialog(f.view.desk.Canvas, styled.Text(field.Label), 440, height,
		ui.Frame(ui.Hint(styled.Text(field.Help)), nil, nil, nil, scroll)), scroll
}

// askPerConstraint fills an entry from a number for each constraint.
func (f *form) askPerConstraint(field analysis.Field, target *ui.Entry) {
	set := f.set()
	all, each, err := field.Numbers(target.Text, set)
	if err != nil {
		all, each, _ = field.Numbers(field.Default, set)
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	common := ui.NewEntry(number(all))
	rows := ui.Column(4)
	d, scroll := f.listDialog(field, rows, len(each)+1)
	var ok *ui.Button
	add := func(label styled.Text, entry *ui.Entry) {
		entry.OnSubmitted = func(string) { ok.OnTap() }
		rows.Add(ui.Frame(nil, nil, nil, ui.Wide(110, ui.Wheeled(entry, scroll.Scrolled)), ui.Prose(label).Sized(15)))
	}
	add(ui.Bold("All that are left blank"), common)
	entries := make([]*ui.Entry, len(each))
	for k, x := range each {
		if entries[k] = ui.NewEntry(""); x != all {
			entries[k].SetText(number(x))
		}
		add(set.Name(k), entries[k])
	}
	ok = d.Accept("OK", func() error {
		if err := field.Check(common.Text); err != nil {
			return err
		}
		parts := []string{common.Text}
		for k, entry := range entries {
			if text := strings.TrimSpace(entry.Text); text != "" {
				if err := field.Check(text); err != nil {
					return fmt.Errorf("%s: %w", set.Constraints[k].Name, err)
				}
				parts = append(parts, set.Constraints[k].Name.String()+"="+text)
			}
		}
		target.SetText(strings.Join(parts, "; "))
		return nil
	})
	d.Show(common)
}

// askConstraints fills an entry from a tick box for each constraint.
func (f *form) askConstraints(field analysis.Field, target *ui.Entry) {
	set := f.set()
	var named analysis.Constraints
	var chosen []int
	if named.UnmarshalText([]byte(target.Text)) == nil {
		chosen, _ = named.For(set)
	}
	rows, checks := ui.Column(0), make([]*widget.Check, len(set.Constraints))
	for k, c := range set.Constraints {
		checks[k] = ui.NewCheck(c.Name.String(), slices.Contains(chosen, k), nil)
		rows.Add(checks[k])
	}
	d, _ := f.listDialog(field, rows, len(checks))
	d.Show(d.Accept("OK", func() error {
		var names []string
		for _, check := range checks {
			if check.Checked {
				names = append(names, check.Text)
			}
		}
		target.SetText(strings.Join(names, "; "))
		return nil
	}))
}
