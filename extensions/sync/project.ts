import { Cgc, type CgcHost } from "../cgc/cgc.ts";
import { ASSUMED_DISCOVERY, type Capabilities, type Description, isCurrent } from "../cgc/description.ts";
import { Hasher } from "../workspace/hasher.ts";
import { register } from "../workspace/registry.ts";
import { type Discovery, type FileRules, isSource, readRules } from "../workspace/rules.ts";
import { type Hashes, Scanner, type ScanResult } from "../workspace/scanner.ts";
import { workspaceFolder } from "../workspace/state.ts";
import { ParseCache, parseCachesFolder } from "./parse-cache.ts";

const opened = new WeakMap<CgcHost, Map<string, Project>>();

export class Project {
  /** A real path. */
  readonly root: string;
  readonly host: CgcHost;
  /** Our state for this workspace. */
  readonly folder: string;
  readonly cgc: Cgc;
  /** `scan` leaves it to the caller to `save` this, off its hot path. */
  readonly scanner: Scanner;

  private constructor(host: CgcHost, root: string) {
    this.root = root;
    this.host = host;
    this.folder = workspaceFolder(host.stateDir, root);
    this.cgc = new Cgc(host, root);
    this.scanner = new Scanner(root, Hasher.of(host));
  }

  /** One for each session (`host`) and root. Rejects if our state folder cannot be written. */
  static async open(host: CgcHost, root: string): Promise<Project> {
    const projects = opened.get(host) ?? new Map<string, Project>();
    opened.set(host, projects);
    if (!projects.has(root)) await register(host.stateDir, root);
    const project = projects.get(root) ?? new Project(host, root);
    projects.set(root, project);
    return project;
  }

  /** As `cgc.abilities`, but asked again if cgc's source has been edited since, or its grammars may load by now. */
  async provenCapabilities(): Promise<Capabilities> {
    const { description } = await this.cgc.capabilities();
    if (description && !(description.canParse && isCurrent(description))) this.cgc.forget();
    return this.cgc.capabilities();
  }

  async discovery(): Promise<Discovery> {
    return (await this.cgc.capabilities()).description ?? ASSUMED_DISCOVERY;
  }

  /** Whether any of these files is in a language that cgc parses. */
  async hasSources(files: Hashes): Promise<boolean> {
    const discovery = await this.discovery();
    return [...files.keys()].some((path) => isSource(discovery, path));
  }

  async rules(): Promise<FileRules> {
    return readRules(this.root, await this.discovery());
  }

  /** The files as they are now. Throws `TooManyFiles` past `limit`. */
  async scan(signal?: AbortSignal, limit = Number.POSITIVE_INFINITY): Promise<ScanResult> {
    return this.scanner.scan(await this.rules(), limit, signal);
  }

  /** Needs `description.canParse`. */
  parseCache(description: Description): ParseCache {
    return new ParseCache(parseCachesFolder(this.folder), description, this.cgc);
  }
}
