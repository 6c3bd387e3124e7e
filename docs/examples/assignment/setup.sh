#!/usr/bin/env bash
# Gradescope runs this once, to make its image. It needs tilebase's source in the zip, as tilebase/.
set -euo pipefail
cd /autograder/source/tilebase
scripts/run --version
ln -s "$PWD/build/bin/tilebase" /usr/local/bin/
