" A loop's assembly or IR, for any target.
syntax match looplsInstruction /\%(^\s\+{\?\s*\|[=;]\s\)\@<=\l[[:alnum:]_.]*\ze\%(\s\+[^= \t]\|\s*$\|(\)/
syntax match looplsHardwareLoop /\%(^\s\+\)\@<=\%(le\|letp\|[dw]ls\|[dw]lstp\.\d\+\)\ze\s/
syntax match looplsRegister /[[:alnum:]_.%@]\@<!\%([rsdqp]\d\{1,2}\|lr\|sp\|pc\|ip\|fp\)\>/
syntax match looplsType /<\%(vscale x \)\?\d\+ x \w\+>/
syntax match looplsLabel /^[[:alnum:]_.$]\+:/
" A semicolon right after an operand separates the instructions of a Hexagon packet.
syntax match looplsComment /\%(^\s*#\s\|\/\/\|\S\@<!;\s\).*/

highlight default link looplsInstruction Statement
highlight default link looplsHardwareLoop Special
highlight default link looplsRegister Identifier
highlight default link looplsType Type
highlight default link looplsLabel Function
highlight default link looplsComment Comment
