// Package ui has the look and the widgets that all screens share.
package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
)

// Colours beyond Fyne's own.
const (
	Paper   fyne.ThemeColorName = "paper"
	Bar     fyne.ThemeColorName = "bar"
	Chosen  fyne.ThemeColorName = "chosen"
	Muted                       = theme.ColorNamePlaceHolder
	Ink                         = theme.ColorNameForeground
	Accent                      = theme.ColorNamePrimary
	Alert                       = theme.ColorNameError
	Good                        = theme.ColorNameSuccess
	Faint                       = theme.ColorNameSeparator
	noColor fyne.ThemeColorName = "none"
)

// Theme is Harmonium's theme, as the preferences set it.
type Theme struct{ Prefs Prefs }

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.Prefs.Appearance() {
	case LightAppearance:
		variant = theme.VariantLight
	case DarkAppearance:
		variant = theme.VariantDark
	}
	palette, dark := scene.Light, variant == theme.VariantDark
	if dark {
		palette = scene.Dark
	}
	pick := func(light, night uint32) color.Color {
		if dark {
			light = night
		}
		return color.NRGBA{R: uint8(light >> 16), G: uint8(light >> 8), B: uint8(light), A: 0xff}
	}
	switch name {
	case theme.ColorNameMenuBackground: // in the dark, a shadow does not set a menu apart
		return pick(0xffffff, 0x33363c)
	case Paper, theme.ColorNameInputBackground, theme.ColorNameOverlayBackground, theme.ColorNameForegroundOnPrimary:
		return palette.Paper
	case theme.ColorNameBackground:
		return pick(0xf8f7f4, 0x232529)
	case Bar:
		return pick(0xf2f1ed, 0x2a2c31)
	case Chosen, theme.ColorNameSelection, theme.ColorNameFocus:
		return pick(0xdce8f6, 0x2b3f59)
	case theme.ColorNameInputBorder:
		return pick(0xb3b0a6, 0x6a6e76)
	case Ink:
		// Fyne 2.7 draws a menu's shortcuts with the low byte of 95% of this
		// alpha. That is 20% opaque for 0xffff, and 73% for this, which looks the same.
		r, g, b, _ := palette.Ink.RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 0xff80}
	case Muted, theme.ColorNameDisabled:
		return palette.Muted
	case Accent, theme.ColorNameHyperlink:
		return palette.Accent
	case Alert:
		return palette.Alert
	case Good:
		return pick(0x1b7f5c, 0x4cc79c)
	case Faint:
		return palette.Faint
	case theme.ColorNameScrollBar:
		return Tint(palette.Muted, 0x90)
	case theme.ColorNameShadow:
		return color.NRGBA{A: 0x28}
	case noColor, theme.ColorNameScrollBarBackground:
		return color.Transparent
	}
	return theme.DefaultTheme().Color(name, variant)
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameInnerPadding, theme.SizeNameInputRadius, theme.SizeNameScrollBarSmall:
		return 6
	case theme.SizeNameInlineIcon:
		return 18
	}
	return theme.DefaultTheme().Size(name)
}

// Color returns a colour of the current theme.
func Color(name fyne.ThemeColorName) color.NRGBA {
	c, _ := color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
	return c
}

// Tint makes a colour translucent.
func Tint(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Style returns the style of figures on the screen.
func Style() figure.Style {
	style := figure.Style{Palette: scene.Light, PlainNames: Preferences().Is(PlainNames)}
	if Color(Paper) == scene.Dark.Paper {
		style.Palette = scene.Dark
	}
	return style
}

// Slider dresses a slider, whose track Fyne would paint in the white of an entry.
func Slider(s *widget.Slider) fyne.CanvasObject {
	return container.NewThemeOverride(s, sliderTheme{Theme{Preferences()}})
}

type sliderTheme struct{ Theme }

func (t sliderTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch name {
	case theme.ColorNameInputBackground:
		name = theme.ColorNameInputBorder
	case Ink:
		name = Accent
	}
	return t.Theme.Color(name, variant)
}
