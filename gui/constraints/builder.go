package constraints

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// builder shows a definition as menus. Each choice changes it in place, and then tells changed.
type builder struct {
	*fyne.Container
	canvas  fyne.Canvas
	changed func(formal string)
	// home takes the keyboard from a menu that a change has replaced.
	home fyne.Focusable

	set        *tableau.Set
	definition constraint.Definition
	// formal is the notation that the menus stand for.
	formal string
}

const labelWidth = 104

// starts has, for each kind of rule, its words in the menu and an example to begin from.
var starts = []struct {
	kind           constraint.Kind
	label, example string
}{
	{constraint.Ban, "Ban a sound or a sequence", "*C"},
	{constraint.Agree, "Neighbours must agree", "Agree(voice)"},
	{constraint.OCP, "Neighbours must differ (OCP)", "OCP(place)"},
	{constraint.Rise, "Sonority or another scale must rise", "Rise(sonority)"},
	{constraint.Fall, "Sonority or another scale must fall", "Fall(sonority)"},
	{constraint.Align, "Two edges must meet (Align)", "Align(Foot, L, Word, L) by Syllable"},
	{constraint.Max, "Do not delete (Max)", "Max"},
	{constraint.Dep, "Do not insert (Dep)", "Dep"},
	{constraint.Ident, "Do not change a feature (Ident)", "Ident(voice)"},
	{constraint.Linearity, "Do not reorder (Linearity)", "Linearity"},
	{constraint.NoSkipping, "Do not delete from the middle", "NoSkipping"},
	{constraint.NoIntrusion, "Do not insert into the middle", "NoIntrusion"},
	{constraint.Anchor, "Keep what is at an edge (Anchor)", "Anchor(Word, R, Word, R)"},
	{constraint.Uniformity, "Do not merge segments", "Uniformity"},
	{constraint.Integrity, "Do not split segments", "Integrity"},
}

// own returns a definition that may be changed. The built-in table reads those of the menus themselves.
func own(formal string, t *phonology.Table) (constraint.Definition, bool) {
	c, err := constraint.Parse(formal, t)
	if err != nil {
		return constraint.Definition{}, false
	}
	return c.Definition, true
}

func ownRule(formal string) constraint.Rule {
	d, _ := own(formal, phonology.IPA())
	return d.Rules[0]
}

// show follows the notation. One that has a mistake leaves the menus as they were, if they wrote it.
func (b *builder) show(set *tableau.Set, formal string) {
	same := b.set != nil && b.formal == formal && b.set.Features == set.Features
	if b.set, b.formal = set, formal; same {
		return
	}
	var ok bool
	b.definition, ok = own(formal, set.Table())
	ui.Show(b.Container, ok || formal == "")
	b.fill()
}

// act returns an action that makes a change.
func (b *builder) act(change func()) func() {
	return func() {
		change()
		b.formal = b.definition.String()
		b.fill()
		b.changed(b.formal)
		if _, gone := b.canvas.Focused().(*ui.Button); gone {
			ui.Focus(b.home)
		}
	}
}

func (b *builder) item(label string, change func()) *fyne.MenuItem {
	return fyne.NewMenuItem(label, b.act(change))
}

func menu(label styled.Text, items ...*fyne.MenuItem) *ui.Button {
	return ui.NewMenuButton(label, func() []*fyne.MenuItem { return items })
}

func (b *builder) line(label styled.Text, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return ui.Beside(label, labelWidth, ui.Flow(5, controls...))
}

// kinds returns a menu's items that each start a rule.
func (b *builder) kinds(take func(constraint.Rule)) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, start := range starts {
		if start.kind == constraint.Max {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		items = append(items, b.item(start.label, func() { take(ownRule(start.example)) }))
	}
	return items
}

func (b *builder) fill() {
	d := &b.definition
	if len(d.Rules) == 0 {
		ui.Fill(b.Container, b.line("Or build it", menu("Choose what it asks for", b.kinds(func(r constraint.Rule) { d.Rules = []constraint.Rule{r} })...)))
		return
	}
	var lines []fyne.CanvasObject
	for i := range d.Rules {
		var remove func()
		if len(d.Rules) > 1 {
			remove = func() { d.Rules = slices.Delete(d.Rules, i, i+1) }
		}
		lines = append(lines, b.rule(styled.Agree(i+1, "Rule", "And also"), &d.Rules[i], remove)...)
	}
	for m := range d.And {
		for i := range d.And[m] {
			lines = append(lines, b.rule(styled.Agree(i+1, "Conjoined with", "And also"), &d.And[m][i], func() {
				if d.And[m] = slices.Delete(d.And[m], i, i+1); len(d.And[m]) == 0 {
					d.And = slices.Delete(d.And, m, m+1)
				}
			})...)
		}
	}
	if len(d.And) > 0 {
		lines = append(lines, ui.Rule(), b.line("In the same", b.domain(&d.Per, "word", constraint.Domains[:5]...)))
	}
	if len(d.For) > 0 {
		morphemes := styled.Literal("/" + strings.Join(d.For, "/, /") + "/").With(styled.Serif)
		lines = append(lines, b.line("Only for", ui.NewButton(morphemes, b.askMorphemes), ui.NewAction("Remove", b.act(func() { d.For = nil }))))
	}
	lines = append(lines, b.line("Combine",
		menu("Add a rule", b.kinds(func(r constraint.Rule) { d.Rules = append(d.Rules, r) })...),
		ui.NewMenuButton("Conjoin with", b.conjuncts),
		ui.NewButton("Index to morphemes…", b.askMorphemes)))
	ui.Fill(b.Container, lines[1:]...)
}

// conjuncts offers the set's own constraints, and new rules.
func (b *builder) conjuncts() []*fyne.MenuItem {
	conjoin := func(members ...[]constraint.Rule) {
		if b.definition.And = append(b.definition.And, members...); b.definition.Per == "" {
			b.definition.Per = constraint.Segment
		}
	}
	var items []*fyne.MenuItem
	for _, c := range b.set.Constraints {
		if other, ok := own(c.Formal, b.set.Table()); ok && c.Name != "" && other.For == nil {
			items = append(items, b.item(c.Name.String(), func() { conjoin(append([][]constraint.Rule{other.Rules}, other.And...)...) }))
		}
	}
	return append(items, ui.Submenu("A new rule", b.kinds(func(r constraint.Rule) { conjoin([]constraint.Rule{r}) })...))
}

func (b *builder) askMorphemes() {
	field := notation.NewField(styled.Literal(strings.Join(b.definition.For, ", ")))
	d := ui.NewDialog(b.canvas, "Index the constraint to morphemes", 520, 0, ui.Column(8,
		ui.Prose("It will count only violations that involve these morphemes. Spell them as in the inputs, where hyphens part them, and put commas between."), field))
	field.OnSubmitted = d.Accept("OK", func() error {
		b.act(func() {
			b.definition.For = strings.FieldsFunc(field.Text().String(), func(r rune) bool { return strings.ContainsRune(", /", r) })
		})()
		return nil
	}).OnTap
	d.Show(field)
}

// rule returns the lines of one rule, under a hairline.
func (b *builder) rule(label styled.Text, r *constraint.Rule, remove func()) []fyne.CanvasObject {
	uses, head := r.Kind.Uses(), []fyne.CanvasObject{}
	for _, start := range starts {
		if start.kind == r.Kind {
			head = append(head, menu(styled.Text(start.label), b.kinds(func(next constraint.Rule) { *r = next })...))
		}
	}
	if uses.Classes != 0 {
		head = append(head, menu("Narrow it", b.narrowings(r)...))
	}
	if remove != nil {
		head = append(head, ui.NewAction("Remove", b.act(remove)))
	}
	lines := []fyne.CanvasObject{ui.Rule(), b.line(label, head...)}
	add := func(shown bool, label styled.Text, controls ...fyne.CanvasObject) {
		if shown {
			lines = append(lines, b.line(label, controls...))
		}
	}
	add(uses.Edges, "This edge", b.side(&r.Edge.Side), ui.Label("of every"), b.domain(&r.Edge.Of, "", constraint.Domains...))
	add(uses.Edges, "Must be at", b.side(&r.To.Side), ui.Label("of a"), b.domain(&r.To.Of, "", constraint.Domains...))
	add(r.Kind == constraint.Align, "Count", b.domain(&r.Unit, "once, however far", constraint.Domains[:3]...))
	add(uses.Features, "Features", b.features(r)...)
	add(uses.By, "By at least", b.step(&r.By))
	if uses.Classes != 0 {
		add(true, styled.Agree(uses.Classes, "Of", "Sounds"), b.target(r)...)
		add(r.Before != nil, "Preceded by", b.sequence(&r.Before)...)
		add(r.After != nil, "Followed by", b.sequence(&r.After)...)
		add(true, "Where", b.positions(&r.In))
		add(r.Within != "", "Within one", b.domain(&r.Within, "no limit", constraint.Domains[1:7]...))
	}
	if r.Tier != nil {
		add(true, "Seeing only", menu(words(constraint.Element{Class: *r.Tier}),
			append(b.classes(*r.Tier, func(c constraint.Class) { r.Tier = &c }), b.item("Remove", func() { r.Tier = nil }))...))
	}
	return lines
}

func (b *builder) narrowings(r *constraint.Rule) []*fyne.MenuItem {
	return []*fyne.MenuItem{
		ui.Submenu("Only after", b.elements(constraint.Class{}, func(e constraint.Element) { r.Before = slices.Insert(r.Before, 0, e) })...),
		ui.Submenu("Only before", b.elements(constraint.Class{}, func(e constraint.Element) { r.After = append(r.After, e) })...),
		ui.Submenu("On a tier, seeing only", b.classes(constraint.Class{}, func(c constraint.Class) { r.Tier = &c })...),
		ui.Submenu("Within one", b.domains(&r.Within, constraint.Domains[1:7])...),
	}
}

// target shows what is banned, or the one or two segments that are compared.
func (b *builder) target(r *constraint.Rule) []fyne.CanvasObject {
	n := r.Kind.Uses().Classes
	if n < 0 || len(r.Target) > n {
		return b.sequence(&r.Target)
	}
	target := slices.Clone(r.Target)
	for len(target) < n {
		target = append(target, constraint.Element{})
		if len(r.Target) > 0 {
			target[len(target)-1] = r.Target[0]
		}
	}
	var controls []fyne.CanvasObject
	for i, e := range target {
		if i > 0 {
			controls = append(controls, ui.Label("then"))
		}
		controls = append(controls, menu(words(e), b.classes(e.Class, func(c constraint.Class) {
			target[i].Class = c
			r.Target = target
		})...))
	}
	return controls
}

func (b *builder) sequence(list *[]constraint.Element) []fyne.CanvasObject {
	var controls []fyne.CanvasObject
	for i, e := range *list {
		items := b.elements(e.Class, func(e constraint.Element) { (*list)[i] = e })
		controls = append(controls, menu(words(e), append(items, fyne.NewMenuItemSeparator(),
			b.item("Put a segment before this", func() { *list = slices.Insert(*list, i, constraint.Element{}) }),
			b.item("Remove", func() {
				if *list = slices.Delete(*list, i, i+1); len(*list) == 0 {
					*list = nil
				}
			}))...))
	}
	return append(controls, menu("+ then", b.elements(constraint.Class{}, func(e constraint.Element) { *list = append(*list, e) })...))
}

func (b *builder) features(r *constraint.Rule) []fyne.CanvasObject {
	choices := func(take func(name string)) []*fyne.MenuItem {
		return featureItems(b.set.Table(), r.Kind.Uses().By, func(name string) { b.act(func() { take(name) })() })
	}
	var controls []fyne.CanvasObject
	for i, f := range r.Features {
		items := choices(func(name string) { r.Features[i].Name = name })
		if !r.Kind.Uses().By {
			var values []*fyne.MenuItem
			for _, v := range [][2]string{{"", "Either value"}, {"+", "Only +" + f.Name}, {"-", "Only −" + f.Name}} {
				values = append(values, ui.Checked(v[1], f.Value == v[0], b.act(func() { r.Features[i].Value = v[0] })))
			}
			items = append(items, fyne.NewMenuItemSeparator(), ui.Submenu("Value", values...))
		}
		if len(r.Features) > 1 || r.Kind == constraint.OCP || r.Kind == constraint.Ident {
			items = append(items, b.item("Remove", func() { r.Features = slices.Delete(r.Features, i, i+1) }))
		}
		controls = append(controls, menu(styled.Literal(f.String()), items...))
	}
	if r.Kind.Uses().By && controls != nil {
		return controls
	}
	return append(controls, menu("+ feature", choices(func(name string) { r.Features = append(r.Features, constraint.Feature{Name: name}) })...))
}

// featureItems lists a table's features, or just its scales, with all but the first dozen in submenus.
func featureItems(t *phonology.Table, scales bool, take func(name string)) []*fyne.MenuItem {
	const page = 12
	var items []*fyne.MenuItem
	for _, group := range []string{"place", "laryngeal", "height"} {
		if !scales && t.Feature(group) < 0 && t.Group(group) != nil {
			items = append(items, fyne.NewMenuItem(group, func() { take(group) }))
		}
	}
	for _, f := range t.Features {
		if f.Scale || !scales {
			items = append(items, fyne.NewMenuItem(f.Name, func() { take(featureName(f)) }))
		}
	}
	first := slices.Clone(items[:min(len(items), page)])
	for rest := range slices.Chunk(items[len(first):], page) {
		first = append(first, ui.Submenu(rest[0].Label+" … "+rest[len(rest)-1].Label, rest...))
	}
	return first
}

// featureName writes a feature as one word, as the notation needs.
func featureName(f phonology.Feature) string { return strings.Join(strings.Fields(f.Name), "") }

func (b *builder) step(by *int) fyne.CanvasObject {
	var items []*fyne.MenuItem
	for n := range 6 {
		items = append(items, ui.Checked(strconv.Itoa(n), n == *by, b.act(func() { *by = n })))
	}
	return menu(styled.Count(*by, "step"), items...)
}

func (b *builder) positions(in *constraint.Position) fyne.CanvasObject {
	items := []*fyne.MenuItem{ui.Checked("anywhere", *in == 0, b.act(func() { *in = 0 }))}
	for _, p := range constraint.Positions {
		items = append(items, ui.Checked(p.Words()[0], in.Has(p), b.act(func() { *in ^= p })))
	}
	if *in == 0 {
		return menu("anywhere", items...)
	}
	return menu(styled.Literal(strings.Join(in.Words(), ", ")), items...)
}

func (b *builder) side(side *constraint.Side) fyne.CanvasObject {
	label := styled.Text("the left")
	if *side == constraint.Right {
		label = "the right"
	}
	return menu(label, b.item("the left", func() { *side = constraint.Left }), b.item("the right", func() { *side = constraint.Right }))
}

func domainWords(d constraint.Domain) string {
	switch d {
	case constraint.Stress:
		return "stressed syllable"
	case constraint.MainStress:
		return "main stress"
	case constraint.MainFoot:
		return "main foot"
	}
	return strings.ToLower(string(d))
}

func (b *builder) domains(chosen *constraint.Domain, among []constraint.Domain) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, d := range among {
		items = append(items, ui.Checked(domainWords(d), d == *chosen, b.act(func() { *chosen = d })))
	}
	return items
}

// domain is a menu of domains. With words for none, it offers that too.
func (b *builder) domain(chosen *constraint.Domain, none string, among ...constraint.Domain) fyne.CanvasObject {
	label, items := domainWords(*chosen), b.domains(chosen, among)
	if none != "" && !slices.ContainsFunc(items, func(item *fyne.MenuItem) bool { return item.Label == none }) {
		items = append(items, b.item(none, func() { *chosen = "" }))
	}
	if label == "" {
		label = none
	}
	return menu(styled.Text(label), items...)
}
