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
	mapFiles(reflect.ValueOf(&v).Elem(), rename)
	return v
}

// mapFiles replaces all that v shares with other values, since cached units must not change.
func mapFiles(v reflect.Value, rename func(string) string) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			if field.Kind() != reflect.String {
				mapFiles(field, rename)
			} else if field.Len() > 0 && v.Type().Field(i).Name == "File" {
				field.SetString(rename(field.String()))
			}
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			mapFiles(v.Index(i), rename)
		}
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return
		}
		clone := reflect.New(v.Elem().Type())
		clone.Elem().Set(v.Elem())
		mapFiles(clone.Elem(), rename)
		if v.Kind() == reflect.Interface {
			clone = clone.Elem()
		}
		v.Set(clone)
	default:
	}
}
