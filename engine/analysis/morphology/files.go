package morphology

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/pairfile"
	"harmonium/engine/formats/table"
	"harmonium/engine/words/inflection"
)

// rated reports whether UniMorph's rows have SIGMORPHON's column of ratings.
func rated(rows []pairfile.Row) bool { return len(rows) > 0 && rows[0].Number != "" }

func recognisePairs(f formats.File) bool {
	rows := pairfile.ReadUniMorph(f.Name, f.Data)
	return rows != nil && !rated(rows) || pairfile.IsLearner(f.Data) || plainPairs(f)
}

// plainPairs reports whether a narrow table opens with two columns of words that mostly share a stem.
// Tableaux never do, since their inputs repeat or are left blank.
func plainPairs(f formats.File) bool {
	const largest, fewest, sampled = 4 << 20, 8, 200
	if len(f.Data) > largest {
		return false
	}
	sheets, err := table.Read(f.Name, f.Data)
	if err != nil || len(sheets) == 0 || sheets[0].Columns() > 3 {
		return false
	}
	rows, related := min(sheets[0].Rows(), sampled), map[string]bool{}
	for r := range rows {
		base, derived := sheets[0].Cell(r, 0), sheets[0].Cell(r, 1)
		start, end := inflection.Shared([]rune(base), []rune(derived))
		if base != derived && 2*(start+end) >= utf8.RuneCountInString(base) && strings.ContainsFunc(base, unicode.IsLetter) {
			related[base] = true
		}
	}
	return rows >= fewest && 3*len(related) >= 2*rows
}

func recogniseWugs(f formats.File) bool { return rated(pairfile.ReadUniMorph(f.Name, f.Data)) }

// readPairs reads a .in file or a UniMorph table, with any features, phonology and ratings that come with it.
func readPairs(files ...formats.File) (*analysis.Import, error) {
	file, name := files[0], files[0].Stem()
	learner := &pairfile.Learner{Pairs: pairfile.ReadUniMorph(file.Name, file.Data)}
	if pairfile.IsLearner(file.Data) {
		var err error
		if learner, err = pairfile.ReadLearner(file.Name, file.Data); err != nil {
			return nil, err
		}
	} else if learner.Pairs == nil {
		return nil, nil
	}
	rows := make([][]string, len(learner.Pairs))
	for i, p := range learner.Pairs {
		rows[i] = []string{p.Base, p.Derived, p.Number, p.Kind, p.Note, p.Tag}
	}
	found := &analysis.Import{Documents: []*document.Document{pairsDocument(name, rows, column(learner.Illicit))}}
	if learner.Test != nil {
		link(found, wugsDocument(name+" wugs", column(learner.Test)))
	}
	for _, companion := range files[1:] {
		if err := readCompanion(found, companion); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func column(cells []string) (rows [][]string) {
	for i := range cells {
		rows = append(rows, cells[i:i+1:i+1])
	}
	return rows
}

// link adds a document that the pairs go with.
func link(found *analysis.Import, d *document.Document) {
	found.Documents[0] = found.Documents[0].WithOption(string(d.Kind), d.Name)
	found.Documents = append(found.Documents, d)
}

func readCompanion(found *analysis.Import, f formats.File) error {
	var rows [][]string
	switch extension := f.Extension(); {
	case extension == ".ill":
		illicit, err := pairfile.ReadIllicit(f.Name, f.Data)
		if err != nil {
			return err
		}
		rows = column(illicit)
	case extension == ".phon":
		var err error
		if rows, err = pairfile.ReadRewrites(f.Name, f.Data); err != nil {
			return err
		}
	case recogniseWugs(f):
		link(found, ratedWugs(f))
	case features.Kind.Recognise(f):
		read, err := features.Kind.Read(f)
		if err != nil {
			return err
		}
		link(found, read.Documents[0].WithName(f.Stem()+" features"))
		found.Notes = append(found.Notes, read.Notes...)
	default:
		found.Notes = append(found.Notes, fmt.Sprintf("%s was left out: it is not a feature table, a .ill or .phon file, or a SIGMORPHON list of ratings.", filepath.Base(f.Name)))
	}
	t := found.Documents[0].Table(phonologySheet.Name)
	listed := t.Rows()
	rows = slices.DeleteFunc(rows, func(row []string) bool {
		return slices.ContainsFunc(listed, func(other []string) bool { return slices.Equal(row, other) })
	})
	found.Documents[0] = found.Documents[0].WithTable(t.Append(rows...))
	return nil
}

func ratedWugs(f formats.File) *document.Document {
	var rows [][]string
	for _, p := range pairfile.ReadUniMorph(f.Name, f.Data) {
		rows = append(rows, []string{p.Base, p.Derived, p.Number, p.Kind, p.Note})
	}
	return wugsDocument(f.Stem(), rows)
}

// readWugs reads a SIGMORPHON or UniMorph table, or the test forms of a .in file.
func readWugs(files ...formats.File) (*analysis.Import, error) {
	d := ratedWugs(files[0])
	if pairfile.IsLearner(files[0].Data) {
		learner, err := pairfile.ReadLearner(files[0].Name, files[0].Data)
		if err != nil {
			return nil, err
		}
		d = wugsDocument(d.Name+" wugs", column(learner.Test))
	} else if d.Table(wugsSheet.Name).Len() == 0 {
		return nil, nil
	}
	return &analysis.Import{Documents: []*document.Document{d}}, nil
}
