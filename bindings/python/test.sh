#!/usr/bin/env bash
# Installs a wheel in a fresh environment outside the project, and checks it there. CARDSCRIPT is the program.
# Usage: test.sh WHEEL FOLDER
set -euo pipefail
package=$(realpath "$(dirname "$0")") wheel=$(realpath "$1")
export PROJECT=$package/../..
python3 -m venv "$2"
cd "$2"

# First without the extras, which must not be needed.
bin/pip install -q "$wheel"
bin/python "$package/examples/whole_game.py" "$PROJECT/content/duel" | grep Won

bin/pip install -q "${wheel}[env,ray]" mypy open_spiel pandas pytest types-tqdm
bin/mypy --config-file "$package/pyproject.toml" "$package"/{cardscript,examples,benches}
cp -r "$package/tests" .
(cd tests && ../bin/python -m pytest -q)
bin/python "$package/benches/hearts.py"
