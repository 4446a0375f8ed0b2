// Package assets embeds the fonts, the icon, the manual and their notices.
package assets

import (
	"embed"
	"io/fs"
)

// Version is the program's version, as in FyneApp.toml.
const Version = "0.1.0"

// The fonts. Charis sets forms and tableaux, Noto Sans sets prose, and DejaVu
// Sans has the symbols that both lack, such as ☞ and ≫.
var (
	//go:embed fonts/CharisSIL-Regular.ttf
	Charis []byte
	//go:embed fonts/CharisSIL-Italic.ttf
	CharisItalic []byte
	//go:embed fonts/CharisSIL-Bold.ttf
	CharisBold []byte
	//go:embed fonts/CharisSIL-BoldItalic.ttf
	CharisBoldItalic []byte
	//go:embed fonts/NotoSans-Regular.ttf
	NotoSans []byte
	//go:embed fonts/NotoSans-Bold.ttf
	NotoSansBold []byte
	//go:embed fonts/DejaVuSans.ttf
	DejaVuSans []byte
)

// Icon is the program's icon, as PNG.
//
//go:embed icon.png
var Icon []byte

// Notice has the credits and licences of what is embedded here.
//
//go:embed NOTICE
var Notice string

//go:embed manual
var manual embed.FS

// Manual returns the files of docs/, as “make docs” last copied them.
func Manual() fs.FS {
	files, _ := fs.Sub(manual, "manual") // the name is valid
	return files
}
