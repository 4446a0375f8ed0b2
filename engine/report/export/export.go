// Package export writes reports for print, for other programs and for the terminal.
package export

import (
	"strings"

	"harmonium/engine/report"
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

	write func(report.Report, Options) ([]byte, error)
}

// Options says how to write. Its zero value gives a complete document at its natural size.
type Options struct {
	// PlainNames switches off the small capitals of constraint names.
	PlainNames bool
}

// Formats lists the formats. Of those that share an extension, the usual one comes first.
var Formats = []Format{
	{"text", "Plain text", ".txt", true, func(r report.Report, _ Options) ([]byte, error) { return []byte(Text(r)), nil }},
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
	for _, f := range Formats {
		if wanted(f) {
			return f, true
		}
	}
	return Format{}, false
}

// Write returns a report in a format.
func Write(f Format, r report.Report, o Options) ([]byte, error) { return f.write(r, o) }
