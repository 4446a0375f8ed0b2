package syllabic

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var learnStrengths = analysis.Define(analysis.Description{
	Name: "learn-strengths", Title: "Learn the syllable network’s strengths", Group: group, Manual: manual, Random: true, Pace: 4,
	Question: "Can the syllable network learn how strong each constraint is, just by hearing a language?",
	Numbers:  []string{"right", "errors"},
}, runLearn)

type learnSettings struct {
	Codas      string  `name:"codas" label:"Codas are" default:"banned" choices:"allowed=Allowed|banned=Banned" help:"A coda is a consonant ending a syllable."`
	Consonants string  `name:"consonants" label:"A stray C" default:"insert" choices:"insert=Gains a vowel|delete=Is deleted" help:"A consonant that fits no syllable."`
	Vowels     string  `name:"vowels" label:"A bare V" default:"insert" choices:"keep=Stays bare|insert=Gains an onset|delete=Is deleted" help:"A vowel with no consonant before it."`
	Start      string  `name:"start" label:"Start from" default:"equal" choices:"equal=Equal strengths|markedness=Markedness ≫ Faithfulness" help:"All strengths at 10, or Onset and NoCoda at 20 and the others at 1."`
	Passes     int     `name:"passes" label:"Passes" default:"100" min:"1" max:"5000" help:"How often the learner hears the 14 inputs of up to three segments."`
	Rate       float64 `name:"rate" label:"Learning rate" default:"1" min:"0" max:"100" rare:"" help:"How far one violation’s difference moves a strength. It tapers off over the second half of the passes."`
}

func (s learnSettings) language() syllables.Language {
	return syllables.Language{
		Codas: s.Codas == "allowed", InsertsVowels: s.Consonants == "insert",
		Onsets: map[string]syllables.Onsets{"keep": syllables.OnsetOptional, "insert": syllables.OnsetInserted, "delete": syllables.VowelDeleted}[s.Vowels],
	}
}

// LearnResult is the JSON of learn-strengths.
type LearnResult struct {
	Constraints []string            `json:"constraints"`
	Strengths   syllables.Strengths `json:"strengths"`
	// Errors counts the words for which the learner's own output differed while it learned.
	Errors int `json:"errors"`
	// Right counts the Results that are the language's.
	Right   int       `json:"right"`
	Results []Mapping `json:"results"`
}

// pupil is a learner with its history, which only grows, so that snapshots may share it.
type pupil struct {
	*syllables.Learner
	heard, errors int
	// latest is the latest word, and mistake the latest that changed anything.
	latest, mistake syllables.Trial
	times           []float64
	paths           [syllables.Rankable][]float64
}

// record puts the start just before the first word, since a logarithmic axis has no 0.
func (p *pupil) record() {
	p.times = append(p.times, max(float64(p.heard), 0.5))
	for c, strength := range p.Strengths {
		p.paths[c] = append(p.paths[c], strength)
	}
}

// train shows each word of the first pass, then the early mistakes, and then every
// few passes, since most learning happens early. Stepping shows every word.
func (p *pupil) train(job *analysis.Job, passes int, rate float64) error {
	const early, few = 10, 5
	p.record()
	for pass := range passes {
		words := p.Begin(pass, passes, rate)
		for i, input := range words {
			p.latest, p.heard = p.Hear(input), p.heard+1
			if p.latest.Wrong() {
				p.mistake, p.errors = p.latest, p.errors+1
			}
			last := i == len(words)-1
			if pass < early || last {
				p.record()
			}
			if shown := pass == 0 || pass < early && p.latest.Wrong() || last && (pass+1)%few == 0; !shown && !job.Paused() {
				continue
			}
			if err := job.Step(func() analysis.Progress {
				return analysis.Progress{
					Fraction: float64(p.heard) / float64(passes*len(words)), Status: fmt.Sprintf("pass %d of %d", pass+1, passes),
					Report: report.Report{Blocks: []report.Block{report.Lead(p.news()), p.panels()}},
				}
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pupil) news() styled.Text {
	text := styled.Sprintf("The learner hears %s as %s, ", underlying(p.latest.Input), surface(p.latest.Heard))
	if p.latest.Wrong() {
		return text + "but says " + surface(p.latest.Said) + "."
	}
	return text + "and its own output is as good."
}

func (p *pupil) panels() report.Panels {
	plot := report.Plot{Caption: "Strengths", XLabel: "Words heard", YLabel: "Strength", LogX: true}
	table := report.Table{Caption: "No mistake yet", Columns: report.Heads(1, "Violations", "Heard", "Said", "Strength")}
	note := styled.Text("After a mistake, a constraint grows if the learner’s output violated it more than the heard one did, and shrinks if less, but never below 1. Dots part syllables, and a small letter is an inserted segment.")
	if t := p.mistake; t.Wrong() {
		table.Caption = "The latest mistake"
		note = styled.Sprintf("It heard %s as %s, and said %s. ", underlying(t.Input), surface(t.Heard), surface(t.Said)) + note
	}
	for c := range syllables.Rankable {
		plot.Series = append(plot.Series, report.Series{Name: name(c), X: slices.Clip(p.times), Y: slices.Clip(p.paths[c])})
		arrow := styled.Text("")
		if change := p.mistake.Change[c]; change > 0 {
			arrow = "↑ "
		} else if change < 0 {
			arrow = "↓ "
		}
		table.Rows = append(table.Rows, []styled.Text{
			name(c), styled.Integer(p.mistake.Heard.Violations[c]), styled.Integer(p.mistake.Said.Violations[c]), arrow + styled.Number(p.Strengths[c], 2),
		})
	}
	return report.Panels{{Blocks: []report.Block{plot}}, {Blocks: []report.Block{table, report.Paragraph(note)}}}
}

// mistakes shows the first of the test's wrong rows, and offers longer learning.
func mistakes(rows [][]styled.Text, passes int) report.Panel {
	const most, usual = 10, 100
	table := report.Table{Caption: "Mistakes in the test", Columns: report.Heads(3, "Input", "It says", "Should be")}
	for _, row := range rows[:min(len(rows), most)] {
		table.Rows = append(table.Rows, []styled.Text{row[0], row[2], row[3]})
	}
	panel := report.Panel{Hint: "the shortest first", Blocks: []report.Block{table}}
	if passes < usual {
		panel.Blocks = append(panel.Blocks, report.Buttons{{Label: styled.Sprintf("Give it %d passes", usual), Action: report.Action{Setting: "passes", Value: fmt.Sprint(usual)}}})
	}
	return panel
}

func runLearn(job *analysis.Job, settings learnSettings) (*analysis.Result, error) {
	teacher, random := settings.language().Ranking(), rand.NewPCG(job.Seed, 0)
	start := syllables.Strengths{10, 10, 10, 10, 10}
	if settings.Start == "markedness" {
		start = syllables.Strengths{syllables.Parse: 1, syllables.FillV: 1, syllables.FillC: 1, syllables.Onset: 20, syllables.NoCoda: 20}
	}
	p := &pupil{Learner: syllables.NewLearner(teacher, start, random)}
	if err := p.train(job, settings.Passes, settings.Rate); err != nil {
		return nil, err
	}

	data, wirings := LearnResult{Constraints: names(syllables.Rankable), Strengths: p.Strengths, Errors: p.errors}, syllables.Wirings{Wire: syllables.Build}
	test := report.Table{Caption: "The test, with any mistakes first", Columns: report.Heads(4, "Input", "Heard before", "The learner says", "The language")}
	var right [][]styled.Text
	for _, input := range syllables.Inputs(syllables.TestedLength) {
		said, theory := wirings.For(input).Syllabify(p.Strengths, input, random), syllables.TheoryOf(input)
		data.Results = append(data.Results, mapping(input, said))
		row := []styled.Text{underlying(input), "no", surface(said), "the same"}
		if len(input) <= syllables.HeardLength {
			row[1] = "yes"
		}
		if theory.Optimal(teacher, said) {
			right = append(right, row)
		} else {
			row[3] = surface(theory.Winners(teacher)[0])
			test.Rows = append(test.Rows, row)
		}
	}
	data.Right, test.Rows = len(right), append(test.Rows, right...)

	lead := styled.Sprintf("After %s and %s, the network ", styled.Count(p.heard, "word"), styled.Count(p.errors, "mistake"))
	if data.Right == len(data.Results) {
		lead += styled.Sprintf("speaks the language: it gets all %d test inputs right, most of which it never heard.", data.Right)
	} else {
		lead += styled.Sprintf("gets %d of the %d test inputs right; more passes, or a higher rate, may teach it the rest.", data.Right, len(data.Results))
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"right": float64(data.Right), "errors": float64(p.errors)}}
	panels := p.panels()
	if wrong := len(data.Results) - data.Right; wrong > 0 {
		panels[1] = mistakes(test.Rows[:wrong], settings.Passes)
	}
	result.Report.Add(report.Lead(lead), panels,
		report.Paragraph("One ranking that gives this language is "+hierarchy(teacher)+". Others give it too, so the learner is judged by what it says, and not by the order of its strengths."),
		test, report.Note("The learner speaks with multi-unit moves, and with a little noise while it learns."), notation)
	return result, nil
}
