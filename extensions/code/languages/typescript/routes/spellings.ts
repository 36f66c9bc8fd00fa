/** The names of calls that both the reader's prefilter and the rules recognise. */

/** What openapi-generator's axios client calls with the URL of each request. */
export const GENERATED_URL = "toPathString";
