package phonotactic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
)

var compare = analysis.Define(describe(analysis.Description{
	Name: "compare-phonotactics", Title: "Compare phonotactic models", Random: true,
	Question: "Which model best accepts real words that it has not seen, and rejects random strings?",
	Numbers:  []string{"accepted", "N1 rejected", "N2 rejected"}, Measure: "Share",
}), runCompare)

// trial is all that the models' scores depend on.
type trial struct {
	trigramSettings
	reading
	MaxEnt   bool         `name:"maxent" label:"Include MaxEnt" default:"true" help:"Adds Hayes and Wilson’s learner, with its usual settings. It takes the longest."`
	HeldOut  float64      `name:"held-out" label:"Words to hold out (%)" default:"10" min:"1" max:"90" rare:"" help:"These are drawn at random and kept from the models, to test them on."`
	Nonwords int          `name:"nonwords" label:"Nonwords in each set" default:"2000" min:"1" max:"100000" rare:"" help:"How many random strings to draw for N1, and for N2."`
	Test     analysis.Ref `name:"test" label:"Real words to test" kind:"words" blank:"Held out at random" rare:"" help:"With a list of your own, the models learn from all the words."`
	N1       analysis.Ref `name:"n1" label:"N1" kind:"words" blank:"Drawn at random" rare:"" help:"Nonwords of your own, in place of random strings."`
	N2       analysis.Ref `name:"n2" label:"N2" kind:"words" blank:"Drawn at random" rare:"" help:"Nonwords of your own, in place of random strings with a cluster."`
}

type compareSettings struct {
	Show string `name:"show" label:"Model to look at" default:"both" choices:"stochastic=Stochastic n-gram|mg=MG, no filter|spurious=MG, filter_spurious|coverage=MG, filter_coverage|both=MG, both filters|maxent=MaxEnt" help:"The one whose curves are drawn, and whose figures feed repeats and sweeps."`
	trial
	accepting
}

// contestants are the trigram models of the table.
var contestants = []struct {
	key    string
	name   styled.Text
	method phonotactics.Method
	filters
}{
	{"ngram", "N-gram", phonotactics.NGram, filters{}},
	{"stochastic", "Stochastic n-gram", phonotactics.Stochastic, filters{}},
	{"mg", "MG, no filter", phonotactics.MinimalGeneralization, filters{}},
	{"spurious", "MG, filter_spurious", phonotactics.MinimalGeneralization, filters{FilterSpurious: true}},
	{"coverage", "MG, filter_coverage", phonotactics.MinimalGeneralization, filters{FilterCoverage: true}},
	{"both", "MG, both filters", phonotactics.MinimalGeneralization, filters{true, true}},
}

// The sets that models are tested on.
const (
	positives = iota
	n1
	n2
)

// contest is the models with their scores.
type contest struct {
	training phonotactics.Lexicon
	sets     [3][]phonotactics.Form
	entrants []entrant
}

type entrant struct {
	model
	key    string
	title  styled.Text
	scores [3]phonotactics.Scores
}

// CompareResult is the JSON of compare-phonotactics.
type CompareResult struct {
	Training int           `json:"training"`
	Test     int           `json:"test"`
	N1       int           `json:"n1"`
	N2       int           `json:"n2"`
	Models   []Performance `json:"models"`
}

// Performance is how one model did at its own threshold, and at all others.
type Performance struct {
	Model string `json:"model"`
	Rules int    `json:"rules"`
	Rates
	Curve []Rates `json:"curve"`
}

// Rates are the shares of each set that a threshold gets right.
type Rates struct {
	Threshold float64 `json:"threshold"`
	Accepted  float64 `json:"accepted"`
	N1        float64 `json:"n1_rejected"`
	N2        float64 `json:"n2_rejected"`
}

func (e entrant) at(threshold float64) Rates {
	return Rates{threshold, 1 - e.scores[positives].Rejected(threshold), e.scores[n1].Rejected(threshold), e.scores[n2].Rejected(threshold)}
}

// curve returns the rates at thresholds that are spread evenly over each set's scores.
func (e entrant) curve() (curve []Rates) {
	const points = 100
	var thresholds []float64
	for _, scores := range e.scores {
		for i := range points + 1 {
			thresholds = append(thresholds, scores[i*(len(scores)-1)/points])
		}
	}
	slices.Sort(thresholds)
	for _, threshold := range slices.Compact(thresholds) {
		curve = append(curve, e.at(threshold))
	}
	return curve
}

// sets returns the words to learn from, and the three sets to test on.
func (s study) sets(t trial) (c *contest, err error) {
	c = &contest{training: s.lexicon}
	for set, name := range []analysis.Ref{t.Test, t.N1, t.N2} {
		items, err := s.items(name)
		if err != nil {
			return nil, err
		}
		for _, it := range items {
			c.sets[set] = append(c.sets[set], it.form)
		}
		switch {
		case items != nil:
		case set == positives:
			const fewest = 10
			n := len(s.lexicon.Words)
			if n < fewest {
				return nil, fmt.Errorf("holding words out takes at least %d different ones, and “%s” has %d; add more", fewest, s.Document.Name, n)
			}
			c.training, c.sets[set] = s.lexicon.HoldOut(max(int(float64(n)*t.HeldOut/100), 1), s.TaskSeed(set))
		default:
			if c.sets[set] = s.lexicon.Nonwords(t.Nonwords, set == n2, s.TaskSeed(set)); c.sets[set] == nil {
				return nil, errors.New([]string{
					n1: "every random string of these sounds is in the list, so there are no nonwords; choose a list of your own as N1",
					n2: "N2 needs an onset or a coda of two sounds, and no new string of that kind can be drawn from these words; choose a list of your own as N2",
				}[set])
			}
		}
	}
	return c, nil
}

func (s study) contest(t trial) (*contest, error) {
	c, err := s.sets(t)
	if err != nil {
		return nil, err
	}
	enter := func(m model, key string, title styled.Text) {
		e := entrant{model: m, key: key, title: title}
		for set, forms := range c.sets {
			e.scores[set] = phonotactics.ScoreAll(forms, s.scorer(m))
		}
		c.entrants = append(c.entrants, e)
	}
	for _, who := range contestants {
		m, err := s.learnTrigrams(c.training, t.model(who.method, who.filters))
		if err != nil {
			return nil, err
		}
		enter(m, who.key, who.name)
	}
	if t.MaxEnt {
		// The grammar does not depend on how trigrams are treated.
		type key trial
		t.trigramSettings = trigramSettings{}
		g, err := analysis.Remember(s.Job, key(t), func() (*grammar, error) { return s.learnGrammar(c.training, usualMaxEnt, false) })
		if err != nil {
			return nil, err
		}
		enter(g, "maxent", g.name())
	}
	return c, s.Context.Err()
}

// usualMaxEnt is the defaults of maxentSettings; a test keeps the two alike.
var usualMaxEnt = maxentSettings{Most: 100, Longest: 3, Accuracy: 0.3, Sigma: 1, Complements: true, Classes: 150}

func runCompare(job *analysis.Job, settings compareSettings) (*analysis.Result, error) {
	s, err := begin(job, settings.reading)
	if err != nil {
		return nil, err
	}
	settings.MaxEnt = settings.MaxEnt || settings.Show == "maxent"
	c, err := analysis.Remember(job, settings.trial, func() (*contest, error) { return s.contest(settings.trial) })
	if err != nil {
		return nil, err
	}
	data := CompareResult{Training: len(c.training.Words), Test: len(c.sets[positives]), N1: len(c.sets[n1]), N2: len(c.sets[n2])}
	table := report.Table{Caption: "Correct acceptance and correct rejection", Columns: report.Heads(1, "Model", "Rules", "Threshold", "Accepted", "N1 rejected", "N2 rejected")}
	tradeOff := report.Plot{Caption: "Every model at every threshold: the top right is best", XLabel: "N2 rejected (%)", YLabel: "Real words accepted (%)"}
	percent := func(share float64) styled.Text { return styled.Fixed(100*share, 1) + "%" }
	for _, e := range c.entrants {
		p := Performance{Model: e.key, Rates: e.at(s.judge(e, c.training, settings.accepting).threshold), Curve: e.curve()}
		p.Rules, _ = e.size()
		data.Models = append(data.Models, p)
		table.Rows = append(table.Rows, []styled.Text{e.title, styled.Integer(p.Rules), e.number(p.Threshold), percent(p.Accepted), percent(p.N1), percent(p.N2)})
		if row := table.Rows[len(table.Rows)-1]; e.key == settings.Show {
			for i := range row {
				row[i] = row[i].With(styled.Bold)
			}
		}
		line := series(e.title, p.Curve, func(r Rates) (x, y float64) { return 100 * r.N2, r.Accepted })
		if len(p.Curve) <= 2 { // the n-gram model has no threshold to move
			line.Kind = report.Points
		}
		tradeOff.Series = append(tradeOff.Series, line)
	}
	at := slices.IndexFunc(c.entrants, func(e entrant) bool { return e.key == settings.Show })
	shown, p := c.entrants[at], data.Models[at]
	result := &analysis.Result{
		Data: data, Numbers: map[string]float64{"accepted": p.Accepted, "N1 rejected": p.N1, "N2 rejected": p.N2},
		Listing: s.mistakes(c, judge{shown, p.Threshold}),
		Offers:  []analysis.Offer{analysis.Keep("Keep N1 and N2 as word lists", func() []*document.Document { return s.negatives(c) })},
	}
	result.Report.Add(
		report.Lead(styled.Sprintf("%s accepts %s of the real words that it has not seen, and rejects %s of the random strings with a consonant cluster.",
			subjects[settings.Show], styled.Percent(p.Accepted), styled.Percent(p.N2))),
		table,
		report.Panels{{Wide: true, Hint: "dots mark the table’s threshold", Blocks: []report.Block{thresholdPlot(shown.title, p)}}},
		report.Paragraphf("The models learned from %s and were tested on %s. N1 is %s; N2 is %s. Some of these are possible words by chance, so no model should reject them all.",
			s.learnedFrom(c.training), styled.Count(data.Test, "other"),
			origin(data.N1, settings.N1, "whose sounds, and lengths of onset and coda, are as frequent as in the list"), origin(data.N2, settings.N2, "of that kind with two or more consonants in the onset or the coda")),
		tradeOff,
		report.Note("MG is minimal generalization. Each threshold is set on the training words alone."),
	)
	return result, s.Context.Err()
}

var subjects = map[string]styled.Text{
	"stochastic": "The stochastic n-gram model", "mg": "Minimal generalization without filters", "spurious": "Minimal generalization with filter_spurious",
	"coverage": "Minimal generalization with filter_coverage", "both": "Minimal generalization with both filters", "maxent": "The MaxEnt grammar",
}

func origin(n int, list analysis.Ref, drawn styled.Text) styled.Text {
	if list != "" {
		return styled.Sprintf("the %s of “%s”", styled.Count(n, "word"), styled.Literal(string(list)))
	}
	return styled.Count(n, "random string") + " " + drawn
}

// series draws a share at each point of a curve as a percentage.
func series(name styled.Text, curve []Rates, point func(Rates) (x, share float64)) report.Series {
	s := report.Series{Name: name}
	for _, r := range curve {
		x, share := point(r)
		s.Add(x, 100*share)
	}
	return s
}

func thresholdPlot(name styled.Text, p Performance) report.Plot {
	plot, curve := report.Plot{Caption: name + ", as its threshold rises", XLabel: "Threshold", YLabel: "Correct (%)", LogX: p.Model != "maxent"}, p.Curve
	if plot.LogX && curve[0].Threshold == 0 && len(curve) > 1 {
		curve = curve[1:]
	}
	plot.LogX = plot.LogX && curve[0].Threshold > 0 && p.Threshold > 0
	plot.Series = []report.Series{
		series("Accepted", curve, func(r Rates) (x, y float64) { return r.Threshold, r.Accepted }),
		series("N1 rejected", curve, func(r Rates) (x, y float64) { return r.Threshold, r.N1 }),
		series("N2 rejected", curve, func(r Rates) (x, y float64) { return r.Threshold, r.N2 }),
		{Kind: report.Points, X: slices.Repeat([]float64{p.Threshold}, 3), Y: []float64{100 * p.Accepted, 100 * p.N1, 100 * p.N2}},
	}
	return plot
}

var setNames = [3]string{"real", "N1", "N2"}

// mistakes lists the real words that a model rejects, and the nonwords that it accepts.
func (s study) mistakes(c *contest, j judge) *analysis.Listing {
	var items []item
	score := s.scorer(j)
	for set, forms := range c.sets {
		for _, form := range forms {
			if accepted := score(form) >= j.threshold; accepted != (set == positives) {
				items = append(items, item{wordlist.Entry{Word: s.spell(form, 0, len(form)), Note: setNames[set]}, form})
			}
		}
	}
	return &analysis.Listing{Noun: "mistake", Columns: append(verdictColumns(nil), report.Column{Head: "Set"}), Len: len(items), Row: func(i int) []styled.Text {
		return append(verdictRow(j, items[i], j.verdict(items[i]))[:4], styled.Text(items[i].Note))
	}}
}

func (s study) negatives(c *contest) (lists []*document.Document) {
	spaced := *s.material
	spaced.gap = " "
	for set := n1; set <= n2; set++ {
		var rows [][]string
		for _, form := range c.sets[set] {
			rows = append(rows, []string{spaced.spell(form, 0, len(form))})
		}
		features := cmp.Or(string(s.Features), s.Document.Options[string(document.Features)])
		lists = append(lists, wordlist.Document(setNames[set], rows).WithOption(string(document.Features), features))
	}
	return lists
}
