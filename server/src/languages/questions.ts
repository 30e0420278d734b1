import { remember } from "../model/collections";

/** A look-up that is not a name in scope. It may have several answers, which are asked for in turn. */
export interface Search {
  readonly kind:
    | "include"
    | "macro"
    | "export"
    | "dispatcher"
    | "caller"
    | "registry"
    | "registration"
    | "renderer"
    | "method"
    | "tool-key";
  readonly subject: string;
  /** For an export: the path of the file that has it. */
  readonly module?: string;
  readonly turn?: number;
}

/** What a reader may ask about the project: a name as it is written, or a search. */
export type Question = string | Search;

export function keyOfQuestion(question: Question): string {
  if (typeof question === "string") return question;
  const { kind, subject, module = "", turn = 0 } = question;
  return `${kind} ${turn} ${subject} ${module}`;
}

/** How one language answers questions. */
export interface Resolver<File, Answer> {
  readonly fileAt: (path: string) => File | undefined;
  readonly resolveName: (name: string, offset: number, from: File) => Answer | undefined;
  readonly search: (search: Search, from: File) => readonly Answer[];
}

/** Answers a question that is asked at an offset of a file, as the files stand now. */
export type Find<Answer> = (path: string, offset: number, question: Question) => Answer | undefined;

/** Serves one reading, and makes each search once. */
export function finderOf<File, Answer>(resolver: Resolver<File, Answer>): Find<Answer> {
  const searches = new Map<File, Map<string, readonly Answer[]>>();
  return (path, offset, question) => {
    const file = resolver.fileAt(path);
    if (file === undefined) return undefined;
    if (typeof question === "string") return resolver.resolveName(question, offset, file);
    const key = keyOfQuestion({ ...question, turn: 0 });
    const made = remember(searches, file, () => new Map());
    return remember(made, key, () => resolver.search(question, file))[question.turn ?? 0];
  };
}

/** All the answers to a search. Undefined if there are more than `most`. */
export function answersInTurn<Answer>(
  kind: Search["kind"],
  subject: string,
  most: number,
  ask: (search: Search) => Answer | undefined,
): Answer[] | undefined {
  const all: Answer[] = [];
  for (let turn = 0; turn <= most; turn++) {
    const next = ask({ kind, subject, turn });
    if (!next) return all;
    all.push(next);
  }
  return undefined;
}
