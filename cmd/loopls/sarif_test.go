package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"loopls/internal/testkit"
)

func compileSchema(t *testing.T, text string) *jsonschema.Schema {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	must(t, compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	must(t, err)
	return schema
}

func (o outcome) conforms(t *testing.T, schema *jsonschema.Schema) {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(o.out))
	must(t, err)
	must(t, schema.Validate(document))
}

// publishedSARIFSchema takes OASIS's schema from go-sarif, which holds it in a string that it does not export.
// The package's own check would look only at the fields that it has kept.
func publishedSARIFSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	dir := testkit.Output(t, "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif")
	source := read(t, filepath.Join(strings.TrimSpace(dir), "schema.go"))
	return compileSchema(t, source[strings.Index(source, "`")+1:strings.LastIndex(source, "`")])
}

func (o outcome) results(t *testing.T, schema *jsonschema.Schema) map[string]*sarif.Result {
	t.Helper()
	o.conforms(t, schema)
	log, err := sarif.FromString(o.out)
	must(t, err)
	byPlace := map[string]*sarif.Result{}
	for _, r := range log.Runs[0].Results {
		if rule := log.Runs[0].Tool.Driver.Rules[r.RuleIndex]; *rule.ID != *r.RuleID {
			t.Errorf("a result of %s points at the rule %s", *r.RuleID, *rule.ID)
		}
		byPlace[*r.Locations[0].LogicalLocations[0].Name+" "+*r.RuleID] = r
	}
	return byPlace
}

func TestSARIF(t *testing.T) {
	schema := publishedSARIFSchema(t)
	enterProject(t)
	saveBaseline(t, ".")
	before := invoke(t, "check", "--format", "sarif", ".").expect(t, 0, "## `fp-reorder`").results(t, schema)
	loseMix(t)
	after := invoke(t, "check", "--format", "sarif", "--baseline", "old.json", ".").expect(t, exitGate).results(t, schema)

	for place, level := range map[string]string{"mix regression/vectorization": "error", "trace hint-ignored": "warning", "energy fp-reorder": "note"} {
		if after[place] == nil || after[place].Level != level {
			t.Fatalf("want a result for %s at level %s; got %v", place, level, after)
		}
	}
	was, is := before["energy fp-reorder"], after["energy fp-reorder"]
	if id := is.PartialFingerprints["loop/v1"]; id == "" || id != was.PartialFingerprints["loop/v1"] {
		t.Errorf("the fingerprint changed with the line: %v, %v", was.PartialFingerprints, is.PartialFingerprints)
	}
	if line := *is.RelatedLocations[0].PhysicalLocation.Region.StartLine; line != 15 {
		t.Errorf("the cause is on line %d", line)
	}
	if column := *after["trace call"].Locations[0].PhysicalLocation.Region.StartColumn; column != 13 {
		t.Errorf("the column is %d, want 13 in UTF-16", column)
	}
	write(t, "a b#.c", "int broken(")
	invoke(t, "check", "--format", "sarif", "a b#.c").expect(t, exitTrouble, `"executionSuccessful":false`, "a%20b%23.c").conforms(t, schema)
}

func TestSARIFFixApplies(t *testing.T) {
	testkit.Slow(t)
	schema := publishedSARIFSchema(t)
	enterProject(t)
	result := invoke(t, "check", "--format", "sarif", "--fixes", "--function", "energy", "src/mix.c").expect(t, 0).results(t, schema)["energy fp-reorder"]
	if len(result.Fixes) == 0 {
		t.Fatal("no fix is offered")
	}
	text := read(t, "src/mix.c")
	for _, r := range slices.Backward(result.Fixes[0].ArtifactChanges[0].Replacements) {
		start := r.DeletedRegion.ByteOffset
		text = text[:start] + *r.InsertedContent.Text + text[start+*r.DeletedRegion.ByteLength:]
	}
	write(t, "src/mix.c", text)
	invoke(t, "check", "--function", "energy", "src/mix.c").expect(t, 0, " vectorized 4×")
}
