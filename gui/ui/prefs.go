package ui

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Prefs is what a user prefers across projects.
type Prefs struct{ store fyne.Preferences }

// Preferences returns the running program's preferences.
func Preferences() Prefs { return Prefs{fyne.CurrentApp().Preferences()} }

// Switch is a preference that is off until the user turns it on.
type Switch string

// The switches.
const (
	PlainNames    Switch = "plain-names"
	NoShortcuts   Switch = "no-shortcuts"
	NegativeMarks Switch = "negative-marks"
	Abbreviations Switch = "abbreviations"
)

// Is reports whether a switch is on.
func (p Prefs) Is(s Switch) bool { return p.store.Bool(string(s)) }

// Flip turns a switch on or off.
func (p Prefs) Flip(s Switch) { p.store.SetBool(string(s), !p.Is(s)) }

// Appearance is light, dark, or as the system says.
type Appearance string

// The appearances. Light is the default, since tableaux are drawn for paper.
const (
	LightAppearance  Appearance = ""
	SystemAppearance Appearance = "system"
	DarkAppearance   Appearance = "dark"
)

// Appearance returns the chosen appearance.
func (p Prefs) Appearance() Appearance { return Appearance(p.store.String("appearance")) }

// SetAppearance chooses the appearance.
func (p Prefs) SetAppearance(a Appearance) { p.store.SetString("appearance", string(a)) }

// Recent names a list of things used lately.
type Recent string

// The lists.
const (
	RecentProjects Recent = "recent-projects"
	RecentSymbols  Recent = "recent-symbols"
	RecentFolders  Recent = "recent-folders"
)

// Recent returns a list, newest first.
func (p Prefs) Recent(list Recent) []string { return slices.Clone(p.store.StringList(string(list))) }

// Used puts an item at the head of a list.
func (p Prefs) Used(list Recent, item string) {
	items := slices.Insert(slices.DeleteFunc(p.Recent(list), func(other string) bool { return other == item }), 0, item)
	p.store.SetStringList(string(list), items[:min(len(items), 8)])
}
