package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

// source has the flags that say which tableaux to use, and how to read them.
type source struct {
	Tableaux string `group:"In a project" placeholder:"NAME" help:"Which tableaux to use, by name or number. The default is the first."`
	Language string `group:"In a project" placeholder:"NAME" help:"Whose grammar, winners and frequencies to use, by name or number. The default is the first."`

	Sheet       string         `group:"Reading a table" placeholder:"NAME" help:"The sheet of a workbook."`
	Range       table.Range    `group:"Reading a table" placeholder:"B6:H20" help:"The cells that hold the tableaux, header included."`
	Roles       []formats.Role `group:"Reading a table" placeholder:"ROLE" help:"What each column holds, from column A on: ${roles}."`
	HeaderRows  *int           `group:"Reading a table" placeholder:"N" help:"1 for names, 2 for names and abbreviations, or 0. With --range and --roles the default is 1."`
	Rewards     bool           `group:"Reading a table" help:"Keep marks negative in a table that has no positive ones."`
	PriorSpread formats.Spread `group:"Reading a table" placeholder:"KIND" help:"What a prior file’s third column is: deviation or variance."`
}

// selection is one language of one document in what was opened.
type selection struct {
	*exchange.Opened
	document project.Tableaux
	language int
}

func (s *source) options() (formats.Options, error) {
	options := formats.Options{
		Layout:  formats.Layout{Sheet: s.Sheet, Range: s.Range, Roles: s.Roles},
		Rewards: s.Rewards, Spread: s.PriorSpread,
	}
	if s.HeaderRows != nil {
		options.HeaderRows = *s.HeaderRows
	} else if s.Roles != nil && s.Range != (table.Range{}) {
		options.HeaderRows = 1
	}
	switch {
	case options.HeaderRows < 0 || options.HeaderRows > 2:
		return options, wrongCall("--header-rows must be 0, 1 or 2")
	case !slices.Contains([]formats.Spread{"", formats.Deviation, formats.Variance}, s.PriorSpread):
		return options, wrongCall("--prior-spread must be %s or %s", formats.Deviation, formats.Variance)
	}
	for _, role := range s.Roles {
		if role != "" && !slices.Contains(formats.Roles, role) {
			return options, wrongCall("--roles: “%s” must be one of %v", role, formats.Roles)
		}
	}
	return options, nil
}

func (s *source) open(paths []string) (*selection, error) {
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	opened, err := exchange.OpenPaths(options, paths...)
	if err != nil {
		return nil, err
	}
	note(opened.Notes...)
	if opened.Penalties {
		note("To keep the marks negative, add --rewards.")
	}
	documents := opened.Project.Shown()
	if len(documents) == 0 {
		return nil, errors.New(paths[0] + " has no tableaux")
	}
	at, err := choose("--tableaux", s.Tableaux, documents, func(t project.Tableaux) string { return t.Name })
	if err != nil {
		return nil, err
	}
	if err := opened.Project.CheckCounts(documents[at]); err != nil {
		return nil, fmt.Errorf("%s: %w", opened.Path, err)
	}
	language, err := choose("--language", s.Language, documents[at].Set.Languages, func(l tableau.Language) string { return l.Name })
	return &selection{opened, documents[at], language}, err
}

// choose finds an item by its name, or else by its number. Without either it says that it took the first.
func choose[T any](flag, wanted string, list []T, name func(T) string) (int, error) {
	if wanted == "" {
		if len(list) > 1 {
			note("Using “" + name(list[0]) + "”; " + flag + " chooses among " + names(list, name) + ".")
		}
		return 0, nil
	}
	same := func(a, b string) bool { return styled.Literal(a) == styled.Literal(b) }
	for _, matches := range []func(a, b string) bool{same, strings.EqualFold} {
		if at := slices.IndexFunc(list, func(item T) bool { return matches(name(item), wanted) }); at >= 0 {
			return at, nil
		}
	}
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= len(list) {
		return n - 1, nil
	}
	const most = 12
	known := names(list[:min(len(list), most)], name)
	if len(list) > most {
		known += ", …"
	}
	return 0, wrongCall("%s: there is no “%s”; choose among %s", flag, wanted, known)
}
