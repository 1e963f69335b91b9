// Package lists has the few operations on slices that the standard library lacks.
// All keep the order of their input, and leave it unchanged.
package lists

import "slices"

// Map returns f of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = f(item)
	}
	return list
}

// Filter returns the items that pass a test.
func Filter[T any](items []T, passes func(T) bool) []T {
	var list []T
	for _, item := range items {
		if passes(item) {
			list = append(list, item)
		}
	}
	return list
}

// All reports whether every item passes a test.
func All[T any](items []T, passes func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !passes(item) })
}

// Distinct returns the first of each set of equal items.
func Distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return Filter(items, func(item T) bool {
		first := !seen[item]
		seen[item] = true
		return first
	})
}

// GroupBy gathers the items that have the same key.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, known := index[k]
		if !known {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
