package connectionist

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/neural/interactive"
	"harmonium/engine/neural/spelling"
	"harmonium/engine/report"
)

const activationNumber = "activation"

var perceive = analysis.Define(analysis.Description{
	Name: "perceive", Title: "Interactive activation", Group: group, Manual: manual, Pace: 8,
	Question: "How do strokes, letters and words work together to read a word that is partly hidden?",
	Numbers:  []string{activationNumber},
}, runPerceive)

type perceiveSettings struct {
	Stimulus string `name:"stimulus" label:"Letters to show" default:"WOR*" prompt:"" help:"Letters, with * for a blot that could be R or K, _ for a blank and # for a mask."`
	Cycles   int    `name:"cycles" label:"Cycles" default:"40" min:"0" max:"2000" help:"How many times all the units are updated."`
	Feedback bool   `name:"feedback" label:"Feedback from words" default:"true" help:"Let active words excite their own letters."`
	Hide     string `name:"hide" label:"Hidden strokes" help:"Click strokes, or type: 4a is the top of the fourth letter. Strokes run from a to n."`
	Mask     int    `name:"mask" label:"Mask after (0 = never)" default:"0" min:"0" max:"2000" rare:"" help:"After so many cycles a mask replaces the letters."`
	wiring
}

// wiring is the lexicon, and the strengths that McClelland and Rumelhart (1981) published.
type wiring struct {
	Lexicon        analysis.Ref `name:"lexicon" label:"Lexicon" kind:"words" blank:"English words" suggest:"" help:"The words it knows; it uses those as long as what it is shown."`
	StrokeExcites  float64      `name:"stroke-excitation" label:"Stroke excites letter" default:"0.005" min:"0" max:"10" rare:"" help:"For each known stroke that agrees with the letter."`
	StrokeInhibits float64      `name:"stroke-inhibition" label:"Stroke inhibits letter" default:"0.15" min:"0" max:"10" rare:"" help:"For each known stroke that disagrees with it."`
	LetterExcites  float64      `name:"letter-excitation" label:"Letter excites word" default:"0.07" min:"0" max:"10" rare:"" help:"For words that have the letter in that place."`
	LetterInhibits float64      `name:"letter-inhibition" label:"Letter inhibits word" default:"0.04" min:"0" max:"10" rare:"" help:"For all other words."`
	Rivalry        float64      `name:"word-inhibition" label:"Word inhibits word" default:"0.21" min:"0" max:"10" rare:"" help:"How hard the words compete."`
	WordExcites    float64      `name:"word-excitation" label:"Word excites letter" default:"0.3" min:"0" max:"10" rare:"" help:"The strength of the feedback."`
	Decay          float64      `name:"decay" label:"Decay" default:"0.07" min:"0" max:"1" rare:"" help:"How fast a unit returns to rest."`
}

func (w wiring) reader(l *interactive.Lexicon, feedback bool) *interactive.Reader {
	if !feedback {
		w.WordExcites = 0
	}
	return interactive.NewReader(l, interactive.Strengths{
		StrokeExcites: w.StrokeExcites, StrokeInhibits: w.StrokeInhibits, LetterExcites: w.LetterExcites, LetterInhibits: w.LetterInhibits,
		Rivalry: w.Rivalry, Feedback: w.WordExcites, Decay: w.Decay,
	})
}

type lexiconKey struct {
	name   analysis.Ref
	length int
	strict bool
}

// lexicon takes the words of a length. Unless it must be strict, it takes the commonest length if there are none.
func (w wiring) lexicon(job *analysis.Job, length int, strict bool) (*interactive.Lexicon, error) {
	return analysis.Remember(job, lexiconKey{w.Lexicon, length, strict}, func() (*interactive.Lexicon, error) {
		d, err := job.Open(w.Lexicon, document.Words)
		if err != nil {
			return nil, err
		} else if d == nil {
			d = wordlist.English.Load()
		}
		list, err := wordlist.ReadLevels(d)
		if err != nil {
			return nil, err
		}
		forms, frequencies := list.Words(), make([]float64, len(list))
		for i, e := range list {
			frequencies[i] = e.Frequency
		}
		l, err := interactive.NewLexicon(forms, frequencies, length)
		if err != nil && !strict {
			return interactive.NewLexicon(forms, frequencies, spelling.CommonestLength(forms))
		}
		return l, err
	})
}

// PerceiveResult is the JSON of perceive: the activations after the last cycle.
type PerceiveResult struct {
	Words map[string]float64 `json:"words"`
	// Letters has an entry for each position.
	Letters []map[string]float64 `json:"letters"`
}

// Bounds on what is followed: the words, and the letters of each position.
const (
	mostWords   = 5
	mostLetters = 3
)

// reading is a run of perceive.
type reading struct {
	*interactive.Reader
	lexicon  *interactive.Lexicon
	settings perceiveSettings
	// whole is the display before any stroke is hidden.
	whole, display interactive.Display
	hidden         []string
	cycle          int
	// The units that become most active are followed, and the position in which the letters are least sure is plotted.
	words        []int
	letters      [][]int
	position     int
	wordCurves   []report.Series
	letterCurves []report.Series
}

func runPerceive(job *analysis.Job, s perceiveSettings) (*analysis.Result, error) {
	length := len(spelling.Letters(s.Stimulus))
	lexicon, err := s.lexicon(job, cmp.Or(length, 4), length > 0 && s.Stimulus != "WOR*")
	if err != nil {
		return nil, err
	}
	if lexicon.Length != length {
		s.Stimulus = lexicon.Spell(lexicon.Words[0])
	}
	r := &reading{Reader: s.reader(lexicon, s.Feedback), lexicon: lexicon, settings: s}
	if err := r.show(); err != nil {
		return nil, err
	}
	if err := r.rehearse(job); err != nil {
		return nil, err
	}
	for r.record(); r.cycle < s.Cycles; r.record() {
		if err := job.Step(r.snapshot); err != nil {
			return nil, err
		}
		r.advance()
	}
	data := PerceiveResult{Words: map[string]float64{}}
	for w, word := range lexicon.Words {
		data.Words[lexicon.Spell(word)] = r.Words[w]
	}
	for position := range lexicon.Length {
		data.Letters = append(data.Letters, map[string]float64{})
		for letter, name := range lexicon.Alphabet {
			data.Letters[position][name] = r.Letters[lexicon.Unit(position, letter)]
		}
	}
	return &analysis.Result{Data: data, Report: r.snapshot().Report, Numbers: map[string]float64{activationNumber: slices.Max(r.Words)}}, nil
}

func strokeCode(position, stroke int) string {
	return strconv.Itoa(position+1) + string(rune('a'+stroke))
}

// show makes the display, without the hidden strokes.
func (r *reading) show() (err error) {
	if r.whole, err = r.lexicon.Read(r.settings.Stimulus); err != nil {
		return err
	}
	r.display = slices.Clone(r.whole)
	for code := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(r.settings.Hide, ",", " "))) {
		digits := strings.TrimRight(code, "abcdefghijklmn")
		place, err := strconv.Atoi(digits)
		if err != nil || place < 1 || digits == code {
			return fmt.Errorf("“%s” is not a stroke; write a letter’s place and then strokes from a to n, as in 4a", code)
		}
		for _, name := range code[len(digits):] {
			if place <= len(r.display) {
				r.display[place-1].Known &^= 1 << (name - 'a')
				r.hidden = append(r.hidden, strokeCode(place-1, int(name-'a')))
			}
		}
	}
	return nil
}

func (r *reading) masked() bool { return r.settings.Mask > 0 && r.cycle > r.settings.Mask }

func (r *reading) advance() {
	if r.cycle++; r.cycle == 1 {
		r.See(r.display)
	} else if r.masked() && r.cycle == r.settings.Mask+1 {
		r.See(r.lexicon.Mask())
	}
	r.Cycle()
}

// highest returns the positions of the greatest few values, greatest first.
func highest(values []float64, few int) (best []int) {
	for i, x := range values {
		if at := len(best); at < few || x > values[best[at-1]] {
			for at > 0 && x > values[best[at-1]] {
				at--
			}
			best = slices.Insert(best, at, i)
			best = best[:min(len(best), few)]
		}
	}
	return best
}

// rehearse runs once unseen to choose the units to follow, so that they keep their places and colours.
func (r *reading) rehearse(job *analysis.Job) error {
	words, letters := slices.Repeat([]float64{interactive.Floor}, len(r.Words)), slices.Repeat([]float64{interactive.Floor}, len(r.Letters))
	for r.cycle < r.settings.Cycles {
		if err := job.Context.Err(); err != nil {
			return err
		}
		r.advance()
		for w, a := range r.Words {
			words[w] = max(words[w], a)
		}
		for unit, a := range r.Letters {
			letters[unit] = max(letters[unit], a)
		}
	}
	r.Reset()
	r.cycle, r.words = 0, highest(words, mostWords)
	// Of letters that never rise, those of the rival words are the telling ones.
	for k, w := range r.words {
		for position, letter := range r.lexicon.Words[w] {
			unit := r.lexicon.Unit(position, letter)
			letters[unit] = max(letters[unit], 1e-6*float64(mostWords-k))
		}
		r.wordCurves = append(r.wordCurves, report.Series{Name: r.word(w)})
	}
	doubt := -1.0
	for own := range slices.Chunk(letters, len(r.lexicon.Alphabet)) {
		best := highest(own, mostLetters)
		if rival := own[best[1]]; rival >= doubt {
			r.position, doubt = len(r.letters), rival
		}
		r.letters = append(r.letters, best)
	}
	for _, letter := range r.letters[r.position] {
		r.letterCurves = append(r.letterCurves, report.Series{Name: capitals(r.lexicon.Alphabet[letter])})
	}
	return nil
}

func (r *reading) record() {
	for k, w := range r.words {
		r.wordCurves[k].Add(float64(r.cycle), r.Words[w])
	}
	for k, letter := range r.letters[r.position] {
		r.letterCurves[k].Add(float64(r.cycle), r.Letters[r.lexicon.Unit(r.position, letter)])
	}
}
