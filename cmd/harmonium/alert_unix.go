//go:build !windows

package main

import (
	"os"
	"os/exec"
)

const openGLCure = "Install the graphics driver, or Mesa’s software renderer (libgl1-mesa-dri on Debian and Ubuntu)."

// alert shows a message without Fyne, to someone who started the program from a menu and sees no terminal.
func alert(text string) {
	if os.Getenv("TERM") != "" {
		return
	}
	for _, command := range [][]string{{"zenity", "--error", "--text", text}, {"kdialog", "--error", text}, {"osascript", "-e", `display alert "` + text + `"`}} {
		if exec.Command(command[0], command[1:]...).Run() == nil {
			return
		}
	}
}
