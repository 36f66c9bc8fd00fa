/** The methods that Django and REST framework call on a view class, though no code of the workspace does. */
import { ANY_METHOD, METHODS } from "../../../routes/model.ts";
import { lineageOf, ownMethodsOf } from "../../../routes/run/classes.ts";
import { type Class, known, type Thunk } from "../../../routes/run/values.ts";

/** The names of the hooks, each with the HTTP methods for which it may run. */
const HOOKS: [name: RegExp, methods: string[]][] = [
  [/^(setup|dispatch|initial|test_func|has_permission|get_permissions|check_(object_)?permissions)$/, METHODS],
  [/^(get_(queryset|object|serializer(_class|_context)?)|filter_queryset)$/, METHODS],
  [/^get_(context_data|template_names|initial|form(_class|_kwargs)?|redirect_url)$/, METHODS],
  [/^(form_valid|form_invalid|get_success_url|create|perform_create)$/, ["POST"]],
  [/^(update|perform_update)$/, ["PUT", "PATCH"]],
  [/^(destroy|perform_destroy)$/, ["DELETE"]],
];

export const HOOK_NAME = new RegExp(HOOKS.map(([name]) => name.source).join("|"));

/** The hooks that may run for these HTTP methods. An overridden one counts too, as `super()` usually reaches it. */
export function hooksOf(type: Class, asked: string[]): Thunk[] {
  const isAsked = (method: string): boolean => asked.includes(method) || asked.includes(ANY_METHOD);
  const running = HOOKS.filter(([, methods]) => methods.some(isAsked));
  const methods = lineageOf(type).flatMap(ownMethodsOf);
  const hooks = methods.filter(({ block }) => running.some(([name]) => name.test(block.name ?? "")));
  return hooks.map(known);
}
