package harmonic

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
)

func try(ctx context.Context, a *analysis.Analysis, d *document.Document, control *analysis.Control, settings ...string) (*analysis.Result, error) {
	raw := analysis.Settings{}
	for i := 0; i < len(settings); i += 2 {
		raw[settings[i]] = settings[i+1]
	}
	return a.Run(&analysis.Job{Context: ctx, Document: d, Seed: 1, Control: control}, raw)
}

func run(t *testing.T, a *analysis.Analysis, d *document.Document, settings ...string) *analysis.Result {
	t.Helper()
	result, err := try(t.Context(), a, d, nil, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func links(rows ...[]string) *document.Document {
	return (&document.Document{Name: "net"}).WithTable(linkSheet.Table(rows))
}

func TestAListOfLinksIsANetwork(t *testing.T) {
	s, err := Read(links([]string{"a", " b ", "-2"}, nil, []string{"b", "c"}))
	if err != nil || fmt.Sprint(s.Links) != "[{0 1 -2} {1 2 1}]" || s.Units[0].Y == s.Units[1].Y {
		t.Fatalf("read %v, %v", s, err)
	}
	if s.Remove(0); fmt.Sprint(s.Links) != "[{0 1 1}]" || s.Units[0].Name != "b" {
		t.Errorf("without its first unit it is %v", s)
	}
}

func TestMistakesAreNamedByTheirCell(t *testing.T) {
	var many [][]string
	for i := range MaxUnits {
		many = append(many, []string{"hub", fmt.Sprint(i)})
	}
	for want, d := range map[string]*document.Document{
		"row 1, column “To”: a unit cannot be linked to itself": links([]string{"a", "a"}),
		"row 2, column “To”: row 1 links the same units":        links([]string{"a", "b"}, []string{"b", "a"}),
		"row 1, column “Weight”: this must be between":          links([]string{"a", "b", "1e9"}),
		"row 1, column “To”: “” will not do":                    links([]string{"a"}),
		"at most 200 units": links(many...),
		"row 1, column “State”: “up” is not a state": links().WithTable(unitSheet.Table([][]string{{"a", "", "up"}})),
		"row 2, column “Name”: another unit":         links().WithTable(unitSheet.Table([][]string{{"a"}, {"a"}})),
	} {
		if _, err := Read(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("a", "b", "2", "clamped on", "0.5", "a=off")
	f.Add("a=b", "é", "1e400", "On", "NaN", "a=b=free,,")
	f.Fuzz(func(t *testing.T, a, b, weight, state, x, clamp string) {
		d := links([]string{a, b, weight}).WithTable(unitSheet.Table([][]string{{a, weight, state, x, x}}))
		s, err := clamping{clamp}.open(d)
		if err != nil {
			return
		}
		again, err := Read(s.Into(d))
		if h := s.State().Harmony(); err != nil || !reflect.DeepEqual(again.Links, s.Links) || again.State().Harmony() != h {
			t.Errorf("%v reads back as %v, %v", s, again, err)
		}
	})
}

func TestATouchChangesTheRunningNetwork(t *testing.T) {
	control := analysis.NewControl(0, func(analysis.Progress) {})
	control.Touch(analysis.Touch{Key: "unit 2"})
	result, err := try(t.Context(), settle, Kind.New(), control)
	if err != nil || fmt.Sprint(result.Data.(SettleResult).On) != "[A C]" || len(result.Offers) != 1 {
		t.Fatalf("with C clamped it ends at %+v, %v", result, err)
	}
	result, err = result.Touch(t.Context(), analysis.Touch{Key: "link 2", Value: 1})
	if end := result.Data.(SettleResult); err != nil || fmt.Sprint(end.On) != "[A B C]" || end.Harmony != 3 {
		t.Errorf("with the rivals made friends it ends at %+v, %v", end, err)
	}
}

func TestAClickAfterTheEndSetsAClamp(t *testing.T) {
	picture := run(t, settle, Kind.New(), "clamp", "B, C=off").Report.Blocks[1].(report.Panels)[0].Blocks[0].(report.Network)
	for unit, want := range []string{"B, C=off, A=off", "C=off, B=off", "B, C=free"} {
		if got := picture.Units[unit].Action.Value; got != want {
			t.Errorf("unit %d sets %q, want %q", unit, got, want)
		}
	}
}

func TestAtOneTemperatureTimeIsSharedAsPredicted(t *testing.T) {
	result := run(t, settle, Kind.New(), "rule", "boltzmann", "first-temperature", "1", "last-temperature", "1", "sweeps", "50000")
	shares := result.Report.Blocks[2].(report.Plot).Series[0]
	for state, h := range []float64{0, 2, 1, 0} {
		if want := math.Exp(h) / (2 + math.E + math.E*math.E); math.Abs(shares.X[state]-want) > 1e-9 || math.Abs(shares.Y[state]-want) > 0.01 {
			t.Errorf("state %d: predicted %v and seen %v, want %v", state, shares.X[state], shares.Y[state], want)
		}
	}
}

func TestParseWritesTheUsersOwnRules(t *testing.T) {
	g := grammars.Document("g", "S -> NP V Adv NP\nNP -> 'Kim' | NP 'and' NP\nV -> 'sees'\nAdv -> ε | 'only'")
	for sentence, want := range map[string]string{
		"Kim sees Kim": `{"found":true,"tree":["S",["NP","Kim"],["V","sees"],["Adv"],["NP","Kim"]]`,
		"Kim Kim sees": `{"found":false,"tree":null,"sentence":"Kim Kim sees","grammatical":false`,
		"Kim":          `{"found":false`,
		"":             `{"found":false`,
	} {
		if got, _ := json.Marshal(run(t, parse, g, "sentence", sentence).Data); !strings.HasPrefix(string(got), want) {
			t.Errorf("%q gives %s", sentence, got)
		}
	}
	hurried := run(t, parse, g, "sentence", "Kim and Kim sees only Kim", "sweeps", "1")
	if data := hurried.Data.(ParseResult); data.Found || data.Tree != nil || !data.Grammatical || !strings.Contains(hurried.Report.Lead().String(), "one exists") {
		t.Errorf("one sweep gives %+v", data)
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	g := grammars.Kind.New()
	for _, c := range []struct {
		analysis *analysis.Analysis
		document *document.Document
		settings []string
		want     string
	}{
		{parse, g, []string{"sentence", strings.Repeat("the dog ", 40)}, "the limit is 60"},
		{parse, g, []string{"sentence", "the wug"}, "wug"},
		{generate, g, []string{"depth", "1"}, "needs a depth of 2"},
		{generate, g, []string{"words", "9"}, "no S has 9 words"},
		{generate, g, []string{"root", "Q"}, "no category “Q”"},
		{generate, grammars.Document("g", "S -> X | Y\nX -> a\nY -> a a"), []string{"root", "X", "words", "2"}, "no X has 2 words"},
		{productivity, g, []string{"depth", "7"}, "only 1000"},
		{ruleWeights, grammars.Document("g", "S -> ε"), nil, "only the empty sentence"},
		{settle, links(), nil, "has no units"},
		{settle, Kind.New(), []string{"clamp", "Z=on"}, "no such unit"},
		{tensorProduct, nil, []string{"unbind", "0"}, "count from 1"},
	} {
		if _, err := try(t.Context(), c.analysis, c.document, nil, c.settings...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %v gives %v, want %q", c.analysis.Name, c.settings, err, c.want)
		}
	}
}

// TestEverySnapshotCanBeDrawn steps through each analysis on the smallest and oddest documents.
func TestEverySnapshotCanBeDrawn(t *testing.T) {
	var ring [][]string
	for i := range 30 {
		ring = append(ring, []string{fmt.Sprint(i), fmt.Sprint(i + 1), "-1"})
	}
	documents := map[document.Kind][]*document.Document{
		"":                      {nil},
		document.HarmonyNetwork: {Kind.New(), links().WithTable(unitSheet.Table([][]string{{"a", "1", "clamped on"}})), links(ring...)},
		document.Grammar:        {grammars.Document("g", "S -> a"), grammars.Document("g", "S -> T | S S | a a a a | ε\nT -> S | a")},
	}
	variants := map[*analysis.Analysis][][]string{
		settle:        {{"start", "random"}, {"rule", "boltzmann", "sweeps", "2"}},
		tensorProduct: {{"structure", "a"}, {"structure", "[a]", "unbind", "9.9"}, {"structure", "[[a b c] d]", "vectors", "distributed", "noise", "1"}},
		parse:         {{"sentence", "a"}, {"sentence", "a a a a a a", "weights", "plain", "sweeps", "3"}},
		generate:      {{"words", "1"}, {"weights", "plain", "sweeps", "3"}},
	}
	check := func(name string, r report.Report) {
		figure.NewPage(r.Blocks, figure.Style{Palette: scene.Light}, 700)
		if text := export.Text(r); r.Lead() == "" || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
			t.Errorf("%s is garbled:\n%s", name, text)
		}
	}
	for _, a := range All {
		for i, d := range documents[a.Reads] {
			for _, settings := range append(variants[a], nil) {
				name := fmt.Sprint(a.Name, i, settings)
				var control *analysis.Control
				shown := 0
				control = analysis.NewControl(0, func(p analysis.Progress) {
					check(name, p.Report)
					if shown++; shown < 4 {
						control.StepOnce()
					} else {
						control.SetPaused(false)
					}
				})
				control.SetPaused(true)
				result, err := try(t.Context(), a, d, control, settings...)
				if a == landscape && i == 2 && err != nil && strings.Contains(err.Error(), "only for 20") {
					continue
				}
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				if _, err := json.Marshal(result.Data); err != nil {
					t.Errorf("%s: %v", name, err)
				}
				check(name, result.Report)
			}
		}
	}
}

func TestStopEndsASearchInVain(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	control := analysis.NewControl(1, func(analysis.Progress) { cancel() })
	if _, err := try(ctx, parse, grammars.Kind.New(), control, "sentence", "dog the sleeps", "sweeps", "1e7"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
