# Lints the release workflow, and the shell scripts inside it.
source .ci/tools.sh
conda_program actionlint 1.7.12
conda_program shellcheck 0.11
"$TOOLS/actionlint/bin/actionlint" -shellcheck "$TOOLS/shellcheck/bin/shellcheck" .github/workflows/*.yml
