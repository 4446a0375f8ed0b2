package pairfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = "A title\nMorphological categories:\n\tPresent\tPast\nInput forms:\ngo\twent\t50\tgo\twent\tirreg\nend\tended\nTest forms:\nend\nglid\nIllicit sequences:\nkd\nend\n\n"

func TestLearnerFilesReadAlikeHoweverSaved(t *testing.T) {
	want := &Learner{
		Pairs: []Row{{Base: "go", Derived: "went", Number: "50", Note: "go → went", Kind: "irregular"}, {Base: "end", Derived: "ended"}},
		Test:  []string{"end", "glid"}, Illicit: []string{"kd"},
	}
	for name, r := range map[string]*strings.Replacer{
		"plain": strings.NewReplacer(), "CR": strings.NewReplacer("\n", "\r"), "CRLF": strings.NewReplacer("\n", "\t\r\n"),
		"commas": strings.NewReplacer("\t", ",", "\n", ",,\n"), "semicolons": strings.NewReplacer("\t", ";", "\n", ";;\n"),
	} {
		data := []byte(r.Replace(sample))
		got, err := ReadLearner("a.in", data)
		if diff := cmp.Diff(want, got); err != nil || diff != "" || !IsLearner(data) {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestQuotesAndLatin1AreSegments(t *testing.T) {
	got, err := ReadLearner("a.in", []byte("Input forms:\n\"ad\t\"ad\xabd\n"))
	if err != nil || got.Pairs[0].Derived != `"ad«d` {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestALoneFormNamesItsLine(t *testing.T) {
	if _, err := ReadLearner("a.in", []byte("Input forms:\ngo\twent\nsee saw\n")); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("got %v", err)
	}
}

func TestUniMorph(t *testing.T) {
	for text, want := range map[string][]Row{
		"go\twent\tV;PST\n\ngive up\tgave up\tV;PST\n": {{Base: "go", Derived: "went", Tag: "V;PST"}, {Base: "give up", Derived: "gave up", Tag: "V;PST"}},
		"go\tV;PST\twent\n":                            {{Base: "go", Derived: "went", Tag: "V;PST"}},
		"z eɪ\tz ɛ d\tV;PST;\t4.5\r\n":                 {{Base: "z eɪ", Derived: "z ɛ d", Tag: "V;PST", Number: "4.5"}},
		"go\twent\t12\n":                               nil,
	} {
		if diff := cmp.Diff(want, ReadUniMorph("a", []byte(text))); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestPhonologyFiles(t *testing.T) {
	illicit, errIllicit := ReadIllicit("a.ill", []byte("Illicit sequences:\npd\nkd\nend\n"))
	rewrites, errRewrites := ReadRewrites("a.phon", []byte("pd pt\n\nkd\tkt\n"))
	if errIllicit != nil || errRewrites != nil || !cmp.Equal(illicit, []string{"pd", "kd"}) || !cmp.Equal(rewrites, [][]string{{"pd", "pt"}, {"kd", "kt"}}) {
		t.Errorf("got %v, %v, %v, %v", illicit, errIllicit, rewrites, errRewrites)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{sample, "Input forms:,\n\"a,b\n", "go\twent\tV;PST\nx\n", "pd pt\n", ""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, err := ReadLearner("a", data); err == nil && (l.Pairs[0].Base == "" || l.Pairs[0].Derived == "") {
			t.Errorf("a blank form was read: %v", l.Pairs[0])
		}
		_, _ = ReadIllicit("a", data)
		_, _ = ReadRewrites("a", data)
		ReadUniMorph("a", data)
	})
}
