/** What the linker knows of Rust's standard library. */

import { words } from "../../../text.ts";
import { type Library, lists, table } from "../../link/library.ts";

const INTEGERS = "i32 i8 i16 i64 i128 isize u8 u16 u32 u64 u128 usize";
const PRIMITIVES = `bool char str f32 f64 {float} {integer} ${INTEGERS}`;

export const library: Library = {
  builtins: words("Default Err Ok Some String assert assert_eq drop format matches panic println vec write writeln"),
  commonMethods: words(`
    and_then as_bytes as_mut as_ref as_slice as_str borrow chars clear clone cmp collect contains count default end eq err
    expect extend filter find first flush fmt from get get_mut hash insert into into_iter is_empty is_err is_none is_ok
    is_some iter iter_mut join kind last len lock map map_err max min new next ok parent parse peek pop push push_str read remove
    replace send split start starts_with take to_owned to_string trim try_from unwrap write write_all write_str
  `),
  shapes: table({
    list: "[] Vec VecDeque HashSet BTreeSet Iterator IntoIterator Iter",
    map: "HashMap BTreeMap",
    box: "Option Result Mutex RwLock RefCell",
    same: "& Box Rc Arc Cow Pin Ref RefMut MutexGuard",
    function: "Fn",
  }),
  functions: table({ elements: "from" }),
  methods: table({
    element: `borrow borrow_mut expect find first first_mut get get_mut last last_mut next peek pop pop_back pop_front remove
      unwrap unwrap_or unwrap_or_default
      unwrap_or_else`,
    same: `as_deref as_mut as_ref as_slice clone cloned collect concat copied drain filter into_iter iter iter_mut lock map_err ok ok_or
      ok_or_else peekable rev skip take`,
    values: "into_values values values_mut",
    pairs: "enumerate",
    mapped: "map",
  }),
  callbacks: table({
    visits: "all and_then any filter filter_map find flat_map for_each is_some_and map position retain sort_by_key",
    compares: "sort_by",
  }),
  results: table({
    String: "to_string String.from String.new str.to_owned",
    Vec: "Vec.new Vec.with_capacity",
    str: "String.as_str",
    "[]": "as_slice",
    usize: "len",
  }),
  // A literal without a suffix is whichever number is wanted. No other type converts by itself.
  conversions: lists({ "{integer}": INTEGERS, "{float}": "f64 f32", String: "str", Vec: "[]" }),
  finalTypes: words(`${PRIMITIVES} String Vec []`),
};

/** What each standard type dereferences to, where its methods are also looked up. */
export const DEREFERENCES = new Map(Object.entries({ String: "str", Vec: "[]", PathBuf: "Path", OsString: "OsStr" }));

/** Names that need no import, and that projects also define or import. */
export const OTHER_GLOBALS = words(`
  AsMut AsRef Box Clone Copy Debug Drop Eq Extend From FromIterator Future Hash Into IntoIterator Iterator None Option Ord
  PartialEq PartialOrd Result Send Sync ToOwned ToString TryFrom TryInto Vec align_of size_of size_of_val
  bool char f32 f64 i8 i16 i32 i64 isize str u8 u16 u32 u64 usize dbg eprint eprintln print todo unreachable
`);
