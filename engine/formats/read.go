// Package formats reads tableaux from other tools' files and from
// spreadsheets, and writes them back. A file is known by its content, never by its name.
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"harmonium/engine/formats/praat"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// Clipboard is the name of a [File] that holds pasted text.
const Clipboard = "the clipboard"

// File is something to read. Its name serves only in messages. What is read may
// share the memory of its data, which must not change afterwards.
type File struct {
	Name string
	Data []byte
}

// Stem returns the file's name without its folder and its extension.
func (f File) Stem() string { return strings.TrimSuffix(filepath.Base(f.Name), filepath.Ext(f.Name)) }

// Extension returns the file's extension in lower case, with its dot.
func (f File) Extension() string { return strings.ToLower(filepath.Ext(f.Name)) }

// Options holds a user's answers on how to read. The zero value leaves everything to be guessed.
type Options struct {
	// Layout applies to the file that holds the tableaux.
	Layout
	// Rewards keeps marks negative in a table that has no positive ones.
	Rewards bool
	// Spread says what the third column of a prior file is.
	Spread Spread
}

// Reading is what was read, and how.
type Reading struct {
	Set *tableau.Set
	// Format names the format in prose, as in "Praat grammar".
	Format string
	// Notes are short sentences on the choices made in reading.
	Notes []string
	// Priors is nil unless a prior file came along.
	Priors *Priors
	// Penalties says that negative marks were read as violations. [Options.Rewards] undoes that.
	Penalties bool
}

func (r *Reading) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Read reads one file of tableaux and any companions, in any order: a pair
// distribution, a priori rankings, priors.
//
// A fault in a file is a [*table.Error]. Three other errors ask for more:
// [*Doubt], [*SpreadDoubt] and [*CompanionError].
func Read(options Options, files ...File) (*Reading, error) {
	var main *source
	var companions []*source
	for _, file := range files {
		s, err := open(file)
		switch {
		case err != nil:
			return nil, err
		case s.companion != "" && (options.Roles == nil || len(files) > 1 || s.object != nil):
			companions = append(companions, s)
		case main != nil:
			return nil, fmt.Errorf("%s and %s are both files of tableaux, or one is a companion in an unknown form; open one at a time", main.name, s.name)
		default:
			main = s
		}
	}
	if main == nil {
		if companions == nil {
			return nil, errors.New("there is no file to read")
		}
		return nil, &CompanionError{companions[0].name, companions[0].companion}
	}
	reading, err := main.tableaux(options)
	if err != nil {
		return nil, err
	}
	for _, s := range companions {
		if err := s.attach(reading, 0, options); err != nil {
			return nil, err
		}
	}
	return reading, nil
}

// ReadPaths is [Read] for files on disk.
func ReadPaths(options Options, paths ...string) (*Reading, error) {
	files := make([]File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = Load(path); err != nil {
			return nil, err
		}
	}
	return Read(options, files...)
}

// Load reads a file from disk, unless it is past the limit on size.
func Load(path string) (File, error) {
	data, err := load(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s cannot be read: %w", path, cause.Err)
	}
	return File{path, data}, err
}

func load(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if err := table.CheckBytes(path, info.Size()); err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, table.MaxBytes+1)); err != nil { // a pipe states no size
		return nil, err
	}
	return data.Bytes(), table.CheckBytes(path, int64(data.Len()))
}

// source is a file that has been recognised: a Praat object, or sheets.
type source struct {
	name      string
	object    *praat.Object
	sheets    []*table.Sheet
	companion Companion
	notes     []string
}

func open(file File) (s *source, err error) {
	s = &source{name: file.Name}
	switch {
	case praat.IsBinary(file.Data):
		return nil, s.errorf("this is a binary Praat file; open it in Praat and choose “Save as text file”")
	case table.IsWorkbook(file.Data):
		s.sheets, err = table.Read(file.Name, file.Data)
	default:
		err = s.openText(file.Data)
	}
	if err != nil {
		return nil, err
	}
	s.companion = s.recogniseCompanion()
	return s, nil
}

func (s *source) openText(data []byte) error {
	text, encoding, err := table.Decode(s.name, data)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return s.errorf("it is empty")
	}
	if encoding == "windows-1252" {
		s.notes = append(s.notes, s.name+" is not in Unicode and was read as Windows-1252. If letters look wrong, save it as UTF-8.")
	}
	if s.object = praat.Open(s.name, text); s.object != nil {
		if class := s.object.Class; class != praat.Grammar && class != praat.PairDistribution {
			return s.errorf("this Praat file is of the class “%s”; Harmonium reads OTGrammar and PairDistribution", class)
		}
		return nil
	}
	sheet, err := table.Parse(s.name, text)
	s.sheets = []*table.Sheet{sheet}
	return err
}

func (s *source) errorf(format string, args ...any) error {
	return &table.Error{File: s.name, Cause: fmt.Sprintf(format, args...)}
}

func (s *source) tableaux(options Options) (reading *Reading, err error) {
	switch {
	case s.object != nil:
		reading = &Reading{Format: "Praat grammar"}
		reading.Set, reading.Notes, err = s.object.Grammar()
	case options.Roles == nil && isPraatSpreadsheet(s.sheets[0]):
		reading, err = readPraatSpreadsheet(s.sheets[0])
	default:
		reading, err = s.grid(options)
	}
	if err != nil {
		return nil, err
	}
	reading.Notes = append(s.notes, reading.Notes...)
	noteRepeats(reading)
	return reading, nil
}
