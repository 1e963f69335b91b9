package loop

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	legacy "github.com/go-json-experiment/json/v1"
)

// A List is a slice that is never null in JSON.
type List[T any] []T

// MarshalJSON makes encoding/json write an empty list as [] too.
func (l List[T]) MarshalJSON() ([]byte, error) { return json.Marshal([]T(l), jsonOptions) }

// MarshalJSONTo spares WriteJSON the copy that MarshalJSON makes.
func (l List[T]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return json.MarshalEncode(encoder, []T(l))
}

// jsonOptions make omitempty leave out 0 and false too, and let through a path that is not UTF-8.
var jsonOptions = json.JoinOptions(legacy.OmitEmptyWithLegacySemantics(true), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

// WriteJSON writes a value of this package, or one that holds some, as one line.
// It is several times as fast as encoding/json.
func WriteJSON(w io.Writer, value any) error {
	return json.MarshalEncode(jsontext.NewEncoder(w, jsonOptions), value, jsonOptions)
}

// ReadJSON reads what WriteJSON writes.
func ReadJSON(data []byte, value any) error { return json.Unmarshal(data, value, jsonOptions) }
