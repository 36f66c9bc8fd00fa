/** What a word is, as far as its spelling tells. One file does not show which words are macros. */
import { words } from "../../../../text.ts";
import type { Token } from "./tokens.ts";

export const PRIMITIVES = words(
  "auto bool char char8_t char16_t char32_t double float int long short signed unsigned void wchar_t _Bool",
);
export const TAGS = words("class enum struct union");
export const QUALIFIERS = words(`
  const consteval constexpr constinit explicit export extern friend inline mutable register static thread_local typedef
  typename virtual volatile
`);
/** Keywords that an expression may follow. */
export const OPERATORS = words(`
  and case co_await co_return co_yield delete do else goto new not operator or return sizeof throw xor
`);
export const STATEMENTS = words("break continue for goto if return switch throw while");
const OTHER_KEYWORDS = words(`
  alignof asm catch concept decltype default defined false final namespace noexcept nullptr
  override private protected public requires static_assert template this true try typeid using
`);
/** Extensions that stand beside a declaration, with or without arguments, and say nothing that is needed here. */
export const ATTRIBUTES = words(`
  __asm __asm__ __attribute __attribute__ __declspec __extension__ __pragma _Alignas _Noreturn _Pragma alignas restrict
`);

const KEYWORDS = new Set(
  [PRIMITIVES, TAGS, QUALIFIERS, OPERATORS, STATEMENTS, OTHER_KEYWORDS, ATTRIBUTES].flatMap((set) => [...set]),
);

export function isKeyword(text: string): boolean {
  return KEYWORDS.has(text);
}

type Word = Token & { kind: "word" };

export function isName(token: Token | undefined): token is Word {
  return token?.kind === "word" && !isKeyword(token.text);
}

/** `KIT_API`, `PyAPI_FUNC`, `__init` or `_In_`. */
export function looksLikeMacro(token: Token | undefined): token is Word {
  return isName(token) && /^(?:[A-Z][A-Z\d_]+|\w+_[A-Z][A-Z\d]+|__\w+|_[A-Z]\w*)$/.test(token.text);
}

/** Whether a macro is spelled like an attribute. Of two macros before a name, the other one is then the type. */
export function looksLikeAttribute(token: Token): boolean {
  const usual =
    /API|EXPORT|EXTERN|INLINE|DEPRECATED|UNUSED|CONSTEXPR|NODISCARD|STATIC|CALL(?:BACK)?$|DECL$|^Q_|^__.*__$/;
  return looksLikeMacro(token) && usual.test(token.text);
}
