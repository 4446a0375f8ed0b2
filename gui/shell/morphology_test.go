package shell

import (
	"testing"

	"harmonium/assets/words"
)

func TestPastedPairsGiveAWugTest(t *testing.T) {
	u, text := newUser(t), "Present\tPast\n"
	for _, v := range words.Verbs()[:200] {
		text += v.BaseSpelling + "\t" + v.PastSpelling + "\n"
	}
	clipboard().SetContent(text)
	u.pasteAsProject()
	u.sees("200 pairs, read as plain letters")
	u.press("Wug test")
	u.sees("type a made-up word")
	u.types("blick")
	u.sees("The best form of blick is blicked")
}
