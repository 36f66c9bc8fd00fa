/** What both the reader's prefilter and the rules know a call by. */

export const VERB = /^(get|post|put|patch|delete|head|options|trace|any|match|method|methodfunc|handle|handlefunc)$/i;
