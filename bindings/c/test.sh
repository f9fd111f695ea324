#!/usr/bin/env bash
# Lints the C, and runs it under valgrind. It needs the release build of the library, gcc, g++, cppcheck and valgrind.
set -euo pipefail
cd "$(dirname "$0")"
library=$(realpath ../target/release)
flags=(-g -Wall -Wextra -Wconversion -Werror -pedantic -Iinclude)
shared=(-L"$library" -lcardscript -Wl,-rpath,"$library")

cppcheck -q --error-exitcode=1 --enable=warning,style,portability -Iinclude examples tests
g++ "${flags[@]}" -fsyntax-only -x c++ include/cardscript.h
gcc -std=c99 "${flags[@]}" examples/whole_game.c "$library/libcardscript.a" -lpthread -ldl -lm -o "$library/whole_game"
gcc -std=c99 "${flags[@]}" tests/tests.c "${shared[@]}" -lpthread -o "$library/c_tests"
gcc -std=c99 "${flags[@]}" tests/saves.c "${shared[@]}" -o "$library/c_saves"

clean() { valgrind -q --error-exitcode=1 --leak-check=full --num-callers=40 --suppressions=valgrind.supp "$@"; }
clean "$library/c_tests" ../tests/pack
clean "$library/whole_game" ../../content/duel | grep Inspected
