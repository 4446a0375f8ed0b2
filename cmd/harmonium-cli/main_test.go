package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/testscript"

	"harmonium/engine/reference"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){program: main}) }

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": hasJSON}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		return os.CopyFS(env.WorkDir, os.DirFS("testdata/files"))
	}})
}

func TestPublishedResults(t *testing.T) {
	data := reference.Path(t, "tableaux")
	testscript.Run(t, testscript.Params{Dir: "testdata/published", Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		env.Setenv("DATA", data)
		return nil
	}})
}

// exits runs the program and checks its exit code: exits CODE ARGUMENT...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(program, args[1:]...)
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = failed.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// hasJSON checks that standard output is one object with a value at a path, to
// three decimals: json PATH VALUE. A step “length” in the path counts a list.
func hasJSON(ts *testscript.TestScript, _ bool, args []string) {
	var object map[string]any
	var want any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	ts.Check(json.Unmarshal([]byte(args[1]), &want))
	var got any = object
	for step := range strings.SplitSeq(args[0], ".") {
		list, _ := got.([]any)
		members, _ := got.(map[string]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			got = list[i]
		} else if member, ok := members[step]; ok {
			got = member
		} else if got = float64(len(list)); step != "length" || list == nil {
			ts.Fatalf("there is no %s in %s", step, args[0])
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		ts.Fatalf("%s: %s", args[0], diff)
	}
}

func TestEveryCommandHasItsFlags(t *testing.T) {
	parser, err := newParser(nil)
	if err != nil {
		t.Fatalf("a setting’s name may clash with a flag of the command line: %v", err)
	}
	if got, want := len(parser.Model.Children), len(commands()); got != want {
		t.Errorf("%d commands, want %d", got, want)
	}
}

func toJSON(t *testing.T, value any) string {
	var text strings.Builder
	if err := writeJSON(&text, value); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestJSONAgreesWithTheStandardLibrary(t *testing.T) {
	type Inner struct {
		Pair [2]uint8 `json:"pair"`
	}
	type result struct {
		Inner
		Named    Inner `json:"named"`
		Untagged bool
		Texts    []string           `json:"texts"`
		Numbers  [][]float64        `json:"numbers"`
		Map      map[int]*float64   `json:"map"`
		Empty    map[string]float64 `json:"empty,omitempty"`
		Zero     int                `json:"zero,omitzero"`
		Skipped  int                `json:"-"`
		Nothing  any                `json:"nothing"`
		private  int
	}
	value := result{
		Texts: []string{"", "ŋ̊ <a&b>", "\"\\\n\x00", "\xff"}, Map: map[int]*float64{10: nil, 2: new(0.5)}, Empty: map[string]float64{}, private: 1,
	}
	for i := range 20_000 { // enough to be written in several pieces
		value.Numbers = append(value.Numbers, []float64{float64(i - 50), math.Pow(-1.1, float64(i%1000-500)), 1 << 62}[:i%4])
	}
	standard, err := json.Marshal(value)
	var want, got any
	if err := errors.Join(err, json.Unmarshal(standard, &want), json.Unmarshal([]byte(toJSON(t, &value)), &got)); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprintf("%#v", want) != fmt.Sprintf("%#v", got) {
		t.Error(cmp.Diff(want, got))
	}
}

func TestJSONForScripts(t *testing.T) {
	got := toJSON(t, merged{map[string]any{"x": []float64{math.NaN(), math.Inf(-1)}, "none": []int(nil)}, nil, map[string]float64{"x": 1, "y": math.Inf(1)}})
	if want := `{"none":[],"x":[null,null],"y":null}` + "\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
