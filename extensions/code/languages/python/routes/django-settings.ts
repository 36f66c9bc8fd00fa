/** What `django.conf.settings` holds. Which module a deployment uses is not known, so it may be any of them. */
import { anyValueOf } from "../../../routes/run/evaluate.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { forceAll, Thunk } from "../../../routes/run/values.ts";

const SETTING = /^django\.conf\.settings\.(\w+)$/;
const SETTINGS_MODULE = /(^|\/)\w*settings\w*(\.py$|\/)/;

export function settingNamed(fullName: string, { program }: RuntimeFrame): Thunk | undefined {
  const name = SETTING.exec(fullName)?.[1];
  if (!name) return undefined;
  const files = program.workspace.definers(name).filter(({ path }) => SETTINGS_MODULE.test(path));
  const modules = files.flatMap(({ path }) => program.module(path) ?? []).filter(({ unit }) => !unit.isTest);
  const values = modules.flatMap((module) => module.last(name) ?? []);
  return values.length > 0 ? new Thunk(() => anyValueOf(forceAll(values))) : undefined;
}
