package project

import (
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
)

// FindDocument looks up a document other than tableaux. It is nil if there is none.
func (p *Project) FindDocument(id tableau.ID) *document.Document {
	return p.firstDocument(func(d *document.Document) bool { return d.ID == id })
}

// DocumentNamed looks up a document other than tableaux. It is nil if there is none.
func (p *Project) DocumentNamed(name string) *document.Document {
	return p.firstDocument(func(d *document.Document) bool { return d.Name == name })
}

func (p *Project) firstDocument(wanted func(*document.Document) bool) *document.Document {
	if at := slices.IndexFunc(p.Documents, wanted); at >= 0 {
		return p.Documents[at]
	}
	return nil
}

// DocumentsOf lists the documents of some kinds.
func (p *Project) DocumentsOf(kinds ...document.Kind) []*document.Document {
	return slices.DeleteFunc(slices.Clone(p.Documents), func(d *document.Document) bool { return !slices.Contains(kinds, d.Kind) })
}

// WithDocument returns the project with a document in place of the one of the same identity.
func (p *Project) WithDocument(d *document.Document) *Project {
	return p.WithDocumentAlone(d).Recounted()
}

// AddDocuments returns the project with copies of documents, under new
// identities and free names, and the first one's identity. Those that name each other still do.
func (p *Project) AddDocuments(documents ...*document.Document) (*Project, tableau.ID) {
	next, names := p.clone(), map[string]string{}
	for _, d := range documents {
		added := d.WithName(next.FreeName(d.Name))
		added.ID, names[string(d.Kind)+d.Name] = tableau.NewID(), added.Name
		next.Documents = append(next.Documents, added)
	}
	added := next.Documents[len(p.Documents):]
	for i, d := range added {
		for key, value := range d.Options {
			if name, ok := names[key+value]; ok {
				added[i] = added[i].WithOption(key, name)
			}
		}
	}
	return next, added[0].ID
}

// renameDocument also changes the options that name it.
func (p *Project) renameDocument(old *document.Document, name string) {
	for i, d := range p.Documents {
		if d.Options[string(old.Kind)] == old.Name {
			p.Documents[i] = d.WithOption(string(old.Kind), name)
		}
		if d == old {
			p.Documents[i] = p.Documents[i].WithName(name)
		}
	}
}

// Item is anything in a project that has a name and a view.
type Item struct {
	ID   tableau.ID
	Name string
}

// Items lists the documents and then the saved analyses.
func (p *Project) Items() []Item {
	var items []Item
	for _, t := range p.Shown() {
		items = append(items, Item{t.ID, t.Name})
	}
	for _, c := range p.ConstraintSets {
		if !slices.ContainsFunc(p.Tableaux, func(t Tableaux) bool { return t.ConstraintSet == c.ID && p.isKey(t.ID) }) {
			items = append(items, Item{c.ID, c.Name})
		}
	}
	for _, d := range p.Documents {
		items = append(items, Item{d.ID, d.Name})
	}
	for _, a := range p.Analyses {
		items = append(items, Item{a.ID, a.Title})
	}
	return items
}

// FreeName returns name, with a number if the project has an item of that name.
func (p *Project) FreeName(name string) string {
	items := p.Items()
	return tableau.FreeName(name, func(free string) bool {
		return slices.ContainsFunc(items, func(item Item) bool { return item.Name == free })
	})
}
