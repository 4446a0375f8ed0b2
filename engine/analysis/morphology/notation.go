package morphology

import (
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/phonology"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/inflection"
	"harmonium/engine/words/mingen"
)

func score(x float64) styled.Text { return styled.Fixed(x, 3) }

func percent(share float64) styled.Text { return styled.Fixed(100*share, 0) + "%" }

// columns makes a table's heads. One that begins with # holds numbers.
func columns(heads ...string) []report.Column {
	made := make([]report.Column, len(heads))
	for i, head := range heads {
		head, made[i].Numeric = strings.CutPrefix(head, "#")
		made[i].Head = styled.Text(head)
	}
	return made
}

// preview sets a listing's first rows in the report.
func preview(caption styled.Text, l *analysis.Listing) report.Table {
	const most = 16
	t := l.Table(caption, most)
	if l.Len > most {
		t.Caption += styled.Sprintf(" (the first %d of %s)", most, styled.Integer(l.Len))
	}
	return withoutBlankColumns(t)
}

func withoutBlankColumns(t report.Table) report.Table {
	for c := len(t.Columns) - 1; c >= 0 && len(t.Rows) > 0; c-- {
		if !slices.ContainsFunc(t.Rows, func(row []styled.Text) bool { return row[c] != "" }) {
			t.Columns = slices.Delete(t.Columns, c, c+1)
			for i, row := range t.Rows {
				t.Rows[i] = slices.Delete(row, c, c+1)
			}
		}
	}
	return t
}

// spell writes a word with or without spaces between its segments.
func (c *corpus) spell(w inflection.Word, spaced bool) string {
	var text strings.Builder
	for i, s := range w {
		if spaced && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(c.lexicon.Segments.Segments[s].Symbol)
	}
	return text.String()
}

// written is a word for a reader, who needs no spaces in IPA.
func (c *corpus) written(w inflection.Word) string {
	return c.spell(w, c.spaced && c.source != phonology.IPA())
}

// word sets a word in italics if it is spelled, and upright if it is a transcription.
func (c *corpus) word(w inflection.Word) styled.Text {
	if c.source == nil {
		return italic(strings.ReplaceAll(c.written(w), gap, " "))
	}
	return styled.Form(c.written(w))
}

func (c *corpus) pair(i int) styled.Text {
	return c.word(c.lexicon.Pairs[i].Base) + " → " + c.word(c.lexicon.Pairs[i].Derived)
}

// spelling returns the two forms in a note such as “go → went”.
func (e entry) spelling() (base, derived string, ok bool) {
	base, derived, ok = strings.Cut(e.note, "→")
	base, derived = strings.TrimSpace(base), strings.TrimSpace(derived)
	return base, derived, ok && base != "" && derived != ""
}

func italic(text string) styled.Text { return styled.Form(text).With(styled.Italic) }

// name is a known word as people spell it.
func (c *corpus) name(i int) styled.Text {
	if base, _, ok := c.entries[i].spelling(); ok {
		return italic(base)
	}
	return c.word(c.lexicon.Pairs[i].Base)
}

func (c *corpus) spelledPair(i int) styled.Text {
	if base, derived, ok := c.entries[i].spelling(); ok {
		return italic(base) + " → " + italic(derived)
	}
	return c.pair(i)
}

// names lists the first few of so many known words.
func (c *corpus) names(pairs []int, total int) styled.Text {
	list := c.eachName(pairs)
	if len(pairs) < total {
		list = append(list, "…")
	}
	return styled.Join(list, ", ")
}

func (c *corpus) orNothing(w inflection.Word) string {
	if len(w) == 0 {
		return "∅"
	}
	return c.written(w)
}

func (c *corpus) change(pattern int) string {
	p := c.lexicon.Patterns[pattern]
	return c.orNothing(p.From) + " → " + c.orNothing(p.To)
}

// changeName says what a change is without a context to show where it is made.
func (c *corpus) changeName(pattern int) styled.Text {
	switch p := c.lexicon.Patterns[pattern]; {
	case len(p.From) == 0 && len(p.To) == 0:
		return "no change"
	case len(p.From) == 0 && p.Position == inflection.Suffix:
		return styled.Form("-" + c.written(p.To))
	case len(p.From) == 0 && p.Position == inflection.Prefix:
		return styled.Form(c.written(p.To) + "-")
	default:
		return styled.Form(c.change(pattern)) + [...]styled.Text{" at the end", " at the start", " inside"}[p.Position]
	}
}

func (c *corpus) kind(pattern int) styled.Text {
	if c.lexicon.Patterns[pattern].Regular {
		return regular
	}
	return irregular
}

// members lists the segments of a class.
func (c *corpus) members(class *mingen.Class) string {
	symbols := c.lexicon.Segments.Symbols(class.Members)
	slices.Sort(symbols)
	return "{" + strings.Join(symbols, ", ") + "}"
}

// features describes a class. Letters have only one feature, so theirs are C and V.
func (c *corpus) features(class *mingen.Class) string {
	t := c.lexicon.Segments
	if c.source == nil {
		if first, _ := class.Members.NextSet(0); t.Segments[first].Values[0] == phonology.Plus {
			return "V"
		}
		return "C"
	}
	if name, ok := c.described.Load(class); ok {
		return name.(string)
	}
	name := c.members(class)
	if described, exact := t.Describe(class.Members); exact && !described.Complement {
		name = t.Format(described)
	}
	c.described.Store(class, name)
	return name
}

// brief writes a small class as its members, and a large one by its features.
func (c *corpus) brief(class *mingen.Class) string {
	if c.source != nil && class.Members.Count() <= 7 {
		return c.members(class)
	}
	return c.features(class)
}

// parts writes a side outward: its literals, its class and its end. The first two may be blank.
func (c *corpus) parts(context mingen.Context, side int, class func(*mingen.Class) string) []string {
	s := context[side]
	literals := slices.Clone(s.Literals)
	if side == mingen.Left {
		slices.Reverse(literals)
	}
	parts := []string{c.written(literals), "", [...]string{"X", "Y"}[side]}
	if s.Class != nil {
		parts[1] = class(s.Class)
	}
	if s.Edge {
		parts[2] = "#"
	}
	if side == mingen.Left {
		slices.Reverse(parts)
	}
	return parts
}

// rule writes A → B / C __ D.
func (c *corpus) rule(pattern int, context mingen.Context, class func(*mingen.Class) string) styled.Text {
	parts := slices.Concat([]string{c.change(pattern), "/"}, c.parts(context, mingen.Left, class), []string{"__"}, c.parts(context, mingen.Right, class))
	return styled.Form(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "))
}

// legend explains the notation.
func (c *corpus) legend() report.Note {
	classes := styled.Text("brackets hold features, and braces a choice of segments")
	if c.source == nil {
		classes = "C is any consonant letter, and V any vowel letter"
	}
	return report.Note("A → B / P __ Q reads “A becomes B between P and Q”. ∅ is nothing, # is the edge of the word, and X and Y are anything; " + classes + ".")
}

// method says how the pairs were read, and what counts as regular.
func (c *corpus) method() []report.Block {
	var regulars []styled.Text
	for _, p := range c.lexicon.Commonest() {
		if c.lexicon.Patterns[p].Regular {
			regulars = append(regulars, c.changeName(p))
		}
	}
	text := styled.Text("No change is common enough to count as regular")
	if regulars != nil {
		text = styled.Sprintf("Regular here means %s (%s of the pairs)", styled.List(regulars, "or", analysis.MostInSentence), percent(c.regularShare))
	}
	return append(slices.Clip(c.notes), report.Note("The pairs were read "+c.readAs+". "+text+"; the column Kind overrides that."))
}
