import type { Rejected } from "../model/tool";
import type { ZodIssue } from "../model/zod-schema";

/** Zod's issues as a `ZodError` prints them. */
export function asJson({ issues }: Rejected): string {
  return JSON.stringify(issues, undefined, 2);
}

/** Such as `tags[0].name`. */
export function bracketPath({ path }: ZodIssue): string {
  return path
    .map((key, index) =>
      typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`,
    )
    .join("");
}

/** Such as `tags.0.name: Too small`. */
export function pathFirst({ path, message }: ZodIssue): string {
  return path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message;
}

/** As Zod's `prettifyError` does. */
export function prettified({ issues }: Rejected): string {
  return issues
    .toSorted((a, b) => a.path.length - b.path.length)
    .map(
      (issue) =>
        `✖ ${issue.message}${issue.path.length > 0 ? `\n  → at ${bracketPath(issue)}` : ""}`,
    )
    .join("\n");
}
