// Harmonium is a workbench for Optimality Theory and its relatives.
//
//	harmonium [FILE...]
package main

import (
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"harmonium/assets"
	"harmonium/engine/report/typeset"
	"harmonium/gui/shell"
)

func main() {
	// What start-up allocates is nearly all kept, so collecting it only delays the window.
	percent := debug.SetGCPercent(-1)
	time.AfterFunc(time.Second/2, func() { debug.SetGCPercent(percent) })
	go typeset.Preload()

	a := app.NewWithID("org.harmonium.Harmonium")
	a.SetIcon(fyne.NewStaticResource("icon.png", assets.Icon))
	s := shell.New(a, filepath.Join(a.Storage().RootURI().Path(), "recovery"), fyne.Do)
	defer func() { // also after a panic
		if err := s.Stopped(); err != nil {
			log.Print(err)
		}
	}()
	s.Start(os.Args[1:]...)
	s.Window().ShowAndRun()
}
