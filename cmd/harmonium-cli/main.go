// Command harmonium-cli runs Harmonium's analyses without a window. Its
// commands and their flags come from the analysis catalogue.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"harmonium/assets"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/formats"
	"harmonium/engine/report/export"
)

const program = "harmonium-cli"

// The exit codes besides 0, which is for any answer.
const (
	exitBadInput  = 1
	exitWrongCall = 2
	exitStopped   = 130 // as a shell reports Ctrl-C
)

// callError is a fault in the arguments, and not in a file.
type callError struct{ error }

func wrongCall(format string, args ...any) error { return callError{fmt.Errorf(format, args...)} }

func main() {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	err := execute(os.Args[1:])
	switch {
	case err == nil:
		return
	case errors.Is(err, context.Canceled):
		note("stopped")
		os.Exit(exitStopped)
	}
	note(err.Error() + cure(err))
	if errors.As(err, new(callError)) {
		os.Exit(exitWrongCall)
	}
	os.Exit(exitBadInput)
}

// note tells the user something on standard error, which keeps standard output fit for scripts.
func note(sentences ...string) {
	for _, s := range sentences {
		fmt.Fprintf(os.Stderr, "%s: %s\n", program, s)
	}
}

// cure names the flags that answer a question which the window would ask.
func cure(err error) string {
	switch {
	case errors.As(err, new(*formats.Doubt)):
		return " Use --sheet, --range and --roles, or open the file in the window for a preview."
	case errors.As(err, new(*formats.SpreadDoubt)):
		return " (--prior-spread deviation, or --prior-spread variance)"
	}
	return ""
}

type command struct {
	name, help, group string
	flags             func() any
}

func commands() []command {
	const files = "Files"
	all := []command{
		{"show", "Print tableaux as Harmonium reads them.", files, func() any { return new(show) }},
		{"convert", "Write tableaux as a project, for another tool, or for publication.", files, func() any { return new(convert) }},
		{"run", "Run the analyses that a project has saved.", files, func() any { return new(runProject) }},
	}
	for _, a := range catalogue.All() {
		all = append(all, command{a.Name, a.Question, a.Group, func() any { return newAnalyse(a) }})
	}
	return all
}

func execute(args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if slices.Equal(args, []string{"--version"}) {
		fmt.Println("Harmonium", assets.Version)
		return nil
	}
	parser, err := newParser(args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return wrongCall("give a command, as in “%s rank FILE”; “%[1]s --help” lists them", program)
	}
	call, err := parser.Parse(args)
	if err != nil {
		topic := program
		if selected := parser.Model.Children; len(selected) == 1 {
			topic += " " + selected[0].Name
		}
		return wrongCall("%v; see “%s --help”", err, topic)
	}
	return call.Run()
}

func newParser(args []string) (*kong.Kong, error) {
	offered := commands()
	// Building the flags of every command would take longer than a small analysis.
	if at := slices.IndexFunc(offered, func(c command) bool { return len(args) > 0 && c.name == args[0] }); at >= 0 {
		offered = offered[at : at+1]
	}
	options := []kong.Option{
		kong.Name(program),
		kong.Description("Harmonium’s analyses without a window. A FILE is a Harmonium project, a spreadsheet or another tool’s file."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 110}),
		kong.WithHyphenPrefixedParameters(true), // for --mu -1
		kong.Vars{
			"roles":          names(formats.Roles, func(r formats.Role) string { return string(r) }),
			"tableauFormats": names(formats.Writable, func(f formats.Format) string { return f.Name }),
			"reportFormats":  names(export.Formats, func(f export.Format) string { return f.Name }),
		},
	}
	for _, c := range offered {
		options = append(options, kong.DynamicCommand(c.name, c.help, c.group, c.flags()))
	}
	return kong.New(&struct{}{}, options...)
}

func names[T any](list []T, name func(T) string) string {
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = name(item)
	}
	return strings.Join(all, ", ")
}
