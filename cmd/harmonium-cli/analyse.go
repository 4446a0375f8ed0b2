package main

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/analysis/sweep"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// analyse is the command of one analysis.
type analyse struct {
	Files []string `arg:"" optional:"" name:"file" help:"A project, or a file of the data with any companions."`
	kong.Plugins
	Seed    uint64 `group:"Repeat and sweep" default:"1" placeholder:"N" help:"The seed of the random numbers; the default is 1. The same seed gives the same result."`
	Repeats int    `group:"Repeat and sweep" placeholder:"N" help:"Run with this many seeds, and sum up the results."`
	Sweep   string `group:"Repeat and sweep" placeholder:"SETTING=VALUES" help:"Run over one setting’s values: 'trials=100, 1000', 'sigma=1 to 1000 times 10', or a name alone for all its choices."`
	List    bool   `group:"Output" help:"End the report with every row of a long result, such as a typology’s languages."`
	Output  output `embed:""`

	// One of these is among the plugins, as the analysis reads tableaux or not.
	source    source
	documents documents
	analysis  *analysis.Analysis
	// flags is a struct with a pointer for each setting, which is nil unless its flag was given.
	flags reflect.Value
}

func newAnalyse(a *analysis.Analysis) *analyse {
	fields := make([]reflect.StructField, len(a.Fields))
	for i, f := range a.Fields {
		fields[i] = flagFor(f)
		fields[i].Name = fmt.Sprint("Setting", i)
	}
	flags := reflect.New(reflect.StructOf(fields))
	c := &analyse{analysis: a, flags: flags.Elem()}
	if c.Plugins = (kong.Plugins{flags.Interface(), &c.documents}); a.Reads == analysis.Tableaux {
		c.Plugins[1] = &c.source
	}
	return c
}

func flagFor(f analysis.Field) reflect.StructField {
	help := f.Help
	if f.Default != "" {
		help += " Default: " + f.Default + "."
	}
	tag := fmt.Sprintf(`group:"Settings" name:%q help:%q`, f.Name, strings.ReplaceAll(help, "$", "$$"))
	if f.Type == analysis.BoolField {
		return reflect.StructField{Type: reflect.TypeFor[*bool](), Tag: reflect.StructTag(tag + ` negatable:""`)}
	}
	return reflect.StructField{Type: reflect.TypeFor[*string](), Tag: reflect.StructTag(fmt.Sprintf("%s placeholder:%q", tag, placeholder(f)))}
}

func placeholder(f analysis.Field) string {
	switch f.Type {
	case analysis.ChoiceField:
		return strings.Join(f.Values(), "|")
	case analysis.ChoicesField, analysis.OrderField:
		return strings.Join(f.Values(), ",")
	case analysis.DocumentField:
		return "FILE"
	case analysis.IntField:
		return "N"
	case analysis.FloatField:
		return "X"
	case analysis.PerConstraintField:
		return "'X; NAME=X'"
	case analysis.ConstraintsField:
		return "'NAME; NAME'"
	}
	return "TEXT"
}

func (c *analyse) Run() error {
	saved, err := c.request()
	if err != nil {
		return err
	}
	inputs := slices.Clone(c.Files)
	for _, f := range c.analysis.Fields {
		if f.Type == analysis.DocumentField {
			inputs = append(inputs, f.Value(saved.Settings))
		}
	}
	if err := c.Output.prepare(inputs); err != nil {
		return err
	}
	p, err := c.open(&saved)
	if err == nil {
		p, err = withFiles(p, c.analysis, saved)
	}
	if err != nil {
		return err
	}
	result, err := watch(func(ctx context.Context, control *analysis.Control) (*analysis.Result, error) {
		return catalogue.Run(ctx, p, saved, control)
	})
	if err != nil && len(c.Files) > 0 {
		return fmt.Errorf("%s: %w", c.Files[0], err)
	} else if err != nil {
		return err
	}
	return c.Output.deliver(
		func() any { return merged{result.Data, provenanceOf(saved)} },
		func() report.Report { return c.report(result) })
}

// open returns the project to run the analysis in, and gives the analysis its document.
func (c *analyse) open(saved *project.Analysis) (*project.Project, error) {
	if c.analysis.Reads != analysis.Tableaux || len(c.Files) == 0 && c.analysis.Example != "" {
		return c.documents.open(c.analysis, c.Files, saved)
	}
	if len(c.Files) == 0 {
		return nil, wrongCall("expected a <file> of tableaux; see “%s %s --help”", program, c.analysis.Name)
	}
	s, err := c.source.open(c.Files)
	if err != nil {
		return nil, err
	}
	if s.Priors != nil && saved.Name == exchange.PriorsFor {
		inherit(saved, project.Analysis{Settings: s.Priors})
	} else if s.Priors != nil {
		note("The priors have no effect here; they are for " + exchange.PriorsFor + ".")
	}
	saved.Document, saved.Language = s.document.ID, s.document.Set.Languages[s.language].ID
	return s.Project, nil
}

// request checks the flags, and returns them as the analysis that a project would save.
func (c *analyse) request() (project.Analysis, error) {
	a := c.analysis
	saved := project.Analysis{Name: a.Name, Settings: analysis.Settings{}, Seed: c.Seed, Repeats: c.Repeats}
	for i, f := range a.Fields {
		if flag := c.flags.Field(i); !flag.IsNil() {
			saved.Settings[f.Name] = fmt.Sprint(flag.Elem())
			if err := f.Check(saved.Settings[f.Name]); err != nil {
				return saved, wrongCall("--%s: %v", f.Name, err)
			}
		}
	}
	if c.Sweep != "" {
		name, values, _ := strings.Cut(c.Sweep, "=")
		saved.Sweep, saved.SweepValues = strings.TrimSpace(name), values
		field, ok := a.Field(saved.Sweep)
		if !ok {
			return saved, wrongCall("--sweep: %s has no setting called “%s”; see “%s %[1]s --help”", a.Name, saved.Sweep, program)
		}
		if _, err := sweep.ParseValues(field, values); err != nil {
			return saved, wrongCall("--sweep: %v", err)
		}
	}
	if c.Repeats < 0 || c.Repeats > sweep.MaxRuns {
		return saved, wrongCall("--repeats must be from 1 to %d", sweep.MaxRuns)
	}
	c.noteIdleFlags(saved)
	return saved, checkSeed(c.Seed)
}

func checkSeed(seed uint64) error {
	if seed > analysis.MaxSeed {
		return wrongCall("--seed must be at most %d", analysis.MaxSeed)
	}
	return nil
}

func (c *analyse) noteIdleFlags(saved project.Analysis) {
	if saved.Repeats > 1 && !c.analysis.Random {
		note("--repeats has no effect, since nothing in this analysis is random.")
	}
	for _, f := range c.analysis.Fields {
		if _, given := saved.Settings[f.Name]; given && saved.Sweep == "" && !c.analysis.Matters(f, saved.Settings) {
			note("--" + f.Name + " has no effect with these settings.")
		}
	}
}

func (c *analyse) report(result *analysis.Result) report.Report {
	listing := result.Listing
	if listing == nil {
		return result.Report
	}
	if !c.List {
		note(styled.Sprintf("--list adds a row for each %s to the report.", listing.Noun).String())
		return result.Report
	}
	result.Report.Add(listing.Table("Every "+listing.Noun, listing.Len))
	return result.Report
}

// provenance is what it takes to get a result again.
type provenance struct {
	Analysis string            `json:"analysis"`
	Settings map[string]string `json:"settings"`
	Seed     *uint64           `json:"seed,omitempty"`
}

func provenanceOf(saved project.Analysis) provenance {
	p := provenance{Analysis: saved.Name, Settings: map[string]string{}}
	a, ok := catalogue.Find(saved.Name)
	if !ok {
		return p
	}
	for _, f := range a.Fields {
		if f.Name != saved.Sweep && (saved.Sweep != "" || a.Matters(f, saved.Settings)) {
			p.Settings[f.Name] = f.Value(saved.Settings)
		}
	}
	if a.Random {
		p.Seed = &saved.Seed
	}
	return p
}
