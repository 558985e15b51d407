" Colours by looks alone. The server's semantic tokens refine it.
if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8

syntax case ignore
syntax iskeyword @,48-57,_,',192-214,216-246,248-255
syntax spell notoplevel
syntax sync minlines=300

let s:statement = '%(mod|size|moves|goal|rowops|marking|seed|assignment|student|assist|board|matrix|let|secret'
      \ . '|show|check|survey|solve|reduce|find|explain|exercise|example|symbols)>'
" A bracket that is never closed costs one statement.
let s:recover = '\v^\ze\s*' . s:statement . '%(\s*:|\()@!'

syntax cluster puzExpression contains=puzOperator,puzNumber,puzFunction,puzCell,puzText,puzComment,puzGrid,puzKeyword,puzBoolean,puzWith

syntax match puzOperator "[-+*/%^=<>!−–－×·≠≤≥↔→←]"
syntax match puzOperator "\.\."
syntax match puzNumber "\v<\d+%(\.\.@!\d*)?%(\s*[x×]\s*\d+)?"
syntax match puzFunction "\v<\K\k*\ze\("
syntax match puzCell "\v<r\d+c\d+>"
syntax match puzText /\v"[^"]*"|“[^“”]*”/
syntax match puzComment "#.*" contains=@Spell
syntax keyword puzKeyword and or not for in if to where at optimal justify echelon
syntax match puzKeyword "\v<such\s+as>"
syntax keyword puzKeyword by nextgroup=puzMethod skipwhite
syntax match puzMethod "\k\+" contained
syntax keyword puzBoolean true false

execute 'syntax match puzStatement "\v^\s*%(secret\s+)?' . s:statement . '"'
syntax match puzStatement "\v^\s*%(secret\s+)?find\s+%(board|matrix|number|residue)\ze%(\s*\?|\s+\k+%(\s*,|\s+where>))"
syntax match puzStatement "\v%(,\s*)@9<=<%(board|matrix|number|residue)\ze%(\s*\?|\s+\k+%(\s*,|\s+where>))"
syntax match puzStatement "\v^\s*over\ze\s+%(Q>|ℚ|rationals>)" nextgroup=puzOption skipwhite
syntax match puzStatement "\v^\s*census\ze\s*%(#|$)"
syntax region puzSetting matchgroup=puzStatement start="\v^\s*%(size|moves|rowops|marking|assist)>" end="$"
      \ contains=puzOption,puzWork,@puzExpression
syntax region puzWith matchgroup=puzKeyword start="\v<with>%(\s+%(mod|over|size|moves|goal|rowops)>)?"
      \ end="\v\ze%(\)|<%(for|if|with)>)" end="$" contains=puzOption,puzParentheses,@puzExpression
syntax region puzParentheses contained start="(" end=")" end="$" contains=puzParentheses,@puzExpression
syntax match puzParameters "\v%(<let\s+\k+\s*)@80<=\([^()=#]*\)" contains=puzParameter
syntax match puzParameter contained "\k\+"
syntax match puzOption contained "\v<any>\(@!"
syntax match puzOption contained "\v%(<over\s+)@12<=%(Q>|ℚ|rationals>)"
syntax keyword puzOption contained flat torus cylinder shape graph swap scale add combine full check none strict lenient
syntax keyword puzOption contained hexagon triangle cube columns cross neighbors neighbours diagonal square knight rowcol merlin
syntax region puzExercise matchgroup=puzStatement start="\v^\s*exercise>" end="$"
      \ contains=puzPoints,puzNumber,puzText,puzComment
syntax keyword puzPoints contained point points

execute 'syntax region puzWork start="{" end="}" end="' . s:recover . '"'
      \ 'contains=puzWork,puzStep,puzAnswer,puzRow,puzProse,puzResult,@puzExpression'
syntax keyword puzStep contained press swap impossible because then
syntax keyword puzAnswer contained yes no none
syntax match puzRow contained "\v%(\K)@<!r%(_\{\d+\}|_?\d+>|[₀-₉]+)"

execute 'syntax region puzGrid start="\[" end="\]" end="' . s:recover . '"'
      \ 'contains=puzGrid,puzLit,puzUnlit,puzPicture,puzComment,puzResult'
syntax match puzLit contained "\v[-−]?[0-9.][0-9./]*"
syntax match puzUnlit contained "\v0+\.?0*[0-9./]@!"
" In a row of a picture, # is a lit cell and not a comment.
syntax match puzPicture contained "\v%(^|[[;]@1<=)%(\s*[.#*·□■●○_])+\ze\s*%([];]|$)" contains=puzLitSymbol,puzUnlitSymbol
syntax match puzLitSymbol contained "[#*■●○]"
syntax match puzUnlitSymbol contained "[.·□]"

syntax region puzExplanation matchgroup=puzStatement start="\v^\s*%(secret\s+)?explain\s*\ze\{" end="}\@1<=" end="$"
      \ contains=puzWords
syntax region puzWords contained start="{" end="}" end="\v^\ze\s*exercise\s+\d" contains=puzWords,@Spell

syntax match puzResult "^\s*=>.*"
syntax match puzProse "^\s*>.*" contains=puzHeading,puzCode,@Spell
syntax match puzHeading contained "\v%(^\s*\>\s*)@<=#{1,6}\s.*" contains=@Spell
syntax match puzCode contained "\v`[^`]+`|(\$\$?)[^$ ][^$]*\1"

highlight default link puzStatement Statement
highlight default link puzKeyword Keyword
highlight default link puzPoints Keyword
highlight default link puzStep Keyword
highlight default link puzOption Constant
highlight default link puzMethod Constant
highlight default link puzBoolean Boolean
highlight default link puzAnswer Boolean
highlight default link puzOperator Operator
highlight default link puzNumber Number
highlight default link puzFunction Function
highlight default link puzParameter Identifier
highlight default link puzCell Identifier
highlight default link puzRow Identifier
highlight default link puzText String
highlight default link puzWords String
highlight default link puzComment Comment
highlight default link puzResult Comment
highlight default link puzProse String
highlight default link puzHeading Title
highlight default link puzCode Special
highlight default link puzLit WarningMsg
highlight default link puzUnlit Comment
highlight default link puzLitSymbol puzLit
highlight default link puzUnlitSymbol puzUnlit
highlight default link @lsp.mod.lit.puz puzLit
highlight default link @lsp.mod.unlit.puz puzUnlit

let b:current_syntax = 'puz'
