package project

import (
	"fmt"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
)

// setReader reads one tableaux document.
type setReader struct {
	*decoder
	document               tableau.ID
	set                    *tableau.Set
	constraints, languages *directory
	inputs, candidates     identities
	byHand                 []int
}

func (d *decoder) tableaux(t *table, constraints ConstraintSet, features *phonology.Table) Tableaux {
	set := &tableau.Set{Constraints: constraints.Constraints, Features: features}
	document := Tableaux{t.id(d.documents), t.textOr("name", FirstTableaux), constraints.ID, set}
	r := setReader{decoder: d, document: document.ID, set: set, constraints: constraintDirectory(set.Constraints)}
	r.byHand = set.ByHand()
	r.readFixed(t)
	r.readGenerator(t)
	r.readLanguages(t)
	r.readInputs(t)
	d.keep(t, owner{key: "tableaux", id: document.ID})
	if d.fault == nil {
		document.Set = set.Counted()
	}
	return document
}

func (r *setReader) readFixed(t *table) {
	for _, item := range t.list("fixed") {
		pair, _ := item.([]any)
		if len(pair) != 2 {
			t.failf("fixed", "“fixed” must be a list of pairs, the higher constraint first, as in [[\"Max\", \"Dep\"]]")
			return
		}
		higher, _ := r.constraints.resolve(t, "fixed", pair[0])
		lower, _ := r.constraints.resolve(t, "fixed", pair[1])
		r.set.Fixed = append(r.set.Fixed, ot.Domination{Higher: higher, Lower: lower})
	}
	if r.fault != nil {
		return
	}
	if k, ok := onCycle(len(r.set.Constraints), r.set.Fixed); ok {
		t.failf("fixed", "the fixed rankings go in a circle, and put “%s” above itself; remove one of them", r.constraints.names[k])
	}
}

// onCycle looks for a constraint that the dominations put above itself.
func onCycle(constraints int, dominations []ot.Domination) (found int, ok bool) {
	below := make([][]int, constraints)
	for _, d := range dominations {
		below[d.Higher] = append(below[d.Higher], d.Lower)
	}
	entered, left := make([]bool, constraints), make([]bool, constraints)
	var circles func(k int) bool
	circles = func(k int) bool {
		if entered[k] {
			found = k
			return !left[k]
		}
		entered[k] = true
		left[k] = !slices.ContainsFunc(below[k], circles)
		return !left[k]
	}
	for k := range constraints {
		if circles(k) {
			return found, true
		}
	}
	return 0, false
}

func (r *setReader) readLanguages(t *table) {
	tables, seen := t.tables("languages"), identities{}
	if len(tables) > maxLanguages {
		t.failf("languages", "there are more than %d languages, the most that Harmonium takes", maxLanguages)
		tables = nil
	}
	for i := range tables {
		r.set.Languages = append(r.set.Languages, r.language(&tables[i], seen))
	}
	if len(tables) == 0 {
		r.set.Languages = []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, len(r.set.Constraints))}
	}
	r.languages = languageDirectory(r.set.Languages)
}

func (r *setReader) language(t *table, seen identities) tableau.Language {
	l := tableau.Language{
		ID: t.id(seen), Name: t.textOr("name", fmt.Sprintf("Language %d", t.index+1)),
		Grammar: defaultGrammar(len(r.set.Constraints)),
	}
	if l.Theory = ot.Theory(t.textOr("theory", string(l.Theory))); !slices.Contains(ot.Theories, l.Theory) {
		t.failf("theory", "“theory” must be one of %q", ot.Theories)
	}
	if t.has("ranking") {
		l.Ranking = r.ranking(t)
	}
	t.numbers("weights", l.Weights, "constraint", anyParameter)
	t.numbers("values", l.Values, "constraint", anyParameter)
	l.Noise = t.number("noise", l.Noise, anyAmount)
	r.keep(t, owner{r.document, "languages", l.ID})
	return l
}

func (r *setReader) ranking(t *table) ot.Ranking {
	const key = "ranking"
	var ranking ot.Ranking
	ranked := make([]bool, len(r.set.Constraints))
	for _, item := range t.list(key) {
		references, ok := item.([]any)
		if !ok {
			references = []any{item}
		}
		var stratum []int
		for _, reference := range references {
			k, ok := r.constraints.resolve(t, key, reference)
			if !ok {
				return nil
			}
			if ranked[k] {
				t.failf(key, "the ranking has “%s” twice; it needs every constraint once", r.constraints.names[k])
			}
			stratum, ranked[k] = append(stratum, k), true
		}
		if stratum != nil {
			ranking = append(ranking, stratum)
		}
	}
	if k := slices.Index(ranked, false); k >= 0 {
		t.failf(key, "the ranking leaves out “%s”; it needs every constraint once", r.constraints.names[k])
	}
	return ranking
}

func (r *setReader) readInputs(t *table) {
	tables, size := t.tables("inputs"), 0
	for _, in := range tables {
		candidates, _ := in.values["candidates"].([]any)
		size += len(candidates)
	}
	if max(size, len(tables)) > tableau.MaxCandidates || size*max(len(r.set.Constraints), len(r.set.Languages)) > tableau.MaxCells {
		t.failf("inputs", "these tableaux are too large; the limits are %s and %s",
			styled.Count(tableau.MaxCandidates, "candidate"), styled.Count(tableau.MaxCells, "cell"))
	}
	r.inputs, r.candidates = make(identities, len(tables)), make(identities, size)
	for i := 0; i < len(tables) && r.fault == nil; i++ {
		r.set.Inputs = append(r.set.Inputs, r.input(&tables[i]))
	}
}

func (r *setReader) input(t *table) *tableau.Input {
	in := &tableau.Input{
		ID: t.id(r.inputs), Form: t.styled("form"), Gloss: t.text("gloss"), Note: t.text("note"),
		Weight: t.number("weight", 1, anyAmount),
	}
	tables, n := t.tables("candidates"), len(r.set.Constraints)
	candidates, marks := make([]tableau.Candidate, len(tables)), make([]float64, len(tables)*n)
	in.Candidates = make([]*tableau.Candidate, len(tables))
	for j := range tables {
		in.Candidates[j], candidates[j].Marks = &candidates[j], marks[j*n:(j+1)*n:(j+1)*n]
		r.readCandidate(&tables[j], &candidates[j])
	}
	r.keep(t, owner{r.document, "inputs", in.ID})
	return in
}

func (r *setReader) readCandidate(t *table, c *tableau.Candidate) {
	c.ID, c.Form, c.Overt = t.id(r.candidates), t.styled("form"), t.styled("overt")
	r.readMarks(t, c)
	for k, item := range t.listFor("shown", len(c.Marks), "constraint") {
		if text := t.markup("shown", as[string](t, "shown", item, "a list of texts in quotes")); text != "" {
			if c.Shown == nil {
				c.Shown = map[tableau.ID]styled.Text{}
			}
			c.Shown[r.set.Constraints[k].ID] = text
		}
	}
	r.readWinner(t, c)
	r.readFrequency(t, c)
	r.keep(t, owner{r.document, "candidates", c.ID})
}

func (r *setReader) readWinner(t *table, c *tableau.Candidate) {
	const key = "winner"
	value := t.take(key)
	if wins, ok := value.(bool); ok {
		for l := 0; wins && l < len(r.set.Languages); l++ {
			c.Attest(l).Winner = true
		}
		return
	}
	for _, reference := range as[[]any](t, key, value, "true, false or a list of languages") {
		l, _ := r.languages.resolve(t, key, reference)
		c.Attest(l).Winner = true
	}
}

func (r *setReader) readFrequency(t *table, c *tableau.Candidate) {
	const key = "frequency"
	if !t.has(key) {
		return
	}
	frequencies := make([]float64, len(r.set.Languages))
	if _, isList := t.values[key].([]any); isList || len(frequencies) > 1 {
		t.numbers(key, frequencies, "language", anyAmount)
	} else {
		frequencies[0] = t.number(key, 0, anyAmount)
	}
	for l, frequency := range frequencies {
		if frequency != 0 {
			c.Attest(l).Frequency = frequency
		}
	}
}
