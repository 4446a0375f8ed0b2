// Harmonium is a workbench for Optimality Theory and its relatives.
//
//	harmonium [FILE...]
package main

import (
	"log"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"harmonium/assets"
	"harmonium/engine/report/typeset"
	"harmonium/gui/shell"
)

func main() {
	go typeset.Preload()
	a := app.NewWithID("org.harmonium.Harmonium")
	a.SetIcon(fyne.NewStaticResource("icon.png", assets.Icon))
	s := shell.New(a, filepath.Join(a.Storage().RootURI().Path(), "recovery"), fyne.Do)
	s.Start(os.Args[1:]...)
	s.Window().ShowAndRun()
	if err := s.Stopped(); err != nil {
		log.Fatal(err)
	}
}
