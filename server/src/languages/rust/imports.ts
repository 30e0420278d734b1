import { LIMITS } from "../../model/limits";
import { Kind } from "./kind";
import type { Run, Tokens } from "./tokens";

export interface Imports {
  /** The full path behind each name that a `use` brings in. */
  readonly named: ReadonlyMap<string, readonly string[]>;
  readonly globs: readonly (readonly string[])[];
  /** The first segment of each path. */
  readonly roots: ReadonlySet<string>;
}

export function readImports(tokens: Tokens): Imports {
  const named = new Map<string, string[]>();
  const globs: string[][] = [];

  function readTree({ from, to }: Run, prefix: readonly string[], depth: number): void {
    const path = [...prefix];
    for (let token = from; token < to; token++) {
      if (tokens.kind(token) === Kind.OpenBrace) {
        if (depth < LIMITS.depth)
          for (const part of tokens.args(token)) readTree(part, path, depth + 1);
        return;
      }
      if (tokens.kind(token) === Kind.Star) return void globs.push(path);
      if (tokens.is(token, "as")) return void named.set(tokens.text(token + 1), path);
      const isOwnModule = path.length > 0 && tokens.is(token, "self");
      if (tokens.kind(token) === Kind.Word && !isOwnModule) path.push(tokens.text(token));
    }
    named.set(path.at(-1) ?? "", path);
  }

  for (const use of tokens.matching(/\buse\s/g)) {
    readTree({ from: use + 1, to: tokens.seek(use, Kind.Semicolon) }, [], 0);
  }
  return { named, globs, roots: new Set([...named.values(), ...globs].map(([root = ""]) => root)) };
}
