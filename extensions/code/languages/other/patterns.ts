/** What code looks like in any language, for word search, which has no parser to ask. */

/** The file extensions of programs and templates, in addition to those that the languages' own folders declare. */
export const CODE_EXTENSIONS = [
  "c h cc cpp cxx hh hpp hxx inl ipp ino cu m mm cs vb fs kt kts scala sc groovy swift dart rb rake php pl pm lua",
  "ex exs erl hs el elm ml clj cljs rkt cr nim zig jl r pas f90 sol coffee pyi pyx sql sh bash zsh ps1 bat",
  "vue svelte astro html htm xaml razor cshtml erb haml hbs j2 jinja twig ejs jsp",
];

export const IMPORT = /^\s*(?:import\b|from\s+\S+\s+import\b|(?:pub\s+)?use\s|using\s|export\s+(?:type\s+)?[{*])/;
export const COMMENT = /^\s*(?:#(?![[{\w]|\s*define\s+\w+\()|\/\/|\*\s|\/\*|--\s|"""|>>>)/;
/** A documentation role, or a run of words that only a sentence has. */
export const SENTENCE = /:\w+:`|(?:\b[A-Za-z]+ ){2}(?:the|an?|to|be|that|this) [a-z]/;
/** The end of a text in which a template's expression has just begun. It counts in comments and documents too. */
export const OPEN_EXPRESSION = /(?:\{[{%][^{}]*|<[%?][^>]*|\{[\w.]*)$/;
/** The end of a text in which an attribute's value, or any block, has just begun. */
export const OPEN_VALUE = /(?:\S="[^"]*|\S='[^']*|\{[^}]*)$/;
/** A decorator, an annotation or an attribute. */
export const DECORATION = /^\s*[@#[]/;
