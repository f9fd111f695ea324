#!/usr/bin/env bash
# Lints the package and runs its tests under .NET and Mono. It needs the release build of the C library.
set -euo pipefail
cd "$(dirname "$0")"
built=$(realpath ../../target)
export LD_LIBRARY_PATH=$built/release

dotnet build -v q --disable-build-servers Program
dotnet format whitespace --verify-no-changes --folder ..
dotnet "$built/dotnet-build/bin/Tests/debug/Tests.dll" ../../..

mcs -warnaserror -out:"$built/Tests.exe" ../Runtime/*.cs ../Samples~/WholeGame/*.cs Program/*.cs
mono "$built/Tests.exe" ../../..
