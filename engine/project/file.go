package project

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/natefinch/atomic"
)

// Extension ends the name of a project file.
const Extension = ".harmonium"

var errNotAFile = errors.New("it is a folder or a device; choose another name")

// Load reads a project file.
func Load(path string) (*Project, error) {
	p, _, err := File{Path: path}.Load()
	return p, err
}

func readProject(path string) ([]byte, error) {
	data, err := read(path)
	if err != nil {
		return nil, &fileError{fmt.Sprintf("cannot open “%s”", path), "there is no such file", err}
	}
	return data, nil
}

// Save writes a project file, whatever was there before.
func Save(path string, p *Project) error {
	_, err := save(path, p, nil)
	return err
}

// save reads the text back first, so that a file that opens is never replaced by one that does not.
func save(path string, p *Project, mayReplace func() error) (File, error) {
	data := Encode(p)
	if _, err := Decode(filepath.Base(path), data); err != nil {
		return File{}, fmt.Errorf("the project was not saved, since it would not open again: %w", err)
	}
	sweep(filepath.Dir(path))
	return FileOf(path, data), write(path, data, mayReplace)
}

func read(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotAFile
	case info.Size() > MaxFileSize:
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}

// WriteFile replaces a file's content all at once, or leaves it as it was. It
// keeps the file's permissions, writes through a symbolic link, and refuses a
// read-only file.
func WriteFile(path string, data []byte) error { return write(path, data, nil) }

// write asks mayReplace, if that is set, at the last moment.
func write(path string, data []byte, mayReplace func() error) error {
	if err := replace(path, data, mayReplace); err != nil {
		return &fileError{fmt.Sprintf("cannot write “%s”, so nothing was changed", path), "its folder does not exist", err}
	}
	return nil
}

// The name of a file that is still being written.
const temporaryPrefix, temporarySuffix = ".harmonium-", ".tmp"

// sweep deletes the temporary files that killed programs left in a folder.
func sweep(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), temporaryPrefix) && strings.HasSuffix(file.Name(), temporarySuffix) {
			if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
				_ = os.Remove(filepath.Join(dir, file.Name())) // it does no harm where it is
			}
		}
	}
}

// replace makes its own temporary file, since atomic.WriteFile leaves a new
// file readable by its owner alone.
func replace(path string, data []byte, mayReplace func() error) error {
	path, old, err := follow(path)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o666) // less the umask
	if old != nil {
		if err := checkWritable(path, old); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	}
	dir, _ := filepath.Split(path)
	temporary, err := os.OpenFile(dir+temporaryPrefix+rand.Text()+temporarySuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if old != nil {
		_ = temporary.Chmod(mode) // undoes the umask; a memory stick without permissions may refuse
	}
	_, err = temporary.Write(data)
	for _, err := range []error{err, temporary.Sync(), temporary.Close()} {
		if err != nil {
			return err
		}
	}
	if mayReplace != nil {
		if err := mayReplace(); err != nil {
			return err
		}
	}
	if err := atomic.ReplaceFile(temporary.Name(), path); err != nil {
		return err
	}
	// The new name too must outlast a power cut. Not every system can sync a folder.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

// follow returns the file that a path leads to, with its description if it
// exists. Unlike filepath.EvalSymlinks, it follows a link to a file yet to be made.
func follow(path string) (string, fs.FileInfo, error) {
	const maxLinks = 40
	for range maxLinks {
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return path, nil, nil
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, info, err
		}
		target, err := os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // not Join, which would cancel .. against a linked folder
		}
		path = target
	}
	return "", nil, errors.New("it is a link that leads in a circle")
}

// checkWritable is needed because renaming asks only for the folder's permission.
func checkWritable(path string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return errNotAFile
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only; choose another name")
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return f.Close()
}

// fileError words a failure without the system call or the temporary file's name.
type fileError struct {
	failure string
	// missing is what it means here that something does not exist.
	missing string
	cause   error
}

func (e *fileError) Unwrap() error { return e.cause }

func (e *fileError) Error() string {
	cause := e.cause
	for errors.Unwrap(cause) != nil {
		cause = errors.Unwrap(cause)
	}
	switch {
	case errors.Is(cause, fs.ErrNotExist):
		return e.failure + ": " + e.missing
	case errors.Is(cause, fs.ErrPermission):
		return e.failure + ": you do not have permission for that file or its folder"
	case errors.Is(cause, syscall.ENOSPC):
		return e.failure + ": the disk is full"
	}
	return e.failure + ": " + cause.Error()
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
