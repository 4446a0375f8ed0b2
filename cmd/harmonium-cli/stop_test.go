//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestCtrlCStopsARunAndWritesNothing(t *testing.T) {
	out := filepath.Join(t.TempDir(), "report.txt")
	run := exec.CommandContext(t.Context(), program, "learn", "testdata/files/codas.harmonium", "--trials", "1e12", "--out", out)
	stderr, err := run.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	// The note on the choice of language shows that the file is open.
	notes := bufio.NewReader(stderr)
	if _, err := notes.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := run.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(notes)
	_ = run.Wait() // the status is checked next
	// A signal that comes before the run has begun ends the process outright.
	early := run.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGINT
	stopped := run.ProcessState.ExitCode() == exitStopped && strings.Contains(string(rest), "stopped")
	if _, err := os.Stat(out); err == nil || !early && !stopped {
		t.Errorf("ended with %v and said %q; the report: %v", run.ProcessState, rest, err)
	}
}
