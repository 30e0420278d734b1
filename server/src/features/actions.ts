import type { Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { code } from "../model/phrasing";
import type { Settings } from "../model/settings";
import type { Tool } from "../model/tool";
import { counterexampleOf } from "../rules/attempt";
import { slotError } from "../rules/sample/slot-error";
import { unusedIgnore } from "../rules/syntax/unused-ignore";
import { printArguments } from "../samples/skeleton";
import type { CheckContext } from "../validators/context";
import { toolTreeOf } from "../validators/tool-tree";
import { commentRemoval, ignoreComment } from "./comment-edits";
import { writtenFixes, type WrittenFix } from "./fixes";
import type { Project } from "./project";
import { validatorNamesOf } from "./summaries";
import { vetted } from "./vetting";

export type Action = { readonly title: string } & (
  | {
      readonly kind: "edit";
      readonly edits: readonly Edit[];
      readonly preferred?: boolean;
      readonly drops?: boolean;
    }
  | { readonly kind: "configure"; readonly change: Partial<Settings> }
  | { readonly kind: "sample"; readonly tool: Tool; readonly args: string }
);

const OTHER_VALIDATORS = {
  full: "My program runs a conformant validator: use `full` for the project",
  none: "My program runs no validator: use `none` for the project",
};

/** Every way to act on a finding: its fixes, the ways to accept it, and last what gives up a constraint. */
export function actionsFor(finding: Finding, context: CheckContext, project: Project): Action[] {
  if (finding.rule === unusedIgnore.name) {
    return [
      { kind: "edit", title: "Remove the comment", edits: [commentRemoval(finding, project)] },
    ];
  }
  const all = writtenFixes(finding, context, project).flatMap(
    (fix) => vetted(fix, finding, context, project) ?? [],
  );
  const fixes = all.filter(({ safety }) => safety !== "drops").map(asEdit);
  const drops = all.filter(({ safety }) => safety === "drops").map(asEdit);
  const isExpected = finding.rule === slotError.name && finding.severity === "information";
  return finding.category === "syntax" || isExpected
    ? fixes
    : [
        ...fixes,
        ...asSample(finding, context),
        ...acceptances(finding, context, project),
        ...drops,
      ];
}

function asEdit({ title, edits, safety }: WrittenFix): Action {
  return { kind: "edit", title, edits, preferred: safety === "safe", drops: safety === "drops" };
}

function asSample(finding: Finding, context: CheckContext): Action[] {
  const { tool } = finding;
  const args = counterexampleOf(finding, context);
  if (!tool || args === undefined || tool.name.kind !== "string") return [];
  return [
    {
      kind: "sample",
      title: "Add as sample",
      tool,
      args: printArguments(args, toolTreeOf(tool, context)),
    },
  ];
}

function acceptances(finding: Finding, context: CheckContext, project: Project): Action[] {
  const { rule, category, keyword } = finding;
  const isGap = category === "fail-open";
  const comment = ignoreComment(finding, isGap ? "checked by the handler" : "accepted", project);
  const actions: Action[] = [];
  if (comment) {
    actions.push({
      kind: "edit",
      title: isGap ? "Mark as checked by the handler" : `Ignore ${code(rule)} here`,
      edits: [comment],
    });
  }
  if (keyword !== undefined) {
    actions.push({
      kind: "configure",
      title: `Allow ${code(keyword)} in the configuration`,
      change: { allow: [keyword] },
    });
  } else if (!comment && category !== "sample") {
    actions.push({
      kind: "configure",
      title: `Turn off ${code(rule)} in the configuration`,
      change: { rules: { [rule]: "off" } },
    });
  }
  if (finding.tool && (isGap || category === "fail-closed")) {
    const own = validatorNamesOf(finding.tool, context);
    // Where the handler is seen to take raw JSON, only a validator that is out of sight can change anything.
    const others = own.includes("slots") ? (["full", "none"] as const) : (["full"] as const);
    for (const validator of others.filter((other) => !own.includes(other))) {
      actions.push({
        kind: "configure",
        title: OTHER_VALIDATORS[validator],
        change: { validator },
      });
    }
  }
  return actions;
}
