package features

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/bits-and-blooms/bitset"

	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// chart goes both ways between some segments and the features that describe them.
type chart struct {
	desk   *desk.Desk
	scroll *container.Scroll
	// table is whole, or the part of it that the inventory lists.
	whole, table *phonology.Table
	// hover is told of the segment under the pointer.
	hover func(phonology.Segment)

	inventory, segments, class *notation.Field
	// lead is the field that the other follows.
	lead          *notation.Field
	verdict, more *ui.Text
	keys, actions *fyne.Container
	picked        []phonology.Segment
	describing    ui.Latest
}

// mostKeys is how many segments the chart shows. The fields take them all.
const mostKeys = 400

func newChart(d *desk.Desk, keep func([]phonology.Segment), hover func(phonology.Segment)) *chart {
	c := &chart{
		desk: d, hover: hover, verdict: ui.Prose("").Sized(15), more: ui.Hint(""), keys: ui.Flow(3),
		segments: notation.Prompted("click them below, or type p t k"), class: notation.Prompted("or type features, such as -son, +voice"),
	}
	for _, f := range []*notation.Field{c.segments, c.class} {
		f.OnChanged = func(styled.Text) { c.lead = f; c.follow() }
	}
	c.lead, c.inventory = c.segments, notation.Prompted("the whole table, or type one language’s segments")
	c.inventory.OnChanged = func(styled.Text) { c.narrow() }
	inventories := ui.NewMenuButton("Choose", func() []*fyne.MenuItem {
		use := func(label string, segments func() []phonology.Segment) *fyne.MenuItem {
			return fyne.NewMenuItem(label, func() { c.inventory.SetText(spell(segments())); c.narrow() })
		}
		return []*fyne.MenuItem{
			use("The whole table", func() []phonology.Segment { return nil }),
			use("The segments that are picked", func() []phonology.Segment { return c.picked }),
			use("The segments in this project’s tableaux", c.inTableaux),
			use("English", func() []phonology.Segment { return c.known(strings.Fields(english)...) }),
		}
	})
	c.actions = ui.Row(5, ui.NewButton("Clear", func() { c.pick(nil) }), ui.NewButton("Keep only these in the table", func() {
		picked := c.picked
		c.pick(nil)
		keep(picked)
	}))
	c.scroll = container.NewVScroll(ui.Pad(2, ui.Margin, ui.Column(8,
		ui.Beside("Inventory", 80, ui.Frame(nil, nil, nil, ui.Row(0, ui.Wide(6, ui.Strut(0)), inventories), c.inventory)),
		ui.Beside("Segments", 80, c.segments), ui.Beside("Features", 80, c.class),
		container.NewStack(ui.Strut(48), c.verdict), c.keys, c.more, c.actions)))
	return c
}

func (c *chart) show(t *phonology.Table) {
	if t != c.whole {
		c.whole = t
		c.narrow()
	}
}

const english = "p b t d k ɡ t͡ʃ d͡ʒ f v θ ð s z ʃ ʒ h m n ŋ l ɹ j w i ɪ e ɛ æ ə ʌ ɑ ɔ o ʊ u"

// known returns the segments of those forms that the table can read, each once.
func (c *chart) known(forms ...string) []phonology.Segment {
	var all []phonology.Segment
	for _, form := range forms {
		segments, _ := c.whole.Split(form)
		all = append(all, segments...)
	}
	return distinct(c.whole, all)
}

func distinct(t *phonology.Table, segments []phonology.Segment) []phonology.Segment {
	return slices.DeleteFunc(t.Select(segments).Segments, func(s phonology.Segment) bool { return s.Mark })
}

func (c *chart) inTableaux() []phonology.Segment {
	const enough = 5000
	var forms []string
	for _, t := range c.desk.History.Current().Tableaux {
		for _, in := range t.Set.Inputs {
			forms = append(forms, in.Form.String())
			for _, candidate := range in.Candidates[:min(len(in.Candidates), max(enough-len(forms), 0))] {
				forms = append(forms, candidate.Form.String())
			}
		}
	}
	return c.known(forms...)
}

// narrow shows the segments of the inventory.
func (c *chart) narrow() {
	t := c.whole
	if listed := c.known(strings.Fields(strings.ReplaceAll(c.inventory.Text().String(), ",", " "))...); len(listed) > 0 {
		t = t.Select(listed)
	}
	shown := t.Segments[:min(len(t.Segments), mostKeys)]
	if c.table == nil || !slices.EqualFunc(c.table.Segments, t.Segments, func(a, b phonology.Segment) bool { return a.Symbol == b.Symbol }) {
		keys := make([]fyne.CanvasObject, len(shown))
		for i, s := range shown {
			key := ui.NewKey(symbols([]phonology.Segment{s}), func() { c.toggle(c.table.Segments[i]) })
			key.OnHover = func(over bool) {
				if over && i < len(c.table.Segments) {
					c.hover(c.table.Segments[i])
				}
			}
			keys[i] = key
		}
		ui.Fill(c.keys, keys...)
	}
	c.table = t
	c.more.SetText("The other " + styled.Count(len(t.Segments)-len(shown), "segment") + " can be typed.")
	ui.Show(c.more, len(shown) < len(t.Segments))
	c.follow()
}

func (c *chart) toggle(s phonology.Segment) {
	others := slices.DeleteFunc(slices.Clone(c.picked), func(own phonology.Segment) bool { return own.Key == s.Key })
	if len(others) == len(c.picked) {
		others = append(others, s)
	}
	c.pick(others)
}

func spell(segments []phonology.Segment) styled.Text {
	spelled := make([]string, len(segments))
	for i, s := range segments {
		spelled[i] = s.Symbol
	}
	return styled.Literal(strings.Join(spelled, " "))
}

func (c *chart) pick(segments []phonology.Segment) {
	c.lead = c.segments
	c.segments.SetText(spell(segments))
	c.follow()
}

// follow fills in one field from the other.
func (c *chart) follow() {
	c.describing.Stop()
	t, text := c.table, strings.TrimSpace(c.lead.Text().String())
	var err error
	switch c.picked = nil; {
	case text == "":
		c.segments.SetText("")
		c.class.SetText("")
		c.say("Pick some segments to see the fewest features that describe them, or type features to see their segments.")
	case c.lead == c.class:
		var class phonology.Class
		if class, err = t.ParseClass(text); err == nil {
			c.picked = slices.DeleteFunc(slices.Clone(t.Segments), func(s phonology.Segment) bool { return !class.Matches(s) })
			c.say(ui.Bold(styled.Literal(t.Format(class))) + " has " + styled.Count(len(c.picked), "segment") + " in this inventory.")
		}
		c.segments.SetText(spell(c.picked))
	default:
		var typed []phonology.Segment
		typed, err = c.whole.Split(strings.ReplaceAll(text, ",", " "))
		if c.picked = distinct(t, typed); err == nil {
			c.describe(t, c.picked)
		}
	}
	if err != nil {
		c.say(ui.Sentence(err))
	}
}

func (c *chart) describe(t *phonology.Table, picked []phonology.Segment) {
	c.describing.Run(c.desk.Background, func(ctx context.Context) {
		found := find(t, picked)
		c.desk.Deliver(ctx, func() {
			c.class.SetText(styled.Literal(found.class))
			c.say(found.sentence())
		})
	})
}

// say shows a verdict, with the keys of the picked segments pressed.
func (c *chart) say(verdict styled.Text) {
	c.verdict.SetText(verdict)
	picked := c.table.Select(c.picked)
	for i, key := range c.keys.Objects {
		key.(*ui.Button).SetChosen(picked.Index(c.table.Segments[i].Symbol) >= 0)
	}
	ui.Show(c.actions, len(c.picked) > 0)
	ui.Reflow(c.scroll.Content)
}

// finding is the smallest natural class that holds some segments.
type finding struct {
	class string
	// intruders are its other members.
	intruders  []phonology.Segment
	complement bool
}

func find(t *phonology.Table, picked []phonology.Segment) finding {
	t = t.Select(slices.Concat(t.Segments, picked)) // some may have diacritics, and no row
	members := bitset.New(uint(len(t.Segments)))
	for _, s := range picked {
		members.Set(uint(t.Index(s.Symbol)))
	}
	class, _ := t.Describe(members)
	found := finding{class: t.Format(class), complement: class.Complement}
	for i := range t.Members(class).Difference(members).EachSet() {
		found.intruders = append(found.intruders, t.Segments[i])
	}
	return found
}

func (f finding) sentence() styled.Text {
	class := styled.Literal(f.class)
	switch {
	case f.intruders != nil:
		return ui.Bold("Not a natural class") + " in this inventory. The smallest that holds them, " + class + ", also has " + symbols(f.intruders) + "."
	case f.complement:
		return ui.Bold("The complement of a natural class:") + " every segment but " + styled.Literal(strings.Replace(f.class, "^", "", 1)) + "."
	}
	return ui.Bold("A natural class:") + " " + class + ". No fewer features pick out just these."
}

// symbols lists the first segments, and counts the rest.
func symbols(segments []phonology.Segment) styled.Text {
	const most = 14
	text := spell(segments[:min(len(segments), most)]).With(styled.Serif)
	if len(segments) > most {
		text += " and " + styled.Integer(len(segments)-most) + " more"
	}
	return text
}
