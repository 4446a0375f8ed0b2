package corpus

import (
	"cmp"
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
	Sentence string `name:"sentence" label:"Sentence to plot" prompt:"" help:"Type a sentence, or leave it blank for the first test sentence."`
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

// scoresKey tells one model's surprisals from others.
type scoresKey struct {
	studyKey
	model string
	ngramSettings
	echoSettings
	elmanSettings
	floor float64
}

func runSurprisal(job *analysis.Job, settings surprisalSettings) (*analysis.Result, error) {
	s, err := begin(job, studyKey{settings.reading, true})
	if err != nil {
		return nil, err
	}
	set := s.whole.tests()
	var text []sentences.Sentence
	for _, i := range slices.Concat(set.fresh(s.whole.training)...) {
		text = append(text, set.sentences[i])
	}
	if text == nil {
		return nil, errNoTests
	}
	typed, typedTree, err := s.typed(settings.Sentence)
	if err != nil {
		return nil, err
	}
	if len(typed) == 0 {
		typed, typedTree = text[0], sentences.NewTree(s.narrowed(text[:1]))
	}
	models, tree := settings.Models, sentences.NewTree(s.narrowed(text))
	if s.truth != nil {
		models = append(slices.Clip(models), grammarModel)
	}
	r := surprises{study: s, predictors: settings.predictors, models: models, text: text, typed: typed}
	for _, model := range models {
		var p sentences.Predictor = s.truth
		if model != grammarModel {
			if p, err = s.trainer(job).train(model, settings.predictors, tree, nil); err != nil {
				return nil, err
			}
		}
		key := scoresKey{s.key, model, settings.ngramSettings, settings.echoSettings, settings.elmanSettings, settings.Floor}
		bits, err := analysis.Remember(job, key, func() ([][]float64, error) { return sentences.Surprisals(job.Context, p, tree, settings.Floor) })
		if err != nil {
			return nil, err
		}
		one, err := sentences.Surprisals(job.Context, p, typedTree, settings.Floor)
		if err != nil {
			return nil, err
		}
		r.bits, r.typedBits = append(r.bits, bits), append(r.typedBits, one[0])
	}
	if s.truth != nil {
		if r.outside, err = s.outside(job, tree); err != nil {
			return nil, err
		}
		if verdicts, err := s.truth.Judge(job.Context, typedTree, s.truth); err == nil {
			r.fault = verdicts.Sentence(typedTree.Last[0])
		}
	}
	return r.result(), nil
}

// outside counts a tree's sentences that the grammar rules out.
func (s *study) outside(job *analysis.Job, tree *sentences.Tree) (int, error) {
	type outsideKey studyKey
	return analysis.Remember(job, outsideKey(s.key), func() (n int, err error) {
		verdicts, err := s.truth.Judge(job.Context, tree, s.truth)
		for _, node := range tree.Last {
			if verdicts.Sentence(node) != nil {
				n++
			}
		}
		return n, err
	})
}

// surprises has the models' surprisals, by model and then by sentence and word.
type surprises struct {
	*study
	predictors
	models    []string
	text      []sentences.Sentence
	bits      [][][]float64
	typed     sentences.Sentence
	typedBits [][]float64
	// outside counts the test sentences that the grammar rules out, and fault says why it rules out the typed one.
	outside int
	fault error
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
		plot.Series = append(plot.Series, report.Series{Name: r.title(model, false), X: places(len(plot.Categories)), Y: r.typedBits[m]})
	}
	best := slices.MinFunc(r.Models, func(a, b string) int { return cmp.Compare(data.Perplexity[a], data.Perplexity[b]) })
	lead := styled.Sprintf("On the test sentences the %s is as unsure as if it chose each word from %s equally likely ones (its perplexity)", r.title(best, false), styled.Number(data.Perplexity[best], 1))
	if len(r.Models) > 1 {
		lead += ", and no other model does better"
	}
	result.Report.Add(report.Lead(lead + "."))
	if r.fault != nil {
		result.Report.Add(report.Paragraphf("The plotted sentence is outside the grammar: %s.", styled.Literal(r.fault.Error())))
	}
	result.Report.Add(report.Panels{{Blocks: []report.Block{plot}, Wide: true}}, table)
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
