package categorical

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/analysis"
	"harmonium/engine/formats"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

// A language without codas, whose learner may never hear /pat/.
const codas = `,,,NoCoda,Max,Dep
,,,NoCoda,Max,Dep
pa,pa,1,,,
,pat,,1,,1
,p,,,1,
pat,pa,1,,1,
,pat,,1,,
,pata,,,,1
`

// A geminate devoices only beside another voiced obstruent.
const devoicing = `,,,Ident,OCP,*Geminate
,,,Ident,OCP,*Geminate
bagu,bagu,1,,1,
,baku,,1,,
eggu,eggu,1,,,1
,ekku,,1,,
baggu,bakku,1,1,,
,baggu,,,1,1
`

// One more mark of Align is always better than a mark of Weight, in OT.
const window = `,,,Weight,Align
,,,Weight,Align
HL,ˈHL,1,,1
,HˈL,,1,
HLLL,ˈHLLL,1,,3
,HLLˈL,,1,
`

func parse(t *testing.T, text string) *tableau.Set {
	t.Helper()
	reading, err := formats.Read(formats.Options{}, formats.File{Name: "test.csv", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return reading.Set
}

func run(t *testing.T, a *analysis.Analysis, set *tableau.Set, settings analysis.Settings) *analysis.Result {
	t.Helper()
	result, err := a.Run(&analysis.Job{Context: context.Background(), Set: set}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantText(t *testing.T, r report.Report, phrases ...string) {
	t.Helper()
	text := export.Text(r)
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("no “%s” in:\n%s", phrase, text)
		}
	}
}

// setOf gives data blank names.
func setOf(d ot.Data) *tableau.Set {
	set := &tableau.Set{Fixed: d.Fixed, Languages: []tableau.Language{tableau.NewLanguage("", d.Constraints())}}
	for _, faithfulness := range d.Faithfulness {
		set.Constraints = append(set.Constraints, tableau.Constraint{ID: tableau.NewID(), Faithfulness: faithfulness})
	}
	for _, t := range d.Tableaux {
		set.Inputs = append(set.Inputs, &tableau.Input{Weight: 1, Candidates: each(t.Candidates, func(c ot.Candidate) *tableau.Candidate {
			return &tableau.Candidate{Marks: c.Marks, Attested: []tableau.Attestation{{Winner: c.Winner, Frequency: c.Frequency}}}
		})})
	}
	return set
}

// wantWinners checks that a grammar, once applied, chooses each target and no rival with other marks.
func wantWinners(t *rapid.T, set *tableau.Set, found analysis.Found) {
	set = set.Edit(func(d *tableau.Draft) { found.ApplyTo(d, 0) })
	for _, tableau := range set.Data(0).Tableaux {
		if j := ot.Judge(tableau, set.Languages[0].Grammar); j.Target >= 0 && (j.Disputed || !slices.Contains(j.Winners, j.Target)) {
			t.Fatalf("%+v gives %+v", found, j)
		}
	}
}

func TestEveryAnalysisCopesWithAnyTableaux(t *testing.T) {
	for _, a := range All {
		t.Run(a.Name, rapid.MakeCheck(func(t *rapid.T) {
			d := ottest.Data(ottest.Small).Draw(t, "data")
			set, settings := setOf(d), analysis.Settings{}
			set.Languages[0].Ranking = ottest.Ranking(d.Constraints()).Draw(t, "ranking")
			for _, f := range a.Fields {
				if f.Choices != nil {
					settings[f.Name] = rapid.SampledFrom(f.Choices).Draw(t, f.Name).Value
				}
			}
			control := stepping(func(analysis.Progress) {})
			result, err := a.Run(&analysis.Job{Context: context.Background(), Set: set, Control: control}, settings)
			if err != nil {
				if !strings.Contains(err.Error(), " yet; ") && !strings.HasPrefix(err.Error(), "no input has an intended winner") {
					t.Fatal(err)
				}
				return
			}
			text := export.Text(result.Report)
			if _, ok := result.Report.Blocks[0].(report.Lead); !ok || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
				t.Fatal(text)
			}
			for name := range result.Numbers {
				if !slices.Contains(a.Numbers, name) {
					t.Fatalf("the number %s is not declared", name)
				}
			}
			if result.Numbers["consistent"]+result.Numbers["learned"] == 1 {
				wantWinners(t, set, result.Grammars[0])
			}
			for l := 0; result.Listing != nil && l < result.Listing.Len; l++ {
				opened, err := result.Listing.Open(context.Background(), l)
				if err != nil || len(result.Listing.Row(l)) != len(result.Listing.Columns) {
					t.Fatalf("language %d: %v", l, err)
				}
				wantWinners(t, set, opened.Grammars[0])
			}
		}))
	}
}

// stepping returns a control that shows every step to watch.
func stepping(watch func(analysis.Progress)) *analysis.Control {
	var control *analysis.Control
	control = analysis.NewControl(0, func(p analysis.Progress) {
		watch(p)
		control.StepOnce()
	})
	control.SetPaused(true)
	return control
}

func TestFractionalMarksNeedWeights(t *testing.T) {
	set := parse(t, strings.Replace(codas, ",pata,,,,1", ",pata,,,,0.5", 1))
	for _, a := range []*analysis.Analysis{rank, arguments, demote, exponential, factorial} {
		_, err := a.Run(&analysis.Job{Context: context.Background(), Set: set}, nil)
		if err == nil || !strings.Contains(err.Error(), "[pata] for /pat/ has 0.5 of Dep") {
			t.Errorf("%s gave %v", a.Name, err)
		}
	}
	wantText(t, run(t, weigh, set, nil).Report, "These weights give both intended winners.")
	wantText(t, run(t, factorial, set, analysis.Settings{"theory": "hg"}).Report, "gives 3 languages")
}

func TestGangEffectNeedsWeights(t *testing.T) {
	set := parse(t, devoicing)
	wantText(t, run(t, rank, set, nil).Report, "No ranking gives all 3 intended winners: 3 winner–loser pairs")
	wantText(t, run(t, demote, set, nil).Report, "it was stopped after")
	wantText(t, run(t, weigh, set, nil).Report, "which no ranking can", "OCP and *Geminate gang up on Ident")
	wantText(t, run(t, factorial, set, analysis.Settings{"theory": "hg"}).Report, "the 4 of OT, and 1 that only Harmonic Grammar has", "attested HG only")
}

func TestConflictsNameTheirCause(t *testing.T) {
	set := parse(t, codas)
	set.Fixed = []ot.Domination{{Higher: 1, Lower: 0}}
	wantText(t, run(t, rank, set, nil).Report, "/pat/ → [pa], not [pat], cannot be squared with Max ≫ NoCoda, fixed in advance")
	wantText(t, run(t, weigh, set, nil).Report, "Max ≫ NoCoda, fixed in advance 1 −1 1 Total 0 0")

	set = parse(t, codas).Edit(func(d *tableau.Draft) { d.SetWinners(0, 0, 2) })
	wantText(t, run(t, rank, set, nil).Report, "for /pa/, [pa] beats [p] however the constraints are ranked")
	wantText(t, run(t, weigh, set, nil).Report, "for /pa/, no constraint prefers [p] to [pa]")
}

func TestVariationAndTiesAreStated(t *testing.T) {
	set := parse(t, strings.NewReplacer("pat,pa,1", "pat,pa,7", ",pat,,1,,\n", ",pat,3,1,,\n,at,,,1,\n").Replace(codas))
	for _, a := range []*analysis.Analysis{rank, arguments, demote, weigh} {
		wantText(t, run(t, a, set, nil).Report, "/pat/ has several attested outputs", "it takes another constraint to break 1 tie")
	}
}

func TestDemotionShowsEachDatum(t *testing.T) {
	var frames []analysis.Progress
	job := &analysis.Job{Context: context.Background(), Set: parse(t, codas), Control: stepping(func(p analysis.Progress) { frames = append(frames, p) })}
	result, err := demote.Run(job, nil)
	if err != nil || len(frames) != 4 {
		t.Fatalf("%d frames, %v", len(frames), err)
	}
	wantText(t, frames[0].Report, "The learner hears /pa/ → [pa] and would say the same")
	wantText(t, frames[1].Report, "The learner hears /pat/ → [pa] but might say", "so it demotes Max below", "Left after cancelling", "↓ Max")
	// Without the alternation, only the learner that began with markedness on top bans codas.
	wantText(t, result.Report, "/pat/ [pa] [pa], [pat] or [pata] [pa] or [pata]")
}

func TestExponentialWeightsStartToCount(t *testing.T) {
	set := parse(t, window)
	for base, want := range map[string]string{"2": "loses to [HLLˈL]", "3": "ties with [HLLˈL]", "3.1": "the same winners as the ranking"} {
		result := run(t, exponential, set, analysis.Settings{"base": base})
		wantText(t, result.Report, want, "at any base above 3.")
		judged := ot.Judge(set.Data(0).Tableaux[1], result.Grammars[0].Grammar)
		if result.Numbers["changed"] != oneIf(judged.Intruder >= 0) {
			t.Errorf("at base %s, %v changed, but the weights give %+v", base, result.Numbers["changed"], judged)
		}
	}
}

func TestTypologyStreamsAndStops(t *testing.T) {
	set := parse(t, devoicing)
	wantText(t, run(t, factorial, set, analysis.Settings{"limit": "2"}).Report, "more than 2 languages, and the search stopped at that limit")

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var listings []*analysis.Listing
	_, err := factorial.Run(&analysis.Job{Context: ctx, Set: set, Control: stepping(func(p analysis.Progress) {
		if listings = append(listings, p.Listing); len(listings) == 2 {
			cancel()
		}
	})}, nil)
	if !errors.Is(err, context.Canceled) || len(listings) != 2 || listings[0].Len != 1 || listings[1].Len != 2 {
		t.Fatalf("%d listings, %v", len(listings), err)
	}
	if _, err := listings[1].Open(context.Background(), 1); err != nil {
		t.Errorf("a language of a stopped search does not open: %v", err)
	}
}

func TestPercent(t *testing.T) {
	for share, want := range map[float64]styled.Text{1: "100.0%", 0.25: "25.0%", 0.0095: "0.95%", 0.0000123: "0.0012%", 1e-30: "<0.00000001%"} {
		if got := percent(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}

func TestParsesAreChosenAndListed(t *testing.T) {
	// The first parse of KAta needs Trochee on top, and piKA forbids that.
	set := parse(t, `input,output,hidden,probability,Iamb,Trochee,Parse
kata,KAta,(KAta),1,1,0,0
kata,KAta,(KA)ta,1,0,0,1
kata,kaTA,(kaTA),0,0,1,0
pika,PIka,(PIka),0,1,0,0
pika,piKA,(piKA),1,0,1,0
`)
	for _, a := range []*analysis.Analysis{rank, arguments, demote, weigh} {
		wantText(t, run(t, a, set, nil).Report, "The parses chosen", "/kata/ [KAta] [(KA)ta]")
	}
	if languages := run(t, factorial, set, nil).Data.(TypologyResult).Languages; !slices.ContainsFunc(languages, func(l Language) bool { return l.Attested }) {
		t.Errorf("none of %+v is attested", languages)
	}
}
