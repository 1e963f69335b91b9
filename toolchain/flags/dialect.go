package flags

// A Family is a line of compilers that share their flags and their reports.
type Family string

// The families.
const (
	Clang Family = "clang"
	GCC   Family = "gcc"
)

// A Dialect says whose flags some words are. The zero value is clang's.
type Dialect struct {
	Family Family
	Major  int // The compiler's version, on which the meaning of an -O level depends.
	// DefaultTriple is what it compiles for unless the words say otherwise.
	DefaultTriple string
}

// options are the parts of the allow-list that differ between the families.
type options struct {
	switches     map[string]bool   // The -f options that take no value. Each may also be written -fno-NAME.
	equals       map[string]valued // Those written NAME=VALUE.
	translations map[string]string // The family's equal of a flag, or what remains of it once its side output is gone.
}

func (d Dialect) options() options {
	if d.Family == GCC {
		return gccOptions
	}
	return options{switches, equalsOptions, translations}
}
