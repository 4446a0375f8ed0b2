// Package manual reads the pages under docs/ for the window to show and search.
package manual

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"harmonium/assets"
	"harmonium/engine/report"
)

// Contents is the page that lists the others, under headings.
const Contents = "README"

// Page is a page of the manual.
type Page struct {
	// Name is its file's, without the extension.
	Name, Title string
	// Part is the heading under which the contents list it.
	Part     string
	Blocks   []report.Block
	Sections []Section
}

// Section is the stretch of a page from one heading to the next.
type Section struct {
	Page    *Page
	Heading string
	// Block is its first block.
	Block int
	text  string
}

// Pages returns the pages in the order of the contents.
var Pages = sync.OnceValue(func() (pages []*Page) {
	contents := read(assets.Manual(), Contents)
	for _, s := range contents.Sections {
		for _, link := range contents.links[s.Heading] {
			page := read(assets.Manual(), link).Page
			page.Part, pages = s.Heading, append(pages, page)
		}
	}
	return pages
})

func read(files fs.FS, name string) *reader {
	source, _ := fs.ReadFile(files, name+".md") // a test sees that every page is there
	r := &reader{Page: &Page{Name: name}, files: files, source: source, links: map[string][]string{}}
	r.convert()
	return r
}

// Find returns the section that a link such as "ranking#weights" leads to: the
// top of its page if there is no such heading, and the first page if there is no such page.
func Find(link string) (_ Section, exact bool) {
	name, heading, _ := strings.Cut(link, "#")
	at := slices.IndexFunc(Pages(), func(p *Page) bool { return p.Name == name })
	sections := Pages()[max(at, 0)].Sections
	within := slices.IndexFunc(sections, func(s Section) bool { return heading == "" || Anchor(s.Heading) == heading })
	return sections[max(within, 0)], at >= 0 && within >= 0
}

// Anchor spells a heading as Markdown links do.
func Anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case strings.ContainsRune(",.:;?!’'“”()/+*`", r):
			return -1
		}
		return r
	}, strings.ToLower(heading))
}

// Search returns the sections that have every word of a query, the likeliest first.
func Search(query string) []Section {
	words, scores := strings.Fields(strings.ToLower(query)), map[Section]int{}
	var found []Section
	for _, page := range Pages() {
		for _, s := range page.Sections {
			heading, title := strings.ToLower(s.Heading), strings.ToLower(page.Title)
			if slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(s.text, w) && !strings.Contains(title, w) }) {
				continue
			}
			for _, word := range words {
				scores[s] += 20*strings.Count(heading, word) + 3*strings.Count(title, word) + min(strings.Count(s.text, word), 8)
			}
			found = append(found, s)
		}
	}
	slices.SortStableFunc(found, func(a, b Section) int { return cmp.Compare(scores[b], scores[a]) })
	return found
}
