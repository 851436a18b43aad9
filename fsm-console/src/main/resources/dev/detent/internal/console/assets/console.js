// The behavior that all pages share: the theme, times in the reader's zone, refreshing, and keys.
"use strict";

(() => {
  const root = document.documentElement;
  if (localStorage.detentTheme) {
    root.dataset.theme = localStorage.detentTheme;
  }

  function switchTheme() {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark;
    localStorage.detentTheme = root.dataset.theme = isDark ? "light" : "dark";
  }

  const CLOCK = new Intl.DateTimeFormat(undefined, {dateStyle: "medium", timeStyle: "medium"});
  const CLOCK_WITH_ZONE = new Intl.DateTimeFormat(undefined, {dateStyle: "full", timeStyle: "long"});
  const UNITS = [["d", 86400], ["h", 3600], ["min", 60]];

  // A unit is used from two of it, so that 47 hours do not read as one day.
  function lengthOf(seconds) {
    const [unit, size] = UNITS.find(([, own]) => seconds >= 2 * own) ?? ["s", 1];
    return `${Math.floor(seconds / size)} ${unit}`;
  }

  function showTimes() {
    for (const element of document.querySelectorAll("time[data-shape]")) {
      const time = new Date(element.dateTime);
      const age = (Date.now() - time) / 1000;
      const text = {
        clock: () => CLOCK.format(time),
        age: () => lengthOf(Math.max(0, age)),
        relative: () => (age < 0 ? `in ${lengthOf(-age)}` : `${lengthOf(age)} ago`),
      }[element.dataset.shape]();
      if (element.textContent !== text) {
        element.textContent = text;
        element.title = CLOCK_WITH_ZONE.format(time);
      }
    }
    document.dispatchEvent(new Event("detent:times"));
  }

  function prepare() {
    showTimes();
    for (const input of document.querySelectorAll("[data-remembered]")) {
      input.value ||= localStorage.detentActor ?? "";
    }
    document.dispatchEvent(new Event("detent:page"));
  }

  function sayOffline(text) {
    const banner = document.getElementById("offline");
    banner.hidden = !text;
    banner.textContent = text ? `${text} This page may be out of date.` : "";
  }

  // A refresh replaces the whole content, so the focused control, and those with typed text, are found again.
  const CONTROLS = "main :is(a, button, input, select, textarea, [tabindex])";
  const identityOf = (control) =>
    control.id || control.getAttribute("href") || `${control.closest("form")?.ariaLabel} ${control.name}`;
  const textFields = () => [...document.querySelectorAll("main :is(input:not([type]), select, textarea)")];
  const isRefresh = (event) => event.detail.requestConfig.elt.tagName === "MAIN";
  let focused = null;
  let typed = new Map();
  let latestRefresh = null;

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (isRefresh(event) && document.hidden) {
      event.preventDefault();
    }
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const {xhr, target} = event.detail;
    const hasFailed = xhr.status >= 500 || xhr.status === 403 || !xhr.responseText.includes('<main id="main" tabindex');
    if (isRefresh(event)) {
      const showsError = target.querySelector("[data-error]") !== null;
      const failure = xhr.status < 500 ? "You are no longer let in. Reload the page to sign in again."
        : xhr.status === 503 ? "The database is not answering." : "The console is not answering.";
      sayOffline(xhr.status !== 204 && hasFailed && !showsError ? failure : "");
      const isInUse = !getSelection().isCollapsed || target.matches(":active");
      event.detail.shouldSwap = !hasFailed && !isInUse && target.isConnected && xhr.responseText !== latestRefresh;
    } else {
      event.detail.shouldSwap = xhr.responseText.includes('<main id="main" tabindex');
      sayOffline(event.detail.shouldSwap ? "" : `The console has answered with the status ${xhr.status}.`);
    }
    event.detail.isError = false;
    if (event.detail.shouldSwap) {
      latestRefresh = xhr.responseText;
      focused = document.activeElement.matches(CONTROLS) ? identityOf(document.activeElement) : null;
      const edited = isRefresh(event) ? textFields().filter((field) => field.value !== field.defaultValue) : [];
      typed = new Map(edited.map((field) => [identityOf(field), field.value]));
    }
  });

  document.addEventListener("htmx:afterSwap", (event) => {
    prepare();
    textFields().forEach((field) => (field.value = typed.get(identityOf(field)) ?? field.value));
    if (focused !== null) {
      const again = [...document.querySelectorAll(CONTROLS)].find(
        (control) => control.type !== "hidden" && identityOf(control) === focused,
      );
      (again ?? document.querySelector(".inputs :is(button, input:not([type=hidden]))"))?.focus({preventScroll: true});
    }
    if (!isRefresh(event)) {
      document.querySelector("main [role=alert]")?.scrollIntoView({block: "nearest"});
    }
  });

  document.addEventListener("htmx:sendError", () => sayOffline("The console is not answering."));
  document.addEventListener("htmx:timeout", () => sayOffline("No answer has come for 20 seconds."));

  // A double click must not take an action twice. A form that htmx sends has its default prevented.
  let isSubmitting = false;
  document.addEventListener("submit", (event) => {
    if (isSubmitting) {
      event.preventDefault();
    }
    isSubmitting ||= !event.defaultPrevented && event.target.matches("[data-once]");
  });
  addEventListener("pageshow", () => {
    isSubmitting = false;
    // The history's entry becomes a plain address, so that neither a reload nor the back button posts the form again.
    if (document.body.hasAttribute("data-posted")) {
      history.replaceState(null, "", location.href);
    }
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("#theme")) {
      switchTheme();
    }
  });

  document.addEventListener("input", ({target}) => {
    if (target.matches("[data-remembered]")) {
      localStorage.detentActor = target.value;
    } else if (target.matches("[data-changeable] > *")) {
      target.parentElement.querySelector("[name=change]").checked = true;
    }
  });

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, select, textarea, pre");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const link = [...document.querySelectorAll("a[aria-keyshortcuts]")].find((own) => own.ariaKeyShortcuts === event.key);
    if (link) {
      event.preventDefault();
      link.click();
    }
  });

  document.addEventListener("DOMContentLoaded", prepare);
  setInterval(showTimes, 5000);
})();
