/** What the removal or the renaming of a member does to the types above and below its own. */

import { extname } from "node:path";
import { rulesFor } from "../../code/languages/index.ts";
import type { Definition } from "../../code/link/model.ts";
import { isType, membersOf, qualifierOf } from "../kinds.ts";
import type { View } from "../live/view.ts";
import type { Break } from "./broken.ts";
import { describeNameChange } from "./causes.ts";
import type { Comparison } from "./comparison.ts";
import { isRenamed, type Removal } from "./removals.ts";

export interface InheritanceBreaks {
  /** Overrides that keep a name which their base has given up, and classes that lack what a base requires. */
  breaks: Break[];
  /** Whether some subtype has a member of the old name all the same. */
  isPushedDown: boolean;
}

export async function inheritanceBreaksOf(
  view: View,
  comparison: Comparison,
  removal: Removal,
): Promise<InheritanceBreaks> {
  const { graph } = view;
  const { definition: on, successor } = removal;
  const cause = describeNameChange(view, comparison, { name: on.name, path: on.path, removal });
  const breakAt = ({ path, line, owner }: Definition, isCertain = true): Break => {
    return { name: on.name, path, line, enclosing: owner, kind: "override", cause, on, isCertain };
  };
  const detached = [
    ...methodsWithoutInterface(view, removal).map((each) => breakAt(each)),
    ...formerStructuralPeers(view, comparison, removal).map((each) => breakAt(each, false)),
  ];
  const [type, ...subtypes] = await ownerAndSubtypes(view, removal);
  if (!type) return { breaks: detached, isPushedDown: false };

  const facts = comparison.edits.get(on.path)?.before;
  const overriddenAmong = facts && rulesFor(facts).overriddenAmong;
  const wasOverride = (member: Definition): boolean =>
    member.name === on.name && overriddenAmong?.([on], member, false).length !== 0;
  const orphans: Definition[] = [];
  for (const subtype of subtypes) {
    const members = membersOf(graph, subtype);
    const hasFollowed = members.some(({ name }) => name === successor?.name);
    for (const member of hasFollowed ? [] : members.filter(wasOverride)) {
      if ((await graph.overridden(member)).length === 0) orphans.push(member);
    }
  }
  const newName = isRenamed(removal) ? successor?.name : undefined;
  const lacking = [type, ...subtypes].filter((each) => {
    return graph.unimplemented(each, on.name) || (newName && graph.unimplemented(each, newName));
  });

  const breaks = [...lacking, ...(newName ? orphans : [])].map((each) => breakAt(each));
  return { breaks: [...breaks, ...detached], isPushedDown: !newName && orphans.length > 0 };
}

/** The methods that implement what their type's base no longer has, or that were renamed without it. */
function methodsWithoutInterface({ graph }: View, { definition, successor, holder }: Removal): Definition[] {
  if (definition.kind !== "method") return [];
  const isInPlaceOf = (one: Definition | undefined, other: Definition | undefined): boolean =>
    one !== undefined && one.path === other?.path && one.line === other.line;
  const left = holder?.kind === "trait" ? graph.named(definition.name) : [];
  const renamed = graph.named(successor?.name ?? "").filter((each) => isInPlaceOf(each, successor));
  return [
    ...left.filter((each) => isInPlaceOf(graph.interfaceLacking(each), holder)),
    ...renamed.filter((each) => graph.interfaceLacking(each)),
  ];
}

/**
 * For a language in which interfaces are implemented implicitly: the interface methods that a removed method
 * implemented, or the methods that implemented a renamed interface method.
 */
function formerStructuralPeers({ graph }: View, { edits }: Comparison, removal: Removal): Definition[] {
  const { definition: lost } = removal;
  const facts = edits.get(lost.path)?.before;
  if (lost.kind !== "method" || !facts || !rulesFor(facts).structural) return [];
  const isRequired = ({ owner }: Definition): boolean => owner?.kind === "interface";
  if (isRequired(lost) && !isRenamed(removal)) return [];
  const has = (type: string, name: string): boolean => graph.named(name).some((each) => qualifierOf(each) === type);

  return graph.named(lost.name).filter((peer) => {
    const isOnOtherSide = isRequired(peer) !== isRequired(lost);
    const isInSameLanguage = extname(peer.path) === extname(lost.path);
    if (peer.kind !== "method" || !isOnOtherSide || !isInSameLanguage) return false;
    const [required, given] = isRequired(peer) ? [peer, lost] : [lost, peer];
    const type = qualifierOf(given);
    const wanted = graph.inFile(required.path).filter((each) => each.owner?.name === qualifierOf(required));
    const lacking = wanted.filter(({ name }) => !has(type, name));
    const isChanged = ({ name }: Definition): boolean => name === lost.name || name === removal.successor?.name;
    return graph.named(type).length > 0 && lacking.length > 0 && lacking.every(isChanged);
  });
}

/** The type that lost the member, then all below it. None if no other type has a member of that name. */
async function ownerAndSubtypes({ graph, workBudget }: View, { definition, holder }: Removal): Promise<Definition[]> {
  if (!holder || !isType(holder) || graph.named(definition.name).length === 0) return [];
  const types = new Set(graph.inFile(holder.path).filter((each) => each.qualifiedName === holder.qualifiedName));
  for (const type of types) {
    for (const subtype of workBudget.mayLink(type, ["subtypes"]) ? await graph.subtypes(type) : []) types.add(subtype);
  }
  return [...types];
}
