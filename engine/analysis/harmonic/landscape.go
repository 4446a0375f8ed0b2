package harmonic

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony"
	"harmonium/engine/indices"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

const (
	manual = "harmony"
	group  = "Harmony networks"
	// mostDrawn is the most free units whose every state is drawn, or written as JSON.
	mostDrawn = 12
)

// All lists the analyses.
var All = []*analysis.Analysis{settle, landscape, tensorProduct, parse, generate, ruleWeights, productivity}

var landscape = analysis.Define(analysis.Description{
	Name: "landscape", Title: "Harmony of every state", Group: group, Reads: document.HarmonyNetwork, Manual: manual, Example: "harmony",
	Question: "Which patterns of on and off does a network like best?",
	Numbers:  []string{"greatest harmony", "peaks"},
}, runLandscape)

// clamping is the setting that overrides a drawing's clamps.
type clamping struct {
	Clamp string `name:"clamp" label:"Clamps" help:"Holds or frees units, whatever the drawing says, as in “A=on, B=off, C=free”."`
}

type landscapeSettings struct {
	clamping
	Temperature float64 `name:"temperature" label:"Temperature" default:"1" min:"0.001" max:"1e6" help:"Gives the share of its time that a Boltzmann machine spends in each state. The cooler, the more in the best."`
}

// open reads a network and applies the clamps.
func (c clamping) open(d *document.Document) (Sketch, error) {
	s, err := Read(d)
	if err != nil {
		return s, err
	}
	if len(s.Units) == 0 {
		return s, fmt.Errorf("“%s” has no units: open it, and double-click to add some", d.Name)
	}
	for clamp := range strings.SplitSeq(c.Clamp, ",") {
		if clamp = tidy(clamp); clamp == "" {
			continue
		}
		name, value := clamp, "on"
		if at := strings.LastIndex(clamp, "="); at >= 0 {
			name, value = tidy(clamp[:at]), strings.ToLower(tidy(clamp[at+1:]))
		}
		unit := s.Find(name)
		setting, known := map[string]Setting{"on": ClampedOn, "1": ClampedOn, "off": ClampedOff, "0": ClampedOff, "free": Off}[value]
		switch {
		case unit < 0:
			return s, fmt.Errorf("the clamps name “%s”, but “%s” has no such unit; remove it from them", name, d.Name)
		case !known:
			return s, fmt.Errorf("the clamp “%s” must end in =on, =off or =free", clamp)
		}
		s.Units[unit].Setting = setting
	}
	return s, nil
}

// active names the units that are on.
func (s Sketch) active(on []bool) []string {
	names := []string{}
	for i, u := range s.Units {
		if on[i] {
			names = append(names, u.Name)
		}
	}
	return names
}

// A survey is every state of a drawn network.
type survey struct {
	*harmony.Landscape
	sketch Sketch
	// peaks are the local maxima, the highest first.
	peaks []int
}

func newSurvey(s Sketch) (*survey, error) {
	l, err := s.State().Landscape()
	if err != nil {
		return nil, err
	}
	v := &survey{Landscape: l, sketch: s.Clone()}
	for index := range l.Harmony {
		if l.Peak(index) {
			v.peaks = append(v.peaks, index)
		}
	}
	v.sort(v.peaks)
	return v, nil
}

func (v *survey) sort(states []int) []int {
	slices.SortFunc(states, func(a, b int) int { return cmp.Or(cmp.Compare(v.Harmony[b], v.Harmony[a]), a-b) })
	return states
}

func (v *survey) best() float64 { return v.Harmony[v.peaks[0]] }

// free names the free units that are on in a state.
func (v *survey) free(index int) []string {
	on := make([]bool, len(v.sketch.Units))
	for i, unit := range v.Free {
		on[unit] = index>>i&1 == 1
	}
	return v.sketch.active(on)
}

func (v *survey) label(index int) styled.Text {
	return cmp.Or(styled.Literal(strings.Join(v.free(index), ", ")), "none")
}

func (v *survey) standing(index int) styled.Text {
	switch {
	case v.Harmony[index] >= v.best()-harmony.Tolerance:
		return "highest peak"
	case v.Peak(index):
		return "lower peak"
	}
	return ""
}

// dot places a state by how many units are on, so that each flip is one step sideways, and then by which they are.
func (v *survey) dot(index int) report.Dot {
	x := float64(bits.OnesCount(uint(index))) + 0.6*(float64(index)/float64(max(len(v.Harmony)-1, 1))-0.5)
	if index == 0 || index == len(v.Harmony)-1 {
		x = float64(bits.OnesCount(uint(index)))
	}
	return report.Dot{X: x, Y: v.Harmony[index]}
}

// plane draws every state, with a way through some of them.
func (v *survey) plane(way []int) report.Plane {
	const labelled = 4
	p := report.Plane{Caption: "Every state", XLabel: "free units that are on", YLabel: "Harmony"}
	for index := range v.Harmony {
		dot := v.dot(index)
		if dot.Action.Hint = "On: " + v.label(index) + ". Harmony " + amount(dot.Y) + "."; v.Peak(index) {
			dot.Group = 1
		}
		if len(way) == 0 && len(v.free(index)) <= labelled && slices.Contains(v.peaks[:min(len(v.peaks), labelled)], index) {
			dot.Label = v.label(index)
		}
		dot.Marked = len(way) > 0 && index == way[len(way)-1]
		p.Dots = append(p.Dots, dot)
	}
	for _, index := range way {
		p.Path = append(p.Path, v.dot(index))
	}
	return p
}

func (v *survey) peakTable() report.Table {
	const most = 6
	t := report.Table{Caption: "Peaks", Columns: report.Heads(1, "Free units that are on", "Harmony")}
	if len(v.peaks) > most {
		t.Caption = styled.Sprintf("The highest %d of %s", most, styled.Count(len(v.peaks), "peak"))
	}
	for _, index := range v.peaks[:min(len(v.peaks), most)] {
		t.Rows = append(t.Rows, []styled.Text{v.label(index), amount(v.Harmony[index])})
	}
	return t
}

// StateResult is one state in the JSON of landscape.
type StateResult struct {
	// On names the free units that are on.
	On          []string `json:"on"`
	Harmony     float64  `json:"harmony"`
	Peak        bool     `json:"peak"`
	Probability float64  `json:"probability"`
}

// LandscapeResult is the JSON of landscape.
type LandscapeResult struct {
	Count int `json:"count"`
	Peaks int `json:"peaks"`
	// States are the 4,096 of most Harmony, the best first.
	States []StateResult `json:"states"`
}

func runLandscape(job *analysis.Job, settings landscapeSettings) (*analysis.Result, error) {
	s, err := settings.open(job.Document)
	if err != nil {
		return nil, err
	}
	v, err := newSurvey(s)
	if err != nil {
		return nil, err
	}
	order := indices.UpTo(len(v.Harmony))
	v.sort(order)
	shares, data := v.Probabilities(settings.Temperature), LandscapeResult{Count: len(order), Peaks: len(v.peaks)}
	for _, index := range order[:min(len(order), 1<<mostDrawn)] {
		data.States = append(data.States, StateResult{v.free(index), v.Harmony[index], v.Peak(index), shares[index]})
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"greatest harmony": v.best(), "peaks": float64(len(v.peaks))}}
	result.Listing = &analysis.Listing{
		Noun: "state", Len: len(order),
		Columns: []report.Column{{Head: "Free units that are on"}, {Head: "Harmony", Numeric: true}, {Head: "Share of the time", Numeric: true}, {Head: "Standing"}},
		Row: func(i int) []styled.Text {
			return []styled.Text{v.label(order[i]), amount(v.Harmony[order[i]]), styled.Percent(shares[order[i]]), v.standing(order[i])}
		},
	}
	maxima := len(v.Maxima())
	result.Report.Add(report.Lead(styled.Sprintf("Of %s, %s %s the greatest Harmony, %s. In all, %s %s, which no one unit can improve by flipping.",
		styled.Count(len(order), "state"), styled.Integer(maxima), styled.Agree(maxima, "has", "have"), amount(v.best()),
		styled.Integer(len(v.peaks)), styled.Agree(len(v.peaks), "is a peak", "are peaks"))))
	panels := report.Panels{{Blocks: []report.Block{v.peakTable()}}}
	if len(v.Free) <= mostDrawn {
		panels = slices.Insert(panels, 0, report.Panel{Hint: "solid dots are peaks", Blocks: []report.Block{v.plane(nil)}})
	}
	result.Report.Add(panels)
	return result, job.Context.Err()
}
