package loop

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"slices"
)

// A Sketch is a digest of a loop's text. It tells apart loops with the same
// header, and finds a loop again after an edit. Baselines store it, so the
// way it is computed must not change.
type Sketch struct {
	Header, Body uint32
	// Features holds the smallest hashes of the body's words and pairs of words, in order.
	Features []uint16
}

// mostFeatures estimates likeness to about a tenth, and keeps a sketch under 100 characters in a report.
const mostFeatures = 32

// NewSketch digests the tokens of a loop.
func NewSketch(header, body []string) Sketch {
	features := make([]uint16, 0, 2*len(body))
	for i := range body {
		features = append(features, uint16(Digest(body[i])>>16), uint16(Digest(body[i:min(i+2, len(body))]...)>>16))
	}
	slices.Sort(features)
	features = slices.Compact(features)
	return Sketch{uint32(Digest(header...)), uint32(Digest(body...)), slices.Clone(features[:min(len(features), mostFeatures)])}
}

// Digest hashes a list of words.
func Digest(words ...string) uint64 {
	h := fnv.New64a()
	for _, word := range words {
		_, _ = h.Write(append([]byte(word), 0)) // A hash never fails.
	}
	return h.Sum64()
}

// Likeness estimates, from 0 to 1, the share of all features that two bodies have
// in common, and the share of this body's features that a later one has kept.
func (s Sketch) Likeness(later Sketch) (common, kept float64) {
	a, b := s.Features, later.Features
	seen, shared, dropped := 0, 0, 0
	for ; seen < mostFeatures && len(a)+len(b) > 0; seen++ {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			a = a[1:]
			dropped++
		case len(a) == 0 || b[0] < a[0]:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			shared++
		}
	}
	return float64(shared) / float64(max(seen, 1)), float64(shared) / float64(max(shared+dropped, 1))
}

// TakenFrom counts the features of another body that were foreign to this one's earlier self, and how many
// of them this one has. It counts only the features that all three sketches are long enough to show.
func (s Sketch) TakenFrom(other, earlier Sketch) (taken, foreign int) {
	for _, feature := range other.Features {
		if s.reaches(feature) && earlier.reaches(feature) && !slices.Contains(earlier.Features, feature) {
			foreign++
			taken += point(slices.Contains(s.Features, feature))
		}
	}
	return taken, foreign
}

// MayHold reports whether the body may have a token.
func (s Sketch) MayHold(token string) bool {
	feature := uint16(Digest(token) >> 16)
	return !s.reaches(feature) || slices.Contains(s.Features, feature)
}

// reaches reports whether the sketch would hold a feature if its body had it.
func (s Sketch) reaches(feature uint16) bool {
	return len(s.Features) < mostFeatures || feature <= s.Features[len(s.Features)-1]
}

// MarshalText writes the sketch as one opaque word.
func (s Sketch) MarshalText() ([]byte, error) {
	data := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, s.Header), s.Body)
	for _, feature := range s.Features {
		data = binary.BigEndian.AppendUint16(data, feature)
	}
	return base64.RawURLEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText reads what MarshalText writes.
func (s *Sketch) UnmarshalText(text []byte) error {
	data, err := base64.RawURLEncoding.AppendDecode(nil, text)
	if err != nil || len(data) < 8 || len(data)%2 != 0 {
		return errors.New("a loop's sketch is damaged")
	}
	*s = Sketch{Header: binary.BigEndian.Uint32(data), Body: binary.BigEndian.Uint32(data[4:])}
	for feature := range slices.Chunk(data[8:], 2) {
		s.Features = append(s.Features, binary.BigEndian.Uint16(feature))
	}
	return nil
}
