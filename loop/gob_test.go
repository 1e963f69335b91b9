package loop

import (
	"bytes"
	"encoding/gob"
	"reflect"
	"testing"
)

func TestCopySurvivesTheCache(t *testing.T) {
	stored := Copy{Spills: new(Tally(0)), Trip: &Trip{Kind: Exact, Expr: Compose(OpAdd, Name("n"), Int(1))}}
	for _, effect := range Effects {
		stored.Results = append(stored.Results, Apply(effect))
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(stored); err != nil {
		t.Fatal(err)
	}
	var read Copy
	if err := gob.NewDecoder(&data).Decode(&read); err != nil || !reflect.DeepEqual(read, stored) {
		t.Errorf("stored %+v\nread %+v, %v", stored, read, err)
	}
}
