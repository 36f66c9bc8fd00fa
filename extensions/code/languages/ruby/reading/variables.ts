/** Local variables, instance variables and constants: where they get their values, and where they are used. */

import { type BlockRange, type Expression, unconfinedBlock } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";
import { isAnonymous, isSingleton, memberKey, TOP_LEVEL } from "../keys.ts";
import { contextAt, defineMember, type SelfObject } from "./context.ts";
import { isParameter, isTarget, scopeNodeOf } from "./locals.ts";
import { fullName, outerConstant } from "./modules.ts";
import { callAround, classMakerOf, isBlock, lastSegment, methodOf, segmentsOf } from "./nodes.ts";

/** What may not run, so that an assignment in it leaves the earlier ones in force after it. */
const BRANCH = /^(?:then|else|do|rescue|block|do_block|binary|conditional|\w+_modifier)$/;

function branchAround(node: Node, scopeNode: Node | undefined): BlockRange | undefined {
  for (let inner = node; inner.parent && inner.parent !== scopeNode; inner = inner.parent) {
    const { parent } = inner;
    const isAlwaysRun = inner.fieldName === "condition" || (parent.is("binary") && inner.fieldName === "left");
    if (!BRANCH.test(parent.type) || isAlwaysRun) continue;
    const branch = parent.is("conditional") ? inner : parent;
    return unconfinedBlock(branch.start, branch.end);
  }
  return undefined;
}

/** The assignment of which this is the only target, or else the target itself. */
function statementOf(target: Node): Node {
  return target.holder.is("assignment", "operator_assignment") ? target.holder : target;
}

function assignedValue(reader: Reader, target: Node): Expression {
  const { holder } = target;
  if (holder.is("assignment")) return reader.of(holder, "right");
  if (holder.is("operator_assignment")) {
    const mayStoreRight = /^(?:\|\||&&)=$/.test(holder.textOf("operator"));
    return mayStoreRight ? reader.of(holder, "right") : ["|"];
  }
  if (holder.is("for")) return ["each", reader.expression(holder.field("value")?.part())];
  if (holder.is("exception_variable")) {
    const caught = holder.holder.partsOf("exceptions").map((each): Expression => ["new", reader.expression(each)]);
    // The null stands for their subclasses, which are caught too.
    return ["|", ...caught, null];
  }
  const values = holder.is("left_assignment_list") ? holder.holder.field("right") : undefined;
  const isPaired =
    values?.is("right_assignment_list") && !values.has("splat_argument") && !holder.has("rest_assignment");
  return isPaired ? reader.expression(values?.parts[holder.parts.indexOf(target)]) : null;
}

function parameterValue(reader: Reader, word: Node, scopeNode: Node): Expression {
  const { holder } = word;
  if (holder.field("value")) return ["|", reader.of(holder, "value"), null];
  if (!holder.is("block_parameters") || !isBlock(scopeNode) || word.fieldName === "locals") return null;
  const position = holder.parts.indexOf(word);
  const isGivenReceiver = position === 0 && /^(?:tap|then|yield_self)$/.test(methodOf(scopeNode.holder));
  if (isGivenReceiver) return reader.of(scopeNode.holder, "receiver");
  return ["parameter", reader.scopeOf(scopeNode), position];
}

export function readVariable(reader: Reader, word: Node): void {
  const scopeNode = scopeNodeOf(word);
  const scope = scopeNode && reader.opensScope(scopeNode) ? reader.scopeOf(scopeNode) : 0;
  if (isParameter(word) && scopeNode) {
    reader.bind(word.text, "value", parameterValue(reader, word, scopeNode), word, { scope });
    return;
  }
  const statement = statementOf(word);
  const assigned = assignedValue(reader, word);
  const value: Expression = statement.is("operator_assignment") ? ["|", word.text, assigned] : assigned;
  reader.bind(word.text, "value", value, statement, { scope, block: branchAround(statement, scopeNode) });
}

/** A `@@name` is shared by a class and its instances. */
export function ownerOfField(reader: Reader, field: Node): SelfObject {
  const { self, instance } = contextAt(reader, field);
  return field.is("class_variable") && !isSingleton(instance.holder) ? instance : self;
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
  const statement = statementOf(field);
  // A holder such as `Cart.<other>` stands for the receiver of `instance_eval`.
  const isOfNamedClass = !isAnonymous(holder) && !holder.endsWith(">");
  if (definedFields(reader).has(key) || !isOfNamedClass) {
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
  const statement = statementOf(path);
  const original = segmentsOf(statement.field("right")).at(-1);
  if (original) reader.rename(original, name);
  const kind = holder === TOP_LEVEL || original ? "variable" : "field";
  const value = assignedValue(reader, path);
  defineMember(reader, statement, { holder, name, kind, value, written, binding: original ? "alias" : "value" });
}

/**
 * A use of a constant is looked up as a call is. If it were looked up as a value, a constant that the workspace lacks
 * would be taken for a gem's, and its deletion would go unnoticed.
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
