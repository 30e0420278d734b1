import { remember } from "../model/collections";
import { ITEMS, type ArgumentPath } from "../model/handler";
import { get, stringOf } from "../model/value";
import { UNIONS } from "./keywords";
import { referentOf } from "./references";
import { oncePerTree, type SchemaNode, type SchemaTree } from "./walk";

/** One way in which a schema comes to describe an argument. */
export interface Route {
  readonly node: SchemaNode;
  readonly path: ArgumentPath;
  /** The route of the object or array that holds the argument. */
  readonly outer: Route | undefined;
  /** It, or what holds it, is one of several branches of a union. */
  readonly isAlternative: boolean;
}

const routesByNode = oncePerTree(allRoutes);
const MOST_ROUTES = 4;

/** The arguments that a schema describes, through properties, items, unions and references. */
export function routesTo(node: SchemaNode, tree: SchemaTree): readonly Route[] {
  return routesByNode(tree).get(node) ?? [];
}

function allRoutes(tree: SchemaTree): Map<SchemaNode, Route[]> {
  const routes = new Map<SchemaNode, Route[]>();
  const pending: Route[] = [{ node: tree.root, path: [], outer: undefined, isAlternative: false }];
  for (const route of pending) {
    const known = remember(routes, route.node, () => []);
    if (known.length >= MOST_ROUTES) continue;
    known.push(route);
    const { path, isAlternative } = route;
    for (const use of route.node.uses) {
      const { name } = use.entry;
      const referent = name === "$ref" ? referentOf(use, tree) : undefined;
      if (referent) pending.push({ ...route, node: referent });
      const branches = UNIONS.includes(name)
        ? use.children.filter(({ value }) => stringOf(get(value, "type")) !== "null")
        : [];
      for (const node of name === "allOf" ? use.children : branches)
        pending.push({ ...route, node, isAlternative: isAlternative || branches.length > 1 });
      for (const node of name === "properties" || name === "items" ? use.children : []) {
        if (name === "properties" || node.key === undefined)
          pending.push({ node, path: [...path, node.key ?? ITEMS], outer: route, isAlternative });
      }
    }
  }
  return routes;
}
