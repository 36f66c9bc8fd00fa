/** Local variables, instance variables and constants: where they get their values, and where they are used. */

import type { BlockRange, Expression } from "../../../read/facts.ts";
import { unconfinedBlock } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";
import { isAnonymous, memberKey, TOP_LEVEL } from "../keys.ts";
import { contextAt, defineMember, type Side } from "./context.ts";
import { homeOf, isParameter, isTarget } from "./locals.ts";
import { fullName, outerConstant } from "./modules.ts";
import { callAround, classMakerOf, isBlock, lastSegment, methodOf, segmentsOf } from "./nodes.ts";

/** What may not run, so that an assignment in it leaves the earlier ones in force after it. */
const BRANCH = /^(?:then|else|do|rescue|block|do_block|binary|conditional|\w+_modifier)$/;

function branchAround(node: Node, home: Node | undefined): BlockRange | undefined {
  for (let inner = node; inner.parent && inner.parent !== home; inner = inner.parent) {
    const { parent } = inner;
    const isAlwaysRun = inner.fieldName === "condition" || (parent.is("binary") && inner.fieldName === "left");
    if (!BRANCH.test(parent.type) || isAlwaysRun) continue;
    const branch = parent.is("conditional") ? inner : parent;
    return unconfinedBlock(branch.start, branch.end);
  }
  return undefined;
}

function assignedValue(reader: Reader, target: Node): Expression {
  const { holder } = target;
  if (holder.is("assignment")) return reader.of(holder, "right");
  if (holder.is("operator_assignment"))
    return /^(?:\|\||&&)=$/.test(holder.textOf("operator")) ? reader.of(holder, "right") : ["|"];
  if (holder.is("for")) return ["each", reader.expression(holder.field("value")?.part())];
  if (holder.is("exception_variable")) {
    // What is caught may be of any subclass.
    return [
      "|",
      ...holder.holder.partsOf("exceptions").map((each): Expression => ["new", reader.expression(each)]),
      null,
    ];
  }
  const values = holder.is("left_assignment_list") ? holder.holder.field("right") : undefined;
  const isPaired =
    values?.is("right_assignment_list") && !values.has("splat_argument") && !holder.has("rest_assignment");
  return isPaired ? reader.expression(values?.parts[holder.parts.indexOf(target)]) : null;
}

function parameterValue(reader: Reader, word: Node, home: Node): Expression {
  const { holder } = word;
  if (holder.field("value")) return ["|", reader.of(holder, "value"), null];
  if (!holder.is("block_parameters") || !isBlock(home) || word.fieldName === "locals") return null;
  const position = holder.parts.indexOf(word);
  if (position === 0 && /^(?:tap|then|yield_self)$/.test(methodOf(home.holder)))
    return reader.of(home.holder, "receiver");
  return ["parameter", reader.scopeOf(home), position];
}

export function readVariable(reader: Reader, word: Node): void {
  const home = homeOf(word);
  const scope = home && reader.opensScope(home) ? reader.scopeOf(home) : 0;
  if (isParameter(word) && home) {
    reader.bind(word.text, "value", parameterValue(reader, word, home), word, { scope });
    return;
  }
  const statement = word.holder.is("assignment", "operator_assignment") ? word.holder : word;
  const assigned = assignedValue(reader, word);
  const value: Expression = statement.is("operator_assignment") ? ["|", word.text, assigned] : assigned;
  reader.bind(word.text, "value", value, statement, { scope, block: branchAround(statement, home) });
}

/** A `@@name` is shared by a class and its instances. */
export function ownerOfField(reader: Reader, field: Node): Side {
  const { self, instance } = contextAt(reader, field);
  return field.is("class_variable") && !instance.holder.endsWith(".self") ? instance : self;
}

const definedFields = perFile(() => new Set<string>());

/** A field is defined by its first assignment in a class's text. */
export function readField(reader: Reader, field: Node): void {
  const { holder, value: owner } = ownerOfField(reader, field);
  const name = field.text;
  if (holder === TOP_LEVEL) return;
  if (!isTarget(field)) {
    reader.use(field, "read", [".", owner, name]);
    return;
  }
  const value = assignedValue(reader, field);
  const key = memberKey(holder, name);
  const statement = field.holder.is("assignment", "operator_assignment") ? field.holder : field;
  if (definedFields(reader).has(key) || isAnonymous(holder) || holder.endsWith(">")) {
    reader.bind(key, "value", value, statement);
    reader.use(field, "write", [".", owner, name]);
    return;
  }
  definedFields(reader).add(key);
  defineMember(reader, statement, { holder, name, kind: "field", value, written: field, binding: "value" });
}

function defineConstant(reader: Reader, path: Node): void {
  const written = lastSegment(path);
  const name = written.text;
  const holder = fullName(contextAt(reader, path).nesting, segmentsOf(path).slice(0, -1));
  const statement = path.holder.is("assignment", "operator_assignment") ? path.holder : path;
  const original = segmentsOf(statement.field("right")).at(-1);
  if (original) reader.rename(original, name);
  const kind = holder === TOP_LEVEL || original ? "variable" : "field";
  const value = assignedValue(reader, path);
  defineMember(reader, statement, { holder, name, kind, value, written, binding: original ? "alias" : "value" });
}

/**
 * A use is looked up as a call is. Looked up as a value, a constant that we lack is a gem's, and its loss would go
 * unnoticed.
 */
export function readConstant(reader: Reader, node: Node): void {
  const { holder, fieldName } = node;
  if (fieldName === "name" || fieldName === "method" || holder.is("alias")) return;
  if (isTarget(node)) {
    if (!classMakerOf(holder.field("right"))) defineConstant(reader, node);
    return;
  }
  let whole = node;
  while (whole.holder.is("scope_resolution")) whole = whole.holder;
  const isInHead = whole.holder.is("superclass") || whole.fieldName === "name";
  const isBase = holder.is("superclass") || /^(?:include|prepend|extend)$/.test(methodOf(callAround(node)));
  const target = isInHead ? outerConstant(node) : reader.expression(node);
  if (target !== null) reader.useMethod(node, isBase ? "base" : "read", target);
}
