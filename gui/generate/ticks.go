package generate

import (
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/ot/generation"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// ticks is the form that says what the generator may do.
type ticks struct {
	*fyne.Container
	delete, insert, change, swap, syllabify, feet, mainStress *widget.Check
	inserted, changed, inventory                              *notation.Field
	margin, most                                              *ui.Choice
	// limits are the choices of most.
	limits []int
}

func newTicks(s generation.Settings, changed func()) *ticks {
	tick := func(label string, on bool) *widget.Check { return ui.NewCheck(label, on, func(bool) { changed() }) }
	t := &ticks{
		delete: tick("Delete segments", s.Delete), insert: tick("Insert", len(s.Insert) > 0), change: tick("Change", len(s.Change) > 0),
		swap: tick("Swap neighbours", s.Swap), syllabify: tick("Syllabify", s.Syllabify),
		feet: tick("Build feet and assign stress", s.Feet), mainStress: tick("With one main stress", s.MainStress),
	}
	field := func(prompt styled.Text, items []string, separator string, check *widget.Check) *notation.Field {
		f := notation.Prompted(prompt)
		f.SetText(styled.Literal(strings.Join(items, separator)))
		f.OnChanged = func(text styled.Text) {
			if check != nil {
				check.SetChecked(text != "")
			}
			changed()
		}
		return f
	}
	t.inserted = field(`segments; \@ types ə`, s.Insert, " ", t.insert)
	t.changed = field("voice, place or any", s.Change, ", ", t.change)
	t.inventory = field("any segment, or list them", s.Inventory, " ", nil)
	for check, start := range map[*widget.Check]struct {
		field *notation.Field
		text  styled.Text
	}{t.insert: {t.inserted, "ə"}, t.change: {t.changed, "voice"}} {
		check.OnChanged = func(on bool) {
			if on && start.field.Text() == "" {
				start.field.SetText(start.text)
			}
			changed()
		}
	}
	margins := []string{"as the input needs"}
	for n := 1; n <= generation.MaxMargin; n++ {
		margins = append(margins, "("+strings.Repeat("C", n)+")V("+strings.Repeat("C", n)+")")
	}
	t.margin = ui.NewChoice(margins, s.Margin, func(int) { t.syllabify.SetChecked(true); changed() })
	t.limits = []int{0, 1, 2, 3, 4, 5, 6}
	if s.MostChanges >= len(t.limits) {
		t.limits = append(t.limits, s.MostChanges)
	}
	limits := []string{"no limit"}
	for _, n := range t.limits[1:] {
		limits = append(limits, strconv.Itoa(n))
	}
	t.most = ui.NewChoice(limits, min(s.MostChanges, len(limits)-1), func(int) { changed() })
	const indent = 104
	beside := func(check *widget.Check, control fyne.CanvasObject) fyne.CanvasObject {
		return ui.Frame(nil, nil, ui.Wide(indent, check), nil, control)
	}
	under := func(o fyne.CanvasObject) fyne.CanvasObject {
		return ui.Frame(nil, nil, ui.Wide(26, ui.Strut(0)), nil, o)
	}
	t.Container = ui.Column(5, ui.Caption("The generator may"),
		t.delete, beside(t.insert, t.inserted), beside(t.change, t.changed), under(ui.Beside("into", indent-26, t.inventory)),
		t.swap, beside(t.syllabify, ui.Row(0, t.margin.Button)), t.feet, under(t.mainStress),
		ui.Strut(4), ui.Beside("Most changes", indent, ui.Row(0, t.most.Button)),
		ui.Hint("With no limit, the search covers all of the infinitely many candidates."))
	return t
}

// items splits a list at commas and spaces.
func items(text styled.Text) []string {
	return strings.Fields(strings.ReplaceAll(text.String(), ",", " "))
}

func (t *ticks) settings() (generation.Settings, error) {
	s := generation.Settings{
		Delete: t.delete.Checked, Swap: t.swap.Checked, Syllabify: t.syllabify.Checked, Margin: t.margin.Chosen,
		Feet: t.feet.Checked || t.mainStress.Checked, MainStress: t.mainStress.Checked, MostChanges: t.limits[t.most.Chosen],
	}
	if t.insert.Checked {
		if s.Insert = items(t.inserted.Text()); len(s.Insert) == 0 {
			return s, errors.New("type the segments that may be inserted, with spaces between them")
		}
	}
	if t.change.Checked {
		if s.Change, s.Inventory = items(t.changed.Text()), items(t.inventory.Text()); len(s.Change) == 0 {
			return s, errors.New("type the features that may change, such as voice or place, or the word any")
		}
	}
	if s.IsZero() {
		return s, errors.New("tick something that the generator may do")
	}
	return s, nil
}
