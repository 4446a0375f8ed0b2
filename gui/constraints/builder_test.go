package constraints

import (
	"math/rand/v2"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/gui/ui"
)

func newTestBuilder(t *testing.T) *builder {
	test.NewTempApp(t).Settings().SetTheme(ui.Theme{Prefs: ui.Preferences()})
	return &builder{Container: ui.Column(0), canvas: test.NewCanvas(), changed: func(string) {}}
}

func TestTheMenusOfferEveryKindOfRule(t *testing.T) {
	for i, kind := range constraint.Kinds {
		if starts[i].kind != kind || ownRule(starts[i].example).Kind != kind {
			t.Errorf("%s has no example to start from", kind)
		}
	}
}

func leaves(items []*fyne.MenuItem) (all []*fyne.MenuItem) {
	for _, item := range items {
		if item.ChildMenu != nil {
			all = append(all, leaves(item.ChildMenu.Items)...)
		} else if item.Action != nil && !strings.HasSuffix(item.Label, "…") {
			all = append(all, item)
		}
	}
	return all
}

func TestEveryLibraryConstraintCanBeNarrowedFromMenus(t *testing.T) {
	b, random := newTestBuilder(t), rand.New(rand.NewPCG(1, 2))
	for _, entry := range constraint.Library() {
		b.show(&tableau.Set{}, entry.Notation)
		if len(b.Objects) < 2 || !b.Visible() {
			t.Errorf("%s has no menus", entry.Name)
		}
		if r := &b.definition.Rules[0]; r.Kind.Uses().Classes != 0 {
			items := leaves(b.narrowings(r))
			item := items[random.IntN(len(items))]
			item.Action()
			// Mixing syllables with segments is the one mistake that these menus allow, and it is explained.
			if _, err := constraint.Parse(b.formal, b.set.Table()); err != nil && !strings.Contains(err.Error(), "not both") {
				t.Errorf("%s, narrowed by “%s”, gives %s", entry.Name, item.Label, b.formal)
			}
		}
	}
}
