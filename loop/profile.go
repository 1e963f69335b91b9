package loop

// A Profile is what a clang profile measured of a loop, over all its copies.
type Profile struct {
	// Hotness is how often the body started, or its number of samples if Sampled.
	Hotness     int64   `json:"hotness"`
	AverageTrip float64 `json:"averageTrip"` // 0 if the loop was never reached.
	Sampled     bool    `json:"sampled"`
}
