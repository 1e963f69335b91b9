package loop

import "strconv"

// An Inspection is the costly detail of one loop, fetched on demand.
type Inspection struct {
	Loop   Loop       `json:"loop"`   // With spills and reloads filled in.
	Copies List[Body] `json:"bodies"` // One for each of the loop's copies, in the same order.
}

// A Body is the generated code of one copy. It is empty for a copy that is no longer a loop.
type Body struct {
	Assembly     []Line `json:"assembly,omitempty"`
	IRBefore     []Line `json:"irBefore,omitempty"` // As lowered, before any pass.
	IRAfter      []Line `json:"irAfter,omitempty"`
	Instructions int    `json:"instructions"`
	// Elements is how many source iterations one pass through the body performs.
	Elements int `json:"elements"`
	// Cycles estimates one pass through the body: by llvm-mca, or in packets on Hexagon. 0 if unknown.
	Cycles     float64 `json:"cycles,omitempty"`
	Bottleneck string  `json:"bottleneck,omitempty"`
	Model      string  `json:"model,omitempty"`    // The CPU that llvm-mca simulated.
	Branches   bool    `json:"branches,omitempty"` // Cycles counts all arms of its branches, so it is too high.

	// Price is for one pass, without the inner loops. Where a full unrolling left no loop, it is for all iterations.
	Price Price `json:"-"`
}

// A Price is the cycles by which fixes and hints are judged. Unlike a Body's Cycles, it allows for calls and branches.
type Price struct {
	Cycles       float64 // With every branch predicted, and all data in the first-level cache.
	Mispredicted float64 // What data without a pattern adds.
	Memory       float64 // What the outer caches add, for a loop that runs long.
}

// An Instance is one place that runs a source loop: its own function, or a call that it was inlined at.
type Instance struct {
	symbol string
	call   Position
}

// Instance returns the place that runs the copy.
func (c Copy) Instance() Instance { return Instance{c.Symbol, c.Call} }

// A Line is one line of generated code, with the source that it came from.
type Line struct {
	Text   string   `json:"text"`
	Source Position `json:"source,omitzero"`
}

// A Tally is a count that is held by pointer, so that none differs from not known.
type Tally int

// Value returns the count, or 0 if it is not known.
func (t *Tally) Value() int {
	if t == nil {
		return 0
	}
	return int(*t)
}

// GobEncode keeps a tally of 0 in the cache, which would otherwise read it back as not known.
func (t *Tally) GobEncode() ([]byte, error) { return []byte(strconv.Itoa(t.Value())), nil }

// GobDecode reads what GobEncode writes.
func (t *Tally) GobDecode(data []byte) error {
	count, err := strconv.Atoi(string(data))
	*t = Tally(count)
	return err
}
