package project

import (
	"fmt"
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/document/featuretable"
	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
)

// WithFeatures returns the project with a constraint set going by a features document, or by the built-in table if that is 0.
// The tableaux keep their marks until [Project.Recounted].
func (p *Project) WithFeatures(constraintSet, features tableau.ID) *Project {
	at := index(p.ConstraintSets, constraintSet)
	if at < 0 || p.ConstraintSets[at].Features == features {
		return p
	}
	next := p.clone()
	next.ConstraintSets[at].Features = features
	return next
}

// tableOf returns the sound part of a features document's table, or nil if there is no such document.
func (p *Project) tableOf(features tableau.ID) *phonology.Table {
	d := p.FindDocument(features)
	if d == nil {
		return nil
	}
	t, _ := featuretable.Read(d)
	return t
}

// followFeatures gives all tableaux the present table of their constraint set.
func (p *Project) followFeatures() {
	for i, c := range p.ConstraintSets {
		if p.FindDocument(c.Features) == nil {
			p.ConstraintSets[i].Features = 0
		}
	}
	for i, t := range p.Tableaux {
		c, _ := p.FindConstraintSet(t.ConstraintSet)
		p.Tableaux[i].Set = withFeatures(t.Set, p.tableOf(c.Features))
	}
}

// WithDocumentAlone is [Project.WithDocument] without the recount that a changed
// feature table calls for. The tableaux keep their marks until [Project.Recounted].
func (p *Project) WithDocumentAlone(d *document.Document) *Project {
	at := slices.Index(p.Documents, p.FindDocument(d.ID))
	if at < 0 || p.Documents[at] == d {
		return p
	}
	next := p.clone()
	next.Documents[at] = d
	return next
}

// Stale reports whether any tableaux were counted by an earlier state of their feature table.
func (p *Project) Stale() bool {
	return slices.ContainsFunc(p.Tableaux, func(t Tableaux) bool {
		c, _ := p.FindConstraintSet(t.ConstraintSet)
		return t.Set.Features != p.tableOf(c.Features)
	})
}

// Recounted returns the project with no tableaux that are stale.
func (p *Project) Recounted() *Project {
	if !p.Stale() {
		return p
	}
	next := p.clone()
	next.followFeatures()
	return next
}

func withFeatures(set *tableau.Set, t *phonology.Table) *tableau.Set {
	if set.Features == t {
		return set
	}
	return set.Edit(func(d *tableau.Draft) { d.Features = t })
}

// adopt returns the document that holds a table, which it adds if it must.
func (p *Project) adopt(t *phonology.Table) tableau.ID {
	if t == nil {
		return 0
	}
	for _, d := range p.DocumentsOf(document.Features) {
		if p.tableOf(d.ID) == t {
			return d.ID
		}
	}
	next, id := p.AddDocuments(featuretable.Document("Features", t))
	p.Documents = next.Documents
	return id
}

// CheckCounts returns the first thing that keeps some tableaux' computed cells from being right.
func (p *Project) CheckCounts(t Tableaux) error {
	c, _ := p.FindConstraintSet(t.ConstraintSet)
	if d := p.FindDocument(c.Features); d != nil && t.Set.Counts() {
		if _, problems := featuretable.Read(d); problems != nil {
			return problems[0]
		}
	}
	return t.Set.Uncounted()
}

func featuresDirectory(p *Project) *directory {
	d := documentDirectory(p.DocumentsOf(document.Features))
	d.noun = "feature table"
	return d
}

// generatorKey is a key of [tableaux.generator], with its field of one type or another.
type generatorKey struct {
	name   string
	tick   *bool
	list   *[]string
	number *int
	most   int64
}

func generatorKeys(g *generation.Settings) []generatorKey {
	return []generatorKey{
		{name: "delete", tick: &g.Delete},
		{name: "insert", list: &g.Insert},
		{name: "change", list: &g.Change},
		{name: "inventory", list: &g.Inventory},
		{name: "swap", tick: &g.Swap},
		{name: "syllabify", tick: &g.Syllabify},
		{name: "margin", number: &g.Margin, most: generation.MaxMargin},
		{name: "feet", tick: &g.Feet},
		{name: "main-stress", tick: &g.MainStress},
		{name: "most-changes", number: &g.MostChanges, most: constraint.MaxLength},
	}
}

func (e *encoder) generator(t Tableaux) {
	g, o := t.Set.Generator, owner{key: "generator", id: t.ID}
	var lines []byte
	for _, key := range generatorKeys(&g) {
		switch {
		case key.tick != nil && *key.tick:
			lines = fmt.Appendf(lines, "%s = true\n", key.name)
		case key.list != nil && len(*key.list) > 0:
			lines = fmt.Appendf(lines, "%s = %s\n", key.name, appendList(nil, *key.list, appendString))
		case key.number != nil && *key.number != 0:
			lines = fmt.Appendf(lines, "%s = %d\n", key.name, *key.number)
		}
	}
	if theory := t.Set.GeneratedFor; theory != "" {
		lines = fmt.Appendf(lines, "theory = %q\n", theory)
	}
	if lines != nil || e.unknown.of(o) != nil {
		e.printf("\n[tableaux.generator]\n%s", lines)
		e.kept(o)
	}
}

func (r *setReader) readGenerator(parent *table) {
	const name = "generator"
	t := &table{r.decoder, as[map[string]any](parent, name, parent.take(name), "a table, as in { delete = true }"), parent, name, notInList}
	for _, key := range generatorKeys(&r.set.Generator) {
		switch {
		case !t.has(key.name):
		case key.tick != nil:
			*key.tick = as[bool](t, key.name, t.take(key.name), "true or false")
		case key.list != nil:
			*key.list = t.cells(key.name, t.list(key.name))
		default:
			*key.number = int(t.whole(key.name, 0, 0, key.most))
		}
	}
	if r.set.GeneratedFor = ot.Theory(t.text("theory")); r.set.GeneratedFor != "" && !slices.Contains(ot.Theories, r.set.GeneratedFor) {
		t.failf("theory", "“theory” must be one of %q", ot.Theories)
	}
	r.keep(t, owner{key: name, id: r.document})
}

func computedReferences(set *tableau.Set) map[tableau.ID]string {
	computed := map[tableau.ID]string{}
	for k, reference := range constraintDirectory(set.Constraints).references() {
		if c := set.Constraints[k]; c.Formal != "" {
			computed[c.ID] = reference
		}
	}
	return computed
}

func (e *encoder) typed(c *tableau.Candidate, computed map[tableau.ID]string) {
	if len(c.Typed) > 0 {
		e.write(", typed = ")
		e.b = appendList(e.b, c.Typed, func(b []byte, id tableau.ID) []byte { return append(b, computed[id]...) })
	}
}

// readMarks takes a mark for every constraint, or just for those without a formal definition.
func (r *setReader) readMarks(t *table, c *tableau.Candidate) {
	list, _ := t.values["marks"].([]any)
	if len(list) == len(r.byHand) && len(list) < len(c.Marks) {
		for i, value := range t.list("marks") {
			c.Marks[r.byHand[i]] = t.asNumber("marks", value, anyMarks)
		}
	}
	t.numbers("marks", c.Marks, "constraint", anyMarks)
	for _, reference := range t.list("typed") {
		k, ok := r.constraints.resolve(t, "typed", reference)
		if ok && r.set.Constraints[k].Formal != "" && !slices.Contains(c.Typed, r.set.Constraints[k].ID) {
			c.Typed = append(c.Typed, r.set.Constraints[k].ID)
		}
	}
}
