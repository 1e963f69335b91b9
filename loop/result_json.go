package loop

import (
	"encoding/gob"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
)

// resultHead is the part of a result's JSON object that all passes share.
type resultHead struct {
	Pass    Pass    `json:"pass"`
	Applied bool    `json:"applied"`
	Reason  *Reason `json:"reason,omitempty"`
}

// Effects holds one value of each type of Effect.
var Effects = []Effect{
	Vectorized{}, SIMD{}, Interleaved{}, Unrolled{}, Idiom{}, HardwareLoop{}, Pipelined{}, Deleted{},
	Peeled{}, Unswitched{}, Distributed{}, Interchanged{}, UnrolledAndJammed{}, Polly{}, Collapsed{},
}

// The cache holds results as gobs, which keep the fields that reports leave out.
func init() {
	for _, effect := range Effects {
		gob.Register(effect)
	}
}

// readEffect reads an effect of the same type as like.
func readEffect(data []byte, like Effect) (Effect, error) {
	effect := reflect.New(reflect.TypeOf(like))
	err := ReadJSON(data, effect.Interface())
	return effect.Elem().Interface().(Effect), err
}

// MarshalJSON writes the effect's fields beside "pass" and "applied".
func (r Result) MarshalJSON() ([]byte, error) {
	head, err := json.Marshal(resultHead{r.Pass, r.Applied(), r.Reason}, jsonOptions)
	if err != nil || !r.Applied() {
		return head, err
	}
	fields, err := json.Marshal(r.Effect, jsonOptions)
	if err != nil || string(fields) == "{}" {
		return head, err
	}
	head[len(head)-1] = ','
	return append(head, fields[1:]...), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (r *Result) UnmarshalJSON(data []byte) error {
	var head resultHead
	err := ReadJSON(data, &head)
	known := slices.IndexFunc(Effects, func(e Effect) bool { return e.Pass() == head.Pass })
	switch {
	case err != nil:
	case known < 0 && (head.Applied || head.Pass != PassTailPredication):
		err = fmt.Errorf("unknown pass %q", head.Pass)
	case head.Applied:
		r.Effect, err = readEffect(data, Effects[known])
	case head.Reason == nil:
		err = fmt.Errorf("a refused %s result has no reason", head.Pass)
	default:
		r.Reason = head.Reason
	}
	r.Pass = head.Pass
	return err
}
