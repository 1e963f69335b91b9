# Builds for other systems. cgo needs a C compiler for each, and zig is one for all.
.PHONY: cross

PLATFORMS := linux-arm64 windows-amd64 darwin-arm64
ZIG_linux-arm64 := aarch64-linux-gnu.2.28
ZIG_windows-amd64 := x86_64-windows-gnu
ZIG_darwin-arm64 := aarch64-macos

# Go links system libraries of macOS that zig has no stubs for. Empty stubs make
# the program load them, and their symbols are then looked up when it starts.
STUBS := $(CURDIR)/dist/macos-stubs
FRAMEWORKS := CoreFoundation Security
STUB_FILES := $(STUBS)/libresolv.tbd $(foreach name,$(FRAMEWORKS),$(STUBS)/$(name).framework/$(name).tbd)
LINK_darwin := -extldflags "-L$(STUBS) -F$(STUBS) -Wl,-undefined,dynamic_lookup"

cross: $(addprefix cross-,$(PLATFORMS)) ## Build for Linux on Arm, Windows and macOS, into dist/

cross-%: SYSTEM = $(firstword $(subst -, ,$*))
cross-%: $(STUB_FILES)
	CGO_ENABLED=1 GOOS=$(SYSTEM) GOARCH=$(lastword $(subst -, ,$*)) CC='zig cc -target $(ZIG_$*)' \
		tools/scripts/with-conda.sh zig=0.15 -- go build -ldflags '-w -X main.version=$(VERSION) $(LINK_$(SYSTEM))' -o dist/loopls-$*/ ./cmd/loopls

$(STUB_FILES): NAME = $(basename $(@F))
$(STUB_FILES): LIBRARY = $(if $(filter lib%,$(NAME)),/usr/lib/$(NAME).9.dylib,/System/Library/Frameworks/$(NAME).framework/Versions/A/$(NAME))
$(STUB_FILES):
	mkdir -p $(@D)
	printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ arm64-macos ]' 'install-name: $(LIBRARY)' '...' >$@
