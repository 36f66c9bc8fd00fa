/** cgc's graph as someone who writes Cypher needs to know it. Every backend has these names. */
export const SCHEMA_LINES = [
  "Nodes:",
  "  Repository {path, name}",
  "  Directory {path, name}",
  "  File {path, relative_path, name, language}",
  "  Function {name, path, line_number, end_line, lang, class_context, args, decorators, docstring, cyclomatic_complexity}",
  "  Class {name, path, line_number, end_line, lang, decorators, docstring}",
  "  Interface, Struct, Trait, Enum, Variable {name, path, line_number}",
  "  Module {name}, Parameter {name, path, function_line_number}",
  "Edges:",
  "  (Repository|Directory)-[:CONTAINS]->(Directory|File), (File|Class|Function)-[:CONTAINS]->(what it defines)",
  "  (Function|Class|File)-[:CALLS {line_number}]->(Function|Class); cgc's guesses are :HEURISTIC_CALLS",
  "  (Class)-[:INHERITS]->(Class), (Class|Struct)-[:IMPLEMENTS]->(Interface)",
  "  (File)-[:IMPORTS {alias, line_number}]->(Module), (Function)-[:HAS_PARAMETER]->(Parameter)",
  "A Function named <module> stands for the top level of a file.",
  "A path is absolute, and the database may hold other repositories: WHERE n.path STARTS WITH ($root + '/') keeps to this one.",
];
