package shell

import (
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

func TestEveryAnalysisRunsAndItsGrammarApplies(t *testing.T) {
	for _, a := range catalogue.All() {
		t.Run(a.Name, func(t *testing.T) {
			u := newUser(t)
			u.press("Nasal place assimilation")
			u.chooseIn(a.Group, a.Title)
			if a.Pace > 0 {
				u.press("To the end")
			}
			u.sees(a.Question)
			u.settle()
			if strings.Contains(u.screen(), "a fault in Harmonium") {
				t.Fatal(u.screen())
			}
			if u.paint(); a.Reads != analysis.Tableaux || a.Group == "Candidates" || a.Name == "check" {
				return
			}
			u.press("Keep as a new language")
			if n := len(u.set().Languages); n != 2 || u.grid().Options.Language != 1 {
				t.Fatalf("there are %d languages, and number %d is on show", n, u.grid().Options.Language)
			}
			u.sees("all 3 inputs come out right")
		})
	}
}

func TestAQuickResultFollowsTheData(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Factorial typology")
	u.sees("3 languages")
	u.press("Tableaux")
	u.keys(down)
	u.choose("Delete")
	u.press("Factorial typology")
	u.sees("2 languages")
}

func TestTypologyIsFilteredAndALanguageKept(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.sees("3 languages")
	u.press("Browse…")
	u.settle()
	u.press("Browse 3 languages")
	all[*notation.Field](u)[0].Compose(func(b *notation.Buffer) { b.Insert("pati") })
	u.sees("1 of 3 languages")
	u.settle()
	u.press("Keep as a new language")
	if !strings.Contains(u.tableaux(), "☞pati") {
		t.Errorf("got\n%s", u.tableaux())
	}
}

func TestALearnerIsSteppedAndStoppedAndGoesStale(t *testing.T) {
	u := newUser(t)
	u.press("Final devoicing")
	u.choose("Learn a ranking step by step")
	u.press("Reset")
	u.sees("▶ Play")
	u.sees("The learner hears /bɛd/")
	u.press("Step")
	u.sees("The learner hears /bɛd-ən/")
	u.press("Stop")
	u.sees("Stopped before the end")
	u.press("Tableaux")
	u.types("x\n")
	u.press("Learn a ranking step by step")
	u.sees("The tableaux have changed since this ran")
}

func TestSettingsAreCheckedSavedAndUndone(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Fit MaxEnt weights")
	u.settle()
	sigma := all[*ui.Entry](u)[1]
	sigma.SetText("-3")
	u.sees("too small")
	sigma.SetText("2; Max=0.5")
	u.sees("2; Max=0.5")
	u.choose("Undo")
	if u.settle(); sigma.Text != "100" {
		t.Errorf("after undoing, sigma is %q", sigma.Text)
	}
}

func TestAPriorFollowsItsConstraint(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Fit MaxEnt weights")
	all[*ui.Entry](u)[0].SetText("0; Max=2.5; Dep=1")
	u.press("Constraints")
	name := all[*notation.Field](u)[2]
	name.Compose(func(b *notation.Buffer) { b.SelectAll(); b.Insert("") })
	name.Compose(func(b *notation.Buffer) { b.Insert("Parse") })
	all[*ui.Table](u)[0].Choose(2)
	u.press("Delete")
	if got := u.desk.History.Current().Analyses[0].Settings["mu"]; got != "0; Parse=2.5" {
		t.Errorf("the prior is %q", got)
	}
}

func TestApplyingAGrammarDoesNotOutdateItsRun(t *testing.T) {
	u := newUser(t)
	u.openCodas()
	u.choose("Learn gradually")
	u.press("To the end")
	u.settle()
	u.press("Keep as a new language")
	u.press("Learn gradually")
	if u.settle(); strings.Contains(u.screen(), "have changed") {
		t.Error("the run is said to be out of date")
	}
}
