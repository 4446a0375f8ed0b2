package connectionist

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/interactive"
	"harmonium/engine/neural/spelling"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// contexts follow [interactive.Context].
var contexts = [interactive.Contexts]string{"word", "pseudoword", "random letters", "alone"}

var superiority = analysis.Define(analysis.Description{
	Name: "superiority", Title: "Word superiority", Group: group, Manual: manual, Random: true,
	Question: "Is a letter seen better in a word, or in a string that could be a word, than alone?",
	Numbers:  contexts[:], Measure: "share of right answers",
}, runSuperiority)

type superioritySettings struct {
	Strings  string `name:"strings" label:"Strings to try" default:"READ _E__ CAVE MAVE XAQJ" prompt:"" help:"Each is flashed and masked, and then one of its letters is asked about; _ is a blank."`
	Position int    `name:"position" label:"Place to ask about" default:"2" min:"1" max:"20" help:"Which letter of the strings to try is tested."`
	Foil     string `name:"foil" label:"Wrong choice" default:"O" help:"The letter that is offered beside the right one in the strings to try."`
	Shown    int    `name:"shown" label:"Cycles of display" default:"15" min:"1" max:"500" help:"How long a string is in sight."`
	Masked   int    `name:"masked" label:"Cycles of mask" default:"25" min:"0" max:"500" rare:"" help:"How long the mask follows it."`
	Items    int    `name:"items" label:"Items to draw" default:"60" min:"1" max:"5000" help:"How many words are drawn from the lexicon, each with a matching pseudoword, random string and lone letter."`
	wiring
}

// SuperiorityResult is the JSON of superiority.
type SuperiorityResult struct {
	// Contexts has the means over the drawn items, and is empty if none could be drawn.
	Contexts []Choice `json:"contexts"`
	Strings  []Choice `json:"strings"`
}

// Choice is the chance of choosing the right letter.
type Choice struct {
	Item            string  `json:"item"`
	Accuracy        float64 `json:"accuracy"`
	WithoutFeedback float64 `json:"without_feedback"`
}

// experiment runs each trial with feedback and without.
type experiment struct {
	job           *analysis.Job
	settings      superioritySettings
	lexicon       *interactive.Lexicon
	with, without *interactive.Reader
}

func (e experiment) run(name string, t interactive.Trial) (Choice, []float64) {
	course := e.with.Choose(t, e.settings.Shown, e.settings.Masked)
	return Choice{name, slices.Max(course), slices.Max(e.without.Choose(t, e.settings.Shown, e.settings.Masked))}, course
}

// own tests the typed strings.
func (e experiment) own(items []string) (choices []Choice, err error) {
	choices = []Choice{}
	foil, found := slices.BinarySearch(e.lexicon.Alphabet, spelling.Join(spelling.Letters(e.settings.Foil)))
	for _, item := range items {
		t := interactive.Trial{Position: e.settings.Position - 1, Foil: foil}
		if t.Display, err = e.lexicon.Read(item); err != nil {
			return nil, err
		}
		var isLetter bool
		t.Letter, isLetter = slices.BinarySearch(e.lexicon.Alphabet, document.At(spelling.Letters(item), t.Position))
		switch {
		case !isLetter:
			return nil, fmt.Errorf("“%s” has no letter in place %d to ask about; change the string or the place", item, e.settings.Position)
		case !found || foil == t.Letter:
			return nil, fmt.Errorf("the wrong choice must be one letter of the lexicon, other than the right one in “%s”", item)
		case e.job.Context.Err() != nil:
			return nil, e.job.Context.Err()
		}
		choice, _ := e.run(item, t)
		choices = append(choices, choice)
	}
	return choices, nil
}

// drawn gives each context's mean, and its mean course over the cycles.
func (e experiment) drawn(items []interactive.Item) (means []Choice, courses []report.Series, err error) {
	for c, name := range contexts {
		with, without := make([]float64, len(items)), make([]float64, len(items))
		course := report.Series{Name: styled.Text(name)}
		for cycle := range e.settings.Shown + e.settings.Masked {
			course.Add(float64(cycle+1), 0)
		}
		for i, item := range items {
			if err := e.job.Step(func() analysis.Progress {
				return analysis.Progress{Fraction: float64(c*len(items)+i) / float64(len(contexts)*len(items)), Status: "testing letters"}
			}); err != nil {
				return nil, nil, err
			}
			choice, chances := e.run(name, e.lexicon.Trial(item, interactive.Context(c)))
			with[i], without[i] = choice.Accuracy, choice.WithoutFeedback
			floats.AddScaled(course.Y, 100/float64(len(items)), chances)
		}
		means, courses = append(means, Choice{name, stat.Mean(with, nil), stat.Mean(without, nil)}), append(courses, course)
	}
	return means, courses, nil
}

func runSuperiority(job *analysis.Job, s superioritySettings) (*analysis.Result, error) {
	own, length := splitStrings(s.Strings, 0), 4
	if len(own) > 0 {
		length = len(spelling.Letters(own[0]))
	}
	lexicon, err := s.lexicon(job, length, len(own) > 0 && own[0] != "READ")
	if err != nil {
		return nil, err
	} else if lexicon.Length != length {
		own = nil
	}
	e, data := experiment{job, s, lexicon, s.reader(lexicon, true), s.reader(lexicon, false)}, SuperiorityResult{Contexts: []Choice{}}
	if data.Strings, err = e.own(own); err != nil {
		return nil, err
	}
	items, err := lexicon.Items(job.Context, s.Items, stream(job, 0))
	if err != nil {
		return nil, err
	}
	result := &analysis.Result{Numbers: map[string]float64{}}
	lead := styled.Text("The lexicon is too small to draw items from: that needs words that differ in one letter. You can still test your own strings.")
	var panels report.Panels
	if len(items) > 0 {
		var courses []report.Series
		if data.Contexts, courses, err = e.drawn(items); err != nil {
			return nil, err
		}
		for _, c := range data.Contexts {
			result.Numbers[c.Item] = c.Accuracy
		}
		share := func(c interactive.Context) styled.Text { return styled.Percent(data.Contexts[c].Accuracy) }
		lead = styled.Sprintf("The model picks the right letter %s of the time in a word and %s in a pseudoword, against %s among random letters and %s alone.",
			share(interactive.InWord), share(interactive.InPseudoword), share(interactive.InRandom), share(interactive.Alone))
		panels = report.Panels{
			report.NewPanel("chance is 50%", bars(data.Contexts)),
			report.NewPanel("the mask follows cycle "+styled.Integer(s.Shown), report.Plot{Caption: "Time course", XLabel: "cycle", YLabel: "right (%)", Series: courses}),
			report.NewPanel("", e.examples(items, data.Contexts)),
		}
	}
	if len(own) > 0 {
		panels = slices.Insert(panels, min(len(panels), 1), report.NewPanel("", choiceTable("Strings to try", "String", data.Strings, func(i int) styled.Text { return capitals(own[i]) })))
	}
	if result.Data = data; len(own) == 0 && s.Strings != "" {
		lead += " The strings to try need " + styled.Count(lexicon.Length, "letter") + " each."
	}
	result.Report.Add(report.Lead(lead), panels, report.Note(styled.Sprintf(
		"From a lexicon of %s. Both choices make a word, so guessing from the word is no help (Reicher 1969). A pseudoword is no word, but each pair of its neighbouring letters occurs there in one.",
		styled.Count(len(lexicon.Words), "word"))))
	return result, nil
}

func bars(means []Choice) report.Plot {
	plot := report.Plot{Caption: "Right answers", YLabel: "points above 50%", Series: []report.Series{{Name: "feedback", Kind: report.Bars}, {Name: "no feedback", Kind: report.Bars}}}
	for i, c := range means {
		plot.Categories = append(plot.Categories, [...]styled.Text{"word", "pseudo", "random", "alone"}[i])
		plot.Series[0].Add(float64(i), 100*c.Accuracy-50)
		plot.Series[1].Add(float64(i), 100*c.WithoutFeedback-50)
	}
	return plot
}

func choiceTable(caption, head styled.Text, choices []Choice, name func(i int) styled.Text) report.Table {
	t := report.Table{Caption: caption, Columns: report.Heads(1, head, "Right", "No feedback")}
	for i, c := range choices {
		t.Rows = append(t.Rows, []styled.Text{name(i), styled.Fixed(100*c.Accuracy, 1) + "%", styled.Fixed(100*c.WithoutFeedback, 1) + "%"})
	}
	return t
}

// examples gives the means, each with the first item's string and its tested letter in bold.
func (e experiment) examples(items []interactive.Item, means []Choice) report.Table {
	return choiceTable("Means of "+styled.Count(len(items), "item"), "Context", means, func(c int) styled.Text {
		text := styled.Text(contexts[c]) + ": "
		for position, letter := range items[0].Strings[c] {
			switch {
			case letter < 0:
				text += "_"
			case position == items[0].Position:
				text += capitals(e.lexicon.Alphabet[letter]).With(styled.Bold)
			default:
				text += capitals(e.lexicon.Alphabet[letter])
			}
		}
		return text
	})
}
