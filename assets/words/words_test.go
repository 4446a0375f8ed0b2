package words

import (
	"slices"
	"strings"
	"testing"
)

func TestEnglishIsPlainAndOrdered(t *testing.T) {
	list, seen := English(), map[string]bool{}
	for i, w := range list {
		if strings.Trim(w.Spelling, "abcdefghijklmnopqrstuvwxyz") != "" || seen[w.Spelling] || w.Frequency < 1 || i > 0 && w.Frequency > list[i-1].Frequency {
			t.Fatalf("word %d is %+v", i, w)
		}
		seen[w.Spelling] = true
	}
	for word, want := range map[string]bool{"the": true, "work": true, "offal": true, "john": false, "london": false, "damn": false, "ll": false} {
		if seen[word] != want {
			t.Errorf("%s listed: %v", word, seen[word])
		}
	}
}

func TestVerbs(t *testing.T) {
	got := map[string]string{}
	for _, v := range Verbs() {
		got[v.BaseSpelling] = strings.ReplaceAll(v.Base+">"+v.Past, " ", "")
		if v.Frequency < 1 || v.Regular && !slices.Contains([]string{" t", " d", " ɪ d"}, strings.TrimPrefix(v.Past, v.Base)) {
			t.Errorf("%+v", v)
		}
	}
	if len(got) < 3000 || len(got) != len(Verbs()) {
		t.Errorf("%d verbs in %d rows", len(got), len(Verbs()))
	}
	for base, want := range map[string]string{
		"go": "ɡoʊ>wɛnt", "read": "ɹid>ɹɛd", "lead": "lid>lɛd", "wind": "waɪnd>waʊnd", "tear": "tɛɹ>tɔɹ", "draw": "dɹɔ>dɹu",
		"put": "pʊt>pʊt", "become": "bɪkʌm>bɪkeɪm", "welcome": "wɛlkəm>wɛlkəmd", "use": "juz>juzd", "live": "lɪv>lɪvd",
		"hop": "hɑp>hɑpt", "need": "nid>nidɪd",
	} {
		if got[base] != want {
			t.Errorf("%s is %s, want %s", base, got[base], want)
		}
	}
}

func TestMonosyllablesHaveOneVowel(t *testing.T) {
	seen := map[string]bool{}
	for _, m := range Monosyllables() {
		vowels := slices.DeleteFunc(strings.Fields(m.Form), func(s string) bool { return !strings.ContainsAny(s, "iɪeɛæɑɔoʊuʌəɝɚ") })
		if len(vowels) != 1 || seen[m.Form] || m.Frequency < 1 {
			t.Errorf("%+v", m)
		}
		seen[m.Form] = true
	}
	if !seen["s t ɹ ɛ ŋ k θ"] || seen["b l ɪ k"] {
		t.Error("strength should be listed, and blick should not")
	}
}
