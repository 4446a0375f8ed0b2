package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"time"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/gui/xvfb"
)

// windowRows time the real program by the clock, from a key or a launch until the pixels change.
func windowRows() []row {
	keys := func(inputs int, keys ...string) func(*bench) (measurement, error) {
		return func(b *bench) (m measurement, err error) {
			if m.yardstick, err = b.keyToPixels(1, 10, keys); err == nil {
				m.ours, err = b.keyToPixels(inputs, 10_000/inputs, keys)
			}
			m.unit, m.result = milliseconds, everyKey
			return m, err
		}
	}
	edit, rerank := []string{"3", "BackSpace"}, []string{"alt+Right", "alt+Left"}
	return []row{
		{"Window, start-up: an empty Fyne window", target{most: 1.5}, (*bench).startUp},
		{"Window, an edit, 10,000 candidates in 1,000 tableaux: 10", target{most: 2}, keys(1000, edit...)},
		{"Window, an edit, 10,000 candidates in one tableau: 10", target{most: 2}, keys(1, edit...)},
		{"Window, a rerank, 10,000 candidates in 1,000 tableaux: 10", target{most: 2}, keys(1000, rerank...)},
		{"Window, a rerank, 10,000 candidates in one tableau: 10", target{most: 2}, keys(1, rerank...)},
		{"Window, a key in a table of 100,000 rows, autosaved: 100", target{most: 2}, inTable(nil, "a", "BackSpace")},
		{"Window, scrolling a table of 100,000 rows: 100", target{most: 2}, inTable([]string{"Next", "Next"}, "Next", "Prior")},
		{"Window, undo and redo in a table of 100,000 rows: 100", target{most: 2}, inTable([]string{"a", "Return"}, "ctrl+z", "ctrl+shift+z")},
		{"Window, to and from a table of 100,000 rows: 100", target{most: 2}, inTable(nil, "ctrl+Next", "ctrl+Prior")},
		{"Window, a long run with live plots: no window", target{most: 1.25}, (*bench).liveRun},
	}
}

func median(numbers []float64) float64 {
	slices.Sort(numbers)
	return numbers[len(numbers)/2]
}

// onScreen starts a program on a screen of its own, and calls use with the moment of its launch.
func (b *bench) onScreen(use func(s *xvfb.Screen, launched time.Time) error, program string, args ...string) error {
	folder, err := os.MkdirTemp(b.scratch, "screen")
	if err != nil {
		return err
	}
	s, err := xvfb.Start(folder)
	if err != nil {
		return err
	}
	defer s.Stop()
	launched := time.Now()
	kill, err := s.Run(program, args...)
	if err != nil {
		return err
	}
	defer kill()
	return use(s, launched)
}

func (b *bench) startUp() (measurement, error) {
	var times [2][]float64
	for range 2*b.Runs + 1 {
		for i, program := range []string{b.Window, b.Empty} {
			if err := b.onScreen(func(s *xvfb.Screen, launched time.Time) error {
				// Here the start screen has a white tile, so both have drawn their content.
				err := s.UntilColour(image.Pt(480, 205), 0xffffff)
				times[i] = append(times[i], inMilliseconds(time.Since(launched)))
				return err
			}, program); err != nil {
				return measurement{}, err
			}
		}
	}
	return measurement{ours: median(times[0]), yardstick: median(times[1]), unit: milliseconds, result: "the start screen is drawn"}, nil
}

// keyToPixels presses keys in turn on the first violation cell, and returns the median time until its row changes.
func (b *bench) keyToPixels(inputs, candidates int, keys []string) (float64, error) {
	return b.pressInTurn(project.New("Random", randomTableaux(inputs, candidates)), []string{"Down", "Right"}, image.Rect(240, 128, 900, 144), keys)
}

// inTable opens a word list, presses the first keys, and times the others.
func inTable(first []string, keys ...string) func(*bench) (measurement, error) {
	return func(b *bench) (m measurement, err error) {
		pressing := func(rows int) (float64, error) {
			p, _ := project.New("Words", tableau.Blank()).AddDocuments(xvfb.WordList(rows))
			way := slices.Concat([]string{"ctrl+Prior"}, first, []string{"sleep", "2"})
			return b.pressInTurn(p, way, image.Rect(240, 110, 900, 170), keys)
		}
		if m.yardstick, err = pressing(100); err == nil {
			m.ours, err = pressing(100_000)
		}
		m.unit, m.result = milliseconds, everyKey
		return m, err
	}
}

const everyKey = "every key changed the pixels"

// pressInTurn goes to a place in a project by the keys of way, and there times keys until row changes.
func (b *bench) pressInTurn(p *project.Project, way []string, row image.Rectangle, keys []string) (float64, error) {
	path := filepath.Join(b.scratch, "typing"+project.Extension)
	if err := project.Save(path, p); err != nil {
		return 0, err
	}
	var times []float64
	err := b.onScreen(func(s *xvfb.Screen, _ time.Time) error {
		if err := s.UntilColour(xvfb.Cursor, xvfb.Accent); err != nil {
			return err
		}
		if err := s.Do(append([]string{"key"}, way...)...); err != nil {
			return err
		}
		for i := range 6 * b.Runs {
			// A typist's pace, off the beat of the frames.
			time.Sleep(time.Duration(200+i%17) * time.Millisecond)
			before := s.Pixels(row)
			if err := s.Do("key", "--delay", "0", keys[i%len(keys)]); err != nil {
				return err
			}
			pressed := time.Now()
			if err := xvfb.Until(func() bool { return s.Pixels(row) != before }); err != nil {
				return fmt.Errorf("%s changed nothing: %w", keys[i%len(keys)], err)
			}
			times = append(times, inMilliseconds(time.Since(pressed)))
		}
		return nil
	}, b.Window, path)
	if err != nil {
		return 0, err
	}
	return median(times), nil
}

// liveRun times a learner from “Skip to the end” until its result is on show.
func (b *bench) liveRun() (measurement, error) {
	opened, err := exchange.OpenPaths(formats.Options{}, b.file(finnishGrammar), b.file(finnishPairs))
	if err != nil {
		return measurement{}, err
	}
	path := filepath.Join(b.scratch, "learner"+project.Extension)
	learner := catalogue.NewAnalysis("learn", opened.Project.Tableaux[0].ID, 0, map[string]string{"trials": "100000000"})
	if err := project.Save(path, opened.Project.WithAnalysis(learner)); err != nil {
		return measurement{}, err
	}
	var watched, alone []float64
	for range min(b.Runs, 3) {
		start := time.Now()
		if _, err := b.harmonium("run", path); err != nil {
			return measurement{}, err
		}
		alone = append(alone, inMilliseconds(time.Since(start)))
		if err := b.onScreen(func(s *xvfb.Screen, _ time.Time) error {
			if err := s.UntilColour(xvfb.Cursor, xvfb.Accent); err != nil {
				return err
			}
			// Open the learner and reset it, so that no paced step counts.
			if err := s.Do("key", "ctrl+Prior", "alt+Left", "sleep", "1", "key", "ctrl+shift+Return"); err != nil {
				return err
			}
			start := time.Now()
			applyButton := image.Pt(336, 634)
			err := s.UntilColour(applyButton, xvfb.Accent)
			watched = append(watched, inMilliseconds(time.Since(start)))
			return err
		}, b.Window, path); err != nil {
			return measurement{}, err
		}
	}
	m := measurement{ours: median(watched), yardstick: median(alone), unit: milliseconds}
	m.result = fmt.Sprintf("%.0f%% of the speed", 100*m.yardstick/m.ours)
	return m, nil
}
