// Marks the states of the page's diagram, and lets the reader pan and zoom it.
"use strict";

(() => {
  const MARGIN = 16;
  const ZOOM_STEP = 1.3;
  const MAX_SCALE = 4;
  const MAX_FITTED_SCALE = 1.15;
  const MIN_LEGIBLE_SCALE = 0.55;
  const PAN_PIXELS = 60;
  const DRAG_PIXELS = 4;
  const CAPTION_HEIGHT = 64;
  const MIN_HEIGHT = 180;

  // The view that the reader has chosen outlasts a refresh, which replaces the diagram's elements.
  let chosen = null;
  let drawnWorkflow = null;
  let diagram = null;

  function element(name, attributes, parent) {
    const created = document.createElementNS("http://www.w3.org/2000/svg", name);
    Object.entries(attributes).forEach(([key, value]) => created.setAttribute(key, value));
    return parent.appendChild(created);
  }

  const nodeAt = (index) => diagram.svg.querySelector(`[data-state="${Number(index)}"]`);

  function markStates(figure) {
    for (const mark of ["visited", "active"]) {
      for (const index of figure.dataset[mark]?.match(/\S+/g) ?? []) {
        nodeAt(index)?.classList.add(mark);
      }
    }
  }

  // The table of states has the figures, and is also the way to the instances by keyboard.
  function showCounts() {
    diagram?.svg.querySelectorAll(".count").forEach((badge) => badge.remove());
    for (const row of diagram ? document.querySelectorAll("[data-occupied]") : []) {
      const node = nodeAt(row.dataset.occupied);
      if (node) {
        const age = row.querySelector("time")?.textContent;
        const badge = element("g", {class: age ? "count occupied" : "count occupied ended"}, diagram.svg);
        badge.dataset.href = node.dataset.href = row.querySelector("a").getAttribute("href");
        node.classList.add("occupied");
        drawBadge(badge, node.firstElementChild.getBBox(), row.querySelector("[data-count]").textContent, age);
      }
    }
  }

  function drawBadge(badge, state, count, age) {
    const pill = element("rect", {y: state.y - 11, height: 19, rx: 9.5}, badge);
    const text = element("text", {y: state.y + 2.5}, badge);
    text.textContent = age ? `${count} · ${age}` : count;
    const width = text.getComputedTextLength() + 14;
    const x = state.x + state.width + 10 - width;
    pill.setAttribute("x", x);
    pill.setAttribute("width", width);
    text.setAttribute("x", x + width / 2);
  }

  // Returns the height that the canvas may have. A diagram near the top of the page ends within the window.
  function room() {
    const below = innerHeight - (diagram.canvas.getBoundingClientRect().top + scrollY) - CAPTION_HEIGHT;
    return below > innerHeight / 2 ? below : 0.75 * innerHeight;
  }

  // A view is the point of the diagram that is in the middle of the canvas, and the pixels for each of its units.
  function fitted() {
    const {width, height, canvas} = diagram;
    const scale = Math.min(
      MAX_FITTED_SCALE,
      canvas.clientWidth / (width + 2 * MARGIN),
      room() / (height + 2 * MARGIN),
    );
    return {x: width / 2, y: height / 2, scale};
  }

  // A diagram that would be too small to read when it fits is at first shown in part, around its active state.
  function current() {
    const fit = fitted();
    const active = diagram.svg.querySelector(".active")?.getBBox();
    if (chosen || !active || fit.scale >= MIN_LEGIBLE_SCALE) {
      return chosen ?? fit;
    }
    const within = (middle, size, pixels) => {
      const half = Math.min(size / 2, pixels / MIN_LEGIBLE_SCALE / 2 - MARGIN);
      return Math.min(Math.max(middle, half), size - half);
    };
    return {
      x: within(active.x + active.width / 2, diagram.width, diagram.canvas.clientWidth),
      y: within(active.y + active.height / 2, diagram.height, room()),
      scale: MIN_LEGIBLE_SCALE,
    };
  }

  function show() {
    const {svg, canvas, height} = diagram;
    const {x, y, scale} = current();
    svg.style.height = `${Math.max(MIN_HEIGHT, Math.min(room(), (height + 2 * MARGIN) * scale))}px`;
    const [across, down] = [canvas.clientWidth / scale, canvas.clientHeight / scale];
    svg.setAttribute("viewBox", `${x - across / 2} ${y - down / 2} ${across} ${down}`);
    canvas.classList.toggle("zoomed", chosen !== null && scale > fitted().scale);
  }

  function choose({x, y, scale}) {
    chosen = {x: Math.min(Math.max(x, 0), diagram.width), y: Math.min(Math.max(y, 0), diagram.height), scale};
    show();
  }

  function pan(right, down) {
    const {x, y, scale} = current();
    choose({x: x + right / scale, y: y + down / scale, scale});
  }

  // The point at this distance from the middle of the canvas stays where it is.
  function zoom(factor, right = 0, down = 0) {
    const {x, y, scale} = current();
    const next = Math.min(MAX_SCALE, Math.max(fitted().scale / 2, scale * factor));
    choose({x: x + right / scale - right / next, y: y + down / scale - down / next, scale: next});
  }

  const COMMANDS = new Map([
    ["+", () => zoom(ZOOM_STEP)],
    ["=", () => zoom(ZOOM_STEP)],
    ["-", () => zoom(1 / ZOOM_STEP)],
    ["0", () => choose(fitted())],
    ["ArrowLeft", () => pan(-PAN_PIXELS, 0)],
    ["ArrowRight", () => pan(PAN_PIXELS, 0)],
    ["ArrowUp", () => pan(0, -PAN_PIXELS)],
    ["ArrowDown", () => pan(0, PAN_PIXELS)],
  ]);

  function followPointer(down) {
    let last = down;
    let isDrag = false;
    const stop = new AbortController();
    addEventListener("pointermove", (move) => {
      isDrag ||= Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) > DRAG_PIXELS;
      if (isDrag && move.pointerId === down.pointerId) {
        pan(last.clientX - move.clientX, last.clientY - move.clientY);
        last = move;
      }
    }, {signal: stop.signal});
    addEventListener("pointercancel", () => stop.abort(), {signal: stop.signal});
    addEventListener("pointerup", () => {
      stop.abort();
      const href = down.target.closest("[data-href]")?.dataset.href;
      if (href && !isDrag) {
        location.assign(href);
      }
    }, {signal: stop.signal});
  }

  function listenTo(figure, canvas) {
    figure.addEventListener("click", ({target}) => COMMANDS.get(target.dataset.zoom)?.());
    canvas.addEventListener("pointerdown", (event) => event.button === 0 && followPointer(event));
    canvas.addEventListener("keydown", (event) => {
      if (COMMANDS.has(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        COMMANDS.get(event.key)();
      }
    });
    // A plain turn of the wheel scrolls the page. A pinch on a touchpad arrives with the control key.
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        const box = canvas.getBoundingClientRect();
        const [right, down] = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
        zoom(Math.exp(-event.deltaY / 300), right, down);
      }
    }, {passive: false});
  }

  function prepare() {
    const figure = document.querySelector(".diagram");
    if (!figure) {
      diagram = null;
      return;
    }
    const canvas = figure.querySelector(".canvas");
    if (canvas === diagram?.canvas) {
      return;
    }
    const svg = canvas.querySelector("svg");
    diagram = {canvas, svg, width: svg.width.baseVal.value, height: svg.height.baseVal.value};
    chosen = figure.dataset.workflow === drawnWorkflow ? chosen : null;
    drawnWorkflow = figure.dataset.workflow;
    markStates(figure);
    showCounts();
    listenTo(figure, canvas);
    show();
  }

  document.addEventListener("detent:page", prepare);
  document.addEventListener("detent:times", () => diagram?.svg.isConnected && showCounts());
  addEventListener("resize", () => diagram && show());
})();
