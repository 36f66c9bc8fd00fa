/** Whether a variable's value may be worked out for its effect, so that deleting the variable changes what runs. */
import { anyOf } from "./helpers.ts";

/** The value starts with a call. The group is what is called. */
const CALL = /^[^=]*=\s*&?(?:new\s+)?([\w$.:]+)\s*(?:<[^()]*>)?\(/;
/** The value is waited for, or comes from a function that is called where it is written. */
const RUN_AT_ONCE = /^[^=]*=\s*(?:await\b|\(\s*(?:async\b|function\b|\(\)))/;

/** These only make a value. Any other call may start, schedule or register something. */
const VALUE_MAKERS = anyOf(`(?:z|yup|Joi|re|regexp|errors|datetime|os\\.path|os\\.environ|Math|JSON)\\..+
  (?:\\w+\\.)?(?:getLogger|get_logger|getenv|Errorf|Sprintf|TypeVar|NewType|namedtuple|timedelta|Decimal|Path)
  (?:React\\.)?(?:createContext|forwardRef|memo|lazy) styled(?:\\.\\w+)? observer computed ref reactive
  Object\\.(?:freeze|keys|values|entries|fromEntries) (?:Weak)?(?:Map|Set) RegExp Regex Symbol String Number Date URL
  \\w*Error (?:mutable\\w+|list|set|map)Of (?:frozen)?set dict list tuple str int float object make`);

/** `text` is that of the whole definition. */
export function mayHaveEffect(text: string): boolean {
  const callee = CALL.exec(text)?.[1];
  return RUN_AT_ONCE.test(text) || (callee !== undefined && !VALUE_MAKERS.test(callee));
}
