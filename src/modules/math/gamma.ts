// The gamma function by Lanczos' approximation, with the parameters that CPython uses (N = 13).

import { exp, log, pow } from "../../types/float/exponential.ts";
import { cos, sin } from "../../types/float/trigonometry.ts";

const LANCZOS_G = 6.02468004077673;
const LOG_PI = 1.1447298858494002;

/** The Lanczos sum as a ratio of polynomials, lowest power first. */
const NUMERATOR = [
  23531376880.41076, 42919803642.6491, 35711959237.35567, 17921034426.03721, 6039542586.352028,
  1439720407.3117216, 248874557.86205417, 31426415.585400194, 2876370.6289353725, 186056.26539522348,
  8071.672002365816, 210.82427775157936, 2.5066282746310002,
];
const DENOMINATOR = [
  0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535, 2637558, 357423, 32670, 1925, 66, 1,
];

/** Every factorial up to this one is exactly a double. */
const LAST_EXACT_FACTORIAL = 22;

function lanczosSum(x: number): number {
  let above = 0;
  let below = 0;
  // Horner's rule in 1/x keeps large arguments from overflowing.
  for (let low = 0, high = NUMERATOR.length - 1; high >= 0; low++, high--) {
    above = x < 5 ? above * x + NUMERATOR[high] : above / x + NUMERATOR[low];
    below = x < 5 ? below * x + DENOMINATOR[high] : below / x + DENOMINATOR[low];
  }
  return above / below;
}

/** sin(pi x) for x > 0, accurate near the integers. */
function sinPi(x: number): number {
  const turn = x % 2;
  const quarter = Math.round(2 * turn);
  const angle = Math.PI * (turn - quarter / 2);
  const value = quarter % 2 === 0 ? sin(angle) : cos(angle);
  return quarter === 2 || quarter === 3 ? -value : value;
}

/** NaN at the poles. */
export function gamma(x: number): number {
  if (!Number.isFinite(x)) return x < 0 ? Number.NaN : x;
  if (Number.isInteger(x) && x <= LAST_EXACT_FACTORIAL + 1) {
    let factorial = x > 0 ? 1 : Number.NaN;
    for (let factor = 2; factor < x; factor++) factorial *= factor;
    return factorial;
  }
  const size = Math.abs(x);
  if (size < 1e-20) return 1 / x;
  if (size > 200) return x > 0 ? Infinity : -0 / sinPi(size);
  const offset = LANCZOS_G - 0.5;
  const shifted = size + offset;
  // The power below magnifies the rounding of `shifted`, so that is measured and put back.
  const lost = size > offset ? shifted - size - offset : shifted - offset - size;
  const correction = (lost * LANCZOS_G) / shifted;
  // For a large argument the power alone would overflow, so it is applied as two square roots.
  const factor = size < 140 ? pow(shifted, size - 0.5) : pow(shifted, size / 2 - 0.25);
  const again = size < 140 ? 1 : factor;
  if (x > 0) {
    const scaled = lanczosSum(size) / exp(shifted);
    return (scaled + correction * scaled) * factor * again;
  }
  const reflected = ((-Math.PI / sinPi(size) / size) * exp(shifted)) / lanczosSum(size);
  return (reflected - correction * reflected) / factor / again;
}

/** ln |gamma(x)|, and NaN at the poles. */
export function logGamma(x: number): number {
  const size = Math.abs(x);
  if (!Number.isFinite(x)) return size;
  if (Number.isInteger(x) && x <= 2) return x > 0 ? 0 : Number.NaN;
  if (size < 1e-20) return -log(size);
  const positive = log(lanczosSum(size)) - LANCZOS_G + (size - 0.5) * (log(size + LANCZOS_G - 0.5) - 1);
  return x > 0 ? positive : LOG_PI - log(Math.abs(sinPi(size))) - log(size) - positive;
}
