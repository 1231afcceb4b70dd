// What Python needs from the main thread, since Node lets no worker do it.

export interface ChildRequest {
  file: string;
  args: string[];
  cwd?: string;
  env: NodeJS.ProcessEnv;
  /** For each of the child's descriptors, the one of this process that it gets. */
  stdio: (number | "ignore")[];
  detached?: boolean;
  uid?: number;
  gid?: number;
}

/** A call that fails throws Node's error, with its `code`. */
export interface Host {
  chdir(path: string): void;
  /** Sets the mask and gives the previous one. */
  umask(mask: number): number;
  /** Chooses between reporting a signal in `thread.signals` and leaving it its default action. */
  catchSignal(signal: number, caught: boolean): void;
  /** Reports SIGALRM after `delay` seconds and then every `interval`. Zero turns either off. */
  setAlarm(delay: number, interval: number): void;
  /** Starts a program and gives its process id. */
  spawn(request: ChildRequest): number;
  /** The wait status of a child that has ended, which is then forgotten. */
  reap(pid: number): number | undefined;
  terminalSize(fd: number): [columns: number, lines: number];
  /** Ends the process at once. */
  exit(status: number): void;
}

export const host = {} as Host;
