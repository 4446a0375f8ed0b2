package formats_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/formats"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
)

const (
	aPriori = "|NC|Max\nNC\nMax|1\n"
	pairs   = "\"ooTextFile\"\n\"PairDistribution\"\n3 pairs\n\"k\\a'b\" \"káb\" 30\n\"káb\" \"ká\" 10\n\"káb\" \"káb\" 5\n"
	paired  = "NoCoda Max /káb/ ☞káb×35[1 0] ká×10[0 1] /babk/ babk[2 0] ba[0 2]"
)

func TestCompanionsComeInAnyOrder(t *testing.T) {
	reading := read(t, formats.Options{}, file(pairs), file("Constraint,Mu,Sigma\nMax,2,10\n"), file(clean), file(aPriori))
	checkOutline(t, reading.Set, paired)
	if diff := cmp.Diff([]ot.Domination{{Higher: 1, Lower: 0}}, reading.Set.Fixed); diff != "" {
		t.Error(diff)
	}
	if want := (formats.Priors{Mu: "0; Max=2", Sigma: "100; Max=10"}); *reading.Priors != want {
		t.Errorf("got %+v, want %+v", *reading.Priors, want)
	}
}

func TestAttachChangesOneLanguageOfACopy(t *testing.T) {
	set := read(t, formats.Options{}, file(clean)).Set.Edit(func(d *tableau.Draft) { d.CopyLanguage(0, "second") })
	reading, err := formats.Attach(set, 1, formats.Options{}, file(pairs))
	if err != nil {
		t.Fatal(err)
	}
	first := func(d *tableau.Draft) { d.DeleteLanguage(0) }
	checkOutline(t, reading.Set, cleanly)
	checkOutline(t, reading.Set.Edit(first), paired)
	checkOutline(t, set.Edit(first), cleanly)
	if _, err := formats.Attach(set, 0, formats.Options{}, file(clean)); err == nil {
		t.Error("tableaux were taken as a companion")
	}
}

func TestACompanionAloneSaysWhatItIs(t *testing.T) {
	for text, want := range map[string]formats.Companion{pairs: formats.PairDistribution, aPriori: formats.APrioriRankings, "Max|0|50\n": formats.PriorTable} {
		_, err := formats.Read(formats.Options{}, file(text))
		if alone, ok := errors.AsType[*formats.CompanionError](err); !ok || alone.Kind != want {
			t.Errorf("got %v, want a %s", err, want)
		}
	}
}

func TestPriorSpread(t *testing.T) {
	headerless := file("NC|0|50\nMax|0|50\n")
	_, err := formats.Read(formats.Options{}, file(clean), headerless)
	if _, ok := errors.AsType[*formats.SpreadDoubt](err); !ok {
		t.Errorf("got %v, want a question", err)
	}
	for spread, want := range map[formats.Spread]string{formats.Deviation: "50", formats.Variance: "5"} {
		if got := read(t, formats.Options{Spread: spread}, file(clean), headerless).Priors.Sigma; got != want {
			t.Errorf("%s: σ is %s, want %s", spread, got, want)
		}
	}
	reading := read(t, formats.Options{}, file(clean), file("name|mu|sigma^2\nC1|0|8\nC2|0|18\n"))
	checkNote(t, reading.Notes, "taken in order")
	if got := reading.Priors.Sigma; got != "2; Max=3" {
		t.Errorf("σ is %s", got)
	}
}

func TestCompanionFaults(t *testing.T) {
	for text, want := range map[string]string{
		"|NC|Max\nNC||1\nMax|1\n":                    "above itself",
		"|NC|Mux\nNC||1\nMax\n":                      "row 1, column 3 (C): the tableaux have no constraint “Mux”",
		"|NC|Max\nNC||0\nMax\n":                      "row 2, column 3 (C): 0 means a ranking to some",
		"|NC|Dep\nNC||1\nDep\n":                      "row 3, column 1 (A): the tableaux have no constraint “Dep”",
		"Constraint,Mu,Sigma\nMax,0,0\n":             "row 2, column 3 (C): the spread of a prior must be above 0",
		"Constraint,Mu,Sigma\nMax,0,1\nDep,0,1\n":    "no constraint “Dep”",
		"Constraint,Mu,Sigma\nMax,0,1\nMax,0,2\n":    "listed twice",
		strings.Replace(pairs, `"ká"`, `"ki"`, 1):    "line 5: the input “káb” has no candidate “ki”",
		strings.Replace(pairs, `k\a'b`, "kib", 1):    "line 4: the tableaux have no input “kib”",
		strings.Replace(pairs, "3 pairs", "2", 1):    "line 6: there is more here",
		strings.Replace(pairs, " 10\n", " -10\n", 1): "line 5: the weight -10 is negative",
		clean: "open one at a time",
	} {
		if _, err := formats.Read(formats.Options{}, file(clean), file(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
