/** What Rails gives a class: a model's finders and queries, and the class methods that run a job or a mailer. */

import { words } from "../../../../text.ts";
import { instanceOf } from "../../../link/infer/members.ts";
import { isScoped, type Meaning, type Scoped, type Value, type Values } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { RELATION } from "../keys.ts";
import { library } from "../library.ts";
import { ancestorsOf } from "./ancestors.ts";
import { meaningsOf } from "./constants.ts";
import { holderAt } from "./holders.ts";
import { inheritedMethods } from "./methods.ts";

const FINDERS = words(`find find_by find_by! find_sole_by first first! last last! take take! sole create create! build
  find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by first_or_create first_or_create!
  first_or_initialize`);
const QUERIES = words(`all where not or and order reorder limit offset includes preload eager_load joins left_joins
  left_outer_joins references distinct group having merge none unscope unscoped rewhere lock readonly select reselect`);

/** They pass their arguments to a job's `perform`. */
export const ENQUEUES = words("perform_later perform_now perform_async");

const MAILER_BASE = /(?:^|\.)(?:ApplicationMailer|ActionMailer\.Base)$/;
const MODEL_BASE = /(?:^|\.)(?:ApplicationRecord|ActiveRecord\.Base)$/;

/** A library's method that returns these values. */
export const returning = (values: Values): Values => [{ kind: "native", result: () => values }];

export function relationOf({ scope }: Scoped): Values {
  return [{ kind: "list", items: [() => [instanceOf(scope)]], library, name: RELATION }];
}

/** The classes whose rows a query gives. None for any other value. */
export function modelsOfRelation(value: Value): Scoped[] {
  if (value.kind !== "list" || value.name !== RELATION) return [];
  return (value.items[0]?.() ?? []).filter(isScoped).map((row) => ({ ...row, kind: "class" }));
}

/** What a class method means, if the class gets it from Rails. */
export function railsMember(workspace: Workspace, type: Scoped, name: string): readonly Meaning[] {
  if (type.kind !== "class") return [];
  const holder = holderAt(type.scope);
  const descendsFrom = (base: RegExp): boolean => ancestorsOf(workspace, holder).some((each) => base.test(each));
  if (ENQUEUES.has(name)) return meaningsOf(inheritedMethods(workspace, holder, "perform"));
  if (descendsFrom(MAILER_BASE)) {
    return name === "with" ? returning([type]) : meaningsOf(inheritedMethods(workspace, holder, name));
  }
  if (!descendsFrom(MODEL_BASE)) return [];
  if (name === RELATION) return relationOf(type);
  if (QUERIES.has(name)) return returning(relationOf(type));
  return FINDERS.has(name) ? returning([instanceOf(type.scope)]) : [];
}
