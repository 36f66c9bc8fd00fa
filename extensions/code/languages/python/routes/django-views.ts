/** Which HTTP methods a view of Django's takes, and which code answers each. */
import { ANY_METHOD, WEBSOCKET } from "../../../routes/model.ts";
import type { RuntimeCall } from "../../../routes/run/call.ts";
import { annotationsOf } from "../../../routes/run/classes.ts";
import { methodsIn, textsOf } from "../../../routes/run/texts.ts";
import { type Class, known, pairsIn, type Thunk } from "../../../routes/run/values.ts";
import { attributeOf, type Endpoint, endpointsOfClass, libraryBasesOf, limitedTo, unwrapView } from "./views.ts";

/** The methods of the generic views, by their names. A form's PUT is unanswered out, as no browser sends it. */
const SUPPLIED: [name: RegExp, verbs: string[]][] = [
  [/^(Base)?(Template|List|Detail|DateDetail|ArchiveIndex|\w+Archive)View$/, ["get"]],
  [/^RedirectView$/, ["get", "post", "put", "patch", "delete"]],
  [/^Password\w+(Done|Complete)View$/, ["get"]],
  [/^(Base|Process)?(Form|Create|Update|Delete|Login|Password(Change|Reset|ResetConfirm))View$/, ["get", "post"]],
  [/^(Base)?DeleteView$/, ["delete"]],
  [/^(LogoutView|ObtainAuthToken)$/, ["post"]],
  [/^(List|Retrieve)\w*APIView$/, ["get"]],
  [/^(List)?CreateAPIView$/, ["post"]],
  [/^(Retrieve)?Update\w*APIView$/, ["put", "patch"]],
  [/^(Retrieve(Update)?)?DestroyAPIView$/, ["delete"]],
];

/** The base views that answer no HTTP method themselves. */
const BARE_VIEW = /^(Generic)?(API)?View$/;

export function endpointsOfView(view: Thunk | undefined): Endpoint[] {
  const { wrappers, asView, inner } = unwrapView(view);
  if (wrappers.some(({ name }) => name === "as_asgi")) return [{ methods: [WEBSOCKET], handler: view }];
  const code = inner?.value;
  const decorators = code?.kind === "function" ? annotationsOf(code) : [];
  let endpoints = asView ? endpointsOfAsView(asView) : [{ methods: [ANY_METHOD], handler: view }];
  for (const call of [...wrappers, ...decorators]) endpoints = limitedTo(allowedBy(call), endpoints);
  return endpoints;
}

function allowedBy(decorator: RuntimeCall): string[] | undefined {
  switch (decorator.name) {
    case "require_GET":
    case "require_safe":
      return ["GET"];
    case "require_POST":
      return ["POST"];
    case "require_http_methods":
      return methodsIn(decorator.arg(0, "request_method_list"), ANY_METHOD);
    case "api_view":
      return methodsIn(decorator.arg(0, "http_method_names"), "GET");
    default:
      return undefined;
  }
}

function endpointsOfAsView(call: RuntimeCall): Endpoint[] {
  const type = call.receiver?.value;
  if (type?.kind !== "class") {
    const verbs = type?.kind === "foreign" ? suppliedBy([type.name.replace(/^.*\./, "")]) : [];
    const methods = verbs.length > 0 ? verbs.map((verb) => verb.toUpperCase()) : [ANY_METHOD];
    return [{ methods, handler: call.receiver }];
  }
  const listed = call.named.get("http_method_names") ?? attributeOf(type, "http_method_names");
  const allowed = methodsIn(listed, ANY_METHOD);
  // A view set is told which of its actions answers each method.
  const actions = call.arg(0, "actions")?.value;
  if (actions?.kind !== "record") return endpointsWithInherited(type, allowed);
  return pairsIn(actions).map(([verb, action]) => ({
    methods: [verb.toUpperCase()],
    handler: attributeOf(type, textsOf(action)[0] ?? "") ?? known(type),
  }));
}

/** A library's view that is not known here may answer any method that the class leaves to it. */
function endpointsWithInherited(type: Class, allowed: string[]): Endpoint[] {
  const bases = libraryBasesOf(type);
  const endpoints = limitedTo(allowed, endpointsOfClass(type, suppliedBy(bases), "dispatch"));
  const isUnfamiliar = (base: string): boolean =>
    base.endsWith("View") && !BARE_VIEW.test(base) && suppliedBy([base]).length === 0;
  const answered = endpoints.flatMap(({ methods }) => methods);
  const unanswered = bases.some(isUnfamiliar) ? allowed.filter((method) => !answered.includes(method)) : [];
  return [...endpoints, { methods: unanswered, handler: known(type) }];
}

function suppliedBy(bases: string[]): string[] {
  return SUPPLIED.flatMap(([name, verbs]) => (bases.some((base) => name.test(base)) ? verbs : []));
}
