/**
 * Draws frames for as long as the editor asks for them, and none when it is idle.
 *
 * The editor does slow work on the page's one thread, and cannot show its progress meanwhile. So each frame restarts
 * an animation that shows a notice after a delay. The browser runs that on another thread, so the notice appears
 * just when a frame takes too long.
 */
export class Frames {
    /**
     * @param {HTMLElement} notice
     * @param {() => boolean} draw Returns whether another frame is needed.
     */
    constructor(notice, draw) {
        this.draw = draw;
        this.isRequested = false;
        const spinner = /** @type {Element} */ (notice.firstElementChild);
        this.animations = [
            notice.animate([{opacity: 0}, {opacity: 0, offset: 0.7}, {opacity: 1}], {duration: 1000, fill: 'forwards'}),
            spinner.animate({transform: ['rotate(0turn)', 'rotate(1turn)']}, {duration: 900, iterations: Infinity}),
        ];
        this.animations.forEach((animation) => animation.cancel());
    }

    request() {
        if (this.isRequested) {
            return;
        }
        this.isRequested = true;
        // The animation must reach the screen before a slow frame begins.
        this.restartNotice();
        requestAnimationFrame(() => this.drawNext());
    }

    restartNotice() {
        this.animations.forEach((animation) => animation.play());
        this.animations[0].currentTime = 0;
    }

    drawNext() {
        requestAnimationFrame(() => {
            if (this.draw()) {
                this.restartNotice();
                this.drawNext();
            } else {
                this.isRequested = false;
                this.animations.forEach((animation) => animation.cancel());
            }
        });
    }
}
