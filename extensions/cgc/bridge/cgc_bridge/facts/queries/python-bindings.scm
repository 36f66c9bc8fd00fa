; What gives a name its type.
(assignment) @assignment
(named_expression) @named
[(for_statement) (for_in_clause)] @loop
(as_pattern) @as
(return_statement) @return
(yield) @yield
