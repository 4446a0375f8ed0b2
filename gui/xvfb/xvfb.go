// Package xvfb works real windows on a virtual screen, for tests and
// benchmarks. It needs Xvfb, xdotool and a software OpenGL.
package xvfb

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// The size of the screen. Without a window manager, a window opens in its corner.
const width, height = 1280, 720

// Screen is a running X server.
type Screen struct {
	server *exec.Cmd
	env    []string
	frames *os.File
	// first is where the pixels begin in frames.
	first int64
}

// Start starts a server. The programs that run on it keep their preferences in folder.
func Start(folder string) (*Screen, error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", folder, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, err
	}
	s := &Screen{server: server}
	display, err := bufio.NewReader(out).ReadString('\n')
	if err == nil {
		s.frames, err = os.Open(filepath.Join(folder, "Xvfb_screen0"))
	}
	// The file is an X window dump: a header, 12 bytes for each colour, then the pixels.
	var header [20]uint32
	if err == nil {
		err = binary.Read(s.frames, binary.BigEndian, &header)
	}
	if err != nil {
		s.Stop()
		return nil, fmt.Errorf("starting Xvfb: %w", err)
	}
	s.first = int64(header[0] + 12*header[19])
	s.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(display), "XDG_CONFIG_HOME="+folder, "FYNE_SCALE=1", "LANG=en_US.UTF-8")
	return s, nil
}

// Stop ends the server, and with it any program on it.
func (s *Screen) Stop() {
	s.frames.Close()
	_ = s.server.Process.Signal(syscall.SIGTERM) // it may have ended already
	_ = s.server.Wait()
}

// Run starts a program, and returns the function that kills it.
func (s *Screen) Run(program string, args ...string) (kill func(), err error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = s.env, os.Stderr
	return sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()
		_ = s.UntilColour(image.Pt(20, 400), 0)
	}), cmd.Start()
}

// Do runs xdotool.
func (s *Screen) Do(args ...string) error {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = s.env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("xdotool %v: %w %s", args, err, out)
	}
	return nil
}

// Pixels returns the bytes of a part of the screen, to compare with another look.
func (s *Screen) Pixels(r image.Rectangle) string {
	pixels := make([]byte, 4*r.Dx()*r.Dy())
	for y := range r.Dy() {
		_, _ = s.frames.ReadAt(pixels[4*r.Dx()*y:][:4*r.Dx()], s.first+int64(4*((r.Min.Y+y)*width+r.Min.X))) // what cannot be read stays black
	}
	return string(pixels)
}

// Colour returns a pixel as 0xRRGGBB.
func (s *Screen) Colour(at image.Point) uint32 {
	return binary.LittleEndian.Uint32([]byte(s.Pixels(image.Rectangle{at, at.Add(image.Pt(1, 1))}))) & 0xffffff
}

// Photograph writes the screen to a PNG file.
func (s *Screen) Photograph(path string) error {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	copy(picture.Pix, s.Pixels(picture.Rect))
	for pixel := range slices.Chunk(picture.Pix, 4) {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 0xff
	}
	var data bytes.Buffer
	return errors.Join(png.Encode(&data, picture), os.WriteFile(path, data.Bytes(), 0o600))
}

// UntilColour waits for a pixel to have a colour.
func (s *Screen) UntilColour(at image.Point, colour uint32) error {
	if Until(func() bool { return s.Colour(at) == colour }) != nil {
		return fmt.Errorf("the pixel at %v is %06x, and never became %06x", at, s.Colour(at), colour)
	}
	return nil
}

// Until waits up to 30 seconds for a condition.
func Until(holds func() bool) error {
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("gave up waiting")
		}
	}
	return nil
}

// Cursor is a pixel of the cell cursor when tableaux have just opened without notes, and Accent its colour.
var Cursor = image.Pt(225, 100)

// Accent is the light theme's blue.
const Accent = 0x1f5fae
