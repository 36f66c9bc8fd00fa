/** How Vue spells a name in a template, and which tags are no components of the project. */

import { words } from "../../../../../text.ts";

const ELEMENTS = words(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption center cite code col
  colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form h1 h2 h3
  h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark math menu meta meter
  nav noscript object ol optgroup option output p picture pre progress q rp rt ruby s samp script search section select
  small source span strong style sub summary sup table tbody td textarea tfoot th thead time title tr track u ul var video
  wbr
  animate circle clipPath defs desc ellipse filter foreignObject g image line linearGradient marker mask path pattern
  polygon polyline radialGradient rect stop svg switch symbol text textPath tspan use view
  component keep-alive slot suspense teleport template transition transition-group`,
);

export function isElement(tag: string): boolean {
  return ELEMENTS.has(tag);
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_match, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return camelCase(`-${name}`);
}
