package formats

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/formats/praat"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Companion is a kind of file that adds to tableaux. Its value is its name in prose.
type Companion string

// The companions.
const (
	PairDistribution Companion = "Praat pair distribution"
	APrioriRankings  Companion = "table of a priori rankings"
	PriorTable       Companion = "table of MaxEnt priors"
)

// CompanionError is the error for a companion that came without tableaux. [Attach] can use it.
type CompanionError struct {
	File string
	Kind Companion
}

func (e *CompanionError) Error() string {
	return fmt.Sprintf("%s is a %s, and holds no tableaux; open it together with the tableaux that it belongs to", e.File, e.Kind)
}

// Attach adds a companion to tableaux that are already open. The reading has a
// new set: a pair distribution replaces the language's winners and frequencies,
// and a priori rankings replace the fixed ones.
func Attach(set *tableau.Set, language int, options Options, file File) (*Reading, error) {
	s, err := open(file)
	if err != nil {
		return nil, err
	}
	if s.companion == "" {
		return nil, s.errorf("this is not a %s, a %s or a %s", PairDistribution, APrioriRankings, PriorTable)
	}
	reading := &Reading{Set: set, Format: string(s.companion)}
	if err := s.attach(reading, language, options); err != nil {
		return nil, err
	}
	return reading, nil
}

func (s *source) recogniseCompanion() Companion {
	if s.object != nil {
		if s.object.Class == praat.PairDistribution {
			return PairDistribution
		}
		return ""
	}
	switch rest := s.sheets[1:]; {
	case slices.ContainsFunc(rest, func(sheet *table.Sheet) bool { return sheet.Rows() > 0 }):
	case isAPriori(s.sheets[0]):
		return APrioriRankings
	case isPriors(s.sheets[0]):
		return PriorTable
	}
	return ""
}

func (s *source) attach(r *Reading, language int, options Options) error {
	r.Notes = append(r.Notes, s.notes...)
	switch s.companion {
	case PairDistribution:
		return s.attachPairs(r, language)
	case APrioriRankings:
		return attachAPriori(r, s.sheets[0])
	default:
		return attachPriors(r, s.sheets[0], options.Spread)
	}
}

func (s *source) attachPairs(r *Reading, language int) error {
	frequencies, err := s.object.Frequencies(r.Set)
	if err != nil {
		return err
	}
	r.Set = r.Set.Edit(func(d *tableau.Draft) {
		for i, in := range d.Inputs {
			copies, list := make([]tableau.Candidate, len(in.Candidates)), d.Input(i).Candidates
			for j, c := range in.Candidates {
				copies[j], list[j] = *c, &copies[j]
				copies[j].Attested = slices.Clone(c.Attested)
				*copies[j].Attest(language) = tableau.Attestation{Frequency: frequencies[c]}
			}
		}
		chooseWinners(d.Inputs, language, true)
	})
	r.notef("The winners and frequencies come from %s.", s.name)
	return nil
}

// filledRows lists the rows of a small sheet that are not blank, or nil if there are more than most.
func filledRows(sheet *table.Sheet, most int) (rows []int) {
	for row := range sheet.Rows() {
		if sheet.Width(row) > 0 {
			if rows = append(rows, row); len(rows) > most {
				return nil
			}
		}
	}
	return rows
}

// aPrioriRows returns the rows of a square table whose rows and columns have the same labels, after any title.
func aPrioriRows(sheet *table.Sheet) []int {
	rows := filledRows(sheet, tableau.MaxConstraints+headerSearch)
	top := slices.IndexFunc(rows, func(row int) bool { return sheet.Cell(row, 0) == "" })
	if top < 0 || len(rows)-top != sheet.Width(rows[top]) {
		return nil
	}
	rows = rows[top:]
	for column, row := range rows {
		if !strings.EqualFold(sheet.Cell(row, 0), sheet.Cell(rows[0], column)) {
			return nil
		}
	}
	return rows
}

func isAPriori(sheet *table.Sheet) bool { return aPrioriRows(sheet) != nil }

// attachAPriori reads OTSoft's table, in which a filled cell puts its row's constraint above its column's.
func attachAPriori(r *Reading, sheet *table.Sheet) error {
	rows := aPrioriRows(sheet)[1:]
	named, err := matchConstraints(r.Set, sheet, rows)
	if err != nil {
		return err
	}
	var fixed []ot.Domination
	for i, row := range rows {
		for column := 1; column < sheet.Width(row); column++ {
			switch cell := sheet.Cell(row, column); {
			case cell == "":
			case column > len(rows):
				return sheet.Errorf(row, column, "“%s” is in a column that names no constraint; clear the cell", cell)
			case cell == "0":
				return sheet.Errorf(row, column, "0 means a ranking to some programs and none to others; write 1, or leave the cell blank")
			default:
				fixed = append(fixed, ot.Domination{Higher: named[i], Lower: named[column-1]})
			}
		}
	}
	r.Set = r.Set.Edit(func(d *tableau.Draft) { d.Fixed = fixed })
	if err := assemble.CheckFixed(r.Set); err != nil {
		return sheet.Errorf(-1, -1, "%v", err)
	}
	if sheet.Name != fixedSheet {
		r.notef("%s fixes %s in advance.", sheet.File, styled.Count(len(fixed), "ranking"))
	}
	return nil
}

// matchConstraints finds the constraint that the first cell of each row names or abbreviates.
func matchConstraints(set *tableau.Set, sheet *table.Sheet, rows []int) ([]int, error) {
	named, taken := make([]int, len(rows)), make([]bool, len(set.Constraints))
	for i, row := range rows {
		label := string(assemble.Text(sheet.Cell(row, 0)))
		named[i] = -1
		known := false
		for k, c := range set.Constraints {
			if label != "" && (c.Name.String() == label || c.Short.String() == label) {
				if known = true; !taken[k] && (named[i] < 0 || k == i) {
					named[i] = k
				}
			}
		}
		switch {
		case !known:
			return nil, sheet.Errorf(row, 0, "the tableaux have no constraint “%s”; check that the two files belong together", label)
		case named[i] < 0:
			return nil, sheet.Errorf(row, 0, "“%s” is listed twice; remove one row", label)
		}
		taken[named[i]] = true
	}
	return named, nil
}
