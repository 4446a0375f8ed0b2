package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/grammar"
	"harmonium/engine/sentences"
)

// content is what a corpus's tables mean. Rows with a mistake are left out, and listed as problems.
type content struct {
	document   *document.Document
	vocabulary *sentences.Vocabulary
	// grammar and truth are nil for a corpus without a grammar.
	grammar *grammar.Grammar
	truth   *sentences.Exact

	training, test []sentences.Sentence
	// trainingRows and testRows say where those stand in their table.
	trainingRows, testRows []int
	classes                sentences.Classes
	patterns               []pattern
	// codes has each coded word's units, by its spelling.
	codes    map[string][]float64
	problems []*document.Problem
}

// pattern is a row of the test patterns.
type pattern struct {
	sentences.Pattern
	test, kind string
	// places are as they were typed.
	places []string
	row    int
}

// read reads a corpus with the grammar of that name, or else its own.
func read(ctx context.Context, lib analysis.Library, d *document.Document, name analysis.Ref) (*content, error) {
	c := &content{document: d, vocabulary: sentences.NewVocabulary(), classes: sentences.Classes{}}
	name = cmp.Or(name, analysis.Ref(d.Options[grammarOption]))
	g, err := openGrammar(lib, name)
	if err != nil {
		return nil, err
	}
	if g != nil {
		c.grammar, c.classes = g, sentences.ClassesOf(g)
		if c.truth, err = sentences.NewExact(ctx, g, c.vocabulary); err != nil {
			return nil, fmt.Errorf("“%s”, %w", name, err)
		}
	}
	c.readSentences(ctx)
	c.readClasses()
	c.readPatterns()
	c.readCodes()
	return c, ctx.Err()
}

// openGrammar returns nil for a blank name.
func openGrammar(lib analysis.Library, name analysis.Ref) (*grammar.Grammar, error) {
	d, err := lib.Open(name, document.Grammar)
	if d == nil {
		return nil, err
	}
	return grammars.Of(d)
}

func (c *content) complain(sheet analysis.Sheet, row int, column string, err error) {
	if t := c.document.Table(sheet.Name); len(c.problems) < document.MostProblems {
		c.problems = append(c.problems, c.document.Problemf(t, row, t.Column(column), "%v", err))
	}
}

// split turns typed text into words.
func (c *content) split(text string) ([]string, error) {
	words := sentences.Split(text, c.grammar == nil && c.document.Options[spellingOption] != "kept")
	if len(words) > sentences.MaxWords {
		return nil, fmt.Errorf("the sentence has %d words, and the limit is %d; cut it into shorter ones", len(words), sentences.MaxWords)
	}
	if c.grammar == nil || !slices.ContainsFunc(words, func(w string) bool { _, known := c.grammar.Word(w); return !known }) {
		return words, nil
	}
	symbols, err := c.grammar.Split(text)
	return c.grammar.Spell(symbols), err
}

// known is split for text that may have only words of the vocabulary.
func (c *content) known(text string) ([]string, error) {
	words, err := c.split(text)
	for _, w := range words {
		if _, found := c.vocabulary.Find(w); !found {
			return nil, fmt.Errorf("the corpus has no word “%s”; check its spelling, or add it", w)
		}
	}
	return words, err
}

func (c *content) readSentences(ctx context.Context) {
	t, tokens := c.document.Table(Sentences.Name), 0
	sentence, use := t.Column(sentenceColumn), t.Column(useColumn)
	for i, row := range t.Filled() {
		if ctx.Err() != nil {
			return
		}
		words, err := c.split(document.At(row, sentence))
		if tokens += len(words); tokens > sentences.MaxTokens {
			c.complain(Sentences, i, sentenceColumn, fmt.Errorf("the corpus passes the limit of %d million words here; delete the rest", sentences.MaxTokens/1_000_000))
			return
		}
		switch value := strings.ToLower(document.At(row, use)); {
		case err != nil:
			c.complain(Sentences, i, sentenceColumn, err)
		case len(words) == 0:
		case value == "" || strings.HasPrefix(value, "train"):
			c.training, c.trainingRows = append(c.training, c.vocabulary.Add(words)), append(c.trainingRows, i)
		case strings.HasPrefix(value, testUse):
			c.test, c.testRows = append(c.test, c.vocabulary.Add(words)), append(c.testRows, i)
		default:
			c.complain(Sentences, i, useColumn, fmt.Errorf("“%s” must be training or test", document.At(row, use)))
		}
	}
}

func (c *content) readClasses() {
	t := c.document.Table(classes.Name)
	for i, row := range t.Filled() {
		name := sentences.Split(document.At(row, t.Column(classColumn)), false)
		members, err := c.classes.Members(strings.Fields(strings.ReplaceAll(document.At(row, t.Column(membersColumn)), ", ", " ")), c.split)
		switch {
		case len(name) != 1:
			c.complain(classes, i, classColumn, errors.New("give the class a name of one word, such as Verb"))
		case c.classes[name[0]] != nil:
			c.complain(classes, i, classColumn, fmt.Errorf("there is already a class called %s, above or in the grammar; choose another name", name[0]))
		case members == nil:
			c.complain(classes, i, membersColumn, cmp.Or(err, errors.New("list the class’s words, with spaces between them")))
		default:
			c.vocabulary.Add(members)
			c.classes[name[0]] = members
		}
	}
}

func (c *content) readPatterns() {
	t, tokens := c.document.Table(Patterns.Name), 0.0
	for i, row := range t.Filled() {
		text := document.At(row, t.Column(patternColumn))
		p, err := c.classes.Pattern(text, func(name string) ([]string, error) {
			words, err := c.known(name)
			if err != nil {
				err = fmt.Errorf("“%s” is neither a word class nor a word of the corpus or its grammar; check its spelling, or define it under Word classes", name)
			}
			return words, err
		})
		switch tokens += p.Count() * float64(len(p)); {
		case p == nil:
			c.complain(Patterns, i, patternColumn, cmp.Or(err, errors.New("write a pattern of word classes and words, such as Noun Verb Noun")))
		case tokens > sentences.MaxTokens:
			c.complain(Patterns, i, patternColumn, fmt.Errorf("the patterns pass the limit of %d million words here; use fewer or smaller ones", sentences.MaxTokens/1_000_000))
		default:
			test, kind := document.At(row, t.Column(testColumn)), document.At(row, t.Column(typeColumn))
			c.patterns = append(c.patterns, pattern{p, cmp.Or(test, "Test"), cmp.Or(kind, text), strings.Fields(text), i})
		}
	}
}

func (c *content) readCodes() {
	t, width := c.document.Table(codes.Name), 0
	c.codes = map[string][]float64{}
	for i, row := range t.Filled() {
		word, err := c.split(document.At(row, t.Column(wordColumn)))
		bits := strings.Join(strings.Fields(document.At(row, t.Column(codeColumn))), "")
		switch {
		case len(word) != 1:
			c.complain(codes, i, wordColumn, cmp.Or(err, errors.New("give one word here")))
		case c.codes[word[0]] != nil:
			c.complain(codes, i, wordColumn, fmt.Errorf("“%s” already has a code; remove one of the two", word[0]))
		case bits == "" || strings.Trim(bits, "01") != "":
			c.complain(codes, i, codeColumn, errors.New("write the code in 0s and 1s, as in 101001"))
		case width > 0 && len(bits) != width:
			c.complain(codes, i, codeColumn, fmt.Errorf("this code has %d digits, and those above have %d; give all codes one length", len(bits), width))
		default:
			width = len(bits)
			for _, bit := range bits {
				c.codes[word[0]] = append(c.codes[word[0]], float64(bit-'0'))
			}
		}
	}
}

// coded lists the codes by word, or is nil if there are none. The end of a sentence has all its units off.
func (c *content) coded() ([][]float64, error) {
	if len(c.codes) == 0 {
		return nil, nil
	}
	all := make([][]float64, c.vocabulary.Len())
	for w := 1; w < len(all); w++ {
		if all[w] = c.codes[c.vocabulary.Spellings[w]]; all[w] == nil {
			return nil, fmt.Errorf("“%s” has no code; give it one under Codes, or remove all the codes", c.vocabulary.Spellings[w])
		}
		all[sentences.End] = make([]float64, len(all[w]))
	}
	return all, nil
}
