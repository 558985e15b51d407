#!/bin/sh
# Gradescope copies this beside source/ and submission/, and runs it for each upload.
cd "$(dirname "$0")" || exit
[ -d source ] || cd ..
mkdir -p results

# This stands until puz replaces it, so there is a result even if puz is killed.
cat > results/results.json <<'END'
{
  "score": 0,
  "output": "The autograder did not finish, so this is not your mark. Please tell your instructor.",
  "output_format": "text",
  "stdout_visibility": "hidden"
}
END

source/puz grade source/master.puz submission \
    --gradescope results/results.json --metadata submission_metadata.json "$@"
exit 0
