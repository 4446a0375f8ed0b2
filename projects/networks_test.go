package projects

import (
	"math"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/analysis/sweep"
)

func opensWith(t *testing.T, r *analysis.Result, words string) {
	t.Helper()
	if lead := r.Report.Lead().String(); !strings.Contains(lead, words) {
		t.Errorf("%q lacks %q", lead, words)
	}
}

func TestOneNeuronMakesGates(t *testing.T) {
	p := open(t, "neuron")
	m, problem := connectionist.ReadModel(p.DocumentNamed("One neuron"))
	if problem != nil || m.TruthTable().Gate(0) != "AND" {
		t.Fatal("the neuron does not start as AND", problem)
	}
	for gate, w := range map[string][2]float64{"OR": {1, -0.5}, "NOR": {-1, 0.5}} {
		m.Layers[0].Weights, m.Layers[0].Biases[0] = []float64{w[0], w[0]}, w[1]
		if got := m.TruthTable().Gate(0); got != gate {
			t.Errorf("%v makes %s", w, got)
		}
	}
	opensWith(t, run(t, p, "Hebb on AND"), "learned all 4 patterns in 1 pass")
	opensWith(t, run(t, p, "Perceptron on AND"), "learned all 4 patterns")
}

func TestXORNeedsHiddenUnits(t *testing.T) {
	p := open(t, "xor")
	opensWith(t, run(t, p, "Perceptron on XOR"), "not linearly separable")
	opensWith(t, run(t, p, "Hidden layer on XOR"), "learned all 4 patterns")
	opensWith(t, run(t, p, "Hidden layer on XOR", "hidden", "1"), "Try more hidden units")
	points := run(t, p, "How often it works").Data.(sweep.Summary).Points
	rate := func(i int) float64 { return points[i].Numbers["success rate"].Mean }
	if rate(0) != 0 || rate(1) < 0.6 || rate(1) == 1 || rate(3) != 1 {
		t.Errorf("1, 2 and 4 hidden units succeed at %g, %g and %g", rate(0), rate(1), rate(3))
	}
	if slow := run(t, p, "How often it works", "momentum", "0").Data.(sweep.Summary).Points; slow[3].Numbers["passes"].Mean < 2*points[3].Numbers["passes"].Mean {
		t.Error("learning is hardly slower without momentum")
	}
}

func TestTheWordNetworkPrefersWordlikeStrings(t *testing.T) {
	p := open(t, "nonwords")
	s := run(t, p, "Word or not?").Data.(connectionist.NonwordsResult).Scores
	if gauve, ugvae, okkly, offal := s[1].For, s[2].For, s[3].For, s[4].For; gauve < ugvae+0.4 || offal <= okkly {
		t.Errorf("the scores are %v", s)
	}
	points := run(t, p, "Learning rates").Data.(sweep.Summary).Points
	if safe, rash := points[1].Numbers["success rate"].Mean, points[3].Numbers["success rate"].Mean; safe != 1 || rash == 1 {
		t.Errorf("rates of 0.05 and 1 succeed at %g and %g", safe, rash)
	}
}

func TestWordsHelpLettersOnlyByFeedback(t *testing.T) {
	p := open(t, "word-superiority")
	with, without := run(t, p, "Reading a blot"), run(t, p, "Reading a blot", "feedback", "false")
	opensWith(t, with, "word is WORK")
	lead := func(r *analysis.Result, place int, a, b string) float64 {
		letters := r.Data.(connectionist.PerceiveResult).Letters[place]
		return letters[a] - letters[b]
	}
	if lead(with, 3, "k", "r") < 0.3 || lead(without, 3, "k", "r") != 0 {
		t.Error("K should beat R with feedback, and tie without")
	}
	if lead(run(t, p, "Hiding strokes"), 0, "f", "e") < 0.3 || lead(run(t, p, "Hiding strokes", "feedback", "false"), 0, "f", "e") != 0 {
		t.Error("only the word should settle F against E")
	}
	friends := run(t, p, "Reading a blot", "stimulus", "MAVE", "cycles", "10").Data.(connectionist.PerceiveResult).Words
	if min(friends["cave"], friends["have"], friends["make"]) <= 0 {
		t.Error("MAVE leaves CAVE, HAVE or MAKE inactive")
	}
	if own := run(t, p, "The experiments", "strings", "FEAP XEQJ", "items", "1").Data.(connectionist.SuperiorityResult).Strings; own[0].Accuracy < own[1].Accuracy+0.05 {
		t.Errorf("the pseudoword and the jumble have %v", own)
	}
	found := run(t, p, "The experiments").Data.(connectionist.SuperiorityResult)
	word, pseudoword, alone, mave := found.Contexts[0], found.Contexts[1], found.Contexts[3], found.Strings[3]
	if min(word.Accuracy, pseudoword.Accuracy, mave.Accuracy) < alone.Accuracy+0.03 || math.Abs(word.WithoutFeedback-alone.WithoutFeedback) > 1e-9 {
		t.Errorf("the accuracies are %v", found)
	}
}
