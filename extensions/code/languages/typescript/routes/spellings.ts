/** What both the reader's prefilter and the rules know a call by. */

/** What openapi-generator's axios client calls with the URL of each request. */
export const GENERATED_URL = "toPathString";
