import type { Location, Position, TextEdit } from "vscode-languageserver";

/** What the VS Code client and the server say to each other beyond the standard protocol. */

/** Finds a declaration again after edits: the one of this name at the anchor, or else the nearest. */
export interface ToolReference {
  readonly uri: string;
  readonly name: string;
  readonly line: number;
  /** Only where the file has several tools of the name. */
  readonly anchor?: string | undefined;
}

/** What the client does after an edit to a file that the user is not looking at. */
export interface Finish {
  readonly uri: string;
  readonly save: boolean;
  /** With a line, the file is shown. */
  readonly line?: number | undefined;
}

/** An edit to another file, which is worked out only once it is chosen, from that file's text by then. */
export type EditRequest =
  | { readonly uri: string; readonly change: object }
  | { readonly tool: ToolReference; readonly args: string };

export interface ToolItem extends ToolReference {
  readonly location: Location;
  readonly coverage: string;
  readonly validators: readonly string[];
  readonly hasErrors: boolean;
  /** Why its schema cannot be read, or not all of it. */
  readonly unread: string | undefined;
}

export interface ParameterItem {
  readonly name: string;
  readonly location: Location;
  readonly detail: string;
  readonly coverage: string;
  readonly hasGaps: boolean;
}

export interface SampleFile {
  readonly uri: string;
  readonly exists: boolean;
  readonly edits: TextEdit[];
  /** Where the tool's calls, or the new ones, start once the edits are made. */
  readonly line: number;
}

export interface Status {
  /** The setting, and what it comes to for the document's tools. */
  readonly validator: string;
  readonly validators: readonly string[];
  readonly targets: readonly string[] | null;
  readonly knownTargets: readonly { readonly name: string; readonly title: string }[];
  /** Whether the document has tools or samples, so that the validator matters to it. */
  readonly relevant: boolean;
  /** Why the document's `slotlint.json` or baseline is not applied. */
  readonly problem: { readonly message: string; readonly location: Location } | undefined;
}

export interface Requests {
  /** The tools at a position, or else of a document, or else of the workspace. */
  "slotlint/tools": [{ uri?: string; position?: Position }, ToolItem[]];
  "slotlint/parameters": [ToolReference, ParameterItem[]];
  "slotlint/publishedSchema": [ToolReference, string];
  /** The tools that a text of calls names. `trouble` is about the part of it that cannot be used. */
  "slotlint/toolsCalled": [
    { uri: string; text: string },
    { tools: ToolItem[]; hasCalls: boolean; trouble: string | undefined },
  ];
  "slotlint/sampleFile": [{ tool: ToolReference; calls?: string | undefined }, SampleFile];
  /** Takes a JSON file for one tool's schema from now on. Gives that tool, if it is one. */
  "slotlint/checkAsSchema": [{ uri: string }, ToolItem[]];
  "slotlint/status": [{ uri: string }, Status];
}

/** Sent, not more often than is useful, when tools or the configuration have changed. */
export const CHANGED = "slotlint/changed";

/** The server asks this of the client, with a `Finish`. */
export const FINISH_EDIT = "slotlint/finishEdit";

export const COMMANDS = {
  validate: "slotlint.validateSampleArgs",
  validateClipboard: "slotlint.validateClipboard",
  showSchema: "slotlint.showPublishedSchema",
  checkAsSchema: "slotlint.checkAsSchema",
  checkServer: "slotlint.checkServer",
  selectValidator: "slotlint.selectValidator",
  selectTargets: "slotlint.selectTargets",
  /** The server's own, which takes an `EditRequest`. */
  editElsewhere: "slotlint.editElsewhere",
} as const;
