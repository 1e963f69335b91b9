package target

import (
	"slices"
	"strings"
)

// An Operation is an instruction or intrinsic of LLVM on vectors.
type Operation struct {
	Name     string   // Such as "fdiv", or "floor" for llvm.floor.
	Elements []string // The types of the lanes of its operands and its result.
}

// WideningProduct names a multiplication of operands that were extended from half its width.
const WideningProduct = "widening mul"

// A gap is a kind of operation that a vector unit may lack. It is only a doubt, which the final
// instructions settle. So a row too many costs a run of the backend, and never a false warning.
type gap struct {
	names      []string // Nil for any.
	elements   []string // The operation has lanes of each of these types.
	unless     []string // Any of these features closes the gap.
	untilClang int      // The last major version that has it, or 0 for all.
}

var (
	division   = strings.Fields("sdiv udiv srem urem")
	conversion = strings.Fields("sitofp uitofp fptosi fptoui")
	rounding   = strings.Fields("floor ceil trunc round roundeven rint nearbyint")
	comparison = strings.Fields("icmp smin smax umin umax")
)

// everywhere are the gaps of every architecture.
var everywhere = []gap{
	{elements: []string{"i128"}},
	{elements: []string{"fp128"}},
	{elements: []string{"x86_fp80"}},
	{elements: []string{"ppc_fp128"}},
	{elements: []string{"bfloat"}},
	{names: strings.Fields("lrint llrint lround llround")},
}

// gaps lists those of each Family.
var gaps = map[string][]gap{
	"x86": {
		{unless: []string{"+sse2"}},
		{names: rounding, unless: []string{"+sse4.1"}},
		{names: []string{"fma"}, unless: []string{"+fma", "+fma4"}},
		{names: conversion, elements: []string{"i64"}, unless: []string{"+avx512dq"}},
		{names: division, elements: []string{"i64"}},
		{elements: []string{"half"}, unless: []string{"+avx512fp16"}},
	},
	"aarch64": {
		{names: []string{"mul"}, elements: []string{"i64"}, unless: []string{"+sve"}},
		{names: division, elements: []string{"i64"}},
		{names: conversion, elements: []string{"i64", "float"}},
		{elements: []string{"half"}, unless: []string{"+fullfp16"}},
	},
	"arm": {
		{elements: []string{"double"}},
		{elements: []string{"float"}, unless: []string{"+neon", "+mve.fp"}},
		{elements: []string{"float"}, unless: []string{"+neon", "+fullfp16"}}, // Older releases list +mve.fp even where -mfpu takes away what it needs.
		{elements: []string{"half"}},
		{elements: []string{"i64"}, unless: []string{"+neon"}},
		{names: slices.Concat([]string{"mul"}, comparison, conversion), elements: []string{"i64"}},
		{names: slices.Concat(strings.Fields("fdiv sqrt fma minnum maxnum"), division, rounding)},
	},
	"riscv": {
		{untilClang: 15}, // It has only scalable vectors, unless a flag gives the least length of a register.
		{elements: []string{"float"}, unless: []string{"+zve32f"}},
		{elements: []string{"double"}, unless: []string{"+zve64d"}},
		{elements: []string{"half"}, unless: []string{"+zvfh"}},
		{elements: []string{"i64"}, unless: []string{"+zve64x"}},
	},
	"hexagon": {{}}, // Its backend runs in any case.
}

// MayLack reports whether the backend may do an operation on vectors of a fixed length one lane at
// a time. features is the function's "target-features" attribute, and clang the major version.
func (t Target) MayLack(op Operation, features string, clang int) bool {
	isEnabled := func(feature string) bool { return slices.Contains(strings.Split(features, ","), feature) }
	isAbsent := func(element string) bool { return !slices.Contains(op.Elements, element) }
	applies := func(g gap) bool {
		named := g.names == nil || slices.Contains(g.names, op.Name)
		current := g.untilClang == 0 || clang <= g.untilClang
		return named && current && !slices.ContainsFunc(g.elements, isAbsent) && !slices.ContainsFunc(g.unless, isEnabled)
	}
	return slices.ContainsFunc(everywhere, applies) || slices.ContainsFunc(gaps[t.Family], applies) || t.LacksVectors(features)
}
