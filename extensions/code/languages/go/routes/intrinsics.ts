/** Names that no Go code can have, under which a sketch holds what it has no term for. */

/** A composite literal and an assignment to a field are sketched as calls of these. */
export const LITERAL = "<literal>";
export const SET_FIELD = "<set field>";
/** Gives the keys and values of a map, or the indexes and items of a slice, as pairs. */
export const RANGE = "<range>";
/** The member of a struct that lists its embedded fields by name. */
export const EMBEDDED = "<embedded>";
/** The named argument of a call that is only made if that value is true. */
export const FLAG = "<flag>";
