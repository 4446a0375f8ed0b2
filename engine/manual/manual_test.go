package manual

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"harmonium/assets"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/report"
)

func TestTheManualIsTheDocs(t *testing.T) {
	docs := os.DirFS("../../docs")
	for _, pair := range [][2]fs.FS{{docs, assets.Manual()}, {assets.Manual(), docs}} {
		err := fs.WalkDir(pair[0], ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				a, _ := fs.ReadFile(pair[0], path)
				if b, _ := fs.ReadFile(pair[1], path); !bytes.Equal(a, b) {
					t.Errorf("docs/%s differs from the copy in the program; run make docs", path)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryLinkAndPictureIsThere(t *testing.T) {
	contents, _ := fs.ReadFile(assets.Manual(), Contents+".md")
	if listed := strings.Count(string(contents), ".md)"); listed != len(Pages()) {
		t.Errorf("the contents list %d pages, of which %d exist", listed, len(Pages()))
	}
	for _, page := range Pages() {
		for _, block := range page.Blocks {
			switch b := block.(type) {
			case report.Passage:
				for _, link := range b.Links {
					if _, ok := Find(link.Touch); !ok && !strings.HasPrefix(link.Touch, "architecture") {
						t.Errorf("%s links to %s", page.Name, link.Touch)
					}
				}
			case report.Picture:
				if b.Image().Bounds().Dx() < 100 {
					t.Errorf("a picture of %s is missing; run make pictures", page.Name)
				}
			}
		}
	}
}

func TestEveryViewHasItsPage(t *testing.T) {
	links := map[string]string{}
	for _, a := range catalogue.All() {
		links[a.Name] = a.Manual
	}
	for _, kind := range catalogue.Kinds {
		links[kind.Title] = kind.Manual
	}
	for name, link := range links {
		if _, ok := Find(link); !ok {
			t.Errorf("%s opens the manual at %q", name, link)
		}
	}
}

func TestSearchPutsHeadingsFirst(t *testing.T) {
	if found := Search("Hidden STRUCTURE"); len(found) < 2 || found[0].Heading != "Hidden structure" {
		t.Errorf("found %v", found)
	}
	if found := Search("hidden zzzz"); found != nil {
		t.Errorf("found %v", found)
	}
}
