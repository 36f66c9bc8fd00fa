/** RPC has no reload command, so the harness loads this one beside the product. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function reload(pi: ExtensionAPI): void {
  pi.registerCommand("test-reload", { description: "Reload", handler: (_args, ctx) => ctx.reload() });
}
