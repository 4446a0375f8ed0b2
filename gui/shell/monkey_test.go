package shell

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/project"
	"harmonium/gui/ui"
	"harmonium/projects"
)

var (
	randomSeed = flag.Uint64("seed", 0, "the seed of random use")
	randomActs = flag.Int("acts", 50, "how many random acts follow each beginning")
	patience   = flag.Duration("patience", time.Minute, "how long work may go on after its project is closed")
)

// beginnings has a way into each lesson, each kind of document and each analysis.
func beginnings() map[string]func(*user) {
	everyKind := func(u *user) {
		p, err := project.Load("../../engine/analysis/catalogue/testdata/every-kind.harmonium")
		u.must(err)
		u.take(p, project.File{}) // not by its file, which saving would replace
	}
	ways := map[string]func(*user){
		"tableaux":    (*user).openCodas,
		"counting":    everyKind,
		"constraints": func(u *user) { everyKind(u); u.Show(u.desk.History.Current().ConstraintSets[0].ID) },
		"exercise":    func(u *user) { everyKind(u); u.Show(u.desk.History.Current().Exercises[0].Work) },
		"presenting":  func(u *user) { everyKind(u); u.TogglePresenting() },
	}
	for _, example := range projects.All() {
		ways["lesson-"+example.File] = func(u *user) { u.openExample(example) }
	}
	for _, kind := range catalogue.Kinds {
		ways["kind-"+string(kind.Kind)] = func(u *user) { u.addDocument(kind.New()) }
	}
	for _, a := range catalogue.All() {
		ways["analysis-"+a.Name] = func(u *user) {
			if example, ok := projects.Find(a.Example); ok {
				u.openExample(example)
			} else {
				u.openCodas()
			}
			u.Analyse(a.Name)
		}
	}
	return ways
}

// TestRandomUse works the window at random. Nothing may panic, the project must
// always open again as it is, undoing must lead back to the start, and closing must end all work.
func TestRandomUse(t *testing.T) {
	for name, begin := range beginnings() {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TMPDIR", t.TempDir()) // for what is sent to a word processor
			seed := [32]byte{}
			copy(seed[:], fmt.Sprint(*randomSeed, name))
			m := &monkey{user: newUser(t), random: rand.New(rand.NewChaCha8(seed))}
			defer m.confess()
			if begin(m.user); m.oneIn(4) {
				m.window.Resize(fyne.NewSize(900, 600)) // so narrow that names stand upright
			}
			m.play(begin)
			m.savesAndOpens()
			if m.oneIn(2) {
				m.undoesAndRedoes()
			}
			m.closes()
		})
	}
}

// monkey is a user who acts at random.
type monkey struct {
	*user
	random *rand.Rand
	acts   []string
	// history is that of the project in hand, which began as the text start.
	history *project.History
	start   []byte
	// checked is the last project that was found to open again.
	checked *project.Project
}

func (m *monkey) oneIn(n int) bool { return m.random.IntN(n) == 0 }

func pick[T any](m *monkey, from ...T) T { return from[m.random.IntN(len(from))] }

func (m *monkey) note(what ...any) { m.acts = append(m.acts, strings.TrimSpace(fmt.Sprintln(what...))) }

// confess lists the last acts after a failure, since background work makes no two runs quite alike.
func (m *monkey) confess() {
	if cause := recover(); cause != nil {
		stack := make([]byte, 1<<13)
		m.Errorf("panic: %v\n%s", cause, stack[:runtime.Stack(stack, false)])
	}
	if m.Failed() {
		m.Logf("with -seed %d, the last acts were:\n%s", *randomSeed, strings.Join(m.acts[max(len(m.acts)-25, 0):], "\n"))
	}
}

func (m *monkey) play(begin func(*user)) {
	for i := 0; i <= *randomActs && !m.Failed(); i++ {
		if i > 0 {
			m.act()
		}
		if m.wait(time.Duration(pick(m, 0, 0, 1, 5, 20)) * time.Millisecond); m.desk.History == nil {
			begin(m.user)
			m.until("a project", func() bool { return m.desk.History != nil })
		}
		if m.desk.History != m.history {
			m.history, m.start = m.desk.History, project.Encode(m.desk.History.Saved())
		}
		if m.oneIn(3) {
			m.paint()
		}
		if p := m.history.Current(); p != m.checked && len(m.start) < 50_000 {
			opened, err := project.Decode("the project", project.Encode(p))
			m.same(p, opened, err)
		}
	}
	for ui.CloseTopDialog(m.desk.Canvas) {
		continue
	}
}

// wait lets the background work go on for a moment, so that some acts come in the middle of it.
func (m *monkey) wait(moment time.Duration) {
	for range len(m.queue) {
		(<-m.queue)()
	}
	deadline := time.Now().Add(moment)
	m.until("a moment", func() bool { return m.desk.Idle() && len(m.queue) == 0 || time.Now().After(deadline) })
}

var sameProject = cmp.Options{
	cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() != ".Attested" }, cmpopts.EquateEmpty()),
	cmpopts.IgnoreUnexported(project.Project{}),
	// These may still name what has been removed, which a file leaves out.
	cmpopts.IgnoreFields(project.Step{}, "Show", "Language"), cmpopts.IgnoreFields(project.Analysis{}, "Language"),
	cmp.Comparer(func(a, b *phonology.Table) bool { return (a == nil) == (b == nil) }), // made from a document
	cmpopts.IgnoreFields(tableau.Candidate{}, "Fault"),                                 // found in counting
	cmp.Transformer("Attested", func(list []tableau.Attestation) map[int]tableau.Attestation { // it may stop short
		said := maps.Collect(slices.All(list))
		maps.DeleteFunc(said, func(_ int, a tableau.Attestation) bool { return a == tableau.Attestation{} })
		return said
	}),
	cmp.Comparer(func(a, b document.Table) bool {
		return a.Name == b.Name && slices.Equal(a.Columns, b.Columns) && slices.EqualFunc(a.Rows(), b.Rows(), slices.Equal)
	}),
}

func (m *monkey) same(p, opened *project.Project, err error) {
	if m.checked = p; err != nil {
		m.Fatal(err)
	}
	if !cmp.Equal(p, opened, sameProject) || !bytes.Equal(project.Encode(p), project.Encode(opened)) {
		m.Fatalf("the project opens as another:\n%s", cmp.Diff(p, opened, sameProject))
	}
}

func (m *monkey) savesAndOpens() {
	path, saved := filepath.Join(m.folder, "random"+project.Extension), false
	m.Shell.write(path, func() { saved = true })
	p := m.desk.Settle()
	m.until("the save", func() bool { return saved })
	opened, err := project.Load(path)
	m.same(p, opened, err)
}

func (m *monkey) undoesAndRedoes() {
	if m.desk.History != m.history {
		return
	}
	last, steps := m.desk.Settle(), 0
	for ; m.history.Undo(); steps++ {
		m.wait(0)
	}
	if m.paint(); !bytes.Equal(m.start, project.Encode(m.history.Current())) {
		m.Error("undoing everything did not restore the project")
	}
	for range steps {
		m.history.Redo()
	}
	if m.history.Current() != last {
		m.Error("redoing everything did not bring the work back")
	}
}

func (m *monkey) closes() {
	m.showStart()
	for deadline := time.Now().Add(*patience); !m.desk.Idle(); m.wait(time.Millisecond) {
		if time.Now().After(deadline) {
			stacks := make([]byte, 1<<16)
			m.Fatalf("work goes on after the project is closed:\n%s", stacks[:runtime.Stack(stacks, true)])
		}
	}
	if m.settle(); len(m.runs) > 0 {
		m.Errorf("the status bar still says %q", m.runs[0].status)
	}
}
