/** What the linker knows of Python's standard library, and of the models of Django and pydantic. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";

export const STANDARD_MODULES = words(`
  abc argparse array ast asyncio base64 binascii bisect builtins calendar codecs collections concurrent configparser
  contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib email enum errno fnmatch functools gc
  getpass gettext glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json locale logging math
  mimetypes multiprocessing operator os pathlib pickle pkgutil platform posixpath pprint queue random re secrets shlex
  shutil signal socket sqlite3 ssl stat string struct subprocess sys tarfile tempfile textwrap threading time traceback
  types typing typing_extensions unicodedata unittest urllib uuid warnings weakref xml zipfile zlib zoneinfo
`);

export const library: Library = {
  builtins: words(`
    abs all any bin bool bytearray bytes callable chr compile dict dir divmod enumerate eval exec filter float format
    frozenset getattr hasattr hash hex id input int isinstance issubclass iter len list map max min next object open ord
    pow print property range repr reversed round set setattr slice sorted str sum super tuple type vars zip
  `),
  commonMethods: words(`
    __call__ __enter__ __exit__ __init__ __new__ acquire add append appendleft astimezone cancel capitalize center clear
    close commit compile connect copy count cursor date debug decode digest discard dump dumps encode end endswith error
    exception execute exists extend fetchall fetchone fileno filter find findall flush format get getvalue glob group
    groups hexdigest index info insert is_dir is_file isatty isdigit isoformat items join keys kill load loads lower
    lstrip match mkdir now open partition poll pop popitem put read read_text readable readline readlines recv release
    remove rename replace resolve result reverse rollback rsplit rstrip run search seek seekable send set setdefault sort
    split splitlines start startswith stop strftime strip sub tell terminate time title translate truncate union update
    upper values wait warn warning writable write write_text writelines
  `),
  shapes: table({
    list: `list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Collection Iterable Iterator Generator
      AsyncIterable AsyncIterator AsyncGenerator AbstractSet Queue sorted reversed iter`,
    map: "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict WeakValueDictionary WeakKeyDictionary",
    tuple: "tuple Tuple",
    box: "Awaitable Future Task ContextManager AbstractContextManager AsyncContextManager ContextVar",
    same: "Optional ClassVar Final Annotated Required NotRequired InitVar Mapped copy deepcopy",
    union: "Union",
    class: "type Type",
    callable: "Callable",
    self: "Self",
    any: "Any object",
  }),
  functions: table({ element: "next", pairs: "enumerate" }),
  methods: table({
    element: "get get_nowait pop popleft result setdefault create earliest first last latest",
    same: "copy all annotate distinct exclude filter order_by prefetch_related select_for_update select_related",
    values: "values",
    pairs: "items",
  }),
  callbacks: table({ stores: "create exclude filter get get_or_create update update_or_create" }),
  inherited: table({
    instance: "from_orm model_copy model_validate model_validate_json parse_obj",
    builder: "model_construct",
    collection: "objects",
  }),
};

/** Names that need no import, and that projects also define or import. */
export const OTHER_GLOBALS = words(`
  _ aiter anext ascii breakpoint complex delattr exit globals help locals memoryview oct quit classmethod staticmethod
  BaseExceptionGroup BrokenPipeError ConnectionError ConnectionRefusedError ConnectionResetError ExceptionGroup
  FileExistsError FileNotFoundError ImportError InterruptedError IsADirectoryError KeyError LookupError
  ModuleNotFoundError NotADirectoryError NotImplementedError OSError PermissionError RecursionError ResourceWarning
  RuntimeError StopAsyncIteration SyntaxError TimeoutError TypeError ValueError Warning
`);
