package project

import (
	"slices"

	"harmonium/engine/ot/tableau"
)

// Step is one step of a lesson.
type Step struct {
	ID tableau.ID
	// Text explains, and Try asks the student to do something.
	Text, Try string
	// Show is the document or analysis that the step opens, or 0.
	Show tableau.ID
	// Language is the language to show, if Show is tableaux.
	Language tableau.ID
}

// WithSteps returns the project with another lesson.
func (p *Project) WithSteps(steps []Step) *Project {
	next := p.clone()
	next.Steps = steps
	return next
}

func itemDirectory(p *Project) *directory {
	return newDirectory("document or analysis", p.Items(), func(item Item) (tableau.ID, string) { return item.ID, item.Name })
}

func (e *encoder) steps(p *Project) {
	items := itemDirectory(p)
	references := items.references()
	for _, s := range p.Steps {
		e.write("\n[[steps]]\n")
		if at, ok := items.byID[s.Show]; ok {
			e.printf("show = %s\n", references[at])
		}
		if t, ok := p.FindTableaux(s.Show); ok {
			e.chosenLanguage(t, s.Language)
		}
		e.text("text", s.Text)
		e.text("try", s.Try)
		e.identify(owner{key: "steps", id: s.ID})
	}
}

func (e *encoder) chosenLanguage(t Tableaux, id tableau.ID) {
	if at := slices.IndexFunc(t.Set.Languages, func(l tableau.Language) bool { return l.ID == id }); at >= 0 {
		e.printf("language = %s\n", languageDirectory(t.Set.Languages).references()[at])
	}
}

func (d *decoder) steps(t *table, p *Project) (steps []Step) {
	items := itemDirectory(p)
	for _, item := range t.tables("steps") {
		s := Step{ID: item.id(d.documents), Text: item.text("text"), Try: item.text("try"), Show: chosen(&item, "show", items)}
		if shown, ok := p.FindTableaux(s.Show); ok {
			s.Language = chosen(&item, "language", languageDirectory(shown.Set.Languages))
		}
		d.keep(&item, owner{key: "steps", id: s.ID})
		steps = append(steps, s)
	}
	return steps
}

// chosen returns the identity of what a key refers to, or 0 if the key is absent.
func chosen(t *table, key string, among *directory) tableau.ID {
	if t.has(key) {
		if at, ok := choose(t, key, among); ok {
			return among.ids[at]
		}
	}
	return 0
}
