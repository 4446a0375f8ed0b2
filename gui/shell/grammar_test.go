package shell

import (
	"testing"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
)

func TestWritingAGrammarWithAMistake(t *testing.T) {
	u := newUser(t)
	u.addDocument(grammars.Document("Mine", ""))
	u.types("S -> NP 'sl\\Eps'")
	u.sees("NP has no rule")
	u.keys(fyne.KeyReturn)
	u.pastes("NP -> 'Kim' [0.9]\r\n")
	u.sees("the probabilities of NP sum to 0.9")
	u.choose("Go to the next mistake")
	u.keys(fyne.KeyEnd, fyne.KeyLeft)
	u.shifted(fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft)
	u.types("1")
	u.sees("Kim slɛps")
	if got := u.shown().Text; got != "S -> NP 'slɛps'\nNP -> 'Kim' [1]\n" {
		t.Fatalf("the rules are %q", got)
	}

	u.press("Kim slɛps")
	u.sees("Grammatical: it has one tree.")
	u.choose("Try a sentence")
	u.types(" Kim")
	u.sees("“Kim” cannot follow “Kim slɛps”")
	for u.shown().Text != "" {
		u.choose("Undo")
	}
	u.sees("Write a rule on the left")
}

func TestSamplingACorpus(t *testing.T) {
	u := newUser(t)
	u.addDocument(grammars.Kind.New())
	u.press("Sample a corpus…")
	u.types("0")
	u.keys(fyne.KeyReturn)
	u.sees("whole number from 1")
	u.keys(fyne.KeyBackspace)
	u.types("25")
	u.keys(fyne.KeyReturn)
	u.settle()
	if d := u.shown(); d.Kind != document.Sentences || d.Tables[0].Len() != 25 {
		t.Errorf("the document on show is %+v", d)
	}
}
