package ui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/styled"
)

var errNoName = errors.New("type a name first")

// chooser picks a file's path and touches no file. Fyne's own save dialog
// empties its target before the program sees it, and neither of its dialogs
// takes a typed path.
type chooser struct {
	*Dialog
	folder string
	files  []file
	where  *Text
	list   *widget.List
	name   *Entry
}

type file struct {
	name   string
	folder bool
}

// ChooseToOpen asks for a file to read.
func ChooseToOpen(c fyne.Canvas, title styled.Text, chosen func(path string)) {
	ch := newChooser(c, title, "")
	ch.name.PlaceHolder = "Click a file, or type its name or path"
	ch.run("Open", true, func(path string) error {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("there is no file called “%s” in %s", filepath.Base(path), filepath.Dir(path))
		}
		ch.Close()
		chosen(path)
		return nil
	})
}

// ChooseToSave asks where to write, adds the extension of suggestion if it is
// missing, and asks again before a file is replaced.
func ChooseToSave(c fyne.Canvas, title styled.Text, suggestion string, chosen func(path string)) {
	ch := newChooser(c, title, strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, suggestion))
	ch.Add(NewButton("New folder…", func() {
		AskName(c, "Name the new folder", "", func(name string) error {
			path := filepath.Join(ch.folder, name)
			if err := os.Mkdir(path, 0o777); err != nil {
				return err
			}
			ch.enter(path)
			return nil
		})
	}))
	ch.run("Save", false, func(path string) error {
		if extension := filepath.Ext(suggestion); !strings.EqualFold(filepath.Ext(path), extension) {
			path += extension
		}
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("there is no folder %s", filepath.Dir(path))
		}
		if _, err := os.Lstat(path); err == nil {
			Confirm(c, "Replace the file?", styled.Literal("“"+filepath.Base(path)+"” is already in this folder."), "Replace", func() { ch.Close(); chosen(path) })
			return nil
		}
		ch.Close()
		chosen(path)
		return nil
	})
}

func newChooser(c fyne.Canvas, title styled.Text, name string) *chooser {
	ch := &chooser{where: Prose(""), name: NewEntry(name)}
	ch.list = widget.NewList(func() int { return len(ch.files) },
		func() fyne.CanvasObject { return container.NewHBox(widget.NewIcon(nil), widget.NewLabel("")) },
		func(i widget.ListItemID, row fyne.CanvasObject) {
			parts := row.(*fyne.Container).Objects
			icon := theme.FileIcon()
			if ch.files[i].folder {
				icon = theme.FolderIcon()
			}
			parts[0].(*widget.Icon).SetResource(icon)
			parts[1].(*widget.Label).SetText(ch.files[i].name)
		})
	ch.list.HideSeparators = true
	home, _ := os.UserHomeDir()
	here, _ := os.Getwd()
	places := Column(0, NewItem("↑ Up", Accent, func() { ch.enter(filepath.Dir(ch.folder)) }))
	var seen []string
	recent := Preferences().Recent(RecentFolders)
	for _, place := range append([]string{home, filepath.Join(home, "Desktop"), filepath.Join(home, "Documents"), filepath.Join(home, "Downloads")}, recent[:min(len(recent), 4)]...) {
		if _, err := os.Stat(place); err == nil && !slices.Contains(seen, place) {
			seen = append(seen, place)
			label := filepath.Base(place)
			if place == home {
				label = "Home"
			}
			places.Add(NewItem(styled.Literal(label), Ink, func() { ch.enter(place) }))
		}
	}
	files := Framed(ch.list)
	ch.Dialog = NewDialog(c, title, 720, 540, Frame(ch.where.In(Muted), ch.name, Wide(150, Pad(8, 0, places)), nil, Pad(8, 0, files)))
	for _, start := range slices.Concat(recent, []string{here, home}) {
		if ch.enter(start); ch.folder != "" {
			break
		}
	}
	return ch
}

func (ch *chooser) enter(folder string) {
	entries, err := os.ReadDir(folder)
	if ch.Complain(err); err != nil {
		return
	}
	ch.folder, ch.files = folder, nil
	for _, e := range entries {
		f := file{e.Name(), e.IsDir()}
		if e.Type()&fs.ModeSymlink != 0 {
			f.folder = isFolder(filepath.Join(folder, f.name))
		}
		if !strings.HasPrefix(f.name, ".") {
			ch.files = append(ch.files, f)
		}
	}
	kind := map[bool]int{true: 0, false: 1}
	slices.SortFunc(ch.files, func(a, b file) int {
		return cmp.Or(kind[a.folder]-kind[b.folder], strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	ch.where.SetText(styled.Literal(folder))
	ch.list.UnselectAll()
	ch.list.ScrollToTop()
	ch.list.Refresh()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (ch *chooser) run(verb styled.Text, secondClickAccepts bool, accept func(path string) error) {
	ch.Add(NewButton("Cancel", ch.Close))
	ok := ch.Add(NewPrimary(verb, func() {
		path := strings.TrimSpace(ch.name.Text)
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			home, _ := os.UserHomeDir()
			path = filepath.Join(home, rest)
		}
		if path == "" {
			ch.Complain(errNoName)
			return
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(ch.folder, path)
		}
		if isFolder(path) {
			ch.enter(path)
			ch.name.SetText("")
		} else if err := accept(path); err != nil {
			ch.Complain(err)
		} else {
			Preferences().Used(RecentFolders, filepath.Dir(path))
		}
	}))
	ch.name.OnSubmitted = func(string) { ok.OnTap() }
	ch.list.OnSelected = func(i widget.ListItemID) {
		ch.list.UnselectAll()
		ch.canvas.Focus(ch.name)
		switch f := ch.files[i]; {
		case f.folder:
			ch.enter(filepath.Join(ch.folder, f.name))
		case f.name == ch.name.Text && secondClickAccepts:
			ok.OnTap()
		default:
			ch.name.SetText(f.name)
		}
	}
	ch.Show(ch.name)
	ch.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}
