// How `%%calls` hears of the functions that a run passes through.
//
// The build starts each function that has a C name, such as `type_call`, with
//
//   if (callProbe.listener !== undefined && callProbe.intercepts()) return callProbe.pass(type_call, [type, args, keywords]);

export interface CallListener {
  /** Notes the call, makes it through `run`, and gives its result. */
  onCall<T>(name: string, args: readonly unknown[], run: () => T): T;
}

class CallProbe {
  listener: CallListener | undefined = undefined;
  private isPassing = false;

  /** False for the one call that `pass` itself is making. */
  intercepts(): boolean {
    const wasPassing = this.isPassing;
    this.isPassing = false;
    return !wasPassing;
  }

  pass<Args extends unknown[], T>(
    target: (...args: Args) => T,
    args: Args,
    name = target.name,
    shown: readonly unknown[] = args,
  ): T {
    return (this.listener as CallListener).onCall(name, shown, () => {
      this.isPassing = true;
      return target(...args);
    });
  }
}

export const callProbe = new CallProbe();
