package connectionist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/neural/feedforward"
	"harmonium/engine/neural/lexical"
	"harmonium/engine/neural/spelling"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var nonwords = analysis.Define(analysis.Description{
	Name: "nonwords", Title: "Words and nonwords", Group: group, Manual: manual, Reads: document.Words, Random: true,
	Question: "Can a network learn to tell words from random strings of letters, even ones it has never seen?",
	Numbers:  []string{accuracyNumber, successNumber},
}, runNonwords)

type nonwordsSettings struct {
	Try    string `name:"try" label:"Strings to try" prompt:"" help:"Type strings as long as its words, with spaces between them."`
	Preset string `name:"preset" label:"Preset" default:"own" choices:"own=My own|lecture=Du Boulay’s" help:"Du Boulay’s lecture on this network trains briefly at a rate of 0.5, and sometimes fails. The defaults are slower, and safe."`
	schooling
	Test analysis.Ref `name:"test" label:"Test words" kind:"words" rare:"" help:"A word list whose every item is scored."`
}

// schooling is the eight settings of du Boulay's (2002) lecture, and some of the words that its network was taught.
type schooling struct {
	Letters       int     `name:"letters" label:"Letters (0 = automatic)" default:"0" min:"0" max:"40" when:"preset=own" help:"The length of the words; 0 means five, unless your lists suggest another."`
	Words         int     `name:"words" label:"Real words" default:"500" min:"1" max:"200000" when:"preset=own" help:"How many words it trains on; a fifth of the list is always kept for the test."`
	Random        int     `name:"random" label:"Random strings" default:"500" min:"1" max:"200000" when:"preset=own" help:"How many nonwords it trains on."`
	Presentations int     `name:"presentations" label:"Presentations" default:"20000" min:"0" max:"1e9" when:"preset=own" help:"How many times it is shown one of them and corrected."`
	Hidden        int     `name:"hidden" label:"Hidden units" default:"20" min:"0" max:"2000" when:"preset=own" help:"Units between the letters and the two outputs."`
	Range         float64 `name:"range-of-weights" label:"Initial weights within ±" default:"0.5" min:"0" max:"1000" when:"preset=own" help:"The weights start as random numbers up to this size."`
	Rate          float64 `name:"rate" label:"Learning rate" default:"0.05" min:"0" max:"1000" when:"preset=own" help:"How far each presentation moves the weights."`
	Momentum      float64 `name:"momentum" label:"Momentum" default:"0.9" min:"0" max:"0.999" when:"preset=own" help:"The share of each weight’s last change that is repeated."`
	Output        string  `name:"output" label:"Output layer’s function" default:"softmax" choices:"logistic=Logistic|softmax=Softmax" rare:"" when:"preset=own" help:"A logistic output that is badly wrong hardly learns; softmax outputs always do."`
	Taught        string  `name:"taught" label:"Always teach" default:"offal" rare:"" when:"preset=own" help:"Words that are among the real words if the list has them. Du Boulay’s network was taught offal."`
}

var lecture = schooling{5, 500, 500, 2000, 20, 0.5, 0.5, 0.9, "logistic", "offal"}

// collapsed is the accuracy below which a network has learned next to nothing.
const collapsed = 0.6

// NonwordsResult is the JSON of nonwords.
type NonwordsResult struct {
	// Scores has the test words and then the typed strings or, without either, a few unseen items.
	Scores []Score `json:"scores"`
	// Accuracy is on unseen items.
	Accuracy         float64 `json:"accuracy"`
	TrainingAccuracy float64 `json:"training_accuracy"`
}

// Score is the two outputs for a string.
type Score struct {
	Item    string  `json:"item"`
	For     float64 `json:"for"`
	Against float64 `json:"against"`
}

// reader is a trained word network.
type reader struct {
	*Model
	task  *lexical.Task
	curve report.Series
}

func inputName(position int, letter string) string { return strconv.Itoa(position+1) + ":" + letter }

func (s schooling) teach(job *analysis.Job) (*reader, error) {
	list, err := wordlist.ReadLevels(job.Document)
	if err != nil {
		return nil, err
	}
	forms := list.Words()
	r, listed := &reader{}, spelling.OfLength(forms, cmp.Or(s.Letters, lecture.Letters))
	if s.Letters == 0 && 20*len(listed.Words) < len(forms) {
		listed = spelling.OfLength(forms, spelling.CommonestLength(forms))
	}
	if err := checkSizes([]int{listed.Length * len(listed.Alphabet), max(s.Hidden, 2), 2}); err != nil {
		return nil, err
	}
	random := stream(job, 0)
	if r.task, err = lexical.NewTask(listed, s.Words, s.Random, random, splitStrings(s.Taught, listed.Length)...); err != nil {
		return nil, err
	}
	var inputs []string
	for position := range r.task.Length {
		for _, letter := range r.task.Alphabet {
			inputs = append(inputs, inputName(position, letter))
		}
	}
	if r.Model, err = newModel(inputs, []string{"for", "against"}, s.Hidden); err != nil {
		return nil, err
	}
	r.Output().Activation = activation(s.Output)
	learner := feedforward.NewLearner(r.Randomise(random, s.Range), feedforward.Settings{Rate: s.Rate, Momentum: s.Momentum})
	err = inStretches(job, s.Presentations, func(count int) float64 { return learner.Practise(r.task.Training, count, random) },
		func(shown int, meanError float64) { r.curve.Add(float64(shown), meanError) })
	if r.Network = learner.Network(); err == nil && r.Diverged() {
		err = errDiverged
	}
	return r, err
}

// inStretches has so many presentations made, and gives the mean error of each twentieth to record. It can be stopped.
func inStretches(job *analysis.Job, all int, teach func(count int) float64, record func(shown int, meanError float64)) error {
	const stretches, most = 20, 500
	for k, shown := 1, 0; k <= stretches; k++ {
		from, to, total := shown, all*k/stretches, 0.0
		for shown < to {
			count := min(to-shown, most)
			total, shown = total+teach(count)*float64(count), shown+count
			if err := job.Step(func() analysis.Progress {
				return analysis.Progress{Fraction: float64(shown) / float64(all), Status: fmt.Sprintf("presentation %s of %s", styled.Integer(shown), styled.Integer(all))}
			}); err != nil {
				return err
			}
		}
		if to > from {
			record(to, total/float64(to-from))
		}
	}
	return nil
}

// splitStrings parts typed strings at commas or, without any, at spaces, unless those part the letters of one string of a length.
func splitStrings(text string, length int) []string {
	if words := strings.Fields(text); !strings.ContainsAny(text, ",;\n") {
		if len(words) == length && length > 1 && !slices.ContainsFunc(words, func(w string) bool { return len(spelling.Letters(w)) >= min(length, 3) }) {
			return []string{strings.TrimSpace(text)}
		}
		return words
	}
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		items = append(items, splitStrings(item, length)...)
	}
	return items
}

func runNonwords(job *analysis.Job, s nonwordsSettings) (*analysis.Result, error) {
	var items []string
	if test, err := job.Open(s.Test, document.Words); err != nil {
		return nil, err
	} else if test != nil {
		list, err := wordlist.ReadLevels(test)
		if err != nil {
			return nil, err
		}
		items = list.Words()
		s.Letters = cmp.Or(s.Letters, spelling.CommonestLength(items))
	}
	if s.Preset == "lecture" {
		s.schooling = lecture
	}
	r, err := analysis.Remember(job, s.schooling, func() (*reader, error) { return s.teach(job) })
	if err != nil {
		return nil, err
	}
	return r.report(job, s, append(items, splitStrings(s.Try, r.task.Length)...)), nil
}

// A kept word network holds its items in a table, so that it can be tested and retrained as it was.
const itemsTable = "items"

func (r *reader) document() *document.Document {
	var rows [][]string
	for i, p := range slices.Concat(r.task.Training, r.task.Unseen) {
		row := []string{r.task.Decode(p.Input), "nonword", "unseen"}
		if lexical.IsWord(p) {
			row[1] = "word"
		}
		if i < len(r.task.Training) {
			row[2] = "training"
		}
		rows = append(rows, row)
	}
	return r.Write(&document.Document{Name: "Word network", Kind: document.Network}).WithTable(document.NewTable(itemsTable, []string{"Item", "Kind", "Use"}, rows))
}

func wordExam(d *document.Document, m *Model) (*Exam, error) {
	e := &Exam{Patterns: &Patterns{Inputs: m.Names[0], Outputs: m.Names[len(m.Layers)]}, right: feedforward.Wins, noun: "unseen item"}
	units := map[string]int{}
	for unit, name := range e.Inputs {
		units[name] = unit
	}
	for _, row := range d.Table(itemsTable).Filled() {
		if row[0] == "" {
			continue
		}
		p := feedforward.Pattern{Target: []float64{0, 1}}
		if document.At(row, 1) == "word" {
			p.Target = []float64{1, 0}
		}
		for position, letter := range spelling.Letters(row[0]) {
			if unit, ok := units[inputName(position, letter)]; ok {
				p.Input.On = append(p.Input.On, unit)
			}
		}
		if document.At(row, 2) == "training" {
			e.training = append(e.training, p)
		} else {
			e.List, e.Names = append(e.List, p), append(e.Names, row[0])
		}
	}
	if len(e.Outputs) != 2 || len(e.Inputs) <= 2 || e.List == nil || e.training == nil {
		return nil, errors.New("this word network no longer fits the items that it learned; choose patterns to test it on")
	}
	return e, nil
}
