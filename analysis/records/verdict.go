package records

import (
	"strings"

	"loopls/loop"
	"loopls/remarks"
)

func (r *Reader) verdict(from record, a *remarks.Attempt) loop.Result {
	switch {
	case a.Vectorized():
		return loop.Apply(loop.Vectorized{Width: a.Width, Interleave: a.Interleave, Scalable: a.Scalable})
	case a.Transformed():
		return loop.Apply(loop.Interleaved{Count: a.Interleave})
	}
	reason := loop.Reason{Code: loop.Other, Message: "clang gave no reason"}
	for _, remark := range a.Remarks {
		// The first objection that has a name is nearest to the cause.
		if code := remark.Cause(); code != "" && reason.Code == loop.Other {
			reason = loop.Reason{Code: code, Message: r.keep(objection(remark))}
			if remark.Line > 0 {
				if remark.File = r.resolve(from, remark.File); remark.File != "" {
					reason.Position = remark.Position
				}
			}
		}
	}
	return loop.Refuse(loop.PassVectorize, reason)
}

// objection is clang's first sentence, without its prefix and its advice.
func objection(remark remarks.Remark) string {
	text := strings.TrimPrefix(remark.Message(), "loop not vectorized: ")
	text, _, _ = strings.Cut(text, "\n")
	text, _, _ = strings.Cut(text, ". ")
	return strings.TrimSuffix(text, ".")
}
