// Harmonium is a workbench for Optimality Theory and models of language learning.
//
//	harmonium [FILE...]
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"harmonium/assets"
	"harmonium/engine/report/typeset"
	"harmonium/gui/shell"
)

var windowOpened atomic.Bool

func main() {
	switch args := os.Args[1:]; {
	case slices.Contains(args, "--version"):
		fmt.Println("Harmonium", assets.Version)
		return
	case slices.Contains(args, "--help") || slices.Contains(args, "-h"):
		fmt.Println("Usage: harmonium [FILE...]\n\nOpens the window, on a project or any file that it imports. harmonium-cli runs analyses without one.")
		return
	}
	log.SetOutput(troubleLog{})
	// What start-up allocates is nearly all kept, so collecting it only delays the window.
	percent := debug.SetGCPercent(-1)
	time.AfterFunc(time.Second/2, func() { debug.SetGCPercent(percent) })
	go typeset.Preload()

	a := app.NewWithID("org.harmonium.Harmonium")
	a.SetIcon(fyne.NewStaticResource("icon.png", assets.Icon))
	a.Lifecycle().SetOnStarted(func() { windowOpened.Store(true) })
	s := shell.New(a, filepath.Join(a.Storage().RootURI().Path(), "recovery"), fyne.Do)
	defer func() { // also after a panic
		if err := s.Stopped(); err != nil {
			log.Print(err)
		}
	}()
	s.Start(os.Args[1:]...)
	s.Window().ShowAndRun()
}
