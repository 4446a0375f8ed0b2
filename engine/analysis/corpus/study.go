package corpus

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

// reading says how models read a corpus.
type reading struct {
	Grammar    analysis.Ref `name:"grammar" label:"True grammar" kind:"grammar" blank:"The corpus’s own" rare:"" help:"Another grammar to take the true probabilities from."`
	Vocabulary int          `name:"vocabulary" label:"Most different words" default:"2000" min:"1" max:"1e6" rare:"" help:"In a corpus with no grammar, rarer words all count as one, so that networks stay quick."`
}

// rareSpelling has a space in it, so that it is no word of any text.
const rareSpelling = "(rare word)"

// study is a corpus that is ready for models. It does not change, so runs share it.
type study struct {
	*content
	// whole has every word, and narrow gives each one's place in the models' smaller vocabulary. It is nil if that is the same.
	whole  *content
	narrow []sentences.Word
	// key tells it from the other studies of its document.
	key studyKey
}

type studyKey struct {
	reading
	// holdOut sets some sentences aside if the corpus has no tests.
	holdOut bool
}

func begin(job *analysis.Job, key studyKey) (*study, error) {
	return analysis.Remember(job, key, func() (*study, error) {
		c, err := readWhole(job, key.Grammar)
		if err != nil {
			return nil, err
		}
		key.holdOut = key.holdOut && c.setAside(job.Seed)
		if c.training == nil {
			return nil, errNoSentences
		}
		s := &study{content: c, whole: c, key: key}
		if c.grammar == nil && len(c.codes) == 0 && c.vocabulary.Len()-1 > key.Vocabulary {
			s.keepCommonest(key.Vocabulary)
		}
		return s, nil
	})
}

// setAside takes some training sentences for testing if there are no tests, and reports whether it did.
func (c *content) setAside(seed uint64) bool {
	const share = 0.1
	if c.test != nil || c.patterns != nil || len(c.training) < 2 {
		return false
	}
	all, rows := c.training, c.trainingRows
	c.training, c.trainingRows = nil, nil
	for i, held := range holdOut(len(all), share, seed) {
		if held {
			c.test, c.testRows = append(c.test, all[i]), append(c.testRows, rows[i])
		} else {
			c.training, c.trainingRows = append(c.training, all[i]), append(c.trainingRows, rows[i])
		}
	}
	return true
}

func (c *content) asideNote() report.Note {
	return report.Note(styled.Sprintf("The corpus marks no sentences for testing, so %s of them were set aside at random.", styled.Integer(len(c.test))))
}

func (s *study) keepCommonest(most int) {
	common, narrowed := s.counts(s.training).words, *s.whole
	common = common[:min(len(common), most)]
	narrowed.vocabulary = sentences.NewVocabulary(s.vocabulary.Spell(common)...)
	s.narrow = slices.Repeat(narrowed.vocabulary.Add([]string{rareSpelling}), s.vocabulary.Len())
	s.narrow[sentences.End] = sentences.End
	for i, w := range common {
		s.narrow[w] = sentences.Word(i + 1)
	}
	narrowed.training = s.narrowed(s.training)
	s.content = &narrowed
}

// narrowed puts sentences of the whole vocabulary into the models'.
func (s *study) narrowed(text []sentences.Sentence) []sentences.Sentence {
	if s.narrow == nil {
		return text
	}
	all := make([]sentences.Sentence, len(text))
	for k, sentence := range text {
		all[k] = make(sentences.Sentence, len(sentence))
		for i, w := range sentence {
			all[k][i] = s.narrow[w]
		}
	}
	return all
}

// typed reads words that the user tries. It returns them as typed, and as a tree for the models.
func (s *study) typed(text string) (sentences.Sentence, *sentences.Tree, error) {
	words, err := s.whole.known(text)
	if err != nil {
		return nil, nil, err
	}
	sentence := s.whole.vocabulary.Add(words)
	return sentence, sentences.NewTree(s.narrowed([]sentences.Sentence{sentence})), nil
}

// notes say how the corpus was changed for the models.
func (s *study) notes() (notes []report.Block) {
	if s.key.holdOut {
		notes = append(notes, s.asideNote())
	}
	if s.narrow != nil {
		notes = append(notes, report.Note(styled.Sprintf("The models know the commonest %s. The other %s all count as %s.",
			styled.Count(s.vocabulary.Len()-2, "word"), styled.Integer(s.whole.vocabulary.Len()-s.vocabulary.Len()+1), rareSpelling)))
	}
	return notes
}

// Sample draws sentences from a grammar.
func Sample(ctx context.Context, d *document.Document, n int, seed uint64) ([]string, error) {
	v := sentences.NewVocabulary()
	drawn, err := sample(ctx, d, v, n, seed)
	texts := make([]string, len(drawn))
	for i, s := range drawn {
		texts[i] = v.Text(s)
	}
	return texts, err
}

// sample adds all the grammar's words to the vocabulary, drawn or not.
func sample(ctx context.Context, d *document.Document, v *sentences.Vocabulary, n int, seed uint64) ([]sentences.Sentence, error) {
	g, err := grammars.Of(d)
	if err != nil {
		return nil, err
	}
	v.Add(g.Words())
	drawn, err := sentences.Sample(ctx, g, v, n, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return nil, fmt.Errorf("“%s”, %w", d.Name, err)
	}
	return drawn, nil
}
