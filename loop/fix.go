package loop

// A Fix is a change that was compiled and seen to improve a loop.
type Fix struct {
	Title   string       `json:"title"`   // What it does, and after an arrow what it gains.
	Promise string       `json:"promise"` // What the user vouches for; empty if the compiler proves it.
	After   string       `json:"after"`   // The loop's summary with the fix.
	Flags   List[string] `json:"flags"`
	Edits   List[Edit]   `json:"edits"`
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}
