/** What the removal or the renaming of a member does to the types above and below its own. */
import type { Definition } from "../../code/link/model.ts";
import { isType } from "../kinds.ts";
import type { View } from "../live/view.ts";
import type { Break } from "./broken.ts";
import { fateOfName } from "./causes.ts";
import type { Comparison } from "./comparison.ts";
import { isRenamed, type Removal } from "./removals.ts";

export interface Inheritance {
  /** Overrides that keep a name which their base has given up, and classes that lack what a base requires. */
  breaks: Break[];
  /** Whether some subtype has a member of the old name all the same. */
  isPushedDown: boolean;
}

export async function inheritanceOf(view: View, comparison: Comparison, removal: Removal): Promise<Inheritance> {
  const { graph } = view;
  const { definition: on, successor } = removal;
  const [type, ...heirs] = await typesFrom(view, removal);
  if (!type) return { breaks: [], isPushedDown: false };

  const orphans: Definition[] = [];
  for (const heir of heirs) {
    const members = graph.inFile(heir.path).filter(({ owner }) => owner === heir);
    const hasFollowed = members.some(({ name }) => name === successor?.name);
    for (const member of hasFollowed ? [] : members.filter(({ name }) => name === on.name)) {
      if ((await graph.overridden(member)).length === 0) orphans.push(member);
    }
  }
  const newName = isRenamed(removal) ? successor?.name : undefined;
  const lacking = [type, ...heirs].filter((each) => {
    return graph.unimplemented(each, on.name) || (newName && graph.unimplemented(each, newName));
  });

  const cause = fateOfName(view, comparison, { name: on.name, path: on.path, removal });
  const breaks = [...lacking, ...(newName ? orphans : [])].map(({ path, line, owner }): Break => {
    return { name: on.name, path, line, enclosing: owner, kind: "override", cause, on, isCertain: true };
  });
  return { breaks, isPushedDown: !newName && orphans.length > 0 };
}

/** The type that lost the member, then all below it. None if no other type has a member of that name. */
async function typesFrom({ graph, effort }: View, { definition, holder }: Removal): Promise<Definition[]> {
  if (!holder || !isType(holder) || graph.named(definition.name).length === 0) return [];
  const types = new Set(graph.inFile(holder.path).filter((each) => each.qualifiedName === holder.qualifiedName));
  for (const type of types) {
    for (const heir of effort.mayLink(type, ["subtypes"]) ? await graph.subtypes(type) : []) types.add(heir);
  }
  return [...types];
}
