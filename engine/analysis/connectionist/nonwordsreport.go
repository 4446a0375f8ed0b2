package connectionist

import (
	"slices"
	"strconv"

	"harmonium/engine/analysis"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/lexical"
	"harmonium/engine/neural/spelling"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

func (r *reader) report(job *analysis.Job, s nonwordsSettings, items []string) *analysis.Result {
	data := NonwordsResult{Accuracy: lexical.Accuracy(r.Network, r.task.Unseen), TrainingAccuracy: lexical.Accuracy(r.Network, r.task.Training)}
	var remarks []report.Block
	data.Scores, remarks = r.score(items, s.Preset == "own")
	lead := styled.Sprintf("The network gets %s of %s unseen words and nonwords right.", styled.Percent(data.Accuracy), styled.Integer(len(r.task.Unseen)))
	if len(data.Scores) > 0 && s.Try != "" {
		last := data.Scores[len(data.Scores)-1]
		lead = styled.Sprintf("%s scores %s for being a word, and %s against. ", styled.Literal(last.Item).With(styled.Italic), styled.Fixed(last.For, 2), styled.Fixed(last.Against, 2)) + lead
	}
	result := &analysis.Result{Offers: keepOffers(r.document), Numbers: map[string]float64{accuracyNumber: data.Accuracy, successNumber: 1}}
	if data.Accuracy < collapsed {
		result.Numbers[successNumber] = 0
		lead += " That is little better than guessing; try a lower learning rate, more words or another seed."
	}
	shown := data.Scores
	if len(shown) == 0 {
		var unseen []string
		for _, i := range sample(len(r.task.Unseen), 4) {
			unseen = append(unseen, r.task.Decode(r.task.Unseen[i].Input))
		}
		if shown, _ = r.score(unseen, false); len(items) == 0 {
			data.Scores = shown
		}
	}
	listing := r.listing(shown)
	table := listing.Table("Scores", mostRows)
	if len(shown) > mostRows {
		result.Listing, table.Caption = listing, styled.Sprintf("The first %d of %s", mostRows, styled.Count(len(shown), "score"))
	}
	result.Data = data
	result.Report.Add(report.Lead(lead))
	result.Report.Add(remarks...)
	result.Report.Add(report.Panels{
		report.NewPanel("", table), report.NewPanel("its active inputs", r.picture(shown[len(shown)-1].Item)),
		report.NewPanel("by their score for being a word", r.histogram()),
		report.NewPanel("", report.Plot{Caption: "Error while learning", XLabel: "presentations", YLabel: "mean squared error", Series: []report.Series{r.curve}}),
		{Hint: "blue speaks for a word, and orange against", Blocks: []report.Block{r.evidence()}, Wide: true},
	})
	words := slices.IndexFunc(r.task.Training, func(p feedforward.Pattern) bool { return !lexical.IsWord(p) })
	result.Report.Add(report.Note(styled.Sprintf(
		"It learned from %s of %s from “%s” and %s, and gets %s of those right. It has %s, and saw %s at a rate of %g with momentum %g, from weights within ±%g.",
		styled.Count(words, "word"), styled.Count(r.task.Length, "letter"), styled.Literal(job.Document.Name), styled.Count(s.Random, "random string"),
		styled.Percent(data.TrainingAccuracy), r.shape(), styled.Count(s.Presentations, "presentation"), s.Rate, s.Momentum, s.Range)))
	return result
}

// score leaves out strings of the wrong length, and remarks on them and on strange letters.
func (r *reader) score(items []string, canChange bool) (scores []Score, remarks []report.Block) {
	scores = []Score{}
	var misfits, strange []string
	state := r.NewState()
	for _, item := range items {
		in, unknown, err := r.task.Encode(item)
		if err != nil {
			misfits = append(misfits, item)
			continue
		}
		outputs := r.Run(state, in)
		scores, strange = append(scores, Score{item, outputs[0], outputs[1]}), append(strange, unknown...)
	}
	if misfits != nil {
		remarks = append(remarks, report.Paragraph(styled.Sprintf("This network reads %s at a time, so it cannot score %s.",
			styled.Count(r.task.Length, "letter"), styled.List(quoted(misfits), "or", analysis.MostInSentence))))
		if length := len(spelling.Letters(misfits[0])); canChange && len(scores) == 0 {
			remarks = append(remarks, report.Buttons{{Label: "Train on words of " + styled.Count(length, "letter"), Action: report.Action{Setting: "letters", Value: strconv.Itoa(length)}}})
		}
	}
	if slices.Sort(strange); strange != nil {
		remarks = append(remarks, report.Paragraph("No word has "+styled.List(quoted(slices.Compact(strange)), "or", analysis.MostInSentence)+", so the network sees a gap there."))
	}
	return scores, remarks
}

func quoted(items []string) []styled.Text {
	texts := styled.Literals(items)
	for i, text := range texts {
		texts[i] = "“" + text + "”"
	}
	return texts
}

func (r *reader) listing(scores []Score) *analysis.Listing {
	trained := map[string]bool{}
	for _, p := range r.task.Training {
		trained[r.task.Decode(p.Input)] = true
	}
	return &analysis.Listing{
		Noun: "score", Len: len(scores), Columns: append(report.Heads(1, "String", "For", "Against"), report.Column{Head: "Verdict"}, report.Column{Head: "Seen"}),
		Row: func(i int) []styled.Text {
			s := scores[i]
			row := []styled.Text{styled.Form(s.Item), styled.Fixed(s.For, 3), styled.Fixed(s.Against, 3), "nonword", "no"}
			if s.For > s.Against {
				row[3] = "word"
			}
			if trained[spelling.Join(spelling.Letters(s.Item))] {
				row[4] = "yes"
			}
			return row
		},
	}
}

func (r *reader) picture(item string) report.Network {
	in, _, _ := r.task.Encode(item)
	p := r.At(in.Values(r.task.Inputs())).sketch()
	p.Caption = "Reading " + styled.Literal(item).With(styled.Italic)
	return p.Network
}

func (r *reader) histogram() report.Plot {
	const bins = 5
	plot := report.Plot{Caption: "Unseen items", YLabel: "items"}
	for _, name := range []styled.Text{"words", "nonwords"} {
		plot.Series = append(plot.Series, report.Series{Name: name, Kind: report.Bars, X: make([]float64, bins), Y: make([]float64, bins)})
	}
	for b := range bins {
		plot.Categories = append(plot.Categories, styled.Number(float64(b)/bins, 1)+"–"+styled.Number(float64(b+1)/bins, 1))
		plot.Series[0].X[b], plot.Series[1].X[b] = float64(b), float64(b)
	}
	state := r.NewState()
	for _, p := range r.task.Unseen {
		plot.Series[int(p.Target[1])].Y[min(int(r.Run(state, p.Input)[0]*bins), bins-1)]++
	}
	return plot
}

// evidence sums, over the hidden units, each letter's paths to “for” less those to “against”.
func (r *reader) evidence() report.HeatMap {
	h := report.HeatMap{Caption: "What each letter counts for", Columns: styled.Literals(r.task.Alphabet)}
	for position := range r.task.Length {
		row := make([]float64, len(r.task.Alphabet))
		for letter := range row {
			weights := r.Layers[0].From(position*len(row) + letter)
			if len(r.Layers) == 1 {
				row[letter] = weights[0] - weights[1]
				continue
			}
			for j, w := range weights {
				row[letter] += w * (r.Layers[1].From(j)[0] - r.Layers[1].From(j)[1])
			}
		}
		h.Values, h.Rows = append(h.Values, row), append(h.Rows, "place "+styled.Integer(position+1))
	}
	return h
}
