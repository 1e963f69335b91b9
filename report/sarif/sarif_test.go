package sarif

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loopls/loop"
	"loopls/report"
)

type text struct{ Text, Markdown string }

type writtenRun struct {
	Tool struct {
		Driver struct {
			Rules []struct{ FullDescription text }
		}
	}
	Invocations []struct{ ToolExecutionNotifications []struct{ Message text } }
	Results     []struct {
		Level               string
		Message             text
		PartialFingerprints map[string]string
		Locations           []struct {
			PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
		}
	}
}

func written(t *testing.T, u loop.Unit) writtenRun {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, report.NewView([]loop.Unit{u}, nil, report.Filter{}), "1"); err != nil {
		t.Fatal(err)
	}
	var log struct {
		Schema string `json:"$schema"`
		Runs   []writtenRun
	}
	if err := json.Unmarshal(out.Bytes(), &log); err != nil || log.Schema == "" {
		t.Fatalf("the schema is %q: %v", log.Schema, err)
	}
	return log.Runs[0]
}

func refused(file string, line int, why string) loop.Loop {
	result := loop.Refuse(loop.PassVectorize, loop.Reason{Code: loop.MayAlias, Message: why})
	return loop.Loop{Position: loop.Position{File: file, Line: line}, Copies: []loop.Copy{{Role: loop.Main, Results: []loop.Result{result}}}}
}

func TestPathsStartAtTheRepository(t *testing.T) {
	repository := t.TempDir()
	project := filepath.Join(repository, "libs", "dsp")
	u := loop.Unit{Root: project, Loops: []loop.Loop{refused(filepath.Join(repository, "shared.h"), 1, ""), refused("src/a.c", 1, "")}}
	for _, c := range []struct{ checkout, dir, want string }{
		{repository, project, "shared.h libs/dsp/src/a.c"},
		{project, repository, "shared.h libs/dsp/src/a.c"}, // A submodule, seen from its parent.
		{project, project, "/shared.h src/a.c"},
	} {
		for _, folder := range []string{project, filepath.Join(c.checkout, ".git")} {
			if err := os.MkdirAll(folder, 0o750); err != nil {
				t.Fatal(err)
			}
		}
		t.Chdir(c.dir)
		var uris []string
		for _, r := range written(t, u).Results {
			uris = append(uris, strings.TrimPrefix(r.Locations[0].PhysicalLocation.ArtifactLocation.URI, "file://"+repository))
		}
		if got := strings.Join(uris, " "); got != c.want {
			t.Errorf("in %s: got %q, want %q", c.dir, got, c.want)
		}
	}
}

func TestBracesAndDescriptions(t *testing.T) {
	run := written(t, loop.Unit{Loops: []loop.Loop{refused("a.c", 1, "`T{0}` may overlap")}})
	if m := run.Results[0].Message; !strings.Contains(m.Text, "T{{0}}") || !strings.Contains(m.Markdown, "T{{0}}") {
		t.Errorf("the message is %+v", m)
	}
	if d := run.Tool.Driver.Rules[0].FullDescription.Text; !strings.HasPrefix(d, "A store may") || len(d) > longestDescription {
		t.Errorf("the description is %q", d)
	}
}

func TestTheGravestResultsAreKept(t *testing.T) {
	var u loop.Unit
	for line := range mostResults + 1 {
		u.Loops = append(u.Loops, refused("a.c", line+1, ""))
	}
	u.Loops[mostResults].Warnings = []loop.Warning{{Code: loop.WrongCode}}
	run := written(t, u)
	fingerprints := map[string]bool{}
	for _, r := range run.Results {
		fingerprints[r.PartialFingerprints["primaryLocationLineHash"]] = true
	}
	if len(run.Results) != mostResults || len(fingerprints) != mostResults || run.Results[0].Level != "warning" {
		t.Errorf("%d results with %d fingerprints, the first a %s", len(run.Results), len(fingerprints), run.Results[0].Level)
	}
	if said := run.Invocations[0].ToolExecutionNotifications; len(said) != 1 || !strings.Contains(said[0].Message.Text, "2 results") {
		t.Errorf("the notifications are %+v", said)
	}
}
