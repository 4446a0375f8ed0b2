// Package analysis says what an analysis is and how one runs. Each analysis is
// described once; menus, forms, flags and saved settings derive from that.
package analysis

import (
	"context"
	"slices"
	"strconv"

	"harmonium/engine/document"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Description is what an analysis says about itself.
type Description struct {
	// Name is its command, and its name in project files.
	Name  string
	Title string
	// Question is a plain sentence on what it answers.
	Question string
	// Group is its section of the menu.
	Group string
	// Reads is the kind of document that it works on. It is empty if the settings are all that it needs.
	Reads document.Kind
	// Example, if set, names the example project that the command line runs it on when it is given no file.
	Example string
	// Bundle is the position of the bundle that it takes in a project with no such document.
	Bundle int
	// Manual is its place in the manual, as in "ranking" or "ranking#weigh".
	Manual string
	// Theory, if set, is the theory whose contenders it needs among its candidates, where those of OT are not enough.
	Theory ot.Theory
	// ReadsRanking says that it may go by the language's own ranking, as well as by its data.
	ReadsRanking bool
	// Numbers names what it yields for repeats and sweeps.
	Numbers []string
	// Measure, if set, is what all the Numbers measure, so that they share a plot.
	Measure string
	// Random says that the seed matters.
	Random bool
	// Repeats says that it makes [Job.Repeats] runs itself, to show their spread in its own figures.
	Repeats bool
	// Pace is the number of steps a second at which the window shows a run
	// that is worth watching. At 0 it runs flat out.
	Pace float64
}

// SuccessRate names a number that is 1 for a run that succeeds and otherwise 0. Sweeps give it as a percentage.
const SuccessRate = "success rate"

// ChosenTheory is the [Description.Theory] of an analysis whose setting “theory” decides it.
const ChosenTheory ot.Theory = "chosen"

// Tableaux is a set of tableaux with its constraints.
const Tableaux = document.Tableaux

// Analysis is a description with its settings and its run function.
type Analysis struct {
	Description
	Fields []Field
	run    func(*Job, Settings) (*Result, error)
}

// Define describes an analysis whose settings are the fields of the struct S; see [Field].
func Define[S any](d Description, run func(*Job, S) (*Result, error)) *Analysis {
	a := &Analysis{Description: d, Fields: fieldsOf[S]()}
	a.run = func(job *Job, raw Settings) (*Result, error) {
		settings, err := decode[S](a.Fields, raw)
		if err != nil {
			return nil, err
		}
		return run(job, settings)
	}
	return a
}

// Result is what a run found.
type Result struct {
	// Data is the analysis's own struct, which becomes the JSON output.
	Data   any
	Report report.Report
	// Numbers has those of the description's numbers that this run determined.
	Numbers map[string]float64
	// Grammars can be applied to the tableaux, or kept as languages.
	Grammars []Found
	// Listing is a table too long for the report, such as a typology's languages.
	Listing *Listing
	// Offers are ways to keep what was found.
	Offers []Offer
	// Touch, if set, answers a touch on the report with another result. Calls come one at a time.
	Touch func(context.Context, Touch) (*Result, error)
}

// Offer is a button under a result that changes the project, as one undo step.
type Offer struct {
	Label string
	// Apply returns the changed project and the item to show. It runs on the window's goroutine, so it must be quick.
	Apply func(*project.Project) (*project.Project, tableau.ID)
}

// Keep offers to add documents to the project.
func Keep(label string, documents func() []*document.Document) Offer {
	return Offer{label, func(p *project.Project) (*project.Project, tableau.ID) { return p.AddDocuments(documents()...) }}
}

// SeedSetting is the name by which a report's action sets the seed.
const SeedSetting = "seed"

// Reseed is a button that runs the analysis again with the next seed.
func Reseed(job *Job, label styled.Text) report.Button {
	next := strconv.FormatUint((job.Seed+1)%MaxSeed, 10)
	return report.Button{Label: label, Action: report.Action{Hint: "Runs again with the next seed, which is the number that chance starts from.", Setting: SeedSetting, Value: next}}
}

// Found is a grammar that an analysis found.
type Found struct {
	// Name suggests a name for it as a language.
	Name    string
	Grammar ot.Grammar
	// Winners, if given, has the winners of each tableau in a language other
	// than the attested one.
	Winners [][]int
}

// Listing is a long table whose rows are made on demand, and can be opened.
// Its functions are safe to call from several goroutines.
type Listing struct {
	// Noun is what a row is, in the singular.
	Noun    styled.Text
	Columns []report.Column
	Len     int
	Row     func(i int) []styled.Text
	// Open, if set, returns a row's own report and grammar.
	Open func(ctx context.Context, i int) (*Result, error)
}

// Table returns the first so many rows, for a report.
func (l *Listing) Table(caption styled.Text, most int) report.Table {
	t := report.Table{Caption: caption, Columns: slices.Clone(l.Columns)}
	for i := range min(l.Len, most) {
		t.Rows = append(t.Rows, slices.Clone(l.Row(i)))
	}
	return t
}

// Keep adds the grammar as a new language, and returns its position. It has the
// winners of the language from, unless it brings its own.
func (f Found) Keep(d *tableau.Draft, from int) int {
	name := d.FreeLanguageName(f.Name)
	language := len(d.Languages)
	if f.Winners == nil {
		d.CopyLanguage(from, name)
	} else {
		d.Languages = append(d.Languages, tableau.NewLanguage(name, len(d.Constraints)))
	}
	f.ApplyTo(d, language)
	d.SortColumns(language)
	return language
}

// ApplyTo gives a language the grammar, and its winners if it has its own.
func (f Found) ApplyTo(d *tableau.Draft, language int) {
	d.Apply(language, f.Grammar)
	for i, winners := range f.Winners {
		d.SetWinners(language, i, winners...)
	}
}
