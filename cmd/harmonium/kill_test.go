//go:build window

package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/xvfb"
)

var (
	kills     = flag.Int("kills", 4, "how often TestKills kills the program")
	firstKill = flag.Int("first-kill", 0, "the seed of the first kill")
)

const (
	candidates, words = 2_000, 100_000
	oldestAllowed     = 5 * time.Second
)

// victim is a project that is typed into until its window is killed, again and again.
type victim struct {
	*testing.T
	screen         *xvfb.Screen
	path, recovery string
	// kept is what the last kill left, and journalled says that it has to be recovered.
	kept       *project.Project
	journalled bool
}

// typed is a word, and when it was on the screen.
type typed struct {
	word string
	when time.Time
}

// TestKills kills bin/harmonium while it edits, autosaves and saves. Each time the
// file must open whole, and the next start must give back all but the last moments.
func TestKills(t *testing.T) {
	folder := t.TempDir()
	screen, err := xvfb.Start(folder)
	must(t, err)
	defer screen.Stop()
	v := &victim{T: t, screen: screen, path: filepath.Join(t.TempDir(), "work"+project.Extension)}
	v.recovery = filepath.Join(folder, "fyne", "org.harmonium.Harmonium", "recovery")
	v.kept, _ = project.New("Work", tableau.Blank().Edit(func(d *tableau.Draft) {
		in := d.Input(0)
		for i := range candidates {
			in.Candidates = append(in.Candidates, d.NewCandidate(styled.Sprintf("form%d", i)))
		}
	})).AddDocuments(xvfb.WordList(words))
	must(t, project.Save(v.path, v.kept))

	var ages []time.Duration
	cut := map[string]int{}
	for round := *firstKill; round < *firstKill+*kills; round++ {
		typing, killed := v.typeUntilKilled(round)
		for during, folder := range map[string]string{"save": filepath.Dir(v.path), "autosave": v.recovery} {
			for _, litter := range temporaryFiles(folder) {
				cut[during]++
				must(t, os.Remove(litter))
			}
		}
		age := v.age(round, typing, killed)
		t.Logf("kill %d lost the last %d ms", round, age.Milliseconds())
		if ages = append(ages, age); age > oldestAllowed {
			t.Errorf("that is more than %v", oldestAllowed)
		}
	}
	slices.Sort(ages)
	t.Logf("%d kills, %d inside the writing of a save and %d of an autosave; the work was at most %v old, and in the median %v",
		len(ages), cut["save"], cut["autosave"], ages[len(ages)-1].Round(time.Millisecond), ages[len(ages)/2].Round(time.Millisecond))
}

func temporaryFiles(folder string) []string {
	found, _ := filepath.Glob(filepath.Join(folder, ".harmonium-*.tmp"))
	return found
}

// typeUntilKilled types in the tableaux in even rounds, and in the table in odd ones.
func (v *victim) typeUntilKilled(round int) (typing []typed, killed time.Time) {
	kill, err := v.screen.Run("../../bin/harmonium", v.path)
	must(v.T, err)
	defer kill()
	defer func() {
		if killed.IsZero() { // the test is stuck
			picture := filepath.Join(os.TempDir(), "harmonium-kill.png")
			v.Logf("before kill %d, the screen was as in %s", round, picture)
			must(v.T, v.screen.Photograph(picture))
		}
	}()
	if v.journalled {
		must(v.T, xvfb.Until(func() bool { return hasDialog(v.screen) }))
		must(v.T, v.screen.Do("key", "Return"))
		must(v.T, xvfb.Until(func() bool { return !hasDialog(v.screen) }))
	} else {
		must(v.T, v.screen.UntilColour(xvfb.Cursor, xvfb.Accent))
	}
	dead := make(chan time.Time, 1)
	// press returns once the keys have had an effect, so that none pile up unseen.
	press := func(keys ...string) {
		centre := image.Rect(240, 100, 700, 640)
		before := v.screen.Pixels(centre)
		must(v.T, v.screen.Do(keys...))
		must(v.T, xvfb.Until(func() bool {
			time.Sleep(10 * time.Millisecond)
			return len(dead) > 0 || v.screen.Pixels(centre) != before
		}))
	}
	press("key", []string{"Down", "ctrl+Prior"}[round%2])

	// A third of the kills come at any moment, a third wait for a save to be written, and a third for an autosave.
	random := rand.New(rand.NewPCG(uint64(round), 0))
	life := time.Duration(random.Float64() * float64(2*time.Second))
	if round%10 == 9 {
		life += oldestAllowed // long enough to fall too far behind
	}
	aim, miss := []string{"", filepath.Dir(v.path), v.recovery}[round%3], time.Duration(random.IntN(5000))*time.Microsecond
	time.AfterFunc(life, func() {
		if aim != "" {
			_ = xvfb.Until(func() bool { return temporaryFiles(aim) != nil }) // if none is seen, any moment will do
			time.Sleep(miss)
		}
		now := time.Now()
		kill()
		dead <- now
	})
	for len(dead) == 0 {
		word := fmt.Sprintf("k%dw%dz", round, len(typing))
		press(slices.Concat([]string{"key", "--delay", "20"}, strings.Split(word, ""), []string{"Return"})...)
		if typing = append(typing, typed{word, time.Now()}); random.IntN(6) == 0 {
			must(v.T, v.screen.Do("key", "ctrl+s"))
		}
	}
	return typing, <-dead
}

// age checks what a kill has left, and returns how long the first word that it lacks had been on the screen.
func (v *victim) age(round int, typing []typed, killed time.Time) time.Duration {
	before := v.kept
	v.kept = v.whole(project.Load(v.path))
	journals, err := project.Abandoned(v.recovery)
	must(v.T, err)
	if len(journals) > 1 {
		v.Fatalf("kill %d left %d journals", round, len(journals))
	}
	if v.journalled = len(journals) == 1; v.journalled {
		v.kept = v.whole(journals[0].Load())
		// Just after a save, the journal has yet to learn of it, and the window would ask before it saves again.
		if journals[0].File.Check() != nil {
			must(v.T, project.Save(v.path, v.kept))
			must(v.T, journals[0].Discard())
			v.journalled = false
		}
	}
	other := func(p *project.Project) []byte {
		return project.Encode(p.Remove([]tableau.ID{p.Tableaux[0].ID, p.Documents[0].ID}[round%2]))
	}
	if !bytes.Equal(other(before), other(v.kept)) {
		v.Fatalf("kill %d lost earlier work", round)
	}
	text := project.Encode(v.kept)
	for _, t := range typing {
		if !bytes.Contains(text, []byte(t.word)) {
			return max(killed.Sub(t.when), 0)
		}
	}
	return 0
}

func (v *victim) whole(p *project.Project, err error) *project.Project {
	must(v.T, err)
	if len(p.Documents) != 1 || p.Documents[0].Tables[0].Len() != words || p.Tableaux[0].Set.Size() < candidates {
		v.Fatal("the project is not whole")
	}
	return p
}
