package wordlist

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/analysis"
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
	// This has its columns chosen like any table.
	"onset\trating\nK R\t1\n": nil,
}

func TestFilesWithoutHeadings(t *testing.T) {
	for text, want := range files {
		found, err := readFiles(formats.File{Name: "LearningData.txt", Data: []byte(text)})
		var got [][]string
		if found != nil {
			got = found.Documents[0].Table(Sheet.Name).Rows()
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v %s", text, err, diff)
		}
	}
}

func TestCompanions(t *testing.T) {
	found, err := readFiles(
		formats.File{Name: "TestingData.txt", Data: []byte("a p\t3\n")},
		formats.File{Name: "LearningData.txt", Data: []byte("p a\n")},
		formats.File{Name: "Features.txt", Data: []byte("\tsyllabic\thigh\tback\np\t-\t0\t0\na\t+\t-\t+\ni\t+\t+\t-\n")},
		formats.File{Name: "projections.txt", Data: []byte("Vowel\t+syllabic\thigh,back\t3\r\n")},
		formats.File{Name: "grammar.txt", Data: []byte("*[+high][-high]\t(tier=Vowel)\t2.5\r\n*[+back]\t(tier=default)\t1\r\n")},
	)
	if err != nil || len(found.Documents) != 3 {
		t.Fatal(found, err)
	}
	want := map[string]string{"features": "Features", "tiers": "Vowel: +syllabic: high,back: 3", "constraints": "*[+high][-high] (tier=Vowel) 2.5; *[+back] (tier=default) 1"}
	if diff := cmp.Diff(want, found.Documents[0].Options); diff != "" || found.Documents[0].Name != "LearningData" {
		t.Error(found.Documents[0].Name, diff)
	}
}

func TestASlipInATranscriptionIsNamed(t *testing.T) {
	for slip, rows := range map[string][][]string{
		"“?”": {{"bɪt"}, {"bæt"}, {"b?t"}, {"kæt"}, {"sɪt"}},
		"“Q”": {{"B IH T"}, {"B AE T"}, {"Q AE T"}, {"K AE T"}, {"S IH T"}},
	} {
		problems := check(t.Context(), analysis.Library{}, Document("Some", rows)).Problems
		if len(problems) != 1 || problems[0].Row != 2 || !strings.Contains(problems[0].Cause, slip) {
			t.Errorf("%s: %v", slip, problems)
		}
	}
	spelled := check(t.Context(), analysis.Library{}, Document("Some", [][]string{{"London", "2"}, {"cat"}, {"cat", "", "5"}}))
	if want := "3 words (2 different), with a total frequency of 4; 1 is rated."; spelled.Problems != nil || spelled.Sentence.String() != want {
		t.Errorf("%+v", spelled)
	}
}

func FuzzReadFile(f *testing.F) {
	for text := range files {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if found, _ := readFiles(formats.File{Name: "LearningData.txt", Data: data}, formats.File{Name: "other.txt", Data: data}); found != nil {
			if list, err := Read(found.Documents[0]); err == nil && len(list) == 0 {
				t.Error("an empty list passed")
			}
		}
	})
}

func TestLearningDataBringsItsOwnCompanions(t *testing.T) {
	in := func(names ...string) []string { return names }
	t.Chdir(t.TempDir())
	for _, path := range in("ShonaLearningData.txt", "ShonaFeatures.txt", "shonatestingdata.txt", "ShonaGrammar.txt", "PolishFeatures.txt") {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := Beside(in("ShonaLearningData.txt")); !slices.Equal(got, in("ShonaLearningData.txt", "ShonaFeatures.txt", "shonatestingdata.txt")) {
		t.Errorf("the files are %q", got)
	}
	if got := Beside(in("ShonaFeatures.txt")); len(got) != 1 {
		t.Errorf("features bring %q", got)
	}
}
