import type { PythonFramework } from "../../frameworks/python";
import { settingOf, type PythonField, type PythonType } from "../../model/python-type";
import { encloses } from "../../model/span";
import { type Entry, type StringValue } from "../../model/value";
import { givenParameters } from "./calls";
import { evaluate } from "./evaluate";
import { pathsIn, setting, withEntries } from "./pydantic/annotations";
import { implied } from "./pydantic/publish";
import { fieldOf } from "./pydantic/fields";
import { pathOf, type FunctionMeaning } from "./scope";
import { sourceOf, type ParameterSyntax } from "./syntax";

/** A function's parameters, as one framework takes them. */

export interface Parameter extends PythonField {
  readonly syntax: ParameterSyntax;
  /** The framework fills it in. Undefined for one whose type cannot be followed, and looks like a context. */
  readonly isHidden: boolean | undefined;
  readonly isInjectable: boolean;
}

const CONTEXT = /\.(Context|RunContextWrapper|ToolContext)$/;

export function parametersFor(
  fn: FunctionMeaning,
  framework: PythonFramework,
  excluded: readonly string[],
): Parameter[] {
  const { injected, injects, hiddenNames } = framework;
  const { scope } = fn;
  let hasContext = false;
  const all = givenParameters(fn).map((syntax, index): Parameter => {
    const field = fieldOf(syntax, scope);
    const name = field.name.value;
    const isForeign =
      field.type.kind === "unknown" ||
      field.type.kind === "union" ||
      field.type.kind === "arbitrary";
    const written = syntax.type && isForeign ? evaluate(syntax.type, scope) : undefined;
    const paths = [
      ...(written ? pathsIn(written, scope, injects !== "first-plain") : []),
      pathOf(field.default, scope),
    ];
    const isInjectable = paths.some((path) => injected?.test(path));
    const isInjected =
      isInjectable && (injects === "all" || (injects === "leading" ? index === 0 : !hasContext));
    hasContext ||= isInjected && paths.some((path) => CONTEXT.test(path));
    const isContext = paths.some(
      (path) => CONTEXT.test(path) && /^(mcp|fastmcp|agents)\./.test(path),
    );
    const isUntold =
      field.type.kind === "unknown" &&
      !isContext &&
      /Context|Runtime/.test(sourceOf(syntax.type, scope.unit));
    const isHidden = isInjected || excluded.includes(name) || hiddenNames?.test(name) === true;
    const isBareContext =
      name === "ctx" &&
      injected !== undefined &&
      (field.type.kind === "any" || paths.some((path) => path.startsWith("mcp.")));
    const isSelf = index === 0 && /^(self|cls)$/.test(name) && !syntax.type;
    const role =
      (isSelf && "self") ||
      (syntax.stars > 0 && "rest") ||
      ((isContext || isBareContext) && "context") ||
      undefined;
    const { isKeywordOnly } = syntax;
    return {
      ...field,
      role,
      syntax,
      isKeywordOnly,
      isInjectable,
      isHidden: isHidden || (isUntold ? undefined : false),
    };
  });
  const isRemade =
    scope.evaluation.facts.defersAnnotations ||
    all.some(({ type }) => type.remark && !type.settings);
  if (
    !framework.quirks.includes("remakes-function") ||
    !isRemade ||
    all.some(({ isHidden }) => isHidden !== false)
  )
    return all;
  return all.map((each) =>
    each.isKeywordOnly
      ? { ...each, ...fieldOf({ ...each.syntax, value: undefined }, scope) }
      : each,
  );
}

/** A field as the framework hands it to pydantic. `documented` is what the docstring says of it. */
export function adapted(
  field: PythonField,
  framework: PythonFramework,
  documented: StringValue | undefined,
): PythonField {
  const { quirks, readsRemarks, docstring, checksCall } = framework;
  const { name, assigned } = field;
  const type = quirks.includes("ignores-markers") ? withoutMarkers(field) : field.type;
  const own = settingOf(type, "description")?.value;
  const isAlone =
    !checksCall ||
    (!type.validator && !type.settings?.some(({ key }) => !assigned || !encloses(assigned, key)));
  const remark = readsRemarks && isAlone ? type.remark : undefined;
  const description =
    docstring === "yields" ? (own ?? remark ?? documented) : (documented ?? remark ?? own);
  const described =
    description && description !== own
      ? withEntries(type, [setting("description", description)])
      : type;
  if (!field.annotation && quirks.includes("untyped-is-string")) {
    return {
      ...field,
      type: withEntries(described, [
        implied("type", "string", name),
        implied("title", name.value, name),
      ]),
    };
  }
  return {
    ...field,
    type: described,
  };
}

function withoutMarkers({ type, assigned }: PythonField): PythonType {
  const isKept = (entry: Entry): boolean =>
    type.firstField?.includes(entry) === true || (!!assigned && encloses(assigned, entry.key));
  return { ...type, settings: type.settings?.filter(isKept), validator: undefined };
}

const COPIED =
  /^(description|default(_factory)?|[gl][et]|multiple_of|m(in|ax)_length|pattern|strict)$/;

/** LangChain publishes a new field, under the old one's name. */
export function copied(field: PythonField): PythonField {
  const settings = field.type.settings?.filter(({ name }) => COPIED.test(name));
  return { ...field, key: field.name.value, type: { ...field.type, settings } };
}
