/** What holds routes and other routers, in any framework. Rules fill it in, and `compose.ts` works out the full paths. */
import type { Framework, RouterRole } from "./framework.ts";
import type { RuntimeCall } from "./run/call.ts";
import type { RuntimeFrame } from "./run/frame.ts";
import type { RuntimeValue, Thunk } from "./run/values.ts";

/** A `RuntimeCall` is one. */
export interface RouteOrigin {
  frame: RuntimeFrame;
  line: number;
}

export interface RouteDeclaration {
  origin: RouteOrigin;
  methods: string[];
  /** Each makes a route of its own. */
  paths: string[];
  handler: Thunk | undefined;
  middleware?: string[];
  hooks?: Thunk[];
  label?: string | undefined;
}

export interface Mount {
  origin: RouteOrigin;
  parent: Router;
  prefixes: string[];
  /** The parent's at that time, and then the mount's own. */
  middleware: string[];
}

export class Router {
  readonly kind = "router";
  readonly framework: Framework;
  readonly role: RouterRole;
  readonly origin: RouteOrigin;
  /** The alternatives for what it puts before each of its paths. */
  prefixes = [""];
  /** The alternatives for what it puts before each of its labels. */
  namespaces = [""];
  /** What has been added so far, and so applies to what is declared or mounted next. */
  readonly middleware: string[] = [];
  readonly declarations: (RouteDeclaration & { outerMiddleware: string[] })[] = [];
  /** The prefixes under which it serves routes that cannot be listed, such as a library's. */
  readonly unlisted: { origin: RouteOrigin; prefixes: string[] }[] = [];
  /** Where it is mounted. */
  readonly mounts: Mount[] = [];
  /** Calls that a rule keeps for its `survey`, by their name. */
  readonly settings = new Map<string, RuntimeCall>();
  /** Whether something was mounted on it that could not be worked out. */
  hasUnknownPart = false;
  /** Set if only its name says that it is a router, so that its calls need more evidence. */
  isGuessed = false;
  /** The router that it is a group of, or itself. */
  whole: Router = this;

  constructor(framework: Framework, role: RouterRole, origin: RouteOrigin) {
    this.framework = framework;
    this.role = role;
    this.origin = origin;
    origin.frame.program.routers.push(this);
  }

  add(declaration: RouteDeclaration): this {
    this.declarations.push({ ...declaration, outerMiddleware: [...this.middleware] });
    return this;
  }

  /** To mount a group is to mount all of its router. */
  mount(origin: RouteOrigin, prefixes: string[], child: Router | undefined, middleware: string[] = []): this {
    if (!child) this.hasUnknownPart = true;
    else child.whole.mounts.push({ origin, parent: this, prefixes, middleware: [...this.middleware, ...middleware] });
    return this;
  }

  /** A new router under a prefix of this one. It may have the methods of another `framework`. */
  group(origin: RouteOrigin, prefixes: string[], middleware: string[] = [], framework = this.framework): Router {
    const group = new Router(framework, "part", origin);
    this.mount(origin, prefixes, group, middleware);
    group.whole = this.whole;
    group.isGuessed = this.isGuessed;
    return group;
  }
}

/** The router that a value is, which may be an instance of a subclass. */
export function asRouter(value: RuntimeValue): Router | undefined {
  if (value?.kind === "instance") return asRouter(value.base.value);
  return value?.kind === "router" ? value : undefined;
}
