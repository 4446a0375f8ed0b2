package notation

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// TextStyle is a style that a user can apply.
type TextStyle struct {
	Style    styled.Style
	Name     string
	Modifier fyne.KeyModifier
	Key      fyne.KeyName
	face     styled.Text
}

// TextStyles lists the styles, with the shortcuts of word processors.
var TextStyles = []TextStyle{
	{styled.Subscript, "Subscript", ui.Ctrl, fyne.KeyComma, "x" + styled.Text("1").With(styled.Subscript)},
	{styled.Superscript, "Superscript", ui.Ctrl, fyne.KeyPeriod, "x" + styled.Text("1").With(styled.Superscript)},
	{styled.Italic, "Italic", ui.Ctrl, fyne.KeyI, styled.Text("I").With(styled.Italic)},
	{styled.Bold, "Bold", ui.Ctrl, fyne.KeyB, styled.Text("B").With(styled.Bold)},
	{styled.Underline, "Underline", ui.Ctrl, fyne.KeyU, styled.Text("U").With(styled.Underline)},
	{styled.Strike, "Strike-through", ui.Ctrl | ui.Shift, fyne.KeyX, styled.Text("S").With(styled.Strike)},
	{styled.SmallCaps, "Small capitals", ui.Ctrl | ui.Shift, fyne.KeyK, styled.Text("Sc").With(styled.SmallCaps)},
}

const common = "ɛ ə ɪ ɔ ʊ æ ŋ ʃ ʒ θ ð ʔ t͡ʃ ː ˈ ʰ σ μ"

// Palette is a strip of recent and common symbols, and of styles.
type Palette struct {
	*fyne.Container
	canvas fyne.Canvas
	target func() Target
	hint   func(styled.Text)
	keys   *fyne.Container
	styles *fyne.Container
	shown  []string
}

// NewPalette returns a palette that types into target, and explains the key
// under the pointer through hint.
func NewPalette(c fyne.Canvas, target func() Target, hint func(styled.Text)) *Palette {
	p := &Palette{canvas: c, target: target, hint: hint, keys: container.New(keyStrip{}), shown: strings.Fields(common)}
	styles := ui.Row(2)
	p.styles = styles
	for _, s := range TextStyles {
		styles.Add(explained(ui.NewKey(s.face.With(styled.Serif), func() { target().ToggleStyle(s.Style) }), hint,
			styled.Sprintf("%s, for the selection or what you type next (%s)", s.Name, ui.KeyText(s.Modifier, s.Key))))
	}
	p.Container = ui.Column(3, ui.Caption("IPA · recent and common"), ui.Frame(nil, nil, nil, styles, p.keys))
	p.Update()
	return p
}

// HideStyles leaves only the symbols, for plain text.
func (p *Palette) HideStyles() { p.styles.Hide() }

// HasStyles reports whether the palette offers styles.
func (p *Palette) HasStyles() bool { return p.styles.Visible() }

func explained(key *ui.Button, hint func(styled.Text), text styled.Text) *ui.Button {
	key.OnHover = func(over bool) {
		if over {
			hint(text)
		} else {
			hint("")
		}
	}
	return key
}

// Update brings newly used symbols to the front. Those on show keep their order.
func (p *Palette) Update() {
	changed := p.keys.Objects == nil
	for _, text := range slices.Backward(ui.Preferences().Recent(ui.RecentSymbols)) {
		if _, ok := byText()[text]; ok && !slices.Contains(p.shown, text) {
			p.shown, changed = slices.Insert(p.shown, 0, text), true
		}
	}
	if !changed {
		return
	}
	var keys []fyne.CanvasObject
	for _, text := range p.shown {
		keys = append(keys, symbolKey(byText()[text], p.hint, p.insert))
	}
	more := explained(ui.NewKey("…", p.ShowAll), p.hint, "All symbols, with their shortcuts ("+ui.KeyText(ui.Ctrl, fyne.KeyK)+")")
	ui.Fill(p.keys, append(keys, more)...)
}

// ToggleStyle turns a style on or off at the cursor.
func (p *Palette) ToggleStyle(style styled.Style) { p.target().ToggleStyle(style) }

func (p *Palette) insert(s Symbol) {
	ui.Preferences().Used(ui.RecentSymbols, s.Text)
	p.target().Compose(func(b *Buffer) { b.Insert(s.Text) })
}

func symbolKey(s Symbol, hint func(styled.Text), insert func(Symbol)) *ui.Button {
	text := s.Face() + "  " + styled.Text(s.Name)
	if !ui.Preferences().Is(ui.NoShortcuts) {
		text += " · type " + ui.Bold(styled.Text(`\`+s.Shortcut))
	}
	return explained(ui.NewKey(s.Face(), func() { insert(s) }), hint, text)
}

// ShowAll opens the whole palette, which can be searched by name.
func (p *Palette) ShowAll() {
	about, sections, search := ui.Prose("Point at a symbol to see its name and its shortcut."), ui.Column(5), ui.NewEntry("")
	search.PlaceHolder = "Search by name, such as “velar nasal”; Enter takes the first"
	d := ui.NewDialog(p.canvas, "Symbols", 850, 590, ui.Frame(search, about, nil, nil, ui.Pad(8, 0, sections)))
	explain := func(text styled.Text) {
		if text != "" {
			about.SetText(text)
		}
	}
	search.OnChanged = func(text string) {
		sections.Objects, search.OnSubmitted = nil, nil
		words := strings.Fields(strings.ToLower(text))
		for _, group := range Groups() {
			keys := ui.Flow(2)
			for _, s := range group.Symbols {
				if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(s.Name, word) }) {
					continue
				}
				key := symbolKey(s, explain, func(s Symbol) { d.Close(); p.insert(s) })
				if keys.Add(key); search.OnSubmitted == nil && len(words) > 0 {
					search.OnSubmitted = func(string) { key.OnTap() }
					key.OnHover(true)
				}
			}
			if len(keys.Objects) > 0 {
				sections.Objects = append(sections.Objects, ui.Column(1, ui.Caption(group.Name), keys))
			}
		}
		sections.Refresh()
	}
	search.OnChanged("")
	d.Add(ui.NewButton("Close", d.Close))
	d.Show(search)
}

// keyStrip shows as many keys as fit, and always the last.
type keyStrip struct{}

const keyPitch = 33

func (keyStrip) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(2*keyPitch, 31) }

func (keyStrip) Layout(keys []fyne.CanvasObject, size fyne.Size) {
	fit := max(int((size.Width-12)/keyPitch), 1)
	for i, key := range keys {
		ui.Show(key, i < fit-1 || i == len(keys)-1)
		key.Resize(key.MinSize())
		key.Move(fyne.NewPos(float32(min(i, fit-1)*keyPitch), 0))
	}
}
