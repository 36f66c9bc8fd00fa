/** The names that code may use with no import. No list of them is whole; these are the ones that projects also define. */

import { words } from "../../../text.ts";
import type { SourceFile } from "../../link/file.ts";
import type { Workspace } from "../../link/workspace.ts";
import { isDependency } from "./manifests.ts";

const GLOBALS = words(`
  Awaited Exclude Extract NonNullable Omit Parameters Partial Pick Readonly Record Required ReturnType JSX NodeJS React
  ArrayLike AsyncGenerator AsyncIterable AsyncIterableIterator Generator InstanceType Iterable IterableIterator Iterator
  NoInfer PromiseLike ReadonlyArray ReadonlyMap ReadonlySet
  Comment Document Element Image Location Node Notification Option Range Selection Storage Text Window Worker
  alert confirm history localStorage location navigator open requestAnimationFrame requestIdleCallback self window
  __dirname __filename exports module
  after afterAll afterEach before beforeAll beforeEach describe expect it jest test vi
  defineEmits defineExpose defineModel defineOptions defineProps defineSlots withDefaults
`);
const PAGE_TYPES = /^(HTML|SVG|CSS|DOM|IDB|RTC)[A-Z]|^(Mouse|Keyboard|Pointer|Touch|Drag|Focus|Input|Clipboard)Event$/;
/** With one of these, a build step adds the imports that a file lacks. */
const AUTO_IMPORTERS = ["nuxt", "nitropack", "unplugin-auto-import", "wxt"];

export function mayBeGlobal(name: string, { path }: SourceFile, workspace: Workspace): boolean {
  if (name in globalThis || GLOBALS.has(name) || PAGE_TYPES.test(name)) return true;
  return AUTO_IMPORTERS.some((tool) => isDependency(tool, path, workspace));
}
