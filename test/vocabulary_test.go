package test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"loopls/frontend"
	"loopls/loop"
)

// constants returns the values of package loop's string constants, by the name of their type.
// They are read from its source, so that a new code needs no second list to be kept in step.
var constants = sync.OnceValues(func() (map[string][]string, error) {
	values := map[string][]string{}
	paths, err := filepath.Glob("../loop/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			kind, typed := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && typed && literal.Kind == token.STRING {
				values[kind.Name] = append(values[kind.Name], strings.Trim(literal.Value, `"`))
			}
		}
	}
	return values, err
})

// declared returns an error unless each word is a constant of the type T.
func declared[T ~string](words ...string) error { return declaredAs(reflect.TypeFor[T](), words...) }

func declaredAs(kind reflect.Type, words ...string) error {
	values, err := constants()
	return errors.Join(err, oneOf(kind.Name(), values[kind.Name()], words...))
}

func oneOf(what string, known []string, words ...string) error {
	for _, word := range words {
		if !slices.Contains(known, word) {
			return fmt.Errorf("unknown %s %q: choose from %s", what, word, strings.Join(known, ", "))
		}
	}
	return nil
}

func hintOptions() []string {
	names := []string{"ivdep", "novector", "optimize"} // GCC's own.
	for _, form := range frontend.Forms {
		if form.Own != nil {
			names = append(names, form.Own.Name)
		}
		for _, option := range form.Options {
			names = append(names, option.Name)
		}
	}
	return names
}

// effectFields reads "key=value,...", and holds it against the JSON fields of the pass's effect.
func effectFields(pass loop.Pass, list string) (map[string]string, error) {
	i := slices.IndexFunc(loop.Effects, func(e loop.Effect) bool { return e.Pass() == pass })
	if i < 0 {
		return nil, fmt.Errorf("unknown pass %q", pass)
	}
	types := map[string]reflect.Type{}
	for field := range reflect.TypeOf(loop.Effects[i]).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		types[name] = field.Type
	}
	fields := map[string]string{}
	for pair := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		key, value, _ := strings.Cut(pair, "=")
		if types[key] == nil || value == "" {
			return nil, fmt.Errorf("%q gives no value to a field of %s", pair, pass)
		}
		if err := fits(types[key], value); err != nil {
			return nil, err
		}
		fields[key] = value
	}
	return fields, nil
}

func fits(kind reflect.Type, value string) (err error) {
	switch {
	case kind.Kind() == reflect.Bool:
		err = oneOf("truth value", []string{"true", "false"}, value)
	case kind.Kind() == reflect.Int:
		_, err = strconv.Atoi(value)
	case kind.Kind() == reflect.String && kind.PkgPath() != "":
		err = declaredAs(kind, value)
	}
	return err
}
