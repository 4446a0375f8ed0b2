package connectionist

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/neural/interactive"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// capitals writes A to Z as the model sees them. Other letters stay as they are, since a capital may be another sound.
func capitals(text string) styled.Text {
	if strings.ContainsFunc(text, func(r rune) bool { return r > 'z' }) {
		return styled.Literal(text)
	}
	return styled.Literal(strings.ToUpper(text))
}

func (r *reading) word(w int) styled.Text { return capitals(r.lexicon.Spell(r.lexicon.Words[w])) }

func (r *reading) snapshot() analysis.Progress {
	p := analysis.Progress{Fraction: float64(r.cycle) / float64(max(r.settings.Cycles, 1)), Status: fmt.Sprintf("cycle %d of %d", r.cycle, r.settings.Cycles)}
	plot := func(caption styled.Text, curves []report.Series) report.Plot {
		return report.Plot{Caption: caption, XLabel: "cycle", YLabel: "activation", Bottom: interactive.Floor, Top: 1, Series: slices.Clone(curves)}
	}
	p.Report.Add(report.Lead(r.lead()), report.Panels{
		report.NewPanel("the most active", r.levels()), report.NewPanel("", plot("Words", r.wordCurves)),
		report.NewPanel("click one to hide it, as if by a blot", r.strokes()), report.NewPanel("", plot("Letters in place "+styled.Integer(r.position+1), r.letterCurves)),
		{Blocks: []report.Block{r.allLetters()}, Wide: true},
	})
	note := styled.Sprintf("The lexicon has %s of %s.", styled.Count(len(r.Words), "word"), styled.Count(r.lexicon.Length, "letter"))
	if slices.ContainsFunc(r.lexicon.Alphabet, func(letter string) bool { return !interactive.InFont(letter) }) {
		note += " The font has only A to Z, so each other letter is given six arbitrary strokes."
	}
	p.Report.Add(report.Note(note))
	return p
}

func (r *reading) lead() styled.Text {
	shown, best := capitals(r.settings.Stimulus), highest(r.Words, 2)
	switch {
	case r.cycle == 0:
		return "The model is at rest, and about to see " + shown + "."
	case r.Words[best[0]] <= 0:
		return styled.Sprintf("After %s of %s, no word is active.", styled.Count(r.cycle, "cycle"), shown)
	}
	lead := styled.Sprintf("After %s of %s, the most active word is %s (%s)", styled.Count(r.cycle, "cycle"), shown, r.word(best[0]).With(styled.Bold), styled.Fixed(r.Words[best[0]], 3))
	if len(best) > 1 {
		lead += styled.Sprintf(", then %s (%s)", r.word(best[1]), styled.Fixed(r.Words[best[1]], 3))
	}
	return lead + "."
}

// levels draws the followed words above their letters. A link is as thick as the activation that flows along it.
func (r *reading) levels() report.Network {
	n := report.Network{Caption: "Words and letters", Heaviest: 1}
	unit := func(name styled.Text, x, y, a float64) report.Unit {
		return report.Unit{X: x, Y: y, Activation: a, Action: report.Action{Hint: name + " has the activation " + styled.Fixed(a, 3) + "."}}
	}
	for k, w := range r.words {
		x := (float64(k) + 0.5) / float64(len(r.words))
		n.Units, n.Tags = append(n.Units, unit(r.word(w), x, 0.1, r.Words[w])), append(n.Tags, report.Tag{X: x, Y: -0.1, Text: r.word(w)})
	}
	for position, letters := range r.letters {
		for k, letter := range letters {
			name, a := capitals(r.lexicon.Alphabet[letter]), r.Letters[r.lexicon.Unit(position, letter)]
			u := unit(name+" in place "+styled.Integer(position+1), (float64(position)+[...]float64{0.5, 0.27, 0.73}[k])/float64(len(r.letters)), 0.76+0.24*float64(min(k, 1)), a)
			u.Text = name
			for from, w := range r.words {
				if flow := max(a, 0) * max(r.Words[w], 0); r.lexicon.Words[w][position] == letter {
					n.Links = append(n.Links, report.Link{From: from, To: len(n.Units), Weight: flow})
				}
			}
			n.Units = append(n.Units, u)
		}
	}
	return n
}

// strokes draws the display: dark where a stroke is seen, pale where it is seen to be absent, and dotted where it is hidden.
func (r *reading) strokes() report.Network {
	display, wide := r.display, 3*float64(len(r.display))-1
	if r.masked() {
		display = r.lexicon.Mask()
	}
	n := report.Network{Caption: "Strokes", Heaviest: 1, Aspect: 3.2 / wide}
	for position, glyph := range display {
		for stroke, line := range interactive.Lines {
			code, link := strokeCode(position, stroke), report.Link{From: len(n.Units), To: len(n.Units) + 1, Plain: true, Weight: 0.01}
			link.Action = report.Action{Hint: styled.Text("Stroke " + code + " is seen to be absent. Click to hide it."), Setting: "hide", Value: strings.Join(append(slices.Clip(r.hidden), code), " ")}
			switch {
			case r.masked():
				link.Action = report.Action{}
			case !r.whole[position].Known.Has(stroke):
				link.Action = report.Action{Hint: styled.Text("Stroke " + code + " is hidden by what you typed.")}
			case !glyph.Known.Has(stroke):
				link.Action.Hint = styled.Text("Stroke " + code + " is hidden. Click to show it.")
				link.Action.Value = strings.Join(slices.DeleteFunc(slices.Clone(r.hidden), func(c string) bool { return c == code }), " ")
			case glyph.Present.Has(stroke):
				link.Action.Hint = styled.Text("Stroke " + code + " is seen. Click to hide it.")
			}
			if !glyph.Known.Has(stroke) {
				link.Cut, link.Marked = true, true
			} else if glyph.Present.Has(stroke) {
				link.Weight = 1
			}
			for end := range slices.Chunk(line[:], 2) {
				n.Units = append(n.Units, report.Unit{X: (3*float64(position) + end[0]) / wide, Y: end[1] / 2, Shape: report.Unseen})
			}
			n.Links = append(n.Links, link)
		}
	}
	return n
}

func (r *reading) allLetters() report.HeatMap {
	h := report.HeatMap{Caption: "All letters", Strongest: 1, Values: slices.Collect(slices.Chunk(slices.Clone(r.Letters), len(r.lexicon.Alphabet)))}
	for _, letter := range r.lexicon.Alphabet {
		h.Columns = append(h.Columns, capitals(letter))
	}
	for position := range h.Values {
		h.Rows = append(h.Rows, "place "+styled.Integer(position+1))
	}
	return h
}
