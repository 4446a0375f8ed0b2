// Package corpus describes the sentence corpus, a kind of document, and the
// analyses that predict its words: n-grams, recurrent and echo state networks.
package corpus

import (
	"cmp"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/sentences"
)

// The values of the column Use. A blank is for training.
const (
	trainingUse = "training"
	testUse     = "test"
)

// The names of columns and options.
const (
	sentenceColumn = "Sentence"
	useColumn      = "Use"
	testColumn     = "Test"
	typeColumn     = "Type"
	patternColumn  = "Pattern"
	classColumn    = "Class"
	membersColumn  = "Words"
	wordColumn     = "Word"
	codeColumn     = "Code"

	grammarOption  = string(document.Grammar)
	spellingOption = "spelling"
)

const manual = "sentences"

// The tables of a corpus.
var (
	Sentences = analysis.Sheet{
		Name: "sentences", Title: "Sentences", Hint: "Type or paste one sentence a row, with spaces between its words.",
		Columns: []analysis.Column{
			{Name: sentenceColumn, Help: "A sentence, with spaces between its words.", Aliases: []string{"sentences", "text", "utterance", "item"}},
			{Name: useColumn, Help: "Models learn from training sentences, and are judged on test sentences. A blank is for training.",
				Optional: true, Choices: []string{trainingUse, testUse}, Aliases: []string{"set", "split", "partition"}},
		},
	}
	Patterns = analysis.Sheet{
		Name: "patterns", Title: "Test patterns", Hint: "A pattern such as “Male that Verb Female Verb Female” stands for every sentence of that shape that is not in training.",
		Columns: []analysis.Column{
			{Name: patternColumn, Help: "Word classes and words, with spaces between them. Write boys|men for a choice."},
			{Name: testColumn, Help: "The test that it belongs to, such as Generalization or Systematicity.", Optional: true},
			{Name: typeColumn, Help: "A name for its kind of sentence. Tests are compared type by type.", Optional: true},
		},
	}
	classes = analysis.Sheet{
		Name: "classes", Title: "Word classes", Hint: "Name a class and list its words, to use it in test patterns. The grammar’s own classes need no row here.",
		Columns: []analysis.Column{
			{Name: classColumn, Help: "A name without spaces, such as Verb."},
			{Name: membersColumn, Help: "Its words, with spaces between them. The name of an earlier class stands for all of its words."},
		},
	}
	codes = analysis.Sheet{
		Name: "codes", Title: "Codes", Hint: "Optional: give every word a pattern of 0s and 1s for the recurrent network. Otherwise each word has a unit of its own.",
		Columns: []analysis.Column{
			{Name: wordColumn, Help: "A word of the sentences, or a letter or sound that stands alone in them."},
			{Name: codeColumn, Help: "Its input and output units, as in 101001. All codes have one length."},
		},
	}
)

// Kind is the sentence corpus.
var Kind = &analysis.Kind{
	Kind: document.Sentences, Title: "Sentences", Manual: manual,
	About:  "Sentences to train and test models that predict the next word.",
	Sheets: []analysis.Sheet{Sentences, Patterns, classes, codes},
	Options: []analysis.Option{
		{Key: grammarOption, Label: "True grammar", Blank: "None", Help: "The grammar whose probabilities models should find. It also checks the sentences, and supplies word classes."},
		{Key: spellingOption, Label: "Capitals, punctuation", Help: "Whether “Dog,” and “dog” are one word. With a grammar, its own spelling decides.",
			Choices: []analysis.Choice{{Value: "ignored", Label: "Ignored"}, {Value: "kept", Label: "Kept"}}},
	},
	Recognise: recognise, Read: readFile, Check: check,
}

// All lists the package's analyses.
var All = []*analysis.Analysis{predict, nextWord, systematicity, surprisal, elman, representations, countWords, enumerate}

// Document returns a corpus of these training sentences.
func Document(name string, texts []string) *document.Document {
	return WithSentences(&document.Document{Name: name, Kind: document.Sentences}, texts)
}

// WithSentences returns a corpus with other sentences, and the same patterns and options.
func WithSentences(d *document.Document, texts []string) *document.Document {
	rows := make([][]string, len(texts))
	for i := range rows {
		rows[i] = texts[i : i+1 : i+1]
	}
	return d.WithTable(Sentences.Table(rows))
}

// WithSample is [WithSentences] for sentences of a grammar, which becomes the true one if the corpus has none.
func WithSample(d, grammar *document.Document, texts []string) *document.Document {
	return WithSentences(d, texts).WithOption(grammarOption, cmp.Or(d.Options[grammarOption], grammar.Name))
}

// Split sets a share of the sentences aside for testing, at random, and marks the rest for training.
func Split(d *document.Document, share float64, seed uint64) *document.Document {
	t := d.Table(Sentences.Name)
	if t.Column(useColumn) < 0 {
		t = t.SpliceColumns(len(t.Columns), len(t.Columns), useColumn)
	}
	var filled []int
	rows, sentence, use := t.Rows(), t.Column(sentenceColumn), t.Column(useColumn)
	for i, row := range rows {
		if document.At(row, sentence) != "" {
			filled = append(filled, i)
		}
	}
	for i, held := range holdOut(len(filled), share, seed) {
		value := trainingUse
		if held {
			value = testUse
		}
		rows[filled[i]] = document.Put(rows[filled[i]], use, value)
	}
	return d.WithTable(document.NewTable(t.Name, t.Columns, rows))
}

// holdOut chooses a share of n things, rounded up.
func holdOut(n int, share float64, seed uint64) []bool {
	held := make([]bool, n)
	for i, place := range rand.New(rand.NewPCG(seed, 0)).Perm(n) {
		held[i] = float64(place) < math.Ceil(share*float64(n)-1e-9)
	}
	return held
}

// recognise goes by a plain text opening with rows of spelled words. Lists of
// words whose sounds are parted by spaces have much shorter pieces.
func recognise(file formats.File) bool {
	const leastWords, wordsALine, lettersAWord = 30, 3, 3
	if file.Extension() != ".txt" {
		return false
	}
	text, _, err := table.Decode(file.Name, file.Data[:min(len(file.Data), 1<<13)])
	if err != nil || strings.ContainsAny(text, "\t→=") || strings.Contains(text, "->") {
		return false
	}
	words, spelled, letters := sentences.Split(text, true), 0, 0
	for _, w := range words {
		if !strings.ContainsFunc(w, func(r rune) bool { return unicode.IsDigit(r) || r == ',' || r == ';' }) {
			spelled, letters = spelled+1, letters+utf8.RuneCountInString(w)
		}
	}
	return spelled >= max(leastWords, wordsALine*len(tidy(strings.Split(text, "\n"))), len(words)*9/10) && letters >= lettersAWord*spelled
}

// readFile reads a text with a sentence a line, whose commas do not part columns, or running prose.
func readFile(files ...formats.File) (*analysis.Import, error) {
	file := files[0]
	if slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}, file.Extension()) {
		return nil, nil
	}
	text, _, err := table.Decode(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if first = strings.TrimSpace(first); strings.Contains(first, "\t") || strings.EqualFold(first, sentenceColumn) {
		return nil, nil
	}
	found := &analysis.Import{}
	lines := tidy(strings.Split(text, "\n"))
	if isProse(lines) {
		lines, found.Notes = proseSentences(text), []string{"The text was read as running prose, and cut into sentences at its punctuation."}
	}
	if len(lines) > document.MaxRows {
		return nil, (&table.Sheet{File: file.Name}).Errorf(-1, -1, "a corpus holds at most %d sentences; use a part of it", document.MaxRows)
	}
	found.Documents = append(found.Documents, Document(file.Stem(), lines))
	return found, nil
}

func tidy(lines []string) []string {
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// isProse reports whether sentences often end within lines. Short words are passed over, since “Mr.” ends none.
func isProse(lines []string) bool {
	boundary := regexp.MustCompile(`\p{Ll}{3}[.!?]["”’)]? ["“‘(]?\p{Lu}`)
	lines = lines[:min(len(lines), 500)]
	within, unfinished := 0, 0
	for _, line := range lines {
		within += len(boundary.FindAllStringIndex(line, 10))
		if last, _ := utf8.DecodeLastRuneInString(line); unicode.IsLetter(last) || last == ',' {
			unfinished++
		}
	}
	// Where lines are wrapped, long sentences leave few ends within them.
	return 4*within > len(lines) || 25*within > len(lines) && 2*unfinished > len(lines)
}

// proseSentences cuts each paragraph by Unicode's rules for sentence boundaries.
func proseSentences(text string) (all []string) {
	for _, paragraph := range regexp.MustCompile(`\n\s*\n`).Split(text, -1) {
		for rest, state := strings.ReplaceAll(paragraph, "\n", " "), -1; rest != ""; {
			var sentence string
			sentence, rest, state = uniseg.FirstSentenceInString(rest, state)
			all = append(all, sentence)
		}
	}
	return tidy(all)
}
