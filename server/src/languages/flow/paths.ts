import { NOTHING, UNMARKED, type Cell, type Held, type Reference } from "./held";
import { join, widened } from "./join";

/** A place where paths come together: the end of a branch, a loop or a function. */
export interface Meeting {
  /** How long the trail was when it was opened. */
  readonly start: number;
  readonly time: number;
  readonly arrivals: Arrival[];
}

interface Arrival {
  readonly writes: ReadonlyMap<Cell, Held>;
  readonly value: Held;
  readonly time: number;
}

interface Write {
  readonly cell: Cell;
  readonly before: Held;
}

const NO_WRITES: ReadonlyMap<Cell, Held> = new Map();

/**
 * The state of a run that takes several paths. One path runs at a time. Its writes are kept on a trail,
 * so that they can be undone for the next path, and joined where the paths meet.
 */
export class Paths {
  /** The present path has gone to a meeting, so nothing more runs on it. */
  isOver = false;
  /** The arguments that the running statement has depended on so far. */
  touched = 0;
  private readonly trail: Write[] = [];
  private time = 0;

  /** `onJoin` is told of the values that turn out to be alternatives. */
  constructor(private readonly onJoin: (values: readonly Held[]) => void) {}

  cell(value: Held): Cell {
    return { value, born: this.time++, sways: this.touched };
  }

  reference(value: Held): Reference {
    return { kind: "reference", cell: this.cell(value), marks: UNMARKED };
  }

  write(cell: Cell, value: Held): void {
    if (this.isOver) return;
    this.trail.push({ cell, before: cell.value });
    cell.value = value;
  }

  open(): Meeting {
    return { start: this.trail.length, time: this.time, arrivals: [] };
  }

  /** The present path may go to a meeting, and may go on. */
  mayArrive({ start, arrivals }: Meeting, value: Held = NOTHING): void {
    if (this.isOver) return;
    let writes: Map<Cell, Held> | undefined;
    for (let index = start; index < this.trail.length; index++) {
      const cell = this.trail[index]?.cell;
      if (cell) (writes ??= new Map()).set(cell, cell.value);
    }
    arrivals.push({ writes: writes ?? NO_WRITES, value, time: this.time++ });
  }

  arrive(meeting: Meeting, value?: Held): void {
    this.mayArrive(meeting, value);
    this.isOver = true;
  }

  /** Goes back to the state in which a meeting was opened. */
  rewind({ start }: Meeting): void {
    if (this.trail.length > start)
      for (const { cell, before } of this.trail.splice(start).reverse()) cell.value = before;
    this.isOver = false;
  }

  /** Goes on from a meeting, with all that its paths may have done. Gives their value. */
  close(meeting: Meeting): Held {
    const { arrivals } = meeting;
    this.rewind(meeting);
    if (arrivals.some(({ writes }) => writes.size > 0)) this.joinWrites(arrivals);
    this.isOver = arrivals.length === 0;
    return this.joined(arrivals.map(({ value }) => value));
  }

  private joinWrites(arrivals: readonly Arrival[]): void {
    const cells = new Set<Cell>();
    for (const { writes } of arrivals) for (const cell of writes.keys()) cells.add(cell);
    for (const cell of cells) {
      const later = arrivals.filter(({ time }) => time > cell.born);
      this.write(cell, this.joined(later.map(({ writes }) => writes.get(cell) ?? cell.value)));
    }
  }

  /** The cells that have been written since a meeting was opened. */
  writtenSince({ start }: Meeting): Cell[] {
    return this.trail.slice(start).map(({ cell }) => cell);
  }

  /** Forgets how often the cells that changed since a meeting was opened have done so. Gives whether any held a plain value. */
  widen({ start }: Meeting): boolean {
    const changed = [
      ...new Map(
        this.trail
          .slice(start)
          .reverse()
          .map(({ cell, before }) => [cell, before]),
      ),
    ];
    for (const [cell, before] of changed) this.write(cell, widened(before, cell.value));
    return changed.some(([, before]) => before.kind !== "list" && before.kind !== "struct");
  }

  private joined(values: readonly Held[]): Held {
    if (values.length > 1) this.onJoin(values);
    return join(values);
  }
}
