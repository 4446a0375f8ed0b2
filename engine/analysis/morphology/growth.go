package morphology

import (
	"cmp"
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/indices"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/analogy"
	"harmonium/engine/words/associator"
	"harmonium/engine/words/inflection"
	"harmonium/engine/words/mingen"
)

var overregularize = analysis.Define(analysis.Description{
	Name: "overregularize", Title: "Grow a vocabulary", Group: group, Manual: manual, Reads: document.Pairs, Random: true, Pace: 6,
	Question: "When does a learner say “goed”, as it gains words from the commonest to the rarest?",
	Numbers:  []string{string(byRules), string(byAnalogy), string(byAssociator), string(byWordsAndRules)}, Measure: "highest share over-regularized",
}, runGrowth)

type growthSettings struct {
	comparing
	Followed int     `name:"followed" label:"Irregulars to follow" default:"20" min:"1" max:"1000" help:"So many of the commonest irregular words are tested, each from when it is learned."`
	Stages   int     `name:"stages" label:"Stages" default:"20" min:"2" max:"200" rare:"" help:"How many sizes of vocabulary are tried, from ten words to all."`
	Recall   float64 `name:"recall" label:"Memory from one hearing" default:"0.1" min:"0" max:"1" rare:"" when:"model=words-and-rules" help:"In Words and Rules, the chance that one hearing of an irregular form lets it block the rule."`
	reading
	scoring
	similarity
	network
}

// GrowthResult is the JSON of overregularize.
type GrowthResult struct {
	Sizes []int `json:"sizes"`
	// Rates has the share of the irregulars that each model makes regular, at each size.
	Rates map[model][]float64 `json:"rates"`
}

// growth is a learner that gains the words in the order of their frequency.
type growth struct {
	*study
	settings growthSettings
	// The lexicon is sorted, and has these frequencies.
	sorted      *inflection.Lexicon
	frequencies []float64
	followed    []int
	near        *analogy.Model
	net         *associator.Model
	data        GrowthResult
	// slips has the wrong forms at each model's worst stage.
	slips map[model][]styled.Text
}

// sortByFrequency keeps the order of the rows if they have no frequencies, and gives them those of Zipf's law.
func (g *growth) sortByFrequency() {
	order := indices.Sorted(len(g.entries), func(a, b int) int { return cmp.Compare(g.entries[b].number, g.entries[a].number) })
	counted := g.entries[order[0]].number > 0
	pairs := make([]inflection.Pair, len(order))
	for rank, i := range order {
		frequency := 1 / float64(rank+1)
		if counted {
			frequency = g.entries[i].number
		}
		if frequency == 0 {
			frequency = g.frequencies[rank-1]
		}
		pairs[rank], g.frequencies = g.lexicon.Pairs[i], append(g.frequencies, frequency)
		if !g.lexicon.Patterns[g.lexicon.PatternOf[i]].Regular && len(g.followed) < g.settings.Followed {
			g.followed = append(g.followed, rank)
		}
	}
	g.sorted = g.lexicon.With(pairs)
}

// sizes rise by equal factors.
func (g *growth) sizes() (sizes []int) {
	last := float64(len(g.entries))
	first := min(max(10, float64(g.followed[0]+1)), last)
	for i := range g.settings.Stages {
		sizes = append(sizes, int(math.Round(first*math.Pow(last/first, float64(i)/float64(g.settings.Stages-1)))))
	}
	return slices.Compact(sizes)
}

func runGrowth(job *analysis.Job, settings growthSettings) (*analysis.Result, error) {
	s, _, err := begin(job, settings.reading)
	if err != nil {
		return nil, err
	}
	g := &growth{study: s, settings: settings, data: GrowthResult{[]int{}, map[model][]float64{}}, slips: map[model][]styled.Text{}}
	result := &analysis.Result{Data: &g.data, Numbers: map[string]float64{}}
	if g.sortByFrequency(); g.followed == nil || len(settings.Models) == 0 {
		result.Report.Add(report.Lead("There is nothing to follow: choose at least one model, and pairs of which some are irregular."))
		result.Report.Add(s.method()...)
		return result, nil
	}
	g.near, g.net = s.analogy(settings.similarity), associator.New(g.sorted, settings.settings(job.Seed))
	sizes := g.sizes()
	for i, size := range sizes {
		if err := g.stage(size); err != nil {
			return nil, err
		}
		err := job.Step(func() analysis.Progress {
			p := analysis.Progress{Fraction: float64(i+1) / float64(len(sizes)), Status: styled.Count(size, "word").String()}
			p.Report.Add(report.Lead(styled.Sprintf("The learner now knows the %s commonest words.", styled.Integer(size))), g.plot())
			return p
		})
		if err != nil {
			return nil, err
		}
	}
	table := report.Table{Caption: "Irregulars made regular", Columns: columns("Model", "#At first", "#At worst", "#With words", "#At the end", "At worst it says")}
	var recovered []styled.Text
	for _, name := range settings.Models {
		m := model(name)
		rates := g.data.Rates[m]
		worst, last := slices.Max(rates), rates[len(rates)-1]
		if result.Numbers[name] = worst; worst-rates[0] >= 0.1 && last <= worst/2 {
			recovered = append(recovered, m.title())
		}
		table.Rows = append(table.Rows, []styled.Text{m.title(), percent(rates[0]), percent(worst), styled.Integer(sizes[slices.Index(rates, worst)]), percent(last),
			styled.Join(g.slips[m][:min(len(g.slips[m]), 2)], ", ")})
	}
	lead := styled.Text("Children get common irregulars right, then for a while make some regular, and then recover; ")
	if recovered == nil {
		lead += "none of these models does so here."
	} else {
		lead += "here " + styled.List(recovered, "and", len(models)) + styled.Agree(len(recovered), " does", " do") + " the same."
	}
	result.Report.Add(report.Lead(lead), g.plot(), table, report.Paragraph("Minimal generalization is tested on its generalized rules alone, with no memory for single words. "+
		"Analogy counts the word itself as one neighbour among many. The network goes on learning from stage to stage. "+
		"Words and Rules errs when it has found the rule but fails to recall a word, which happens less with each hearing."))
	result.Report.Add(s.method()...)
	return result, nil
}

// stage teaches the models the commonest words, and tests the irregulars among them.
func (g *growth) stage(size int) error {
	known := g.lexicon.With(g.sorted.Pairs[:size])
	grammar, err := g.learn(known, g.settings.scoring)
	if err == nil && slices.Contains(g.settings.Models, string(byAssociator)) {
		err = g.net.Teach(g.job.Context, size, g.settings.Epochs)
	}
	if err != nil {
		return err
	}
	g.data.Sizes = append(g.data.Sizes, size)
	for _, name := range g.settings.Models {
		m, tested, errors := model(name), 0, 0.0
		var slips []styled.Text
		for _, i := range g.followed {
			if i >= size || g.job.Context.Err() != nil {
				break
			}
			form, chance := g.slip(m, grammar, i)
			if tested, errors = tested+1, errors+chance; chance >= 0.05 {
				slips = append(slips, g.word(g.sorted.Pairs[i].Base)+" → "+g.word(form))
			}
		}
		rate := errors / float64(max(tested, 1))
		if rates := g.data.Rates[m]; rates == nil || rate > slices.Max(rates) {
			g.slips[m] = slips
		}
		g.data.Rates[m] = append(g.data.Rates[m], rate)
	}
	return nil
}

// slip returns the regular form that a model gives an irregular word, and the chance that it does so.
func (g *growth) slip(m model, grammar *mingen.Grammar, i int) (inflection.Word, float64) {
	known, base := grammar.Lexicon, g.sorted.Pairs[i].Base
	var outputs []inflection.Output
	switch m {
	case byAnalogy:
		near := g.near.Knowing(known)
		outputs = known.Offer(base, near.Support(near.Similarities(base)))
	case byAssociator:
		outputs = g.sorted.Offer(base, g.net.Support(base))
	default:
		derived := grammar.Inflect(g.job.Context, base)
		switch at := grammar.Default(derived); {
		case at == 0 && m == byRules:
			return derived[0].Form, 1
		case at >= 0 && m == byWordsAndRules:
			// By the time the newest word has been heard once, a commoner one has been heard in proportion.
			hearings := g.frequencies[i] / g.frequencies[len(known.Pairs)-1]
			return derived[at].Form, math.Pow(1-g.settings.Recall, hearings)
		}
	}
	if len(outputs) > 0 && g.sorted.Patterns[outputs[0].Pattern].Regular {
		return outputs[0].Form, 1
	}
	return nil, 0
}

func (g *growth) plot() report.Plot {
	plot := report.Plot{Caption: "Over-regularization as the vocabulary grows", XLabel: "Words known", YLabel: "Irregulars made regular (%)", LogX: true}
	for _, name := range g.settings.Models {
		series := report.Series{Name: model(name).title()}
		for i, rate := range g.data.Rates[model(name)] {
			series.Add(float64(g.data.Sizes[i]), 100*rate)
		}
		plot.Series = append(plot.Series, series)
	}
	return plot
}
