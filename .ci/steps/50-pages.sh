# Plays pages, hands in homework and uses the web editor in Chromium and Firefox, and compiles the LaTeX of every sample.
source .ci/tools.sh
debian_packages chromium firefox-esr fonts-dejavu-core lmodern poppler-utils texlive-latex-base texlive-latex-recommended texlive-pictures

npm ci --prefix tests/browser --no-audit --no-fund
npm run --prefix tests/browser lint
npm test --prefix tests/browser
node tests/browser/class.bench.js target/release/puz

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# compile NAME runs LaTeX on page.tex.
compile() {
  if ! (cd "$folder" && pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape page.tex >printed); then
    tail -n 30 "$folder/printed"
    echo "the LaTeX of $1 does not compile"
    exit 1
  fi
}

for notebook in samples/*.puz samples/course/master.puz tests/suite/render/awkward.puz; do
  target/release/puz render "$notebook" -o "$folder/page.tex"
  compile "$notebook"
  target/release/puz render "$notebook" --key -o "$folder/page.tex"
  compile "the key to $notebook"
done

# Every command that may pass from prose into a document is one that LaTeX knows.
{
  cat src/render/page/tex/preamble.tex
  echo '\begin{document}'
  grep -ohE '[A-Za-z]{2,}' src/render/page/tex/{commands,symbols}.txt |
    sed 's/.*/\\ifdefined\\&\\else\\errmessage{there is no &}\\fi/'
  echo '\end{document}'
} >"$folder/page.tex"
compile "the listed commands"
