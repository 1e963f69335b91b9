.PHONY: build demo test test-quick test-go test-newest test-tools lint fuzz bench bench-records bench-tune figures help
export GOFLAGS := -trimpath
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)

build: ## Build bin/loopls
	go build -ldflags '-X main.version=$(VERSION)' -o bin/loopls ./cmd/loopls

demo: build ## Analyze the examples for this machine and for Hexagon, and tune one
	@tools/scripts/install-clang.sh
	bin/loopls check examples/*.c
	bin/loopls check --target hexagon examples/*.c
ifeq ($(shell uname),Linux)
	cd examples/fade && ../../bin/loopls tune --build make --run ./fade --budget 2m .
endif

test: test-go test-newest test-editors ## Run all tests, after installing what they need

test-quick: build ## Run the tests that fit in a minute; `make test-tools` installs what they need
	go test -short ./...

test-tools:
	@tools/scripts/apt-install.sh $(shell cat tools/scripts/packages.txt)

test-go: test-tools build
	go test -count=1 -timeout 30m ./...
	go test -count=1 -race -run Stress ./lsp

# Only clang's path is taken: with conda's folder on PATH, its linker would build the tests.
test-newest: test-tools build ## Run the marked cases on conda-forge's clang 23
	clang=$$(tools/scripts/with-conda.sh clangxx=23 -- which clang-23) && \
		if [ -n "$$clang" ]; then go test -count=1 -timeout 30m ./test -run '^TestCases$$' -newest-clang "$$clang"; fi

# With -trimpath or a kept cache, golangci-lint would be handed the paths of another checkout.
lint: test-tools lint-editors lint-page ## Run the linters and type checkers
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && \
		GOFLAGS= GOLANGCI_LINT_CACHE="$$cache" tools/scripts/with-conda.sh golangci-lint=2.12 -- golangci-lint run
	shellcheck .ci/run tools/scripts/*.sh

FUZZTIME ?= 5m
fuzz: test-tools ## Run each fuzz target for FUZZTIME
	@git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's#(.*)/[^/]*:func (Fuzz\w*).*#\1 \2#' | while read -r folder target; do \
		go test "./$$folder" -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit; \
	done

bench: test-tools build ## Time loopls beside clang and GCC
	go run ./tools/bench/speed
	go run ./tools/bench/project
	go run ./tools/bench/explore
	go run ./tools/bench/kernels

bench-records: test-tools build ## Time --records beside opt-viewer, and take its peak memory on 10 GB of records
	go run ./tools/bench/records

bench-tune: test-tools ## Tune three real programs, and one with nothing to gain
	go run ./tools/bench/tune

figures: test-tools build ## Hold the answers on real libraries against clang's own
	go run ./tools/bench/scale
	go run ./tools/bench/coverage
	tools/scripts/with-conda.sh gxx_impl_linux-64=16 -- go run ./tools/bench/gcc
	go run ./tools/bench/hwloops
	tools/scripts/with-conda.sh clangxx=23 -- go run ./tools/bench/hwloops -machines cortex-m55 -clang clang-23
	go run ./tools/bench/assembly
	go run ./tools/bench/claims
	clang=$$(tools/scripts/with-conda.sh clangxx=23 -- which clang-23) && \
		if [ -n "$$clang" ]; then go run ./tools/bench/claims -clangs "$$clang"; fi
	go run ./tools/bench/preview stb_image stb_vorbis stb_truetype lodepng
	go run ./tools/bench/fixes
	go run ./tools/bench/patched
	go run ./tools/bench/results
	go run ./tools/bench/time

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 16

# Set before the includes, whose rules name it.
NODE_MODULES := vscode-extension/node_modules/.package-lock.json

include $(wildcard tools/mk/*.mk)
