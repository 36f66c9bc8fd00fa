/** Blocks. Most are closures, but some become methods or classes, or run with another `self`. */
import { hasOperator, operandsIn } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct } from "../../../read/syntax/syntax.ts";
import { THIS } from "../../../read/tables.ts";
import { anonymous, classMethodsOf, EXAMPLES, memberKey, ROOT, TOP_LEVEL } from "../keys.ts";
import { contextAt, enter, type SelfObject } from "./context.ts";
import { isClosure } from "./locals.ts";
import { defineMethod, enterMethod } from "./methods.ts";
import { addAncestor, fullName, openHolder, outerConstant } from "./modules.ts";
import {
  callAround,
  classMakerOf,
  isConstant,
  isOnSelf,
  literalTextOf,
  methodOf,
  positionalArguments,
  segmentsOf,
} from "./nodes.ts";

const GROUP = /^[xf]?(?:describe|context|feature)$|^shared_(?:examples(?:_for)?|context)$/;
const REOPENS = /^(?:class|module)_(?:eval|exec)$/;
const CHANGES_SELF = /^(?:instance|class|module)_(?:eval|exec)$/;
/** The macros whose block runs on the class. The block of any other macro more often runs on an instance. */
const RUNS_ON_CLASS = /^(?:scope|default_scope|with_options|has_many|has_one|belongs_to|loop|no_commands)$/;

const firstArgument = (block: Node): Node | undefined => positionalArguments(block.holder)[0];

function isExampleGroup({ holder: call }: Node): boolean {
  const receiver = call.field("receiver");
  const isOnRspec = !receiver || (isConstant(receiver) && /^(?:::)?RSpec$/.test(receiver.text));
  if (!isOnRspec || !GROUP.test(methodOf(call))) return false;
  for (let around = call.parent; around; around = around.parent) {
    if (around.is("method", "singleton_method")) return false;
  }
  return true;
}

/** An example group is a subclass of the group around it. */
function readExampleGroup(reader: Reader, block: Node): void {
  const scope = reader.scopeOf(block);
  const holder = anonymous(scope);
  const outer = contextAt(reader, block);
  const subject = firstArgument(block);
  const described = isConstant(subject) ? outerConstant(subject) : (outer.described ?? null);
  const outerScope = reader.open.findLast((each) => reader.rowAt(each).kind === "class");
  const isNested = outer.instance.holder !== TOP_LEVEL && outerScope !== undefined;
  addAncestor(reader, block, holder, "superclass", isNested ? ["scope", outerScope] : null);
  // Only the outermost group includes what `config.include` gives. The others inherit it.
  const isInGroup = isNested && outer.described !== undefined;
  addAncestor(reader, block, holder, "include", isInGroup ? ["|"] : [".", ROOT, EXAMPLES]);
  reader.rowOf(block).expected = ["new", described];
  openHolder(reader, block, holder, { self: { holder, value: THIS }, described });
}

function isLet({ holder: call }: Node): boolean {
  return /^(?:let|subject|let_it_be)!?$/.test(methodOf(call)) && isOnSelf(call);
}

/** A `let` gives its name a type, but is no definition: a suite has hundreds that are called `user`. */
function readLet(reader: Reader, block: Node): void {
  const { instance } = contextAt(reader, block);
  const names = [literalTextOf(firstArgument(block)), methodOf(block.holder).startsWith("subject") ? "subject" : ""];
  for (const name of names.filter(Boolean)) {
    reader.bind(memberKey(instance.holder, name), "value", ["scope", reader.scopeOf(block)], block);
  }
  enterMethod(reader, block, names.find(Boolean) ?? "", instance);
}

function definesMethod(block: Node): boolean {
  const call = block.holder;
  return (
    /^define_(?:singleton_)?method$/.test(methodOf(call)) &&
    isOnSelf(call) &&
    literalTextOf(firstArgument(block)) !== ""
  );
}

function readDefinedMethod(reader: Reader, block: Node): void {
  const { instance, singleton } = contextAt(reader, block);
  const self = methodOf(block.holder) === "define_method" ? instance : singleton;
  const written = block.holder.get("arguments").parts[0] ?? block;
  const name = literalTextOf(written);
  const value: Expression = ["scope", reader.scopeOf(block)];
  const method = { holder: self.holder, name, value, written, body: block };
  reader.rowOf(block).definition = defineMethod(reader, block.holder, method);
  enterMethod(reader, block, name, self);
}

function isConcernBlock({ holder: call }: Node): boolean {
  return /^(?:included|prepended|class_methods)$/.test(methodOf(call)) && !call.field("receiver");
}

/** What a concern does to the class that includes it is kept in its `ClassMethods`. */
function readConcernBlock(reader: Reader, block: Node): void {
  const { instance } = contextAt(reader, block);
  const includer: SelfObject = { holder: classMethodsOf(instance.holder), value: THIS };
  if (methodOf(block.holder) === "class_methods") {
    openHolder(reader, block, includer.holder);
    return;
  }
  const own: SelfObject = { holder: instance.holder, value: ["new", ["scope", reader.scope]] };
  openHolder(reader, block, includer.holder, { instance: own, singleton: includer, self: includer });
}

/** The class in `Cart.class_eval` or `refine Cart`. Where a refinement is in use is not followed. */
function reopenedBy(block: Node): Node | undefined {
  const call = block.holder;
  if (methodOf(call) === "refine" && isOnSelf(call)) return firstArgument(block);
  return REOPENS.test(methodOf(call)) ? call.field("receiver") : undefined;
}

const reopensClass = (block: Node): boolean => isConstant(reopenedBy(block));

function readReopening(reader: Reader, block: Node): void {
  openHolder(reader, block, fullName("", segmentsOf(reopenedBy(block))));
}

function readClosure(reader: Reader, block: Node): void {
  const call = block.is("lambda") ? callOfLambda(block) : block.holder;
  const result = block.is("lambda") ? null : reader.resultOf(call);
  const scope = reader.scopeOf(block);
  if (typeof result === "number") reader.rowOf(block).expected = ["argument", result, 0];
  const self = call && selfInBlockOf(reader, call);
  if (self) enter(reader, block, { self });
  const body = block.field("body");
  if (body && /^(?:map|collect|filter_map)$/.test(methodOf(call))) {
    reader.bind("return", "value", reader.expression(body), body.parts.at(-1) ?? body, { scope });
  }
}

function callOfLambda(lambda: Node): Node | undefined {
  return callAround(lambda.holder.is("pair") ? lambda.holder : lambda);
}

/** What `self` is in the block of this call. Undefined if it stays what it is around the block. */
function selfInBlockOf(reader: Reader, call: Node): SelfObject | undefined {
  const { instance, singleton, self, method } = contextAt(reader, call);
  const name = methodOf(call);
  if (!isOnSelf(call)) {
    const isChanged = CHANGES_SELF.test(name) && !classMakerOf(call);
    return isChanged ? { holder: `${self.holder}.<other>`, value: reader.of(call, "receiver") } : undefined;
  }
  if (name === "define_method") return instance;
  const isMacro = self === singleton && !method && self.value !== null;
  const macro = /^(?:lambda|proc)$/.test(name) ? methodOf(callOfLambda(call)) : name;
  if (!isMacro || RUNS_ON_CLASS.test(macro)) return undefined;
  return { holder: instance.holder, value: ["|", instance.value, singleton.value] };
}

/** A block counts as its call's first argument, and each `yield` as a function type that this argument has. */
export function readYield(reader: Reader, node: Node): void {
  const { method } = contextAt(reader, node);
  if (!method) return;
  reader.rowOf(node).parameters = reader.each(node.part()).map((value) => ["typeof", value]);
  const row = reader.rowAt(method.scope);
  const [earlier] = row.parameters ?? [];
  const others = hasOperator(earlier, "|") ? operandsIn(earlier) : [];
  row.parameters = [["|", ...others, ["typeof", ["scope", reader.scopeOf(node)]]]];
}

export const blocks: Construct[] = [
  { when: isExampleGroup, opens: "class", read: readExampleGroup },
  { when: isConcernBlock, opens: "class", read: readConcernBlock },
  { when: reopensClass, opens: "class", read: readReopening },
  { when: isLet, opens: "closure", read: readLet },
  { when: definesMethod, opens: "function", read: readDefinedMethod },
  { when: isClosure, opens: "closure", read: readClosure },
];

export const lambda: Construct = { opens: "closure", read: readClosure };
