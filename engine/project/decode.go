package project

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"harmonium/engine/ot/tableau"
)

// Format is the version of the project file that this program writes, and the newest that it reads.
const Format = 1

// MaxFileSize is the size of the largest file that is read, in bytes.
const MaxFileSize = 512 << 20

const (
	maxWhole     = 1<<53 - 1 // for identities and seeds, which must survive JSON
	maxNumber    = 1e15      // as for a typed number
	maxLanguages = 1_000
	maxRepeats   = 1_000_000
	defaultSeed  = 1
)

// The kinds of constraint.
const (
	markedness   = "markedness"
	faithfulness = "faithfulness"
)

const byteOrderMark = "\ufeff"

var errTooLarge = errors.New("it is larger than 512 MB, the most that Harmonium reads")

// IsProject reports whether data is meant as a project file, sound or not: near
// its start is a line such as "format = 1".
func IsProject(data []byte) bool {
	const start = 64 << 10
	for line := range bytes.Lines(bytes.TrimPrefix(data[:min(len(data), start)], []byte(byteOrderMark))) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		if key, value, _ := bytes.Cut(line, []byte("=")); string(bytes.TrimSpace(key)) == "format" {
			_, err := strconv.Atoi(string(bytes.TrimSpace(value))) // in a table, format=es is a form with a clitic
			return err == nil
		}
	}
	return false
}

// Decode reads the text of a project file. Its errors call the file by name.
func Decode(name string, data []byte) (*Project, error) {
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("%s is not UTF-8 text, as a project file must be; save it from your text editor as UTF-8", name)
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if bytes.IndexByte(data, '\r') >= 0 { // TOML would keep them in long texts
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	var values map[string]any
	if err := toml.Unmarshal(data, &values); err != nil {
		return nil, syntaxError(name, err)
	}
	switch format, _ := values["format"].(int64); {
	case format > Format:
		return nil, fmt.Errorf("%s was saved by a newer Harmonium, in format %d, and this one reads up to format %d; update Harmonium to open it", name, format, Format)
	case format < 1:
		return nil, fmt.Errorf("%s is not a Harmonium project: it does not start with the line “format = %d”", name, Format)
	}
	delete(values, "format")
	reserveIdentities(values)

	d := &decoder{documents: identities{}}
	p := d.project(&table{decoder: d, values: values})
	if f := d.fault; f != nil {
		return nil, fmt.Errorf("%s, line %d: %s", name, lineOf(data, f.table.path().key(f.key)), f.message)
	}
	return p, nil
}

func syntaxError(name string, err error) error {
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := placed.Position()
		name = fmt.Sprintf("%s, line %d, column %d", name, line, column)
	}
	return fmt.Errorf("%s: %s; look for a missing quote, comma or bracket, or a repeated key", name, strings.TrimPrefix(err.Error(), "toml: "))
}

type decoder struct {
	fault     *fault
	unknown   *unknown
	documents identities
}

func (d *decoder) project(t *table) *Project {
	p := &Project{Title: t.text("title"), About: t.text("about")}
	for _, item := range t.tables("documents") {
		p.Documents = append(p.Documents, d.document(&item, p))
	}
	for _, set := range t.tables("constraint-sets") {
		p.ConstraintSets = append(p.ConstraintSets, d.constraintSet(&set, p))
	}
	constraintSets := constraintSetDirectory(p.ConstraintSets)
	for _, document := range t.tables("tableaux") {
		at, ok := choose(&document, "constraint-set", constraintSets)
		if !ok {
			document.failf("constraint-set", "these tableaux have no constraints; add a [[constraint-sets]] table")
		}
		if d.fault != nil {
			return nil
		}
		p.Tableaux = append(p.Tableaux, d.tableaux(&document, p.ConstraintSets[at], p.tableOf(p.ConstraintSets[at].Features)))
	}
	for _, a := range t.tables("analyses") {
		p.Analyses = append(p.Analyses, d.analysis(&a, p))
	}
	d.exercises(t, p)
	p.Steps = d.steps(t, p)
	d.keep(t, owner{})
	p.unknown = d.unknown
	return p
}

// choose returns the position of what a key refers to, or of the first thing if the key is absent.
func choose(t *table, key string, among *directory) (int, bool) {
	if t.has(key) {
		return among.resolve(t, key, t.take(key))
	}
	return 0, len(among.ids) > 0
}

func (d *decoder) constraintSet(t *table, p *Project) ConstraintSet {
	set := ConstraintSet{ID: t.id(d.documents), Name: t.textOr("name", FirstConstraintSet)}
	set.Features = chosen(t, "features", featuresDirectory(p))
	list, _ := t.values["constraints"].([]any)
	if len(list) > tableau.MaxConstraints {
		t.failf("constraints", "there are more than %d constraints, the most that Harmonium takes", tableau.MaxConstraints)
		return set
	}
	for k, item := range list {
		if name, ok := item.(string); ok {
			list[k] = map[string]any{"name": name}
		}
	}
	seen := identities{}
	for _, item := range t.tables("constraints") {
		c := tableau.Constraint{ID: item.id(seen), Name: item.styled("name"), Short: item.styled("short"), Definition: item.text("definition")}
		c.Family, c.Formal = item.text("family"), item.text("formal")
		switch kind := item.text("kind"); kind {
		case "":
			alone := tableau.Set{Constraints: []tableau.Constraint{c}, Features: p.tableOf(set.Features)}
			c.Faithfulness = alone.IsFaithfulness(0)
		case markedness, faithfulness:
			c.Faithfulness = kind == faithfulness
		default:
			item.failf("kind", "“kind” must be %q or %q", markedness, faithfulness)
		}
		d.keep(&item, owner{set.ID, "constraints", c.ID})
		set.Constraints = append(set.Constraints, c)
	}
	d.keep(t, owner{key: "constraint-sets", id: set.ID})
	return set
}

func (d *decoder) analysis(t *table, p *Project) Analysis {
	a := Analysis{
		ID: t.id(d.documents), Title: t.text("title"), Name: t.text("name"),
		Seed: uint64(t.whole("seed", defaultSeed, 0, maxWhole)), Repeats: int(t.whole("repeats", 0, 0, maxRepeats)),
		Sweep: t.text("sweep"), SweepValues: t.text("sweep-values"),
	}
	if a.Name == "" {
		t.failf("name", "this analysis does not say what to run; add a line such as name = \"rank\"")
	}
	if t.values["document"] == "" { // it reads none, not even the first tableaux
		t.take("document")
	} else if t.has("document") {
		a.Document = chosen(t, "document", documentDirectory(p.Documents))
	} else if at, ok := choose(t, "tableaux", tableauxDirectory(p.Tableaux)); ok {
		a.Document, a.Language = p.Tableaux[at].ID, chosen(t, "language", languageDirectory(p.Tableaux[at].Set.Languages))
	}
	a.Settings = d.options(t, "settings", a.ID)
	d.keep(t, owner{key: "analyses", id: a.ID})
	return a
}
