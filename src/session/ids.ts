// Names for displays and comms.

/** 32 random hexadecimal digits. The global `crypto` loads on first use, and so costs start-up nothing. */
export function newId(): string {
  return crypto.randomUUID().replaceAll("-", "");
}
