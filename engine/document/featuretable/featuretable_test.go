package featuretable

import (
	"reflect"
	"strings"
	"testing"

	"harmonium/engine/document"
	"harmonium/engine/phonology"
)

func TestACopyOfTheBuiltInTableReadsFormsAlike(t *testing.T) {
	ipa := phonology.IPA()
	copied, problems := Read(Document("Mine", ipa))
	if problems != nil || !reflect.DeepEqual(copied.Features, ipa.Features) || !reflect.DeepEqual(copied.Segments, ipa.Segments) {
		t.Fatalf("the copy differs: %v", problems)
	}
	const form = "k͡pa͡ɪt͡ʃʰCVšn̩"
	want, _ := ipa.Split(form)
	if got, err := copied.Split(form); err != nil || len(got) != 7 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func parse(text string) *document.Document {
	var rows [][]string
	for line := range strings.SplitSeq(text, "\n") {
		rows = append(rows, strings.Split(line, ","))
	}
	return &document.Document{Options: map[string]string{spelling: ipa}, Tables: []document.Table{document.NewTable(Sheet, rows[0], rows[1:])}}
}

const mistaken = "segment,voice,height,Voice\ng,+,1\nɡ,-,2\n,+\np,yes,2\ni,+,+"

func TestMistakesAreNamedAndTheRestIsKept(t *testing.T) {
	table, problems := Read(parse(mistaken))
	var places []string
	for _, p := range problems {
		places = append(places, p.Place())
	}
	const want = "row 2, column “segment”; row 3, column “segment”; column “Voice”; row 4, column “voice”; row 5, column “height”"
	if got := strings.Join(places, "; "); got != want || len(table.Segments) != 3 || !table.Features[1].Scale {
		t.Errorf("the problems are at %s, in %+v", got, table)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(mistaken)
	f.Add("segment,syll,cons,son,cont,nasal,front\nt,-,+,-,-,-,0\ns,-,+,-,+,-,0")
	f.Fuzz(func(t *testing.T, text string) {
		table, _ := Read(parse(text))
		_, _ = table.Split("t͡s" + text)
		if again, _ := Read(Document("", table)); len(again.Segments) != len(table.Segments) {
			t.Errorf("%d segments became %d", len(table.Segments), len(again.Segments))
		}
	})
}
