package main

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/project"
	"harmonium/projects"
)

// documents has the flags of an analysis that reads anything but tableaux.
type documents struct {
	Document string   `group:"In a project" placeholder:"NAME" help:"Which document to use, by name or number. The default is the first that fits."`
	Sheet    string   `group:"Reading a table" placeholder:"NAME" help:"The sheet of a workbook."`
	Columns  []string `group:"Reading a table" placeholder:"NAME" help:"What each column holds, from column A on, as the editor heads them. A blank leaves one out."`
}

// open returns the project to run an analysis in, and gives the analysis its document.
func (c *documents) open(a *analysis.Analysis, paths []string, saved *project.Analysis) (*project.Project, error) {
	if len(paths) == 0 {
		return example(a, saved)
	}
	p, err := c.read(a.Reads, paths)
	if err != nil || a.Reads == "" {
		return p, err
	}
	fitting := p.DocumentsOf(a.Reads)
	if len(fitting) == 0 {
		return nil, fmt.Errorf("%s has no document of the kind “%s”", paths[0], a.Reads)
	}
	at, err := choose("--document", c.Document, fitting, func(d *document.Document) string { return d.Name })
	if err != nil {
		return nil, err
	}
	_, prepared := catalogue.Prepare(p, a, fitting[at].ID)
	inherit(saved, prepared)
	return p, nil
}

// inherit gives an analysis the document of another, and the settings that it lacks.
func inherit(saved *project.Analysis, from project.Analysis) {
	settings := maps.Collect(maps.All(from.Settings))
	maps.Copy(settings, saved.Settings)
	saved.Document, saved.Settings = from.Document, settings
}

func example(a *analysis.Analysis, saved *project.Analysis) (p *project.Project, err error) {
	if p = (&project.Project{}); a.Example != "" {
		if p, err = projects.Open(a.Example); err != nil {
			return nil, err
		}
	}
	if at := slices.IndexFunc(p.Analyses, func(other project.Analysis) bool { return other.Name == a.Name }); at >= 0 {
		note("No file was given, so this runs on the lesson “" + p.Title + "”.")
		inherit(saved, p.Analyses[at])
		return p, nil
	}
	p, prepared := catalogue.Prepare(p, a, 0)
	inherit(saved, prepared)
	return p, nil
}

func (c *documents) read(kind document.Kind, paths []string) (*project.Project, error) {
	files, err := exchange.Load(paths...)
	if err != nil {
		return nil, err
	}
	if described := catalogue.Library(nil).Kind(kind); described != nil && !project.IsProject(files[0].Data) {
		im, err := exchange.Import(described, c.Sheet, c.Columns, files...)
		if err != nil {
			return nil, err
		}
		note(im.Notes...)
		return exchange.Opening(im).Project, nil
	}
	opened, err := exchange.Open(formats.Options{}, files...)
	if err != nil {
		return nil, err
	}
	note(opened.Notes...)
	return opened.Project, nil
}

// withFiles adds to the project the files that an analysis's settings name in place of documents.
func withFiles(p *project.Project, a *analysis.Analysis, saved project.Analysis) (*project.Project, error) {
	for _, f := range a.Fields {
		path := f.Value(saved.Settings)
		if f.Type != analysis.DocumentField || path == "" {
			continue
		}
		if info, err := os.Stat(path); p.DocumentNamed(path) != nil && (err != nil || info.IsDir()) {
			continue
		}
		files, err := exchange.Load(path)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", f.Name, err)
		}
		kind := catalogue.Library(p).Kind(f.Kinds[0])
		if recognised, _ := exchange.Recognise(files); recognised != nil && slices.Contains(f.Kinds, recognised.Kind) {
			kind = recognised
		}
		im, err := exchange.Import(kind, "", nil, files...)
		if err != nil {
			return nil, err
		}
		note(im.Notes...)
		next, id := p.AddDocuments(im.Documents...)
		p, saved.Settings[f.Name] = next, next.FindDocument(id).Name
	}
	return p, nil
}
