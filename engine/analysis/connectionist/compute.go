package connectionist

import (
	"cmp"
	"errors"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var compute = analysis.Define(analysis.Description{
	Name: "compute", Title: "Test a network", Group: group, Manual: manual, Reads: document.Network,
	Question: "What does this network give for each input, and which logic gate is it?",
}, runCompute)

// tested chooses what a network is tested on.
type tested struct {
	Patterns analysis.Ref `name:"patterns" label:"Test on" kind:"patterns" blank:"Its own" help:"Without patterns, a network is tested on those it learned, or else on its truth table."`
}

// ComputeResult is the JSON of compute.
type ComputeResult struct {
	Outputs [][]float64 `json:"outputs"`
	// Gates has each output's logical function, or a blank, if there are few enough inputs to tell.
	Gates []string `json:"gates"`
}

// Exam is what a network is tested on.
type Exam struct {
	*Patterns
	// Own says that the targets are the network's own truth table.
	Own bool
	// training is what it may learn again, and right says whether outputs count as right.
	training []feedforward.Pattern
	right    func(outputs, target []float64) bool
	noun     styled.Text
}

// ExamOf returns the named patterns, or else those that the network's document names or holds, or else its truth table.
func ExamOf(library analysis.Library, d *document.Document, m *Model, name analysis.Ref) (*Exam, error) {
	chosen, err := library.Open(cmp.Or(name, analysis.Ref(d.Options[string(document.Patterns)])), document.Patterns)
	if err != nil {
		return nil, err
	}
	e := &Exam{right: feedforward.Right, noun: "pattern"}
	switch {
	case chosen != nil:
		if e.Patterns, err = patternsOf(chosen, m.Output().Units()); err != nil {
			return nil, err
		}
		if e.Patterns, err = m.fit(e.Patterns, chosen.Name); err != nil {
			return nil, err
		}
	case d.Table(itemsTable).Len() > 0:
		return wordExam(d, m)
	case len(m.Names[0]) > mostSwitched:
		return nil, errors.New("the network has too many inputs for a truth table; choose patterns to test it on")
	default:
		e.Patterns, e.Own = m.TruthTable(), true
	}
	e.training = e.List
	return e, nil
}

func (e *Exam) correct(n *feedforward.Network, patterns []feedforward.Pattern) (count int) {
	s := n.NewState()
	for _, p := range patterns {
		if e.right(n.Run(s, p.Input), p.Target) {
			count++
		}
	}
	return count
}

// Verdict says what the network computes, or how many patterns it gets right.
func (e *Exam) Verdict(m *Model) styled.Text {
	if !e.Own {
		return styled.Sprintf("The network gets %s of %s right.", styled.Integer(e.correct(m.Network, e.List)), styled.Count(len(e.List), e.noun))
	}
	var parts []styled.Text
	for j, name := range e.Outputs {
		subject := "“" + styled.Literal(name) + "”"
		if len(e.Outputs) == 1 {
			subject = "The network"
		}
		switch gate := styled.Text(e.Gate(j)); gate {
		case "":
			parts = append(parts, subject+" computes none of the usual gates")
		case "always on", "always off":
			parts = append(parts, subject+" is "+gate)
		default:
			parts = append(parts, subject+" computes "+gate.With(styled.Bold))
		}
	}
	return styled.List(parts, "and", analysis.MostInSentence) + "."
}

// listing has a row for each pattern.
func (e *Exam) listing(m *Model) *analysis.Listing {
	l := &analysis.Listing{Noun: e.noun, Len: len(e.List), Columns: append(report.Heads(1, "Input", "Output", "Target"), report.Column{Head: "Right"})}
	if e.Own {
		l.Columns = report.Heads(0, styled.Literals(slices.Concat(e.Inputs, e.Outputs))...)
		l.Row = func(i int) (row []styled.Text) {
			for _, x := range slices.Concat(e.List[i].Input.Dense, m.At(e.List[i].Input.Dense).outputs()) {
				row = append(row, styled.Number(x, 2))
			}
			return row
		}
		return l
	}
	l.Row = func(i int) []styled.Text {
		p, mark := e.List[i], styled.Text("✗")
		outputs := m.Run(m.NewState(), p.Input)
		if e.right(outputs, p.Target) {
			mark = "✓"
		}
		return []styled.Text{e.label(i), values(outputs), values(p.Target), mark}
	}
	return l
}

// Table lists the first so many patterns with the network's outputs.
func (e *Exam) Table(m *Model, most int) report.Table {
	l := e.listing(m)
	t := report.Table{Caption: "Outputs", Columns: l.Columns}
	if e.Own {
		t.Caption = "Truth table"
	}
	if l.Len > most {
		t.Caption += styled.Sprintf(": %d of %s", most, styled.Integer(l.Len))
	}
	for _, i := range sample(l.Len, most) {
		t.Rows = append(t.Rows, l.Row(i))
	}
	return t
}

// mostRows is the most patterns in a report's table. More are browsed.
const mostRows = 16

func (e *Exam) overflow(m *Model) *analysis.Listing {
	if len(e.List) <= mostRows {
		return nil
	}
	return e.listing(m)
}

func (s *Patterns) outputs(n *feedforward.Network) [][]float64 {
	all, state := make([][]float64, len(s.List)), n.NewState()
	for i, p := range s.List {
		all[i] = slices.Clone(n.Run(state, p.Input))
	}
	return all
}

// typical is a pattern to draw the network with: the first whose first output should be on.
func (e *Exam) typical() feedforward.Pattern {
	return e.List[max(slices.IndexFunc(e.List, func(p feedforward.Pattern) bool { return p.Target[0] > 0.5 }), 0)]
}

// panels draws the network on a pattern, with its weights as a heat map.
func (e *Exam) panels(m *Model) report.Panels {
	panels := report.Panels{report.NewPanel("", m.At(e.typical().Input.Values(len(e.Inputs))).sketch().Network), report.NewPanel("", e.Table(m, mostRows))}
	if len(e.Inputs) <= 2 {
		plane, _ := m.InputSpace(e.Patterns)
		panels = append(panels, report.NewPanel("blue where the output is on", plane))
	}
	return append(panels, report.NewPanel("from column to row", m.heatMap("Weights", m.Weight, nil)))
}

// Glance is the verdict, a short table and the input space, for a narrow column beside the drawing.
func (e *Exam) Glance(now Moment) []report.Block {
	table := e.Table(now.Model, mostRows)
	if !e.Own {
		const target = 2
		table.Columns = slices.Delete(table.Columns, target, target+1)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, target, target+1)
		}
	}
	blocks := []report.Block{report.Lead(e.Verdict(now.Model)), table}
	if len(e.Inputs) <= 2 {
		plane, shown := now.InputSpace(e.Patterns)
		for k, i := range shown {
			plane.Dots[k].Marked = slices.Equal(e.List[i].Input.Dense, now.Activity[0])
		}
		blocks = append(blocks, plane)
	}
	return blocks
}

func examined(job *analysis.Job, s tested) (*Model, *Exam, error) {
	m, err := modelOf(job.Document)
	if err != nil {
		return nil, nil, err
	}
	exam, err := ExamOf(job.Library, job.Document, m, s.Patterns)
	return m, exam, err
}

func runCompute(job *analysis.Job, s tested) (*analysis.Result, error) {
	m, exam, err := examined(job, s)
	if err != nil {
		return nil, err
	}
	data := ComputeResult{Outputs: exam.outputs(m.Network), Gates: []string{}}
	if table := m.TruthTable(); table != nil {
		for j := range table.Outputs {
			data.Gates = append(data.Gates, table.Gate(j))
		}
	}
	result := &analysis.Result{Data: data, Listing: exam.overflow(m)}
	result.Report.Add(report.Lead(exam.Verdict(m)), exam.panels(m))
	return result, nil
}
