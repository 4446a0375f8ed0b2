package project

import (
	"maps"
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
)

func documentDirectory(list []*document.Document) *directory {
	return newDirectory("document", list, func(d *document.Document) (tableau.ID, string) { return d.ID, d.Name })
}

func (e *encoder) document(d *document.Document) {
	e.write("\n[[documents]]\n")
	e.always("name", d.Name)
	e.always("kind", string(d.Kind))
	e.text("bundled", d.Bundled)
	if d.Bundled == "" {
		e.text("text", d.Text)
	}
	e.identify(owner{key: "documents", id: d.ID})
	e.options("documents.options", d.Options, owner{key: "options", id: d.ID})
	if d.Bundled != "" {
		return
	}
	for _, t := range d.Tables {
		e.write("\n[[documents.tables]]\n")
		e.always("name", t.Name)
		e.printf("columns = %s\n", appendList(nil, t.Columns, appendString))
		e.kept(owner{document: d.ID, key: t.Name})
		e.write("rows = [\n")
		for _, row := range t.All() {
			e.b = append(appendList(append(e.b, "  "...), row, appendString), ",\n"...)
		}
		e.write("]\n")
	}
}

// options writes a table of texts, unless it is empty.
func (e *encoder) options(heading string, values map[string]string, o owner) {
	if len(values) > 0 || e.unknown.of(o) != nil {
		e.printf("\n[%s]\n", heading)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			e.printf("%s = %s\n", appendKey(nil, name), appendString(nil, values[name]))
		}
		e.kept(o)
	}
}

func (d *decoder) document(t *table, p *Project) *document.Document {
	doc := &document.Document{ID: t.id(d.documents), Name: t.text("name"), Kind: document.Kind(t.text("kind")), Bundled: t.text("bundled"), Text: t.text("text")}
	switch {
	case doc.Kind == "":
		t.failf("kind", "this document does not say what it is; add a line such as kind = \"grammar\"")
	case doc.Name == "" || p.DocumentNamed(doc.Name) != nil:
		t.failf("name", "each document needs a name of its own")
	}
	doc.Options = d.options(t, "options", doc.ID)
	for _, item := range t.tables("tables") {
		name, columns, list := item.text("name"), item.cells("columns", item.list("columns")), item.list("rows")
		if err := document.CheckSize(len(list), len(columns)); err != nil {
			item.failf("rows", "%v", err)
			break
		}
		rows := make([][]string, len(list))
		for i, row := range list {
			if rows[i] = item.cells("rows", as[[]any](&item, "rows", row, "a list of rows, each in square brackets")); len(rows[i]) > len(columns) {
				item.failf("rows", "row %d has %d cells, but there are %d columns", i+1, len(rows[i]), len(columns))
			}
		}
		d.keep(&item, owner{document: doc.ID, key: name})
		doc.Tables = append(doc.Tables, document.NewTable(name, columns, rows))
	}
	d.keep(t, owner{key: "documents", id: doc.ID})
	return doc
}

func (t *table) cells(key string, list []any) []string {
	cells := make([]string, len(list))
	for i, value := range list {
		var ok bool
		if cells[i], ok = t.asText(key, value); !ok {
			t.failf(key, "“%s” has something that is neither a number nor text in quotes", key)
		}
	}
	return cells
}

// options reads a table of texts.
func (d *decoder) options(parent *table, key string, id tableau.ID) map[string]string {
	t := &table{d, as[map[string]any](parent, key, parent.take(key), "a table, as in { method = \"bcd\" }"), parent, key, notInList}
	values := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(t.values)) {
		if text, ok := t.asText(name, t.values[name]); ok {
			values[name] = text
			t.take(name)
		}
	}
	d.keep(t, owner{key: key, id: id})
	return values
}
