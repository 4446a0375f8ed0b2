package project

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Encode returns the text of the project's file.
func Encode(p *Project) []byte { return new(encoder).encode(nil, p) }

type encoder struct {
	b       []byte
	unknown *unknown
	// remember says to keep the text of each input for the next project, in which most are unchanged.
	remember bool
	// typedOnly leaves out the marks that definitions give, which in an exercise's key are answers.
	typedOnly bool
	memos     map[tableau.ID]*memo
}

// memo has the text of a document's inputs, and all else that the text depends on.
type memo struct {
	document    tableau.ID
	constraints []tableau.Constraint
	languages   []string
	computed    map[tableau.ID]string // how to refer to each computed column
	unknown     *unknown
	inputs      map[*tableau.Input][]byte
}

// encode appends the project to b.
func (e *encoder) encode(b []byte, p *Project) []byte {
	e.b, e.unknown = slices.Grow(b, likelySize(p)), p.unknown
	e.printf("format = %d\n", Format)
	e.text("title", p.Title)
	e.text("about", p.About)
	e.kept(owner{})
	for _, c := range p.ConstraintSets {
		e.constraintSet(c, p)
	}
	constraintSets := constraintSetDirectory(p.ConstraintSets).references()
	memos := map[tableau.ID]*memo{}
	for _, t := range p.Tableaux {
		e.typedOnly = p.isKey(t.ID)
		memos[t.ID] = e.tableaux(t, constraintSets[index(p.ConstraintSets, t.ConstraintSet)])
	}
	e.memos = memos
	for _, d := range p.Documents {
		e.document(d)
	}
	for _, a := range p.Analyses {
		e.analysis(a, p)
	}
	e.exercises(p)
	e.steps(p)
	if p.unknown != nil {
		e.b = append(e.b, p.unknown.tables...)
	}
	return e.b
}

// likelySize spares a large project's text from being copied as it grows.
func likelySize(p *Project) int {
	const perLine, perMark = 80, len("0, ")
	size := 0
	for _, t := range p.Tableaux {
		size += len(t.Set.Inputs)*perLine + t.Set.Size()*(perLine+perMark*len(t.Set.Constraints))
	}
	for _, d := range p.Documents {
		for _, t := range d.Tables {
			size += t.Len() * (8 + 8*len(t.Columns))
		}
	}
	return size
}

func (e *encoder) constraintSet(set ConstraintSet, p *Project) {
	e.write("\n[[constraint-sets]]\n")
	e.always("name", set.Name)
	if d := p.FindDocument(set.Features); d != nil {
		e.always("features", d.Name)
	}
	e.identify(owner{key: "constraint-sets", id: set.ID})
	e.write("constraints = [\n")
	for _, c := range set.Constraints {
		e.write("  { name = ")
		e.b = appendStyled(e.b, c.Name)
		e.inlineText("short", c.Short.Markup())
		if c.Faithfulness {
			e.inlineText("kind", faithfulness)
		} else {
			e.inlineText("kind", markedness)
		}
		e.inlineText("family", c.Family)
		e.inlineText("formal", c.Formal)
		e.inlineText("definition", c.Definition)
		e.endInline(owner{set.ID, "constraints", c.ID})
	}
	e.write("]\n")
}

func (e *encoder) tableaux(t Tableaux, constraintSet string) *memo {
	constraints := constraintDirectory(t.Set.Constraints).references()
	e.write("\n[[tableaux]]\n")
	e.always("name", t.Name)
	e.printf("constraint-set = %s\n", constraintSet)
	if len(t.Set.Fixed) > 0 {
		e.write("fixed = [\n")
		for _, f := range t.Set.Fixed {
			e.printf("  [%s, %s],\n", constraints[f.Higher], constraints[f.Lower])
		}
		e.write("]\n")
	}
	e.identify(owner{key: "tableaux", id: t.ID})
	e.generator(t)
	for _, l := range t.Set.Languages {
		e.language(l, constraints)
		e.identify(owner{t.ID, "languages", l.ID})
	}
	return e.inputs(t)
}

func (e *encoder) language(l tableau.Language, constraints []string) {
	e.write("\n[[tableaux.languages]]\n")
	e.always("name", l.Name)
	e.text("theory", string(l.Theory))
	e.write("ranking = [\n")
	for _, stratum := range l.Ranking {
		e.write("  ")
		if len(stratum) == 1 {
			e.write(constraints[stratum[0]])
		} else {
			e.b = appendList(e.b, stratum, func(b []byte, k int) []byte { return append(b, constraints[k]...) })
		}
		e.write(",\n")
	}
	e.write("]\n")
	usual := defaultGrammar(len(constraints))
	if !slices.Equal(l.Weights, usual.Weights) {
		e.printf("weights = %s\n", appendList(nil, l.Weights, appendNumber))
	}
	if !slices.Equal(l.Values, usual.Values) {
		e.printf("values = %s\n", appendList(nil, l.Values, appendNumber))
	}
	if l.Noise != usual.Noise {
		e.printf("noise = %s\n", appendNumber(nil, l.Noise))
	}
}

// defaultGrammar has the parameters that a file may leave out.
func defaultGrammar(constraints int) ot.Grammar { return tableau.NewLanguage("", constraints).Grammar }

func (e *encoder) inputs(t Tableaux) *memo {
	m := &memo{t.ID, t.Set.Constraints, languageDirectory(t.Set.Languages).references(), computedReferences(t.Set), e.unknown, nil}
	var written map[*tableau.Input][]byte
	if old := e.memos[t.ID]; old != nil && old.holdsFor(m) {
		written = old.inputs
	}
	if e.remember {
		m.inputs = make(map[*tableau.Input][]byte, len(t.Set.Inputs))
	}
	for _, in := range t.Set.Inputs {
		text, ok := written[in]
		if ok {
			e.b = append(e.b, text...)
		} else {
			start := len(e.b)
			e.input(in, m)
			text = e.b[start:]
		}
		if e.remember {
			if !ok {
				text = bytes.Clone(text)
			}
			m.inputs[in] = text
		}
	}
	return m
}

func (m *memo) holdsFor(next *memo) bool {
	return m.unknown == next.unknown && slices.Equal(m.languages, next.languages) && maps.Equal(m.computed, next.computed) &&
		slices.EqualFunc(m.constraints, next.constraints, func(a, b tableau.Constraint) bool { return a.ID == b.ID })
}

// maxPadding keeps one long form from pushing its rivals' marks out of sight.
const maxPadding = 32

func (e *encoder) input(in *tableau.Input, m *memo) {
	e.write("\n[[tableaux.inputs]]\n")
	e.always("form", in.Form.Markup())
	e.text("gloss", in.Gloss)
	e.text("note", in.Note)
	if in.Weight != 1 {
		e.printf("weight = %s\n", appendNumber(nil, in.Weight))
	}
	e.identify(owner{m.document, "inputs", in.ID})
	e.write("candidates = [\n")
	widest := 0
	for _, c := range in.Candidates {
		widest = max(widest, min(width(c.Form.Markup()), maxPadding))
	}
	for _, c := range in.Candidates {
		form := c.Form.Markup()
		e.write("  { form = ")
		e.b = append(appendString(e.b, form), ',')
		for range widest - width(form) {
			e.write(" ")
		}
		e.write(" marks = ")
		marks := c.Marks
		if e.typedOnly && len(c.Typed) == 0 {
			marks = nil
			for k, constraint := range m.constraints {
				if constraint.Formal == "" {
					marks = append(marks, c.Marks[k])
				}
			}
		}
		e.b = appendList(e.b, marks, appendNumber)
		e.typed(c, m.computed)
		e.shown(c, m.constraints)
		e.inlineText("overt", c.Overt.Markup())
		e.attested(c, m.languages)
		e.endInline(owner{m.document, "candidates", c.ID})
	}
	e.write("]\n")
}

// width counts the columns that a form takes, where diacritics take none.
func width(form string) int {
	n := 0
	for _, r := range form {
		if r <= unicode.MaxLatin1 || !unicode.Is(unicode.Mn, r) {
			n++
		}
	}
	return n
}

func (e *encoder) shown(c *tableau.Candidate, constraints []tableau.Constraint) {
	if len(c.Shown) > 0 && slices.ContainsFunc(constraints, func(k tableau.Constraint) bool { return c.Shown[k.ID] != "" }) {
		e.write(", shown = ")
		e.b = appendList(e.b, constraints, func(b []byte, k tableau.Constraint) []byte { return appendStyled(b, c.Shown[k.ID]) })
	}
}

func (e *encoder) attested(c *tableau.Candidate, languages []string) {
	if len(languages) == 1 {
		if c.In(0).Winner {
			e.write(", winner = true")
		}
		if frequency := c.In(0).Frequency; frequency != 0 {
			e.write(", frequency = ")
			e.b = appendNumber(e.b, frequency)
		}
		return
	}
	var winsIn []string
	frequencies, counted := make([]float64, len(languages)), false
	for l, language := range languages {
		a := c.In(l)
		if a.Winner {
			winsIn = append(winsIn, language)
		}
		frequencies[l], counted = a.Frequency, counted || a.Frequency != 0
	}
	if winsIn != nil {
		e.write(", winner = ")
		e.b = appendList(e.b, winsIn, appendRaw)
	}
	if counted {
		e.write(", frequency = ")
		e.b = appendList(e.b, frequencies, appendNumber)
	}
}

func (e *encoder) analysis(a Analysis, p *Project) {
	e.write("\n[[analyses]]\n")
	e.text("title", a.Title)
	e.text("name", a.Name)
	if at := index(p.Tableaux, a.Document); at >= 0 {
		e.printf("tableaux = %s\n", tableauxDirectory(p.Tableaux).references()[at])
		e.chosenLanguage(p.Tableaux[at], a.Language)
	} else if d := p.FindDocument(a.Document); d != nil {
		e.always("document", d.Name)
	} else if len(p.Tableaux) > 0 {
		e.write("document = \"\"\n")
	}
	e.printf("seed = %d\n", a.Seed)
	if a.Repeats != 0 {
		e.printf("repeats = %d\n", a.Repeats)
	}
	e.text("sweep", a.Sweep)
	e.text("sweep-values", a.SweepValues)
	e.identify(owner{key: "analyses", id: a.ID})
	e.options("analyses.settings", a.Settings, owner{key: "settings", id: a.ID})
}

func (e *encoder) write(toml string) { e.b = append(e.b, toml...) }

func (e *encoder) printf(format string, args ...any) { e.b = fmt.Appendf(e.b, format, args...) }

// text writes a line for a text that is not empty.
func (e *encoder) text(key, value string) {
	if value != "" {
		e.always(key, value)
	}
}

func (e *encoder) always(key, value string) {
	e.b = append(appendProse(append(append(e.b, key...), " = "...), value), '\n')
}

// inlineText adds a text that is not empty to an inline table.
func (e *encoder) inlineText(key, value string) {
	if value != "" {
		e.b = appendString(append(append(append(e.b, ", "...), key...), " = "...), value)
	}
}

// identify writes a table's identity and the keys that were kept for it.
func (e *encoder) identify(o owner) {
	e.write("id = ")
	e.b = append(strconv.AppendInt(e.b, int64(o.id), 10), '\n')
	e.kept(o)
}

func (e *encoder) kept(o owner) {
	for _, pair := range e.unknown.of(o) {
		e.write(pair + "\n")
	}
}

// endInline does for an inline table what identify does for a full one, and closes it.
func (e *encoder) endInline(o owner) {
	e.write(", id = ")
	e.b = strconv.AppendInt(e.b, int64(o.id), 10)
	for _, pair := range e.unknown.of(o) {
		e.write(", " + pair)
	}
	e.write(" },\n")
}

func appendStyled(b []byte, t styled.Text) []byte { return appendString(b, t.Markup()) }
