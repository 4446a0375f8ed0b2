// Package assets embeds the fonts, the icon and their notices.
package assets

import _ "embed"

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
