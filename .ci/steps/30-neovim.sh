# Drives the Neovim plugin and the server in a real headless Neovim.
source .ci/tools.sh
debian_packages procps
conda_program nvim 0.11
"$TOOLS/nvim/bin/nvim" --clean -l editors/neovim/test/run.lua
