package loop

import (
	"fmt"

	"github.com/go-json-experiment/json"
)

// resultHead is the part of a result's JSON object that all passes share.
type resultHead struct {
	Pass    Pass    `json:"pass"`
	Applied bool    `json:"applied"`
	Reason  *Reason `json:"reason,omitempty"`
}

var effectDecoders = map[Pass]func([]byte) (Effect, error){
	PassVectorize:    decode[Vectorized],
	PassSIMD:         decode[SIMD],
	PassInterleave:   decode[Interleaved],
	PassUnroll:       decode[Unrolled],
	PassIdiom:        decode[Idiom],
	PassHardwareLoop: decode[HardwareLoop],
	PassPipeline:     decode[Pipelined],
	PassDelete:       decode[Deleted],
	PassPeel:         decode[Peeled],
	PassUnswitch:     decode[Unswitched],
	PassDistribute:   decode[Distributed],
	PassInterchange:  decode[Interchanged],
	PassUnrollAndJam: decode[UnrolledAndJammed],
	PassPolly:        decode[Polly],
}

func decode[E Effect](data []byte) (Effect, error) {
	var effect E
	err := ReadJSON(data, &effect)
	return effect, err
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
	decodeEffect, known := effectDecoders[head.Pass]
	switch {
	case err != nil:
	case !known:
		err = fmt.Errorf("unknown pass %q", head.Pass)
	case head.Applied:
		r.Effect, err = decodeEffect(data)
	case head.Reason == nil:
		err = fmt.Errorf("a refused %s result has no reason", head.Pass)
	default:
		r.Reason = head.Reason
	}
	r.Pass = head.Pass
	return err
}
