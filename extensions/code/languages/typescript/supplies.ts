/** The ways to give a module or a class a member that no declaration in it shows. */
import { escapeRegExp } from "../../../text.ts";
import type { LostNameSource } from "../../link/rules.ts";

const VUE_FILE = /^<template[\s>]/m;

export function maySupply({ name, lost, source, isHome, use }: LostNameSource): boolean {
  // A Vue component takes an attribute that is no prop any more, and passes it on to its element.
  if (use.kind === "key" && isHome && VUE_FILE.test(source)) return true;
  const owner = lost?.owner?.name;
  if (owner === undefined) return isHome && !use.isAtHome && extendsObject(source, "(module\\.)?exports", name);
  const type = escapeRegExp(owner);
  const augmentation = new RegExp(
    `\\bdeclare (module|global)\\b[^]*\\binterface ${type}\\b[^]*\\b${escapeRegExp(name)}\\b`,
  );
  return augmentation.test(source) || extendsObject(source, `${type}(\\.prototype)?${isHome ? "|this" : ""}`, name);
}

/** `target` is a pattern. A key in quotes counts only if it is the name. */
function extendsObject(source: string, target: string, name: string): boolean {
  const key = `\\s*(["']${escapeRegExp(name)}["']|[^"'\\s])`;
  const ways = [
    `\\b(assign|defineProperties|extend|mixin)\\(\\s*(${target})\\s*,`,
    `\\bdefineProperty\\(\\s*(${target})\\s*,${key}`,
    `\\b(${target})\\[${key}[^\\]\\n]*\\]\\s*=[^=]`,
  ];
  return new RegExp(ways.join("|")).test(source);
}
