package categorical

import (
	"cmp"
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/weighting"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var exponential = analysis.Define(analysis.Description{
	Name: "exponential", Title: "Ranking as weights", Group: "Weights and learning", Reads: analysis.Tableaux,
	Theory: ot.HG, Manual: "ranking#exponential", ReadsRanking: true,
	Question: "How steeply must weights grow to act like the current ranking, and where do they start to count?",
	Numbers:  []string{"changed", "threshold"},
}, runExponential)

type exponentialSettings struct {
	Base float64 `name:"base" label:"Base" default:"2" min:"1" max:"12" slider:"" help:"Each stratum weighs this many times as much as the one below."`
}

// ExponentialResult is the JSON of exponential.
type ExponentialResult struct {
	Base float64 `json:"base"`
	// Weights is empty if they are too large to be exact; they are base^levels.
	Weights []float64 `json:"weights"`
	Levels  []int     `json:"levels"`
	// Threshold is the greatest base at which a winner fails, or null if none ever does.
	Threshold *float64 `json:"threshold"`
	Breaks    []Break  `json:"breaks"`
}

// Break is an input in JSON whose winner fails at some base. The loser is the
// rival that holds out longest, and Changed says that it fails at the chosen base.
type Break struct {
	Pair
	Until   float64 `json:"until"`
	Changed bool    `json:"changed"`
}

// weakness is all the threats to one input's winner, the most lasting first.
type weakness []weighting.Threat

// at returns the most lasting rival that beats the winner at a base, or else one that ties.
func (w weakness) at(base float64) (rival weighting.Threat, caught, tied bool) {
	for _, t := range w {
		switch c, tie := t.At(base); {
		case c && !tie:
			return t, true, false
		case c && !caught:
			rival, caught, tied = t, true, true
		}
	}
	return rival, caught, tied
}

func (w weakness) failsAt(base float64) bool {
	if base > w[0].Until+1e-9 {
		return false
	}
	_, caught, _ := w.at(base)
	return caught
}

func failing(weak []weakness, base float64) int {
	n := 0
	for _, w := range weak {
		if w.failsAt(base) {
			n++
		}
	}
	return n
}

func weaknesses(threats []weighting.Threat) []weakness {
	longest := func(a, b weighting.Threat) int { return cmp.Compare(b.Until, a.Until) }
	var weak []weakness
	start := 0
	for i, t := range threats {
		if i+1 == len(threats) || threats[i+1].Pair.Tableau != t.Pair.Tableau {
			slices.SortStableFunc(threats[start:i+1], longest)
			weak, start = append(weak, threats[start:i+1]), i+1
		}
	}
	slices.SortStableFunc(weak, func(a, b weakness) int { return longest(a[0], b[0]) })
	return weak
}

func runExponential(job *analysis.Job, settings exponentialSettings) (*analysis.Result, error) {
	s, err := begin(job, needWholeMarks)
	if err != nil {
		return nil, err
	}
	r, base := s.language().Ranking, settings.Base
	threats, disputed, err := weighting.Threats(job.Context, s.data, r)
	if err != nil {
		return nil, err
	}
	weak, weights := weaknesses(threats), weighting.Exponential(r, base)
	changed := failing(weak, base)
	data := ExponentialResult{
		Base: base, Weights: weights,
		Levels: each(r.Levels(), func(level int) int { return len(r) - 1 - level }),
		Breaks: each(weak, func(w weakness) Break { return Break{s.plainPair(w[0].Pair), tidy(w[0].Until), w.failsAt(base)} }),
	}
	result := &analysis.Result{Numbers: map[string]float64{"changed": float64(changed), "threshold": 1}}
	lead := "At base " + styled.Number(base, 2) + " the weights choose the same winners as the ranking"
	if changed > 0 {
		lead = styled.Sprintf("At base %s the grammar starts to count: lower violations add up and unseat the winner of %s", styled.Number(base, 2), styled.Count(changed, "input"))
	}
	if weak == nil {
		result.Report.Add(report.Lead(lead + ", as they do at any base."))
	} else {
		data.Threshold = &data.Breaks[0].Until
		result.Numbers["threshold"] = *data.Threshold
		result.Report.Add(report.Lead(lead+"; strict domination holds at any base above "+roundedUp(*data.Threshold)+"."),
			breakPlot(weak, base), s.breakTable(weak, base))
	}
	result.Data = data
	result.Report.Add(s.powerTable(r, base))
	if weights == nil {
		result.Report.Add(report.Note("These weights are too large to apply to the tableaux exactly. The comparison with the ranking does not depend on that."))
	} else {
		g := ot.Grammar{Theory: ot.HG, Ranking: r, Weights: weights}
		result.Grammars = []analysis.Found{{Name: "Base " + styled.Number(base, 2).String(), Grammar: g}}
		result.Report.Add(s.countingTableaux(weak, base, g)...)
	}
	if disputed != nil {
		result.Report.Add(report.Paragraph(styled.List(each(disputed, s.Input), "and", analysis.MostInSentence) +
			styled.Agree(len(disputed), " is", " are") + " left out, since the order of unranked constraints decides the winner there."))
	}
	return result, nil
}

// tidy drops the last digits of a root, so that 3 is not 3.0000000000002.
func tidy(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// roundedUp keeps "above" and "up to" true of a rounded base.
func roundedUp(base float64) styled.Text { return styled.Number(math.Ceil(tidy(base*100))/100, 2) }

func breakPlot(weak []weakness, base float64) report.Plot {
	const points = 200
	last := max(1.25*weak[0][0].Until, base+0.5, 3)
	curve := report.Series{Name: "Any base", Kind: report.Line}
	for i := range points + 1 {
		x := 1 + (last-1)*float64(i)/points
		curve.Add(x, float64(failing(weak, x)))
	}
	return report.Plot{
		Caption: "Where strict domination breaks", XLabel: "Base", YLabel: "Inputs whose winner changes",
		Series: []report.Series{curve, {Name: "This base", Kind: report.Points, X: []float64{base}, Y: []float64{float64(failing(weak, base))}}},
	}
}

func (s study) breakTable(weak []weakness, base float64) report.Table {
	heads := append(columns("Input", "Ranking’s winner", "Last rival"), report.Column{Head: "Up to base", Numeric: true}, report.Column{Head: "At this base"})
	return table("Inputs that start to count as the base falls", heads, weak, func(w weakness) []styled.Text {
		p, now := w[0].Pair, styled.Text("same winner")
		if rival, caught, tied := w.at(base); tied {
			now = "ties with " + s.Output(p.Tableau, rival.Pair.Loser)
		} else if caught {
			now = "loses to " + s.Output(p.Tableau, rival.Pair.Loser)
		}
		return []styled.Text{s.Input(p.Tableau), s.Output(p.Tableau, p.Winner), s.Output(p.Tableau, p.Loser), roundedUp(w[0].Until), now}
	})
}

func (s study) powerTable(r ot.Ranking, base float64) report.Table {
	t := report.Table{Caption: "The weights", Columns: []report.Column{{Head: "Constraints"}, {Head: "Power", Numeric: true}, {Head: "Weight", Numeric: true}}}
	for i, stratum := range r {
		level := len(r) - 1 - i
		value := styled.Text("")
		if weight := math.Pow(base, float64(level)); weight < 1e15 {
			value = styled.Number(weight, 2)
		}
		t.Rows = append(t.Rows, []styled.Text{s.allNames(stratum), styled.Number(base, 2) + styled.Integer(level).With(styled.Superscript), value})
	}
	return t
}

func (s study) countingTableaux(weak []weakness, base float64, g ot.Grammar) []report.Block {
	const most = 5
	var blocks []report.Block
	for _, w := range weak {
		if rival, caught, _ := w.at(base); caught && len(blocks) < most {
			p := rival.Pair
			blocks = append(blocks, s.miniTableau("The ranking chooses "+s.pair(p), p, g))
		}
	}
	if blocks == nil {
		return nil
	}
	return append([]report.Block{report.Heading("Counting at this base")}, blocks...)
}
