package transfer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/ui"
)

// exporter is the export dialog: choices on the left, and what will be written on the right.
type exporter struct {
	desk    *desk.Desk
	name    string
	source  func() Source
	dialog  *ui.Dialog
	format  *ui.Choice
	size    *fyne.Container
	width   *ui.Entry
	height  *ui.Entry
	dpi     *ui.Entry
	dpiBox  *fyne.Container
	copy    *ui.Button
	ok      *ui.Button
	preview *ui.ReportView
	// picture stands in for the preview where the format is a picture of one block.
	picture *canvas.Image
	making  ui.Latest
}

// newExporter builds the dialog, with any further choices in more.
func newExporter(d *desk.Desk, name, format string, more fyne.CanvasObject, source func() Source) *exporter {
	e := &exporter{desk: d, name: name, source: source, preview: ui.NewReportView(d.Background), width: ui.NewEntry(""), height: ui.NewEntry(""), dpi: ui.NewEntry("300")}
	titles := make([]string, len(export.Formats))
	for i, f := range export.Formats {
		titles[i] = f.Title
	}
	e.format = ui.NewChoice(titles, max(slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Name == format }), 0), func(int) { e.showChoices(); e.updatePreview() })
	e.picture = &canvas.Image{FillMode: canvas.ImageFillContain}
	e.picture.Hide()
	e.width.OnChanged = func(string) { e.updatePreview() }
	e.height.OnChanged = e.width.OnChanged
	e.width.PlaceHolder, e.height.PlaceHolder = "auto", "auto"
	e.dpiBox = ui.Wide(92, ui.Labelled("Dots per inch", e.dpi))
	e.size = ui.Row(8, ui.Wide(92, ui.Labelled("Width (cm)", e.width)), ui.Wide(92, ui.Labelled("Height (cm)", e.height)), e.dpiBox)
	choices := ui.Wide(310, ui.Frame(ui.Column(8, ui.Labelled("Format", e.format.Button), e.size), nil, nil, nil, more))
	e.dialog = ui.NewDialog(d.Canvas, "Export", 1120, 680, ui.Frame(nil, nil, choices, nil, ui.Pad(0, 8, ui.Framed(container.NewStack(e.preview, container.NewCenter(e.picture))))))
	e.dialog.OnEscape = e.making.Stop
	e.dialog.Add(ui.NewButton("Cancel", e.dialog.Escape))
	e.dialog.Add(ui.NewButton("Open in Word", func() { e.close(); openInWord(d, source()) }))
	e.copy = e.dialog.Add(ui.NewButton("Copy", func() { e.close(); copyAs(d, e.chosen(), source()) }))
	e.ok = e.dialog.Add(ui.NewPrimary("Save…", e.save))
	return e
}

func (e *exporter) close() {
	e.making.Stop()
	e.dialog.Close()
}

func (e *exporter) chosen() export.Format { return export.Formats[e.format.Chosen] }

func (e *exporter) show() {
	e.showChoices()
	e.dialog.Show(e.ok)
	e.updatePreview()
}

func (e *exporter) showChoices() {
	ui.Show(e.size, e.chosen().Picture)
	ui.Show(e.dpiBox, e.chosen().Name == "png")
	ui.Show(e.copy, e.chosen().Text)
	e.dialog.Complain(nil)
}

func (e *exporter) updatePreview() {
	const mostPreviewed = 200
	source := e.source()
	o, err := e.options()
	sized, room := err == nil && e.chosen().Picture, e.preview.Size().SubtractWidthHeight(20, 20)
	if e.preview.Blocks() == nil {
		e.preview.Set([]report.Block{report.Note("Working…")}, previewZoom)
	}
	e.making.Run(e.desk.Background, func(ctx context.Context) {
		blocks := source(ctx).Blocks
		var picture image.Image
		if sized && len(blocks) == 1 {
			if picture = sketch(blocks, o); picture != nil {
				blocks = nil
			}
		}
		if len(blocks) > mostPreviewed {
			blocks = append(blocks[:mostPreviewed:mostPreviewed], report.Note("The preview ends here; the export goes on."))
		}
		e.desk.Deliver(ctx, func() {
			e.preview.Set(blocks, previewZoom)
			if ui.Show(e.picture, picture != nil); picture != nil {
				size := picture.Bounds().Size()
				e.picture.Image = picture
				e.picture.SetMinSize(fyne.NewSize(float32(size.X), float32(size.Y)).Min(room))
			}
			e.dialog.Complain(nil)
		})
	})
}

// sketch returns a figure as it will be exported, at its size on paper, or nil if it cannot be drawn.
func sketch(blocks []report.Block, o export.Options) image.Image {
	if t, ok := blocks[0].(report.Table); ok && len(t.Rows) > 100 {
		return nil
	}
	if t, ok := blocks[0].(report.Tableau); ok && len(t.Rows) > 100 {
		return nil
	}
	format, _ := export.ByName("png")
	o.DPI = 96
	data, err := export.Write(format, report.Report{Blocks: blocks}, o)
	if err != nil {
		return nil
	}
	picture, _ := png.Decode(bytes.NewReader(data))
	return picture
}

const previewZoom = 0.9

func (e *exporter) options() (export.Options, error) {
	const pixelsPerCentimetre = 96 / 2.54
	o := screenOptions()
	for _, n := range []struct {
		entry *ui.Entry
		name  string
		into  *float64
		unit  float64
	}{{e.width, "width", &o.Width, pixelsPerCentimetre}, {e.height, "height", &o.Height, pixelsPerCentimetre}, {e.dpi, "resolution", &o.DPI, 1}} {
		if text := strings.TrimSpace(n.entry.Text); text != "" && e.chosen().Picture {
			x, err := tableau.ParseNumber(strings.Replace(text, ",", ".", 1))
			if err != nil {
				return o, fmt.Errorf("the %s must be a number, or blank", n.name)
			}
			*n.into = x * n.unit
		}
	}
	return o, nil
}

func (e *exporter) save() {
	o, err := e.options()
	if e.dialog.Complain(err); err != nil {
		return
	}
	f, source, name := e.chosen(), e.source(), e.name
	if name == "" {
		name = "Untitled"
	}
	ui.ChooseToSave(e.desk.Canvas, "Export as "+styled.Text(f.Title), name+f.Extension, func(path string) {
		e.close()
		save(e.desk, func(ctx context.Context) ([]formats.File, error) {
			data, err := write(ctx, f, source, o)
			return []formats.File{{Name: path, Data: data}}, err
		}, e.save)
	})
}
