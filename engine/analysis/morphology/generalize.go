package morphology

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/mingen"
)

var generalize = analysis.Define(analysis.Description{
	Name: "generalize", Title: "Watch it generalize", Group: group, Manual: manual, Reads: document.Pairs,
	Question: "What is the smallest rule that covers two known words?",
}, runGeneralize)

type generalizeSettings struct {
	Words string `name:"words" label:"Two or more known words" prompt:"" help:"Type words from the pairs that change in the same way, such as design, consign; or a pair of your own, as in shine > shined."`
	reading
	scoring
}

// GeneralizeResult is the JSON of generalize.
type GeneralizeResult struct {
	// Steps has the rule after each word. It is empty if the words do not share their change.
	Steps []GeneralizeStep `json:"steps"`
}

// GeneralizeStep is the rule that covers a word and those before it.
type GeneralizeStep struct {
	Word  string `json:"word"`
	Rule  string `json:"rule"`
	Hits  int    `json:"hits"`
	Scope int    `json:"scope"`
}

// label is what to type for a known word: its spelling if its note has that.
func (c *corpus) label(i int) string {
	if c.entries[i].base.in == nil {
		return c.name(i).String() + " > " + c.written(c.lexicon.Pairs[i].Derived)
	}
	return c.name(i).String()
}

// withTyped returns the study with the pairs among some typed words added, in their order.
func (s *study) withTyped(words []entry) (*study, error) {
	list, key := slices.Clip(s.entries), s.key
	for _, w := range words {
		if w.derived.text == "" {
			continue
		}
		if known := s.lookUp(w.base.text); known != nil {
			w.base.text = s.entries[known[0]].base.text
			if spelled, _, ok := s.entries[known[0]].spelling(); ok {
				w.note = spelled + " → " + w.derived.text
			}
		}
		speller := s.speller()
		items, problems := speller.wugs([]entry{w})
		if problems = append(problems, speller.unread...); problems != nil {
			return nil, problems[0]
		}
		c, _ := speller.corpus()
		w.base.text, w.derived.text, w.tag = c.spell(items[0].Base, c.spaced), c.spell(items[0].Derived, c.spaced), list[0].tag
		list, key.added = append(list, w), key.added+w.base.text+">"+w.derived.text+","
	}
	if key.added == "" {
		return s, nil
	}
	c, problems := newCorpus(s.job.Context, s.job.Library, s.d, list, s.key.reading)
	if problems != nil {
		return nil, problems[0]
	}
	return &study{c, s.job, key}, nil
}

// lookUp returns the pairs whose base is spelled so, there or in its note.
func (c *corpus) lookUp(word string) (found []int) {
	word = strings.ReplaceAll(word, " ", "")
	for i, e := range c.entries {
		if base, _, _ := e.spelling(); strings.EqualFold(base, word) {
			found = append(found, i)
		}
	}
	base, _ := c.speller().word(form{text: word})
	for i, e := range c.entries {
		if slices.Equal(c.lexicon.Pairs[i].Base, base) || strings.ReplaceAll(e.base.text, " ", "") == word {
			found = append(found, i)
		}
	}
	return found
}

// pick finds the pairs that were typed. Of a word with several forms it takes one that changes like the others.
func (c *corpus) pick(words []entry) ([]int, error) {
	votes, choices := map[int]int{}, make([][]int, len(words))
	typed := slices.IndexFunc(c.entries, func(e entry) bool { return e.base.in == nil })
	for i, w := range words {
		if choices[i] = c.lookUp(w.base.text); w.derived.text != "" {
			choices[i], typed = []int{typed}, typed+1
		} else if choices[i] == nil {
			return nil, fmt.Errorf("“%s” is not among the pairs; type a known word, such as %s, or give its form after a >", w.base.text, c.label(len(c.entries)/2))
		}
		for _, at := range choices[i] {
			votes[c.lexicon.PatternOf[at]]++
		}
	}
	picked := make([]int, len(words))
	for i, pairs := range choices {
		picked[i] = slices.MaxFunc(pairs, func(a, b int) int { return votes[c.lexicon.PatternOf[a]] - votes[c.lexicon.PatternOf[b]] })
	}
	return picked, nil
}

// wideners returns words with the same change that would each widen the rule in another way, the closest first.
func (c *corpus) wideners(picked []int, most int) []int {
	type widener struct{ pair, kept int }
	var found []widener
	seen := map[styled.Text]bool{}
	pattern := c.lexicon.PatternOf[picked[0]]
	for at, context := range mingen.Widen(c.lexicon, picked) {
		if rule := c.rule(pattern, context, c.members); !seen[rule] {
			kept := 0
			for _, side := range context {
				if kept += 2 * len(side.Literals); side.Class != nil {
					kept++
				}
			}
			// Two shared segments and a class show best what happens.
			seen[rule], found = true, append(found, widener{at, min(kept, 10-kept)})
		}
	}
	slices.SortStableFunc(found, func(a, b widener) int { return b.kept - a.kept })
	pairs := make([]int, min(len(found), most))
	for i := range pairs {
		pairs[i] = found[i].pair
	}
	return pairs
}

func runGeneralize(job *analysis.Job, settings generalizeSettings) (*analysis.Result, error) {
	words, err := typed(job, settings.reading, settings.Words)
	if err != nil {
		return nil, err
	}
	s, _, err := begin(job, settings.reading)
	if err != nil {
		return nil, err
	}
	if s, err = s.withTyped(words); err != nil {
		return nil, err
	}
	picked, err := s.pick(words)
	if err != nil {
		return nil, err
	}
	if len(picked) == 0 {
		picked = s.lexicon.Patterns[s.lexicon.Commonest()[0]].Pairs[:1:1]
		picked = append(picked, s.wideners(picked, 1)...)
	}
	data := &GeneralizeResult{Steps: []GeneralizeStep{}}
	result := &analysis.Result{Data: data}
	pattern := s.lexicon.PatternOf[picked[0]]
	if at := slices.IndexFunc(picked, func(i int) bool { return s.lexicon.PatternOf[i] != pattern }); at >= 0 {
		result.Report.Add(report.Lead(styled.Sprintf("The learner does not merge %s with %s, since their changes differ: %s, and %s.",
			s.pair(picked[0]), s.pair(picked[at]), s.changeName(pattern), s.changeName(s.lexicon.PatternOf[picked[at]]))), s.suppose(picked),
			report.Paragraph("Only rules for the very same change are merged, so try words that change alike."))
		return result, nil
	}
	g, err := s.grammar(settings.scoring)
	if err != nil {
		return nil, err
	}
	steps := mingen.Generalize(s.lexicon, picked)
	history := report.Table{Caption: "The rule after each word", Columns: columns("Word", "Rule", "#Right for", "#Score")}
	var hits, exceptions []int
	for i, step := range steps {
		hits, exceptions = g.Evidence(pattern, &step.Rule, len(s.entries), len(s.entries))
		rule := &mingen.Rule{Hits: len(hits), Scope: len(hits) + len(exceptions)}
		written, scored := s.rule(pattern, step.Rule, s.brief), styled.Text("–")
		if learned := g.Find(pattern, &step.Rule); learned != nil {
			scored = score(learned.Score())
		}
		history.Rows = append(history.Rows, []styled.Text{s.name(picked[i]), written, record(rule), scored})
		data.Steps = append(data.Steps, GeneralizeStep{s.label(picked[i]), written.String(), rule.Hits, rule.Scope})
	}
	last := steps[len(steps)-1].Rule
	if len(steps) == 1 {
		result.Report.Add(report.Lead(styled.Sprintf("From %s alone the learner makes a rule for just that word, %s; add a second word to see it generalize.",
			s.pair(picked[0]), s.rule(pattern, last, s.brief))), s.nextWords(picked))
	} else {
		result.Report.Add(report.Lead(styled.Sprintf("The smallest rule that covers %s is %s, which is right for %s of the %s that it fits.",
			styled.List(s.eachName(picked), "and", analysis.MostInSentence), s.rule(pattern, last, s.brief), styled.Integer(len(hits)), styled.Count(len(hits)+len(exceptions), "known word"))),
			s.aligned(pattern, picked, steps), s.nextWords(picked), s.narrate(last))
		result.Report.Add(s.classesOf(last)...)
		result.Report.Add(history)
		result.Report.Add(s.evidence("Exceptions", exceptions[:min(len(exceptions), 30)], len(exceptions))...)
		result.Report.Add(s.evidence("Hits", hits[:min(len(hits), 30)], len(hits))...)
	}
	result.Report.Add(s.legend())
	result.Report.Add(s.notes...)
	return result, nil
}

func (c *corpus) eachName(pairs []int) (names []styled.Text) {
	for _, i := range pairs {
		names = append(names, c.name(i))
	}
	return names
}

// suppose offers to give all the words the commonest of their changes: shined for shone.
func (c *corpus) suppose(picked []int) report.Buttons {
	l := c.lexicon
	common := l.PatternOf[slices.MaxFunc(picked, func(a, b int) int {
		return len(l.Patterns[l.PatternOf[a]].Pairs) - len(l.Patterns[l.PatternOf[b]].Pairs)
	})]
	var labels []string
	var forms []styled.Text
	for _, i := range picked {
		form, ok := l.Patterns[common].Inflect(l.Pairs[i].Base)
		switch {
		case l.PatternOf[i] == common:
			labels = append(labels, c.label(i))
		case !ok:
			return nil
		default:
			labels, forms = append(labels, c.name(i).String()+" > "+c.written(form)), append(forms, c.word(form))
		}
	}
	return report.Buttons{{Label: "Suppose it were " + styled.List(forms, "and", 2), Action: report.Action{
		Hint: "Give the words the same change, so that they can merge.", Setting: "words", Value: strings.Join(labels, ", "),
	}}}
}

// nextWords offers words to add, and to take the last away.
func (c *corpus) nextWords(picked []int) (buttons report.Buttons) {
	var labels []string
	for _, i := range picked {
		labels = append(labels, c.label(i))
	}
	button := func(label, hint styled.Text, words []string) {
		buttons = append(buttons, report.Button{Label: label, Action: report.Action{Hint: hint, Setting: "words", Value: strings.Join(words, ", ")}})
	}
	if len(picked) < mostTyped {
		for _, i := range c.wideners(picked, 3) {
			button("Add "+c.name(i), "Widen the rule to cover "+c.pair(i)+".", append(slices.Clip(labels), c.label(i)))
		}
	}
	if n := len(picked) - 1; n > 0 {
		button("Step back", "Leave out "+c.name(picked[n])+".", labels[:n])
	}
	return buttons
}

// aligned sets the words above their rule, part over part.
func (c *corpus) aligned(pattern int, picked []int, steps []mingen.Step) report.Table {
	rule := steps[len(steps)-1].Rule
	row := func(name styled.Text, left, right []string) []styled.Text {
		cells := []styled.Text{name}
		for _, cell := range slices.Concat(left, []string{c.change(pattern)}, right) {
			cells = append(cells, styled.Form(cell))
		}
		return cells
	}
	table := report.Table{Columns: columns("Word", "#Variable", "Class", "Shared", "Change", "Shared", "Class", "Variable")}
	for i, step := range steps {
		var parts [2][]string
		for side, own := range step.Word {
			shared := len(rule[side].Literals)
			rest := shared
			if rule[side].Class != nil {
				rest++
			}
			for _, part := range [][]rune{own.Literals[:shared], own.Literals[shared:rest], own.Literals[rest:]} {
				if part = slices.Clone(part); side == mingen.Left {
					slices.Reverse(part)
				}
				parts[side] = append(parts[side], c.written(part))
			}
		}
		slices.Reverse(parts[mingen.Left])
		table.Rows = append(table.Rows, row(c.name(picked[i]), parts[mingen.Left], parts[mingen.Right]))
	}
	last := row("The rule", c.parts(rule, mingen.Left, c.features), c.parts(rule, mingen.Right, c.features))
	for i, cell := range last {
		last[i] = cell.With(styled.Bold)
	}
	table.Rows = append(table.Rows, last)
	for side, column := range []int{1, 7} {
		if rule[side].Edge {
			table.Columns[column].Head = "Edge"
		}
	}
	return withoutBlankColumns(table)
}

// narrate says what became of each side.
func (c *corpus) narrate(rule mingen.Context) report.Paragraph {
	if rule[mingen.Left].Bare() && rule[mingen.Right].Bare() {
		return "The words have nothing in common on either side of the change, so the learner throws this rule away."
	}
	var sentences []styled.Text
	for side, s := range rule {
		parts := c.parts(rule, side, c.features)
		if side == mingen.Left {
			slices.Reverse(parts)
		}
		var clauses []styled.Text
		if parts[0] != "" {
			clauses = append(clauses, "the words share "+styled.Form(parts[0])+", which is kept")
		}
		if s.Class != nil {
			clauses = append(clauses, "the first segments that differ become a class, "+styled.Form(parts[1])+", of the features that they share")
		}
		switch {
		case s.Bare():
			clauses = append(clauses, "the words have nothing in common, so all of it becomes the variable "+styled.Form(parts[2]))
		case !s.Edge:
			clauses = append(clauses, "the rest becomes the variable "+styled.Form(parts[2]))
		case clauses == nil:
			clauses = append(clauses, "each word has only its edge")
		default:
			clauses = append(clauses, "then each word reaches its edge")
		}
		sentences = append(sentences, [...]styled.Text{"Before", "After"}[side]+" the change, "+styled.Join(clauses, "; ")+".")
	}
	return report.Paragraph(styled.Join(sentences, " "))
}
