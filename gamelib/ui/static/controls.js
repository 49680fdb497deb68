// A game's own controls: each is a button, and may be some keys and a swipe too.

const SWIPE_PIXELS = 24;

class Controls {
  constructor(stage, send, picks) {
    Object.assign(this, { stage, send, picks, all: [], active: false });
    this.element = make("div", { class: "gl-row gl-controls" });
    stage.element.addEventListener("pointerdown", (event) => this.followSwipe(event));
  }

  get claimsArrows() {
    return this.all.some((control) => control.keys.some((key) => key in HEADINGS));
  }

  show(controls, active) {
    this.active = active;
    if (JSON.stringify(controls) !== JSON.stringify(this.all)) {
      this.all = controls;
      this.element.replaceChildren(...controls.map((control) => this.button(control)));
      this.stage.element.classList.toggle("gl-swipes", controls.some((each) => each.swipe));
    }
    this.refresh();
  }

  refresh() {
    this.all.forEach((control, at) => enable(this.element.children[at], this.allows(control)));
  }

  allows(control) {
    return this.active && (!control.takes_picks || this.picks().length > 0);
  }

  button(control) {
    const keys = control.keys.map((key) => (key === " " ? "Space" : key));
    const hints = { title: `Key: ${keys.join(" or ")}`, "aria-keyshortcuts": keys.join(" ") };
    return button(control.label, () => this.use(control), keys.length ? hints : {});
  }

  use(control) {
    if (!this.allows(control)) return;
    this.send([control.command, ...(control.takes_picks ? this.picks() : [])].join(" ").trim());
  }

  /** Use the control that has this key, whatever Caps Lock says, and say whether one has. */
  press(key) {
    const having = (wanted) => this.all.find((control) => control.keys.includes(wanted));
    const control = having(key) ?? having(key.toLowerCase());
    if (control) this.use(control);
    return Boolean(control);
  }

  followSwipe(start) {
    const finished = new AbortController();
    const finish = (end) => {
      finished.abort();
      const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (end.type === "pointercancel" || Math.hypot(across, down) < SWIPE_PIXELS) return;
      const [sideways, upright] = [across < 0 ? "left" : "right", down < 0 ? "up" : "down"];
      const way = Math.abs(across) > Math.abs(down) ? sideways : upright;
      const control = this.all.find((each) => each.swipe === way);
      if (control) this.use(control);
    };
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, finish, { signal: finished.signal });
    }
  }
}
