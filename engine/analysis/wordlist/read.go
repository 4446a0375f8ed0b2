package wordlist

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// Options that hold what the UCLA learner's other files said, as the settings of the MaxEnt learner write it.
const (
	TiersOption = "tiers"
	GivenOption = "constraints"
)

// readFiles reads a list with its companions: features, further lists, and the UCLA learner's projections and grammar.
func readFiles(files ...formats.File) (*analysis.Import, error) {
	if at := slices.IndexFunc(files, learning); at > 0 {
		files = slices.Concat(files[at:at+1], files[:at], files[at+1:])
	}
	found, err := readFile(files[0], len(files) > 1)
	if found == nil {
		return nil, err
	}
	options := map[string]string{}
	for _, file := range files[1:] {
		if key, value := readOption(file); key != "" {
			options[key] = value
			continue
		}
		read := func(files ...formats.File) (*analysis.Import, error) { return readFile(files[0], true) }
		if features.Kind.Recognise(file) {
			read = features.Kind.Read
		}
		more, err := read(file)
		if more == nil {
			return nil, cmp.Or(err, fmt.Errorf("%s has headings; import it by itself, so that its columns can be chosen", file.Name))
		}
		if d := more.Documents[0]; d.Kind == document.Features {
			options[string(d.Kind)] = d.Name
		}
		found.Documents, found.Notes = append(found.Documents, more.Documents...), append(found.Notes, more.Notes...)
	}
	for i, d := range found.Documents {
		for key, value := range options {
			if d.Kind == document.Words && (i == 0 || key == string(document.Features)) {
				found.Documents[i] = found.Documents[i].WithOption(key, value)
			}
		}
	}
	return found, nil
}

// Beside adds to a lone XLearningData.txt the UCLA learner's other inputs whose names begin likewise, since a
// file dialog takes one file. A grammar is that learner's output, and so is read only when it is named.
func Beside(paths []string) []string {
	if len(paths) != 1 {
		return paths
	}
	folder, name := filepath.Split(paths[0])
	prefix, ok := strings.CutSuffix(strings.ToLower(name), "learningdata.txt")
	if !ok {
		return paths
	}
	entries, _ := os.ReadDir(filepath.Clean(folder))
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(strings.ToLower(entry.Name()), prefix)
		if ok && entry.Type().IsRegular() && slices.Contains([]string{"features.txt", "testingdata.txt", "projections.txt"}, rest) {
			paths = append(slices.Clip(paths), folder+entry.Name())
		}
	}
	return paths
}

// readOption reads the UCLA learner's grammar or its projections, whose second column selects sounds.
func readOption(file formats.File) (key, value string) {
	text, _, _ := table.Decode(file.Name, file.Data)
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, "\n")
	switch cells := strings.Split(first, "\t"); {
	case strings.HasPrefix(text, "*["):
		return GivenOption, strings.NewReplacer("\t", " ", "\n", "; ").Replace(text)
	case len(cells) == 4 && len(cells[1]) > 2 && (strings.ContainsAny(cells[1][:1], "+-") || cells[0] == "default"):
		return TiersOption, strings.NewReplacer("\t", ": ", "\n", "; ").Replace(text)
	}
	return "", ""
}

// recognise knows the UCLA learner's lists by their names, since any text could be a list of words.
func recognise(file formats.File) bool { return learning(file) || forTesting(file) }

func learning(file formats.File) bool   { return named(file, "learningdata") }
func forTesting(file formats.File) bool { return named(file, "testingdata") }

func named(file formats.File, part string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(file.Name)), part)
}

// readFile reads a list without headings, such as the UCLA learner's LearningData.txt and
// TestingData.txt: a word a line, then perhaps a frequency or annotations. Repeated lines stay as they are.
// Unless it must, it leaves any other file to be read as a plain table.
func readFile(file formats.File, must bool) (*analysis.Import, error) {
	sheets, err := table.Read(file.Name, file.Data)
	if err != nil || len(sheets) == 0 {
		return nil, err
	}
	s, word := sheets[0], Sheet.Columns[wordColumn]
	head := strings.ToLower(s.Cell(0, 0))
	if strings.EqualFold(head, word.Name) || slices.Contains(word.Aliases, head) || !must && !recognise(file) {
		return nil, nil
	}
	if err := document.CheckSize(s.Rows(), len(Sheet.Columns)); err != nil {
		return nil, s.Errorf(-1, -1, "%v", err)
	}
	if err := s.CheckCounts(1); err != nil && !forTesting(file) {
		return nil, err
	}
	top, end := s.NextFilled(0), s.Rows()
	for s.IsTitle(top, true) {
		top = s.NextFilled(top + 1)
	}
	if s.EndsInTotal(top) {
		end--
	}
	var rows [][]string
	for r := top; r < end; r++ {
		row := []string{norm.NFC.String(s.Cell(r, 0))}
		for c := 1; c < s.Width(r); c++ {
			number, err := s.Decimal(s.Cell(r, c))
			if _, notNumber := tableau.ParseNumber(number); c == 1 && err == nil && notNumber == nil && !forTesting(file) {
				row = append(row, number)
			} else {
				row = document.Put(row, noteColumn, strings.TrimSpace(document.At(row, noteColumn)+" "+s.Cell(r, c)))
			}
		}
		if s.Width(r) > 0 {
			rows = append(rows, row)
		}
	}
	name := file.Stem()
	return &analysis.Import{Documents: []*document.Document{Document(name, rows)}, Notes: s.MarginNotes(top, end)}, nil
}
