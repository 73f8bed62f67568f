"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  if (!byId("timeline")) return;

  const entries = [...byId("timeline").querySelectorAll("button")];
  const rows = [...byId("rows").content.children];
  const last = entries.length - 1;
  // Playing keeps the recorded pace, within what a person can follow and will sit through.
  const SHORTEST_MS = 400;
  const LONGEST_MS = 2000;
  let current = 0;
  let timer = null;

  function mark(index, on) {
    entries[index].setAttribute("aria-current", on);
    byId("details").children[index].hidden = !on;
    for (const id of ["plain", "raw"]) byId(id).children[index].classList.toggle("current", on);
  }

  // Unlike scrollIntoView, this leaves the page itself where it is.
  function reveal(element, box) {
    const inner = element.getBoundingClientRect();
    const outer = box.getBoundingClientRect();
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      box.scrollTop += inner.top - outer.top - outer.height / 4;
    }
  }

  function show(index) {
    mark(current, false);
    current = Math.max(0, Math.min(last, index));
    mark(current, true);
    const { frame, caption, rows: numbers } = entries[current].dataset;
    byId("screen").className = frame;
    byId("screen").replaceChildren(...numbers.split(" ").map((n) => rows[n].cloneNode(true)));
    byId("caption").textContent = caption;
    byId("position").value = current;
    byId("counter").textContent = `${current + 1} / ${last + 1}`;
    reveal(entries[current], byId("timeline"));
    const transcript = byId(byId("escapes").checked ? "raw" : "plain");
    reveal(transcript.children[current], transcript);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function playFrom(index) {
    show(index);
    if (current === last) return pause();
    const gap = entries[current + 1].dataset.millis - entries[current].dataset.millis;
    const delay = Math.max(SHORTEST_MS, Math.min(LONGEST_MS, gap));
    timer = setTimeout(() => playFrom(current + 1), delay);
    byId("play").textContent = "Pause";
  }

  function toggle() {
    if (timer === null) playFrom(current === last ? 0 : current);
    else pause();
  }

  function go(index) {
    pause();
    show(index);
  }

  const back = () => go(current - 1);
  const forward = () => go(current + 1);
  const keys = new Map([
    ["ArrowLeft", back],
    ["ArrowUp", back],
    ["ArrowRight", forward],
    ["ArrowDown", forward],
    ["Home", () => go(0)],
    ["End", () => go(last)],
    [" ", toggle],
  ]);
  document.addEventListener("keydown", (event) => {
    const ticksBox = event.key === " " && event.target === byId("escapes");
    if (keys.has(event.key) && !ticksBox && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      keys.get(event.key)();
    }
  });
  entries.forEach((entry, index) => entry.addEventListener("click", () => go(index)));
  byId("back").addEventListener("click", back);
  byId("forward").addEventListener("click", forward);
  byId("play").addEventListener("click", toggle);
  byId("position").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("escapes").addEventListener("change", (event) => {
    byId("plain").hidden = event.target.checked;
    byId("raw").hidden = !event.target.checked;
    show(current);
  });

  // A failed run opens where it went wrong.
  const failed = document.querySelector(".verdict.bad");
  show(failed ? entries.findLastIndex((entry) => entry.matches(".failed, .errored")) : 0);
})();
