package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/project"
)

type convert struct {
	Files  []string `arg:"" name:"file" help:"The tableaux and any companions, and last the file to write."`
	To     string   `placeholder:"FORMAT" help:"The format, whatever the extension: harmonium, ${tableauFormats}; for publication, ${reportFormats}."`
	JSON   bool     `help:"Print the files written and what they could not hold, as JSON."`
	Layout layout   `embed:""`
	Finish finish   `embed:""`
	Source source   `embed:""`
}

type conversion struct {
	Files  []string `json:"files"`
	Losses []string `json:"losses"`
}

// writer returns the files that hold a selection, and what they cannot hold.
type writer func(s *selection) (files []formats.File, losses []string, err error)

func (c *convert) Run() error {
	last := len(c.Files) - 1
	inputs, path := c.Files[:last], c.Files[last]
	if last == 0 || isCompanion(path) {
		return wrongCall("convert needs a file to write, after the files to read: %s convert IN OUT", program)
	}
	write, err := c.writer(path)
	if err != nil {
		return err
	}
	s, err := c.Source.open(inputs)
	if err != nil {
		return err
	}
	files, losses, err := write(s)
	if err != nil {
		return err
	}
	done := conversion{Losses: losses}
	for _, file := range files {
		if err := checkNotInput(file.Name, inputs); err != nil {
			return err
		}
		done.Files = append(done.Files, file.Name)
	}
	for i, file := range files {
		if err := project.WriteFile(file.Name, file.Data); err != nil {
			return err
		}
		if i > 0 {
			note("Also wrote " + file.Name + ".")
		}
	}
	if note(losses...); c.JSON {
		return writeJSON(os.Stdout, done)
	}
	return nil
}

// isCompanion catches “convert tableaux.txt priors.txt”, where OUT was forgotten and an input would be lost.
func isCompanion(path string) bool {
	const largeForACompanion = 256 << 10
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largeForACompanion {
		return false
	}
	_, err := formats.ReadPaths(formats.Options{}, path)
	return errors.As(err, new(*formats.CompanionError))
}

// writer picks the format. Of those that share a name or an extension, one that can be read again comes first.
func (c *convert) writer(path string) (writer, error) {
	is := func(name, extension string) bool {
		return c.To == name || c.To == "" && strings.EqualFold(filepath.Ext(path), extension)
	}
	var write writer
	if is("harmonium", project.Extension) {
		write = func(s *selection) ([]formats.File, []string, error) {
			return []formats.File{{Name: path, Data: project.Encode(s.Project)}}, nil, nil
		}
	}
	for _, format := range formats.Writable {
		if write == nil && is(format.Name, format.Extension) {
			write = func(s *selection) ([]formats.File, []string, error) {
				return exchange.Export(path, format.Name, s.document.Set, s.language)
			}
		}
	}
	switch {
	case write == nil:
		return c.publisher(path)
	case c.Layout.Input != nil || c.Layout.Caption != "" || c.Layout.View != "marks" || c.Finish != finish{}:
		return nil, wrongCall("the flags for drawing and publishing do not apply to this format, which holds all the data")
	}
	return write, nil
}

func (c *convert) publisher(path string) (writer, error) {
	format, err := reportFormat(c.To, path)
	return func(s *selection) ([]formats.File, []string, error) {
		inputs, err := c.Layout.inputs(s.document.Set)
		if err != nil {
			return nil, nil, err
		}
		data, err := c.Finish.write(format, c.Layout.draw(s, inputs))
		return []formats.File{{Name: path, Data: data}}, nil, err
	}, err
}
