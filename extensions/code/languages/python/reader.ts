/** Python's syntax, with its calls and imports. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../read/syntax/syntax.ts";
import {
  blockAround,
  narrow,
  readAs,
  readAssignment,
  readGlobal,
  readLoop,
  readNamedExpression,
  readResult,
} from "./bindings.ts";
import { docstring, readClass, readFunction, readLambda } from "./definitions.ts";
import { expressions } from "./expressions.ts";
import { timingOf } from "./import-timing.ts";
import { sketch } from "./routes/sketch.ts";
import { passes, takes } from "./signatures.ts";
import { submoduleOf } from "./specifiers.ts";
import {
  isExportedName,
  isPatternValue,
  isQuotedType,
  readExportedName,
  readKeyword,
  readPatternValue,
  readQuotedType,
  uses,
} from "./uses.ts";

const MAX_ARGUMENTS = 3;
/** The arguments that are worth their room in the facts. */
const INFORMATIVE_ARGUMENTS = ["identifier", "attribute", "call", "subscript", "list", "list_comprehension", "await"];

/** A decorator without arguments is called with what it decorates. */
const bareDecorator: Construct = {
  when: (node) => node.holder.is("decorator"),
  isCall: true,
  read: (reader, node) => reader.call(node, node, reader.expression(node), []),
};

export const syntax: Syntax = {
  constructs: {
    function_definition: { opens: "function", read: readFunction },
    lambda: { opens: "closure", read: readLambda },
    class_definition: { opens: "class", read: readClass },

    call: { isCall: true, read: readCall },
    identifier: bareDecorator,
    attribute: bareDecorator,

    import_statement: { read: readImport },
    import_from_statement: { read: readImportFrom },

    assignment: { read: readAssignment },
    named_expression: { read: readNamedExpression },
    for_statement: { read: readLoop },
    for_in_clause: { read: readLoop },
    as_pattern: { read: readAs },
    return_statement: { read: readResult },
    yield: { read: readResult },
    global_statement: { read: readGlobal },

    keyword_argument: { read: readKeyword },
    dotted_name: { when: isPatternValue, read: readPatternValue },
    string: [
      { when: isQuotedType, read: readQuotedType },
      { when: isExportedName, read: readExportedName },
    ],
  },
  expressions,
  uses,
  signatures: { takes, passes },
  sketch,
  wrappers: ["decorated_definition"],
  documentation: docstring,
};

function readCall(reader: Reader, node: Node): void {
  const callee = node.get("function");
  const target = reader.expression(callee);
  const given = node.partsOf("arguments").slice(0, MAX_ARGUMENTS);
  // Arguments serve only to infer a generic result, and most calls are statements whose result is dropped.
  const useful = node.holder.is("expression_statement", "block", "module") ? [] : given;
  const args = useful.map((arg) => (arg.is(...INFORMATIVE_ARGUMENTS) ? reader.expression(arg) : null));
  while (args.at(-1) === null) args.pop();
  reader.call(node, callee, target, args);

  const [subject, classes] = given;
  if (target === "isinstance" && subject?.is("identifier") && classes) narrow(reader, node, subject.text, classes);
}

function readImport(reader: Reader, node: Node): void {
  const importOptions = timingOf(reader, node);
  for (const entry of node.fields("name")) {
    if (entry.is("aliased_import")) {
      bindImport(reader, entry.textOf("alias"), reader.imported(entry.textOf("name"), importOptions), node);
    } else {
      const topPackage = entry.part()?.text ?? "";
      reader.imported(entry.text, importOptions);
      bindImport(reader, topPackage, ["import", topPackage], node);
    }
  }
}

function readImportFrom(reader: Reader, node: Node): void {
  const specifier = node.textOf("module_name");
  const importOptions = timingOf(reader, node);
  const names = node.fields("name").map((entry) => (entry.field("name") ?? entry).text);
  const module = reader.imported(specifier, { ...importOptions, names }, node.field("module_name"));
  if (node.has("wildcard_import")) bindImport(reader, "*", module, node);
  for (const entry of node.fields("name")) {
    const original = (entry.field("name") ?? entry).text;
    const alias = entry.textOf("alias") || original;
    // The name may be a module of its own.
    reader.imported(submoduleOf(specifier, original), importOptions);
    reader.rename(original, alias);
    bindImport(reader, alias, [".", module, original], node);
    reader.use(entry.field("name") ?? entry, "import", [".", module, original]);
  }
}

function bindImport(reader: Reader, name: string, value: Expression, statement: Node): void {
  reader.bind(name, "alias", value, statement, { block: blockAround(reader, statement) });
}
