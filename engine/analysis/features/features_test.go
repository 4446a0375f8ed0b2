package features

import (
	"os"
	"slices"
	"testing"

	"harmonium/engine/formats"
	"harmonium/engine/formats/featurefile"
	"harmonium/engine/phonology"
	"harmonium/engine/reference"
)

func checkImport(t *testing.T, file formats.File) {
	t.Helper()
	want, _, err := featurefile.Read(file.Name, file.Data)
	if err != nil || !Kind.Recognise(file) {
		t.Fatalf("%s is not recognised: %v", file.Name, err)
	}
	imported, _ := Kind.Read(file)
	got, err := Of(imported.Documents[0])
	if err != nil {
		t.Fatalf("%s: %v", file.Name, err)
	}
	if !slices.EqualFunc(got.Segments, want.Segments, func(a, b phonology.Segment) bool { return a.Symbol == b.Symbol && slices.Equal(a.Values, b.Values) }) {
		t.Errorf("%s changed on its way into a document", file.Name)
	}
}

func TestAFeatureMayBeCalledSegment(t *testing.T) {
	checkImport(t, formats.File{Name: "f.csv", Data: []byte("symbol,segment,voice\np,+,-\nb,+,+\n")})
}

func TestPublishedTablesKeepTheirValues(t *testing.T) {
	for _, name := range []string{
		"features/hayes_features.csv", "features/hayes_features.tsv", "ah2003/CELEXFull.fea", "ah2003/CELEXFull_unicode.fea", "sigmorphon2021/eng.ftr",
		"sigmorphon2021/nld.ftr", "phonotactics/PolishFeatures.txt", "phonotactics/wargamay_Features.txt", "phonotactics/EnglishFeatures.txt",
	} {
		data, err := os.ReadFile(reference.Path(t, "words/"+name))
		if err != nil {
			t.Fatal(err)
		}
		checkImport(t, formats.File{Name: name, Data: data})
	}
}
