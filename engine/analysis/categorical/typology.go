package categorical

import (
	"cmp"
	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/typology"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var factorial = analysis.Define(analysis.Description{
	Name: "typology", Title: "Factorial typology", Group: "Ranking and typology", Reads: analysis.Tableaux,
	Theory: analysis.ChosenTheory, Manual: "typology",
	Question: "Which languages can these constraints produce, and what do they all have in common?",
	Numbers:  []string{"languages", "only_hg", "never_win"},
}, runTypology)

type typologySettings struct {
	Theory ot.Theory `name:"theory" label:"Theory" default:"ot" choices:"ot=OT|hg=Harmonic Grammar" help:"Harmonic Grammar has every OT language, and may have more."`
	Limit  int       `name:"limit" label:"Most languages" default:"50000" min:"1" max:"2000000" rare:"" help:"The search stops once it has found this many."`
}

// TypologyResult is the JSON of typology. Tableaux and candidates count from 0.
type TypologyResult struct {
	Complete  bool       `json:"complete"`
	Languages []Language `json:"languages"`
	// NeverWin has a list of candidates for each tableau.
	NeverWin [][]int `json:"never_win"`
	TOrder   *TOrder `json:"t_order"`
}

// Language is a language in JSON.
type Language struct {
	Winners  []int   `json:"winners"`
	Share    float64 `json:"share,omitempty"`
	OnlyHG   bool    `json:"only_hg,omitempty"`
	Attested bool    `json:"attested,omitempty"`
}

// TOrder is a t-order in JSON: groups of [tableau, candidate] that occur in the
// same languages, and [if, then] pairs of groups.
type TOrder struct {
	Groups       [][][2]int `json:"groups"`
	Implications [][2]int   `json:"implications"`
}

// survey is a study with a typology, whole or in part.
type survey struct {
	study
	*typology.Typology
	theory ot.Theory
}

func runTypology(job *analysis.Job, settings typologySettings) (*analysis.Result, error) {
	s, err := begin(job)
	if err == nil && settings.Theory == ot.OT {
		err = needWholeMarks(s)
	}
	if err != nil {
		return nil, err
	}
	found, err := typology.Find(job.Context, s.data, settings.Theory, settings.Limit, func(t *typology.Typology) error {
		return job.Step(func() analysis.Progress {
			status := styled.Count(t.Len(), "language") + " so far"
			return analysis.Progress{
				Fraction: -1, Status: status.String(),
				Report:  report.Report{Blocks: []report.Block{report.Lead("The search has found " + status + ".")}},
				Listing: survey{s, t.Snapshot(), settings.Theory}.listing(),
			}
		})
	})
	if err != nil {
		return nil, err
	}
	order, err := found.TOrder(job.Context)
	if err = cmp.Or(err, job.Context.Err()); err != nil {
		return nil, err
	}
	v := survey{s, found, settings.Theory}
	data := v.plain(order)
	result := &analysis.Result{Data: data, Listing: v.listing(), Numbers: map[string]float64{"languages": float64(v.Len())}}
	var attested []int
	for l, language := range data.Languages {
		result.Numbers["only_hg"] += oneIf(language.OnlyHG)
		if language.Attested {
			attested = append(attested, l)
		}
	}
	var losers []typology.Mapping
	for i, candidates := range data.NeverWin {
		for _, j := range candidates {
			losers = append(losers, typology.Mapping{Tableau: i, Candidate: j})
		}
	}
	result.Numbers["never_win"] = float64(len(losers))
	if attested != nil {
		opened, err := v.open(job.Context, attested[0])
		if err != nil {
			return nil, err
		}
		result.Grammars = opened.Grammars
	}

	r := &result.Report
	r.Add(v.lead(int(result.Numbers["only_hg"]), settings.Limit))
	r.Add(v.attestation(attested)...)
	r.Add(v.overview(result.Listing)...)
	never, err := v.neverWin(losers)
	r.Add(never...)
	r.Add(v.universals(order)...)
	return result, err
}

func (v survey) plain(order *typology.TOrder) TypologyResult {
	n := len(v.data.Tableaux)
	data := TypologyResult{Complete: v.Complete, Languages: make([]Language, v.Len()), NeverWin: make([][]int, n)}
	winners := make([]int, n*v.Len())
	for l := range data.Languages {
		own := winners[l*n : (l+1)*n]
		for i := range own {
			own[i] = v.Winner(l, i)
		}
		data.Languages[l] = Language{own, v.Share(l), v.OnlyHG(l), v.Attested(l)}
	}
	for i := range n {
		data.NeverWin[i] = v.NeverWin(i)
	}
	if order != nil {
		data.TOrder = &TOrder{
			Groups: each(order.Groups, func(group []typology.Mapping) [][2]int {
				return each(group, func(m typology.Mapping) [2]int { return [2]int{m.Tableau, m.Candidate} })
			}),
			Implications: each(order.Implications, func(i typology.Implication) [2]int { return [2]int{i.If, i.Then} }),
		}
	}
	return data
}

func (v survey) lead(onlyHG, limit int) report.Lead {
	count := styled.Count(v.Len(), "language")
	switch {
	case !v.Complete && v.Len() < limit:
		return report.Lead(styled.Sprintf("These constraints allow more than %s, which is as many as can be listed for so many inputs; use fewer inputs to see them all.", count))
	case !v.Complete:
		return report.Lead(styled.Sprintf("These constraints allow more than %s, and the search stopped at that limit; raise the limit, or use fewer inputs, to see them all.", count))
	case v.theory == ot.OT:
		return report.Lead(styled.Sprintf("Ranking these constraints in every way%s gives %s.", v.allowed(), count))
	case onlyHG == 0:
		return report.Lead(styled.Sprintf("Weighting these constraints in every way%s gives %s, just as ranking them does.", v.allowed(), count))
	}
	return report.Lead(styled.Sprintf("Weighting these constraints in every way%s gives %s: the %s of OT, and %s that only Harmonic Grammar has.",
		v.allowed(), count, styled.Integer(v.Len()-onlyHG), styled.Integer(onlyHG)))
}

func (v survey) allowed() styled.Text {
	if len(v.data.Fixed) > 0 {
		return " that the fixed rankings allow"
	}
	return ""
}

func (v survey) attestation(attested []int) []report.Block {
	if v.attested() == 0 {
		return nil
	}
	var text styled.Text
	switch numbers := each(attested, func(l int) styled.Text { return styled.Integer(l + 1) }); {
	case len(attested) == 1:
		text = "Language " + numbers[0] + " is the attested one."
	case attested != nil:
		text = "Languages " + styled.List(numbers, "and", analysis.MostInSentence) + " have the intended winners, and differ on inputs that have none."
	case v.Complete:
		text = "None of them has all the intended winners."
	default:
		text = "None of those found has all the intended winners."
	}
	if _, several := ranking.Irregular(v.data); several != nil {
		text += " Where an input has several attested outputs, only the marked winner counts."
	}
	return []report.Block{report.Paragraph(text)}
}

// overview is the top left corner of the listing, so that a printed report stands by itself.
func (v survey) overview(listing *analysis.Listing) []report.Block {
	const mostLanguages, mostColumns = 50, 12
	t := report.Table{Caption: "The languages", Columns: listing.Columns[:min(len(listing.Columns), mostColumns)]}
	for l := range min(listing.Len, mostLanguages) {
		t.Rows = append(t.Rows, listing.Row(l)[:len(t.Columns)])
	}
	if listing.Len > mostLanguages {
		t.Caption = styled.Sprintf("The first %d languages", mostLanguages)
	}
	blocks := []report.Block{t}
	if shown, all := len(t.Columns)-len(v.factColumns()), len(v.data.Tableaux); shown < all {
		blocks = append(blocks, report.Note(styled.Sprintf("This table has %d of the %s. Inputs with the same winner in every language come last.", shown, styled.Count(all, "input"))))
	}
	if v.Complete && v.theory == ot.OT && !v.HasShares {
		blocks = append(blocks, report.Note("There are too many partial rankings to work out each language’s share of them."))
	}
	return blocks
}
