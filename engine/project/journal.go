package project

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// A journal is a project file that opens with this comment. Beside it is a lock
// file, which the system releases however the window's process ends.
const (
	journalHeading   = "# Unsaved changes to %q at %q, version %q\n"
	journalExtension = ".journal"
	lockExtension    = ".lock"
)

// After a write, the journal rests for a multiple of the time that the write
// took, so that a huge project cannot keep a core busy, but never so long that
// it falls far behind. After a failure it tries again by itself.
const (
	journalDelay = 100 * time.Millisecond
	restFactor   = 3
	longestRest  = time.Second
	retryDelay   = 2 * time.Second
)

// Journal keeps one window's unsaved state on disk. Its methods may be called from any goroutine.
type Journal struct {
	path      string
	onTrouble func(error)

	mu      sync.Mutex // guards the next five, and is never held for long
	pending *entry
	timer   *time.Timer
	rest    time.Duration
	failing bool
	closed  bool

	disk    sync.Mutex // guards the files and what follows
	lock    *flock.Flock
	encoder encoder
}

// entry without a project asks for the journal to be deleted.
type entry struct {
	project *Project
	file    File
}

// NewJournal returns a journal that writes in dir, which it makes when it first needs to.
// It calls onTrouble, on another goroutine, when writes begin to fail, and with nil when that is over.
func NewJournal(dir string, onTrouble func(error)) *Journal {
	path := filepath.Join(dir, rand.Text()+journalExtension)
	return &Journal{path: path, onTrouble: onTrouble, lock: flock.New(path + lockExtension), encoder: encoder{remember: true}}
}

// Record notes the newest state and its file. It returns at once; the state is written a moment later.
func (j *Journal) Record(p *Project, file File) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return
	}
	j.pending = &entry{p, file}
	if j.timer == nil {
		j.timer = time.AfterFunc(max(journalDelay, j.rest), j.writeLater)
	}
}

func (j *Journal) writeLater() {
	start := time.Now()
	err := j.Flush()
	// The timer is still set, so no second call can overtake this one.
	j.mu.Lock()
	news := j.failing != (err != nil) && !j.closed
	j.failing = err != nil
	j.mu.Unlock()
	if news {
		j.onTrouble(err)
	}

	j.mu.Lock()
	defer j.mu.Unlock()
	if j.timer, j.rest = nil, min(restFactor*time.Since(start), longestRest); err != nil {
		j.rest = retryDelay
	}
	if j.pending != nil {
		j.timer = time.AfterFunc(max(journalDelay, j.rest), j.writeLater)
	}
}

// Flush writes the newest state now.
func (j *Journal) Flush() error {
	j.disk.Lock()
	defer j.disk.Unlock()
	return j.write()
}

// write leaves the state pending if it fails, so that Flush tries again.
func (j *Journal) write() error {
	j.mu.Lock()
	e := j.pending
	j.mu.Unlock()
	if e == nil {
		return nil
	}
	if err := j.store(e); err != nil {
		return err
	}
	j.mu.Lock()
	if j.pending == e {
		j.pending = nil
	}
	j.mu.Unlock()
	return nil
}

func (j *Journal) store(e *entry) error {
	if e.project == nil {
		if !j.lock.Locked() {
			return nil
		}
		return errors.Join(remove(j.path), j.release())
	}
	err := j.hold()
	if err == nil {
		heading := fmt.Appendf(nil, journalHeading, e.project.Title, e.file.Path, e.file.version)
		err = replace(j.path, j.encoder.encode(heading, e.project), nil)
	}
	if err != nil {
		return &fileError{fmt.Sprintf("your changes are not being autosaved in “%s”", filepath.Dir(j.path)), "there is no such folder", err}
	}
	return nil
}

func (j *Journal) hold() error {
	if err := os.MkdirAll(filepath.Dir(j.path), 0o700); err != nil {
		return err
	}
	return j.lock.Lock()
}

// Discard forgets what was recorded, after a save or a deliberate close. It does
// not wait for a write that is under way. The journal can be used again.
func (j *Journal) Discard() {
	j.Record(nil, File{})
	if j.disk.TryLock() {
		defer j.disk.Unlock()
		_ = j.write() // what fails stays pending, and the timer reports it
	}
}

// Adopt makes an abandoned journal this one. The work is on disk, once, at every moment, even if the disk is full.
func (j *Journal) Adopt(r Recovery) error {
	j.disk.Lock()
	defer j.disk.Unlock()
	j.mu.Lock()
	j.pending = nil
	j.mu.Unlock()
	if err := j.hold(); err != nil {
		return err
	}
	if err := os.Rename(r.journal, j.path); err != nil {
		return err
	}
	return r.Discard()
}

// Close writes the newest state and ends the journal. Unless that state was
// discarded, [Abandoned] lists it from now on.
func (j *Journal) Close() error {
	j.disk.Lock()
	defer j.disk.Unlock()
	j.mu.Lock()
	j.closed = true
	j.mu.Unlock()
	err := j.write()
	j.mu.Lock()
	j.pending = nil
	j.mu.Unlock()
	return errors.Join(err, j.release())
}

func (j *Journal) release() error {
	if !j.lock.Locked() {
		return nil
	}
	return errors.Join(j.lock.Unlock(), remove(j.lock.Path()))
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Recovery is the journal of a window that is no longer running.
type Recovery struct {
	Title string
	// File is the project's own, as that window knew it. It is zero if the project was never saved.
	File File
	// Time is when the journal was last written.
	Time    time.Time
	journal string
}

// Abandoned lists the journals in dir that no running window holds, the newest
// first. It reads only their first lines.
func Abandoned(dir string) ([]Recovery, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	sweep(dir)
	var found []Recovery
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), journalExtension) {
			continue
		}
		if r, ok := abandoned(filepath.Join(dir, file.Name())); ok {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b Recovery) int { return b.Time.Compare(a.Time) })
	return found, nil
}

func abandoned(journal string) (Recovery, bool) {
	// A shared lock, so that two windows that start together both see the journal.
	lock := flock.New(journal+lockExtension, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	if free, err := lock.TryRLock(); !free && !errors.Is(err, fs.ErrNotExist) {
		return Recovery{}, false
	}
	f, err := os.Open(journal)
	if err != nil {
		return Recovery{}, false
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return Recovery{}, false
	}
	r := Recovery{Time: info.ModTime(), journal: journal}
	// A damaged heading costs the title, and is no reason to withhold the work.
	heading, _ := bufio.NewReader(f).ReadBytes('\n')
	_, _ = fmt.Fscanf(bytes.NewReader(heading), journalHeading, &r.Title, &r.File.Path, &r.File.version)
	return r, true
}

// Load reads the recovered project.
func (r Recovery) Load() (*Project, error) { return Load(r.journal) }

// Discard deletes the journal.
func (r Recovery) Discard() error {
	return errors.Join(remove(r.journal), remove(r.journal+lockExtension))
}
