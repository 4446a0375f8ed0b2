package main

import (
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

// finish has the flags that fit a report for publication.
type finish struct {
	Figure     int     `group:"Publishing" placeholder:"N" help:"Write only the Nth tableau, table, plot or diagram."`
	Width      float64 `group:"Publishing" placeholder:"CM" help:"The width of a picture, in centimetres."`
	Height     float64 `group:"Publishing" placeholder:"CM" help:"The height of a picture, in centimetres."`
	DPI        float64 `group:"Publishing" placeholder:"N" help:"The resolution of a PNG. Default: 300."`
	PlainNames bool    `group:"Publishing" help:"Set constraint names without small capitals."`
	Fragment   bool    `group:"Publishing" help:"Write a piece to paste into a document, and not a whole one."`
}

func (f finish) write(format export.Format, r report.Report) ([]byte, error) {
	if f.Figure != 0 {
		figures := slices.DeleteFunc(report.Flat(r.Blocks), func(b report.Block) bool { return !report.IsExhibit(b) })
		if f.Figure < 0 || f.Figure > len(figures) {
			return nil, wrongCall("--figure %d: this report has %s", f.Figure, styled.Count(len(figures), "figure"))
		}
		r = report.Report{Blocks: figures[f.Figure-1 : f.Figure]}
	}
	const pixelsPerCentimetre = 96 / 2.54
	return export.Write(format, r, export.Options{
		Width: f.Width * pixelsPerCentimetre, Height: f.Height * pixelsPerCentimetre, DPI: f.DPI, PlainNames: f.PlainNames, Fragment: f.Fragment,
	})
}
