package project

import "testing"

// TestEditsDoNotWaitForTheDisk would hang if they did.
func TestEditsDoNotWaitForTheDisk(t *testing.T) {
	dir := t.TempDir()
	j := NewJournal(dir, func(err error) { t.Error(err) })
	j.Record(&Project{}, File{})
	if err := j.Flush(); err != nil {
		t.Fatal(err)
	}
	j.disk.Lock() // as during a long write
	j.Record(&Project{Title: "typed"}, File{})
	j.Discard()
	j.disk.Unlock()
	if err := j.Close(); err != nil {
		t.Fatal(err)
	}
	if left, _ := Abandoned(dir); left != nil {
		t.Errorf("what was discarded is still there: %v", left)
	}
}
