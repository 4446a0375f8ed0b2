package catalogue_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
)

const everyKind = "testdata/every-kind.harmonium"

func TestFormat1OpensWhole(t *testing.T) {
	data, err := os.ReadFile(everyKind)
	must(t, err)
	p, err := project.Decode(everyKind, data)
	must(t, err)
	if unknown := p.Unknown(); unknown != nil {
		t.Errorf("these keys are no longer read: %v", unknown)
	}
	if diff := cmp.Diff(string(data), string(project.Encode(p))); diff != "" {
		t.Errorf("saving it again changes it:\n%s", diff)
	}
	library := catalogue.Library(p)
	for _, d := range p.Documents {
		whole, err := library.Unbundle(d)
		must(t, err)
		if kind := library.Kind(d.Kind); kind == nil {
			t.Errorf("the kind %q is gone", d.Kind)
		} else if kind.Check != nil {
			if problems := kind.Check(t.Context(), library, whole).Problems; len(problems) > 0 {
				t.Errorf("what was sound is now a mistake: %v", problems[0])
			}
		}
	}
	outcomes, err := catalogue.RunAll(t.Context(), p, nil)
	must(t, err)
	for _, o := range outcomes {
		if o.Err != nil {
			t.Errorf("%s: %v", o.Title(), o.Err)
		} else if text := export.Text(o.Result.Report); strings.Contains(text, "had no effect, since") {
			t.Errorf("%s has lost a setting:\n%s", o.Title(), text)
		}
	}
}

func TestFormat1HasEveryKindAndBundle(t *testing.T) {
	p, err := project.Load(everyKind)
	must(t, err)
	has := func(kind document.Kind, bundle string) bool {
		return slices.ContainsFunc(p.DocumentsOf(kind), func(d *document.Document) bool { return d.Bundled == bundle })
	}
	for _, kind := range catalogue.Kinds {
		if !has(kind.Kind, "") {
			t.Errorf("add a document of the kind %q to %s", kind.Kind, everyKind)
		}
		for _, bundle := range kind.Bundles {
			if !has(kind.Kind, bundle.ID) {
				t.Errorf("add the bundle %q to %s", bundle.ID, everyKind)
			}
		}
	}
}

// Projects keep only a bundle's name, so these sums are for ever. Other content needs another name.
var bundleSums = map[string]string{
	"english-words-1":         "8026580c5d8a4a1af8357f5aff21f02a333a3c94dfa15ae03d2b6fff93303627",
	"english-monosyllables-1": "087b661a1299160c5e3588d605e1f86813002779ef6bc64abc98555ccf4d4146",
	"english-verbs-spelled-1": "e5faffab3cd12d69a21989a230d53491b0fac18d25a60f9d4c99583cd22c09a0",
	"english-verbs-1":         "db56710f9314f3003bc64694ca4eb2b6d999f195bbf0d3d064b63c40949345cc",
}

func TestBundlesNeverChange(t *testing.T) {
	sums := map[string]string{}
	for _, kind := range catalogue.Kinds {
		for _, bundle := range kind.Bundles {
			d, sum := bundle.Load(), sha256.New()
			fmt.Fprintf(sum, "%q", d.Text)
			for _, table := range d.Tables {
				fmt.Fprintf(sum, "%q %q %q", table.Name, table.Columns, table.Rows())
			}
			sums[bundle.ID] = fmt.Sprintf("%x", sum.Sum(nil))
		}
	}
	if diff := cmp.Diff(bundleSums, sums); diff != "" {
		t.Errorf("keep each bundle as it is, and give new content a new name and a sum of its own:\n%s", diff)
	}
}
