package main

import (
	"bytes"
	"fmt"
	"os"
)

const (
	noDisplay = "Harmonium found no display to open its window on. Start it from a desktop, or connect with “ssh -X”. " +
		"Without a display, harmonium-cli runs the same analyses."
	noOpenGL = "Harmonium needs OpenGL 2.1 to draw its window, and this computer does not offer it. " + openGLCure +
		" Meanwhile, harmonium-cli runs the same analyses without a window."
)

// troubleLog passes the log on, and ends the program with advice when Fyne says that
// it cannot open a window. Fyne has no other way to tell, and would go on to crash.
type troubleLog struct{}

func (troubleLog) Write(line []byte) (int, error) {
	for _, trouble := range [][2]string{
		{"failed to initialise GLFW", noDisplay}, {"PlatformError: X11: ", noDisplay},
		{"window creation error", noOpenGL}, {"failed to initialise OpenGL", noOpenGL},
	} {
		if bytes.Contains(line, []byte(trouble[0])) && !windowOpened.Load() {
			fmt.Fprintln(os.Stderr, trouble[1])
			alert(trouble[1])
			os.Exit(1)
		}
	}
	return os.Stderr.Write(line)
}
