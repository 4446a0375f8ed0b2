// Package exchange joins projects to files of every kind, for the window and
// the command line alike.
package exchange

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

// Opened is a project that was read from files.
type Opened struct {
	Project *project.Project
	// Path is the project's own file. It is empty for another tool's file,
	// which saving must never replace.
	Path string
	// Format is [formats.Reading.Format]. It is empty for a project.
	Format string
	// Notes are short sentences on how the files were read.
	Notes []string
	// Priors has the settings from a prior file, which the project keeps as a saved analysis. It is nil without one.
	Priors analysis.Settings
	// Penalties is [formats.Reading.Penalties].
	Penalties bool
	// Roles is [analysis.Import.Roles].
	Roles *analysis.Roles
}

// PriorsFor is the name of the analysis that a prior file has settings for.
const PriorsFor = "maxent"

// WithCompanions adds to a lone .in file those of its name, as the Minimal Generalization Learner does.
func WithCompanions(paths []string) []string {
	if len(paths) == 1 && filepath.Ext(paths[0]) == ".in" {
		for _, extension := range []string{".fea", ".ill", ".phon"} {
			companion := strings.TrimSuffix(paths[0], ".in") + extension
			if info, err := os.Stat(companion); err == nil && info.Mode().IsRegular() {
				paths = append(slices.Clip(paths), companion)
			}
		}
	}
	return paths
}

// Load reads files from disk.
func Load(paths ...string) ([]formats.File, error) {
	paths = WithCompanions(paths)
	files := make([]formats.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = formats.Load(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// OpenPaths is [Open] for files on disk.
func OpenPaths(options formats.Options, paths ...string) (*Opened, error) {
	files, err := Load(paths...)
	if err != nil {
		return nil, err
	}
	return Open(options, files...)
}

// Open reads a project, another tool's tableaux or a document that it recognises, with any companions, in any
// order. Companions of a project apply to its first tableaux and language. The
// errors are those of [formats.Read] and [project.Decode].
func Open(options formats.Options, files ...formats.File) (*Opened, error) {
	at := slices.IndexFunc(files, func(f formats.File) bool { return project.IsProject(f.Data) })
	if at < 0 {
		// One that has lost its first line still gets a project's error, and is not taken for a table.
		at = slices.IndexFunc(files, func(f formats.File) bool {
			return filepath.Ext(f.Name) == project.Extension && (bytes.Contains(f.Data, []byte("[[tableaux")) || bytes.Contains(f.Data, []byte("[[documents")))
		})
	}
	if at >= 0 {
		return openProject(options, files[at], slices.Delete(slices.Clone(files), at, at+1))
	}
	if kind, files := Recognise(files); kind != nil && options.Roles == nil {
		im, err := Import(kind, "", nil, files...)
		if err != nil {
			return nil, err
		}
		return Opening(im), nil
	}
	reading, err := formats.Read(options, files...)
	if err != nil {
		return nil, err
	}
	// Dropped files come in any order, and a companion tends to be smaller than its tableaux or to share their name.
	largest := slices.MaxFunc(files, func(a, b formats.File) int { return len(a.Data) - len(b.Data) })
	o := &Opened{Project: project.New(title(largest.Name), reading.Set), Format: reading.Format}
	o.take(reading)
	return o, nil
}

func title(name string) string {
	if name == formats.Clipboard {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
}

func openProject(options formats.Options, file formats.File, companions []formats.File) (*Opened, error) {
	p, err := project.Decode(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	o := &Opened{Project: p, Path: file.Name}
	if file.Name == formats.Clipboard {
		o.Path = ""
	}
	if unknown := p.Unknown(); unknown != nil {
		keys := make([]styled.Text, len(unknown))
		for i, key := range unknown {
			keys[i] = "“" + styled.Literal(key) + "”"
		}
		o.Notes = []string{fmt.Sprintf("This version of Harmonium has no use for %s in %s, and keeps that as it is. If you typed it, check the spelling.",
			styled.List(keys, "or", 5), filepath.Base(file.Name))}
	}
	for _, companion := range companions {
		if len(p.Tableaux) == 0 {
			return nil, fmt.Errorf("%s has no tableaux to add %s to", file.Name, companion.Name)
		}
		document := o.Project.Tableaux[0]
		reading, err := formats.Attach(document.Set, 0, options, companion)
		if err != nil {
			return nil, err
		}
		o.Project = o.Project.WithSet(document.ID, reading.Set)
		o.take(reading)
	}
	return o, nil
}

// take keeps what a reading has beside its tableaux.
func (o *Opened) take(reading *formats.Reading) {
	o.Notes, o.Penalties = append(o.Notes, reading.Notes...), o.Penalties || reading.Penalties
	if reading.Priors != nil {
		saved := PriorsAnalysis(o.Project.Tableaux[0].ID, *reading.Priors)
		o.Project, o.Priors = o.Project.WithAnalysis(saved), saved.Settings
	}
}

// PriorsAnalysis returns the saved analysis that holds a prior file's settings.
func PriorsAnalysis(document tableau.ID, priors formats.Priors) project.Analysis {
	saved := catalogue.NewAnalysis(PriorsFor, document, 0, analysis.Settings{"mu": priors.Mu, "sigma": priors.Sigma})
	saved.Title = "MaxEnt with imported priors"
	return saved
}
