package phonotactic

import (
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/phonotactics"
)

const (
	rulesNumber       = "rules"
	acceptedNumber    = "accepted"
	correlationNumber = "correlation"
)

var score = analysis.Define(describe(analysis.Description{
	Name: "phonotactics", Title: "Score words",
	Question: "What does one model of phonotactics learn, and how does it score a list of test words?",
	Numbers:  []string{rulesNumber, acceptedNumber, correlationNumber},
}), func(job *analysis.Job, s scoreSettings) (*analysis.Result, error) { return runScore(job, s, false) })

var induce = analysis.Define(describe(analysis.Description{
	Name: "induce", Title: "Find phonotactic constraints", Example: "onsets", Pace: 4,
	Question: "Which sequences of sounds does the language avoid? Watch Hayes and Wilson’s MaxEnt learner find them.",
	Numbers:  []string{rulesNumber, acceptedNumber, correlationNumber},
}), func(job *analysis.Job, s induceSettings) (*analysis.Result, error) {
	return runScore(job, scoreSettings{Model: "maxent", induceSettings: s}, true)
})

type induceSettings struct {
	asking
	Test analysis.Ref `name:"test" label:"Test words" kind:"words" blank:"None" help:"A word list to score. If it has ratings, the scores are compared with them."`
	reading
	maxentSettings
	accepting
	Threshold   float64 `name:"threshold" label:"Threshold (0 = automatic)" default:"0" min:"0" max:"1e6" rare:"" help:"The least score to accept or, for MaxEnt, the greatest penalty."`
	Temperature float64 `name:"temperature" label:"Temperature" default:"7.4" min:"0.01" max:"1e6" rare:"" when:"model=maxent" help:"Ratings are compared with exp(−penalty / temperature)."`
}

type scoreSettings struct {
	Model string `name:"model" label:"Model" default:"mg" choices:"ngram=N-gram|stochastic=Stochastic n-gram|mg=Minimal generalization|maxent=MaxEnt" help:"The n-gram models remember sequences; the other two generalize over classes of sounds."`
	induceSettings
	trigramSettings
	filters
}

// ScoreResult is the JSON of phonotactics and induce.
type ScoreResult struct {
	Model string `json:"model"`
	// Rules counts the rules or constraints.
	Rules     int     `json:"rules"`
	Threshold float64 `json:"threshold"`
	// Scores has the test words in their order, and then any that were typed.
	Scores      []Verdict    `json:"scores"`
	Constraints []Constraint `json:"constraints,omitempty"`
	// Correlation is Pearson's, with the test words' ratings.
	Correlation *float64 `json:"correlation"`
}

// Constraint is a MaxEnt constraint in JSON.
type Constraint struct {
	Constraint string  `json:"constraint"`
	Tier       string  `json:"tier"`
	Weight     float64 `json:"weight"`
	Observed   float64 `json:"observed"`
	Expected   float64 `json:"expected"`
}

func (s study) chosen(settings scoreSettings, watched bool) (j judge, err error) {
	if settings.Model == "maxent" {
		j.model, err = s.grammar(settings.maxentSettings, watched)
		j.threshold = -settings.Threshold
	} else {
		j.model, err = s.trigrams(settings.model(phonotactics.Method(slices.Index(modelKeys, settings.Model)), settings.filters))
		j.threshold = settings.Threshold
	}
	if err != nil || settings.Threshold > 0 {
		return j, err
	}
	type key struct {
		model
		accepting
	}
	return analysis.Remember(s.Job, key{j.model, settings.accepting}, func() (judge, error) { return s.judge(j.model, s.lexicon, settings.accepting), s.Context.Err() })
}

func runScore(job *analysis.Job, settings scoreSettings, watched bool) (*analysis.Result, error) {
	s, err := begin(job, settings.reading)
	if err != nil {
		return nil, err
	}
	tested, err := s.items(settings.Test)
	if err != nil {
		return nil, err
	}
	typed, err := s.typed(settings.Word)
	if err != nil {
		return nil, err
	}
	j, err := s.chosen(settings, watched)
	if err != nil {
		return nil, err
	}
	items := slices.Concat(tested, typed)
	data := &ScoreResult{Model: settings.Model, Threshold: j.threshold, Scores: make([]Verdict, len(items))}
	data.Rules, _ = j.size()
	for i, it := range items {
		if err := s.Context.Err(); err != nil {
			return nil, err
		}
		data.Scores[i] = j.verdict(it)
	}
	result := &analysis.Result{Data: data, Listing: j.listing(), Numbers: map[string]float64{rulesNumber: float64(data.Rules)}}
	lead := styled.Sprintf("From %s, the model learned %s.", s.learnedFrom(s.lexicon), j.learned())
	var blocks []report.Block
	if tested != nil {
		var found styled.Text
		found, blocks = s.onTest(j, tested, settings.Temperature, data, result)
		lead += found
	}
	if typed != nil {
		verdicts, last := data.Scores[len(tested):], typed[len(typed)-1].form
		lead = "The model accepts " + s.show(last) + ". " + lead
		if v := verdicts[len(typed)-1]; !v.Accepted {
			lead = "The model rejects " + s.show(last) + ": " + v.blame + "."
		}
		if len(typed) > 1 {
			lead = s.verdictsOn(typed, verdicts)
		}
		blocks = append([]report.Block{verdictTable("", j, typed, verdicts), j.explain(last)}, blocks...)
	}
	result.Report.Add(report.Lead(lead))
	result.Report.Add(blocks...)
	if g, ok := j.model.(*grammar); ok {
		for _, c := range g.Constraints {
			data.Constraints = append(data.Constraints, Constraint{g.Format(c), g.Tiers[c.Tier].Name, c.Weight, c.Observed, c.Expected})
		}
		result.Offers = g.offers(slices.Concat(typed, tested))
		result.Report.Add(g.summary()...)
	} else {
		result.Report.Add(j.listing().Table("The rules with the most hits", firstRows), rulesNote)
	}
	result.Report.Add(report.Paragraphf("The model accepts a score of %s or more.", j.number(j.threshold)), edgeNote)
	result.Report.Add(s.keys(settings.Word)...)
	return result, nil
}

// verdictsOn sums up several typed words.
func (s study) verdictsOn(typed []item, verdicts []Verdict) styled.Text {
	shown := map[bool][]styled.Text{}
	for i, v := range verdicts {
		shown[v.Accepted] = append(shown[v.Accepted], s.show(typed[i].form))
	}
	var parts []styled.Text
	if good := shown[true]; good != nil {
		parts = append(parts, "accepts "+styled.List(good, "and", analysis.MostInSentence))
	}
	if bad := shown[false]; bad != nil {
		parts = append(parts, "rejects "+styled.List(bad, "and", analysis.MostInSentence))
	}
	return "The model " + styled.Join(parts, ", and ") + "."
}

const rulesNote = report.Note("A rule’s scope counts its context in the list, and its hits how often the next sound is as it says. Confidence is hits over scope; coverage is the share of the trigrams it predicts that occur.")

// firstRows is how much of a listing the report shows.
const firstRows = 10

func (g *grammar) summary() []report.Block {
	if len(g.Constraints) == 0 {
		return []report.Block{report.Paragraph("No sequence is surely rarer than chance would make it. The learner needs hundreds of words: add more, or raise “Highest O/E” or “Most constraints”.")}
	}
	why := "It stopped at the most constraints allowed; raise that setting to go on."
	if g.exhausted {
		why = "It stopped because no other sequence is surely rarer than expected."
	}
	return []report.Block{
		g.listing().Table("The first constraints found", firstRows), g.plot(), report.Paragraph(why),
		report.Note("[] is any sound, and [not …] any sound outside a class. Expected is how often the sequence would occur under the constraints found before."),
	}
}

func verdictRow(j judge, it item, v Verdict) []styled.Text {
	row := []styled.Text{styled.Form(it.Word), v.mark(), j.number(v.Score), v.blame, ""}
	if it.Rated {
		row[4] = styled.Number(it.Rating, 3)
	}
	return row
}

func verdictColumns(items []item) []report.Column {
	columns := append(report.Heads(2, "Word", "Verdict", "Score"), report.Column{Head: "To blame"})
	if slices.ContainsFunc(items, func(it item) bool { return it.Rated }) {
		columns = append(columns, report.Heads(0, "Rating")...)
	}
	return columns
}

func verdictTable(caption styled.Text, j judge, items []item, verdicts []Verdict) report.Table {
	table := report.Table{Caption: caption, Columns: verdictColumns(items)}
	for i, it := range items {
		table.Rows = append(table.Rows, verdictRow(j, it, verdicts[i])[:len(table.Columns)])
	}
	return table
}

// mostTested is the most test words that the report itself lists. More take the place of the rules in the listing.
const mostTested = 100

// onTest returns a sentence and blocks on the test words, and notes their numbers.
func (s study) onTest(j judge, tested []item, temperature float64, data *ScoreResult, result *analysis.Result) (sentence styled.Text, blocks []report.Block) {
	accepted := 0
	plane := report.Plane{XLabel: "The model’s score", YLabel: "Rating"}
	var predicted, ratings []float64
	for i, it := range tested {
		x := data.Scores[i].Score
		if data.Scores[i].Accepted {
			accepted++
		}
		if data.Model == "maxent" {
			x, plane.XLabel = math.Exp(x/temperature), "exp(−penalty / "+styled.Number(temperature, 2).String()+")"
		}
		if it.Rated {
			predicted, ratings = append(predicted, x), append(ratings, it.Rating)
			plane.Dots = append(plane.Dots, report.Dot{X: x, Y: it.Rating, Label: styled.Form(it.Word), Group: 1})
		}
	}
	share := float64(accepted) / float64(len(tested))
	result.Numbers[acceptedNumber] = share
	sentence = styled.Sprintf(" It accepts %s of the %s (%s).", styled.Integer(accepted), styled.Count(len(tested), "test word"), styled.Percent(share))
	if len(ratings) > 2 {
		if r := analysis.Correlation(predicted, ratings); r != nil {
			data.Correlation, result.Numbers[correlationNumber] = r, *r
			sentence += styled.Sprintf(" Its scores correlate with the ratings at r = %s.", styled.Fixed(*r, 3))
		}
		const mostDots = 2000
		plane.Caption, plane.Dots = "The ratings against the model", plane.Dots[:min(len(plane.Dots), mostDots)]
		blocks = append(blocks, plane)
	}
	if len(tested) <= mostTested {
		return sentence, append(blocks, verdictTable("The test words", j, tested, data.Scores))
	}
	columns := verdictColumns(tested)
	listing := &analysis.Listing{Noun: "test word", Columns: columns, Len: len(tested), Row: func(i int) []styled.Text {
		return verdictRow(j, tested[i], data.Scores[i])[:len(columns)]
	}}
	result.Listing = listing
	return sentence, append(blocks, listing.Table("The first test words", firstRows))
}
