package morphology

import (
	"cmp"
	"context"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/mingen"
)

var rules = analysis.Define(analysis.Description{
	Name: "rules", Title: "Browse the rules", Group: group, Manual: manual, Reads: document.Pairs,
	Question: "Which rules does minimal generalization find in these pairs, and how reliable is each?",
	Numbers:  []string{"rules", "leading rules", "islands"},
}, runRules)

type rulesSettings struct {
	Show    string `name:"show" label:"Rules to show" default:"leading" choices:"leading=Leading rules|islands=Islands only|all=Every generalized rule" help:"A leading rule scores higher than every more general rule for its change."`
	Classes string `name:"classes" label:"Write classes as" default:"brief" choices:"brief=Whichever is brief|features=Features|segments=Segments" help:"By their features, as in [+nasal], or by their members, as in {m, n, ŋ}."`
	reading
	scoring
	islands
}

// RulesResult is the JSON of rules.
type RulesResult struct {
	Rules   int `json:"rules"`
	Leading int `json:"leading"`
	Islands int `json:"islands"`
	// Rewrites are the phonology's: a sequence, then its repair.
	Rewrites [][2]string  `json:"rewrites"`
	Shown    []ListedRule `json:"shown"`
}

// ListedRule is a rule in the JSON.
type ListedRule struct {
	Rule       string  `json:"rule"`
	Hits       int     `json:"hits"`
	Scope      int     `json:"scope"`
	Confidence float64 `json:"confidence"`
	Score      float64 `json:"score"`
	Island     bool    `json:"island"`
}

func runRules(job *analysis.Job, settings rulesSettings) (*analysis.Result, error) {
	s, _, err := begin(job, settings.reading)
	if err != nil {
		return nil, err
	}
	g, err := s.grammar(settings.scoring)
	if err != nil {
		return nil, err
	}
	class := map[string]func(*mingen.Class) string{"brief": s.brief, "features": s.features, "segments": s.members}[settings.Classes]
	data := &RulesResult{Rules: g.Count(), Rewrites: [][2]string{}, Shown: []ListedRule{}}
	isIsland := func(r *mingen.Rule) bool { return !r.Outdone && s.isIsland(r, settings.islands) }
	var shown []*mingen.Rule
	for _, rules := range g.Rules {
		for _, r := range rules {
			leading := !r.Outdone && r.Hits > 0
			if leading {
				data.Leading++
			}
			if isIsland(r) {
				data.Islands++
			}
			if settings.Show == "all" || settings.Show == "leading" && leading || isIsland(r) {
				shown = append(shown, r)
			}
		}
	}
	for _, r := range shown { // The first call finds the score, which can take a while.
		if r.Score(); job.Context.Err() != nil {
			return nil, job.Context.Err()
		}
	}
	slices.SortStableFunc(shown, func(a, b *mingen.Rule) int { return cmp.Compare(b.Score(), a.Score()) })
	for _, r := range shown {
		if err := job.Context.Err(); err != nil {
			return nil, err
		}
		data.Shown = append(data.Shown, ListedRule{s.rule(r.Pattern, *r.Context, class).String(), r.Hits, r.Scope, r.Confidence, r.Score(), isIsland(r)})
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"rules": float64(data.Rules), "leading rules": float64(data.Leading), "islands": float64(data.Islands)}}
	if data.Leading == 0 {
		result.Report.Add(report.Lead("No two of these pairs make the same change in a like context, so there is nothing to generalize; add more pairs."))
	} else {
		result.Report.Add(report.Lead(styled.Sprintf("From %s the learner made %s; %s of them lead, and %s of those %s of reliability, where a change works unusually well.",
			styled.Count(len(s.entries), "pair"), styled.Count(data.Rules, "rule"), styled.Integer(data.Leading), styled.Integer(data.Islands), styled.Agree(data.Islands, "is an island", "are islands"))))
	}
	result.Report.Add(s.bestRules(g, class)...)
	var rewrites []styled.Text
	for _, r := range g.Rewrites {
		data.Rewrites = append(data.Rewrites, [2]string{s.spell(r.From, s.spaced), s.spell(r.To, s.spaced)})
		rewrites = append(rewrites, s.word(r.From)+" → "+s.word(r.To))
	}
	if rewrites != nil {
		result.Report.Add(report.Paragraphf("The phonology then rewrites %s.", styled.List(rewrites, "and", 30)))
	}
	result.Report.Add(s.legend())
	result.Report.Add(s.method()...)
	result.Listing = &analysis.Listing{
		Noun: "rule", Len: len(shown), Columns: columns("Rule", "#Score", "#Hits", "#Exceptions", "Kind"),
		Row: func(i int) []styled.Text {
			r, kind := shown[i], s.kind(shown[i].Pattern)
			if isIsland(r) {
				kind += " island"
			}
			return []styled.Text{styled.Form(data.Shown[i].Rule), score(r.Score()), styled.Integer(r.Hits), styled.Integer(r.Scope - r.Hits), kind}
		},
		Open: func(_ context.Context, i int) (*analysis.Result, error) {
			return s.openRule(g, shown[i], isIsland(shown[i])), nil
		},
	}
	return result, nil
}

// bestRules shows the best rule for each of the commonest changes.
func (s *study) bestRules(g *mingen.Grammar, class func(*mingen.Class) string) []report.Block {
	table := report.Table{Caption: "The best rule for each of the commonest changes", Columns: columns("Rule", "#Score", "#Right for", "Such as")}
	for _, p := range s.lexicon.Commonest() {
		if len(g.Rules[p]) > 0 && len(table.Rows) < 10 {
			r := g.Rules[p][0]
			hits, _ := g.Evidence(p, r.Context, 2, 0)
			table.Rows = append(table.Rows, []styled.Text{s.rule(p, *r.Context, class), score(r.Score()), record(r), s.names(hits, r.Hits)})
		}
	}
	if table.Rows == nil {
		return nil
	}
	return []report.Block{table}
}

// mostEvidence keeps the list of a rule's words readable.
const mostEvidence = 200

func (s *study) openRule(g *mingen.Grammar, r *mingen.Rule, island bool) *analysis.Result {
	result := &analysis.Result{}
	lead := styled.Sprintf("The rule %s is right for %s of the %s that it fits, and scores %s",
		s.rule(r.Pattern, *r.Context, s.features), styled.Integer(r.Hits), styled.Count(r.Scope, "word"), score(r.Score()))
	if island {
		lead += "; it is an island of reliability"
	}
	result.Report.Add(report.Lead(lead + "."))
	result.Report.Add(s.classesOf(*r.Context)...)
	if r.Score() < r.Confidence {
		result.Report.Add(report.Paragraphf("It would score %s, but it is impugned: a narrower rule accounts for its successes, and it does worse on the other words.", score(r.Confidence)))
	}
	if r.Outdone {
		result.Report.Add(report.Paragraph("A more general rule for the same change scores at least as high."))
	}
	hits, exceptions := g.Evidence(r.Pattern, r.Context, mostEvidence, mostEvidence)
	result.Report.Add(s.evidence("Exceptions", exceptions, r.Scope-r.Hits)...)
	result.Report.Add(s.evidence("Hits", hits, r.Hits)...)
	return result
}

// classesOf spells out the classes in a context.
func (s *study) classesOf(c mingen.Context) (blocks []report.Block) {
	for i, side := range c {
		if side.Class != nil && (i == 0 || side.Class != c[0].Class) {
			blocks = append(blocks, report.Paragraphf("%s stands for any of %s.", styled.Form(s.features(side.Class)), styled.Form(s.members(side.Class))))
		}
	}
	return blocks
}

func (s *study) evidence(title styled.Text, pairs []int, total int) []report.Block {
	if total == 0 {
		return nil
	}
	var list []styled.Text
	for _, i := range pairs {
		list = append(list, s.spelledPair(i))
	}
	text := styled.Join(list, ", ")
	if total > len(pairs) {
		text += " and " + styled.Integer(total-len(pairs)) + " more"
	}
	return []report.Block{report.Heading(title + " (" + styled.Integer(total) + ")"), report.Paragraph(text + ".")}
}
