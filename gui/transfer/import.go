// Package transfer has the dialogs that bring data in and hand results over.
package transfer

import (
	"context"
	"errors"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/formats"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/ui"
)

// Import reads files in the background, and asks whatever the reading leaves in doubt.
type Import struct {
	Desk *desk.Desk
	// Paths are loaded into Files, unless those are given.
	Paths   []string
	Files   []formats.File
	Options formats.Options
	// Kind, if set, says what the files hold.
	Kind *analysis.Kind
	// Take is given the result, and the import as it was finally made.
	Take func(*exchange.Opened, Import)
	// Attach, if set, is given files that only add to tableaux.
	Attach func(Import)
}

// Pasted returns an import of text.
func Pasted(d *desk.Desk, text string) Import {
	return Import{Desk: d, Files: []formats.File{{Name: formats.Clipboard, Data: []byte(text)}}}
}

// background is a desk.Desk.Errand that first loads the files.
func (im Import) background(work func(im Import) (then func())) {
	im.Desk.Errand("Reading", func(context.Context) func() {
		for _, path := range exchange.WithCompanions(wordlist.Beside(im.Paths)) {
			file, err := formats.Load(path)
			if err != nil {
				return func() { im.Fail(err, false, nil) }
			}
			im.Files = append(im.Files, file)
		}
		im.Paths = nil
		return work(im)
	})
}

// Run reads the files.
func (im Import) Run() {
	im.background(func(im Import) func() {
		if im.Kind != nil && !project.IsProject(im.Files[0].Data) {
			return im.readKind()
		}
		opened, err := exchange.Open(im.Options, im.Files...)
		var doubt *formats.Doubt
		switch {
		case err == nil:
			return func() { im.confirm(opened) }
		case errors.As(err, &doubt):
			return im.Preview
		case errors.As(err, new(*formats.CompanionError)) && im.Attach != nil:
			return func() { im.Attach(im) }
		}
		_, _, isTable := im.table()
		return func() { im.Fail(err, isTable, Import.Run) }
	})
}

// Fail explains an error in reading. If an answer can cure it, it asks, and calls retry.
func (im Import) Fail(err error, isTable bool, retry func(Import)) {
	if errors.As(err, new(*formats.SpreadDoubt)) {
		im.askSpread(retry)
		return
	}
	d := ui.NewDialog(im.Desk.Canvas, "That could not be opened", 620, 0, ui.Column(8, ui.Prose(ui.Sentence(err)), ui.Hint("Nothing has been changed.")))
	if im.Kind == nil && len(im.Files) > 0 && !project.IsProject(im.Files[0].Data) {
		d.Add(im.otherKinds(d))
	}
	if isTable {
		d.Add(ui.NewButton("Choose the columns myself…", func() { d.Close(); im.Preview() }))
	}
	d.Show(d.Add(ui.NewPrimary("OK", d.Close)))
}

func (im Import) askSpread(retry func(Import)) {
	d := ui.NewDialog(im.Desk.Canvas, "Which program is this prior file for?", 560, 0, ui.Prose(
		"Its third column has no heading. The MaxEnt Grammar Tool keeps a variance (σ²) there, and maxent.ot a standard deviation (σ)."))
	answer := func(label styled.Text, spread formats.Spread) *ui.Button {
		return d.Add(ui.NewButton(label, func() {
			d.Close()
			im.Options.Spread = spread
			retry(im)
		}))
	}
	d.Add(ui.NewButton("Cancel", d.Close))
	answer("maxent.ot (σ)", formats.Deviation)
	d.Show(answer("MaxEnt Grammar Tool (σ²)", formats.Variance))
}
