/** Asks the user before a request that may change something is sent. */
import { plural, printable } from "../text.ts";
import type { Ui } from "../ui.ts";
import type { DeclaredRequest } from "./declaration.ts";
import { TraceError } from "./errors.ts";
import { describeLaunch } from "./launch/command.ts";
import type { TracePlan } from "./plan.ts";
import type { Redactor } from "./redact.ts";

/** The requests that need consent, in the order in which they are sent. */
export function unsafeRequests({ before, request }: TracePlan): DeclaredRequest[] {
  return [...before, request].filter(({ method }) => !["GET", "HEAD", "OPTIONS"].includes(method));
}

/** Throws unless the user chose to send them all. `signal` is the run's own, so a dialog cannot outlive its run. */
export async function askConsent(
  ui: Pick<Ui, "hasUI" | "choose">,
  { id, plan, redactor }: { id: string; plan: TracePlan; redactor: Redactor },
  signal: AbortSignal,
): Promise<void> {
  const requests = unsafeRequests(plan);
  const methods = [...new Set(requests.map(({ method }) => method))].join(" and ");
  if (!ui.hasUI)
    throw new TraceError(
      "CONFIRMATION_UNAVAILABLE",
      `A ${methods} needs the user's consent and there is no UI, so nothing was sent.`,
    );
  // The names are enough to show that the server may have been pointed elsewhere, such as at another database.
  const variables = plan.envSources.length > 0 ? [`Environment: ${plan.envSources.join(", ")}`] : [];
  const title = [
    ...question(requests, redactor),
    `Trace run ${id}: ${describeLaunch(plan, redactor)} on port ${plan.port}`,
    ...variables,
    `The server will handle ${requests.length > 1 ? "them" : "it"} for real, and may change data.`,
  ];
  const choice = await ui.choose(printable(title.join("\n")), ["Don't send", "Send"], signal);
  if (choice !== "Send")
    throw new TraceError("REQUEST_DECLINED", `The user did not confirm the ${methods}, so nothing was sent.`);
}

function question(requests: DeclaredRequest[], redactor: Redactor): string[] {
  // Only a query is redacted: the user must see where a request goes, whatever was declared a secret.
  const target = ({ method, path }: DeclaredRequest): string =>
    `${method} ${path.replace(/\?.*/, (query) => redactor.data(query))}`;
  const content = ({ headers, body = "" }: DeclaredRequest): string =>
    `${headers["content-type"] ?? "none"}, ${plural(Buffer.byteLength(body), "byte")}`;
  const [only] = requests;
  if (only && requests.length === 1) return [`Send ${target(only)}?`, `Content type: ${content(only)}`];
  return [
    `Send these ${requests.length} requests?`,
    ...requests.map((each, index) => `${index + 1}. ${target(each)} (content type: ${content(each)})`),
  ];
}
