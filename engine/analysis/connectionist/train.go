package connectionist

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// The numbers that the analyses yield.
const (
	successNumber  = analysis.SuccessRate
	passesNumber   = "passes"
	errorNumber    = "error"
	accuracyNumber = "accuracy"
)

var train = analysis.Define(analysis.Description{
	Name: "train", Title: "Train a network", Group: group, Manual: manual, Reads: document.Patterns, Random: true, Pace: 20,
	Question: "Can a network learn these patterns, and how do its weights change as it does?",
	Numbers:  []string{successNumber, passesNumber, errorNumber},
}, runTrain)

type trainSettings struct {
	Rule       string       `name:"rule" label:"Learning rule" default:"backprop" choices:"hebb=Hebb|perceptron=Perceptron|backprop=Backpropagation" help:"Hebb links what is on together, the perceptron corrects mistakes, and backpropagation also teaches hidden units."`
	Hidden     int          `name:"hidden" label:"Hidden units" default:"4" min:"0" max:"2000" when:"rule=backprop" help:"Units between the inputs and the outputs; with 0 there is no hidden layer."`
	Rate       float64      `name:"rate" label:"Learning rate" default:"0.5" min:"0" max:"1000" help:"How far each pattern moves the weights."`
	Momentum   float64      `name:"momentum" label:"Momentum" default:"0.9" min:"0" max:"0.999" when:"rule=backprop" help:"The share of each weight’s last change that is repeated."`
	Passes     int          `name:"passes" label:"Most passes" default:"2000" min:"1" max:"1e7" rare:"" when:"rule=perceptron|backprop" help:"How often it may go through all the patterns before it gives up."`
	Tolerance  float64      `name:"tolerance" label:"Close enough" default:"0.1" min:"0" max:"1e6" rare:"" when:"rule=backprop" help:"Learning ends when every output is this near its target."`
	Range      float64      `name:"range-of-weights" label:"Initial weights within ±" default:"0.5" min:"0" max:"1000" rare:"" when:"rule=perceptron|backprop" help:"The weights start as random numbers up to this size."`
	Second     int          `name:"second-hidden" label:"Second hidden layer" default:"0" min:"0" max:"2000" rare:"" when:"rule=backprop" help:"Units in a further hidden layer, above the first."`
	Activation string       `name:"activation" label:"Hidden layer’s function" default:"logistic" choices:"logistic=Logistic|tanh=Tanh|rectifier=Rectifier|linear=Linear" rare:"" when:"rule=backprop" help:"What a hidden unit makes of its net input."`
	Output     string       `name:"output" label:"Output layer’s function" default:"auto" choices:"auto=To suit the targets|logistic=Logistic|tanh=Tanh|linear=Linear|softmax=Softmax" rare:"" when:"rule=backprop" help:"Softmax suits patterns that each belong to just one class."`
	Shuffle    bool         `name:"shuffle" label:"Shuffle each pass" rare:"" help:"Show the patterns in a fresh order each time, and not from top to bottom."`
	Targets    int          `name:"targets" label:"Target columns (0 = as set)" default:"0" min:"0" max:"5000" rare:"" help:"How many of the last columns are targets; 0 goes by the patterns’ own setting."`
	Start      analysis.Ref `name:"start" label:"Start from" kind:"network" blank:"A new network" rare:"" help:"Go on training a network that you built or kept, with its own layers and weights."`
}

var rules = map[string]feedforward.Rule{"hebb": feedforward.Hebb, "perceptron": feedforward.Perceptron, "backprop": feedforward.Backpropagation}

// TrainResult is the JSON of train.
type TrainResult struct {
	// Outputs has a list for each pattern, with off written as in its targets.
	Outputs [][]float64 `json:"outputs"`
	Learned bool        `json:"learned"`
	Passes  int         `json:"passes"`
	Error   float64     `json:"error"`
	// Separable is null unless a network without hidden units failed, and it could be decided.
	Separable *bool `json:"separable"`
}

func activation(name string) feedforward.Activation {
	return feedforward.Activation(slices.Index(Activations, name))
}

// build returns the network that training starts from.
func (s trainSettings) build(job *analysis.Job, set *Patterns) (*Model, error) {
	if start, err := job.Open(s.Start, document.Network); err != nil {
		return nil, err
	} else if start != nil {
		m, err := modelOf(start)
		if err == nil && s.Rule == "backprop" && !m.smooth() {
			err = fmt.Errorf("“%s” has threshold or sign units, which have no slope for backpropagation to follow; make them logistic, or choose the perceptron", start.Name)
		}
		return m, err
	}
	if s.Rule != "backprop" {
		s.Hidden, s.Second, s.Output = 0, 0, "auto"
	}
	m, err := newModel(set.Inputs, set.Outputs, s.Hidden, s.Second)
	if err != nil {
		return nil, err
	}
	for l := range m.Layers {
		m.Layers[l].Activation = activation(s.Activation)
	}
	switch targets := set.coding(targetsOf); {
	case s.Output == "softmax" && len(set.Outputs) == 1:
		return nil, errors.New("softmax shares activation among several outputs, and these patterns have one; choose another function for the output layer")
	case s.Output != "auto":
	case s.Rule == "perceptron" && !targets.binary():
		return nil, errors.New("a perceptron is either on or off, so its targets must all be 0 or 1, or all −1 or 1; change them, or choose backpropagation")
	case s.Rule == "perceptron":
		s.Output = "threshold"
	case s.Rule == "hebb" && targets.binary():
		s.Output = "sign"
	case s.Rule == "hebb" || targets.least < -1 || targets.most > 1:
		s.Output = "linear"
	case targets.least < 0 && !targets.signed:
		s.Output = "tanh"
	default:
		s.Output = "logistic"
	}
	if m.Output().Activation = activation(s.Output); s.Rule != "hebb" {
		m.Randomise(stream(job, 1), s.Range)
	} else if set.coding(inputsOf).binary() {
		m.Off = -1
	}
	return m, nil
}

func (m *Model) smooth() bool {
	return !slices.ContainsFunc(m.Layers, func(l feedforward.Layer) bool { return !l.Activation.Smooth() })
}

var errDiverged = errors.New("the weights grew without bound, so the run was stopped; lower the learning rate or the momentum")

// trainer is a run of train.
type trainer struct {
	job      *analysis.Job
	settings trainSettings
	learning feedforward.Settings
	learner  *feedforward.Learner
	model    *Model
	exam     *Exam
	order    []int
	random   *rand.Rand
	// recoded says that the network writes an output that is off otherwise than the patterns do.
	recoded bool

	// shown counts the patterns presented. The score is from the end of the last pass.
	shown         int
	score         feedforward.Score
	curve         report.Series
	ended, edited bool

	// What the user is looking at: a pattern or inputs of their own, a unit, and the last step if they took it singly.
	pattern int
	probe   []float64
	unit    Place
	step    *step
}

// step is what one pattern did.
type step struct {
	before Moment
	blame  [][]float64
}

func runTrain(job *analysis.Job, s trainSettings) (*analysis.Result, error) {
	typed, err := patternsOf(job.Document, s.Targets)
	if err != nil {
		return nil, err
	}
	t := &trainer{job: job, settings: s, learning: feedforward.Settings{Rule: rules[s.Rule], Rate: s.Rate}, order: sample(len(typed.List), len(typed.List)), random: stream(job, 0)}
	if t.model, err = s.build(job, typed); err != nil {
		return nil, err
	}
	set, err := t.model.fit(typed, job.Document.Name)
	if err != nil {
		return nil, err
	}
	if s.Rule == "backprop" {
		t.learning.Momentum = s.Momentum
	} else if t.settings.Tolerance = 0.1; s.Rule == "hebb" {
		t.settings.Passes = 1
	}
	t.recoded = set.coding(targetsOf) != typed.coding(targetsOf)
	t.exam, t.unit = &Exam{Patterns: set, right: feedforward.Right, noun: "pattern"}, Place{len(t.model.Layers), 0}
	t.learner, t.score = feedforward.NewLearner(t.model.Network, t.learning), t.model.Score(set.List)
	t.curve.Add(0, t.score.Error)
	job.OnTouch(t.touch)
	for !t.ended {
		if err := job.Step(t.snapshot); err != nil {
			return nil, err
		}
		if err := t.advance(); err != nil {
			return nil, err
		}
	}
	t.edited = false
	return t.result(job.Context), job.Context.Err()
}

// advance takes one pattern if the user is stepping, and otherwise ever more, up to a few milliseconds' worth.
func (t *trainer) advance() error {
	if t.step, t.probe = nil, nil; t.job.Paused() {
		before := t.now()
		err := t.present()
		t.step = &step{before: before.At(t.exam.List[t.pattern].Input.Dense)}
		for _, blame := range t.learner.Blame {
			t.step.blame = append(t.step.blame, slices.Clone(blame))
		}
		return err
	}
	work := 0
	for _, layer := range t.model.Layers {
		work += len(layer.Weights) + 50
	}
	for range 1 + min(t.shown/20, 20_000_000/work) {
		if err := t.present(); err != nil || t.ended {
			return err
		}
	}
	return nil
}

func (t *trainer) passes() int { return t.shown / len(t.order) }

func (t *trainer) learned() bool { return t.score.Worst <= t.settings.Tolerance }

func (t *trainer) now() *Model { return t.model.with(t.learner.Network()) }

func (t *trainer) present() error {
	if t.shown%len(t.order) == 0 && t.settings.Shuffle {
		t.random.Shuffle(len(t.order), func(i, j int) { t.order[i], t.order[j] = t.order[j], t.order[i] })
	}
	t.pattern = t.order[t.shown%len(t.order)]
	p := t.exam.List[t.pattern]
	if miss := t.learner.Learn(p.Input, p.Target); !(miss < 1e40) {
		return errDiverged
	}
	if t.shown++; t.shown%len(t.order) > 0 {
		return nil
	}
	n := t.learner.Network()
	if n.Diverged() {
		return errDiverged
	}
	t.score = n.Score(t.exam.List)
	t.ended = t.learned() || t.passes() == t.settings.Passes
	if pass := float64(t.passes()); t.ended || pass >= 1.005*t.curve.X[len(t.curve.X)-1] {
		t.curve.Add(pass, t.score.Error)
	}
	return nil
}

func (t *trainer) swamped() bool {
	return t.settings.Rule == "backprop" && t.score.Right < len(t.order) && t.exam.swamping()
}

// verdict says how the run ended and, if a single layer failed, whether any could have succeeded.
func (t *trainer) verdict(ctx context.Context) (lead styled.Text, separable *bool) {
	who := map[string]styled.Text{"hebb": "Hebb’s rule", "perceptron": "The perceptron", "backprop": "The network"}[t.settings.Rule]
	passes := styled.Integer(t.passes()) + styled.Agree(t.passes(), " pass", " passes")
	if t.learned() {
		return styled.Sprintf("%s learned %s in %s.", who, styled.Agree(len(t.order), "the pattern", "all "+styled.Count(len(t.order), "pattern")), passes), nil
	}
	lead = styled.Sprintf("%s gets %s of %s right after %s", who, styled.Integer(t.score.Right), styled.Count(len(t.order), "pattern"), passes)
	if t.score.Right == len(t.order) {
		return lead + ", but an output is still " + styled.Number(t.score.Worst, 3) + " from its target.", nil
	}
	if t.swamped() {
		return lead + ". Inputs as large as these swamp the units; press “" + RescaleLabel + "” to bring them between −1 and 1.", nil
	}
	if len(t.model.Layers) > 1 {
		return lead + ". Try more hidden units, a lower learning rate or another seed.", nil
	}
	var why styled.Text
	if t.exam.coding(targetsOf).binary() {
		why, separable = t.exam.separability(ctx)
	}
	switch {
	case separable == nil && t.settings.Rule == "perceptron":
		why = "The patterns are too many, or too close, to tell whether they are linearly separable."
	case separable == nil:
	case !*separable:
		why += " They need hidden units."
	case t.settings.Rule == "hebb":
		why += " The perceptron would find it."
	case t.settings.Rate > 0:
		why += " Allow more passes."
	}
	return lead + ". " + why, separable
}

func (t *trainer) result(ctx context.Context) *analysis.Result {
	m := t.now()
	lead, separable := t.verdict(ctx)
	data := TrainResult{t.exam.outputs(m.Network), t.learned(), t.passes(), t.score.Error, separable}
	for _, outputs := range data.Outputs {
		for j, y := range outputs {
			switch f := m.Output().Activation; {
			case f == feedforward.Sign && t.recoded:
				outputs[j] = max(y, 0)
			case f == feedforward.Tanh && t.recoded:
				outputs[j] = (y + 1) / 2
			case (f == feedforward.Threshold || f == feedforward.Logistic) && t.recoded:
				outputs[j] = 2*y - 1
			}
		}
	}
	result := &analysis.Result{
		Data: data, Listing: t.exam.overflow(m), Offers: t.offers(m),
		Numbers: map[string]float64{successNumber: 0, passesNumber: float64(t.passes()), errorNumber: t.score.Error},
		Touch: func(ctx context.Context, touch analysis.Touch) (*analysis.Result, error) {
			t.touch(touch)
			return t.result(ctx), nil
		},
	}
	if t.learned() {
		result.Numbers[successNumber] = 1
	}
	if t.swamped() {
		result.Offers = slices.Insert(result.Offers, 0, rescaling(t.job.Document, t.settings.Targets))
	}
	if t.edited {
		lead = "You have changed a weight. " + t.exam.Verdict(m)
	}
	result.Report.Add(report.Lead(lead))
	result.Report.Add(t.views(m)...)
	return result
}

func (t *trainer) offers(m *Model) []analysis.Offer {
	return keepOffers(func() *document.Document {
		d := &document.Document{Name: "Trained on " + t.job.Document.Name, Kind: document.Network}
		return m.Write(d).WithOption(string(document.Patterns), t.job.Document.Name)
	})
}

// keepOffers keep a network as a document, and go on to damage it.
func keepOffers(network func() *document.Document) []analysis.Offer {
	return []analysis.Offer{
		analysis.Keep("Keep this network", func() []*document.Document { return []*document.Document{network()} }),
		{Label: "Keep it and lesion it", Apply: func(p *project.Project) (*project.Project, tableau.ID) {
			p, id := p.AddDocuments(network())
			saved := project.Analysis{ID: tableau.NewID(), Name: lesionName, Title: p.FreeName(lesionTitle), Document: id, Settings: analysis.Settings{}, Seed: analysis.DefaultSeed}
			return p.WithAnalysis(saved), saved.ID
		}},
	}
}
