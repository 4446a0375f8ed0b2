package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/indices"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

var systematicity = analysis.Define(analysis.Description{
	Name: "systematicity", Title: "Compare predictors, and test systematicity", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "systematicity",
	Question: "Can models predict new sentences, even with words in roles that they never had in training?",
	Random:   true, Repeats: true, Numbers: modelNumbers, Measure: "mean cosine in the last test",
}, runSystematicity)

type systematicitySettings struct {
	predictors
	Sample  analysis.Ref `name:"sample" label:"Train on" kind:"grammar" blank:"The corpus’s sentences" help:"Choose a grammar to train each run on a fresh sample of its sentences."`
	Size    int          `name:"sample-size" label:"Sentences in a sample" default:"5000" min:"1" max:"1e6" rare:"" help:"How many sentences each run draws, if it trains on a grammar."`
	Grammar analysis.Ref `name:"grammar" label:"True grammar" kind:"grammar" blank:"The corpus’s own" rare:"" help:"Another grammar to take the true probabilities from."`
}

// CosineResult is the JSON of systematicity. It has the mean cosine after each
// word, by test (in lower case), model and type of sentence.
type CosineResult map[string]map[string]map[string][]float64

// experiment compares models with the true grammar, run after run.
type experiment struct {
	*content
	systematicitySettings
	// source is the grammar that each run samples, or nil.
	source *document.Document
	// held says that the corpus has no tests of its own.
	held  bool
	set   *testSet
	truth sentences.Predictions
	// cosines has, by model and group, each run's mean cosine at each position.
	cosines [][][][]float64
	runs    int
	sizes   report.Table
}

func runSystematicity(job *analysis.Job, settings systematicitySettings) (*analysis.Result, error) {
	e, err := newExperiment(job, settings)
	if err != nil {
		return nil, err
	}
	// Each run has its own text and seed, so nothing that it learns is worth remembering.
	forgetful := *job
	forgetful.Memory = nil
	repeats := max(job.Repeats, 1)
	for run := range repeats {
		t := trainer{Job: &forgetful, content: e.content, text: e.training, seed: job.RepeatSeed(run)}
		if e.source != nil {
			if t.text, err = sample(job.Context, e.source, e.vocabulary, settings.Size, t.seed); err != nil {
				return nil, err
			}
		}
		fresh := e.set.fresh(t.text)
		if !slices.ContainsFunc(fresh, func(members []int) bool { return members != nil }) {
			return nil, errors.New("every sentence of the test patterns is also in training, so none is left to test on; write other patterns, or train on fewer sentences")
		}
		e.runs, e.sizes = run+1, e.set.sizes(fresh)
		for m, model := range settings.Models {
			t.frame = func(p analysis.Progress) analysis.Progress {
				p.Fraction = (float64(run) + (float64(m)+max(p.Fraction, 0))/float64(len(settings.Models))) / float64(repeats)
				if p.Status = fmt.Sprintf("run %d of %d, %s", run+1, repeats, p.Status); run+m > 0 {
					p.Report = e.result().Report
				}
				return p
			}
			if err := e.test(t, m, fresh); err != nil {
				return nil, err
			}
			if err := t.step(func() analysis.Progress { return analysis.Progress{Fraction: 1, Status: "tested " + titles[model]} }); err != nil {
				return nil, err
			}
		}
	}
	return e.result(), nil
}

func newExperiment(job *analysis.Job, settings systematicitySettings) (*experiment, error) {
	const mostGroups = 60
	c, err := readWhole(job, settings.Grammar)
	if err != nil {
		return nil, err
	}
	e := &experiment{content: c, systematicitySettings: settings, held: c.setAside(job.Seed)}
	e.set = c.tests()
	if e.source, err = job.Open(settings.Sample, document.Grammar); err != nil {
		return nil, err
	}
	switch {
	case c.training == nil && e.source == nil:
		return nil, errNoSentences
	case c.truth == nil:
		return nil, errors.New("this test compares models with a grammar’s true probabilities; choose a true grammar for the corpus, or use “Measure surprisal”, which needs none")
	case e.set.groups == nil:
		return nil, errNoTests
	case len(e.set.groups) > mostGroups:
		return nil, fmt.Errorf("the tests have %d types of sentence in all, and the limit is %d; give related patterns the same type", len(e.set.groups), mostGroups)
	case e.source != nil:
		// The vocabulary must be whole before anything is predicted.
		if _, err := sample(job.Context, e.source, c.vocabulary, 0, 0); err != nil {
			return nil, err
		}
	}
	if e.truth, err = sentences.Collect(job.Context, c.truth, e.set.tree, c.vocabulary.Len()); err != nil {
		return nil, err
	}
	if err := c.judgeTests(job.Context, e.set, e.truth); err != nil {
		return nil, err
	}
	if c.problems != nil {
		return nil, c.problems[0]
	}
	for range settings.Models {
		e.cosines = append(e.cosines, make([][][]float64, len(e.set.groups)))
	}
	return e, nil
}

// test trains one model, and adds its cosines.
func (e *experiment) test(t trainer, m int, fresh [][]int) error {
	tree := e.set.tree
	p, err := t.train(e.Models[m], e.predictors, tree, e.truth)
	if err != nil {
		return err
	}
	cosines, err := sentences.Cosines(t.Context, p, tree, e.truth)
	for k, members := range fresh {
		last, lengths := make([]int32, len(members)), make([]int, len(members))
		for i, member := range members {
			last[i], lengths[i] = tree.Last[member], len(e.set.sentences[member])
		}
		means := tree.MeanByPosition(cosines, last)
		// Positions count equally, so the tail of a few long sentences would outweigh all the others.
		if slices.Sort(lengths); !e.set.groups[k].patterned {
			means = means[:lengths[len(lengths)*9/10]]
		}
		e.cosines[m][k] = append(e.cosines[m][k], means)
	}
	return err
}

// line returns a model's mean cosine at each position of a group, with the standard deviation over runs.
func (e *experiment) line(m, k int) report.Series {
	s := report.Series{Name: styled.Text(titles[e.Models[m]])}
	for position := 0; ; position++ {
		var values []float64
		for _, run := range e.cosines[m][k] {
			if position < len(run) {
				values = append(values, run[position])
			}
		}
		if values == nil {
			return s
		}
		mean, spread := stat.Mean(values, nil), 0.0
		if len(values) > 1 {
			spread = stat.StdDev(values, nil)
		}
		if s.Add(float64(position), mean); e.runs > 1 {
			s.Spread = append(s.Spread, spread)
		}
	}
}

// cells returns a model's mean cosine at every position of every type of a test.
func (e *experiment) cells(m int, test string) (all []float64) {
	for k, g := range e.set.groups {
		if g.test == test {
			all = append(all, e.line(m, k).Y...)
		}
	}
	return all
}

func (e *experiment) result() *analysis.Result {
	data, tests := CosineResult{}, e.set.names()
	result := &analysis.Result{Data: data, Numbers: map[string]float64{}}
	means := report.Table{Caption: "Mean cosine over all types and positions", Columns: report.Heads(1, append([]styled.Text{"Model"}, styled.Literals(tests)...)...)}
	for m, model := range e.Models {
		row := []styled.Text{e.title(model, true)}
		for _, test := range tests {
			mean := stat.Mean(e.cells(m, test), nil)
			if row = append(row, styled.Fixed(mean, 3)); mean >= 0 {
				result.Numbers[titles[model]] = mean
			}
		}
		means.Rows = append(means.Rows, row)
		for k, g := range e.set.groups {
			key := strings.ToLower(g.test)
			if data[key] == nil {
				data[key] = map[string]map[string][]float64{}
			}
			if data[key][model] == nil {
				data[key][model] = map[string][]float64{}
			}
			data[key][model][g.kind] = append([]float64{}, e.line(m, k).Y...)
		}
	}
	result.Report.Add(e.lead())
	if e.held {
		result.Report.Add(e.asideNote() + " To test words in roles that they never had, write some Test patterns in the corpus.")
	}
	result.Report.Add(e.panels(), means)
	result.Report.Add(e.againstBaseline()...)
	result.Report.Add(e.sizes, cosineNote)
	if e.content.test != nil {
		result.Report.Add(report.Note("Of the test sentences, only positions that at least a tenth of them reach are scored."))
	}
	if e.runs > 1 {
		result.Report.Add(report.Note(styled.Sprintf("Lines are means over %d runs, with one standard deviation on either side. The counts of sentences are the last run’s.", e.runs)))
	}
	result.Report.Add(modelNotes(e.Models)...)
	return result
}

// lead compares the models on the last test that has sentences, which by custom is the hardest.
func (e *experiment) lead() report.Lead {
	tests := slices.DeleteFunc(e.set.names(), func(test string) bool { return e.cells(0, test) == nil })
	test := tests[len(tests)-1]
	mean := func(m int) float64 { return stat.Mean(e.cells(m, test), nil) }
	var order []int
	for m := range e.Models {
		if e.cells(m, test) != nil {
			order = append(order, m)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(mean(b), mean(a)) })
	where := styled.Text("On the test sentences")
	if len(tests) > 1 {
		where = "In the test “" + styled.Literal(test) + "”"
	}
	lead := styled.Sprintf("%s, %s matches the grammar’s predictions to %s, where 1 is perfect", where, e.title(e.Models[order[0]], true), styled.Fixed(mean(order[0]), 2))
	var others []styled.Text
	for _, m := range order[1:] {
		others = append(others, styled.Sprintf("%s (%s)", e.title(e.Models[m], true), styled.Fixed(mean(m), 2)))
	}
	if others != nil {
		lead += styled.Agree(len(others), ". Next comes ", ". Next come ") + styled.List(others, "and", len(others))
	}
	return report.Lead(lead + ".")
}

// panels puts the tests of each type side by side, on one scale.
func (e *experiment) panels() (panels report.Panels) {
	groups := e.set.groups
	first := func(k int) int {
		return slices.IndexFunc(groups, func(g group) bool { return g.kind == groups[k].kind })
	}
	order := indices.Sorted(len(groups), func(a, b int) int { return first(a) - first(b) })
	bottom := 0.9
	for m := range e.Models {
		for k := range groups {
			for _, y := range e.line(m, k).Y {
				bottom = min(bottom, y)
			}
		}
	}
	for _, k := range order {
		g := groups[k]
		plot := report.Plot{Caption: styled.Literal(g.test + ": " + g.kind), YLabel: "cosine", Categories: styled.Literals(g.places), Bottom: bottom, Top: 1}
		if !g.patterned {
			plot.Caption, plot.XLabel = markedTest, "position in the sentence"
		}
		for m := range e.Models {
			s := e.line(m, k)
			if s.X == nil {
				continue
			}
			for plot.Series = append(plot.Series, s); len(plot.Categories) < len(s.X); {
				plot.Categories = append(plot.Categories, styled.Integer(len(plot.Categories)+1))
			}
		}
		panel := report.Panel{Hint: "after each word", Blocks: []report.Block{plot}, Wide: len(groups) == 1}
		if plot.Series == nil {
			panel.Blocks = []report.Block{report.Heading(plot.Caption), report.Paragraph("All of these sentences are in training, so none is tested.")}
		}
		panels = append(panels, panel)
	}
	return panels
}

// againstBaseline counts where each network falls behind the n-gram, which is the criterion of Frank and Čerňanský.
func (e *experiment) againstBaseline() []report.Block {
	const margin = 0.02
	baseline := slices.Index(e.Models, ngramModel)
	if baseline < 0 || len(e.Models) == 1 {
		return nil
	}
	table := report.Table{
		Caption: styled.Sprintf("Where a network trails the n-gram by more than %v", margin),
		Columns: report.Heads(2, "Network", "Test", "Positions", "Widest gap"),
	}
	for m, model := range e.Models {
		for _, test := range e.set.names() {
			own, other := e.cells(m, test), e.cells(baseline, test)
			if m == baseline || own == nil || len(own) != len(other) {
				continue
			}
			behind, widest := 0, 0.0
			for i := range own {
				if widest = max(widest, other[i]-own[i]); other[i]-own[i] > margin {
					behind++
				}
			}
			table.Rows = append(table.Rows, []styled.Text{e.title(model, true), styled.Literal(test), styled.Sprintf("%d of %d", behind, len(own)), styled.Fixed(widest, 2)})
		}
	}
	return []report.Block{table, report.Paragraph("A network that has grasped the language’s structure should seldom trail a model that only counts the last few words.")}
}
