/** The files of C and C++. */
import { escapeRegExp } from "../../../text.ts";

export const C_EXTENSIONS = [".c"];
/** Files that are compiled by themselves. Nothing else sees what they keep to themselves, unless it includes them. */
const UNITS = [".cc", ".cpp", ".cxx", ".c++", ".cu", ".ino", ".cppm", ".ccm", ".cxxm", ".ixx", ".mpp"];
const HEADERS = [".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".txx", ".tcc", ".cuh"];
export const CPP_EXTENSIONS = [...UNITS, ...HEADERS];

function endingIn(extensions: string[]): RegExp {
  return new RegExp(`(?:${extensions.map(escapeRegExp).join("|")})$`, "i");
}

export const SOURCE = endingIn([...C_EXTENSIONS, ...CPP_EXTENSIONS]);
export const HEADER = endingIn(HEADERS);
