// The visual language of the views.
//
// An untrusted notebook keeps only inline styles with literal colours, and nothing tells a view which theme
// it is in. So text inherits its colour, and colour comes as translucent fills and as mid-tone lines,
// which read on white and on black alike.

const HUES = {
  blue: [59, 130, 246],
  green: [34, 166, 110],
  amber: [222, 148, 16],
  rose: [232, 84, 112],
  violet: [150, 108, 240],
  teal: [20, 166, 184],
  grey: [128, 134, 146],
} as const;

/** Blue reads or refers, green binds, amber computes, rose calls or fails, violet steers, teal is literal. */
export type Tone = keyof typeof HUES;

export function tint(tone: Tone, opacity: number): string {
  return `rgba(${HUES[tone].join(",")},${opacity})`;
}

/** For lines and arrows. */
export function stroke(tone: Tone): string {
  return `#${HUES[tone].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** An opaque fill for pictures, which cannot inherit a colour and so carry their own dark `INK`. */
export function paper(tone: Tone): string {
  return `#${HUES[tone].map((channel) => Math.round(255 - (255 - channel) * 0.16).toString(16)).join("")}`;
}

export const INK = "#1f2430";
export const RULE = `1px solid ${tint("grey", 0.28)}`;
export const MONOSPACE = '"Menlo","Consolas","DejaVu Sans Mono",monospace';
export const CODE_FONT = `font-family:${MONOSPACE};font-size:12px`;

/** The height of one line of code, in pixels. Pictures beside a listing rely on it. */
export const ROW_HEIGHT = 20;
