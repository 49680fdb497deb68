// What the panel and the stepper share: asking the kernel, and showing the HTML that it sends.

const GONE = "The kernel has stopped. Run this cell again.";
const NO_ANSWER = "The kernel has not answered. If it was restarted, run this cell again.";
const FAILED = "Something went wrong in the kernel. The log console (View menu) has the error.";
const WATCH_MS = 500;

/** One view's line to the kernel. Its caller waits for each reply, so no queue builds up. */
class Connection {
  constructor(model, signal, onGone) {
    Object.assign(this, { model, onGone, view: Math.random(), ticket: null, isGone: false });
    const kernel = (this.kernel = model.widget_manager?.kernel);
    const receive = (reply) => {
      if (reply.ticket === this.ticket) (reply.checking ? this.onChecking : this.settle)(reply);
    };
    const watch = () => this.setGone(this.hasEnded());
    const noteRestart = (_, status) => (this.hasRestarted ||= /restarting|dead/.test(status));
    const timer = kernel && setInterval(watch, WATCH_MS);
    model.on("msg:custom", receive);
    kernel?.statusChanged.connect(noteRestart);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      model.off("msg:custom", receive);
      kernel?.statusChanged.disconnect(noteRestart);
      this.drop();
    });
  }

  hasEnded() {
    const { kernel, hasRestarted } = this;
    return Boolean(kernel && (hasRestarted || kernel.isDisposed || kernel.connectionStatus !== "connected"));
  }

  /** A connection that drops may come back, but the reply that was due is lost. */
  setGone(isGone) {
    if (isGone === this.isGone) return;
    this.isGone = isGone;
    this.drop();
    this.onGone(isGone);
  }

  /** The reply, or null if the request is dropped. */
  async ask(request, onChecking) {
    if (this.isGone) return null;
    Object.assign(this, { onChecking, ticket: Math.random() });
    const reply = new Promise((resolve) => (this.settle = resolve));
    this.tell({ ...request, ticket: this.ticket });
    return reply;
  }

  tell(message) {
    if (!this.hasEnded()) this.model.send({ ...message, view: this.view });
  }

  /** Stop waiting for the reply that is due. */
  drop() {
    this.settle?.(null);
  }
}

/** The places that Python's templates fill. */
class Parts {
  constructor() {
    this.places = {};
    this.shown = {};
  }

  place(name, attributes = {}) {
    return (this.places[name] = make("div", { class: `gw-part gw-${name}-part`, ...attributes }));
  }

  show(parts) {
    for (const [name, html] of Object.entries(parts)) {
      if (this.shown[name] !== html) this.redraw(this.places[name], html);
    }
    this.shown = parts;
  }

  /** What was unfolded stays so, and what had the focus keeps it. */
  redraw(place, html) {
    const byId = () => new Map([...place.querySelectorAll("[data-id]")].map((each) => [each.dataset.id, each]));
    const before = byId();
    const focused = place.contains(document.activeElement) && document.activeElement;
    place.innerHTML = html;
    const after = byId();
    for (const [id, element] of after) {
      if (element.matches("details") && before.has(id)) element.open = before.get(id).open;
    }
    if (!focused) return;
    const twin = after.get(focused.closest("[data-id]")?.dataset.id);
    (twin?.querySelector("summary") ?? twin ?? place.closest(".gl-widget")).focus({ preventScroll: true });
  }
}

/** The outermost element. MathJax must leave the dollar signs in a learner's text alone. */
function page(kind, onKey, ...children) {
  return shell(`gw-page ${kind} tex2jax_ignore mathjax_ignore`, onKey, ...children);
}
