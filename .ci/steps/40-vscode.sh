# Lints and packages the VS Code extension, and drives the .vsix in a real workbench on loopback.
source .ci/tools.sh
debian_packages chromium fonts-dejavu-core
conda_program code-server 4.114.0
PUZ="$(realpath "${PUZ:-target/release/puz}")"
# code-server brings the Node.js that it needs, with npm.
export PATH="$TOOLS/code-server/bin:$PATH"
cd editors/vscode
npm ci --ignore-scripts
npm run lint
npm run package -- --binary "$PUZ"
# This gives a test the second try that playwright.config.ts explains.
CI=1 npm test
