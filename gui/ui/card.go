package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// The side panel, and the room inside one of its cards.
const (
	PanelWidth = 316
	CardRoom   = PanelWidth - 4*12 - 2
)

// Card is a captioned box of the side panel.
type Card struct {
	*fyne.Container
	Caption *Text
	Body    *fyne.Container
	edge    *Patch
}

// NewCard returns a card, without a caption if that is empty.
func NewCard(caption string, objects ...fyne.CanvasObject) *Card {
	c := &Card{Caption: Caption(caption), Body: Column(7, objects...), edge: newPatch(noColor, noColor, 2)}
	Show(c.Caption, caption != "")
	box := container.NewStack(newPatch(Paper, Faint, 8), Frame(nil, nil, Wide(4, Pad(3, 0, c.edge)), nil, nil), Pad(10, 12, c.Body))
	c.Container = Column(4, c.Caption, box)
	return c
}

// SetEdge colours the card's left edge; an empty name clears it.
func (c *Card) SetEdge(color fyne.ThemeColorName) {
	if c.edge.fill = color; color == "" {
		c.edge.fill = noColor
	}
	c.edge.Refresh()
}

// SetCaption changes the caption.
func (c *Card) SetCaption(caption string) { c.Caption.SetText(Caption(caption).Text) }

// Set replaces what the card holds, and hides the card if that is nothing.
func (c *Card) Set(objects ...fyne.CanvasObject) {
	Fill(c.Body, objects...)
	Show(c.Container, len(objects) > 0)
}

// SidePanel returns the scrolling panel on the right of a view.
func SidePanel(cards ...*Card) *container.Scroll {
	list := Column(14)
	for _, c := range cards {
		list.Add(c.Container)
	}
	return container.NewVScroll(Pad(14, 12, list))
}
