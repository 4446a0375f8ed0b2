package corpus

import (
	"cmp"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/sentences/echo"
	"harmonium/engine/sentences/ngram"
	"harmonium/engine/sentences/recurrent"
	"harmonium/engine/styled"
)

// The models, as the setting "models" and the JSON name them.
const (
	ngramModel    = "ngram"
	echoModel     = "esn"
	informedModel = "esn+"
	elmanModel    = "srn"
	grammarModel  = "grammar"
)

// titles name the models in reports and as numbers.
var titles = map[string]string{ngramModel: "n-gram", echoModel: "ESN", informedModel: "ESN+", elmanModel: "SRN", grammarModel: "Grammar"}

var modelNumbers = []string{"n-gram", "ESN", "ESN+", "SRN"}

// predictors chooses among the four models, and holds all their settings.
type predictors struct {
	Models []string `name:"models" label:"Models" default:"ngram,esn,esn+" choices:"ngram=N-gram counts|esn=Echo state network (ESN)|esn+=ESN+|srn=Recurrent network (SRN)" help:"N-grams count what followed the last few words. An ESN trains only its outputs; ESN+ also knows which words occur together; an SRN trains every weight."`
	ngramSettings
	echoSettings
	elmanSettings
}

type ngramSettings struct {
	Order    int     `name:"order" label:"N-gram order (0 = best)" default:"0" min:"0" max:"100" rare:"" when:"models=ngram" help:"2 looks at the last word, and 3 at the last two. At 0 each prediction takes the order nearest to the true grammar; without one, and for surprisal, it takes 3."`
	Discount float64 `name:"discount" label:"N-gram discount" default:"0.75" min:"0" max:"1" rare:"" when:"models=ngram" help:"How much of each count a fixed order hands on to words that it has not seen there (Kneser–Ney smoothing)."`
}

type echoSettings struct {
	Units      int     `name:"units" label:"Reservoir units" default:"200" min:"1" max:"1e6" when:"models=esn|esn+" help:"The size of an echo state network’s fixed, random recurrent layer."`
	Density    float64 `name:"density" label:"Reservoir density" default:"0.15" min:"0" max:"1" rare:"" when:"models=esn|esn+" help:"The share of all possible connections between its units that exist."`
	Radius     float64 `name:"radius" label:"Spectral radius" default:"3" min:"0" max:"1000" rare:"" when:"models=esn|esn+" help:"How long words echo. Keep it below 4 for logistic units, and near 1 for tanh."`
	Activation string  `name:"activation" label:"Reservoir’s function" default:"logistic" choices:"logistic=Logistic|tanh=Tanh" rare:"" when:"models=esn|esn+" help:"Logistic units run from 0 to 1, and tanh units from −1 to 1."`
	Input      float64 `name:"input-range" label:"ESN input range" default:"0.3" min:"0" max:"1000" rare:"" when:"models=esn" help:"Each word’s input weights are random, up to this size."`
	Scale      float64 `name:"input-scale" label:"ESN+ input scale" default:"2" min:"0" max:"1000" rare:"" when:"models=esn+" help:"Multiplies the measures of co-occurrence that are its input weights."`
	Shuffled   bool    `name:"shuffle" label:"Shuffle ESN+’s inputs" rare:"" when:"models=esn+" help:"A control: the same weights in random places, which say nothing about the words."`
	Ridge      float64 `name:"ridge" label:"Ridge penalty" default:"0.0001" min:"0" max:"1e9" rare:"" when:"models=esn|esn+" help:"Keeps the output weights small, and their regression solvable."`
}

type elmanSettings struct {
	Hidden   int     `name:"hidden" label:"Hidden units" default:"100" min:"1" max:"1e6" when:"models=srn" help:"The recurrent network’s memory: these units also see their own last state."`
	Passes   int     `name:"passes" label:"Passes" default:"10" min:"0" max:"1e6" when:"models=srn" help:"How often it reads all the training sentences."`
	Stream   bool    `name:"stream" label:"One unbroken text" rare:"" when:"models=srn" help:"Hide where sentences end, as Elman did. Otherwise the network starts each one afresh."`
	Rate     float64 `name:"rate" label:"Learning rate" default:"0.05" min:"0" max:"100" when:"models=srn" help:"How far each mistake moves the weights."`
	Momentum float64 `name:"momentum" label:"Momentum" default:"0" min:"0" max:"0.999" rare:"" when:"models=srn" help:"How much of each weight’s last change is repeated."`
	Range    float64 `name:"weight-range" label:"Initial weights within ±" default:"0.1" min:"0" max:"100" rare:"" when:"models=srn" help:"The weights start at random, up to this size."`
	Outputs  string  `name:"outputs" label:"Output layer’s function" default:"softmax" choices:"softmax=Softmax|logistic=Logistic" rare:"" when:"models=srn" help:"Softmax outputs are probabilities. Logistic ones are Elman’s, and a corpus with codes always has them."`
}

func (s echoSettings) engine(informed bool, seed uint64) echo.Settings {
	e := echo.Settings{Units: s.Units, Density: s.Density, Radius: s.Radius, Tanh: s.Activation == "tanh", Input: s.Input, Ridge: s.Ridge, Seed: seed}
	if informed {
		e.Informed, e.Shuffled, e.Input = true, s.Shuffled, s.Scale
	}
	return e
}

// title names a model. The n-gram says which it is.
func (p predictors) title(model string, best bool) styled.Text {
	switch {
	case model != ngramModel:
		return styled.Text(titles[model])
	case best && p.Order == 0:
		return "Best n-gram"
	}
	return styled.Sprintf("%d-gram", p.order())
}

func (s ngramSettings) order() int { return cmp.Or(s.Order, 3) }

// trainer trains models on one set of sentences.
type trainer struct {
	*analysis.Job
	*content
	text []sentences.Sentence
	seed uint64
	// key tells the text from others in the job's memory.
	key studyKey
	// frame, if set, puts the progress of one model in its setting.
	frame func(analysis.Progress) analysis.Progress
}

func (s *study) trainer(job *analysis.Job) trainer {
	return trainer{Job: job, content: s.content, text: s.training, seed: job.Seed, key: s.key}
}

func (t trainer) step(snapshot func() analysis.Progress) error {
	if t.frame == nil {
		return t.Step(snapshot)
	}
	return t.Step(func() analysis.Progress { return t.frame(snapshot()) })
}

// modelKey tells a trained model from all others.
type modelKey[S comparable] struct {
	studyKey
	settings S
}

// train returns a model for predicting a tree. The truth about that tree may be nil.
func (t trainer) train(model string, p predictors, tree *sentences.Tree, truth sentences.Predictions) (sentences.Predictor, error) {
	if model != ngramModel {
		return t.network(model, p.echoSettings, p.elmanSettings)
	}
	best, order := p.Order == 0 && truth != nil, p.order()
	if best {
		order = int(slices.MaxFunc(tree.Nodes, func(a, b sentences.Node) int { return int(a.Length - b.Length) }).Length) + 1
	}
	count := func() (*ngram.Model, error) { return ngram.Train(t.Context, t.corpus(t.text), order) }
	if best {
		counts, err := count()
		return ngram.Best{Model: counts, Truth: truth}, err
	}
	counts, err := analysis.Remember(t.Job, modelKey[int]{t.key, order}, count)
	return ngram.KneserNey{Model: counts, Discount: p.Discount}, err
}

func (t trainer) network(model string, e echoSettings, r elmanSettings) (sentences.Network, error) {
	if model == elmanModel {
		l, err := analysis.Remember(t.Job, modelKey[elmanSettings]{t.key, r}, func() (*learner, error) { return t.learn(r, (*learner).brief) })
		if err != nil {
			return nil, err
		}
		return l.Network, nil
	}
	settings := e.engine(model == informedModel, t.seed)
	return analysis.Remember(t.Job, modelKey[echo.Settings]{t.key, settings}, func() (*echo.Network, error) {
		if err := t.step(func() analysis.Progress { return analysis.Progress{Fraction: -1, Status: "training " + titles[model]} }); err != nil {
			return nil, err
		}
		return echo.Train(t.Context, t.corpus(t.text), settings)
	})
}

// learner is a recurrent network with the history of its errors.
type learner struct {
	*recurrent.Network
	// passes and errors are the points of its learning curve.
	passes, errors []float64
}

// learn trains a recurrent network in a hundred steps, or more if they would be slow, and shows it after each.
func (t trainer) learn(s elmanSettings, show func(*learner) []report.Block) (*learner, error) {
	const steps, weightsAStep = 100, 100_000_000
	codes, err := t.coded()
	if err != nil {
		return nil, err
	}
	l := &learner{}
	l.Network, err = recurrent.New(t.vocabulary.Len(), recurrent.Settings{
		Hidden: s.Hidden, Rate: s.Rate, Momentum: s.Momentum, Range: s.Range,
		Softmax: s.Outputs == "softmax" && codes == nil, Stream: s.Stream, Codes: codes, Seed: t.seed,
	})
	if err != nil {
		return nil, err
	}
	// A step is a whole number of passes or an even part of one, so that the curve's points are of like material.
	n := len(t.text)
	parts := min(max(steps/max(s.Passes, 1), 1, t.counts(t.text).tokens*l.Weights()/weightsAStep), n)
	together, training := max(s.Passes/steps, 1), l.Learner()
	var made recurrent.Errors
	for step := 1; step <= s.Passes*parts; step++ {
		part := (step - 1) % parts
		e, err := training.Learn(t.Context, t.text[part*n/parts:(part+1)*n/parts])
		if made.Add(e); err != nil {
			return nil, err
		}
		if step%together != 0 && step < s.Passes*parts {
			continue
		}
		l.passes, l.errors, made = append(l.passes, float64(step)/float64(parts)), append(l.errors, l.measure(made)), recurrent.Errors{}
		if err := t.step(func() analysis.Progress {
			status := fmt.Sprintf("pass %s of %s", styled.Integer((step-1)/parts+1), styled.Integer(s.Passes))
			return analysis.Progress{Fraction: float64(step) / float64(s.Passes*parts), Status: status, Report: report.Report{Blocks: show(l)}}
		}); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *learner) measure(e recurrent.Errors) float64 {
	if l.Softmax {
		return e.Surprisal()
	}
	return e.RMS()
}

func (l *learner) measureName() string {
	if l.Softmax {
		return "surprisal (bits)"
	}
	return "error"
}

func (l *learner) curve() report.Plot {
	return report.Plot{Caption: "Learning curve", XLabel: "pass", YLabel: l.measureName(), Series: []report.Series{{X: slices.Clip(l.passes), Y: slices.Clip(l.errors)}}}
}

// brief shows a network that is being trained for another purpose.
func (l *learner) brief() []report.Block {
	return []report.Block{report.Lead("The recurrent network is learning to predict each word from those before it."), l.curve()}
}

// modelNotes spell out the models' names.
func modelNotes(models []string) (notes []report.Block) {
	about := map[string]styled.Text{
		echoModel:     "ESN: an echo state network, whose words are random patterns.",
		informedModel: "ESN+: one whose words’ patterns say which words they occur beside.",
		elmanModel:    "SRN: Elman’s simple recurrent network.",
		ngramModel:    "N-gram: counts of what followed the last few words.",
	}
	var texts []styled.Text
	for _, model := range models {
		texts = append(texts, about[model])
	}
	return []report.Block{report.Note(styled.Join(texts, " "))}
}
