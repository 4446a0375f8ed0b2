package syllabic

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var grow = analysis.Define(analysis.Description{
	Name: "grow", Title: "Grow the syllable network", Group: group, Manual: manual, Reads: document.Genome, Random: true, Pace: 4,
	Question: "What network do these genes grow, and what language does it speak?",
	Numbers:  []string{"connections", "changed"},
}, runGrow)

type growSettings struct {
	KnockOut string `name:"knock-out" label:"Knock out" default:"none" choices:"none=Nothing more|Parse|Fill-V|Fill-C|Onset|NoCoda|Correspond|One-Segment|Order|No-Gap|Nucleus" help:"Silences all of one constraint’s genes, besides those knocked out in the genome’s table."`
	Segments int    `name:"segments" label:"Input segments" default:"3" min:"1" max:"8" help:"The size of the network that is drawn. The same genes grow one of any size."`
	ranked
}

// GrowResult is the JSON of grow.
type GrowResult struct {
	Genes       int `json:"genes"`
	Units       int `json:"units"`
	Connections int `json:"connections"`
	// Normal says that the grown network equals the one that is built directly.
	Normal bool `json:"normal"`
	Effect
}

// Effect is what a genome's network says, in JSON.
type Effect struct {
	// Changed counts the Results that differ in their violations from the built network's, or are ill-formed.
	Changed int       `json:"changed"`
	Results []Mapping `json:"results"`
}

// language is a network's outputs for the short inputs.
type language []syllables.Candidate

func shortInputs() []syllables.Input { return syllables.Inputs(syllables.HeardLength) }

// speak gives every network the same noise, so that ties tend to fall the same way.
func speak(job *analysis.Job, wire func(syllables.Grid) *syllables.Wiring, r syllables.Ranking) (l language) {
	wirings := syllables.Wirings{Wire: wire}
	for i, input := range shortInputs() {
		l = append(l, wirings.For(input).Syllabify(r.Strengths(strictBase), input, rand.NewPCG(job.Seed, uint64(i))))
	}
	return l
}

// against sets a language beside another, with the inputs that differ first.
func (l language) against(normal language, caption styled.Text) (Effect, report.Table) {
	var effect Effect
	var same [][]styled.Text
	table := report.Table{Caption: caption, Columns: report.Heads(3, "Input", "Normally", "Now")}
	for i, input := range shortInputs() {
		effect.Results = append(effect.Results, mapping(input, l[i]))
		if row := []styled.Text{underlying(input), surface(normal[i]), surface(l[i])}; l[i].IllFormed != normal[i].IllFormed || l[i].Violations != normal[i].Violations {
			table.Rows, effect.Changed = append(table.Rows, row), effect.Changed+1
		} else {
			same = append(same, append(row[:2], "the same"))
		}
	}
	table.Rows = append(table.Rows, same...)
	return effect, table
}

func (e Effect) sentence() styled.Text {
	if e.Changed == 0 {
		return styled.Sprintf("all %d short inputs come out as usual", len(e.Results))
	}
	return styled.Sprintf("%d of the %d short inputs %s out differently", e.Changed, len(e.Results), styled.Agree(e.Changed, "comes", "come"))
}

func runGrow(job *analysis.Job, settings growSettings) (*analysis.Result, error) {
	all, err := readGenome(job.Document)
	if err != nil {
		return nil, err
	}
	if c, ok := named(settings.KnockOut, syllables.Constraints); ok {
		for i := range all {
			all[i].knocked = all[i].knocked || all[i].Constraint == c
		}
	}
	w := &syllables.Wiring{Grid: syllables.Grid{Segments: settings.Segments, Positions: 2 * settings.Segments}}
	for i, g := range all {
		if !g.knocked {
			w.Express(g.Gene)
		}
		if err := job.Step(func() analysis.Progress { return growing(w, all, i) }); err != nil {
			return nil, err
		}
	}

	r, differences := settings.ranking(), changed(w)
	effect, table := speak(job, all.genome().Grow, r).against(speak(job, syllables.Build, r), "Its language")
	data := GrowResult{len(all.active()), w.Units(), w.Network(r.Strengths(strictBase)).Connections(), differences == nil, effect}
	lead := styled.Sprintf("From %s grew %s among %d units: ", styled.Count(data.Genes, "gene"), styled.Count(data.Connections, "connection"), data.Units)
	if data.Normal {
		lead += "exactly the normal syllable network."
	} else {
		lead += "the network is changed in " + styled.List(differences, "and", 3) + ", and " + effect.sentence() + "."
	}
	n := grid(w.Grid, nil)
	n.Caption, n.Heaviest, n.Links = "The grown network", heaviest, drawn(untangled(w), nil)
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"connections": float64(data.Connections), "changed": float64(effect.Changed)}}
	result.Report.Add(report.Lead(lead), report.Panels{gridPanel(w.Grid, "without Order’s links", n, compass), {Blocks: []report.Block{table}}}, onOrder, onTies, notation)
	return result, nil
}

const (
	// heaviest keeps a coefficient of 1 visible.
	heaviest = 2.5
	compass  = report.Note("North is the input (CI, VI), and west the output (CO, VO, X). Round cells (CK, VK) link them. Dashed lines inhibit.")
	onOrder  = report.Note("The links of Order, which keeps segments in sequence, join nearly every pair of round cells. They are drawn only as they grow, since they would hide the rest.")
	onTies   = report.Note("Both networks answer by multi-unit moves. Where a knock-out leaves two outputs equally harmonic, chance decides between them.")
)

// untangled returns the links of every constraint but Order.
func untangled(w *syllables.Wiring) []harmony.Link {
	parts := w.Parts
	return harmony.New(w.Units(), slices.Delete(parts[:], int(syllables.Order), int(syllables.Order)+1)...).Links()
}

// growing shows the network just after one gene has acted.
func growing(w *syllables.Wiring, all genes, at int) analysis.Progress {
	const around = 5
	g, n, alone := all[at], grid(w.Grid, nil), &syllables.Wiring{Grid: w.Grid}
	lead := styled.Sprintf("Gene %d, for %s, ", g.row+1, name(g.Constraint))
	switch {
	case g.knocked:
		lead += "is knocked out."
	case g.Direction == syllables.Nowhere:
		lead += styled.Sprintf("gives each %s cell a bias of %s.", g.Source, signed(g.Coefficient))
	default:
		lead += styled.Sprintf("grows a %s axon %s from each %s cell to %s cells.", extent(g.Gene), g.Direction, g.Source, g.Target)
	}
	if !g.knocked {
		alone.Express(g.Gene)
	}
	n.Caption, n.Heaviest, n.Links = "The growing network", heaviest, drawn(alone.Parts[g.Constraint].Links, nil)
	for i := range n.Links {
		n.Links[i].Marked = true
	}
	n.Links = append(n.Links, drawn(untangled(w), nil)...)
	for unit, cell := range w.Cells() {
		n.Units[unit].Marked = cell.Type == g.Source && !g.knocked
	}
	table := report.Table{Caption: "Genes", Columns: report.Heads(3, "Gene", "Constraint", "Does")}
	from := max(min(at-around, len(all)-2*around-1), 0)
	for _, other := range all[from:min(from+2*around+1, len(all))] {
		row := []styled.Text{styled.Integer(other.row + 1), name(other.Constraint), other.does()}
		if other.knocked {
			row[2] = row[2].With(styled.Strike)
		}
		if other.row == g.row {
			row[0], row[2] = "☞ "+row[0], row[2].With(styled.Bold)
		}
		table.Rows = append(table.Rows, row)
	}
	return analysis.Progress{
		Fraction: float64(at+1) / float64(len(all)), Status: fmt.Sprintf("gene %d of %d", at+1, len(all)),
		Report: report.Report{Blocks: []report.Block{report.Lead(lead), report.Panels{gridPanel(w.Grid, "haloes mark what is new", n, compass), {Blocks: []report.Block{table}}}}},
	}
}

var knockOut = analysis.Define(analysis.Description{
	Name: "knock-outs", Title: "Knock out each gene", Group: group, Manual: manual, Reads: document.Genome, Random: true, Pace: 10,
	Question: "Which genes does a language need, and what goes wrong without each?",
	Numbers:  []string{"needed"},
}, runKnockOut)

// KnockOutResult is the JSON of knock-outs.
type KnockOutResult struct {
	KnockOuts []KnockOut `json:"knock_outs"`
}

// KnockOut is the effect of losing the gene in one row, from 1, against the genome as it is.
type KnockOut struct {
	Gene int `json:"gene"`
	Effect
}

func knockOutColumns() []report.Column {
	return []report.Column{{Head: "Gene", Numeric: true}, {Head: "Constraint"}, {Head: "Does"}, {Head: "Inputs changed", Numeric: true}, {Head: "For example"}}
}

func runKnockOut(job *analysis.Job, settings ranked) (*analysis.Result, error) {
	all, err := readGenome(job.Document)
	if err != nil {
		return nil, err
	}
	genome, r := all.genome(), settings.ranking()
	normal := speak(job, genome.Grow, r)
	var data KnockOutResult
	var rows [][]styled.Text
	var reports []report.Report
	telling := report.Table{Caption: "The knock-outs that change the language", Columns: knockOutColumns()}
	for i, g := range all.active() {
		effect, table := speak(job, genome.Without(i).Grow, r).against(normal, "")
		row := []styled.Text{styled.Integer(g.row + 1), name(g.Constraint), g.does(), styled.Integer(effect.Changed), ""}
		if effect.Changed > 0 {
			row[4], telling.Rows = table.Rows[0][0]+" → "+table.Rows[0][2], append(telling.Rows, row)
		}
		lead := styled.Sprintf("Without gene %d (%s: %s), %s.", g.row+1, name(g.Constraint), g.does(), effect.sentence())
		shown := report.Report{Blocks: []report.Block{report.Lead(lead), table}}
		data.KnockOuts, rows, reports = append(data.KnockOuts, KnockOut{g.row + 1, effect}), append(rows, row), append(reports, shown)
		if err := job.Step(func() analysis.Progress {
			return analysis.Progress{Fraction: float64(i+1) / float64(len(genome)), Status: fmt.Sprintf("gene %d of %d", i+1, len(genome)), Report: shown}
		}); err != nil {
			return nil, err
		}
	}
	needed := len(telling.Rows)
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"needed": float64(needed)}, Listing: &analysis.Listing{
		Noun: "knock-out", Columns: telling.Columns, Len: len(rows), Row: func(i int) []styled.Text { return rows[i] },
		Open: func(_ context.Context, i int) (*analysis.Result, error) {
			return &analysis.Result{Data: data.KnockOuts[i], Report: report.Report{Blocks: append(slices.Clip(reports[i].Blocks), notation)}}, nil
		},
	}}
	result.Report.Add(report.Lead(styled.Sprintf("Of %s, %d %s this language when knocked out alone.", styled.Count(len(genome), "gene"), needed, styled.Agree(needed, "changes", "change"))),
		report.Paragraph("Each network is tried on the 14 inputs of up to three segments. A gene with no effect here may matter under another ranking, or in a longer word."))
	if needed > 0 {
		result.Report.Add(telling, onTies, notation)
	}
	return result, nil
}
