package syllabic

import (
	"cmp"
	"context"
	"fmt"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony/infant"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

const stimulusHelp = "Two pieces and then the whole word, in IPA, as in “un…ber…umber”. Spaces will do for the dots. The sound of “ng” is ŋ."

var stimulusSheet = analysis.Sheet{
	Name: "stimuli", Hint: "Each row is two things for an infant to hear, such as “un ber umber” and “un ber unber”.",
	Columns: []analysis.Column{
		{Name: "First", Help: stimulusHelp, Aliases: []string{"a", "stimulus a", "stimulus 1"}},
		{Name: "Second", Help: stimulusHelp, Aliases: []string{"b", "stimulus b", "stimulus 2"}},
		{Name: "Tests", Help: "A name for the comparison.", Optional: true, Aliases: []string{"name", "condition", "note"}},
	},
}

// StimuliKind is the pairs of stimuli of the infant experiment.
var StimuliKind = &analysis.Kind{
	Kind: document.Stimuli, Title: "Infant stimuli", Manual: manual, Sheets: []analysis.Sheet{stimulusSheet},
	About: "Pairs of made-up words, to predict which an infant listens to longer.",
	Starter: func() *document.Document {
		return &document.Document{Tables: []document.Table{stimulusSheet.Table([][]string{
			{"um…ber…umber", "um…ber…iŋgu", "Faithfulness"},
			{"um…ber…umber", "un…ber…unber", "Markedness"},
			{"un…ber…umber", "un…ber…unber", "Their ranking"},
		})}}
	},
	Check: func(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
		pairs, problems := pairsOf(d)
		return analysis.Summary{Sentence: styled.Count(len(pairs), "pair") + " of stimuli.", Problems: problems}
	},
}

const mostPairs = 500

type pair struct {
	name    string
	stimuli [2]infant.Stimulus
}

func pairsOf(d *document.Document) (pairs []pair, problems []*document.Problem) {
	t, read := d.Table(stimulusSheet.Name), 0
	for i := range t.Filled() {
		if read++; read > mostPairs {
			return pairs, append(problems, d.Problemf(t, i, -1, "the limit is %d pairs; delete the rows from here on", mostPairs))
		}
		p, known := pair{name: cmp.Or(t.Cell(i, t.Column("Tests")), fmt.Sprint("Row ", i+1))}, len(problems)
		for k := range p.stimuli {
			var err error
			column := t.Column(stimulusSheet.Columns[k].Name)
			if p.stimuli[k], err = infant.Parse(t.Cell(i, column)); err != nil {
				problems = append(problems, d.Problemf(t, i, column, "%v", err))
			}
		}
		if len(problems) == known {
			pairs = append(pairs, p)
		}
	}
	return pairs, problems
}

var listen = analysis.Define(analysis.Description{
	Name: "infants", Title: "Predict infants’ preferences", Group: group, Manual: manual, Reads: document.Stimuli, Pace: 2,
	Question: "Which of two stimuli should an infant listen to longer, if Markedness starts above Faithfulness, or below it?",
	Numbers:  []string{"telling"},
}, runListen)

type listenSettings struct {
	Ranking string `name:"ranking" label:"Ranking in the tableaux" default:"markedness" choices:"markedness=Markedness ≫ Faithfulness|faithfulness=Faithfulness ≫ Markedness" help:"≫ means “outranks”. Markedness wants a nasal to share the next consonant’s place; Faithfulness wants the word to keep the sounds of its pieces."`
}

// InfantsResult is the JSON of infants.
type InfantsResult struct {
	Predictions []Prediction `json:"predictions"`
}

// Prediction names the stimulus that holds attention longer under each ranking, or is empty for neither.
type Prediction struct {
	Name              string    `json:"name"`
	Stimuli           [2]string `json:"stimuli"`
	Markedness        [2]int    `json:"markedness"`
	Faithfulness      [2]int    `json:"faithfulness"`
	MarkednessFirst   string    `json:"markedness_first"`
	FaithfulnessFirst string    `json:"faithfulness_first"`
}

func (p pair) preferred(r infant.Ranking) string {
	return map[int]string{-1: p.stimuli[0].String(), 1: p.stimuli[1].String()}[r.Compare(p.stimuli[0], p.stimuli[1])]
}

func spoken(stimulus string) styled.Text {
	if stimulus == "" {
		return "neither"
	}
	return styled.Form(stimulus)
}

func (p pair) tableau(r infant.Ranking) report.Tableau {
	var rows []contest
	for _, s := range p.stimuli {
		rows = append(rows, contest{styled.Literal(s.String()), []int{s.Markedness, s.Faithfulness}})
	}
	return tableauOf(styled.Literal(p.name), []string{"Markedness", "Faithfulness"}, []int{int(r), 1 - int(r)}, rows)
}

func runListen(job *analysis.Job, settings listenSettings) (*analysis.Result, error) {
	const mostTableaux = 20
	pairs, problems := pairsOf(job.Document)
	if problems != nil {
		return nil, problems[0]
	} else if pairs == nil {
		return nil, fmt.Errorf("“%s” has no stimuli yet; type a pair, such as “un ber umber” and “un ber unber”", job.Document.Name)
	}
	r := infant.MarkednessFirst
	if settings.Ranking == "faithfulness" {
		r = infant.FaithfulnessFirst
	}
	var data InfantsResult
	var worked []report.Block
	table, telling := report.Table{Caption: "What an infant should listen to for longer", Columns: report.Heads(4, "Pair", "If Markedness is on top", "If Faithfulness is on top", "Do they differ?")}, 0
	for i, p := range pairs {
		a, b := p.stimuli[0], p.stimuli[1]
		prediction := Prediction{
			p.name, [2]string{a.String(), b.String()}, [2]int{a.Markedness, b.Markedness}, [2]int{a.Faithfulness, b.Faithfulness},
			p.preferred(infant.MarkednessFirst), p.preferred(infant.FaithfulnessFirst),
		}
		row := []styled.Text{styled.Literal(p.name), spoken(prediction.MarkednessFirst), spoken(prediction.FaithfulnessFirst), "no"}
		if prediction.MarkednessFirst != prediction.FaithfulnessFirst {
			row[3], telling = styled.Text("yes").With(styled.Bold), telling+1
		}
		data.Predictions, table.Rows = append(data.Predictions, prediction), append(table.Rows, row)
		if i >= mostTableaux {
			continue
		}
		worked = append(worked, p.tableau(r))
		if err := job.Step(func() analysis.Progress {
			lead := styled.Sprintf("An infant hears %s and %s, and should prefer %s.", spoken(a.String()), spoken(b.String()), spoken(p.preferred(r)))
			return analysis.Progress{
				Fraction: float64(i+1) / float64(len(pairs)), Status: fmt.Sprintf("pair %d of %d", i+1, len(pairs)),
				Report: report.Report{Blocks: []report.Block{report.Lead(lead), worked[i], table}},
			}
		}); err != nil {
			return nil, err
		}
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"telling": float64(telling)}}
	result.Report.Add(report.Lead(styled.Sprintf("The two rankings predict different preferences for %d of the %s; only such a pair can show which ranking infants start with.", telling, styled.Count(len(pairs), "pair"))),
		table, report.Paragraph("These are predictions, and not measurements. They assume that infants listen longer to what is more harmonic, and say which way a preference goes but not how strong it is."))
	if len(pairs) > mostTableaux {
		result.Report.Add(report.Note(styled.Sprintf("The tableaux are of the first %d pairs.", mostTableaux)))
	}
	result.Report.Add(worked...)
	return result, nil
}
