/** The HTTP routes that a workspace serves, and the requests that it sends to them. */
import type { Line } from "../link/lines.ts";
import type { CallSite, Definition } from "../link/model.ts";

/** The method of a route that takes them all, and of a request whose method is unknown. */
export const ANY_METHOD = "ALL";
export const WEBSOCKET = "WS";
export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"];

export interface Route {
  /** In upper case. */
  method: string;
  /** With parameters as `{id}`, `{id?}` and `{rest*}`, and with `…` for a part that could not be worked out. */
  path: string;
  /** The method and the path. */
  name: string;
  /** What the framework calls it, with its namespaces, where code can ask for its URL by that. */
  labels: string[];
  framework: string;
  declared: Line;
  /** Undefined where the handler is written in place, comes from a library, or is unknown. */
  handler: Definition | undefined;
  /** The lines of a handler that is written in place and has no name. */
  inline: InlineHandler | undefined;
  /** The methods of a view class that its library calls on the way, such as Django's `get_queryset`. */
  hooks: Definition[];
  /** As the code spells them, in the order in which they run. */
  middleware: string[];
  /** The middleware of the routers that it passes through. */
  outerMiddleware: string[];
  /** Whether only a test serves it. */
  isInTest: boolean;
}

export interface CodeSpan extends Line {
  endLine: number;
}

export interface InlineHandler extends CodeSpan {
  /** Its position, since its first line also holds the call that declares the route. */
  at: number;
}

export interface UnlistedRoutes extends Line {
  prefix: string;
}

export interface RouteList {
  /** Sorted by path and method. */
  routes: Route[];
  /** The files whose set-up was too long to follow to its end, so that routes may be missing. */
  unfinished: string[];
  /** Where the product serves more routes, which are a library's or could not be worked out. */
  unlisted: UnlistedRoutes[];
  /** The product's calls that look like routes, on something that is not known to be a router. */
  unrecognised: Line[];
  /** The files that were read for them. */
  sources: ReadonlySet<string>;
}

/** A call whose URL fits a route. */
export interface ClientRequest extends CallSite {
  route: Route;
  /** Set where only the end of the URL is known, or only the end of the route's path. */
  isByEnd: boolean;
  /** Set where an unknown part of the URL has to be one of the words in the path, which is only a guess. */
  isComputed: boolean;
  /** Set where the call is in a base class, and has this URL only for one subclass. */
  subclass: Definition | undefined;
}
