#!/bin/sh
# Records again what clang 22 makes of each C file in testdata/recorded, for the tests that run no compiler.
set -eu
cd "$(dirname "$0")/../../testdata/recorded"
for source in *.c; do
	name=${source%.c}
	set -- -O2 --target=x86_64-linux-gnu -w -S -emit-llvm -fno-discard-value-names -fno-ident \
		-fdebug-compilation-dir=/recorded "$source"
	clang-22 "$@" -g -Xclang -disable-llvm-passes -o "$name.lowered.ll"
	clang-22 "$@" -gline-tables-only -foptimization-record-passes='^$|^loop-' -foptimization-record-file="$name.yaml" -o "$name.optimized.ll"
done
