package featurefile

import (
	"os"
	"strings"
	"testing"

	"harmonium/engine/formats/table"
	"harmonium/engine/phonology"
	"harmonium/engine/reference"
)

func members(t *testing.T, features *phonology.Table, class string) string {
	t.Helper()
	c, err := features.ParseClass(class)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(features.Symbols(features.Members(c)), " ")
}

var layouts = map[string]string{
	"UCLA":     "\tvoice\tnasal\r\np\t-\t0\r\nb\t+\t-\r\nm\t+\t+\r\n",
	"CSV":      "\ufeffipa,voice,nasal,comment\np,−,,a stop\n\nb,+,−,\nm,+,+,\nm,+,+,\n",
	"fea":      "ASCII\tSeg.\tvoicing\tnasality\r\t\tvoice\tnas\r112\tp\t0\t-1\r98\tb\t1\t0\r109\tm\t1\t1",
	"ftr":      "\tvoice\tnasal\nϵ\t0\t0\n⋊\t0\t0\np\t-\t0\nb\t+\t-\nm\t+\t+\n",
	"turned":   "My sounds\n;p;b;m\nvoice;-;+;+\nnasal;0;-;+\n",
	"numbered": "segment,voice,nasal\np,-1,0\nb,1,-1\nm,1,1\n",
}

func TestLayouts(t *testing.T) {
	for name, text := range layouts {
		features, _, err := Read(name, []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got := members(t, features, "[]") + "|" + members(t, features, "+voice -nas") + "|" + members(t, features, "0nas"); got != "p b m|b|p" {
			t.Errorf("%s: got %s", name, got)
		}
		if sheets, _ := table.Read(name, []byte(text)); Recognise(sheets[0]) == (name == "numbered") {
			t.Errorf("%s is wrongly recognised", name)
		}
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		",voice\np,-\nb,yes\n": "row 3, column 2", ",voice\ng,+\nɡ,-\n": "row 3, column 1", ",voice,Voice\np,-,-\n": "row 1, column 3", "": "empty", "p\nb\n": "no values",
	} {
		if _, _, err := Read("f.csv", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestPublishedTables(t *testing.T) {
	for _, c := range []struct{ file, class, want string }{
		{"ah2003/CELEXFull.fea", "sonority = 2", "N m n"},
		{"ah2003/CELEXFull_unicode.fea", "[sonor = 0, +voice]", "b d g J"},
		{"hungarian/CELEXHungarian_m.fea.txt", "son = 3", "l r"},
		{"sigmorphon2021/eng.ftr", "+nasal", "ŋ n m"},
		{"sigmorphon2021/nld.ftr", "+long +high", "uː yː iː"},
		{"phonotactics/EnglishFeatures.txt", "+nasal", "M N NG"},
		{"phonotactics/PolishFeatures.txt", "+lateral", "l"},
		{"phonotactics/wargamay_Features.txt", "+lateral", "l"},
		{"features/hayes_features.csv", "+nasal +labial -labiodental", "m"},
		{"features/hayes_features.tsv", "+nasal +labial -labiodental -syll +voice -long", "m"},
	} {
		data, err := os.ReadFile(reference.Path(t, "words/"+c.file))
		if err != nil {
			t.Fatal(err)
		}
		features, _, err := Read(c.file, data)
		if err != nil {
			t.Error(err)
		} else if got := members(t, features, c.class); got != c.want {
			t.Errorf("%s: %s is %s, want %s", c.file, c.class, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range layouts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if features, _, err := Read("f", []byte(text)); err == nil && len(features.Segments) == 0 {
			t.Error("an empty table was read")
		}
	})
}
