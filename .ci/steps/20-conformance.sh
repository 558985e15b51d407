# The specification's own cases, with figures published by others, where they stand beside the clone.
if [ -d ../shared ]; then
  python3 ../shared/conformance.py target/release/puz ../shared/cases ../shared/published \
    ../shared/next/reading ../shared/next/claims ../shared/next/algebra ../shared/next/boards \
    ../shared/next/proofs
else
  echo "there is no ../shared, so only the copies in tests/cases were run"
fi
