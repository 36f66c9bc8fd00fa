/** What holds routes and other routers, in any framework. Rules fill it in, and `compose.ts` works out the full paths. */
import type { Framework, Standing } from "./framework.ts";
import type { Call } from "./run/call.ts";
import type { Frame } from "./run/frame.ts";
import type { Thunk, Value } from "./run/values.ts";

/** A `Call` is one. */
export interface Origin {
  frame: Frame;
  line: number;
}

export interface Declaration {
  origin: Origin;
  methods: string[];
  /** Each makes a route of its own. */
  paths: string[];
  handler: Thunk | undefined;
  middleware?: string[];
  hooks?: Thunk[];
  label?: string | undefined;
}

export interface Mount {
  origin: Origin;
  parent: Router;
  prefixes: string[];
  /** The parent's at that time, and then the mount's own. */
  middleware: string[];
}

export class Router {
  readonly kind = "router";
  readonly framework: Framework;
  readonly standing: Standing;
  readonly origin: Origin;
  /** The alternatives for what it puts before each of its paths. */
  prefixes = [""];
  /** Likewise before each of its labels. */
  namespaces = [""];
  /** What has been added so far, and so applies to what is declared or mounted next. */
  readonly middleware: string[] = [];
  readonly declarations: (Declaration & { outerMiddleware: string[] })[] = [];
  /** The prefixes under which it serves routes that cannot be listed, such as a library's. */
  readonly unlisted: { origin: Origin; prefixes: string[] }[] = [];
  /** Where it is mounted. */
  readonly mounts: Mount[] = [];
  /** Calls that a rule keeps for its `survey`, by their name. */
  readonly settings = new Map<string, Call>();
  /** Whether something was mounted on it that could not be worked out. */
  hasUnknownPart = false;
  /** Set if only its name says that it is a router, so that its calls need more evidence. */
  isGuessed = false;
  /** The router that it is a group of, or itself. */
  whole: Router = this;

  constructor(framework: Framework, standing: Standing, origin: Origin) {
    this.framework = framework;
    this.standing = standing;
    this.origin = origin;
    origin.frame.program.routers.push(this);
  }

  add(declaration: Declaration): this {
    this.declarations.push({ ...declaration, outerMiddleware: [...this.middleware] });
    return this;
  }

  /** To mount a group is to mount all of its router. */
  mount(origin: Origin, prefixes: string[], child: Router | undefined, middleware: string[] = []): this {
    if (!child) this.hasUnknownPart = true;
    else child.whole.mounts.push({ origin, parent: this, prefixes, middleware: [...this.middleware, ...middleware] });
    return this;
  }

  /** A new router under a prefix of this one. It may have the methods of another `framework`. */
  group(origin: Origin, prefixes: string[], middleware: string[] = [], framework = this.framework): Router {
    const group = new Router(framework, "part", origin);
    this.mount(origin, prefixes, group, middleware);
    group.whole = this.whole;
    group.isGuessed = this.isGuessed;
    return group;
  }
}

/** The router that a value is, which may be an instance of a subclass. */
export function asRouter(value: Value): Router | undefined {
  if (value?.kind === "instance") return asRouter(value.base.value);
  return value?.kind === "router" ? value : undefined;
}
