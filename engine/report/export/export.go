// Package export writes reports for print, for other programs and for the terminal.
package export

import (
	"errors"
	"slices"
	"strings"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
)

// Format is a kind of file that a report can become.
type Format struct {
	// Name is what the command line calls it.
	Name  string
	Title string
	// Extension includes its dot.
	Extension string
	// Text formats can go on the clipboard.
	Text bool
	// Picture formats take a size.
	Picture bool

	write func(report.Report, Options) ([]byte, error)
}

// Options says how to write. Its zero value gives a complete document at its natural size.
type Options struct {
	// Width and Height size a picture, in pixels at 96 to the inch. Either may be 0.
	Width, Height float64
	// DPI is the resolution of a PNG; 0 means 300.
	DPI float64
	// PlainNames switches off the small capitals of constraint names.
	PlainNames bool
	// Fragment writes a piece to paste in another document, and not a whole one.
	Fragment bool
}

func (o Options) style() figure.Style {
	return figure.Style{Palette: scene.Light, PlainNames: o.PlainNames}
}

// Formats lists the formats. Of those that share an extension, the usual one comes first.
var Formats = []Format{
	{Name: "docx", Title: "Word", Extension: ".docx", write: writeWord},
	{Name: "pdf", Title: "PDF", Extension: ".pdf", Picture: true, write: writePDF},
	{Name: "html", Title: "HTML", Extension: ".html", Text: true, write: writeHTML},
	{Name: "latex", Title: "LaTeX (tabular, Unicode)", Extension: ".tex", Text: true, write: dialect{}.write},
	{Name: "latex-tipa", Title: "LaTeX (tabular, TIPA)", Extension: ".tex", Text: true, write: dialect{tipa: true}.write},
	{Name: "ot-tableau", Title: "LaTeX (ot-tableau, Unicode)", Extension: ".tex", Text: true, write: dialect{otTableau: true}.write},
	{Name: "ot-tableau-tipa", Title: "LaTeX (ot-tableau, TIPA)", Extension: ".tex", Text: true, write: dialect{tipa: true, otTableau: true}.write},
	{Name: "svg", Title: "SVG", Extension: ".svg", Text: true, Picture: true, write: writeSVG},
	{Name: "png", Title: "PNG", Extension: ".png", Picture: true, write: writePNG},
	{Name: "csv", Title: "Numbers (CSV)", Extension: ".csv", Text: true, write: writeCSV},
	{Name: "text", Title: "Plain text", Extension: ".txt", Text: true, write: writeText},
}

// ByName returns the format of a name.
func ByName(name string) (Format, bool) {
	return find(func(f Format) bool { return f.Name == name })
}

// ByExtension returns the usual format of an extension such as ".pdf".
func ByExtension(extension string) (Format, bool) {
	return find(func(f Format) bool { return strings.EqualFold(f.Extension, extension) })
}

func find(wanted func(Format) bool) (Format, bool) {
	if i := slices.IndexFunc(Formats, wanted); i >= 0 {
		return Formats[i], true
	}
	return Format{}, false
}

// Write returns a report in a format.
func Write(f Format, r report.Report, o Options) ([]byte, error) {
	if len(r.Blocks) == 0 {
		return nil, errors.New("there is nothing to export: choose at least one tableau or result")
	}
	within := func(v, least, most float64) bool { return v == 0 || v >= least && v <= most }
	if !within(o.Width, 48, 9600) || !within(o.Height, 48, 9600) {
		return nil, errors.New("a picture’s sides must be between 0.5 and 100 inches (1.3 and 254 cm): choose another size")
	}
	if !within(o.DPI, 24, 2400) {
		return nil, errors.New("the resolution must be between 24 and 2,400 dots per inch: choose another")
	}
	return f.write(r, o)
}
