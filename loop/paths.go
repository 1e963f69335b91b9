package loop

import (
	"path/filepath"
	"reflect"
)

// Relative returns a copy of u whose paths are relative to its root, with
// forward slashes. Paths outside the root stay absolute.
func (u Unit) Relative() Unit { return MapFiles(u, u.RelativePath) }

// RelativePath returns one path in the form that Relative gives.
func (u Unit) RelativePath(file string) string {
	if rel, err := filepath.Rel(u.Root, file); err == nil && filepath.IsLocal(rel) {
		file = rel
	}
	return filepath.ToSlash(file)
}

// MapFiles returns a deep copy of v, a value of this package, in which every
// field named File has passed through rename.
func MapFiles[T any](v T, rename func(string) string) T {
	return mapStructs(v, func(s reflect.Value) {
		for i := range s.NumField() {
			if field := s.Field(i); field.Kind() == reflect.String && field.Len() > 0 && s.Type().Field(i).Name == "File" {
				field.SetString(rename(field.String()))
			}
		}
	})
}

// MapPositions is MapFiles for each Position.
func MapPositions[T any](v T, move func(Position) Position) T {
	return mapStructs(v, func(s reflect.Value) {
		if p, ok := s.Addr().Interface().(*Position); ok {
			*p = move(*p)
		}
	})
}

func mapStructs[T any](v T, change func(reflect.Value)) T {
	mapValue(reflect.ValueOf(&v).Elem(), change)
	return v
}

// mapValue replaces all that v shares with other values, since cached units must not change.
func mapValue(v reflect.Value, change func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[Expr]() {
			return // It holds no position, and never changes.
		}
		change(v)
		for i := range v.NumField() {
			mapValue(v.Field(i), change)
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			mapValue(v.Index(i), change)
		}
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return
		}
		clone := reflect.New(v.Elem().Type())
		clone.Elem().Set(v.Elem())
		mapValue(clone.Elem(), change)
		if v.Kind() == reflect.Interface {
			clone = clone.Elem()
		}
		v.Set(clone)
	default:
	}
}
