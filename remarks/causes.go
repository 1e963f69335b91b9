package remarks

import (
	"strings"

	"loopls/loop"
)

// causes says which part of the vectorizer objected, by the remark's name. That
// is a symptom: a loop is "uncountable", too, if a store may change its bound.
var causes = map[string]loop.Code{
	"AllDisabled":                   loop.Disabled,
	"MissedExplicitlyDisabled":      loop.Disabled,
	"MissedForceOnly":               loop.Disabled,
	"MissedTransformsDisabled":      loop.Disabled,
	"NoImplicitFloat":               loop.Disabled,
	"CantVectorizeLibcall":          loop.Call,
	"CantVectorizeIntrinsic":        loop.Call,
	"CantReorderFPOps":              loop.FPReorder,
	"UnsafeFP":                      loop.FPReorder,
	"UnsafeDep":                     loop.Dependence,
	"UnsafeMemDep":                  loop.Dependence,
	"CantIdentifyArrayBounds":       loop.MayAlias,
	"CantCheckMemDepsAtRunTime":     loop.MayAlias,
	"CantReorderMemOps":             loop.MayAlias,
	"TooManyMemoryRuntimeChecks":    loop.MayAlias,
	"TooManySCEVRunTimeChecks":      loop.Stride,
	"TooManySCEVRuntimeChecks":      loop.Stride,
	"NoInductionVariable":           loop.Uncountable,
	"NoIntegerInductionVariable":    loop.Uncountable,
	"UnsupportedUncountableLoop":    loop.Uncountable,
	"TripCountWrapped":              loop.Uncountable,
	"CFGNotUnderstood":              loop.ControlFlow,
	"NoCFGForSelect":                loop.ControlFlow,
	"LoopContainsSwitch":            loop.ControlFlow,
	"IfConversionDisabled":          loop.ControlFlow,
	"ConditionalStore":              loop.ControlFlow,
	"ValueUsedOutsideLoop":          loop.Recurrence,
	"NonSimpleLoad":                 loop.UnsupportedOperation,
	"NonSimpleStore":                loop.UnsupportedOperation,
	"CantVectorizeStore":            loop.UnsupportedOperation,
	"VectorizationNotBeneficial":    loop.NotProfitable,
	"InvalidCost":                   loop.NotProfitable,
	"LowTripCount":                  loop.NotProfitable,
	"SingleIterationLoop":           loop.NotProfitable,
	"NoTailLoopWithOptForSize":      loop.NotProfitable,
	"UnsupportedOuterLoop":          loop.OuterLoop,
	"NotInnerMostLoop":              loop.OuterLoop,
	"CantVectorizeInstruction":      loop.Call,
	"CantVersionLoopWithOptForSize": loop.NotProfitable,

	"CantComputeNumberOfIterations":            loop.Uncountable,
	"CantVectorizeStoreToLoopInvariantAddress": loop.Dependence,
	"NonReductionValueUsedOutsideLoop":         loop.Recurrence,
	"LoopContainsUnsupportedSwitch":            loop.ControlFlow,
	"LoopContainsUnsupportedTerminator":        loop.ControlFlow,
	"CantVectorizeInstructionReturnType":       loop.UnsupportedOperation,
	"CantVectorizeNontemporalLoad":             loop.UnsupportedOperation,
	"CantVectorizeNontemporalStore":            loop.UnsupportedOperation,
	"PotentiallyFaultingLoadsNotSupported":     loop.EarlyExit,
}

// Cause returns the kind of objection that a remark of the vectorizer makes: Other
// for one that this table lacks, and "" for a remark that is only a verdict.
func (r Remark) Cause() loop.Code {
	code, known := causes[r.Name]
	switch {
	case known:
		return code
	case strings.Contains(r.Name, "EarlyExit") || strings.Contains(r.Name, "UncountableExit"):
		return loop.EarlyExit
	case r.Name == "MissedDetails" || r.Kind == Passed || strings.Contains(r.Name, "Interleav") || strings.HasPrefix(r.Name, "Scalable"):
		return ""
	}
	return loop.Other
}
