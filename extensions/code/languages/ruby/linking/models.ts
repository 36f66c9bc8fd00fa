/** What Active Record gives a model: finders, and queries that pass calls on to the model's class. */
import { instanceOf } from "../../../link/infer/members.ts";
import { isScoped, type Scoped, type Value, type Values } from "../../../link/infer/values.ts";
import { words } from "../../../link/library.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { RELATION } from "../keys.ts";
import { library } from "../library.ts";
import { ancestorsOf } from "./ancestors.ts";
import { holderAt } from "./holders.ts";

const FINDERS = words(`find find_by find_by! find_sole_by first first! last last! take take! sole create create! build
  find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by first_or_create first_or_create!
  first_or_initialize`);
const QUERIES = words(`all where not or and order reorder limit offset includes preload eager_load joins left_joins
  left_outer_joins references distinct group having merge none unscope unscoped rewhere lock readonly select reselect`);

const MODEL_BASE = /(?:^|\.)(?:ApplicationRecord|ActiveRecord\.Base)$/;

export const giving = (values: Values): Values => [{ kind: "native", result: () => values }];

export function relationOf({ scope }: Scoped): Values {
  return [{ kind: "list", items: [() => [instanceOf(scope)]], library, name: RELATION }];
}

/** The classes whose rows a query gives. None for any other value. */
export function modelsBehind(value: Value): Scoped[] {
  if (value.kind !== "list" || value.name !== RELATION) return [];
  return (value.items[0]?.() ?? []).filter(isScoped).map((row) => ({ ...row, kind: "class" }));
}

export function modelMember(workspace: Workspace, model: Scoped, name: string): Values {
  if (!FINDERS.has(name) && !QUERIES.has(name) && name !== RELATION) return [];
  if (model.kind !== "class" || !ancestorsOf(workspace, holderAt(model.scope)).some((each) => MODEL_BASE.test(each)))
    return [];
  const row = [instanceOf(model.scope)];
  if (name === RELATION) return relationOf(model);
  return giving(FINDERS.has(name) ? row : relationOf(model));
}
