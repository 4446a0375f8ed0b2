package assemble

import (
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestSettledCharactersNeedNoNormalising(t *testing.T) {
	for r := range rune(0x3000) {
		if s := string(r); IsSettled(r) && (!norm.NFC.IsNormalString(s) || !norm.NFC.PropertiesString(s).BoundaryBefore() || plainSpace(r) != r) {
			t.Errorf("%U is not settled", r)
		}
	}
}

func TestTextIsComposedAndOnOneLine(t *testing.T) {
	if got := Text("a\u0301\nʃ\u00a0b"); got != "á ʃ b" {
		t.Errorf("got %q", got)
	}
}
