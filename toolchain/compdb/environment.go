package compdb

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// steersCompiler are the variables that may change a compile, and that have no equal among the flags.
var steersCompiler = strings.Fields(`CCC_OVERRIDE_OPTIONS C_INCLUDE_PATH CPLUS_INCLUDE_PATH INCLUDE SDKROOT MACOSX_DEPLOYMENT_TARGET
	IPHONEOS_DEPLOYMENT_TARGET COMPILER_PATH GCC_EXEC_PREFIX CLANG_NO_DEFAULT_CONFIG`)

// setVariables takes in the variables among the words before the compiler. The compiler never gets them:
// they become words, which face the allow-list like any others, or else are listed as ignored.
func (c *Command) setVariables(launch []string) {
	for _, word := range launch {
		switch name, value, _ := strings.Cut(word, "="); {
		case value == "":
		case name == "CCC_OVERRIDE_OPTIONS" && !c.Driver.GCC:
			for edit := range strings.FieldsSeq(strings.TrimPrefix(value, "#")) {
				c.Words = override(c.Words, edit)
			}
		case name == "CPATH":
			for _, folder := range filepath.SplitList(value) {
				c.Words = append(c.Words, "-I"+filepath.Clean(folder))
			}
		case name == "CL" && c.Driver.Microsoft:
			c.Words = append(strings.Fields(value), c.Words...)
		case name == "_CL_" && c.Driver.Microsoft:
			c.Words = append(c.Words, strings.Fields(value)...)
		case slices.Contains(steersCompiler, name):
			c.Ignored = append(c.Ignored, word)
		}
	}
}

var (
	isLevel       = regexp.MustCompile(`^-O[sz\d]?$`).MatchString
	substitution  = regexp.MustCompile(`^s/([^/]*)/(.*)/$`)
	backReference = regexp.MustCompile(`\\(\d)`)
)

// longestEdited stops substitutions that feed on each other. No flag is nearly as long.
const longestEdited = 4096

// override makes one of the edits that clang's driver reads from CCC_OVERRIDE_OPTIONS. Like the driver, it skips a malformed one.
func override(words []string, edit string) []string {
	switch operand := edit[1:]; edit[0] {
	case '^':
		return append([]string{operand}, words...)
	case '+':
		return append(words, operand)
	case 'O':
		return append(slices.DeleteFunc(words, isLevel), "-"+edit)
	case 'x':
		return slices.DeleteFunc(words, func(word string) bool { return word == operand })
	case 'X': // With the word after it.
		for i := slices.Index(words, operand); i >= 0; i = slices.Index(words, operand) {
			words = slices.Delete(words, i, min(i+2, len(words)))
		}
	case 's':
		if parts := substitution.FindStringSubmatch(edit); parts != nil {
			replaceFirst(words, parts[1], parts[2])
		}
	}
	return words
}

func replaceFirst(words []string, expression, replacement string) {
	pattern, err := regexp.CompilePOSIX(expression)
	if err != nil {
		return
	}
	template := backReference.ReplaceAllString(strings.ReplaceAll(replacement, "$", "$$"), "$${$1}")
	for i, word := range words {
		if at := pattern.FindStringSubmatchIndex(word); at != nil && len(word) < longestEdited {
			words[i] = word[:at[0]] + string(pattern.ExpandString(nil, template, word, at)) + word[at[1]:]
		}
	}
}
