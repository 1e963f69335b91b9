package loop

import "slices"

// IsVectorCode reports whether vector instructions do the copy's work, whoever made them.
func (c Copy) IsVectorCode() bool {
	simd, isSIMD := Find[SIMD](c)
	polly, _ := Find[Polly](c)
	return c.Has(PassVectorize) || isSIMD && !simd.Partial || polly.Vectorized
}

// IsReplaced reports whether library calls, such as memset, have taken the place of the whole copy.
func (c Copy) IsReplaced() bool { return c.Has(PassIdiom) && c.Block == "" }

// IsCompiled reports whether the compiler generated the copy's function at all.
func (c Copy) IsCompiled() bool {
	return !slices.ContainsFunc(c.Results, func(r Result) bool { return r.Reason != nil && r.Reason.Code == NotCompiled })
}

// Guard returns what must hold for the copy's vector body to run. It is unknown if nothing must.
func (c Copy) Guard() Expr {
	vector, _ := Find[Vectorized](c)
	return vector.Guard
}

// SpillsAndReloads is 0 until the backend has run.
func (c Copy) SpillsAndReloads() int { return c.Spills.Value() + c.Reloads.Value() }

// Verdicts returns what is worth telling about the copy, most important first. There is at least one.
func (c Copy) Verdicts() []Verdict {
	var list []Verdict
	if polly, ok := Find[Polly](c); ok {
		list = append(list, Verdict{Kind: RunPolly, Pass: PassPolly, Form: Form{Polly: polly}})
	}
	list = slices.Concat(list, c.removals(), c.vectorVerdicts(), c.backendVerdicts(), c.refusals(), c.reshapings())
	if len(list) == 0 {
		return []Verdict{{Kind: LeftAsLoop}}
	}
	list[0].Minor = false
	return list
}

// Refused returns the verdict of a pass that refused a copy.
func (r *Reason) Refused(pass Pass) Verdict {
	switch r.Code {
	case NotCompiled:
		return Verdict{Kind: NoCode, Pass: pass, Reason: r}
	case Untraced:
		return Verdict{Kind: NotKnown, Pass: pass, Reason: r}
	default:
		return Verdict{Kind: Refusal, Pass: pass, Reason: r}
	}
}

// repeated returns the verdict of a pass that repeats a loop's body.
func repeated(kind VerdictKind, pass Pass, factor int) Verdict {
	if factor < 2 {
		factor = 0
	}
	return Verdict{Kind: kind, Pass: pass, Form: Form{Factor: factor}}
}

// removals are the verdicts of the passes that take a loop away.
func (c Copy) removals() []Verdict {
	var list []Verdict
	var calls []string
	for _, r := range c.Results {
		switch effect := r.Effect.(type) {
		case Idiom:
			if !slices.Contains(calls, effect.Call) {
				calls = append(calls, effect.Call)
			}
		case Deleted:
			list = append(list, Verdict{Kind: Delete, Pass: r.Pass, Form: Form{Deleted: effect}})
		case Unrolled:
			if effect.Full && !c.Has(PassVectorize) {
				list = append(list, repeated(UnrollFully, r.Pass, effect.Factor))
			}
		}
	}
	switch {
	case c.IsReplaced():
		list = append(list, Verdict{Kind: Replace, Pass: PassIdiom, Calls: calls})
	case len(calls) > 0:
		list = append(list, Verdict{Kind: ReplacePartly, Pass: PassIdiom, Calls: calls})
	}
	return list
}

func (c Copy) vectorVerdicts() []Verdict {
	if v, ok := Find[Vectorized](c); ok {
		form := Form{Width: v.Width, Interleave: max(v.Interleave, 1), Scalable: v.Scalable, HVX: v.HVX}
		list := []Verdict{{Kind: Vectorize, Pass: PassVectorize, Form: form, Guard: v.Guard}}
		if c.NoGain != "" {
			list = append(list, Verdict{Kind: GainsNothing, Pass: PassVectorize, Form: Form{NoGain: c.NoGain}})
		}
		return list
	}
	simd, ok := Find[SIMD](c)
	if !ok {
		return c.unrolledCode()
	}
	verdict := Verdict{Kind: VectorCode, Pass: PassSIMD, Form: Form{By: simd.By, HVX: simd.HVX}}
	if !simd.HVX {
		verdict.Form.Bits = simd.Bits
	}
	if simd.Partial {
		verdict.Kind, verdict.Minor = SomeVectorCode, true
	}
	return []Verdict{verdict}
}

// unrolledCode tells what a full unrolling left, in a copy that has no vector code of its own.
func (c Copy) unrolledCode() []Verdict {
	unrolled, _ := Find[Unrolled](c)
	kind, known := map[CodeKind]VerdictKind{AllVector: VectorCode, PartlyVector: SomeVectorCode, AllScalar: ScalarCode}[unrolled.Code]
	if !known {
		return nil
	}
	return []Verdict{{Kind: kind, Pass: PassUnroll, Form: Form{By: unrolled.By}}}
}

// backendVerdicts is empty on a target without hardware loops.
func (c Copy) backendVerdicts() []Verdict {
	var list []Verdict
	hardware, converted := Find[HardwareLoop](c)
	if converted {
		list = append(list, hardware.verdict())
	} else if reason := c.Refusal(PassHardwareLoop); reason != nil && reason.Code != NotCompiled {
		list = append(list, reason.Refused(PassHardwareLoop))
	}
	// Vector code that is written without masks has its own way with the tail.
	if reason := c.Refusal(PassTailPredication); reason != nil && reason.Code != NoMask {
		list = append(list, reason.Refused(PassTailPredication))
	}
	if c.Has(PassPipeline) {
		list = append(list, Verdict{Kind: Pipeline, Pass: PassPipeline, Minor: true})
	}
	// A figure that leaves out inner loops or calls would mislead.
	if converted && c.Machine != nil && !c.Machine.Partial {
		list = append(list, Verdict{Kind: PacketCost, Pass: PassPipeline, Cost: c.Cost(), Minor: true})
	}
	return list
}

// refusals are those of the vectorizer and Polly that the user would want to hear of.
func (c Copy) refusals() []Verdict {
	var list []Verdict
	if reason := c.Refusal(PassVectorize); reason != nil && !c.IsVectorCode() && !c.isScalarDSPCode(reason) {
		list = append(list, reason.Refused(PassVectorize))
	}
	if reason := c.Refusal(PassPolly); reason != nil && reason.Code != NotProfitable {
		list = append(list, reason.Refused(PassPolly))
	}
	return list
}

// isScalarDSPCode reports a copy that was built with the DSP's vector unit left off, as
// most are. Nobody expects vectors of it, and its hardware loop is the news.
func (c Copy) isScalarDSPCode(vectorRefusal *Reason) bool {
	lacksUnit := vectorRefusal.Code == Disabled && slices.ContainsFunc(vectorRefusal.Subjects, isVectorUnitFlag)
	return lacksUnit && (c.Has(PassHardwareLoop) || c.Refusal(PassHardwareLoop) != nil)
}

// reshapings are the verdicts of the passes that change a loop's shape and leave it a loop.
func (c Copy) reshapings() []Verdict {
	var list []Verdict
	for _, r := range c.Results {
		switch effect := r.Effect.(type) {
		case Interleaved:
			list = append(list, repeated(InterleaveScalar, r.Pass, effect.Count))
		case UnrolledAndJammed:
			list = append(list, repeated(UnrollAndJam, r.Pass, effect.Factor))
		case Distributed:
			list = append(list, Verdict{Kind: Distribute, Pass: r.Pass})
		case Collapsed:
			list = append(list, Verdict{Kind: Collapse, Pass: r.Pass})
		case Interchanged:
			list = append(list, Verdict{Kind: Interchange, Pass: r.Pass})
		case Unrolled:
			if !effect.Full {
				list = append(list, repeated(Unroll, r.Pass, effect.Factor))
			} else if c.Has(PassVectorize) { // Its factor counts vector iterations, so it is left out.
				list = append(list, Verdict{Kind: UnrollFully, Pass: r.Pass})
			}
		}
	}
	for i := range list {
		list[i].Minor = true
	}
	return list
}

// isVectorUnitFlag knows the flag in both of its shapes: as analysis gives it, and as a stored report reads back.
func isVectorUnitFlag(subject Expr) bool {
	return subject.Equal(Verbatim("-mhvx")) || subject.Equal(Compose(OpNegate, Name("mhvx")))
}
