package syllabic

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/harmony"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// settling is the network at work on one input, with what has been seen of it.
type settling struct {
	syllabifySettings
	input     syllables.Input
	wiring    *syllables.Wiring
	strengths syllables.Strengths
	search    *syllables.Search
	theory    syllables.Theory

	pattern []bool
	// These only grow, so snapshots may share them.
	taken, now, best []float64
	// chosen is the unit that was clicked, or −1.
	chosen int
}

func newSettling(settings syllabifySettings, w *syllables.Wiring, input syllables.Input, random *rand.PCG) *settling {
	s := &settling{syllabifySettings: settings, input: input, wiring: w, strengths: settings.ranking().Strengths(settings.Base), theory: syllables.TheoryOf(input), chosen: -1}
	schedule := syllables.MultiUnit.Schedule(input)
	if settings.Moves == "single" {
		schedule = syllables.SingleUnit.Schedule(input)
	}
	schedule.Runs = settings.Runs
	s.search = w.NewSearch(s.strengths, input, schedule, random)
	return s
}

// settle runs the search to its end. The first cooling is shown the most closely,
// above all its start, and a stretch that leaves Harmony as it was is passed over.
func (s *settling) settle(job *analysis.Job, watched bool) error {
	const firstFrames, laterFrames = 50, 4
	job.OnTouch(s.choose)
	for run := range s.Runs {
		from, frames := 1, laterFrames
		if run == 0 {
			from, frames = 0, firstFrames
		}
		for frame := from; frame <= frames; frame++ {
			s.search.Advance(run*s.search.Steps + s.search.Steps*frame*frame/(frames*frames) - s.search.Taken)
			now, best := s.search.Harmony()
			moved := s.now == nil || now != s.now[len(s.now)-1]
			s.taken, s.now, s.best = append(s.taken, float64(max(s.search.Taken, 1))), append(s.now, now), append(s.best, best)
			err := job.Context.Err()
			if watched && (moved || frame == frames) {
				err = job.Step(func() analysis.Progress { return s.snapshot(run) })
			}
			if err != nil {
				return err
			}
		}
	}
	s.pattern = s.search.Finish().Pattern()
	return nil
}

func (s *settling) choose(t analysis.Touch) {
	if unit, err := strconv.Atoi(t.Key); err != nil || unit == s.chosen || unit < 0 || unit >= s.wiring.Units() {
		s.chosen = -1
	} else {
		s.chosen = unit
	}
}

func (s *settling) candidate() syllables.Candidate { return s.wiring.Read(s.input, s.pattern) }

func (s *settling) result() Syllabified {
	c := s.candidate()
	result := Syllabified{Mapping: mapping(s.input, c), Harmony: s.search.Network().Harmony(s.pattern), Optimal: s.theory.Optimal(s.ranking(), c)}
	for _, winner := range s.theory.Winners(s.ranking()) {
		result.Winners = append(result.Winners, winner.Output)
	}
	return result
}

func (s *settling) snapshot(run int) analysis.Progress {
	s.pattern = s.search.Pattern()
	p := analysis.Progress{
		Fraction: float64(s.search.Taken) / float64(s.Runs*s.search.Steps),
		Status:   fmt.Sprintf("cooling %d of %d, temperature %.2f", run+1, s.Runs, s.search.Temperature),
	}
	p.Report.Add(report.Lead(styled.Sprintf("For %s, the network now holds %s.", underlying(s.input), surface(s.candidate()))))
	p.Report.Add(s.blocks(false)...)
	return p
}

func (s *settling) verdict() styled.Text {
	result, winner := s.result(), s.theory.Winners(s.ranking())[0]
	text := styled.Sprintf("The network turns %s into %s, ", underlying(s.input), surface(s.candidate()))
	if result.Optimal {
		if len(result.Winners) > 1 {
			text += "one of the tableau’s tied winners."
		} else {
			text += "which also wins the tableau."
		}
		if out := result.Output; out != strings.ToUpper(out) {
			text += " Dots part syllables, and a small letter is an inserted segment."
		}
		return text
	}
	text += "but the tableau’s winner is " + surface(winner)
	if winner.Output == "" {
		text += ", silence"
	}
	winning := 0.0
	for c, marks := range winner.Violations {
		winning -= float64(marks) * s.strengths[c]
	}
	switch {
	case s.Genome != "":
		return text + "."
	case result.Harmony < winning-harmony.Tolerance:
		return text + ": the network is stuck on a lower peak of Harmony."
	}
	return text + ": at these strengths, lower constraints can match or outweigh a higher one."
}

// finished ends a result with the settled network, whose units can still be clicked.
func (s *settling) finished(opening analysis.Result) *analysis.Result {
	result := opening
	result.Report.Blocks = slices.Concat(opening.Report.Blocks, s.blocks(true), []report.Block{s.onMoves(), onStructure, notation})
	result.Touch = func(_ context.Context, t analysis.Touch) (*analysis.Result, error) {
		next := *s
		next.choose(t)
		return next.finished(opening), nil
	}
	return &result
}

const onStructure = report.Note("Five more constraints keep the output well-formed. They are listed, as “Structure”, only while it is not.")

func (s *settling) onMoves() report.Note {
	if s.Moves == "single" {
		return "Single-unit moves are a Boltzmann machine’s: each unit follows its own net input. To make room for a segment the network must pass through ill-formed states, so it often sticks. The tableau is only a check."
	}
	return "Multi-unit moves replace up to two segments and shift the rest. Only the network’s Harmony judges them, but they are not a rule that single neurons could follow. The tableau is only a check."
}

func (s *settling) blocks(settled bool) []report.Block {
	own := syllables.Candidate{IllFormed: true}
	if settled {
		own = s.candidate()
	}
	plot := report.Plot{Caption: "Harmony over time", YLabel: "Harmony", LogX: true, XLabel: map[string]string{"multi": "Multi-unit moves tried", "single": "Sweeps of single-unit moves"}[s.Moves], Series: []report.Series{
		{Name: "now", X: slices.Clip(s.taken), Y: slices.Clip(s.now)}, {Name: "best", X: slices.Clip(s.taken), Y: slices.Clip(s.best)},
	}}
	network := gridPanel(s.wiring.Grid, "click a unit to see its connections", s.network()...)
	check := report.Panel{Hint: "only as a check", Blocks: []report.Block{report.Heading("The tableau"), symbolic(s.input, s.theory, s.ranking(), own), s.breakdown()}}
	return []report.Block{report.Panels{network, check}, report.Panels{{Hint: "higher is better; 0 is perfect", Blocks: []report.Block{plot}}}}
}

func (s *settling) network() []report.Block {
	n, whole := grid(s.wiring.Grid, s.pattern), s.search.Network()
	n.Caption = "Network"
	for unit := range n.Units {
		n.Units[unit].Action.Touch = strconv.Itoa(unit)
	}
	note := report.Note("Filled units are on. A round unit links the input above it to the output on its left: C an onset, V a vowel, x a coda.")
	if c, one := named(s.Show, syllables.Constraints); s.chosen >= 0 {
		net := whole.Bias(s.chosen)
		for other, weight := range whole.Neighbours(s.chosen) {
			if n.Links = append(n.Links, report.Link{From: s.chosen, To: other, Weight: weight}); s.pattern[other] {
				net += weight
			}
		}
		n.Units[s.chosen].Marked = true
		note = report.Note(styled.Sprintf("%s. Its net input, the Harmony that it adds by being on, is %s.", meaning(s.wiring.Cells()[s.chosen]), signed(net)))
	} else if one {
		note = showPart(&n, s.wiring, c, s.pattern)
	} else {
		n.Links = activeLinks(whole, s.pattern)
	}
	return []report.Block{n, s.buttons(), note}
}

// buttons show one rankable constraint's connections, or on a second click the active ones again.
func (s *settling) buttons() (buttons report.Buttons) {
	for _, c := range names(syllables.Rankable) {
		b := report.Button{Label: styled.Text(c), Action: report.Action{Setting: "show", Value: c, Hint: "Show the connections of " + styled.Text(c) + "."}}
		if b.Chosen = s.Show == c; b.Chosen {
			b.Action.Value, b.Action.Hint = "active", "Show the connections between active units."
		}
		buttons = append(buttons, b)
	}
	return buttons
}

func activeLinks(n *harmony.Network, pattern []bool) []report.Link {
	var links []harmony.Link
	for a, on := range pattern {
		if on {
			for b, weight := range n.Neighbours(a) {
				if a < b && pattern[b] {
					links = append(links, harmony.Link{A: a, B: b, Weight: weight})
				}
			}
		}
	}
	return drawn(links, nil)
}

// breakdown reads each constraint's share of the Harmony from its own connections.
func (s *settling) breakdown() report.Table {
	shares := s.wiring.Shares(s.pattern)
	table := report.Table{Columns: report.Heads(1, "In the network", "Strength", "Harmony")}
	add := func(head styled.Text, strength, share float64) {
		table.Rows = append(table.Rows, []styled.Text{head, styled.Number(strength, 2), styled.Number(strength*share, 2)})
	}
	for _, c := range s.ranking() {
		add(name(c), s.strengths[c], shares[c])
	}
	structure := 0.0
	for _, share := range shares[syllables.Rankable:] {
		structure += share
	}
	if structure != 0 {
		add("Structure", s.strengths.Of(syllables.Correspond), structure)
	}
	return table
}
