package tune

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"loopls/measure/program"
	"loopls/tune/scratch"
)

// A recipe is how a program differs from the user's.
type recipe struct {
	texts   map[string][]byte // The edited files, by their path from the checkout's top.
	choices scratch.Choices
}

func (r recipe) hasChoices() bool { return !sameChoices(r.choices, scratch.Choices{}) }

// compiler returns the one that takes the place of the build's, or "".
func (r recipe) compiler() string {
	if r.choices.C == nil {
		return ""
	}
	return r.choices.C[0]
}

func sameChoices(a, b scratch.Choices) bool {
	return slices.Equal(a.C, b.C) && slices.Equal(a.Flags, b.Flags)
}

// A variant is a recipe that was built.
type variant struct {
	recipe
	files    scratch.Snapshot
	compiles []scratch.Compile // For all sources, not only those of the last build.
	code     xxh3.Uint128      // Of the binaries that run.
	cpu      time.Duration     // Of its last run.
	checked  bool              // The check command has passed a run.
}

// A rejection is why a candidate is of no use. Any other error ends the search.
type rejection struct {
	why     string // It completes "it …".
	log     string // The end of what the command printed, in whole lines.
	wrong   bool   // It ran, and went wrong.
	late    bool   // It was stopped for taking too long.
	unequal bool   // Its output is not the original's.
}

func (r *rejection) Error() string { return r.why }

func isRejection(err error) bool {
	_, ok := errors.AsType[*rejection](err)
	return ok
}

// make builds a recipe, if possible by rebuilding only what differs from a near variant. It makes sure that the binaries are made anew.
func (t *tuner) make(ctx context.Context, r recipe, near *variant) (*variant, error) {
	v := &variant{recipe: r}
	if !t.buildsOnce {
		if err := t.remake(ctx, v, near, !sameChoices(r.choices, near.choices)); !isRejection(err) {
			return v, err
		}
	}
	// The fault may be the build's: one that starts with mkdir, say, or lacks a dependency.
	if err := t.remake(ctx, v, &variant{files: t.pristine}, true); err != nil {
		return nil, err
	}
	t.buildsOnce = true
	return v, nil
}

func (t *tuner) remake(ctx context.Context, v, from *variant, everything bool) (err error) {
	if err := t.compile(ctx, v, from, everything); err != nil {
		return err
	}
	isNew := func(name string) bool { return v.files[name] != nil && v.files[name] != from.files[name] }
	if !slices.ContainsFunc(t.binaries, isNew) {
		v.files.Discard(from.files)
		return &rejection{why: "does not reach " + t.binaries[0] + ", which the build did not make again"}
	}
	v.code, err = t.digest()
	return err
}

// compile runs the build command on the files of another variant, with v's texts and choices, and gives v what that made.
func (t *tuner) compile(ctx context.Context, v, from *variant, everything bool) (err error) {
	if err := cmp.Or(t.copy.Restore(from.files), t.copy.Choose(v.choices)); err != nil {
		return err
	}
	for name, text := range t.changedTexts(from.recipe, v.recipe) {
		if err := t.copy.Write(name, text); err != nil {
			return err
		}
		// Many a Makefile does not know which sources include a header.
		isSource := func(c scratch.Compile) bool { return c.File == filepath.Join(t.copy.Root, name) }
		everything = everything || !slices.ContainsFunc(from.compiles, isSource)
	}
	if everything {
		if err := t.copy.TouchSources(); err != nil {
			return err
		}
	}
	end, err := t.start(ctx, t.build, t.buildLimit, "")
	switch {
	case err != nil:
		return err
	case end.hung:
		return &rejection{why: fmt.Sprintf("does not build within %s", rounded(t.buildLimit)), log: end.log, late: true}
	case end.status != 0:
		return &rejection{why: "does not build" + firstError(end.log), log: end.log}
	}
	if v.compiles = from.compiles; everything {
		if v.compiles, err = t.copy.Compiles(); err != nil {
			return err
		}
	}
	v.files, err = t.copy.Save()
	return err
}

// changedTexts returns the files to write, to get from one recipe to another.
func (t *tuner) changedTexts(from, to recipe) map[string][]byte {
	changed := map[string][]byte{}
	for name := range from.texts {
		changed[name] = t.sources[name]
	}
	maps.Copy(changed, to.texts)
	maps.DeleteFunc(changed, func(name string, text []byte) bool { return bytes.Equal(text, from.texts[name]) })
	return changed
}

// digest sums up the binaries that the copy holds.
func (t *tuner) digest() (xxh3.Uint128, error) {
	sum := xxh3.New()
	for _, name := range t.binaries {
		if err := program.WriteLoaded(sum, filepath.Join(t.copy.Root, name)); err != nil {
			return xxh3.Uint128{}, &rejection{why: "leaves no usable " + name}
		}
	}
	return sum.Sum128(), nil
}

var compilerError = regexp.MustCompile(`\berror: .*|undefined reference to .*`)

// firstError quotes a compiler or a linker, after a colon.
func firstError(log string) string {
	if found := compilerError.FindString(log); found != "" {
		return ": " + strings.TrimPrefix(found, "error: ")
	}
	return ""
}
