package formats

import (
	"fmt"
	"slices"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/formats/praat"
	"harmonium/engine/formats/table"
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
		set, err := withAPriori(r.Set, s.sheets[0])
		if err == nil {
			r.Set = set
			r.notef("%s fixes %s in advance.", s.name, styled.Count(len(set.Fixed), "ranking"))
		}
		return err
	default:
		return attachPriors(r, s.sheets[0], options.Spread)
	}
}

func (s *source) attachPairs(r *Reading, language int) error {
	pairs, err := s.object.Pairs(r.Set)
	if err != nil {
		return err
	}
	observed := pairs.Parsed && !pairs.Overt
	r.Set = r.Set.Edit(func(d *tableau.Draft) {
		for i, in := range d.Inputs {
			copies, list := make([]tableau.Candidate, len(in.Candidates)), d.Input(i).Candidates
			for j, c := range in.Candidates {
				copies[j], list[j] = *c, &copies[j]
				copies[j].Attested = slices.Clone(c.Attested)
				*copies[j].Attest(language) = tableau.Attestation{Frequency: pairs.Frequencies[c]}
				if observed {
					copies[j].Overt = ""
				} else if pairs.Overt {
					copies[j].Overt = praat.OvertForm(c)
				}
			}
		}
		chooseWinners(d.Inputs, language, true)
	})
	r.notef("The winners and frequencies come from %s.", s.name)
	if observed {
		r.Notes = slices.DeleteFunc(r.Notes, func(note string) bool { return note == praat.OvertNote })
		r.notef("It names candidates with their structure, so the structure counts as observed and they have no overt forms.")
	} else if pairs.Parsed {
		r.notef("It names some outputs without their structure, so all structure counts as hidden.")
	}
	return nil
}

// listRows returns the filled rows of a sheet that has about one for each constraint, or else nil.
func listRows(sheet *table.Sheet) (rows []int) {
	for row := range sheet.Rows() {
		if !skipped(sheet, sheet.Clip(table.Range{}), row) {
			if rows = append(rows, row); len(rows) > tableau.MaxConstraints+headerSearch {
				return nil
			}
		}
	}
	return rows
}

type place struct{ row, column int }

func firstCells(rows []int) []place {
	places := make([]place, len(rows))
	for i, row := range rows {
		places[i].row = row
	}
	return places
}

// matchConstraints finds the constraint that each cell names or abbreviates. Those of one name are taken in order.
func matchConstraints(set *tableau.Set, sheet *table.Sheet, cells []place) ([]int, error) {
	named, taken := make([]int, len(cells)), make([]bool, len(set.Constraints))
	for i, at := range cells {
		label := string(assemble.Text(sheet.Cell(at.row, at.column)))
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
			return nil, sheet.Errorf(at.row, at.column, "the tableaux have no constraint “%s”; check that the two files belong together", label)
		case named[i] < 0:
			return nil, sheet.Errorf(at.row, at.column, "“%s” is listed twice; remove one", label)
		}
		taken[named[i]] = true
	}
	return named, nil
}
