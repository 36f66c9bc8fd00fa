; A macro's arguments are only tokens to the grammar. A name with parentheses after it is taken for a call.
(token_tree (identifier) @call . (token_tree . "("))
