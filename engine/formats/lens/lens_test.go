package lens

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"harmonium/engine/reference"
)

var samples = map[string]string{
	"I: 1 .5 T: -1e-1;I:0 0 T: -;":                                   "[input 1 input 2] [target 1] [{ [1 0.5] [-0.1]} { [0 0] [NaN]}]",
	";\n# nothing is on\n;\nname: {a {b}} i:0-1 t:*; b:2;":           "[input 1 input 2 input 3] [target 1 target 2 target 3] [{ [0 0 0] [0 0 0]} {a {b} [1 1 0] [1 1 1]} { [0 0 1] [0 0 1]}]",
	"defI:-1 actT:0.9 proc:{exit;}; i:{onset} 1 {coda 0.5} 0 t:0;":   "[onset 1 onset 2 coda 1] [target 1] [{ [-1 1 0.5] [0.9]}]",
	"name:\"x y\" 3 [0 2 defT:7 max:2] I:(1) 4 [1] T: 5; I:(w) 2 3;": "[input 1 input 2 w 1 w 2] [target 1] [{x y [0] [0 4 0 0] [7]} {x y [1] [0 0 0 0] [5]} {x y [2] [0 4 0 0] [7]} { [0 0 2 3] [0]}]",
	"I: 0 1 T: 1;\nI: 0 T: 1;":                                       "line 2: this list has 1 values where earlier ones have 2",
	"I: 0 1 T: 1;\nI: 0 one T: 1;":                                   "line 2: “one” stands where a number",
	"I: 0 1 T: 1\nI: 0 0 T: 1;":                                      "line 2: this example has more lists than events",
	"I: 0; I: 1\n":                                                   "line 1: the file ends where",
	"i: 99999999999;":                                                "a unit from 0 to 9999",
	"name: {a;":                                                      "never closed",
	"max: 2;":                                                        "no examples",
}

func TestRead(t *testing.T) {
	for text, want := range samples {
		set, err := Read("a.ex", text)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(set.Inputs, set.Targets, set.Patterns)
		}
		if !strings.Contains(got, want) || !Is(text) {
			t.Errorf("%q gives\n%s, not\n%s", text, got, want)
		}
	}
	if Is("x;y;target\n0;1;1\n") {
		t.Error("a table passes for an example file")
	}
}

func TestFilesThatComeWithLENS(t *testing.T) {
	read := func(name string) *Set {
		text, err := os.ReadFile(reference.Path(t, "networks/"+name+".ex"))
		if err != nil {
			t.Fatal(err)
		}
		set, err := Read(name, string(text))
		if err != nil || !Is(string(text)) {
			t.Fatal(name, err)
		}
		return set
	}
	for name, want := range map[string][3]int{"xor": {4, 2, 1}, "negation": {16, 4, 3}, "digits": {8, 20, 3}, "sequence": {540, 5, 6}, "jets-n-sharks": {20, 57, 0}} {
		if set := read(name); [3]int{len(set.Patterns), len(set.Inputs), len(set.Targets)} != want {
			t.Errorf("%s has %d patterns, %d inputs and %d targets", name, len(set.Patterns), len(set.Inputs), len(set.Targets))
		}
	}
	for _, p := range read("xor").Patterns {
		if (p.Inputs[0] != p.Inputs[1]) != (p.Targets[0] == 1) {
			t.Errorf("%v is not XOR", p)
		}
	}
	if fmt.Sprint(read("encoder.dense")) != fmt.Sprint(read("encoder.sparse")) {
		t.Error("the dense and the sparse encoder differ")
	}
}

func FuzzRead(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		set, err := Read("a.ex", text)
		if err != nil {
			return
		}
		for _, p := range set.Patterns {
			if len(p.Inputs) != len(set.Inputs) || len(p.Targets) != len(set.Targets) {
				t.Fatalf("%v is ragged", p)
			}
		}
	})
}
