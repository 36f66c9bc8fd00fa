/** Merges the layers one setting at a time, so that a bad value costs only itself. */
import { messageOf } from "../text.ts";
import { environmentLayer, fileLayer, type Layer } from "./layers.ts";
import { type Config, sections, settings, USER_ONLY } from "./schema.ts";

export interface ConfigSources {
  userFile: string;
  /** Undefined when the project is not trusted. */
  projectFile: string | undefined;
  env: NodeJS.ProcessEnv;
}

export interface LoadedConfig {
  config: Config;
  /** Each names the file or variable, the key and the reason. */
  problems: string[];
}

export function loadConfig({ userFile, projectFile, env }: ConfigSources): LoadedConfig {
  const values: Record<string, Record<string, unknown>> = {};
  const problems: string[] = [];

  function set(key: string, value: unknown): void {
    const [section = "", name = ""] = key.split(".");
    values[section] = { ...values[section], [name]: value };
  }

  function apply(layer: Layer, forbidden: ReadonlySet<string> = new Set()): void {
    if (layer.problem) problems.push(layer.problem);
    for (const { key, value, origin } of layer.entries) {
      try {
        if (forbidden.has(key)) throw new Error(`only ${userFile} or the environment may set this`);
        const setting = settings.get(key);
        if (!setting) throw new Error(whyUnknown(key));
        set(key, setting.read(value));
      } catch (error) {
        problems.push(`${origin}: ${messageOf(error)}`);
      }
    }
  }

  for (const [key, { initial }] of settings) if (initial !== undefined) set(key, initial);
  apply(fileLayer(userFile));
  if (projectFile) apply(fileLayer(projectFile), USER_ONLY);
  apply(environmentLayer(env));
  return { config: values as Config, problems };
}

function whyUnknown(key: string): string {
  if (Object.hasOwn(sections, key)) return "expected an object of settings";
  const bare = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const known = [...settings.keys()];
  const meant = known.filter((each) => bare(each).endsWith(bare(key)));
  if (meant.length === 1) return `unknown key (did you mean ${meant[0]}?)`;
  const siblings = known.filter((each) => each.split(".")[0] === key.split(".")[0]);
  return `unknown key (known: ${(siblings.length > 0 ? siblings : Object.keys(sections)).join(", ")})`;
}
