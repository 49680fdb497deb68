// What opens beside a board: the seat chooser, the record, and the report of a fault.

function labelled(text, field) {
  return make("label", {}, make("span", {}, text), field);
}

function seatsPanel({ choices, chosen, counts, names }, start) {
  const rows = make("div", { class: "gl-fields" });
  const seated = () => [...rows.querySelectorAll("select")].map((menu) => menu.value);
  const fill = (players, count) => {
    const row = (_, seat) =>
      labelled(names[seat], select(choices, players[seat] ?? players.at(-1)));
    rows.replaceChildren(...Array.from({ length: count }, row));
  };
  fill(chosen, chosen.length);
  const count = select(counts, chosen.length, { change: () => fill(seated(), +count.value) });
  return make(
    "div",
    { class: "gl-panel gl-seats", role: "group", "aria-label": "Players" },
    ...(counts.length > 1 ? [make("div", { class: "gl-fields" }, labelled("Seats", count))] : []),
    rows,
    make("div", { class: "gl-row" }, button("Start", () => start(seated()))),
  );
}

class RecordPanel {
  constructor(optionNames, open) {
    const plain = { rows: 3, spellcheck: false };
    this.text = make("textarea", { ...plain, readonly: "", "aria-label": "This game's record" });
    this.copy = button("Copy", () => this.copyText());
    this.pasted = make("textarea", {
      ...plain,
      "aria-label": "A record to view",
      placeholder: "Paste a record here to watch it",
      input: (event) => event.inputType === "insertFromPaste" && view(),
    });
    const options = optionNames.map((name) => [name, make("input", { placeholder: "default" })]);
    const view = () => {
      const given = options.map(([name, field]) => [name, field.value.trim()]);
      this.hear({ share: 0 });
      open(this.pasted.value, Object.fromEntries(given.filter(([, value]) => value)));
    };
    this.reading = make("progress", { hidden: "", "aria-label": "Reading the record" });
    this.problem = make("div", { class: "gl-problem", role: "alert" });
    this.element = make(
      "div",
      { class: "gl-panel gl-record", role: "group", "aria-label": "Record", hidden: "" },
      this.text,
      make("div", { class: "gl-row" }, this.copy),
      this.pasted,
      make("div", { class: "gl-fields" }, ...options.map((option) => labelled(...option))),
      make("div", { class: "gl-row" }, button("View", view), this.reading),
      this.problem,
    );
  }

  show(record) {
    this.element.hidden = !record;
    if (!record) return;
    this.text.value = record.text;
    this.text.placeholder = record.excuse;
    enable(this.copy, record.text !== "");
    setText(this.copy, "Copy");
  }

  /** Python has read a `share` of the pasted text, or has finished and found a `problem` or none. */
  hear({ share, problem = "" }) {
    this.reading.hidden = share === undefined;
    if (share) this.reading.value = share;
    else this.reading.removeAttribute("value");
    setText(this.problem, problem);
  }

  async copyText() {
    this.text.select();
    try {
      await navigator.clipboard.writeText(this.text.value);
      setText(this.copy, "Copied");
    } catch {
      // A page that is not served from this machine or over HTTPS may not use the clipboard.
      setText(this.copy, "Selected: press Ctrl+C");
    }
  }
}

function faultPanel({ headline, details, exhibits }, buttons) {
  return make(
    "div",
    { class: "gl-panel gl-fault", role: "alert" },
    make("strong", {}, `✗ ${headline}`),
    ...details.map((detail) => make("pre", {}, detail)),
    make("div", { class: "gl-exhibits" }, ...exhibits.map(figure)),
    make("div", { class: "gl-row" }, ...buttons),
  );
}

function figure({ caption, svg }) {
  const drawing = make("div");
  drawing.innerHTML = svg;
  return make("figure", {}, make("figcaption", {}, caption), drawing);
}
