package connectionist

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

const (
	lesionName  = "lesion"
	lesionTitle = "Lesion a network"
)

var lesion = analysis.Define(analysis.Description{
	Name: lesionName, Title: lesionTitle, Group: group, Manual: manual, Reads: document.Network, Random: true,
	Question: "How much does a network forget when it is damaged, and can it learn again?",
	Numbers:  []string{accuracyNumber},
}, runLesion)

type lesionSettings struct {
	Damage  string  `name:"damage" label:"Random damage" default:"connections" choices:"connections=Cut connections|inputs=Cut input links|units=Silence units|noise=Add noise" help:"Cut any connections or those from the inputs, silence hidden units, or jiggle every weight."`
	Amount  float64 `name:"amount" label:"Amount" default:"0" min:"0" max:"1" slider:"" help:"The share that is damaged. At 1, noise is twice the size of a typical weight."`
	Cuts    string  `name:"cuts" label:"Cut by hand" help:"Click the network, or type: h2 is hidden unit 2, and i1-h2 its link from input 1."`
	Retrain int     `name:"retrain" label:"Retraining" default:"0" min:"0" max:"1e9" help:"How many patterns it is shown after the damage. What is cut stays cut."`
	Rate    float64 `name:"rate" label:"Learning rate" default:"0.03" min:"0" max:"1000" rare:"" help:"How far each pattern moves the weights in retraining."`
	Trials  int     `name:"trials" label:"Lesions for each point" default:"10" min:"1" max:"1000" rare:"" help:"How many random lesions the curve averages."`
	tested
}

var damages = map[string]feedforward.Damage{
	"connections": feedforward.CutConnections, "inputs": feedforward.CutInputConnections, "units": feedforward.SilenceUnits, "noise": feedforward.AddNoise,
}

// LesionResult is the JSON of lesion. Its numbers are shares of the test items that are right.
type LesionResult struct {
	Healthy float64 `json:"healthy"`
	Damaged float64 `json:"damaged"`
	// Retrained is null without retraining.
	Retrained *float64 `json:"retrained"`
	// Curve has the mean at each of the Amounts of random damage alone.
	Amounts []float64 `json:"amounts"`
	Curve   []float64 `json:"curve"`
}

// patient is a network under test.
type patient struct {
	job      *analysis.Job
	settings lesionSettings
	healthy  *Model
	exam     *Exam
	// quiz is enough of the exam for a point on a curve.
	quiz []feedforward.Pattern
}

func (p *patient) accuracy(n *feedforward.Network, patterns []feedforward.Pattern) float64 {
	return float64(p.exam.correct(n, patterns)) / float64(len(patterns))
}

func (p *patient) damaged(trial int, amount float64) *feedforward.Network {
	if p.settings.Damage == "noise" {
		amount *= 2
	}
	return p.healthy.Lesion(stream(p.job, trial), damages[p.settings.Damage], amount)
}

func (p *patient) curve() (report.Series, error) {
	const points = 10
	curve, scores := report.Series{Name: "mean of " + styled.Count(p.settings.Trials, "lesion")}, make([]float64, p.settings.Trials)
	for k := range points + 1 {
		for trial := range scores {
			if err := p.job.Step(func() analysis.Progress {
				return analysis.Progress{Fraction: float64(k) / (points + 1), Status: "trying lesions"}
			}); err != nil {
				return curve, err
			}
			scores[trial] = 100 * p.accuracy(p.damaged(trial, float64(k)/points), p.quiz)
		}
		curve.Add(100*float64(k)/points, stat.Mean(scores, nil))
		curve.Spread = append(curve.Spread, stat.PopStdDev(scores, nil))
	}
	return curve, nil
}

func (p *patient) retrain(n *feedforward.Network) (*feedforward.Network, report.Series, error) {
	learning := feedforward.Settings{Rule: feedforward.Perceptron, Rate: p.settings.Rate}
	if p.healthy.smooth() {
		learning.Rule, learning.Momentum = feedforward.Backpropagation, 0.9
	}
	learner, random, curve := feedforward.NewLearner(n, learning), stream(p.job, -1), report.Series{}
	curve.Add(0, 100*p.accuracy(n, p.quiz))
	err := inStretches(p.job, p.settings.Retrain, func(count int) float64 { return learner.Practise(p.exam.training, count, random) },
		func(shown int, _ float64) { curve.Add(float64(shown), 100*p.accuracy(learner.Network(), p.quiz)) })
	if n = learner.Network(); err == nil && n.Diverged() {
		err = errDiverged
	}
	return n, curve, err
}

func runLesion(job *analysis.Job, s lesionSettings) (*analysis.Result, error) {
	healthy, exam, err := examined(job, s.tested)
	if err != nil {
		return nil, err
	}
	if s.Damage == "units" && len(healthy.Layers) == 1 {
		return nil, fmt.Errorf("“%s” has no hidden units to silence; choose another kind of damage", job.Document.Name)
	}
	p := &patient{job: job, settings: s, healthy: healthy, exam: exam}
	for _, i := range sample(len(exam.List), 2000) {
		p.quiz = append(p.quiz, exam.List[i])
	}
	m, cuts := healthy.with(p.damaged(0, s.Amount)), strings.Fields(strings.ToLower(strings.ReplaceAll(s.Cuts, ",", " ")))
	for _, code := range cuts {
		part, ok := m.part(code)
		if !ok {
			return nil, fmt.Errorf("the network has no part “%s” to cut; write units as i1, h2 or o1, and connections as i1-h2", code)
		}
		m.Cut(part)
	}
	curve, err := analysis.Remember(job, lesionSettings{Damage: s.Damage, Trials: s.Trials, tested: s.tested}, p.curve)
	if err != nil {
		return nil, err
	}
	data := LesionResult{Healthy: p.accuracy(healthy.Network, exam.List), Damaged: p.accuracy(m.Network, exam.List)}
	for k, x := range curve.X {
		data.Amounts, data.Curve = append(data.Amounts, x/100), append(data.Curve, curve.Y[k]/100)
	}
	now := report.Series{Name: "now", Kind: report.Points, X: []float64{100 * s.Amount}, Y: []float64{100 * data.Damaged}}
	plots := report.Panels{report.NewPanel("", report.Plot{Caption: "Performance against damage", XLabel: "damage (%)", YLabel: "right (%)", Series: []report.Series{curve, now}})}
	accuracy := data.Damaged
	if s.Retrain > 0 {
		if m.Network, curve, err = p.retrain(m.Network); err != nil {
			return nil, err
		}
		accuracy = p.accuracy(m.Network, exam.List)
		data.Retrained = &accuracy
		plots = append(plots, report.NewPanel("", report.Plot{Caption: "Recovery", XLabel: "patterns shown", YLabel: "right (%)", Bottom: 50, Top: 100, Series: []report.Series{curve}}))
	}
	marked := *exam
	marked.Own = false // so that the table shows what went wrong
	result := &analysis.Result{Data: data, Numbers: map[string]float64{accuracyNumber: accuracy}, Listing: marked.overflow(m)}
	result.Offers = []analysis.Offer{analysis.Keep("Keep the network as it now is", func() []*document.Document {
		return []*document.Document{m.Write(job.Document.WithName(job.Document.Name + ", lesioned"))}
	})}
	toggle := func(part Part) report.Action {
		code := m.code(part)
		if rest := slices.DeleteFunc(slices.Clone(cuts), func(c string) bool { return c == code }); len(rest) < len(cuts) {
			return report.Action{Hint: "Click to mend it.", Setting: "cuts", Value: strings.Join(rest, " ")}
		} else if m.IsCut(part) {
			return report.Action{}
		}
		return report.Action{Hint: "Click to cut it.", Setting: "cuts", Value: strings.TrimSpace(s.Cuts + " " + code)}
	}
	shown := exam.typical().Input.Values(len(exam.Inputs))
	weights := m.heatMap("Weights", m.Weight, func(part Part) report.Action {
		if part.IsUnit() {
			return report.Action{}
		}
		return toggle(part)
	})
	mapped := report.NewPanel("click one to cut it", weights)
	if len(weights.Columns) > 16 {
		mapped.Wide, mapped.Least = true, 420
	}
	result.Report.Add(report.Lead(p.lead(data, len(cuts))), p.buttons(cuts), slices.Concat(
		report.Panels{report.NewPanel("click to cut", m.At(shown).sketch().act(toggle))}, plots,
		report.Panels{report.NewPanel(outputsHint(exam.Outputs), marked.Table(m, 5)), mapped}))
	return result, nil
}

// outputsHint names the numbers in a cell that has a few.
func outputsHint(names []string) styled.Text {
	if len(names) < 2 || len(names) > mostNamed {
		return ""
	}
	return styled.Join(quoted(names), ", then ")
}

func (p *patient) lead(data LesionResult, cuts int) styled.Text {
	var harms []styled.Text
	if amount := p.settings.Amount; amount > 0 {
		harms = append(harms, map[string]styled.Text{
			"connections": styled.Percent(amount) + " of its connections cut", "inputs": styled.Percent(amount) + " of its input links cut",
			"units": styled.Percent(amount) + " of its hidden units silenced", "noise": "noise of " + styled.Number(2*amount, 2) + " times a typical weight",
		}[p.settings.Damage])
	}
	if cuts > 0 {
		harms = append(harms, styled.Count(cuts, "part")+" cut by hand")
	}
	items := styled.Count(len(p.exam.List), p.exam.noun)
	lead := styled.Sprintf("Undamaged, the network gets %s of %s right.", styled.Percent(data.Healthy), items)
	if harms != nil {
		lead = styled.Sprintf("With %s, the network gets %s of %s right; undamaged, it got %s.", styled.List(harms, "and", 2), styled.Percent(data.Damaged), items, styled.Percent(data.Healthy))
	}
	if data.Retrained != nil {
		lead += " After retraining it gets " + styled.Percent(*data.Retrained) + "."
	}
	return lead
}

func (p *patient) buttons(cuts []string) report.Buttons {
	button := func(label styled.Text, setting, value string) report.Button {
		return report.Button{Label: label, Action: report.Action{Setting: setting, Value: value}}
	}
	buttons := report.Buttons{button("Retrain", "retrain", "20000")}
	if p.settings.Retrain > 0 {
		buttons[0] = button("Undo the retraining", "retrain", "0")
	}
	if p.settings.Amount > 0 {
		buttons = append(buttons, button("Undo the random damage", "amount", "0"))
	}
	if len(cuts) > 0 {
		buttons = append(buttons, button("Undo the last cut", "cuts", strings.Join(cuts[:len(cuts)-1], " ")))
	}
	if len(cuts) > 1 {
		buttons = append(buttons, button("Undo all cuts", "cuts", ""))
	}
	return buttons
}
