/** The files of C and C++. */
import { escapeRegExp } from "../../../text.ts";

export const C_EXTENSIONS = [".c"];
/** Translation units: the files that are compiled by themselves. */
const UNITS = [".cc", ".cpp", ".cxx", ".c++", ".cu", ".ino", ".cppm", ".ccm", ".cxxm", ".ixx", ".mpp"];
const HEADERS = [".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".txx", ".tcc", ".cuh"];
export const CPP_EXTENSIONS = [...UNITS, ...HEADERS];

function endingIn(extensions: string[]): RegExp {
  return new RegExp(`(?:${extensions.map(escapeRegExp).join("|")})$`, "i");
}

export const SOURCE = endingIn([...C_EXTENSIONS, ...CPP_EXTENSIONS]);
export const HEADER = endingIn(HEADERS);
