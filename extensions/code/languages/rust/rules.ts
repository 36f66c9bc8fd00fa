/** What the linker asks of Rust. */

import { posix } from "node:path";
import type { Call } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import type { Prepared } from "../../link/infer/calls.ts";
import { evaluate, receiversOf } from "../../link/infer/evaluate.ts";
import { isScoped, type Values } from "../../link/infer/values.ts";
import type { Definition } from "../../link/model.ts";
import type { Restriction, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { hasOperator } from "../../read/expression.ts";
import { dispatch } from "./dispatch.ts";
import { library, OTHER_GLOBALS } from "./library.ts";
import { ambientModule, isCrate, resolve } from "./modules.ts";

/** What `derive` and the standard blanket implementations give a type. */
const DERIVED = /^(default|clone|fmt|eq|cmp|partial_cmp|hash|from|from_str|into|to_string|(de)?serialize)$/;

/** How an item's signature starts, from the widest visibility to the narrowest. */
const VISIBILITIES = [/^pub /, /^pub\(crate\)/, /^pub\(/, /^/];

function libraryResult({ name, callee }: Call, { frame }: Prepared): Values | undefined {
  if (!hasOperator(callee, ".")) return undefined;
  const [, receiver] = callee;
  // The error is the second type argument of a `Result`.
  if (name === "unwrap_err" || name === "expect_err") return evaluate(["item", receiver, 1], frame);
  // Where these are derived, no function of ours says what they give.
  const receivers = name === "default" || name === "clone" ? receiversOf(receiver, frame) : undefined;
  return receivers?.every(isScoped) ? receivers : undefined;
}

/** A private item is open to its module and those inside it. Any other restriction is taken for the whole crate. */
function restrictionOf({ signature, path }: Definition): Restriction {
  const level = VISIBILITIES.findIndex((visibility) => visibility.test(signature));
  const module = path.replace(/((?<=^|\/)(mod|lib|main))?\.rs$/, "");
  const crate = /^(.*\/)?src\//.exec(path)?.[0] ?? posix.dirname(path);
  const visibleIn = signature.startsWith("pub") ? crate : module;
  return { level, isStatic: false, allows: (other) => other.startsWith(visibleIn) };
}

/** A macro is in scope in all the text that follows it, which is nearly always the whole crate. */
function filesDefiningMacro(name: string, _from: SourceFile, workspace: Workspace): SourceFile[] {
  const isTheMacro = (definition: Definition): boolean => definition.name === name && definition.kind === "macro";
  return workspace.definers(name).filter((file) => file.rules === rules && file.definitions.some(isTheMacro));
}

export const rules: Rules = {
  family: "rust",
  resolve,
  // Nothing is loaded: `mod` only places a module, and a `use` counts by the definition that it names.
  loads: () => [],
  ambientModule,
  ambientFiles: filesDefiningMacro,
  restrictionOf,
  mayGenerate: (name) => DERIVED.test(name),
  mayBeGlobal: (name, _from, workspace) => OTHER_GLOBALS.has(name) || isCrate(name, workspace),
  visible: "names",
  detachedBases: true,
  staticTypes: true,
  dispatch,
  libraryResult,
  boxesElements: true,
  protocol: { index: ["index"], iterate: ["into_iter"], next: ["next"] },
  library,
};
