// Package remarks reads clang's optimization record. A remark is a claim:
// other packages hold it against the generated code.
package remarks

import (
	"strconv"
	"strings"

	"loopls/loop"
)

// A Kind is a remark's YAML tag, without the '!'.
type Kind string

// The kinds that end a pass's work on a loop. All others are analyses.
const (
	Passed  Kind = "Passed"
	Missed  Kind = "Missed"
	Failure Kind = "Failure"
)

// A Remark is one document of the record.
type Remark struct {
	Kind     Kind
	Pass     string // Empty for the cause of a hinted loop's failure.
	Name     string
	Function string // The symbol of the function that held the code at the time.
	loop.Position
	Hotness int64
	Args    []Arg
}

// An Arg is one piece of a remark's message.
type Arg struct {
	Key, Value string
	loop.Position
}

// Arg returns the first piece with this key, or the zero Arg.
func (r Remark) Arg(key string) Arg {
	for _, arg := range r.Args {
		if arg.Key == key {
			return arg
		}
	}
	return Arg{}
}

// Int returns the number in the piece with this key, or 0.
func (r Remark) Int(key string) int {
	n, _ := strconv.Atoi(r.Arg(key).Value)
	return n
}

// Message returns the remark as clang would print it.
func (r Remark) Message() string {
	var text strings.Builder
	for _, arg := range r.Args {
		text.WriteString(arg.Value)
	}
	return text.String()
}
