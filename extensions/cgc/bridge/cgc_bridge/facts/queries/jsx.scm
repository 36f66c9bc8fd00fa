; Rendering a component calls it. A name in lower case is an element of the page.
(jsx_opening_element name: [(identifier) (member_expression)] @call (#match? @call "^[A-Z]|[.]"))
(jsx_self_closing_element name: [(identifier) (member_expression)] @call (#match? @call "^[A-Z]|[.]"))
