/** What the readers of templates and the linker agree on. Both Pi's thread and the workers load it. */

/** The template of a Vue or Svelte component is the first function of the rewritten file. */
export const TEMPLATE_SCOPE = 1;
/** Starts the specifier of a Vue component that a tag names and no import may. */
export const BY_TAG = "<components>/";

export const ANGULAR_TEMPLATE = "angular";

/** The parameters of the function that an Angular template is rewritten to, which the linker fills. */
export const COMPONENT = "$$component";
export const PIPES = "$$pipes";

/** Bound in an Angular component's class, with the path of its template after it. */
export const TEMPLATE_MARK = "@template ";
/** Bound in the object that has a pipe as a member. */
export const PIPE_MARK = "@pipe";
