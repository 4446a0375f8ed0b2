package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
	"harmonium/projects"
)

// gallery lists the lessons by topic. Choosing one calls leave first.
func (s *Shell) gallery(leave func()) *fyne.Container {
	page := ui.Column(6)
	add := func(topic projects.Topic) {
		tiles := ui.Tiles(4)
		for _, example := range topic.Examples {
			tiles.Add(ui.NewPictureTile(styled.Text(example.Title), styled.Text(example.Summary), ui.NewThumbnail(s.desk.Background, example.Thumbnail),
				func() { leave(); s.openExample(example) }))
		}
		page.Objects = append(page.Objects, ui.Caption(topic.Title), tiles, ui.Strut(12))
	}
	// Fyne paints even what is out of sight, so the other topics wait until the first frame is on show.
	add(projects.Topics[0])
	s.desk.Go(func() {
		s.desk.Do(func() {
			for _, topic := range projects.Topics[1:] {
				add(topic)
			}
			page.Refresh()
		})
	})
	return page
}

func (s *Shell) showGallery() {
	area := container.NewStack()
	d := ui.NewDialog(s.desk.Canvas, "Lessons", 1120, 800, area)
	area.Add(container.NewVScroll(ui.Pad(0, 10, s.gallery(d.Close))))
	d.Show(d.Add(ui.NewButton("Close", d.Close)))
}

func (s *Shell) openExample(example projects.Example) {
	p, err := projects.Open(example.File)
	if err != nil {
		ui.Tell(s.desk.Canvas, "That could not be opened", ui.Sentence(err))
		return
	}
	s.leave(func() { s.take(p, project.File{}) })
}
