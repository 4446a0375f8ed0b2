package harmonic

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony"
	"harmonium/engine/harmony/parser"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var ruleWeights = analysis.Define(analysis.Description{
	Name: "rule-weights", Title: "Rules as weights", Group: group, Reads: document.Grammar, Manual: manual, Pace: 2,
	Question: "What does each rule of a grammar look like as a matrix of weights, and what is their sum?",
}, runRuleWeights)

type ruleWeightSettings struct {
	Part int `name:"part" label:"Matrix to show" default:"1" min:"1" max:"1e6" help:"Which matrix stands beside the sum: the rules in order, then the root and the competition."`
}

// WeightsResult is the JSON of rule-weights. Its matrices have a row and a column for each unit.
type WeightsResult struct {
	Units    []string     `json:"units"`
	Parts    []PartResult `json:"parts"`
	Sum      [][]float64  `json:"sum"`
	Biases   []float64    `json:"biases"`
	Constant float64      `json:"constant"`
}

// PartResult is the weights of a rule, of the root or of the competition, as [unit, unit, weight] with units from 0.
type PartResult struct {
	Name  string       `json:"name"`
	Links [][3]float64 `json:"links"`
}

func openLattice(d *document.Document, depth int) (*parser.Lattice, error) {
	form, _, err := openForm(d, "")
	if err != nil {
		return nil, err
	}
	return form.Lattice(depth)
}

// A sheet lays out the units of a node and its two children that have any link.
type sheet struct {
	// row has the row of each such unit.
	row    map[int]int
	units  []int
	names  []styled.Text
	breaks []int
}

func newSheet(l *parser.Lattice) *sheet {
	s := &sheet{row: map[int]int{}}
	for _, link := range l.Links() {
		s.units = append(s.units, link.A, link.B)
	}
	slices.SortFunc(s.units, func(a, b int) int { return l.Cells[a] - l.Cells[b] })
	s.units = slices.Compact(s.units)
	for row, unit := range s.units {
		position := l.Cells[unit] / len(l.Fillers)
		if row > 0 && position != l.Cells[s.units[row-1]]/len(l.Fillers) {
			s.breaks = append(s.breaks, row)
		}
		s.row[unit], s.names = row, append(s.names, styled.Literal(l.Unit(unit).Name+[]string{"", " left", " right"}[position]))
	}
	return s
}

func (s *sheet) heat(caption styled.Text, parts ...parser.Part) report.HeatMap {
	values := rowsOf(mat.NewDense(len(s.units), len(s.units), nil))
	for _, part := range parts {
		for _, l := range part.Links {
			values[s.row[l.A]][s.row[l.B]] += l.Weight
			values[s.row[l.B]][s.row[l.A]] += l.Weight
		}
	}
	return report.HeatMap{Caption: caption, Values: values, Rows: s.names, Columns: s.names, RowBreaks: s.breaks, ColumnBreaks: s.breaks, Strongest: 2}
}

func explain(part parser.Part) styled.Text {
	switch {
	case part.Kind == parser.RuleUnit:
		return "The unit for " + styled.Literal(part.Name).With(styled.Bold) + " has weight +2 to its parent and to each child."
	case part.Links[0].Weight > 0:
		return "A root unit has weight +2 to a category that may stand at the top."
	}
	return "Two rules have weight −2 for each parent or child that they would share."
}

func runRuleWeights(job *analysis.Job, settings ruleWeightSettings) (*analysis.Result, error) {
	const mostButtons, mostShown = 40, 6
	l, err := openLattice(job.Document, 1)
	if err != nil {
		return nil, err
	}
	s, parts := newSheet(l), l.Parts()
	if err := showOnce(job, "rules", len(parts), func(i int) analysis.Progress {
		p := analysis.Progress{Fraction: float64(i) / float64(len(parts)), Status: fmt.Sprintf("matrix %d of %d", i+1, len(parts))}
		p.Report.Add(report.Lead(explain(parts[i])), report.Panels{report.NewPanel("", s.heat(styled.Literal(parts[i].Name), parts[i])), report.NewPanel("", s.heat("The sum so far", parts[:i+1]...))})
		return p
	}); err != nil {
		return nil, err
	}
	data, rules := WeightsResult{Sum: s.heat("", parts...).Values, Constant: l.Constant}, 0
	for row, unit := range s.units {
		data.Units, data.Biases = append(data.Units, s.names[row].String()), append(data.Biases, l.Bias(unit))
	}
	chosen := min(settings.Part, len(parts)) - 1
	var buttons report.Buttons
	var others report.Panels
	for i, part := range parts {
		name := styled.Literal(part.Name)
		data.Parts = append(data.Parts, PartResult{part.Name, s.triples(part.Links)})
		if part.Kind == parser.RuleUnit {
			rules++
		}
		if i < mostButtons || part.Kind != parser.RuleUnit {
			buttons = append(buttons, report.Button{Label: name, Chosen: i == chosen, Action: report.Action{Hint: explain(part), Setting: "part", Value: fmt.Sprint(i + 1)}})
		}
		if i != chosen && len(parts) <= mostShown {
			others = append(others, report.NewPanel("", s.heat(name, part)))
		}
	}
	result := &analysis.Result{Data: data}
	result.Report.Add(
		report.Lead("The grammar’s weights are the sum of one matrix for each of its "+styled.Count(rules, "rule")+", with a few for the root and for rules that compete."),
		report.Panels{report.NewPanel("", s.heat(styled.Literal(parts[chosen].Name), parts[chosen])), report.NewPanel("the whole grammar", s.heat("The sum", parts...))},
		buttons, others,
		report.Aside{Caption: "Reading the matrix", Blocks: []report.Block{
			report.Paragraph(explain(parts[chosen])),
			report.Paragraph("Biases are −1 for a word, −2 for a category, −2 or −3 for a rule with one or two children, and 0 for a root unit."),
		}},
		report.Note("These are the plain weights among one node and its two children. A long rule is split in two, and A+B stands for its end."))
	return result, nil
}

func (s *sheet) triples(links []harmony.Link) (triples [][3]float64) {
	for _, l := range links {
		triples = append(triples, [3]float64{float64(s.row[l.A]), float64(s.row[l.B]), l.Weight})
	}
	return triples
}
