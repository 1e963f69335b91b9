package main

import (
	"path/filepath"
	"strings"
	"testing"

	"loopls/internal/testkit"
)

func TestOutputFollowsTheSchema(t *testing.T) {
	testkit.Slow(t)
	schema := compileSchema(t, read(t, filepath.Join(repository, "docs/report.schema.json")))
	examples, err := filepath.Glob(filepath.Join(repository, "examples/*.c"))
	must(t, err)
	enterProject(t, "src/broken.c")
	write(t, "src/broken.c", "int broken(")
	invoke(t, append(strings.Fields("check --format json --target avx2 --target sve --target hexagon-hvx"), examples...)...).expect(t, 0).conforms(t, schema)
	saveBaseline(t, "src/mix.c")
	loseMix(t)
	invoke(t, strings.Fields("check --format json --spills --baseline old.json .")...).expect(t, exitTrouble, `"lost"`).conforms(t, schema)
	invoke(t, strings.Fields("explain --format json src/mix.c:8")...).expect(t, 0).conforms(t, schema)
	build(t, "", "")
	invoke(t, strings.Fields("check --format json --records build")...).expect(t, 0).conforms(t, schema)
}
