package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/styled"
)

// Modifiers of shortcuts. Ctrl is Command on a Mac.
const (
	Ctrl  = fyne.KeyModifierShortcutDefault
	Shift = fyne.KeyModifierShift
	Alt   = fyne.KeyModifierAlt
)

// Command returns a menu item with a shortcut.
func Command(label string, modifier fyne.KeyModifier, key fyne.KeyName, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Action: action, Shortcut: &desktop.CustomShortcut{KeyName: key, Modifier: modifier}}
}

// Checked returns a menu item that may have a tick.
func Checked(label string, checked bool, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Action: action, Checked: checked}
}

// Ticked adds a tick to a menu item, or none.
func Ticked(item *fyne.MenuItem, checked bool) *fyne.MenuItem {
	item.Checked = checked
	return item
}

// Submenu returns an item that opens a menu.
func Submenu(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

// KeyText writes a shortcut as this platform's users know it.
func KeyText(modifier fyne.KeyModifier, key fyne.KeyName) styled.Text {
	var text styled.Text
	for _, m := range []struct {
		modifier fyne.KeyModifier
		name     styled.Text
	}{{fyne.KeyModifierControl, "Ctrl+"}, {fyne.KeyModifierSuper, "⌘"}, {Alt, "Alt+"}, {Shift, "Shift+"}} {
		if modifier&m.modifier != 0 {
			text += m.name
		}
	}
	if key == fyne.KeyReturn {
		key = "Enter"
	}
	return text + styled.Text(key)
}
