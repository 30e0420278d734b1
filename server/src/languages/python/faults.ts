import type { PythonFramework, Quirk } from "../../frameworks/python";
import { firstOf } from "../../model/collections";
import { capitalise, code } from "../../model/phrasing";
import {
  CONSTRAINTS,
  modelsUnder,
  optionsOfType,
  settingOf,
  suits,
  typesIn,
  withoutNone,
  type PythonModel,
  type PythonType,
} from "../../model/python-type";
import type { Span } from "../../model/span";
import type { PublishingFault } from "../../model/tool";
import { stringOf, type StringValue, type Value } from "../../model/value";
import { featuresOf } from "../../schema/patterns";
import { isDecorator } from "./calls";
import type { Docstring } from "./docstrings";
import type { Registration } from "./scope";
import type { Parameter } from "./signature";

/** What makes a framework throw on a function, or fail the calls that it publishes. */

export interface Subject {
  readonly registration: Registration;
  readonly framework: PythonFramework;
  readonly name: StringValue;
  readonly parameters: readonly Parameter[];
  readonly model: PythonModel | undefined;
  readonly doc: Value | undefined;
  readonly docstring: Docstring | undefined;
}

type Check = (subject: Subject) => PublishingFault | false | undefined;

function refused(at: Span, { framework }: Subject, cause: string): PublishingFault {
  return { effect: "refused", at, says: `${capitalise(framework.title)} throws ${cause}` };
}

function uncallable(at: Span, says: string): PublishingFault {
  return { effect: "uncallable", at, says };
}

function has({ framework }: Subject, quirk: Quirk): boolean {
  return framework.quirks.includes(quirk);
}

function typesOf({ model }: Subject): PythonType[] {
  return model
    ? modelsUnder(model)
        .flatMap(({ fields }) => fields)
        .flatMap(({ type }) => typesIn(type))
    : [];
}

const bareDecorator: Check = (subject) => {
  const { options, fn, path, at } = subject.registration;
  const isBare =
    has(subject, "needs-parentheses") && isDecorator(path) && options?.positional[0]?.() === fn;
  return (
    isBare && {
      ...refused(at, subject, "where `tool` is given the function itself. Write `tool()`."),
      remedy: { at, needs: "call" },
    }
  );
};

const unsuitedParameter: Check = (subject) =>
  firstOf(
    subject.parameters.entries(),
    ([index, { name, role, isHidden, isInjectable, syntax }]) => {
      const { injects, checksCall, rewrites } = subject.framework;
      const fault = (cause: string): PublishingFault => refused(name, subject, cause);
      if (isInjectable && injects === "leading" && index > 0)
        return fault("on a context that is not the first parameter.");
      if (isHidden !== false) return undefined;
      if (
        role === "rest" &&
        (has(subject, "refuses-stars") || (syntax.stars === 2 && rewrites.includes("strict")))
      )
        return fault(
          `on ${code("*".repeat(syntax.stars) + name.value)}. Name each parameter, and give any wrapper \`functools.wraps\`.`,
        );
      if (role === "self" && has(subject, "refuses-methods"))
        return fault("on a method that is not bound. Register `instance.method`.");
      if (name.value.startsWith("_") && has(subject, "refuses-underscores"))
        return fault("on a parameter that starts with `_`.");
      return name.value === "model_config" && !checksCall
        ? fault("on a parameter named `model_config`.")
        : undefined;
    },
  );

/** pydantic sees through a `Field`, to a required parameter after an optional one. */
const misorderedParameter: Check = (subject) => {
  const given = subject.parameters.filter(
    ({ isHidden, syntax, type }) =>
      isHidden === false && !syntax.isKeywordOnly && syntax.stars === 0 && !type.isOpen,
  );
  const first = given.findIndex(
    ({ isRequired, default: fallback }) => !isRequired && fallback?.kind !== "unknown",
  );
  const late =
    first < 0 || !subject.framework.checksCall
      ? undefined
      : given.slice(first).find(({ isRequired }) => isRequired);
  return (
    late &&
    refused(
      late.name,
      subject,
      `because the required ${code(late.name.value)} follows an optional parameter. Move it up, or put \`*\` first.`,
    )
  );
};

const unsuitedDocstring: Check = (subject) => {
  const {
    doc,
    docstring,
    parameters,
    registration: { options },
    framework,
    name,
  } = subject;
  if (!has(subject, "needs-docstring") || options?.isOpen || options?.get("args_schema"))
    return undefined;
  if (!doc && !options?.get("description"))
    return refused(name, subject, "on a tool with neither a docstring nor a `description`.");
  if (!doc || !framework.docstring || options?.get("error_on_invalid_docstring")) return undefined;
  const annotated = parameters.filter(
    (each) => each.annotation && !/^(run_manager|callbacks|runtime)$/.test(each.name.value),
  );
  if (!docstring)
    return (
      annotated.length > 0 &&
      refused(name, subject, "because `parse_docstring` finds no `Args:` after a blank line.")
    );
  const stray = [...docstring.parameters.keys()].find(
    (key) => !parameters.some((each) => each.annotation && each.name.value === key),
  );
  return (
    stray !== undefined &&
    refused(
      doc,
      subject,
      `because \`Args:\` describes ${code(stray)}, and no annotated parameter has that name.`,
    )
  );
};

const unsuitedType: Check = (subject) =>
  firstOf(typesOf(subject), (type) => {
    const [regex, pattern] = [settingOf(type, "regex"), settingOf(type, "pattern")];
    if (regex)
      return {
        ...refused(regex.key, subject, "on `regex`, which pydantic 2 calls `pattern`."),
        remedy: { at: regex.key, needs: "pattern" as const },
      };
    if (pattern && featuresOf(stringOf(pattern.value) ?? "").has("lookaround"))
      return refused(
        pattern.value,
        subject,
        "on this pattern, since pydantic's regular expressions cannot look ahead or behind.",
      );
    if (type.kind === "dict" && subject.framework.rewrites.includes("strict"))
      return refused(
        type.at,
        subject,
        "on a dictionary in strict mode. Use a model, or `strict_mode=False`.",
      );
    return type.kind === "arbitrary"
      ? {
          ...refused(
            type.at,
            subject,
            `because pydantic has no schema for ${code(type.name)}. Make it a model or a dataclass.`,
          ),
          effect: "unpublishable" as const,
        }
      : undefined;
  });

const unsuitedConstraint: Check = (subject) =>
  firstOf(typesOf(subject), (type) =>
    firstOf(type.settings ?? [], ({ name, key, value }) => {
      const isLimit =
        CONSTRAINTS.test(name) && name !== "strict" && value.kind !== "null" && !type.validator;
      const unsuited = optionsOfType(withoutNone(type)).find(
        (each) => /^(str|int|float|list|dict)$/.test(each.kind) && !suits(name, each),
      );
      return isLimit && unsuited
        ? uncallable(
            key,
            `pydantic cannot apply ${code(name)} to ${code(unsuited.kind)}, so each call that sends one here fails.`,
          )
        : undefined;
    }),
  );

const unreachableField: Check = (subject) => {
  const { model, parameters, framework, registration } = subject;
  const takesAny = parameters.some(({ syntax }) => syntax.stars === 2);
  return firstOf(model?.fields ?? [], ({ name, type, keys }) => {
    const alias = settingOf(type, "alias");
    const isAliased = alias?.value.kind === "string" && alias.value.value !== name.value;
    if (isAliased && has(subject, "passes-aliases"))
      return uncallable(
        alias.key,
        `${capitalise(framework.title)} calls the function with this alias, so every call fails. Rename the parameter, or move it into a model.`,
      );
    if (!has(subject, "copies-fields")) return undefined;
    if (!keys.includes(name.value))
      return uncallable(
        alias?.key ?? name,
        `${code(name.value)} is published, but only its alias is read, so the model's value is lost. Set \`populate_by_name\`.`,
      );
    if (!registration.options?.get("args_schema"))
      return name.value === "args"
        ? uncallable(
            name,
            "A parameter named `args` is published as `v__args`, and every call fails. Rename it.",
          )
        : undefined;
    return takesAny || parameters.some((each) => each.name.value === name.value)
      ? undefined
      : uncallable(
          name,
          `${code(subject.name.value)} has no parameter ${code(name.value)}, so a call that has this field fails.`,
        );
  });
};

const CHECKS = [
  bareDecorator,
  unsuitedParameter,
  misorderedParameter,
  unsuitedDocstring,
  unsuitedType,
  unreachableField,
  unsuitedConstraint,
];

export function faultOf(subject: Subject): PublishingFault | undefined {
  return firstOf(CHECKS, (check) => check(subject) || undefined);
}
