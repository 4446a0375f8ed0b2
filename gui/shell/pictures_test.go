package shell

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/raster"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/tableaux"
	"harmonium/gui/ui"
	"harmonium/projects"
)

var update = flag.Bool("update", false, "draw the gallery's pictures and the manual's screenshots")

func writePNG(t *testing.T, path string, picture image.Image) {
	t.Helper()
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}

// pictured returns the first figure, or else tableau or table, of the item that an example names.
func pictured(t *testing.T, example projects.Example) report.Block {
	p, err := projects.Open(example.File)
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(p.Analyses, func(a project.Analysis) bool { return catalogue.Outcome{Saved: a}.Title() == example.Picture })
	if at < 0 && len(p.Tableaux) > 0 {
		named := max(slices.IndexFunc(p.Tableaux, func(t project.Tableaux) bool { return t.Name == example.Picture }), 0)
		set := p.Tableaux[named].Set
		tableau := tableaux.Build(set, 0, tableaux.Options{})
		tableau.Note, tableau.Gloss, tableau.Rows = "", "", tableau.Rows[:min(len(tableau.Rows), 4)]
		return tableau
	}
	result, err := catalogue.Run(t.Context(), p, p.Analyses[max(at, 0)], nil)
	if err != nil {
		t.Fatal(err)
	}
	blocks := report.Flat(result.Report.Blocks)
	if at = slices.IndexFunc(blocks, func(b report.Block) bool { _, ok := b.(report.Figure); return ok }); at < 0 {
		at = slices.IndexFunc(blocks, report.IsExhibit)
	}
	return blocks[at]
}

func thumbnail(block report.Block, palette scene.Palette) image.Image {
	const w, h = 2 * ui.ThumbnailWidth, 2 * ui.ThumbnailHeight
	style := figure.Style{Palette: palette}
	drawn := figure.NewPage([]report.Block{block}, style, 640).Scene()
	if f, ok := block.(report.Figure); ok {
		drawn = figure.Draw(f, style, w-8, h-8).Scene
	}
	scale := min(max(min((w-8)/drawn.W, (h-8)/drawn.H), 0.65), 1.5)
	at := scene.Point{X: max(w-drawn.W*scale, 8) / 2, Y: max(h-drawn.H*scale, 8) / 2}
	return raster.Image(scene.Scene{W: w, H: h, Items: scene.Placed(drawn.Items, scale, at)}, palette.Paper, 1)
}

// screenshots follows the tutorial, and gives take the window at each of its pictures.
func screenshots(t *testing.T, take func(name string, u *user)) {
	u := newUser(t)
	u.window.Resize(fyne.NewSize(1280, 600))
	u.press("New tableau")
	u.types("b\\Ed\tIdent(voice)\t*VoicedCoda\nb\\Et\t*\nb\\Ed\t\t*\n")
	u.keys(up, up)
	u.choose("Make this the winner")
	u.shows(`/bɛd/|Ident(voice)|*VoicedCoda
		☹bɛt|*!|#
		☛bɛd||*#`)
	take("tableau", u)
	u.choose("Fix the ranking")
	u.settle()
	u.choose("Constraints from the library…")
	take("library", u)
	ui.CloseTopDialog(u.desk.Canvas)
	u.choose("Factorial typology")
	u.sees("2 languages")
	take("typology", u)

	u.desk.History.MarkSaved(u.desk.Settle())
	u.window.Resize(fyne.NewSize(1280, 700))
	u.choose("Why XOR is hard")
	u.choose("Next step")
	u.choose("Next step")
	u.choose("Skip to the end")
	take("network", u)
}

func TestPictures(t *testing.T) {
	for _, example := range projects.All() {
		if *update {
			block := pictured(t, example)
			writePNG(t, "../../projects/"+example.PicturePath(false), thumbnail(block, scene.Light))
			writePNG(t, "../../projects/"+example.PicturePath(true), thumbnail(block, scene.Dark))
		} else if example.Thumbnail(false) == nil || example.Thumbnail(true) == nil {
			t.Errorf("%s has no picture; run make pictures", example.File)
		}
	}
	screenshots(t, func(name string, u *user) {
		if u.settle(); *update {
			for range 3 { // reports are painted in the background once they have been asked for
				u.desk.Canvas.Capture()
				u.settle()
			}
			writePNG(t, "../../docs/images/"+name+".png", u.desk.Canvas.Capture())
		}
	})
}
