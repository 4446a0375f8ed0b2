package transfer

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/ui"
)

// ExportData writes one language in another tool's format. It first says what the format cannot hold.
func ExportData(d *desk.Desk, f formats.Format, name string, set *tableau.Set, language int) {
	produce(d, func(context.Context) ([]string, error) {
		_, losses, err := formats.Write(f.Name, set, language)
		return losses, err
	}, func(losses []string) {
		var choose func()
		choose = func() {
			ui.ChooseToSave(d.Canvas, "Export for "+styled.Text(f.Title), name+f.Extension, func(path string) { saveData(d, path, f, set, language, choose) })
		}
		if losses == nil {
			choose()
			return
		}
		ui.Confirm(d.Canvas, "This format cannot hold everything", styled.Literal("• "+strings.Join(losses, "\n• ")+"\n\nYour project keeps it all."), "Export anyway…", choose)
	})
}

func saveData(d *desk.Desk, path string, f formats.Format, set *tableau.Set, language int, elsewhere func()) {
	produce(d, func(context.Context) ([]formats.File, error) {
		files, _, err := exchange.Export(path, f.Name, set, language)
		return files, err
	}, func(files []formats.File) {
		write := func() { save(d, func(context.Context) ([]formats.File, error) { return files, nil }, elsewhere) }
		for _, companion := range files[1:] {
			if _, err := os.Lstat(companion.Name); err == nil {
				ui.Confirm(d.Canvas, "Replace the file?", styled.Literal("This export also writes “"+filepath.Base(companion.Name)+"”, which is already in the folder."), "Replace", write)
				return
			}
		}
		write()
	})
}
