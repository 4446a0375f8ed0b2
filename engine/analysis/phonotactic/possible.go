package phonotactic

import (
	"slices"
	"unicode"

	"harmonium/engine/analysis"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
)

var possible = analysis.Define(describe(analysis.Description{
	Name: "possible", Title: "Is it a possible word?",
	Question: "Could a word that you type belong to the language, and if not, what is to blame?",
}), runPossible)

type asking struct {
	Word string `name:"word" label:"Word" prompt:"" help:"Type a word in the list’s own symbols, or several with commas between them."`
}

type possibleSettings struct {
	asking
	trigramSettings
	reading
	filters
	maxentSettings
	accepting
}

// PossibleResult is the JSON of possible.
type PossibleResult struct {
	// Models has each model's verdicts, under its name in the setting “model”.
	Models map[string][]Verdict `json:"models"`
}

// modelKeys follow the methods, and MaxEnt comes last.
var modelKeys = []string{"ngram", "stochastic", "mg", "maxent"}

func runPossible(job *analysis.Job, settings possibleSettings) (*analysis.Result, error) {
	s, err := begin(job, settings.reading)
	if err != nil {
		return nil, err
	}
	typed, err := s.typed(settings.Word)
	if err != nil {
		return nil, err
	}
	judges, err := s.judges(settings)
	if err != nil {
		return nil, err
	}
	data := PossibleResult{map[string][]Verdict{}}
	result := &analysis.Result{Data: data}
	var tables []report.Block
	var leads []styled.Text
	for _, it := range typed {
		table := report.Table{Caption: "The verdicts on " + s.show(it.form), Columns: append(report.Heads(2, "Model", "Verdict", "Score", "Needs"), report.Column{Head: "To blame"})}
		var rejecting []Verdict
		for i, j := range judges {
			v := j.verdict(it)
			if data.Models[modelKeys[i]] = append(data.Models[modelKeys[i]], v); !v.Accepted {
				rejecting = append(rejecting, v)
			}
			table.Rows = append(table.Rows, []styled.Text{j.name(), v.mark(), j.number(v.Score), j.number(j.threshold), v.blame})
		}
		tables, leads = append(tables, table), append(leads, consensus(s.show(it.form), rejecting, len(judges), len(typed) == 1))
	}
	if typed == nil {
		result.Report.Add(report.Lead(styled.Sprintf("Four models have learned from %s. Type a made-up word to see which of them would accept it.", s.learnedFrom(s.lexicon))), s.suggestions(),
			report.Paragraph("The list’s sounds are "+styled.Form(s.symbols())))
	} else {
		result.Report.Add(report.Lead(styled.Join(leads[:min(len(leads), 3)], " ")))
		result.Report.Add(tables...)
		last := typed[len(typed)-1].form
		result.Report.Add(judges[phonotactics.MinimalGeneralization].explain(last), judges[len(judges)-1].explain(last), edgeNote)
	}
	result.Report.Add(s.keys(settings.Word)...)
	return result, nil
}

// keys offers the list's letters that no keyboard has, for a click to add to what is typed.
func (s study) keys(typed string) []report.Block {
	const most = 21
	var buttons report.Buttons
	for _, letter := range slices.Compact(slices.Sorted(slices.Values([]rune(s.symbols())))) {
		if letter > unicode.MaxASCII && unicode.IsLetter(letter) {
			buttons = append(buttons, report.Button{Label: styled.Form(string(letter)), Action: report.Action{Hint: "Add this to the word.", Setting: "word", Value: typed + string(letter)}})
		}
	}
	if buttons == nil || len(buttons) > most {
		return nil
	}
	return []report.Block{report.Aside{Caption: "Click to add a sound", Blocks: []report.Block{buttons}}}
}

// judges returns the four models. They are remembered as one, with their thresholds, so that typing is answered at once.
func (s study) judges(settings possibleSettings) ([]judge, error) {
	settings.Word = ""
	return analysis.Remember(s.Job, settings, func() (judges []judge, err error) {
		for method := range phonotactics.MinimalGeneralization + 1 {
			m, err := s.learnTrigrams(s.lexicon, settings.model(method, settings.filters))
			if err != nil {
				return nil, err
			}
			judges = append(judges, s.judge(m, s.lexicon, settings.accepting))
		}
		g, err := s.grammar(settings.maxentSettings, false)
		if err != nil {
			return nil, err
		}
		return append(judges, s.judge(g, s.lexicon, settings.accepting)), s.Context.Err()
	})
}

func consensus(word styled.Text, rejecting []Verdict, models int, why bool) styled.Text {
	if rejecting == nil {
		return "All four models accept " + word + "."
	}
	sentence := styled.Sprintf("%s of the four models %s %s", []string{"One", "Two", "Three"}[min(len(rejecting), 3)-1], styled.Agree(len(rejecting), "rejects", "reject"), word)
	if len(rejecting) == models {
		sentence = "All four models reject " + word
	}
	if why {
		sentence += ": " + rejecting[0].blame
	}
	return sentence + "."
}

// suggestions are made-up words that a click tries.
func (s study) suggestions() (buttons report.Buttons) {
	for _, form := range slices.Concat(s.lexicon.Nonwords(3, false, 1), s.lexicon.Nonwords(3, true, 2)) {
		word := s.spell(form, 0, len(form))
		buttons = append(buttons, report.Button{Label: styled.Form(word), Action: report.Action{Hint: "Try this word.", Setting: "word", Value: word}})
	}
	return buttons
}
