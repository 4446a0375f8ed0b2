package candidates

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var derive = analysis.Define(analysis.Description{
	Name: "derive", Title: "Serial derivation", Group: group, Reads: analysis.Tableaux, ReadsRanking: true,
	Question: "What does this grammar make of an input if it may change only one thing at a time?",
	Example:  "serial", Manual: "candidates#harmonic-serialism",
	Numbers: []string{"changes"},
}, runDerive)

type deriveSettings struct {
	Input string `name:"input" label:"Input" prompt:"" help:"The form to start from. Leave it blank for the first input of the tableaux."`
	Rows  int    `name:"rows" label:"Candidates shown" default:"4" min:"2" max:"500" help:"Each step shows the unchanged form and the best of the others. The rest compete all the same."`
	Source
}

// Derivation is the JSON of derive.
type Derivation struct {
	Constraints []string  `json:"constraints"`
	Input       string    `json:"input"`
	Output      string    `json:"output"`
	Steps       []Tableau `json:"steps"`
	// Parallel has the winners when all changes compete at once.
	Parallel []string `json:"parallel"`
}

func runDerive(job *analysis.Job, settings deriveSettings) (*analysis.Result, error) {
	var typed []string
	if text := strings.TrimSpace(settings.Input); text != "" {
		typed = []string{text}
	} else if i := slices.IndexFunc(job.Set.Inputs, func(in *tableau.Input) bool { return in.Form != "" }); i >= 0 {
		typed = []string{tableau.Spelling(job.Set.Inputs[i].Form)}
	}
	s, err := begin(job, settings.Source, typed)
	if err == nil {
		err = s.needDefinitions()
	}
	if err != nil {
		return nil, err
	}
	grammar := s.Set.Languages[s.Language].Grammar
	steps, err := s.gen.Serial().Derive(job.Context, s.inputs[0], grammar, func(steps []*generation.Step) error {
		return job.Step(func() analysis.Progress {
			return analysis.Progress{Fraction: -1, Status: fmt.Sprint("step ", len(steps))}
		})
	})
	if err != nil {
		return nil, err
	}
	data := &Derivation{Constraints: s.constraintNames(), Input: s.forms[0].String(), Parallel: []string{}}
	path, input := []styled.Text{styled.Input(s.forms[0])}, s.forms[0]
	var blocks []report.Block
	for n, step := range steps {
		t, chosen := plain(input.String(), step.Candidates), step.Chosen()
		for j := range t.Candidates {
			t.Candidates[j].Operation, t.Candidates[j].Winner = step.Operations[j], slices.Contains(step.Winners, j)
		}
		data.Steps, data.Output = append(data.Steps, t), step.Candidates[chosen].Form.Surface()
		blocks = append(blocks, s.step(n, input, step, settings.Rows))
		if input = styled.Form(data.Output); n < len(steps)-1 {
			path = append(path, input)
		}
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"changes": float64(len(steps) - 1)}}
	r, output := &result.Report, styled.Output(styled.Literal(data.Output))
	if len(steps) == 1 {
		r.Add(report.Lead(styled.Sprintf("No single change improves %s, so it comes out as %s.", path[0], output)))
	} else {
		if path[len(path)-1] = output; len(path) > analysis.MostInSentence {
			path = []styled.Text{path[0], path[1], "…", output}
		}
		r.Add(report.Lead(styled.Sprintf("%s becomes %s in %s: %s.", path[0], output, styled.Count(len(steps)-1, "change"), styled.Join(path, " → "))))
	}
	parallel, err := s.gen.Best(job.Context, s.inputs[0], grammar)
	if stopped := job.Context.Err(); stopped != nil {
		return nil, stopped
	}
	if err != nil {
		r.Add(report.Paragraphf("There is no parallel result to compare it with: %s.", styled.Literal(err.Error())))
	} else {
		r.Add(compare(data, parallel))
	}
	if buttons := otherInputs(job.Set, s.forms[0]); len(buttons) > 1 {
		r.Add(buttons)
	}
	r.Add(blocks...)
	r.Add(s.notes("")...)
	return result, nil
}

func compare(data *Derivation, parallel *generation.Result) report.Paragraph {
	for _, c := range parallel.Candidates {
		data.Parallel = append(data.Parallel, c.Form.Surface())
	}
	bound := styled.Literal(strings.TrimRight(" "+parallel.Bound, " "))
	if slices.Contains(data.Parallel, data.Output) {
		return report.Paragraphf("Parallel evaluation, where all changes compete at once, %s the same.%s", styled.Agree(len(data.Parallel), "gives", "can give"), bound)
	}
	return report.Paragraphf("Parallel evaluation, where all changes compete at once, gives %s instead.%s", outputs(parallel.Candidates), bound)
}

func otherInputs(set *tableau.Set, shown styled.Text) (buttons report.Buttons) {
	const most = 6
	for _, in := range set.Inputs {
		if text := tableau.Spelling(in.Form); text != "" && len(buttons) < most {
			buttons = append(buttons, report.Button{
				Label: styled.Input(in.Form), Chosen: strings.Trim(text, "/") == shown.String(),
				Action: report.Action{Hint: "Derive this input", Setting: "input", Value: text},
			})
		}
	}
	return buttons
}

func (s *study) step(n int, input styled.Text, step *generation.Step, rows int) report.Tableau {
	chosen := step.Chosen()
	show := s.best(&step.Result, rows)
	if !slices.Contains(show, chosen) {
		show[len(show)-1] = chosen
		slices.Sort(show)
	}
	t := s.tableau(input, step.Candidates, show)
	t.Caption = styled.Sprintf("Step %d: %s", n+1, styled.Literal(step.Operations[chosen]))
	if step.Operations[chosen] == "" {
		t.Caption += "no change is better, so the derivation ends"
	}
	var notes []string
	if hidden := len(step.Candidates) - len(show); hidden > 0 {
		notes = append(notes, styled.Count(hidden, "other candidate").String()+" did no better.")
	}
	if len(step.Winners) > 1 {
		notes = append(notes, fmt.Sprintf("%d candidates tie, or depend on the order of unranked constraints; the derivation takes [%s].", len(step.Winners), step.Candidates[chosen].Text))
	}
	t.Note = strings.Join(notes, " ")
	return t
}
