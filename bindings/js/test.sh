#!/usr/bin/env bash
# Lints and packs the package, installs it in a folder outside the project, and tests it there.
# Usage: test.sh FOLDER
set -euo pipefail
cd "$(dirname "$0")"
package=$PWD installed=$1
export PROJECT=$package/../..

npm ci --no-audit --no-fund
npm pack --silent --pack-destination "$installed"
npm run -s lint
cd "$installed"
echo "the npm package has $(cat cardscript-*.tgz | wc -c) bytes; the target is 1000000"
npm init -y > /dev/null
npm install --no-audit --no-fund ./cardscript-*.tgz "$package"/node_modules/{playwright-core,@types/node}
cp "$package"/tests/* "$package"/examples/* .
node --test --test-reporter=spec package.test.mjs
"$package/node_modules/.bin/tsc" --strict --module node16 --target es2022 whole-game.mts
node whole-game.mjs "$PROJECT/content/duel" | grep Won
