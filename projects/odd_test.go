package projects

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"regexp"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exercise"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
)

// These tests give every analysis odd settings and odd documents. A run may end in a result, in a
// refusal, or by being stopped, so the speed of the machine decides only how much gets checked.

var patience = flag.Duration("patience", 100*time.Millisecond, "how long a run on odd input may take before it is stopped")

const (
	// hang is far longer than a stopped run takes to end, even on a busy machine.
	hang = 20 * time.Second
	// mostBytes bounds what a run may allocate before it is stopped.
	mostBytes = 1 << 30
)

// A trial is an analysis with data that it can run on.
type trial struct {
	*analysis.Analysis
	project *project.Project
	saved   project.Analysis
	memory  *analysis.Memory
}

// trials returns each analysis on the first data that it does not refuse: as a lesson has it, or else as a user would add it to one.
func trials(tb testing.TB) (all []trial) {
	var lessons []*project.Project
	for _, example := range All() {
		p, err := Open(example.File)
		if err != nil {
			tb.Fatal(err)
		}
		lessons = append(lessons, p)
	}
	for _, p := range lessons {
		for _, tableaux := range p.Tableaux {
			if set, _, err := exercise.Add(&project.Project{}, tableaux, 0, project.Hidden{Ranking: true}, ""); err == nil {
				lessons = append(lessons, set)
			}
		}
	}
	for _, a := range catalogue.All() {
		var saved, added []trial
		for _, p := range append(lessons, &project.Project{}) {
			if at := slices.IndexFunc(p.Analyses, func(saved project.Analysis) bool { return saved.Name == a.Name }); at >= 0 {
				saved = append(saved, trial{Analysis: a, project: p, saved: p.Analyses[at]})
			}
			if with, fresh := catalogue.Prepare(p, a, 0); with == p || len(p.Items()) == 0 {
				added = append(added, trial{Analysis: a, project: with, saved: fresh})
			}
		}
		all = append(all, firstFit(tb, slices.Concat(saved, added)))
	}
	return all
}

func firstFit(tb testing.TB, offered []trial) trial {
	var err error
	for _, tr := range offered {
		for _, rows := range []int{200, document.MaxRows} {
			small := tr.shrunk(rows)
			if err = small.try(tb, "as it is"); err == nil {
				return small
			}
		}
	}
	tb.Fatalf("%s refuses all the lessons’ data: %v", offered[0].Name, err)
	return trial{}
}

// shrunk returns the trial with little to learn: small counts, and about so many rows in each table.
func (tr trial) shrunk(most int) trial {
	tr.saved.Repeats, tr.saved.Sweep, tr.memory = 0, "", &analysis.Memory{}
	for _, f := range tr.Fields {
		if n, _ := strconv.Atoi(f.Value(tr.saved.Settings)); f.Type == analysis.IntField && n > 20 && f.Min <= 20 {
			tr = tr.with(f.Name, "20")
		}
	}
	for _, d := range catalogue.Reads(tr.project, tr.saved) {
		filled, _ := catalogue.Library(tr.project).Unbundle(d)
		tr.project = tr.project.WithDocument(eachTable(filled, func(rows [][]string) (kept [][]string) {
			for i := 0; i < len(rows); i += max(len(rows)/most, 1) {
				kept = append(kept, rows[i])
			}
			return kept
		}))
	}
	return tr
}

func (tr trial) with(setting, value string) trial {
	tr.saved.Settings = maps.Collect(maps.All(tr.saved.Settings))
	tr.saved.Settings[setting] = value
	return tr
}

// enabling returns the trial with whatever other setting makes this one matter.
func (tr trial) enabling(f analysis.Field) trial {
	for _, other := range tr.Fields {
		for _, value := range append(other.Values(), "true", "false") {
			if next := tr.with(other.Name, value); !tr.Matters(f, tr.saved.Settings) && other.Check(value) == nil && tr.Matters(f, next.saved.Settings) {
				return next
			}
		}
	}
	return tr
}

func eachTable(d *document.Document, change func(rows [][]string) [][]string) *document.Document {
	for _, t := range d.Tables {
		d = d.WithTable(document.NewTable(t.Name, t.Columns, change(t.Rows())))
	}
	return d
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

var garbled = regexp.MustCompile(`NaN|\bInf\b|%!|a fault in Harmonium`)

// try runs the trial, and returns its refusal, if any.
func (tr trial) try(t testing.TB, what string) error {
	t.Helper()
	what = tr.Name + ", " + what
	ctx, stop := context.WithTimeout(t.Context(), *patience)
	defer stop()
	type outcome struct {
		result *analysis.Result
		err    error
	}
	before, ended := allocated(), make(chan outcome, 1)
	go func() {
		result, err := catalogue.RunAgain(ctx, tr.project, tr.saved, nil, tr.memory)
		ended <- outcome{result, err}
	}()
	var o outcome
	select {
	case o = <-ended:
	case <-time.After(*patience + hang):
		t.Fatalf("%s: it does not stop", what)
	}
	if used := allocated() - before; used > mostBytes {
		t.Errorf("%s: it took %d MB", what, used>>20)
	}
	switch {
	case errors.Is(o.err, ctx.Err()) && o.err != nil:
		return nil
	case o.err != nil:
		if garbled.MatchString(o.err.Error()) {
			t.Errorf("%s: %v", what, o.err)
		}
		return o.err
	}
	text := export.Text(o.result.Report)
	if l := o.result.Listing; l != nil && l.Len > 0 {
		text += fmt.Sprint(l.Row(0), l.Row(l.Len-1))
	}
	if _, opens := o.result.Report.Blocks[0].(report.Lead); !opens || o.result.Data == nil {
		t.Errorf("%s: the result lacks its opening sentence or its data", what)
	}
	for line := range strings.Lines(text) {
		if garbled.MatchString(line) {
			t.Errorf("%s: the report has %.200q", what, line)
			break
		}
	}
	for name, x := range o.result.Numbers {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			t.Errorf("%s: the number %q is %v", what, name, x)
		}
	}
	return nil
}

var oddTexts = []string{"", "0", "-1", "1e15", "a", "?", "((", "=cmd <b> %s", "\u0301", ", ;", strings.Repeat("a", 3000), strings.Repeat("a ", 3000)}

func oddValues(f analysis.Field) []string {
	switch f.Type {
	case analysis.IntField, analysis.FloatField, analysis.PerConstraintField:
		return []string{"", "0", "-1", "1e-300", "1e15", document.Exact(f.Min), document.Exact(f.Max)}
	case analysis.BoolField:
		return []string{"true", "false"}
	case analysis.ChoiceField, analysis.ChoicesField:
		return f.Values()
	case analysis.DocumentField:
		return []string{"", "No such document"}
	}
	return oddTexts
}

func TestOddSettings(t *testing.T) {
	for _, tr := range trials(t) {
		t.Run(tr.Name, func(t *testing.T) {
			for _, f := range tr.Fields {
				numeric := f.Type == analysis.IntField || f.Type == analysis.FloatField || f.Type == analysis.PerConstraintField
				if numeric && (math.IsInf(f.Min, 0) || math.IsInf(f.Max, 0)) {
					t.Errorf("%s needs a min and a max", f.Name)
				}
				enabled := tr.enabling(f)
				for _, value := range slices.Compact(slices.Sorted(slices.Values(oddValues(f)))) {
					if f.Check(value) == nil && value != f.Value(tr.saved.Settings) {
						_ = enabled.with(f.Name, value).try(t, fmt.Sprintf("%s = %.20q", f.Name, value))
					}
				}
			}
		})
	}
}

// FuzzSettings puts any text in a setting that is parsed, beside odd values of several others.
func FuzzSettings(f *testing.F) {
	type target struct {
		trial
		field analysis.Field
	}
	var targets []target
	for _, tr := range trials(f) {
		for _, field := range tr.Fields {
			if slices.Contains([]analysis.FieldType{analysis.TextField, analysis.PerConstraintField, analysis.ConstraintsField, analysis.OrderField}, field.Type) {
				f.Add(uint16(len(targets)), field.Value(tr.saved.Settings), []byte{byte(len(targets)), 1})
				targets = append(targets, target{tr.enabling(field), field})
			}
		}
	}
	f.Fuzz(func(t *testing.T, which uint16, text string, others []byte) {
		if garbled.MatchString(text) {
			return
		}
		chosen := targets[int(which)%len(targets)]
		tr := chosen.trial
		for pair := range slices.Chunk(others[:len(others)&^1], 2) {
			field := tr.Fields[int(pair[0])%len(tr.Fields)]
			if values := oddValues(field); field.Check(values[int(pair[1])%len(values)]) == nil {
				tr = tr.with(field.Name, values[int(pair[1])%len(values)])
			}
		}
		tr = tr.with(chosen.field.Name, text)
		_ = tr.try(t, fmt.Sprintf("%.40q", tr.saved.Settings))
	})
}

// oddDocuments spoils a document in many ways.
func oddDocuments(d *document.Document) map[string]*document.Document {
	lines := strings.SplitAfter(d.Text, "\n")
	odd := map[string]*document.Document{
		"bare":      {ID: d.ID, Name: d.Name, Kind: d.Kind},
		"empty":     eachTable(d.WithText(""), func([][]string) [][]string { return nil }),
		"one row":   eachTable(d.WithText(lines[len(lines)/2]), func(rows [][]string) [][]string { return rows[:min(len(rows), 1)] }),
		"two alike": eachTable(d.WithText(d.Text+d.Text), func(rows [][]string) [][]string { return slices.Repeat(rows[:min(len(rows), 1)], 2) }),
	}
	for _, text := range []string{"", "0", "-1", "1e15", "=cmd <b> %s((\u0301", strings.Repeat("a ", 3000)} {
		if d.Text != "" && len(d.Text)*len(text) < 1<<20 {
			odd[fmt.Sprintf("%.20q for every space", text)] = d.WithText(strings.ReplaceAll(d.Text, " ", text))
		}
		for _, t := range d.Tables {
			for column, name := range t.Columns {
				if t.Len() == 0 || column > 5 && column < len(t.Columns)-1 {
					continue
				}
				rows := t.Rows()
				for i, row := range rows {
					if i == 0 || len(text) < 100 {
						rows[i] = document.Put(row, column, text)
					}
				}
				odd[fmt.Sprintf("%.20q under %s", text, name)] = d.WithTable(document.NewTable(t.Name, t.Columns, rows))
			}
		}
	}
	return odd
}

// oddTableaux spoils tableaux in many ways.
func oddTableaux(set *tableau.Set) map[string]*tableau.Set {
	everywhere := func(change func(c *tableau.Candidate)) *tableau.Set {
		return set.Edit(func(d *tableau.Draft) {
			for i, in := range d.Inputs {
				for j := range in.Candidates {
					change(d.Candidate(i, j))
				}
			}
		})
	}
	odd := map[string]*tableau.Set{
		"blank":          tableau.Blank(),
		"no inputs":      set.Edit(func(d *tableau.Draft) { d.Inputs = nil }),
		"no constraints": set.Edit(func(d *tableau.Draft) { d.SetConstraints(nil) }),
		"one candidate":  set.Edit(func(d *tableau.Draft) { d.Inputs, d.Input(0).Candidates = d.Inputs[:1], d.Inputs[0].Candidates[:1] }),
		"no forms":       everywhere(func(c *tableau.Candidate) { c.Form = "" }),
	}
	for _, x := range []float64{0, 1e-300, 1e15} {
		odd[fmt.Sprint("all win with a frequency of ", x)] = everywhere(func(c *tableau.Candidate) {
			c.Attested = slices.Repeat([]tableau.Attestation{{Winner: true, Frequency: x}}, len(set.Languages))
		})
		for _, factor := range []float64{x, -x} {
			odd[fmt.Sprint("marks times ", factor)] = everywhere(func(c *tableau.Candidate) {
				c.Marks = slices.Clone(c.Marks)
				floats.Scale(factor, c.Marks)
			})
		}
	}
	return odd
}

func TestOddDocuments(t *testing.T) {
	for _, tr := range trials(t) {
		t.Run(tr.Name, func(t *testing.T) {
			if tableaux, ok := tr.project.FindTableaux(tr.saved.Document); ok {
				for what, set := range oddTableaux(tableaux.Set) {
					spoiled := tr
					spoiled.project, spoiled.memory = tr.project.WithSet(tableaux.ID, set), nil
					_ = spoiled.try(t, what)
				}
			}
			for _, d := range catalogue.Reads(tr.project, tr.saved) {
				odd := oddDocuments(d)
				for _, what := range slices.Sorted(maps.Keys(odd)) {
					spoiled := tr
					spoiled.project, spoiled.memory = tr.project.WithDocument(odd[what]), nil
					_ = spoiled.try(t, d.Name+", "+what)
				}
			}
		})
	}
}

func TestEditorsSumUpOddDocuments(t *testing.T) {
	seen := map[document.Kind]bool{}
	for _, tr := range trials(t) {
		for _, d := range catalogue.Reads(tr.project, tr.saved) {
			if seen[d.Kind] {
				continue
			}
			seen[d.Kind] = true
			for what, odd := range oddDocuments(d) {
				library := catalogue.Library(tr.project.WithDocument(odd))
				s := library.Kind(d.Kind).Check(t.Context(), library, odd)
				if text := fmt.Sprint(s.Sentence, s.Problems, export.Text(report.Report{Blocks: s.Blocks})); garbled.MatchString(text) {
					t.Errorf("%s, %s: %s", d.Name, what, text)
				}
			}
		}
	}
}
