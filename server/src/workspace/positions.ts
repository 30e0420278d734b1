import { TextDocument, type Position } from "vscode-languageserver-textdocument";
import { remember } from "../model/collections";
import type { Location } from "../model/span";

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** Turns offsets into lines and characters, from 0. It is made for one reply and then dropped. */
export class Positions {
  private readonly documents = new Map<string, TextDocument>();

  constructor(
    private readonly textOf: (file: string) => string,
    private readonly openDocument: (file: string) => TextDocument | undefined = () => undefined,
  ) {}

  range({ file, start, end }: Location): Range {
    const document = remember(
      this.documents,
      file,
      () => this.openDocument(file) ?? TextDocument.create(file, "", 0, this.textOf(file)),
    );
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }
}
