/** The names of calls that both the reader's prefilter and the rules recognise. */

export const VERB = /^(get|post|put|patch|delete|head|options|trace|any|match|method|methodfunc|handle|handlefunc)$/i;
