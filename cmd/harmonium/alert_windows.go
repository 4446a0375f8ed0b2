package main

import "golang.org/x/sys/windows"

const openGLCure = "Update the graphics driver or, on a virtual machine or a remote desktop, put Mesa’s opengl32.dll in the folder of harmonium.exe."

// alert shows a message without Fyne.
func alert(text string) {
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), windows.StringToUTF16Ptr("Harmonium"), windows.MB_ICONERROR) // there is no other way to say it
}
