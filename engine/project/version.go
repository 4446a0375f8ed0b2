package project

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
)

// File is a project's file as one window last read or wrote it. The zero File is none.
type File struct {
	Path string
	// version sums up the content. A file's time would not do: some disks keep
	// it to two seconds, and programs that sync folders set it as they please.
	version string
}

// ErrChanged says that something else has written a [File].
var ErrChanged = errors.New("another program or window has changed it")

// FileOf returns the file at a path, which was found to hold data.
func FileOf(path string, data []byte) File {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return File{path, fmt.Sprintf("%d-%08x", len(data), crc32.ChecksumIEEE(data))}
}

// Check returns nil if the file is as it was, and otherwise [ErrChanged] or the error in reading it.
func (f File) Check() error {
	data, err := read(f.Path)
	if err == nil && FileOf(f.Path, data) != f {
		return ErrChanged
	}
	return err
}

// Save writes a project to the file, unless that has changed: the error is then [ErrChanged].
func (f File) Save(p *Project) (File, error) {
	return save(f.Path, p, func() error {
		if err := f.Check(); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

// SaveAs is [Save] for a window, which goes on to watch the file.
func SaveAs(path string, p *Project) (File, error) { return save(path, p, nil) }

// Replace writes a project to the file, after copying what is there now to a
// file beside it, whose path it returns.
func (f File) Replace(p *Project) (saved File, aside string, err error) {
	data, err := readProject(f.Path)
	if err != nil {
		return File{}, "", err
	}
	extension := filepath.Ext(f.Path)
	aside = strings.TrimSuffix(f.Path, extension) + time.Now().Format(" (replaced 2006-01-02 15.04.05)") + extension
	if err := WriteFile(aside, data); err != nil {
		return File{}, "", err
	}
	saved, err = FileOf(f.Path, data).Save(p)
	return saved, aside, err
}

// Load reads the file as it is now.
func (f File) Load() (*Project, File, error) {
	data, err := readProject(f.Path)
	if err != nil {
		return nil, f, err
	}
	p, err := Decode(filepath.Base(f.Path), data)
	return p, FileOf(f.Path, data), err
}
