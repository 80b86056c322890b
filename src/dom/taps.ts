/** In CSS pixels and milliseconds: a browser may send no click for a finger that slides further or stays longer. */
const TAP_SLOP = 8;
const TAP_DURATION = 450;
/** How long to wait for the browser's click. Some hold it back for 350 ms, in case of a double tap. */
const CLICK_TIMEOUT = 400;

/**
 * Times the clicks of fingers and pens. After a tap, a browser sends `mousedown`, which moves the focus, and `click`, to
 * whatever is under the finger by then. So the scene's click waits for the browser's, as a DOM button's does. A release
 * that the browser may not count as a tap, such as a second finger's, clicks at once, and the browser's is cancelled.
 */
export class Taps {
  /** The press that may still become a tap. */
  private press: PointerEvent | null = null;
  private touchStart: Event | null = null;
  private waiting: (() => void) | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private clickedEarly = false;

  /** Call with each pointer event, before the scene gets it. */
  note(event: PointerEvent): void {
    const { press } = this;
    if (event.type === 'click') this.flush();
    else if (event.type === 'pointerdown') {
      this.flush();
      this.press = event.isPrimary ? event : null;
      this.touchStart = null;
      this.clickedEarly = false;
    } else if (press && press.pointerId === event.pointerId) {
      const slide = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (slide > TAP_SLOP || event.timeStamp - press.timeStamp > TAP_DURATION) this.press = null;
    }
  }

  /** Runs the click of a release, now or when the browser's comes. */
  schedule(release: PointerEvent, click: () => void): void {
    if (!release.isTrusted || release.pointerType === 'mouse') return click();
    this.clickedEarly = !this.press || this.touchStart?.defaultPrevented === true;
    if (this.clickedEarly) return click();
    this.waiting = click;
    this.timer = setTimeout(this.flush, CLICK_TIMEOUT);
  }

  readonly onTouchStart = (event: Event): void => {
    this.touchStart = event;
  };

  readonly onTouchEnd = (event: Event): void => {
    if (this.clickedEarly && event.cancelable) event.preventDefault();
    // If the page cancels it, no click will come.
    else if (this.waiting) setTimeout(() => event.defaultPrevented && this.flush());
  };

  cancel(): void {
    clearTimeout(this.timer);
    this.waiting = null;
  }

  private readonly flush = (): void => {
    const { waiting } = this;
    this.cancel();
    waiting?.();
  };
}
