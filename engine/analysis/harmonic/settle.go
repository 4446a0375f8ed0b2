package harmonic

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var settle = analysis.Define(analysis.Description{
	Name: "settle", Title: "Settle a network", Group: group, Reads: document.HarmonyNetwork, Manual: manual, Example: "harmony", Random: true, Pace: 2.5,
	Question: "Where does a network end up when each unit follows its neighbours?",
	Numbers:  []string{"harmony", "highest peak reached", "flips"},
}, runSettle)

type settleSettings struct {
	Rule   string  `name:"rule" label:"Update rule" default:"hopfield" choices:"hopfield=Hopfield|boltzmann=Boltzmann" help:"Hopfield’s rule only ever raises Harmony. Boltzmann’s adds chance, so it can leave a low peak."`
	First  float64 `name:"first-temperature" label:"First temperature" default:"2" min:"0.001" max:"1e6" when:"rule=boltzmann" help:"How much chance there is at the start. About the size of the weights is enough."`
	Last   float64 `name:"last-temperature" label:"Last temperature" default:"0.1" min:"0.001" max:"1e6" when:"rule=boltzmann" help:"How much is left at the end. Make the two equal to see where the network spends its time."`
	Sweeps int     `name:"sweeps" label:"Sweeps" default:"200" min:"1" max:"1000000" when:"rule=boltzmann" help:"In a sweep, each free unit has one turn. Slower cooling finds the highest peak more often."`
	clamping
	Start string `name:"start" label:"Free units start" default:"drawn" choices:"drawn=As drawn|random=At random" help:"The state from which the network settles."`
	Order string `name:"order" label:"Order of turns" default:"random" choices:"random=Shuffled|fixed=As listed" rare:"" help:"The order in which the units are updated within a sweep."`
}

// SettleResult is the JSON of settle.
type SettleResult struct {
	On      []string `json:"on"`
	Harmony float64  `json:"harmony"`
	// Stable says that the state is a peak.
	Stable bool `json:"stable"`
	// Greatest is the most Harmony that any state has, or null if they are too many to list.
	Greatest *float64 `json:"greatest"`
	Flips    int      `json:"flips"`
}

// A settling is a drawn network on its way. A watcher may change its clamps and weights as it goes.
type settling struct {
	settleSettings
	document *document.Document
	sketch   Sketch
	state    *harmony.State
	source   *rand.PCG
	// survey is nil if the states are too many.
	survey *survey
	trace  trace
	// way has the last few states, and visits counts the sweeps that ended in each.
	way          []int
	visits       []float64
	turns, flips int
	// last is the unit that had the last turn, or -1 if a step is more than a turn.
	last    int
	flipped bool
	touched bool
}

func runSettle(job *analysis.Job, settings settleSettings) (*analysis.Result, error) {
	sketch, err := settings.open(job.Document)
	if err != nil {
		return nil, err
	}
	s := &settling{settleSettings: settings, document: job.Document, sketch: sketch, source: rand.NewPCG(job.Seed, 0), last: -1}
	for i, u := range sketch.Units {
		if s.Start == "random" && !u.Setting.Clamped() {
			sketch.Units[i].Setting = Setting(s.source.Uint64() % 2)
		}
	}
	s.rebuild()
	job.OnTouch(s.touch)
	return s.run(job)
}

func (s *settling) hopfield() bool { return s.Rule == "hopfield" }

// rebuild follows a change in the sketch.
func (s *settling) rebuild() {
	s.state, s.way, s.visits = s.sketch.State(), nil, nil
	if s.survey, _ = newSurvey(s.sketch); s.survey != nil && len(s.survey.Free) <= mostDrawn {
		s.way, s.visits = []int{s.survey.Index(s.state.Pattern())}, make([]float64, len(s.survey.Harmony))
	}
}

// now returns the sketch with each unit as it is.
func (s *settling) now() Sketch {
	sketch := s.sketch.Clone()
	for i, u := range sketch.Units {
		if !u.Setting.Clamped() {
			if sketch.Units[i].Setting = Off; s.state.On(i) {
				sketch.Units[i].Setting = On
			}
		}
	}
	return sketch
}

// afterClick is what a click makes of a unit: clamped on, then clamped off, then free.
var afterClick = map[Setting]Setting{Off: ClampedOn, On: ClampedOn, ClampedOn: ClampedOff, ClampedOff: Off}

func (s *settling) touch(t analysis.Touch) {
	kind, number, _ := strings.Cut(t.Key, " ")
	i, _ := strconv.Atoi(number)
	if s.sketch, s.touched, s.last = s.now(), true, -1; kind == "unit" {
		s.sketch.Units[i].Setting = afterClick[s.sketch.Units[i].Setting]
	} else {
		s.sketch.Links[i].Weight = min(max(t.Value, -MaxWeight), MaxWeight)
	}
	s.rebuild()
}

func (s *settling) run(job *analysis.Job) (*analysis.Result, error) {
	run := s.anneal
	if s.hopfield() {
		run = s.climb
	}
	if err := run(job); err != nil {
		return nil, err
	}
	return s.result(), nil
}

// order lists the units for a sweep. It has the clamped ones too, since a watcher may free them.
func (s *settling) order() []int {
	order := rand.New(s.source).Perm(len(s.sketch.Units))
	if s.Order == "fixed" {
		slices.Sort(order)
	}
	return order
}

func (s *settling) record(time int, temperature float64) {
	const longestWay = 8
	s.trace.add(float64(time), s.state.Harmony(), temperature)
	if s.way != nil {
		s.way = slices.Compact(append(s.way, s.survey.Index(s.state.Pattern())))
		s.way = s.way[max(len(s.way)-longestWay, 0):]
	}
}

// climb shows each unit's turn, or in a large network every few, until none would flip.
func (s *settling) climb(job *analysis.Job) error {
	// Harmony rises with every flip, so only rounding in huge weights could make the climb endless.
	const mostSweeps, fewUnits = 1000, 25
	s.trace.unit = "turn"
	s.record(s.turns, 0)
	for range mostSweeps {
		for _, unit := range s.order() {
			if s.state.Clamped(unit) && !s.state.Stable() {
				continue
			}
			err := job.Context.Err()
			if s.turns%(1+len(s.sketch.Units)/fewUnits) == 0 {
				err = job.Step(func() analysis.Progress { return s.progress(-1, "turn "+strconv.Itoa(s.turns)) })
			}
			if err != nil || s.state.Stable() {
				return err
			}
			if s.last, s.flipped = unit, s.state.Update(unit, 0, nil); s.flipped {
				s.flips++
			}
			s.turns++
			s.record(s.turns, 0)
		}
	}
	return nil
}

// anneal shows a sweep or more at each step.
func (s *settling) anneal(job *analysis.Job) error {
	const steps, points = 25, 1000
	cooling := harmony.Cooling{From: s.First, To: s.Last, Steps: s.Sweeps}
	s.trace = trace{unit: "sweep"}
	s.record(0, s.First)
	for sweep := range s.Sweeps {
		err := job.Context.Err()
		if sweep%max(s.Sweeps/steps, 1) == 0 {
			err = job.Step(func() analysis.Progress {
				return s.progress(float64(sweep)/float64(s.Sweeps), styled.Sprintf("sweep %s of %s", styled.Integer(sweep), styled.Integer(s.Sweeps)).String())
			})
		}
		if err != nil {
			return err
		}
		s.flips += s.state.Sweep(s.order(), cooling.At(sweep), s.source)
		if s.visits != nil {
			s.visits[s.survey.Index(s.state.Pattern())]++
		}
		if (s.Sweeps-1-sweep)%max(s.Sweeps/points, 1) == 0 {
			s.record(sweep+1, cooling.At(sweep))
		}
	}
	return nil
}

func (s *settling) progress(fraction float64, status string) analysis.Progress {
	p := analysis.Progress{Fraction: fraction, Status: status, Offers: s.offers()}
	lead := "Harmony is " + amount(s.state.Harmony()) + "."
	switch {
	case !s.hopfield():
		lead = "At temperature " + styled.Number(s.trace.temperature[len(s.trace.time)-1], 2) + ", " + lead
	case s.last >= 0:
		verb := map[bool]styled.Text{true: " turned ", false: " stayed "}[s.flipped]
		lead = s.sketch.name(s.last) + verb + map[bool]styled.Text{true: "on", false: "off"}[s.state.On(s.last)] +
			", since its net input is " + amount(s.state.Net(s.last)) + ". " + lead
	}
	p.Report.Add(report.Lead(lead), s.panels(false))
	if s.last >= 0 {
		p.Report.Add(report.Aside{Caption: "The last turn", Blocks: []report.Block{
			report.Paragraph(s.sketch.NetInput(s.state, s.last)), report.Note("Above 0 a unit turns on, and below 0 off."),
		}})
	}
	return p
}

// clampsWith writes the setting that holds the present clamps, with one unit's changed.
func (s *settling) clampsWith(unit int, setting Setting) string {
	var clamps []string
	for clamp := range strings.SplitSeq(s.Clamp, ",") {
		if name := clamp[:max(strings.LastIndex(clamp, "="), 0)]; tidy(cmp.Or(name, clamp)) != s.sketch.Units[unit].Name && tidy(clamp) != "" {
			clamps = append(clamps, tidy(clamp))
		}
	}
	value := map[Setting]string{ClampedOn: "on", ClampedOff: "off", Off: "free"}[setting]
	return strings.Join(append(clamps, s.sketch.Units[unit].Name+"="+value), ", ")
}

func (s *settling) picture(ended bool) report.Network {
	picture := s.now().Picture()
	for i := range picture.Units {
		next, u := afterClick[s.sketch.Units[i].Setting], &picture.Units[i]
		click := map[Setting]styled.Text{ClampedOn: "clamp it on", ClampedOff: "clamp it off", Off: "free it"}[next]
		u.Marked, u.Action.Hint = !ended && i == s.last, u.Action.Hint+" Click to "+click+"."
		// A setting runs it again from the start, to be watched; but that would lose what was changed on the way.
		if ended && !s.touched {
			u.Action.Setting, u.Action.Value = "clamp", s.clampsWith(i, next)
		} else {
			u.Action.Touch = fmt.Sprint("unit ", i)
		}
	}
	for i, l := range s.sketch.Links {
		picture.Links[i].Action = report.Action{
			Hint:  picture.Links[i].Action.Hint + " Click to change it.",
			Touch: fmt.Sprint("link ", i), Number: l.Weight, Ask: "Weight between " + s.sketch.name(l.A) + " and " + s.sketch.name(l.B),
		}
	}
	return picture
}

func (s *settling) panels(ended bool) report.Panels {
	panels := report.Panels{report.NewPanel("click a unit or a weight", s.picture(ended))}
	if s.way != nil {
		panels = append(panels, report.NewPanel("solid dots are peaks", s.survey.plane(s.way)))
	}
	switch {
	case !s.hopfield():
		return append(panels, s.trace.harmonyPanel("it can fall while it is hot"), s.trace.temperaturePanel())
	case s.survey == nil:
		return append(panels, s.trace.harmonyPanel("no turn lowers it"))
	}
	return append(panels, s.trace.harmonyPanel("no turn lowers it"), report.NewPanel("no one flip improves them", s.survey.peakTable()))
}

func (s *settling) offers() []analysis.Offer {
	if !s.touched {
		return nil
	}
	sketch := s.sketch.Clone()
	for i, u := range sketch.Units {
		if !u.Setting.Clamped() { // so that it has somewhere to settle from
			sketch.Units[i].Setting = Off
		}
	}
	kept := sketch.Into(s.document)
	return []analysis.Offer{{Label: "Keep these weights and clamps", Apply: func(p *project.Project) (*project.Project, tableau.ID) {
		return p.WithDocument(kept), kept.ID
	}}}
}

func (s *settling) result() *analysis.Result {
	h := s.state.Harmony()
	data := SettleResult{On: s.sketch.active(s.state.Pattern()), Harmony: math.Round(h*1e9)/1e9 + 0, Stable: s.state.Stable(), Flips: s.flips}
	result := &analysis.Result{Numbers: map[string]float64{"harmony": h, "flips": float64(s.flips)}, Offers: s.offers()}
	var names []styled.Text
	for _, name := range data.On {
		names = append(names, styled.Literal(name).With(styled.Bold))
	}
	lead := styled.Sprintf("The network ended with %s on, at Harmony %s", cmp.Or(styled.List(names, "and", analysis.MostInSentence), "no unit"), amount(h))
	if s.survey != nil {
		best := s.survey.best()
		data.Greatest, result.Numbers["highest peak reached"] = &best, 0
	}
	switch {
	case !data.Stable:
		lead += ". That is no peak: it was still warm enough to wander."
	case s.survey == nil:
		lead += ". No one flip improves that, but the states are too many to say whether it is the best."
	case h >= *data.Greatest-1e-6:
		lead, result.Numbers["highest peak reached"] = lead+". No state has more.", 1
	default:
		lead += ". It is stuck on a lower peak: the best state has " + amount(*data.Greatest) + "."
	}
	result.Report.Add(report.Lead(lead), s.panels(true))
	if !s.hopfield() && s.First == s.Last && s.visits != nil {
		result.Report.Add(s.shares())
	}
	result.Data, result.Touch = data, func(ctx context.Context, t analysis.Touch) (*analysis.Result, error) {
		s.touch(t)
		return s.run(&analysis.Job{Context: ctx})
	}
	return result
}

// shares sets the time spent in each state against Boltzmann's distribution.
func (s *settling) shares() report.Plot {
	seen := slices.Clone(s.visits)
	floats.Scale(1/max(floats.Sum(seen), 1), seen)
	return report.Plot{
		Caption: "Time spent in each state", XLabel: "predicted share, in proportion to exp(H/T)", YLabel: "share of sweeps", Diagonal: true,
		Series: []report.Series{{Kind: report.Points, X: s.survey.Probabilities(s.Last), Y: seen}},
	}
}
