package exchange

import (
	"path/filepath"
	"strings"

	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
)

// Export returns the files that hold one language in another tool's format, and
// sentences on what the format cannot hold. The first file is named path, and
// any companions lie beside it. Nothing is written.
func Export(path, format string, set *tableau.Set, language int) (files []formats.File, losses []string, err error) {
	outputs, losses, err := formats.Write(format, set, language)
	for i, output := range outputs {
		files = append(files, formats.File{Name: path, Data: output.Data})
		if i > 0 {
			files[i].Name = strings.TrimSuffix(path, filepath.Ext(path)) + output.Extension
		}
	}
	return files, losses, err
}
