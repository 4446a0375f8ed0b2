package shell

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/corpus"
	"harmonium/engine/analysis/grammars"
)

func TestACorpusIsSampledSplitAndTested(t *testing.T) {
	u := newUser(t)
	u.addDocument(grammars.Document("Pets", "S -> Noun Verb [0.999999] | Noun Verb Noun\nNoun -> dogs | cats\nVerb -> see | chase"))
	u.addDocument(corpus.Document("Corpus", nil).WithOption("grammar", "Pets"))
	u.chooseIn("Sample from a grammar", "From “Pets”…")
	u.types("200\n")
	u.sees("200 training sentences, with 400 words (4 different).")

	u.press("Split…")
	u.types("150\n")
	u.sees("Give a percentage from 0 to 100")
	u.keys(fyne.KeyBackspace, fyne.KeyReturn)
	u.sees("170 training sentences and 30 test sentences")

	u.choose("Show: Test patterns")
	u.types("Noun Verb Noun\n")
	u.keys(fyne.KeyUp)
	u.sees("It stands for 8 new sentences, such as “dogs see dogs”")

	u.choose("Show: Sentences")
	if u.settle(); strings.Contains(u.screen(), "It stands for") {
		t.Error("the pattern’s card outlasts its tab")
	}

	u.press("Count words")
	u.sees("Browse 4 words")
}

func TestPastedSentencesKeepTheirCommas(t *testing.T) {
	u := newUser(t)
	u.addDocument(corpus.Document("Corpus", nil))
	u.pastes("Yes, dogs bark.\n\"No,\" she said.\n")
	u.settle()
	if table := u.shown().Tables[0]; table.Cell(0, 0) != "Yes, dogs bark." || table.Cell(1, 0) != `"No," she said.` {
		t.Errorf("%q", table.Rows())
	}
}
