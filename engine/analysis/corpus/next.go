package corpus

import (
	"cmp"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

var predict = analysis.Define(analysis.Description{
	Name: "predict", Title: "Exact next-word probabilities", Group: menuGroup, Reads: document.Grammar, Manual: manual,
	Question: "By this grammar’s probabilities, which word comes next after the start of a sentence?",
}, runPredict)

var nextWord = analysis.Define(analysis.Description{
	Name: "next-word", Title: "Predict the next word", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "systematicity", Random: true,
	Question: "After the start of a sentence, what does each model expect, and what does the grammar allow?",
	Numbers:  modelNumbers, Measure: "cosine",
}, runNextWord)

type beginning struct {
	Prefix string `name:"prefix" label:"Start of a sentence" prompt:"" help:"Type some words, or leave it blank to see how sentences begin."`
}

type nextWordSettings struct {
	beginning
	predictors
	reading
}

// NextResult is the JSON of predict and next-word. Words with no chance are left out, and "</s>" is the end of the sentence.
type NextResult struct {
	// Next has the grammar's exact probabilities.
	Next   map[string]float64            `json:"next,omitempty"`
	Models map[string]map[string]float64 `json:"models,omitempty"`
	// Cosines compare each model with the grammar.
	Cosines map[string]float64 `json:"cosines,omitempty"`
}

func (c *content) byWord(next []float64) map[string]float64 {
	chances := map[string]float64{}
	for w, p := range next {
		if p > 0 {
			chances[c.vocabulary.Spellings[w]] = p
		}
	}
	return chances
}

// likeliest returns the words that have a chance, from the likeliest down, and equals in the vocabulary's order.
func likeliest(next []float64) (words []sentences.Word) {
	for w, p := range next {
		if p > 0 {
			words = append(words, sentences.Word(w))
		}
	}
	// Rounding must not part words that a grammar treats alike.
	slices.SortStableFunc(words, func(a, b sentences.Word) int { return cmp.Compare(float32(next[b]), float32(next[a])) })
	return words
}

func bars(name styled.Text, next []float64, words []sentences.Word) report.Series {
	s := report.Series{Name: name, Kind: report.Bars, X: report.Places(len(words))}
	for _, w := range words {
		s.Y = append(s.Y, next[w])
	}
	return s
}

// expectation says which word is likeliest, or which words are.
func (c *content) expectation(next []float64) styled.Text {
	const named = 3
	words := likeliest(next)
	if words == nil {
		return "nothing"
	}
	var top []styled.Text
	for _, w := range words {
		if float32(next[w]) != float32(next[words[0]]) {
			break
		}
		if top = append(top, "“"+c.name(w)+"”"); w == sentences.End {
			top[len(top)-1] = "the end"
		}
	}
	return styled.Sprintf("%s (%s%s)", styled.List(top, "or", named), styled.Percent(next[words[0]]), styled.Agree(len(top), "", " each"))
}

func (c *content) after(prefix sentences.Sentence) styled.Text {
	if len(prefix) == 0 {
		return "At the start of a sentence"
	}
	return "After " + c.quote(prefix)
}

// onward offers the likeliest words as buttons that add them to a prefix.
func (c *content) onward(prefix sentences.Sentence, next []float64, spell func(sentences.Word) string) (buttons report.Buttons) {
	const offered = 7
	typed := c.vocabulary.Text(prefix)
	if len(prefix) > 0 {
		back := report.Action{Setting: "prefix", Value: c.vocabulary.Text(prefix[:len(prefix)-1]), Hint: "Takes the last word away."}
		buttons, typed = append(buttons, report.Button{Label: "← Back", Action: back}), typed+" "
	}
	for _, w := range likeliest(next) {
		if word := spell(w); w != sentences.End && word != rareSpelling && len(buttons) < offered {
			buttons = append(buttons, report.Button{Label: "+ " + styled.Literal(word), Action: report.Action{Setting: "prefix", Value: typed + word, Hint: "Adds this word."}})
		}
	}
	return buttons
}

// truthAfter returns the grammar's predictions for a tree of one prefix, or why it has none.
func (c *content) truthAfter(job *analysis.Job, tree *sentences.Tree) (sentences.Predictions, error) {
	truth, err := sentences.Collect(job.Context, c.truth, tree, c.vocabulary.Len())
	if err != nil {
		return nil, err
	}
	verdicts, err := c.truth.Judge(job.Context, tree, truth)
	return truth, cmp.Or(err, verdicts.Prefix(tree.Last[0]))
}

func runPredict(job *analysis.Job, settings beginning) (*analysis.Result, error) {
	const plotted, listed = 30, 200
	g, err := grammars.Of(job.Document)
	if err != nil {
		return nil, err
	}
	c := &content{document: job.Document, vocabulary: sentences.NewVocabulary(), grammar: g}
	if c.truth, err = sentences.NewExact(job.Context, g, c.vocabulary); err != nil {
		return nil, fmt.Errorf("“%s”, %w", job.Document.Name, err)
	}
	prefix, tree, err := (&study{content: c, whole: c}).typed(settings.Prefix)
	if err != nil {
		return nil, err
	}
	truth, err := c.truthAfter(job, tree)
	if err != nil {
		return nil, err
	}
	next := truth[tree.Last[0]]
	words, table := likeliest(next), report.Table{Caption: "Exact probabilities", Columns: report.Heads(1, "Next word", "Probability")}
	for _, w := range words[:min(len(words), listed)] {
		table.Rows = append(table.Rows, []styled.Text{c.name(w), styled.Fixed(next[w], 6)})
	}
	result := &analysis.Result{Data: NextResult{Next: c.byWord(next)}}
	shown := words[:min(len(words), plotted)]
	result.Report.Add(
		report.Lead(styled.Sprintf("%s, the likeliest of %s is %s.", c.after(prefix), styled.Count(len(words), "continuation"), c.expectation(next))),
		c.onward(prefix, next, c.spelling),
		report.Plot{Caption: "What comes next", YLabel: "probability", Categories: c.names(shown), Series: []report.Series{bars("", next, shown)}}, table,
	)
	if len(words) > listed {
		result.Report.Add(report.Note(styled.Sprintf("The table has the likeliest %d.", listed)))
	}
	if !g.Probabilistic {
		result.Report.Add(report.Note("The grammar gives no probabilities, so each category’s rules count as equally likely."))
	}
	return result, nil
}

func (c *content) spelling(w sentences.Word) string { return c.vocabulary.Spellings[w] }

func runNextWord(job *analysis.Job, settings nextWordSettings) (*analysis.Result, error) {
	s, err := begin(job, studyKey{reading: settings.reading})
	if err != nil {
		return nil, err
	}
	prefix, tree, err := s.typed(settings.Prefix)
	if err != nil {
		return nil, err
	}
	var truth sentences.Predictions
	var outside error
	if s.truth != nil {
		if truth, outside = s.truthAfter(job, tree); outside != nil {
			truth = nil
		}
	}
	f := forecast{study: s, predictors: settings.predictors}
	for _, model := range settings.Models {
		p, err := s.trainer(job).train(model, settings.predictors, tree, truth)
		if err != nil {
			return nil, err
		}
		all, err := sentences.Collect(job.Context, p, tree, s.vocabulary.Len())
		if err != nil {
			return nil, err
		}
		f.next = append(f.next, all[tree.Last[0]])
	}
	if truth != nil {
		f.exact = truth[tree.Last[0]]
	}
	return f.result(prefix, outside), nil
}

// forecast is what the models expect after one prefix.
type forecast struct {
	*study
	predictors
	next [][]float64
	// exact is nil if there is no grammar, or the prefix is outside it.
	exact []float64
}

func (f forecast) result(prefix sentences.Sentence, outside error) *analysis.Result {
	const plotted = 26
	data := NextResult{Next: f.byWord(f.exact), Models: map[string]map[string]float64{}, Cosines: map[string]float64{}}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{}}
	// All panels show the same words: the grammar's first, then those that a model wrongly expects.
	weight := make([]float64, f.vocabulary.Len())
	for w := range weight {
		for _, next := range f.next {
			weight[w] = max(weight[w], next[w])
		}
		if f.exact != nil && f.exact[w] > 0 {
			weight[w] = 1 + f.exact[w]
		}
	}
	faint := slices.Max(weight) / 1000
	words := slices.DeleteFunc(likeliest(weight), func(w sentences.Word) bool { return weight[w] < faint })
	words = words[:min(len(words), plotted)]
	top := slices.Max(slices.Concat(slices.Concat(f.next...), f.exact))

	var panels report.Panels
	var matches []styled.Text
	for i, model := range f.Models {
		title := f.title(model, f.exact != nil)
		plot := report.Plot{Caption: title, YLabel: "probability", Categories: f.names(words), Series: []report.Series{bars(title, f.next[i], words)}, Top: top}
		if data.Models[model] = f.byWord(f.next[i]); f.exact != nil {
			cosine := sentences.Cosine(f.next[i], f.exact)
			data.Cosines[model], result.Numbers[titles[model]] = cosine, cosine
			matches = append(matches, styled.Fixed(cosine, 2)+" for "+title)
			plot.Series = append(plot.Series, bars("Grammar", f.exact, words))
			plot.Caption += ": cosine " + styled.Fixed(cosine, 2)
		}
		panels = append(panels, report.Panel{Blocks: []report.Block{plot}, Wide: true})
	}
	guide, title := f.next[0], f.title(f.Models[0], false)
	lead := styled.Sprintf("%s, the %s most expects %s.", f.whole.after(prefix), title, f.expectation(guide))
	if f.exact != nil {
		guide = f.exact
		lead = styled.Sprintf("%s, the grammar most expects %s. The match with its predictions, where 1 is perfect, is %s.",
			f.whole.after(prefix), f.expectation(guide), styled.List(matches, "and", len(matches)))
	}
	result.Report.Add(report.Lead(lead))
	if outside != nil {
		result.Report.Add(report.Paragraph(styled.Sprintf("There is no truth to compare with, since %s.", styled.Literal(outside.Error()))))
	}
	result.Report.Add(f.whole.onward(prefix, guide, f.spelling), panels)
	if f.exact != nil {
		result.Report.Add(cosineNote)
	}
	result.Report.Add(append(modelNotes(f.Models), f.notes()...)...)
	return result
}

const cosineNote = report.Note("The cosine compares a model’s probabilities with the grammar’s: 1 if they are the same, and 0 if they have no word in common.")
