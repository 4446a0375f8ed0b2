package catalogue_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
)

var update = flag.Bool("update", false, "write the reference page")

const (
	pagePath = "../../../docs/analyses.md"
	opening  = `# Analyses

<!-- Written from the catalogue by "make docs". Change an analysis’s description, not this page. -->

Every analysis is in the window’s menu under its title, and is a command of
[the command line](command-line.md) under its name. A setting has the same name as a flag
and in [a project file](project-file.md).

A setting that is *per constraint* takes a number for all constraints and then any exceptions,
as in ` + "`100; faithfulness=0; Max=50`" + `. A setting that lists *constraints* separates them with
semicolons. In both, ` + "`markedness` and `faithfulness`" + ` stand for all the constraints of that kind.
`
)

func TestReferencePage(t *testing.T) {
	want := page()
	if *update {
		must(t, os.WriteFile(pagePath, []byte(want), 0o666))
	}
	got, err := os.ReadFile(pagePath)
	must(t, err)
	if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/analyses.md is out of date; run make docs")
	}
}

func page() string {
	var b strings.Builder
	b.WriteString(opening)
	group := ""
	for _, a := range catalogue.All() {
		if a.Group != group {
			group = a.Group
			fmt.Fprintf(&b, "\n## %s\n", group)
		}
		fmt.Fprintf(&b, "\n### %s: `%s`\n\n%s\n", a.Title, a.Name, a.Question)
		if len(a.Fields) > 0 {
			b.WriteString("\n| Setting | Name | Values | Default | Meaning |\n|---|---|---|---|---|\n")
		}
		for _, f := range a.Fields {
			fmt.Fprintf(&b, "| %s | `%s` | %s | %s | %s |\n", f.Label, f.Name, values(f), code(f.Default), strings.ReplaceAll(f.Help, "|", `\|`)+condition(a, f))
		}
		if len(a.Numbers) > 0 {
			fmt.Fprintf(&b, "\nRepeats and sweeps compare: %s.", strings.Join(a.Numbers, ", "))
			if a.Random {
				b.WriteString(" The result depends on the seed.")
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

func code(text string) string {
	if text == "" {
		return "none"
	}
	return "`" + text + "`"
}

func values(f analysis.Field) string {
	var parts []string
	for _, c := range f.Choices {
		parts = append(parts, fmt.Sprintf("`%s` (%s)", c.Value, c.Label))
	}
	if kind, ok := map[analysis.FieldType]string{
		analysis.TextField: "text", analysis.BoolField: "`true` or `false`", analysis.IntField: "whole number",
		analysis.FloatField: "number", analysis.PerConstraintField: "per constraint", analysis.ConstraintsField: "constraints",
		analysis.DocumentField: "a document or a file", analysis.ChoicesField: "any of them, with commas", analysis.OrderField: "all of them in order, with commas",
	}[f.Type]; ok {
		parts = append(parts, kind)
	}
	number := func(x float64) string {
		return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(x, 'g', -1, 64))
	}
	switch low, high := !math.IsInf(f.Min, 0), !math.IsInf(f.Max, 0); {
	case low && high:
		parts = append(parts, number(f.Min)+" to "+number(f.Max))
	case low:
		parts = append(parts, "at least "+number(f.Min))
	case high:
		parts = append(parts, "at most "+number(f.Max))
	}
	return strings.Join(parts, ", ")
}

// condition says which values of another setting make this one matter.
func condition(a *analysis.Analysis, f analysis.Field) string {
	for _, other := range a.Fields {
		choices := other.Choices
		if other.Type == analysis.OrderField {
			continue
		}
		if other.Type == analysis.BoolField {
			choices = []analysis.Choice{{Value: "true"}, {Value: "false"}}
		}
		var enabling []string
		for _, c := range choices {
			if a.Matters(f, analysis.Settings{other.Name: c.Value}) {
				enabling = append(enabling, code(c.Value))
			}
		}
		if enabling != nil && len(enabling) < len(choices) {
			return fmt.Sprintf(" Only where `%s` is %s.", other.Name, strings.Join(enabling, " or "))
		}
	}
	return ""
}
