package notation

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// Target is a widget that takes symbols and styles from the palette and the menus.
type Target interface {
	// Compose applies a change to the text at the cursor.
	Compose(change func(*Buffer))
	// ToggleStyle turns a style on or off at the cursor.
	ToggleStyle(styled.Style)
}

// TypeRune types into a buffer as the user's preferences say.
func TypeRune(b *Buffer, r rune) {
	if symbol := b.Type(r, !ui.Preferences().Is(ui.NoShortcuts)); symbol != "" {
		ui.Preferences().Used(ui.RecentSymbols, symbol)
	}
}

// ShiftKey tracks Shift for a widget, since Fyne's key events leave it out.
type ShiftKey struct{ Shift bool }

// KeyDown implements desktop.Keyable.
func (s *ShiftKey) KeyDown(e *fyne.KeyEvent) { s.Shift = s.Shift || isShift(e) }

// KeyUp implements desktop.Keyable.
func (s *ShiftKey) KeyUp(e *fyne.KeyEvent) { s.Shift = s.Shift && !isShift(e) }

func isShift(e *fyne.KeyEvent) bool {
	return e.Name == desktop.KeyShiftLeft || e.Name == desktop.KeyShiftRight
}

// Field is an entry for one line of notation.
type Field struct {
	widget.BaseWidget
	ShiftKey
	// OnChanged and OnSubmitted may be nil.
	OnChanged   func(styled.Text)
	OnSubmitted func()
	// List, if set, takes the up and down keys.
	List fyne.Focusable
	// Prompt shows while there is no text.
	Prompt styled.Text

	buffer            *Buffer
	focused, dragging bool
	marked            []constraint.Span
}

// NewField returns a field with some text.
func NewField(text styled.Text) *Field {
	f := &Field{buffer: NewBuffer(text)}
	f.ExtendBaseWidget(f)
	return f
}

// Text returns the field's text.
func (f *Field) Text() styled.Text { return f.buffer.Text() }

// SetText changes the text without calling OnChanged.
func (f *Field) SetText(text styled.Text) {
	if text != f.Text() {
		f.buffer = NewBuffer(text)
		f.Refresh()
	}
}

func (f *Field) box() scene.Rect {
	return scene.Rect{X: 8, W: float64(f.Size().Width) - 16, H: float64(f.Size().Height)}
}

// MinSize implements fyne.CanvasObject.
func (f *Field) MinSize() fyne.Size { return fyne.NewSize(80, 34) }

// CreateRenderer implements fyne.Widget.
func (f *Field) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(ui.Well(), ui.NewPicture(f.draw)))
}

func (f *Field) draw() []scene.Item {
	style, box := ui.Style(), f.box()
	box.X -= f.buffer.scrolled(box)
	items := Highlight(style.Place(f.Text().With(styled.Serif), box, figure.Left, textSize, style.Ink), f.marked, style.Alert)
	if f.Text() == "" {
		items = append(items, style.Place(f.Prompt, box, figure.Left, figure.ProseSize, ui.Tint(style.Muted, 0xc0)))
	}
	return append(items, f.buffer.Draw(style, f.box(), f.focused))
}

// Mark points to stretches of the text.
func (f *Field) Mark(spans ...constraint.Span) {
	if !slices.Equal(spans, f.marked) {
		f.marked = spans
		f.Refresh()
	}
}

// Prompted returns an empty field with a prompt.
func Prompted(prompt styled.Text) *Field {
	f := NewField("")
	f.Prompt = prompt
	return f
}

// Compose implements [Target].
func (f *Field) Compose(change func(*Buffer)) {
	before := f.Text()
	change(f.buffer)
	f.Refresh()
	if f.OnChanged != nil && f.Text() != before {
		f.OnChanged(f.Text())
	}
}

// ToggleStyle implements [Target].
func (f *Field) ToggleStyle(style styled.Style) { f.Compose(func(b *Buffer) { b.Toggle(style) }) }

// FocusGained implements fyne.Focusable.
func (f *Field) FocusGained() {
	f.focused = true
	f.Refresh()
}

// FocusLost implements fyne.Focusable.
func (f *Field) FocusLost() {
	f.focused, f.Shift = false, false
	f.Refresh()
}

// TypedRune implements fyne.Focusable.
func (f *Field) TypedRune(r rune) { f.Compose(func(b *Buffer) { TypeRune(b, r) }) }

// TypedKey implements fyne.Focusable.
func (f *Field) TypedKey(e *fyne.KeyEvent) {
	if (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter) && f.OnSubmitted != nil {
		f.OnSubmitted()
		return
	}
	if (e.Name == fyne.KeyUp || e.Name == fyne.KeyDown) && f.List != nil {
		f.List.TypedKey(e)
		return
	}
	f.Compose(func(b *Buffer) { b.Key(e.Name, f.Shift) })
	ui.PassKey(e)
}

// TypedShortcut implements fyne.Shortcutable.
func (f *Field) TypedShortcut(s fyne.Shortcut) {
	if !ui.PassRedo(s) {
		f.Compose(func(b *Buffer) { b.Shortcut(s) })
	}
}

// Tapped implements fyne.Tappable.
func (f *Field) Tapped(e *fyne.PointEvent) { f.point(e.Position.X, f.Shift) }

// Dragged implements fyne.Draggable.
func (f *Field) Dragged(e *fyne.DragEvent) {
	if !f.dragging {
		f.dragging = true
		f.point(e.Position.X-e.Dragged.DX, false)
	}
	f.point(e.Position.X, true)
}

// DragEnd implements fyne.Draggable.
func (f *Field) DragEnd() { f.dragging = false }

func (f *Field) point(x float32, extend bool) {
	ui.Focus(f)
	f.Compose(func(b *Buffer) { b.Click(f.box(), float64(x), extend) })
}

// Cursor implements desktop.Cursorable.
func (f *Field) Cursor() desktop.Cursor { return desktop.TextCursor }
