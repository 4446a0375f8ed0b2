package connectionist

import (
	"fmt"
	"slices"
	"testing"

	"harmonium/engine/formats"
)

func TestVowelsBecomeTargetsAndFormantsAreRescaled(t *testing.T) {
	found, err := readPatterns(formats.File{Name: "v.csv", Data: []byte("F1,vowel,F2,speaker\n300,i,2300,1\n700,a,1300,2\n400,i,2050,2")})
	if err != nil {
		t.Fatal(err)
	}
	d := found.Documents[0]
	if roles := found.Roles.Of(d); !slices.Equal(roles, []string{inputRole, inputRole, inputRole, targetRole}) {
		t.Errorf("the guess is %v", roles)
	}
	if _, err := found.Roles.Assign(d, []string{inputRole, inputRole, inputRole, ""}); err == nil {
		t.Error("patterns without a target were taken")
	}
	if d, err = found.Roles.Assign(d, []string{inputRole, targetRole, inputRole, ""}); err != nil {
		t.Fatal(err)
	}
	raw, _ := patternsOf(d, 0)
	d = Rescaled(d, 0)
	set, _ := patternsOf(d, 0)
	got := fmt.Sprint(set.Outputs, d.Table(PatternsTable).Rows(), raw.swamping(), set.swamping())
	if want := "[vowel i vowel a] [[-1 1 1 0] [1 -1 0 1] [-0.5 0.5 1 0]] true false"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}
