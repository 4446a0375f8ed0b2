package morphology

import (
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var rateWugs = analysis.Define(analysis.Description{
	Name: "rate-wugs", Title: "Compare models with people", Group: group, Manual: manual, Reads: document.Pairs, Random: true,
	Question: "Do rules, analogy, a network or Words and Rules best predict how people rate made-up forms?",
	Numbers:  []string{string(byRules), string(byAnalogy), string(byAssociator), string(byWordsAndRules)}, Measure: "correlation",
}, runRateWugs)

// comparing chooses the models to set side by side.
type comparing struct {
	Models []string `name:"model" label:"Models" default:"rules,analogy,associator,words-and-rules" choices:"rules=Minimal generalization|analogy=Analogy|associator=Pattern associator|words-and-rules=Words and Rules" help:"The sides of the debate to set against each other."`
}

type rateSettings struct {
	Test analysis.Ref `name:"test" label:"Wug list" kind:"wugs" blank:"As for the pairs" suggest:"" help:"Made-up words and their forms, with people’s ratings."`
	comparing
	reading
	scoring
	rivalry
}

// Correlations are Pearson's r between scores and ratings. One is null where it is not defined.
type Correlations struct {
	All        *float64 `json:"all"`
	Regulars   *float64 `json:"regulars"`
	Irregulars *float64 `json:"irregulars"`
}

// RatingsResult is the JSON of rate-wugs.
type RatingsResult struct {
	Correlations map[model]Correlations `json:"correlations"`
	Forms        []ScoredForm           `json:"forms"`
}

// ScoredForm is a form with each model's score.
type ScoredForm struct {
	Input   string            `json:"input"`
	Output  string            `json:"output"`
	Regular bool              `json:"regular"`
	Rating  *float64          `json:"rating"`
	Scores  map[model]float64 `json:"scores"`
}

// judgement is a model's score for a row that has a form.
type judgement struct {
	item
	score   float64
	regular bool
}

// judge asks a model about each row. If see is given it is shown each answer, and told whether the wug is new.
func (s *study) judge(items []item, ask answerer, see func(it item, a answer, first bool)) (judged []judgement, err error) {
	var a answer
	seen := map[string]bool{}
	for _, it := range items {
		if err := s.job.Context.Err(); err != nil {
			return nil, err
		}
		if !slices.Equal(a.base, it.Base) {
			a = ask(it.Base)
		}
		if see != nil {
			see(it, a, !seen[string(it.Base)])
			seen[string(it.Base)] = true
		}
		if it.Derived != nil {
			judged = append(judged, judgement{it, s.scoreOf(a, it.Derived), it.kind == regular || it.kind == "" && slices.Equal(it.Derived, a.regular)})
		}
	}
	return judged, s.job.Context.Err()
}

func correlate(judged []judgement) Correlations {
	of := func(regular ...bool) *float64 {
		var scores, ratings []float64
		for _, j := range judged {
			if j.numbered && slices.Contains(regular, j.regular) {
				scores, ratings = append(scores, j.score), append(ratings, j.number)
			}
		}
		return analysis.Correlation(scores, ratings)
	}
	return Correlations{of(true, false), of(true), of(false)}
}

func (s *study) formOf(it item) styled.Text {
	if len(it.Derived) == 0 {
		return styled.Form(it.derived.text)
	}
	return s.word(it.Derived)
}

func coefficient(r *float64) styled.Text {
	if r == nil {
		return "–"
	}
	return score(*r)
}

// withForms gives each wug that stands alone its best regular and irregular forms.
func (s *study) withForms(items []item, ask answerer) (filled []item) {
	for _, it := range items {
		if it.Derived != nil || s.job.Context.Err() != nil {
			filled = append(filled, it)
			continue
		}
		a := ask(it.Base)
		for _, regular := range []bool{true, false} {
			if at := s.best(a, regular); at >= 0 {
				it.Derived = a.outputs[at].Form
				it.derived.text = s.spell(it.Derived, s.spaced)
				filled = append(filled, it)
			}
		}
	}
	return filled
}

func runRateWugs(job *analysis.Job, settings rateSettings) (*analysis.Result, error) {
	list, err := listed(job, settings.Test)
	if err != nil {
		return nil, err
	}
	data := &RatingsResult{Correlations: map[model]Correlations{}, Forms: []ScoredForm{}}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{}}
	if len(list) == 0 || len(settings.Models) == 0 {
		result.Report.Add(report.Lead("Choose a wug list and at least one model, to see how the models score made-up forms."),
			report.Paragraph("If the project has no wug list, add one as data. Each row holds a made-up word, a form of it, and how good people found that form."))
		return result, nil
	}
	s, items, err := begin(job, settings.reading, list)
	if err != nil {
		return nil, err
	}
	g, err := s.grammar(settings.scoring)
	if err != nil {
		return nil, err
	}
	ask, _ := s.trained(byRules, g, settings.rivalry) // only the network can fail
	forms := s.withForms(items[0], ask)
	var all []verdicts
	for _, name := range settings.Models {
		v := verdicts{model: model(name)}
		if ask, err = s.trained(v.model, g, settings.rivalry); err != nil {
			return nil, err
		}
		if v.judged, err = s.judge(forms, ask, nil); err != nil {
			return nil, err
		}
		if v.fit = correlate(v.judged); v.fit.All != nil {
			result.Numbers[name] = *v.fit.All
		}
		all, data.Correlations[v.model] = append(all, v), v.fit
	}
	if result.Listing = s.sideBySide(all, data); len(result.Numbers) > 0 {
		result.Report.Add(s.againstRatings(all)...)
	} else {
		result.Report.Add(report.Lead(styled.Sprintf("Here is how each model scores %s; give three or more of them different ratings in the wug list to see which model is closest to people.",
			styled.Count(len(data.Forms), "made-up form"))), preview("Scores out of 1", result.Listing))
	}
	result.Report.Add(s.method()...)
	return result, nil
}

// verdicts are one model's judgements.
type verdicts struct {
	model  model
	judged []judgement
	fit    Correlations
}

func (s *study) againstRatings(all []verdicts) []report.Block {
	table := report.Table{Caption: "Correlation with people’s ratings (Pearson’s r)", Columns: columns("Model", "#All forms", "#Regulars", "#Irregulars")}
	var panels report.Panels
	for _, v := range all {
		table.Rows = append(table.Rows, []styled.Text{v.model.title(), coefficient(v.fit.All), coefficient(v.fit.Regulars), coefficient(v.fit.Irregulars)})
		plane := report.Plane{Caption: v.model.title(), XLabel: "Model’s score", YLabel: "People’s rating", Groups: []styled.Text{regular, irregular}}
		for _, j := range v.judged {
			if !j.numbered {
				continue
			}
			dot := report.Dot{X: j.score, Y: j.number, Action: report.Action{
				Hint: styled.Sprintf("%s → %s: score %s, rating %s", s.word(j.Base), s.formOf(j.item), score(j.score), styled.Number(j.number, 2)),
			}}
			if !j.regular {
				dot.Group = 1
			}
			plane.Dots = append(plane.Dots, dot)
		}
		panels = append(panels, report.Panel{Hint: "r = " + coefficient(v.fit.All), Blocks: []report.Block{plane}})
	}
	lead := closest(all, func(c Correlations) *float64 { return c.All }) + " follows people’s ratings best"
	if all[0].fit.Regulars != nil && all[0].fit.Irregulars != nil {
		lead += " overall; among the regular forms " + closest(all, func(c Correlations) *float64 { return c.Regulars }) +
			" does, and among the irregular ones " + closest(all, func(c Correlations) *float64 { return c.Irregulars })
	}
	lead = styled.Text(strings.ToUpper(string(lead[:1]))) + lead[1:]
	return []report.Block{report.Lead(lead + "."), table, panels,
		report.Paragraph("A correlation of 1 is a perfect match, and 0 is none. Any model that merely prefers regular forms does well over all forms, so the two kinds taken apart are the harder test.")}
}

// closest names the model with the highest of one kind of correlation, if that is above 0.
func closest(all []verdicts, of func(Correlations) *float64) styled.Text {
	name, best := styled.Text("no model"), 0.0
	for _, v := range all {
		if r := of(v.fit); r != nil && *r > best {
			name, best = styled.Sprintf("%s (r\u00a0=\u00a0%s)", v.model.title(), styled.Fixed(*r, 2)), *r
		}
	}
	return name
}

// sideBySide lists each form with every model's score, and adds the same to the JSON.
func (s *study) sideBySide(all []verdicts, data *RatingsResult) *analysis.Listing {
	heads := columns("Wug", "Form", "Kind", "#People")
	for _, v := range all {
		heads = append(heads, report.Column{Head: v.model.shortTitle(), Numeric: true})
	}
	for i, j := range all[0].judged {
		f := ScoredForm{Input: j.base.text, Output: j.derived.text, Regular: j.regular, Scores: map[model]float64{}}
		if j.numbered {
			f.Rating = &j.number
		}
		for _, v := range all {
			f.Scores[v.model] = v.judged[i].score
		}
		data.Forms = append(data.Forms, f)
	}
	return &analysis.Listing{Noun: "form", Columns: heads, Len: len(data.Forms), Row: func(i int) []styled.Text {
		j := all[0].judged[i]
		row := []styled.Text{s.word(j.Base), s.formOf(j.item), irregular, ""}
		if j.regular {
			row[2] = regular
		}
		if j.numbered {
			row[3] = styled.Fixed(j.number, 2)
		}
		for _, v := range all {
			row = append(row, score(v.judged[i].score))
		}
		return row
	}}
}
