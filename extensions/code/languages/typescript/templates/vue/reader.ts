/** The syntax of a `.vue` file: TypeScript, with the template rewritten to it. */

import { hasOperator } from "../../../../read/expression.ts";
import type { Expression } from "../../../../read/facts.ts";
import type { Node } from "../../../../read/syntax/node.ts";
import type { Reader } from "../../../../read/syntax/reader.ts";
import type { Rewritten, Syntax } from "../../../../read/syntax/syntax.ts";
import { sequence } from "../../../../read/syntax/translations.ts";
import { readCall } from "../../calls.ts";
import { syntax as typescript } from "../../reader.ts";
import { componentExport, exportedFunction, type Wrapper, withConstructs, writeComponent } from "../component.ts";
import { memberScopeStart } from "../members.ts";
import { Output } from "../output.ts";
import { BY_TAG, TEMPLATE_SCOPE } from "../protocol.ts";
import { SourceSpan } from "../span.ts";
import { options, readComponentExport } from "./options.ts";
import { props } from "./props.ts";
import { VueTemplate } from "./template.ts";

const SETUP = /<script\s(?:"[^"]*"|'[^']*'|[^>"'])*?\bsetup\b/i;
/** At the start of a statement, or after a decorator. */
const DEFAULT_EXPORT = /(?:^|[;>/)]|@\w+)[ \t]*export\s+default\b/m;

function rewrite(source: string): Rewritten {
  const output = new Output(source);
  const template = new VueTemplate(new SourceSpan(source, 0, source.length), output);
  writeComponent(output, source, template, wrapperFor(source));
  return output.finish();
}

function wrapperFor(source: string): Wrapper {
  const hasOptions = DEFAULT_EXPORT.test(source);
  if (!hasOptions) return exportedFunction(source);
  return [`(function () {${SETUP.test(source) ? "{" : memberScopeStart("this")}`, "}});"];
}

/** A component that is not imported may be registered elsewhere, so the file of its name is a candidate. */
function readTagOrNew(reader: Reader, node: Node): void {
  readCall(reader, node);
  const name = node.textOf("constructor");
  if (isInTemplate(reader, node)) reader.renameImport(BY_TAG + name, "default", name);
}

function isInTemplate(reader: Reader, node: Node): boolean {
  return node.start < reader.rowAt(TEMPLATE_SCOPE).to;
}

/** A template reaches into a ref without its `.value`. To the linker, `await` does the same. */
function access(reader: Reader, node: Node): Expression {
  const member = typescript.expressions.member_expression?.(reader, node) ?? null;
  if (!hasOperator(member, ".") || !isInTemplate(reader, node)) return member;
  const [, object, name] = member;
  return [".", ["await", object], name];
}

export const syntax: Syntax = {
  ...typescript,
  rewrite,
  constructs: withConstructs(typescript.constructs, {
    export_statement: [componentExport, { when: (node) => node.has("default"), read: readComponentExport }],
    object: [options.object],
    array: [options.array, props.array],
    pair: [options.option, options.member, options.watcher, options.registration, props.pair],
    shorthand_property_identifier: [options.returned],
    method_definition: [options.method],
    function_expression: [options.lambda],
    new_expression: [{ isCall: true, read: readTagOrNew }],
    call_expression: [props.call],
  }),
  expressions: {
    ...typescript.expressions,
    member_expression: access,
    array: (reader, node) => (reader.opensScope(node) ? ["scope", reader.scopeOf(node)] : sequence(reader, node)),
  },
};
