# Installs puz in each way that the README offers, and uses it away from the checkout.
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# install NAME ARGUMENT... shares the checkout's built dependencies, so only puz is compiled again.
install() {
  local root=$scratch/$1
  shift
  # The first step has built it optimised, and that takes minutes each time.
  cargo install --quiet --locked --root "$root" --target-dir "$checkout/target" \
    --config profile.release.package.puz.opt-level=0 "$@"
  (
    cd "$root"
    PATH=$root/bin:$PATH
    puz new first.puz
    puz run --write first.puz | grep -F '=> press 1 3 5 7 9'
    puz render first.puz -o first.html
    puz new --course hw1.puz
    puz handout hw1.puz --student ada --key -o ada.puz
    puz grade --json hw1.puz ada.puz | grep -E '"points": ?4'
  ) >/dev/null
  echo "installed and used: $*"
}

install path --path .
# Otherwise cargo takes the checkout's build of puz for that of the clone.
cargo clean --quiet --release -p puz
install git --git "file://$checkout" puz

cargo package --quiet --locked --no-verify --allow-dirty
tar -xzf target/package/puz-*.crate -C "$scratch"
install package --path "$scratch"/puz-*/
