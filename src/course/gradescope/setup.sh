#!/bin/sh
# Gradescope runs this once. If puz cannot run there, it fails now and not on a student's upload.
set -e
cd "$(dirname "$0")"
chmod +x puz
./puz --version
