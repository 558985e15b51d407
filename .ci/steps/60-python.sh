# Lints and type-checks the benchmark scripts.
source .ci/tools.sh
python_packages ruff mypy python-flint
"$TOOLS/python/bin/ruff" check benches
"$TOOLS/python/bin/mypy" --cache-dir target/mypy benches
