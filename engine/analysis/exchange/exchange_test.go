package exchange_test

import (
	"strings"
	"testing"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/project"
)

var (
	codas   = file("data/codas.txt", "\t\t\tNoCoda\tMax\n\t\t\tNoCoda\tMax\npat\tpat\t1\t1\t0\n\tpa\t3\t0\t1\n")
	priors  = file("priors.csv", "Constraint,Mu,Sigma\nNoCoda,7,0.001\nMax,2,0.001\n")
	aPriori = file("fixed.txt", "\tNoCoda\tMax\nNoCoda\t\t1\nMax\t\t\n")
)

func file(name, text string) formats.File { return formats.File{Name: name, Data: []byte(text)} }

func open(t *testing.T, files ...formats.File) *exchange.Opened {
	t.Helper()
	opened, err := exchange.Open(formats.Options{}, files...)
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func TestAnImportHasNoFileOfItsOwn(t *testing.T) {
	if o := open(t, aPriori, codas); o.Path != "" || o.Project.Title != "codas" || o.Project.Tableaux[0].Set.Size() != 2 {
		t.Errorf("got %+v", o)
	}
}

func TestPriorsBecomeASavedAnalysis(t *testing.T) {
	p := open(t, priors, codas).Project
	result, err := catalogue.Run(t.Context(), p, p.Analyses[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	if w := result.Grammars[0].Grammar.Weights; w[0] < 6.99 || w[0] > 7.01 || w[1] < 1.99 || w[1] > 2.01 {
		t.Errorf("tight priors of 7 and 2 gave the weights %v", w)
	}
}

func TestAProjectIsKnownByItsContent(t *testing.T) {
	saved := file("mailed.txt", "titel = 'slip'\n"+string(project.Encode(open(t, codas).Project)))
	o := open(t, aPriori, saved)
	if o.Path != saved.Name || len(o.Project.Tableaux[0].Set.Fixed) != 1 || !strings.Contains(o.Notes[0], "“titel”") {
		t.Errorf("got %+v", o)
	}
	if o := open(t, file("misnamed.harmonium", string(codas.Data))); o.Path != "" {
		t.Errorf("another tool’s file would be saved over: %+v", o)
	}
	if _, err := exchange.Open(formats.Options{}, file("p.harmonium", "[[tableaux]]\n")); err == nil || !strings.Contains(err.Error(), "format = 1") {
		t.Errorf("a project without its first line gave %v", err)
	}
}

func TestExportNamesCompanionsAfterTheFile(t *testing.T) {
	files, _, err := exchange.Export("out/v1.2.praat", "praat", open(t, codas).Project.Tableaux[0].Set, 0)
	if err != nil || len(files) != 2 || files[0].Name != "out/v1.2.praat" || files[1].Name != "out/v1.2.PairDistribution" {
		t.Fatalf("got %v, %v", files, err)
	}
	if again := open(t, files...).Project.Tableaux[0].Set; again.Inputs[0].Candidates[1].In(0).Frequency != 3 {
		t.Error("the frequencies did not come back")
	}
}
