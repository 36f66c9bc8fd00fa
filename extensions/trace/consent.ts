/** A request that may change something is the user's to send. */
import { plural } from "../text.ts";
import type { Ui } from "../ui.ts";
import type { DeclaredRequest } from "./declaration.ts";
import { TraceError } from "./errors.ts";
import type { Plan } from "./plan.ts";

export function needsConsent({ method }: DeclaredRequest): boolean {
  return !["GET", "HEAD", "OPTIONS"].includes(method);
}

/** Throws unless the user chose to send. `signal` is the run's own, so a dialog cannot outlive its run. */
export async function askConsent(
  ui: Pick<Ui, "hasUI" | "choose">,
  runId: string,
  plan: Plan,
  signal: AbortSignal,
): Promise<void> {
  const { method, path, headers, body = "" } = plan.request;
  if (!ui.hasUI)
    throw new TraceError(
      "CONFIRMATION_UNAVAILABLE",
      `A ${method} needs the user's consent and there is no UI, so nothing was sent.`,
    );
  const title = [
    `Send ${method} ${path}?`,
    `Content type: ${headers["content-type"] ?? "none"}, ${plural(Buffer.byteLength(body), "byte")}`,
    `Trace run ${runId}: ${plan.repository.show(plan.entry)} on port ${plan.port}`,
    "The server will handle it for real, and may change data.",
  ];
  const choice = await ui.choose(title.join("\n"), ["Don't send", "Send"], signal);
  if (choice !== "Send")
    throw new TraceError("REQUEST_DECLINED", `The user did not confirm the ${method}, so nothing was sent.`);
}
