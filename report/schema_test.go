package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/invopop/jsonschema"

	"loopls/loop"
)

var update = flag.Bool("update", false, "write docs/report.schema.json anew")

// Output is all that `--format json` can print.
type Output struct {
	loop.Report
	Comparison  *Comparison       `json:"comparison,omitempty"`
	Inspections []loop.Inspection `json:"inspections,omitempty"`
}

// ResultHead is what all results have in common.
type ResultHead struct {
	Pass    loop.Pass    `json:"pass"`
	Applied bool         `json:"applied"`
	Reason  *loop.Reason `json:"reason,omitempty"`
}

// closedLists are the strings that gain no value within a schema version. Codes do, so they are left open.
var closedLists = [][]any{
	{loop.Written, loop.FromLibrary, loop.FromCompiler},
	{loop.Main, loop.Remainder, loop.Fallback},
	{loop.Exact, loop.AtMost, loop.Unknown},
	{loop.Honored, loop.Partly, loop.Ignored},
	{loop.Lost, loop.Gained, loop.Changed},
}

func mapType(t reflect.Type) *jsonschema.Schema {
	for _, values := range closedLists {
		if t == reflect.TypeOf(values[0]) {
			return &jsonschema.Schema{Type: "string", Enum: values}
		}
	}
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[loop.Result](): {Ref: "#/$defs/Result"},
		reflect.TypeFor[loop.Sketch](): {Type: "string"},
		reflect.TypeFor[loop.Expr]():   {Type: "string"},
	}[t]
}

func having(name string, value any, s *jsonschema.Schema) *jsonschema.Schema {
	if s.Properties == nil {
		s.Properties = jsonschema.NewProperties()
	}
	s.Properties.Set(name, &jsonschema.Schema{Const: value})
	return s
}

func buildSchema() *jsonschema.Schema {
	reflector := jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, DoNotReference: true, Mapper: mapType}
	part := func(value any) *jsonschema.Schema {
		s := reflector.Reflect(value)
		s.Version = ""
		return s
	}
	result := part(ResultHead{})
	result.AllOf = []*jsonschema.Schema{{If: having("applied", false, &jsonschema.Schema{}), Then: &jsonschema.Schema{Required: []string{"reason"}}}}
	for _, effect := range loop.Effects {
		result.AllOf = append(result.AllOf, &jsonschema.Schema{If: having("pass", effect.Pass(), having("applied", true, &jsonschema.Schema{})), Then: part(effect)})
	}
	definitions := jsonschema.Definitions{"Result": result, "Loop": part(loop.Loop{})}
	reflector.Mapper = func(t reflect.Type) *jsonschema.Schema {
		if t == reflect.TypeFor[loop.Loop]() {
			return &jsonschema.Schema{Ref: "#/$defs/Loop"}
		}
		return mapType(t)
	}
	schema := having("schema", loop.Schema, reflector.Reflect(Output{}))
	schema.Title, schema.Description, schema.Definitions = "loopls report", "json.md explains the fields.", definitions
	return schema
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	const path = "../docs/report.schema.json"
	want, err := json.MarshalIndent(buildSchema(), "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(path, want, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(path); !bytes.Equal(got, want) {
		t.Errorf("the schema is out of date (%v): run `go test ./report -update`, and describe new fields in docs/json.md", err)
	}
}
