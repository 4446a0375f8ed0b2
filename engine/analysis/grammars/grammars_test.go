package grammars

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"harmonium/engine/analysis"
	"harmonium/engine/formats"
	"harmonium/engine/grammar"
	"harmonium/engine/report"
)

func TestVerdicts(t *testing.T) {
	for _, c := range [][3]string{
		{starter, "Kim sleeps.", "it has one tree"},
		{starter, "the dog", "needs more words"},
		{starter, "dog sleeps", "no sentence begins with “dog”"},
		{starter, "Kim sleeps the dog", "“the” cannot follow “Kim sleeps”"},
		{starter, "Kim snores", "has no word “snores”"},
		{"S -> S S | a", "a a a a", "it has 5 trees"},
		{"S -> S S | a", strings.Repeat("a ", 40), "about 6.8e+20 trees"},
		{"S -> S | a", "a", "endlessly many"},
		{"S -> a S | ε", "", "it has one tree"},
	} {
		_, blocks, err := Trees(t.Context(), grammar.Read(c[0]), c[1], 3)
		if err != nil || !strings.Contains(string(blocks[0].(report.Lead)), c[2]) {
			t.Errorf("%q gives %v, %v", c[1], blocks, err)
		}
	}
}

func TestADerivationAppliesOneRuleAStep(t *testing.T) {
	var leads []string
	job := &analysis.Job{Context: t.Context(), Document: Kind.New()}
	job.Control = analysis.NewControl(0, func(p analysis.Progress) {
		leads = append(leads, strings.TrimPrefix(p.Report.Lead().String(), "Apply the rule "))
		job.Control.StepOnce()
	})
	job.Control.SetPaused(true)
	if _, err := trees.Run(job, analysis.Settings{"sentence": "a cat sleeps"}); err != nil || strings.Join(leads, " ") != "S → NP VP. NP → Det N. Det → a. N → cat. VP → sleeps." {
		t.Errorf("the steps are %v, %v", leads, err)
	}
}

func TestFiles(t *testing.T) {
	const rules = "# café\r\nS → NP VP\r\nNP -> 'Kim'\r\nVP -> 'sleeps'\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(rules)
	for _, data := range []string{rules, "\ufeff" + rules, wide} {
		file := formats.File{Name: "rules.txt", Data: []byte(data)}
		read, err := readFile(file)
		if !recognise(file) || err != nil || read.Documents[0].Text != strings.ReplaceAll(rules, "\r", "") {
			t.Errorf("%q was read as %+v, %v", data, read, err)
		}
	}
	for _, other := range []string{"the dog sleeps\n", "\t\tMax\tt -> d\n\t\tMax\tVoice\n/ta/\tta\t1\t\n\tda\t\t1\n", "go -> went\nsing -> sang\n"} {
		if recognise(formats.File{Name: "other.txt", Data: []byte(other)}) {
			t.Errorf("%q was taken for a grammar", other)
		}
	}
}

func TestAMistakeNamesItsPlace(t *testing.T) {
	if _, err := Of(Document("Mine", "S -> A\nA -> a [0.2] | b [0.2]")); err == nil || !strings.HasPrefix(err.Error(), "“Mine”, line 2, column 1: the probabilities of A sum to 0.4") {
		t.Errorf("got %v", err)
	}
}
