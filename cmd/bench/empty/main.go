// Command empty opens an empty Fyne window: the yardstick for Harmonium's start-up.
package main

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
)

func main() {
	w := app.New().NewWindow("Empty")
	w.SetContent(canvas.NewRectangle(color.White))
	w.Resize(fyne.NewSize(1280, 700))
	w.ShowAndRun()
}
