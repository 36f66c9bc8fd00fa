/** Spring Boot's `application.properties` and `application.yml`, without profiles. */
import { nearest } from "../../../link/nearest.ts";
import type { RuntimeFrame } from "../../../routes/run/frame.ts";
import { HOLE } from "../../../routes/run/texts.ts";
import { appliesTo } from "./resources.ts";
import { type Scalar, scalarsIn } from "./yaml.ts";

const FILE_NAMES = ["application.properties", "application.yml", "application.yaml"];
const PLACEHOLDER = /\$\{([^{}:]*)(?::([^{}]*))?\}/g;
/** A setting may refer to another. This limit ends a cycle of them. */
const MAX_ROUNDS = 5;

/** What comes before every path of the application that a file belongs to. */
export function contextPathOf(frame: RuntimeFrame): string {
  const keys = ["server.servlet.context-path", "spring.mvc.servlet.path", "spring.webflux.base-path"];
  return withSettings(keys.map((key) => `\${${key}:}`).join(""), frame);
}

/** The text with the value of each `${key}` or `${key:default}`. */
export function withSettings(text: string, frame: RuntimeFrame): string {
  let filled = text;
  for (let round = 0; round < MAX_ROUNDS && filled.includes("${"); round++) {
    const settings = settingsNear(frame);
    filled = filled.replace(PLACEHOLDER, (_, key, fallback) => settings.get(canonicalKey(key)) ?? fallback ?? HOLE);
  }
  return filled.replace(PLACEHOLDER, HOLE);
}

/** `context-path` and `contextPath` are one key. */
function canonicalKey(key: string): string {
  return key.replace(/[-_]/g, "").toLowerCase();
}

function settingsNear({ program: { workspace }, path }: RuntimeFrame): Map<string, string> {
  const all = FILE_NAMES.flatMap((name) => workspace.manifestsNamed(name));
  const own = all.filter((file) => appliesTo(file, path));
  const files = nearest(own, path, (file) => file);
  return workspace.layout.get("Spring's settings", files.join("\n"), () => {
    const entries = files.toReversed().flatMap((file) => {
      const text = workspace.read(file);
      return file.endsWith(".properties") ? propertiesIn(text) : scalarsIn(text).map(dotted);
    });
    return new Map(entries.map(([key, value]) => [canonicalKey(key), value]));
  });
}

function propertiesIn(text: string): [string, string][] {
  const lines = text.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(.*)$/gm);
  return [...lines].map(([, key = "", value = ""]) => [key, value.trim()]);
}

function dotted({ keys, value }: Scalar): [string, string] {
  return [keys.join("."), value];
}
