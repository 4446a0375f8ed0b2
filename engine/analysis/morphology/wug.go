package morphology

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/inflection"
	"harmonium/engine/words/mingen"
)

var wug = analysis.Define(analysis.Description{
	Name: "wug", Title: "Wug test", Group: group, Manual: manual, Reads: document.Pairs, Random: true,
	Question: "How would a learner of these pairs inflect a word that it has never heard?",
	Numbers:  []string{"rules", "correlation"},
}, runWug)

type wugSettings struct {
	Words string       `name:"words" label:"A made-up word" prompt:"" help:"Type it as the pairs are written, such as gleed in spelling or ɡlid in IPA. Put commas between several."`
	Model model        `name:"model" label:"Model" default:"rules" choices:"rules=Minimal generalization|analogy=Analogy|associator=Pattern associator|words-and-rules=Words and Rules" help:"Many rules with scores; likeness to known words; a network; or one default rule beside stored irregulars."`
	Test  analysis.Ref `name:"test" label:"Wug list" kind:"wugs" blank:"As for the pairs" help:"Made-up words to test all at once, with any ratings by people."`
	reading
	scoring
	islands
	rivalry
}

// WugResult is the JSON of wug.
type WugResult struct {
	// Rules counts the generalized rules and those of single pairs.
	Rules int `json:"rules"`
	// Predictions has every output of a wug that stands alone, the best first, and otherwise the form that its row gives.
	Predictions []Prediction `json:"predictions"`
	// Islands says of each wug whether it is on an island for regulars, irregulars, both or neither.
	Islands map[string]string `json:"islands,omitempty"`
	// Correlations with people's ratings are given if there are any.
	Correlations *Correlations `json:"correlations,omitempty"`
}

// Prediction is a form with its score, and with the best rule that derives it.
type Prediction struct {
	Input  string  `json:"input"`
	Output string  `json:"output"`
	Score  float64 `json:"score"`
	Rule   string  `json:"rule,omitempty"`
	Hits   int     `json:"hits,omitempty"`
	Scope  int     `json:"scope,omitempty"`
}

// mostTyped keeps the report on typed words readable.
const mostTyped = 12

// typed returns the words in a setting. Commas part them, and so do spaces unless those part segments.
// “shine > shined” is a word with a form.
func typed(job *analysis.Job, r reading, text string) ([]entry, error) {
	s, _, err := begin(job, r)
	if err != nil {
		return nil, err
	}
	var list []entry
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		if base, derived, ok := strings.Cut(strings.NewReplacer("->", ">", "→", ">").Replace(part), ">"); ok {
			list = append(list, entry{base: form{text: clean(base)}, derived: form{text: clean(derived)}})
			continue
		}
		words := strings.Fields(part)
		if len(words) > 1 && (s.spaced && looksSpaced(strings.TrimSpace(part)) || s.lexicon.Segments.Index(gap) >= 0) {
			words = []string{strings.Join(words, " ")}
		}
		for _, w := range words {
			list = append(list, entry{base: form{text: clean(w)}})
		}
	}
	list = slices.DeleteFunc(list, func(e entry) bool { return e.base.text == "" })
	for _, e := range list {
		if err := cmp.Or(e.base.checkLength(), e.derived.checkLength()); err != nil {
			return nil, err
		}
	}
	if len(list) > mostTyped {
		return nil, fmt.Errorf("type at most %d words here; for more, add a wug list to the project", mostTyped)
	}
	return list, nil
}

// listed returns the rows of the wug list that a setting names, or else of the one that goes with the pairs.
func listed(job *analysis.Job, name analysis.Ref) ([]entry, error) {
	d, err := job.Open(cmp.Or(name, analysis.Ref(job.Document.Options[string(document.Wugs)])), document.Wugs)
	if d == nil {
		return nil, err
	}
	list, problems := entries(d, wugsSheet)
	switch {
	case problems != nil:
		return nil, problems[0]
	case len(list) > mostWugs:
		return nil, fmt.Errorf("“%s” has more than %s rows; split it in two", d.Name, styled.Integer(mostWugs))
	}
	return list, nil
}

// wugTest is one run of the wug test.
type wugTest struct {
	*study
	settings wugSettings
	grammar  *mingen.Grammar
	answer   answerer
	data     *WugResult
}

func runWug(job *analysis.Job, settings wugSettings) (*analysis.Result, error) {
	words, errTyped := typed(job, settings.reading, settings.Words)
	list, errListed := listed(job, settings.Test)
	if err := cmp.Or(errTyped, errListed); err != nil {
		return nil, err
	}
	s, items, err := begin(job, settings.reading, words, list)
	if err != nil {
		return nil, err
	}
	t := &wugTest{study: s, settings: settings}
	if t.grammar, err = s.grammar(settings.scoring); err != nil {
		return nil, err
	}
	if t.answer, err = s.trained(settings.Model, t.grammar, settings.rivalry); err != nil {
		return nil, err
	}
	t.data = &WugResult{Rules: t.grammar.Count(), Predictions: []Prediction{}, Islands: map[string]string{}}
	result := &analysis.Result{Data: t.data, Numbers: map[string]float64{"rules": float64(t.data.Rules)}}
	for i, it := range items[0] {
		a := t.answer(it.Base)
		t.record(it, a)
		if i == 0 {
			result.Report.Add(report.Lead(t.verdict(a)))
		} else {
			result.Report.Add(report.Heading(t.word(it.Base)), report.Paragraph(t.verdict(a)))
		}
		if it.Derived != nil {
			result.Report.Add(report.Paragraphf("Your form, %s, scores %s.", t.formOf(it), score(t.scoreOf(a, it.Derived))))
		}
		result.Report.Add(t.explain(a)...)
	}
	if len(list) > 0 {
		if err := t.testList(result, items[1]); err != nil {
			return nil, err
		}
	} else if len(words) == 0 {
		result.Report.Add(report.Lead(styled.Sprintf("The model has learned from %s; type a made-up word above to see how it would inflect it.", styled.Count(len(s.entries), "pair"))),
			report.Paragraphf("Write it like the pairs, such as %s.", s.pair(len(s.entries)/2)), s.commonestChanges(8))
	}
	if settings.Model == byRules && len(words) > 0 {
		result.Report.Add(s.legend())
	}
	result.Report.Add(s.method()...)
	return result, job.Context.Err()
}

// record adds a wug's predictions to the JSON.
func (t *wugTest) record(it item, a answer) {
	spaced := t.spaced && (len(it.Base) == 1 || strings.Contains(it.base.text, " "))
	if it.Derived != nil {
		t.data.Predictions = append(t.data.Predictions, Prediction{Input: it.base.text, Output: it.derived.text, Score: t.scoreOf(a, it.Derived)})
	}
	for i, o := range a.outputs {
		if it.Derived == nil {
			t.data.Predictions = append(t.data.Predictions, Prediction{Input: it.base.text, Output: strings.ReplaceAll(t.spell(o.Form, spaced), gap, " "), Score: o.Score})
		}
		if a.rules != nil && (it.Derived == nil || slices.Equal(it.Derived, o.Form)) {
			p, r := &t.data.Predictions[len(t.data.Predictions)-1], a.rules[i].Rule
			p.Rule, p.Hits, p.Scope = t.rule(r.Pattern, *r.Context, t.brief).String(), r.Hits, r.Scope
		}
	}
	if t.settings.Model == byRules {
		t.data.Islands[it.base.text] = islandNames[t.island(a)]
	}
}

var islandNames = [...]string{"neither", "regulars", "irregulars", "both"}

// island returns a position in islandNames.
func (t *wugTest) island(a answer) (island int) {
	for i, regular := range []bool{true, false} {
		if at := t.best(a, regular); at >= 0 && t.isIsland(a.rules[at].Rule, t.settings.islands) {
			island += 1 << i
		}
	}
	return island
}

func (t *wugTest) verdict(a answer) styled.Text {
	if len(a.outputs) == 0 {
		return styled.Sprintf("The model has no way to inflect %s, since no known words are enough like it.", t.word(a.base))
	}
	text := styled.Sprintf("The best form of %s is %s, which scores %s out of 1", t.word(a.base), t.word(a.outputs[0].Form), styled.Fixed(a.outputs[0].Score, 2))
	if len(a.outputs) > 1 && a.outputs[1].Score >= 0.005 {
		text += styled.Sprintf("; next comes %s, with %s", t.word(a.outputs[1].Form), styled.Fixed(a.outputs[1].Score, 2))
	}
	return text + "."
}

// The report leaves out the forms that hardly score. The JSON has them all.
const (
	mostOutputs = 8
	leastShown  = 0.01
)

// explain lists a wug's outputs, with the reasons that its model has for them.
func (t *wugTest) explain(a answer) []report.Block {
	if len(a.outputs) == 0 {
		return nil
	}
	var blocks []report.Block
	if known := slices.IndexFunc(t.lexicon.Pairs, func(p inflection.Pair) bool { return slices.Equal(p.Base, a.base) }); known >= 0 {
		blocks = append(blocks, report.Paragraphf("This is one of the known words, %s. The model treats it like any new one.", t.pair(known)))
	}
	if a.rules != nil {
		return append(blocks, t.explainRules(a)...)
	}
	table := report.Table{Columns: columns("Form", "#Score", "Kind", "Change")}
	if a.similarities != nil {
		table.Columns = append(table.Columns, report.Column{Head: "Most like"})
	}
	for i, o := range a.outputs[:min(len(a.outputs), mostOutputs)] {
		if i > 1 && o.Score < leastShown {
			break
		}
		row := []styled.Text{t.word(o.Form), score(o.Score), t.kind(o.Pattern), t.changeName(o.Pattern)}
		if p := t.lexicon.Patterns[o.Pattern]; t.settings.Model == byWordsAndRules && p.Regular {
			row = append(row, "none: the default rule")
		} else if a.similarities != nil {
			row = append(row, t.names(nearest(p.Pairs, a.similarities, 4), len(p.Pairs)))
		}
		table.Rows = append(table.Rows, row)
	}
	if blocks = append(blocks, table); a.similarities == nil {
		return append(blocks, report.Paragraph("A score is the activity of the output unit for that change. The network stores neither words nor rules, only weights from sounds to changes."))
	}
	return append(blocks, t.neighbours(a))
}

func (t *wugTest) explainRules(a answer) []report.Block {
	table := report.Table{Caption: "Each form with its best rule", Columns: columns("Form", "#Score", "Rule", "#Right for", "Such as")}
	for i, o := range a.rules {
		if i > 1 && o.Rule.Score() < leastShown {
			rest := len(a.rules) - i
			table.Caption = styled.Sprintf("Each form with its best rule (%s more %s under %g)", styled.Integer(rest), styled.Agree(rest, "scores", "score"), leastShown)
			break
		}
		hits, _ := t.grammar.Evidence(o.Rule.Pattern, o.Rule.Context, 3, 0)
		table.Rows = append(table.Rows, []styled.Text{
			t.word(o.Form), score(o.Rule.Score()), t.rule(o.Rule.Pattern, *o.Rule.Context, t.brief), record(o.Rule), t.names(hits, o.Rule.Hits),
		})
	}
	where := [...]styled.Text{
		"no island of reliability: no rule that fits it works unusually well",
		"an island of reliability for the regulars only: words like it are regular even more often than words in general",
		"an island of reliability for the irregulars only: unusually many words like it share one irregular change",
		"islands of reliability for both regulars and irregulars: a rule of each kind works unusually well for words like it",
	}[t.island(a)]
	return []report.Block{table, report.Paragraphf("%s lies on %s.", t.word(a.base), where)}
}

func record(r *mingen.Rule) styled.Text {
	return styled.Integer(r.Hits) + " of " + styled.Integer(r.Scope)
}

// nearest returns the most similar of some pairs.
func nearest(pairs []int, similarities []float64, most int) []int {
	pairs = slices.Clone(pairs)
	slices.SortStableFunc(pairs, func(a, b int) int { return cmp.Compare(similarities[b], similarities[a]) })
	return pairs[:min(len(pairs), most)]
}

func (t *wugTest) neighbours(a answer) report.Table {
	table := report.Table{Caption: "The nearest neighbours", Columns: columns("Known pair", "Change", "#Similarity", "Note")}
	var stored []int
	for _, p := range t.lexicon.Patterns {
		if t.settings.Model == byAnalogy || !p.Regular {
			stored = append(stored, p.Pairs...)
		}
	}
	if t.settings.Model == byWordsAndRules {
		table.Caption = "The nearest of the stored irregulars"
	}
	for _, i := range nearest(stored, a.similarities, 10) {
		table.Rows = append(table.Rows, []styled.Text{t.pair(i), t.changeName(t.lexicon.PatternOf[i]), score(a.similarities[i]), styled.Literal(t.entries[i].note)})
	}
	return withoutBlankColumns(table)
}

// testList adds a row for each wug of a list, and sorts the wugs by island.
func (t *wugTest) testList(result *analysis.Result, items []item) error {
	var rows [][]styled.Text
	var bases []inflection.Word
	var byIsland [len(islandNames)][]styled.Text
	regulars := 0
	judged, err := t.judge(items, t.answer, func(it item, a answer, first bool) {
		if t.record(it, a); !first {
			return
		}
		row := []styled.Text{t.word(it.Base)}
		for _, regular := range []bool{true, false} {
			if at := t.best(a, regular); at >= 0 {
				row = append(row, t.word(a.outputs[at].Form), score(a.outputs[at].Score))
			} else {
				row = append(row, "–", score(0))
			}
		}
		if t.best(a, true) == 0 {
			regulars++
		}
		if t.settings.Model == byRules {
			island := t.island(a)
			row, byIsland[island] = append(row, styled.Text(islandNames[island])), append(byIsland[island], row[0])
		}
		rows, bases = append(rows, append(row, styled.Literal(it.note))), append(bases, it.Base)
	})
	if err != nil {
		return err
	}
	lead := styled.Sprintf("The model prefers a regular form for %s of the %s", styled.Integer(regulars), styled.Count(len(rows), "wug"))
	if fit := correlate(judged); fit.All != nil {
		t.data.Correlations, result.Numbers["correlation"] = &fit, *fit.All
		lead += styled.Sprintf(", and its scores correlate with people’s ratings at r\u00a0=\u00a0%s", styled.Fixed(*fit.All, 2))
	}
	if len(result.Report.Blocks) == 0 {
		result.Report.Add(report.Lead(lead + "."))
	} else {
		result.Report.Add(report.Heading("The wug list"), report.Paragraph(lead+"."))
	}
	heads := columns("Wug", "Best regular", "#Score", "Best irregular", "#Score")
	if t.settings.Model == byRules {
		heads = append(heads, report.Column{Head: "Island for"})
		table := report.Table{Caption: "Islands of reliability: contexts in which a change works unusually well", Columns: columns("Island for", "#Wugs", "Such as")}
		for _, island := range []int{3, 1, 2, 0} {
			wugs := byIsland[island]
			table.Rows = append(table.Rows, []styled.Text{styled.Text(islandNames[island]), styled.Integer(len(wugs)), styled.List(wugs, "and", analysis.MostInSentence)})
		}
		result.Report.Add(table)
	}
	result.Listing = &analysis.Listing{
		Noun: "wug", Columns: append(heads, report.Column{Head: "Note"}), Len: len(rows), Row: func(i int) []styled.Text { return rows[i] },
		Open: func(_ context.Context, i int) (*analysis.Result, error) {
			a, opened := t.answer(bases[i]), &analysis.Result{}
			opened.Report.Add(report.Lead(t.verdict(a)))
			opened.Report.Add(t.explain(a)...)
			return opened, nil
		},
	}
	result.Report.Add(preview("The best forms of each wug", result.Listing))
	return nil
}
