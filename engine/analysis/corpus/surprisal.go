package corpus

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

var surprisal = analysis.Define(analysis.Description{
	Name: "surprisal", Title: "Measure surprisal", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "systematicity", Random: true,
	Question: "How surprised is each model by each word of the test sentences? This needs no grammar.",
	Numbers:  modelNumbers, Measure: "perplexity",
}, runSurprisal)

type surprisalSettings struct {
	Sentence string `name:"sentence" label:"Sentence to plot" prompt:"" help:"Type a sentence, or leave it blank for the first short test sentence."`
	predictors
	Floor float64 `name:"floor" label:"Probability spread evenly" default:"0.01" min:"1e-12" max:"1" rare:"" help:"This share of each model’s probability goes to all words alike, since a word that it ruled out would be infinitely surprising."`
	reading
}

// SurprisalResult is the JSON of surprisal.
type SurprisalResult struct {
	Perplexity map[string]float64 `json:"perplexity"`
	// Sentences are the test sentences, and Typed is the one that was plotted.
	Sentences []Surprised `json:"sentences"`
	Typed     Surprised   `json:"typed"`
}

// Surprised has each model's surprisal in bits at each word of a sentence, and last at its end.
type Surprised struct {
	Words []string             `json:"words"`
	Bits  map[string][]float64 `json:"bits"`
}

// scores are the models' surprisals on the test sentences.
type scores struct {
	*study
	predictors
	// models ends with the grammar, if there is one.
	models  []string
	trained []sentences.Predictor
	text    []sentences.Sentence
	// bits go by model, sentence and word.
	bits [][][]float64
	// outside counts the sentences that the grammar rules out.
	outside int
}

// surprises adds the sentence that is plotted.
type surprises struct {
	*scores
	typed     sentences.Sentence
	typedBits [][]float64
	// fault says why the grammar rules it out.
	fault error
}

func runSurprisal(job *analysis.Job, settings surprisalSettings) (*analysis.Result, error) {
	s, err := begin(job, studyKey{settings.reading, true})
	if err != nil {
		return nil, err
	}
	var r surprises
	var tree *sentences.Tree
	if r.typed, tree, err = s.typed(settings.Sentence); err != nil {
		return nil, err
	}
	key := modelKey[string]{s.key, fmt.Sprint(settings.predictors, settings.Floor)}
	if r.scores, err = analysis.Remember(job, key, func() (*scores, error) { return s.score(job, settings) }); err != nil {
		return nil, err
	}
	if len(r.typed) == 0 {
		const legible = 20
		at := max(slices.IndexFunc(r.text, func(s sentences.Sentence) bool { return len(s) <= legible }), 0)
		r.typed, tree = r.text[at], sentences.NewTree(s.narrowed(r.text[at:at+1]))
	}
	for _, p := range r.trained {
		bits, err := sentences.Surprisals(job.Context, p, tree, settings.Floor)
		if err != nil {
			return nil, err
		}
		r.typedBits = append(r.typedBits, bits[0])
	}
	if s.truth != nil {
		verdicts, err := s.truth.Judge(job.Context, tree, s.truth)
		if err != nil {
			return nil, err
		}
		r.fault = verdicts.Sentence(tree.Last[0])
	}
	return r.result(), nil
}

func (s *study) score(job *analysis.Job, settings surprisalSettings) (*scores, error) {
	r, set := &scores{study: s, predictors: settings.predictors, models: slices.Clip(settings.Models)}, s.whole.tests()
	for _, i := range slices.Concat(set.fresh(s.whole.training)...) {
		r.text = append(r.text, set.sentences[i])
	}
	if r.text == nil {
		return nil, errNoTests
	}
	tree := sentences.NewTree(s.narrowed(r.text))
	for _, model := range r.models {
		p, err := s.trainer(job).train(model, settings.predictors, tree, nil)
		if err != nil {
			return nil, err
		}
		r.trained = append(r.trained, p)
	}
	if s.truth != nil {
		verdicts, err := s.truth.Judge(job.Context, tree, s.truth)
		if err != nil {
			return nil, err
		}
		for _, node := range tree.Last {
			if verdicts.Sentence(node) != nil {
				r.outside++
			}
		}
		r.models, r.trained = append(r.models, grammarModel), append(r.trained, s.truth)
	}
	for _, p := range r.trained {
		bits, err := sentences.Surprisals(job.Context, p, tree, settings.Floor)
		if err != nil {
			return nil, err
		}
		r.bits = append(r.bits, bits)
	}
	return r, nil
}

func (r surprises) surprised(s sentences.Sentence, bits func(m int) []float64) Surprised {
	one := Surprised{append(r.whole.vocabulary.Spell(s), sentences.EndSpelling), map[string][]float64{}}
	for m, model := range r.models {
		one.Bits[model] = bits(m)
	}
	return one
}

func (r surprises) result() *analysis.Result {
	data := SurprisalResult{Perplexity: map[string]float64{}, Typed: r.surprised(r.typed, func(m int) []float64 { return r.typedBits[m] })}
	for i, s := range r.text {
		data.Sentences = append(data.Sentences, r.surprised(s, func(m int) []float64 { return r.bits[m][i] }))
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{}, Listing: r.listing()}
	table := report.Table{Caption: "On " + styled.Count(len(r.text), "test sentence"), Columns: report.Heads(1, "Model", "Perplexity", "Bits a word")}
	plot := report.Plot{Caption: "Surprisal word by word", YLabel: "surprisal (bits)", Categories: append(r.whole.names(r.typed), endName)}
	for m, model := range r.models {
		perplexity := sentences.Perplexity(r.bits[m])
		if data.Perplexity[model] = perplexity; model != grammarModel {
			result.Numbers[titles[model]] = perplexity
		}
		table.Rows = append(table.Rows, []styled.Text{r.title(model, false), styled.Fixed(perplexity, 2), styled.Fixed(math.Log2(perplexity), 2)})
		plot.Series = append(plot.Series, report.Series{Name: r.title(model, false), X: report.Places(len(plot.Categories)), Y: r.typedBits[m]})
	}
	best := slices.MinFunc(r.Models, func(a, b string) int { return cmp.Compare(data.Perplexity[a], data.Perplexity[b]) })
	lead := styled.Sprintf("On the test sentences the %s is as unsure as if it chose each word from %s equally likely ones (its perplexity)", r.title(best, false), styled.Number(data.Perplexity[best], 1))
	var others []styled.Text
	for _, model := range r.models {
		if model != best {
			others = append(others, r.title(model, false)+" ("+styled.Number(data.Perplexity[model], 1)+")")
		}
	}
	if others != nil {
		lead += ". Lower is better; compare " + styled.List(others, "and", len(others))
	}
	result.Report.Add(report.Lead(lead + "."))
	if r.fault != nil {
		result.Report.Add(report.Paragraphf("The plotted sentence is outside the grammar: %s.", styled.Literal(r.fault.Error())))
	}
	result.Report.Add(report.Panels{{Blocks: []report.Block{plot}, Hint: "the higher, the less the word was expected", Wide: true}}, table)
	if r.outside > 0 {
		result.Report.Add(report.Paragraphf("The grammar rules out %s of the test sentences. After the word at fault it counts all words as equally likely.", styled.Integer(r.outside)))
	}
	result.Report.Add(report.Note("A word’s surprisal is −log₂ of its probability: each bit halves the probability. The end of a sentence counts as a word."))
	if unseen := r.unseen(); unseen != nil {
		result.Report.Add(report.Note(styled.Sprintf("No training sentence has %s, so the models can only guess at %s.",
			styled.List(unseen, "or", analysis.MostInSentence), styled.Agree(len(unseen), "it", "them"))))
	}
	result.Report.Add(append(modelNotes(r.Models), r.notes()...)...)
	return result
}

// unseen lists the test words that training lacks.
func (r surprises) unseen() (words []styled.Text) {
	trained := r.whole.counts(r.whole.training)
	for _, w := range r.whole.counts(r.text).words {
		if trained.of[w] == 0 {
			words = append(words, "“"+r.whole.name(w)+"”")
		}
	}
	return words
}

// listing has a row for each word of each test sentence.
func (r surprises) listing() *analysis.Listing {
	starts := []int{0}
	for _, s := range r.text {
		starts = append(starts, starts[len(starts)-1]+len(s)+1)
	}
	columns := report.Heads(1, "Word", "Sentence", "Position")
	for _, model := range r.models {
		columns = append(columns, report.Column{Head: r.title(model, false), Numeric: true})
	}
	return &analysis.Listing{Noun: "word", Columns: columns, Len: starts[len(r.text)], Row: func(row int) []styled.Text {
		k := sort.SearchInts(starts, row+1) - 1
		i := row - starts[k]
		cells := []styled.Text{r.whole.name(r.text[k].At(i)), styled.Sprintf("%d", k+1), styled.Sprintf("%d", i+1)}
		for _, bits := range r.bits {
			cells = append(cells, styled.Fixed(bits[k][i], 3))
		}
		return cells
	}}
}
