// What brings the stepper of steps.tsx to life in the browser. It writes only through `textContent`.

import { tint } from "./theme.ts";

export const STEPPER_SCRIPT = `
for (const root of document.querySelectorAll(".pyglass-stepper[data-steps]")) {
  const part = (name) => root.querySelector("[data-part=" + name + "]");
  if (part("slider") === null) continue;
  const steps = JSON.parse(root.dataset.steps);
  const listings = root.querySelectorAll("[data-part=listing]");
  const slider = part("slider");
  let marked;
  const show = (index) => {
    slider.value = index;
    const at = Number(slider.value);
    const step = steps[at];
    listings.forEach((listing, i) => { listing.style.display = i === step.code ? "block" : "none"; });
    if (marked) marked.style.backgroundColor = "";
    marked = listings[step.code].querySelector('[data-offset="' + step.offset + '"]');
    marked.style.backgroundColor = "${tint("amber", 0.35)}";
    listings[step.code].scrollTop = marked.offsetTop - 140;
    for (const name of ["stack", "variables", "frames"]) {
      part(name).replaceChildren(...step[name].map((text) => {
        const item = root.querySelector("[data-model=" + name + "]").cloneNode();
        item.removeAttribute("data-model");
        item.style.display = "block";
        item.textContent = text;
        return item;
      }));
    }
    part("output").textContent = steps.slice(0, at + 1).map((each) => each.output).join("");
    part("status").textContent = (at + 1) + " of " + steps.length + (step.note ? ": " + step.note : "");
  };
  slider.oninput = () => show(slider.value);
  part("back").onclick = () => show(Number(slider.value) - 1);
  part("forward").onclick = () => show(Number(slider.value) + 1);
  root.removeAttribute("data-steps");
  root.style.display = "block";
  root.nextElementSibling.open = false;
  show(0);
}`;
