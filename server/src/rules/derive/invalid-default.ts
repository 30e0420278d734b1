import type { Report } from "../../model/finding";
import type { PythonField } from "../../model/python-type";
import { textOf } from "../../model/span";
import { childrenOf, isComplete } from "../../model/value";
import { stepNamed } from "../../model/zod-schema";
import { nodePointer } from "../../schema/walk";
import { Validation } from "../../validators/pydantic/validate";
import type { ToolTree } from "../../validators/tool-tree";
import { pythonWith, zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { mistypedWithin } from "../schema/mistyped-value";
import { subjectOf } from "../wording";
import { fieldsIn } from "./python-fields";
import { isParsedWithSource, stepsIn, zodMajorOf } from "./steps";

const withDefault = (value: number): string =>
  zodWith(`{ limit: z.number().min(5).default(${value}) }`);

export const invalidDefault: ToolRule = {
  name: "invalid-default",
  category: "derive",
  severity: "warning",
  summary: "A default breaks the limits of its own Zod schema or `Field`.",
  explanation: `Zod 4 and pydantic hand a default over unchecked, so the handler gets a value that it was promised never to get. Zod 3 checks it,
so the parameter is published as required and a call without it is rejected. A description or a tuple that has become a \`Field\`'s default is reported too.`,
  examples: [
    { form: "typescript", bad: withDefault(1), good: withDefault(5) },
    {
      form: "python",
      bad: pythonWith("limit: int = Field(0, ge=1)"),
      good: pythonWith("limit: int = Field(1, ge=1)"),
    },
  ],
  check: (tree) => [...inZod(tree), ...inPydantic(tree)],
};

function inPydantic(tree: ToolTree): Report[] {
  return fieldsIn(
    tree,
    ({ default: fallback }) => fallback !== undefined && fallback.kind !== "null",
  )
    .flat()
    .flatMap(({ field, node }) => {
      const [at, problem] = [field.default?.via ?? field.default, problemOfDefault(field)];
      const pointer = nodePointer(node);
      const explains = mistypedWithin(node);
      return at && problem
        ? { at, message: `The default of ${subjectOf(node)} ${problem}.`, pointer, explains }
        : [];
    });
}

function problemOfDefault({
  default: fallback,
  type,
  assigned,
  name,
}: PythonField): string | undefined {
  if (!fallback) return undefined;
  if (assigned && /^\(\s*[\w.]*Field\(/.test(textOf(assigned)) && fallback.kind === "array")
    return "is a tuple, by the comma after its `Field`, so the handler gets that tuple and the model no description";
  const isAlone = type.settings?.length === 1 && assigned && !textOf(assigned).includes("default");
  if (isAlone && fallback.kind === "string" && /^[A-Z]\w* \w+ \w/.test(fallback.value))
    return "reads like its description. The first argument of `Field` is the default, so write `description=`";
  const validation = new Validation();
  const [issue] = isComplete(fallback)
    ? validation.value(fallback, type, { path: [name.value], location: [], isStrict: false }).issues
    : [];
  const isLimit = issue && /^(greater|less|multiple)_|too_(short|long)$|mismatch$/.test(issue.type);
  // An empty value is a common way to say that there is none.
  const isNone = "value" in fallback ? fallback.value === "" : childrenOf(fallback).length === 0;
  return isLimit && !isNone
    ? `breaks its own limits (${issue.message}), and the handler gets it all the same`
    : undefined;
}

function inZod(tree: ToolTree): Report[] {
  return stepsIn(tree, /^default$/).flatMap(({ step: { at, objection }, steps, node }) => {
    const isNeverUsed =
      zodMajorOf(tree) === 3 &&
      stepNamed(steps, /^(optional|nullish|default)$/)?.method !== "default";
    if (objection === undefined || isNeverUsed || !isParsedWithSource(tree)) return [];
    const outcome =
      zodMajorOf(tree) === 3 ? "a call without it is rejected" : "the handler gets it all the same";
    return {
      at,
      message: `The default of ${subjectOf(node)} breaks its own schema (${objection}), and ${outcome}.`,
      pointer: nodePointer(node),
      explains: mistypedWithin(node),
    };
  });
}
