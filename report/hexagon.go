package report

import "loopls/loop"

// hexagonPhrases is what a lens says of the Hexagon backend's work on a copy.
func hexagonPhrases(c loop.Copy) []phrase {
	var list []phrase
	if hardware, ok := loop.Find[loop.HardwareLoop](c); ok {
		list = append(list, phrase{pass: loop.PassHardwareLoop, verb: "hardware loop", detail: parenthesized(hardware.Register)})
	} else if reason := c.Refusal(loop.PassHardwareLoop); reason != nil && reason.Code != loop.NotCompiled {
		list = append(list, refusalPhrase(loop.PassHardwareLoop, reason))
	}
	if c.Has(loop.PassPipeline) {
		list = append(list, phrase{pass: loop.PassPipeline, verb: "pipelined", minor: true})
	}
	return list
}

// hexagonHidesVectorRefusal keeps the lens quiet about a vectorizer that Hexagon builds leave off.
func hexagonHidesVectorRefusal(c loop.Copy, reason *loop.Reason) bool {
	return reason.Code == loop.Disabled && (c.Has(loop.PassHardwareLoop) || c.Refusal(loop.PassHardwareLoop) != nil)
}

// hexagonDetails is what the story adds to the phrases, one sentence for each item of its list.
func hexagonDetails(c loop.Copy) []string {
	hardware, ok := loop.Find[loop.HardwareLoop](c)
	if !ok || hardware.Packets == 0 {
		return nil
	}
	return []string{Count(hardware.Packets, "packet") + " in the body"}
}
