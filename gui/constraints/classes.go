package constraints

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// The classes that the menus offer by name, in the notation.
var (
	mainClasses = []string{"X", "C", "V", "σ"}
	consonants  = []string{"[-son]", "[-son, +voice]", "[-son, -voice]", "[-son, -cont]", "[-son, +cont]", "[C +son]", "N", "G", "[C +labial]", "[C +coronal]", "[C +dorsal]"}
	vowels      = []string{"[V +high]", "[V -high, -low]", "[V +low]", "[V +front]", "[V +back]", "[V +round]", "[V +nasal]", "[V +long]"}
	edges       = []constraint.Edge{
		{Of: constraint.Word}, {Of: constraint.Morpheme}, {Of: constraint.Syllable},
		{Of: constraint.Syllable, Side: constraint.Left}, {Of: constraint.Syllable, Side: constraint.Right},
		{Of: constraint.Foot, Side: constraint.Left}, {Of: constraint.Foot, Side: constraint.Right},
	}
)

func words(e constraint.Element) styled.Text { return styled.Literal(e.Words()) }

// classes returns a menu's items that choose a class in place of another.
func (b *builder) classes(now constraint.Class, take func(constraint.Class)) []*fyne.MenuItem {
	named := func(list []string) []*fyne.MenuItem {
		var items []*fyne.MenuItem
		for _, class := range list {
			if d, ok := own("*"+class, b.set.Table()); ok { // a table of one's own may lack the features
				e := d.Rules[0].Target[0]
				items = append(items, b.item(e.Words(), func() { take(e.Class) }))
			}
		}
		return items
	}
	items := named(mainClasses)
	if some := named(consonants); some != nil {
		items = append(items, ui.Submenu("a kind of consonant", some...))
	}
	if some := named(vowels); some != nil {
		items = append(items, ui.Submenu("a kind of vowel", some...))
	}
	return append(items, fyne.NewMenuItem("By features, segments or position…", func() {
		askClass(b.canvas, b.set.Table(), now, func(c constraint.Class) { b.act(func() { take(c) })() })
	}))
}

// elements is [builder.classes] with edges too.
func (b *builder) elements(now constraint.Class, take func(constraint.Element)) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, edge := range edges {
		e := constraint.Element{Edge: edge}
		items = append(items, b.item(e.Words(), func() { take(e) }))
	}
	classes := b.classes(now, func(c constraint.Class) { take(constraint.Element{Class: c}) })
	return slices.Insert(classes, len(classes)-1, ui.Submenu("an edge", items...))
}

// classForm is the dialog in which a class is put together, and its members are seen.
type classForm struct {
	table   *phonology.Table
	class   constraint.Class
	members *ui.Text
	dialog  *ui.Dialog
}

func askClass(canvas fyne.Canvas, t *phonology.Table, class constraint.Class, take func(constraint.Class)) {
	class.Features = slices.Clone(class.Features)
	f := &classForm{table: t, class: class, members: ui.Prose("").Sized(16)}
	features, positions := ui.Flow(4), ui.Flow(4)
	for i := range t.Features {
		features.Add(f.feature(i))
	}
	for _, p := range constraint.Positions {
		b := ui.NewButton(styled.Text(p.Words()[0]), nil)
		b.SetChosen(class.At.Has(p))
		b.OnTap = func() {
			f.class.At ^= p
			b.SetChosen(f.class.At.Has(p))
			f.follow()
		}
		positions.Add(b)
	}
	letters, labels := append([]string{""}, constraint.Letters...), []string{}
	for _, letter := range letters {
		labels = append(labels, constraint.Element{Class: constraint.Class{Letter: letter}}.Words())
	}
	letter := ui.NewChoice(labels, slices.Index(letters, class.Letter), func(i int) { f.class.Letter = letters[i]; f.follow() })
	segments := notation.Prompted("or just these segments, such as p t k")
	segments.SetText(styled.Literal(strings.Join(class.Segments, " ")))
	segments.OnChanged = func(text styled.Text) {
		f.class.Segments = strings.Fields(strings.ReplaceAll(text.String(), ",", " "))
		f.follow()
	}
	not := ui.NewCheck("All others instead", class.Not, func(on bool) { f.class.Not = on; f.follow() })
	form := ui.Column(7, ui.Frame(nil, nil, ui.Row(0, letter.Button), not, ui.Pad(0, 8, segments)),
		ui.Strut(2), ui.Caption("Features: click once for plus, twice for minus"), features, ui.Strut(2), ui.Caption("Position"), positions)
	f.dialog = ui.NewDialog(canvas, "Choose a class of sounds", 900, 560,
		ui.Frame(nil, ui.Column(8, ui.Rule(), f.members), nil, nil, container.NewVScroll(form)))
	segments.OnSubmitted = f.dialog.Accept("OK", func() error {
		_, err := f.banned(f.class)
		if err == nil {
			take(f.class)
		}
		return err
	}).OnTap
	f.follow()
	f.dialog.Show(segments)
}

// feature returns a button that goes through a feature's values.
func (f *classForm) feature(i int) *ui.Button {
	feature, values := f.table.Features[i], []string{"", "+", "-"}
	at := func() int {
		return slices.IndexFunc(f.class.Features, func(own constraint.Feature) bool { return f.table.Feature(own.Name) == i })
	}
	b := ui.NewButton("", nil)
	label := func() (value string) {
		if b.SetChosen(false); at() >= 0 {
			value = f.class.Features[at()].Value
		}
		b.Label.SetText(styled.Literal(strings.Replace(constraint.Feature{Name: feature.Name, Value: value}.String(), "-", "−", 1)))
		b.SetChosen(value != "")
		return value
	}
	set := func(value string) {
		if at := at(); at >= 0 {
			f.class.Features = slices.Delete(f.class.Features, at, at+1)
		}
		if value != "" {
			f.class.Features = append(f.class.Features, constraint.Feature{Name: featureName(feature), Value: value})
		}
		label()
		f.follow()
	}
	b.OnTap = func() { set(values[(slices.Index(values, label())+1)%len(values)]) }
	if feature.Scale {
		b.OnTap = func() { ui.DropMenu(b, f.scaleItems(i, set)) }
	}
	label()
	return b
}

func (f *classForm) scaleItems(feature int, set func(value string)) []*fyne.MenuItem {
	var steps []phonology.Value
	for _, s := range f.table.Segments {
		if v := s.Values[feature]; v != phonology.Unspecified && !slices.Contains(steps, v) {
			steps = append(steps, v)
		}
	}
	slices.Sort(steps)
	items := []*fyne.MenuItem{fyne.NewMenuItem("any", func() { set("") })}
	for _, relation := range [][2]string{{"=", "exactly"}, {">", "above"}, {"<", "below"}} {
		var numbers []*fyne.MenuItem
		for _, step := range steps {
			number := strconv.FormatFloat(float64(step), 'f', -1, 64)
			numbers = append(numbers, fyne.NewMenuItem(number, func() { set(relation[0] + number) }))
		}
		items = append(items, ui.Submenu(relation[1], numbers...))
	}
	return items
}

func (f *classForm) banned(class constraint.Class) (*constraint.Constraint, error) {
	return constraint.Parse("*"+class.String(), f.table)
}

// follow lists the segments that are in the class, wherever they stand.
func (f *classForm) follow() {
	const most = 60
	text, anywhere := ui.Bold(words(constraint.Element{Class: f.class})), f.class
	anywhere.At = 0
	rule, err := f.banned(anywhere)
	if err == nil && f.class.Letter != constraint.Sigma && (!f.class.Not || f.class.At == 0) {
		var members []styled.Text
		for _, s := range f.table.Segments {
			if in, err := constraint.ReadInput(s.Symbol, f.table); err == nil && rule.Count(in.Form) > 0 {
				members = append(members, styled.Form(s.Symbol))
			}
		}
		switch {
		case members == nil:
			text += ": no segment in the feature table, unless it has a diacritic."
		case len(members) > most:
			text += ": " + styled.Join(members[:most], " ") + " and " + styled.Integer(len(members)-most) + " more"
		default:
			text += ": " + styled.Join(members, " ")
		}
	}
	f.members.SetText(text)
	f.dialog.Complain(err)
}
