package help

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// Command is a menu item with the menus that lead to it.
type Command struct {
	*fyne.MenuItem
	Path string
}

// Commands lists every item of some menus that does something.
func Commands(menus []*fyne.Menu) (all []Command) {
	var visit func(path string, items []*fyne.MenuItem)
	visit = func(path string, items []*fyne.MenuItem) {
		for _, item := range items {
			if item.ChildMenu != nil {
				visit(path+" › "+item.Label, item.ChildMenu.Items)
			} else if item.Action != nil && !item.Disabled {
				all = append(all, Command{item, path})
			}
		}
	}
	for _, menu := range menus {
		visit(menu.Label, menu.Items)
	}
	return all
}

// matching returns the commands that have every word, first those that have them in their own label.
func matching(all []Command, query string) []Command {
	lacking := func(text string) (n int) {
		for word := range strings.FieldsSeq(strings.ToLower(query)) {
			if !strings.Contains(strings.ToLower(text), word) {
				n++
			}
		}
		return n
	}
	found := slices.DeleteFunc(slices.Clone(all), func(c Command) bool { return lacking(c.Path+" "+c.Label) > 0 })
	slices.SortStableFunc(found, func(a, b Command) int { return lacking(a.Label) - lacking(b.Label) })
	return found
}

// ShowCommands opens a box that finds a command by any words of its name, and runs it.
func ShowCommands(c fyne.Canvas, all []Command) {
	const rows = 11
	query, list := ui.NewEntry(""), ui.Column(0)
	query.PlaceHolder = "Type a few letters, then Enter"
	d := ui.NewDialog(c, "Find a command", 680, 500, ui.Frame(query, nil, nil, nil, ui.Pad(6, 0, list)))
	found, chosen := all, 0
	run := func(command Command) {
		d.Close()
		command.Action()
	}
	fill := func() {
		var items []fyne.CanvasObject
		first := max(chosen-rows+1, 0)
		for i, command := range found[first:min(len(found), first+rows)] {
			item, where := ui.NewItem(ui.Abridged(styled.Literal(command.Label), 320), ui.Ink, func() { run(command) }), styled.Literal(command.Path)
			if keys, ok := command.Shortcut.(fyne.KeyboardShortcut); ok {
				where += " · " + ui.KeyText(keys.Mod(), keys.Key())
			}
			item.SetChosen(first+i == chosen)
			items = append(items, ui.Frame(nil, nil, nil, ui.Pad(0, 6, ui.Label(ui.Abridged(where, 290)).Sized(12).In(ui.Muted)), item))
		}
		if items == nil {
			items = append(items, ui.Hint("No command here has those words. Some are offered only beside the data that they work on."))
		}
		ui.Fill(list, items...)
	}
	query.OnChanged = func(text string) {
		found, chosen = matching(all, text), 0
		fill()
	}
	query.OnArrow = func(by int) {
		chosen = max(min(chosen+by, len(found)-1), 0)
		fill()
	}
	query.OnSubmitted = func(string) {
		if len(found) > 0 {
			run(found[chosen])
		}
	}
	fill()
	d.Add(ui.NewButton("Cancel", d.Close))
	d.Show(query)
}
