package wordlist

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/formats"
)

func TestRead(t *testing.T) {
	list, err := Read(Document("Some", [][]string{{"cat", "3"}, {}, {"dog", "", "4.5", "a pet"}, {"cat", "2"}}))
	want := List{{Word: "cat", Frequency: 5}, {Word: "dog", Note: "a pet", Frequency: 1, Rating: 4.5, Rated: true, Row: 2}}
	if diff := cmp.Diff(want, list.Distinct()); err != nil || len(list) != 3 || diff != "" {
		t.Error(err, len(list), diff)
	}
	for cause, rows := range map[string][][]string{
		"no words yet":              nil,
		"row 2, column “Word”":      {{"a"}, {"", "2"}},
		"row 1, column “Frequency”": {{"a", "-1"}},
		"row 1, column “Rating”":    {{"a", "1", "good"}},
	} {
		if _, err := Read(Document("Some", rows)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestBundles(t *testing.T) {
	for _, b := range Kind.Bundles {
		if list, err := Read(b.Load()); err != nil || len(list.Distinct()) < 5000 {
			t.Errorf("%s has %d words: %v", b.ID, len(list), err)
		}
	}
}

var files = map[string][][]string{
	"B L\r\nB L\r\n\r\nK\r\n":        {{"B L"}, {"B L"}, {"K"}},
	"B L\tattested\nB W\tmarginal\n": {{"B L", "", "", "attested"}, {"B W", "", "", "marginal"}},
	"K,2764\nS T,5.5\n":              {{"K", "2764"}, {"S T", "5.5"}},
	"K;2,5\nN;3\n":                   {{"K", "2.5"}, {"N", "3"}},
	// These have their columns chosen like any table.
	"onset\trating\nK R\t1\n": nil,
	"lemma,hits\ncat,1\n":     nil,
	"1,cat\n2,dog\n":          nil,
}

func TestFilesWithoutHeadings(t *testing.T) {
	for text, want := range files {
		found, err := readFile(formats.File{Name: "data.txt", Data: []byte(text)})
		var got [][]string
		if found != nil {
			got = found.Documents[0].Table(Sheet.Name).Rows()
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v %s", text, err, diff)
		}
	}
}

func FuzzReadFile(f *testing.F) {
	for text := range files {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if found, _ := readFile(formats.File{Name: "data.txt", Data: data}); found != nil {
			if list, err := Read(found.Documents[0]); err == nil && len(list) == 0 {
				t.Error("an empty list passed")
			}
		}
	})
}
