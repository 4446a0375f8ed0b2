package morphology

import (
	"errors"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/styled"
	"harmonium/engine/words/analogy"
	"harmonium/engine/words/associator"
	"harmonium/engine/words/inflection"
	"harmonium/engine/words/mingen"
)

// model names one side of the past-tense debate.
type model string

const (
	byRules         model = "rules"
	byAnalogy       model = "analogy"
	byAssociator    model = "associator"
	byWordsAndRules model = "words-and-rules"
)

var models = []model{byRules, byAnalogy, byAssociator, byWordsAndRules}

func (m model) title() styled.Text {
	return [...]styled.Text{"Minimal generalization", "Analogy", "Pattern associator", "Words and Rules"}[slices.Index(models, m)]
}

// scoring has the settings of the Minimal Generalization Learner.
type scoring struct {
	Score        string  `name:"score" label:"Score of a rule" default:"confidence" choices:"confidence=Lower confidence limit|reliability=Hits ÷ scope" rare:"" help:"The confidence limit marks down a rule that few words support."`
	Lower        float64 `name:"lower" label:"Lower confidence level" default:"0.55" min:"0.5" max:"0.999" rare:"" when:"score=confidence" help:"The higher it is, the more a rule with few words is marked down."`
	Smoothing    float64 `name:"smoothing" label:"Added to the scope" default:"0" min:"0" max:"1e6" rare:"" when:"score=reliability" help:"Counts so many imagined exceptions against each rule, which marks down the small ones."`
	Impugn       bool    `name:"impugn" label:"Impugnment" default:"true" rare:"" when:"score=confidence" help:"Mark down a broad rule if a narrower one accounts for its successes."`
	Upper        float64 `name:"upper" label:"Upper confidence level" default:"0.95" min:"0.5" max:"0.999" rare:"" when:"score=confidence" help:"The higher it is, the more benefit of the doubt an impugned rule gets."`
	Phonology    bool    `name:"phonology" label:"Use phonology" rare:"" help:"Repair the illicit sequences listed with the pairs, so that one suffix can have several shapes."`
	CrossContext bool    `name:"cross-context" label:"Cross-context rules" rare:"" help:"Try each rule’s context with the rival changes too."`
}

type islands struct {
	Island float64 `name:"island" label:"Irregular island from" default:"0.1" min:"0" max:"1" rare:"" help:"The score from which an irregular rule is an island; a regular one must halve the usual rate of exceptions."`
}

// rivalry has the settings of the other three models.
type rivalry struct {
	similarity
	network
	Strength float64 `name:"rule-strength" label:"Strength of the default rule" default:"5" min:"1e-6" max:"1e6" rare:"" when:"model=words-and-rules" help:"In Words and Rules, the rule pulls as hard as so many stored words that sound the same as the wug."`
}

type similarity struct {
	Sensitivity float64 `name:"sensitivity" label:"Reach of analogy" default:"0.4" min:"0.05" max:"100" rare:"" when:"model=analogy|words-and-rules" help:"Similarity is exp(−distance ÷ reach): the higher it is, the more distant words count."`
	Power       float64 `name:"power" label:"Power of similarity" default:"1" min:"0.1" max:"4" rare:"" when:"model=analogy|words-and-rules" help:"Similarity is raised to this power."`
	Indel       float64 `name:"indel" label:"Cost of a gap" default:"0.6" min:"0" max:"10" rare:"" when:"model=analogy|words-and-rules" help:"The distance added by an extra segment; swapping two costs up to 1."`
}

type network struct {
	Epochs int     `name:"epochs" label:"Passes" default:"10" min:"1" max:"1000" rare:"" when:"model=associator" help:"How often the pattern associator hears each pair."`
	Rate   float64 `name:"rate" label:"Learning rate" default:"0.02" min:"1e-6" max:"10" rare:"" when:"model=associator" help:"How far one word moves the associator’s weights."`
	Hidden int     `name:"hidden" label:"Hidden units" default:"0" min:"0" max:"500" rare:"" when:"model=associator" help:"With none, the associator is a single layer of weights, like the first such model."`
}

func (n network) settings(seed uint64) associator.Settings {
	return associator.Settings{Hidden: n.Hidden, Rate: n.Rate, Seed: seed}
}

// study is a corpus, with the segments of the words to be tested, in one run.
type study struct {
	*corpus
	job *analysis.Job
	key studyKey
}

type studyKey struct {
	reading
	// extra has the segments that the tested words add, and added the pairs that were typed.
	extra, added string
}

// remembered is the key of a model that is kept between runs.
type remembered[S comparable] struct {
	studyKey
	settings S
}

// begin reads the pairs, and splits some lists of new words as it did those.
func begin(job *analysis.Job, r reading, lists ...[]entry) (*study, [][]item, error) {
	c, err := analysis.Remember(job, r, func() (*corpus, error) { return openCorpus(job.Context, job.Library, job.Document, r) })
	if err != nil {
		return nil, nil, err
	}
	speller, items := c.speller(), make([][]item, len(lists))
	for i, list := range lists {
		var problems []error
		if items[i], problems = speller.wugs(list); problems != nil {
			return nil, nil, problems[0]
		}
	}
	c, extra := speller.corpus()
	return &study{c, job, studyKey{reading: r, extra: extra}}, items, nil
}

func (s *study) settingsOf(sc scoring) (mingen.Settings, error) {
	settings := mingen.Settings{Lower: sc.Lower, Upper: sc.Upper, Raw: sc.Score == "reliability", Smoothing: sc.Smoothing, Impugn: sc.Impugn, CrossContext: sc.CrossContext}
	if !sc.Phonology {
		return settings, nil
	}
	var problems []error
	settings.Illicit, settings.Rewrites, problems = s.phonology()
	switch {
	case problems != nil:
		return settings, problems[0]
	case settings.Illicit == nil:
		return settings, fmt.Errorf("“%s” lists no illicit sequences; add some to its Phonology table, or turn “Use phonology” off", s.d.Name)
	}
	return settings, nil
}

func (s *study) grammar(sc scoring) (*mingen.Grammar, error) {
	return analysis.Remember(s.job, remembered[scoring]{s.key, sc}, func() (*mingen.Grammar, error) { return s.learn(s.lexicon, sc) })
}

func (s *study) learn(l *inflection.Lexicon, sc scoring) (*mingen.Grammar, error) {
	settings, err := s.settingsOf(sc)
	if err != nil {
		return nil, err
	}
	g, err := mingen.Learn(s.job.Context, l, settings)
	if errors.Is(err, mingen.ErrTooManyRules) || errors.Is(err, mingen.ErrTooManyClasses) {
		err = fmt.Errorf("%w; use fewer pairs or fewer features, or turn cross-context rules off", err)
	}
	return g, err
}

func (s *study) analogy(settings similarity) *analogy.Model {
	m, _ := analysis.Remember(s.job, remembered[similarity]{s.key, settings}, func() (*analogy.Model, error) {
		return analogy.New(s.lexicon, analogy.Settings(settings)), nil
	})
	return m
}

func (s *study) associator(n network) (*associator.Model, error) {
	return analysis.Remember(s.job, remembered[network]{s.key, n}, func() (*associator.Model, error) {
		m := associator.New(s.lexicon, n.settings(s.job.Seed))
		return m, m.Teach(s.job.Context, len(s.lexicon.Pairs), n.Epochs)
	})
}

// answer is what a model makes of one word.
type answer struct {
	base inflection.Word
	// outputs has the best first. With rules, each has its rule in rules.
	outputs []inflection.Output
	rules   []mingen.Output
	// regular is the form that the regular rules give, if any does.
	regular inflection.Word
	// support is each pattern's, in a model without contexts.
	support      []float64
	similarities []float64
}

// answerer is a trained model.
type answerer func(inflection.Word) answer

// trained returns a model, which needs the grammar to know a word's regular form.
func (s *study) trained(m model, g *mingen.Grammar, r rivalry) (answerer, error) {
	var near *analogy.Model
	var net *associator.Model
	var err error
	switch m {
	case byAnalogy, byWordsAndRules:
		near = s.analogy(r.similarity)
	case byAssociator:
		net, err = s.associator(r.network)
	}
	return func(base inflection.Word) answer {
		a, rule := answer{base: base}, -1
		derived := g.Inflect(s.job.Context, base)
		if at := g.Default(derived); at >= 0 {
			a.regular, rule = derived[at].Form, derived[at].Rule.Pattern
		}
		switch m {
		case byRules:
			for _, o := range derived {
				a.outputs = append(a.outputs, inflection.Output{Form: o.Form, Score: o.Rule.Score(), Pattern: o.Rule.Pattern})
			}
			a.rules = derived
			return a
		case byAssociator:
			a.support = net.Support(base)
		case byAnalogy:
			a.similarities = near.Similarities(base)
			a.support = near.Support(a.similarities)
		case byWordsAndRules:
			a.similarities = near.Similarities(base)
			var byRule float64
			a.support, byRule = near.WordsAndRules(a.similarities, r.Strength)
			if rule >= 0 {
				a.outputs = []inflection.Output{{Form: a.regular, Score: byRule, Pattern: rule}}
			}
		}
		a.outputs = s.lexicon.Offer(base, a.support, a.outputs...)
		return a
	}, err
}

// scoreOf returns the score of a form, which is 0 if the model cannot derive it.
func (s *study) scoreOf(a answer, form inflection.Word) float64 {
	if at := slices.IndexFunc(a.outputs, func(o inflection.Output) bool { return slices.Equal(o.Form, form) }); at >= 0 {
		return a.outputs[at].Score
	}
	// The change may be known, though made at a less usual site.
	if p := s.lexicon.Find(inflection.Pair{Base: a.base, Derived: form}); p >= 0 && a.support != nil {
		return a.support[p]
	}
	return 0
}

// best returns the position of the best regular or irregular output, or -1.
func (s *study) best(a answer, regular bool) int {
	return slices.IndexFunc(a.outputs, func(o inflection.Output) bool { return s.lexicon.Patterns[o.Pattern].Regular == regular })
}

// isIsland reports whether a rule works unusually well for its kind.
func (s *study) isIsland(r *mingen.Rule, i islands) bool {
	if s.lexicon.Patterns[r.Pattern].Regular {
		return 1-r.Score() < (1-s.regularShare)/2
	}
	return r.Score() >= i.Island && r.Hits > 0
}

func (m model) shortTitle() styled.Text {
	return [...]styled.Text{"Rules", "Analogy", "Network", "Words and Rules"}[slices.Index(models, m)]
}
