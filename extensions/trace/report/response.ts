/** The response, without the headers that all of the server's responses have. */
import { plural } from "../../text.ts";
import { cut, isSecretKey, REDACTED } from "../redact.ts";
import type { TraceRun } from "../run.ts";
import type { HttpResponse } from "../server/exchange.ts";
import { indent, LINE_CHARS } from "./capture.ts";

const LIMITS = { bodyChars: 4000, headers: 30 };
const TRANSPORT_HEADER =
  /^(date|connection|keep-alive|content-length|transfer-encoding|etag|vary|server|x-powered-by)$/i;
/** The security headers that libraries such as helmet set. */
const POLICY_HEADER =
  /^(content-security-policy|cross-origin-\w+-policy|origin-agent-cluster|(referrer|permissions)-policy|strict-transport-security|x-(content-type|download|frame)-options|x-dns-prefetch-control|x-permitted-cross-domain-policies|x-xss-protection)$/i;

export function responseSection(run: TraceRun, response: HttpResponse): string[] {
  const { redactor } = run;
  redactor.learnPairs(response.headers);
  const lines = [...headerLines(run, response), ...bodyLines(run, response)];
  return [`Response: ${redactor.values(response.status)}`, ...indent(lines)];
}

function headerLines({ redactor, plan }: TraceRun, { headers }: HttpResponse): string[] {
  const asksForHeaders = ["HEAD", "OPTIONS"].includes(plan.request.method);
  const isRoutine = (name: string): boolean => TRANSPORT_HEADER.test(name) || POLICY_HEADER.test(name);
  const notable = headers.filter(([name]) => asksForHeaders || !isRoutine(name));
  const lines = notable
    .slice(0, LIMITS.headers)
    .map(([name, value]) => `${name}: ${isSecretKey(name) ? REDACTED : cut(redactor.data(value), LINE_CHARS)}`);
  const more = notable.length - lines.length;
  const routine = headers.length - notable.length;
  if (more > 0) lines.push(`(${plural(more, "more header")} not shown)`);
  if (routine > 0) lines.push(`(${plural(routine, "routine header")} not shown)`);
  return lines;
}

function bodyLines({ redactor }: TraceRun, { headers, head, bytes, complete }: HttpResponse): string[] {
  const size = `Body, ${plural(bytes, "byte")}${complete ? "" : " so far (incomplete)"}`;
  if (bytes === 0) return [size];
  const body = Buffer.concat(head);
  const isText = !body.includes(0) && !headers.some(([name]) => /^content-encoding$/i.test(name));
  if (!isText) return [`${size}: not text`];
  const text = cut(redactor.data(new TextDecoder().decode(body)), LIMITS.bodyChars);
  return [`${size}:`, ...text.trimEnd().split(/\r?\n/)];
}
