/** Makes each call wait until the one before it has ended, so that it sees what that one did. */
export function oneAtATime<Args extends unknown[], R>(
  work: (...args: Args) => Promise<R>,
): (...args: Args) => Promise<R> {
  let last: Promise<unknown> = Promise.resolve();
  return (...args) => {
    const next = (): Promise<R> => work(...args);
    const result = last.then(next, next);
    last = result;
    return result;
  };
}
