/** What Rust uses without naming it: the members of a trait, and what an attribute hands to a macro or the linker. */
import { words } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import { captures, isTypeKind, spanOf } from "../../usage/helpers.ts";
import type { LineSpan, PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

const IMPL_BLOCK = /^impl\b(?<head>[^{;]*)\{(?:\}|[\s\S]*?\n\})/gm;

function isImplicit(definition: Definition, file: SourceWithDefinitions): boolean {
  const { name, signature, kind } = definition;
  if (name.startsWith("_") || /\bextern\b/.test(signature)) return true;
  // A trait is used through its methods, with its name in a glob import at most.
  if (kind === "trait") return /\bimpl\b/.test(file.text);
  return isInMarkedBlock(definition, file);
}

/** Whether it stands in a block that implements a trait, or whose attribute exports all its methods. */
function isInMarkedBlock({ line, qualifiedName }: Definition, { lines }: SourceWithDefinitions): boolean {
  if (!qualifiedName.includes(".")) return false;
  const start = lines.slice(0, line).findLastIndex((text) => /^\s*(?:unsafe )?impl\b/.test(text));
  if (start < 0) return false;
  const [header = ""] = lines.slice(start, line).join(" ").split("{");
  const implementsTrait = /\bfor\s/.test(header);
  const hasAttributeMacro = /^\s*#\[(?!cfg|allow)/.test(lines[start - 1] ?? "");
  return implementsTrait || hasAttributeMacro;
}

function implBlocksOf(definition: Definition, file: SourceWithDefinitions): LineSpan[] {
  if (!isTypeKind(definition) || definition.kind === "trait") return [];
  const implemented = (head = ""): string | undefined => /(\w+)(?:<[^<>]*>)?\s*(?:where\b[\s\S]*)?$/.exec(head)?.[1];
  const blocks = [...file.text.matchAll(IMPL_BLOCK)].filter(
    ({ groups }) => implemented(groups?.head) === definition.name,
  );
  return blocks.map((block) => spanOf(block, file));
}

/** The registry takes no crate without a description, so such a library only serves the workspace's programs. */
function publishedBy({ entryPoints, isPrivate, manifest, programs }: PublicationEvidence) {
  const isInternal = programs.length > 0 && (isPrivate || !/^description\b/m.test(manifest));
  if (isInternal || !entryPoints.some(({ kind }) => kind === "export")) return undefined;
  return ({ path }: SourceWithDefinitions): boolean => !programs.includes(path);
}

export const usage: UsageConventions = {
  isScript: () => true, // No file is listed as unused, because deleting it would break the `mod` that declares it.
  isImplicit,
  isPrivate: ({ signature, kind, owner }) => kind !== "macro" && owner?.kind !== "trait" && !/^pub\s/.test(signature),
  isConstant: ({ signature }) => /\bconst\b/.test(signature),
  hasInertVariables: true,
  partsOf: implBlocksOf,
  publishedBy,
  decorators: {
    namesIn: (heading) => captures(heading, /#\[(?:\w+::)*(\w+)/g),
    inert: words(
      "derive cfg cfg_attr inline must_use allow expect warn doc deprecated repr serde non_exhaustive cold track_caller instrument",
    ),
  },
};
