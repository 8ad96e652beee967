// Turns the browser's pointer and key events into a queue that the editor reads once a frame.

/** @typedef {import('./sightline.js').Input} Input */

/**
 * On a Mac, Command does what Ctrl does elsewhere.
 * @param {MouseEvent | KeyboardEvent} event
 */
function modifiersOf(event) {
    // Windows reports AltGr as Ctrl and Alt.
    const typesSign = event.ctrlKey && event.getModifierState('AltGraph');
    return {
        control: (event.ctrlKey || event.metaKey) && !typesSign,
        shift: event.shiftKey,
        alt: event.altKey && !typesSign,
    };
}

/**
 * A Latin letter goes by what is printed on its key. Digits, and letters of other scripts, go by their place.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
    const placed = /^(?:Key|Digit)(.)$/.exec(event.code);
    if (/^[a-z+=-]$/i.test(event.key)) {
        return event.key.toUpperCase();
    }
    return placed && !(event.code.startsWith('Key') && /^[ -~]$/.test(event.key)) ? placed[1] : event.key;
}

/**
 * Whether the browser should act on it too: to type, to paste, to move the focus, or as one of its own shortcuts.
 * @param {KeyboardEvent} event
 * @param {boolean} wantsText
 */
function isForBrowser(event, wantsText) {
    const {control, shift, alt} = modifiersOf(event);
    if (control) {
        return /^(V|R|T|W|N|Q|\d|F5|Tab)$/.test(nameOf(event)) || (shift && /^[CIJ]$/.test(nameOf(event)));
    }
    return alt || /^(.|Dead|F11|F12)$/u.test(event.key) || (event.key === 'Tab' && !wantsText);
}

export class InputQueue {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {HTMLTextAreaElement} keys
     * @param {() => void} wake
     */
    constructor(canvas, keys, wake) {
        /** @type {Input[]} */
        this.queue = [];
        this.wake = wake;
        this.keys = keys;
        this.wantsText = false;
        this.listenToPointer(canvas);
        this.listenToKeys();
        // An embedded editor must not take the keys from the page around it.
        if (window === top) {
            keys.focus();
        }
    }

    /** @param {Input} input */
    push(input) {
        this.queue.push(input);
        this.wake();
    }

    take() {
        return this.queue.splice(0);
    }

    /** @param {boolean} wantsText */
    setWantsText(wantsText) {
        this.wantsText = wantsText;
        // This shows and hides a touch screen's keyboard.
        this.keys.inputMode = wantsText ? 'text' : 'none';
    }

    /**
     * The editor keeps its own copy, so pasting within it works even where the browser refuses.
     * @param {string} text
     */
    copy(text) {
        if (navigator.clipboard) {
            navigator.clipboard.writeText(text).catch(() => this.copyBySelecting(text));
        } else {
            this.copyBySelecting(text);
        }
    }

    /**
     * The older way, which works without HTTPS and in a frame.
     * @param {string} text
     */
    copyBySelecting(text) {
        this.keys.value = text;
        this.keys.select();
        document.execCommand('copy');
        this.keys.value = '';
    }

    /** @param {HTMLCanvasElement} canvas */
    listenToPointer(canvas) {
        let buttons = 0;
        /** @param {PointerEvent} event */
        const follow = (event) => {
            if (!event.isPrimary) {
                return;
            }
            const held = modifiersOf(event);
            this.push({kind: 'move', x: Math.floor(event.clientX), y: Math.floor(event.clientY), held});
            // A second button comes as a move, so the buttons are compared. Their bits are in ImGui's order.
            for (const button of [0, 1, 2].filter((each) => (event.buttons ^ buttons) >> each & 1)) {
                this.push({kind: 'button', button, isDown: Boolean(event.buttons >> button & 1), held});
            }
            buttons = event.buttons;
        };
        canvas.addEventListener('pointerdown', (event) => {
            canvas.setPointerCapture(event.pointerId);
            this.keys.focus({preventScroll: true});
            follow(event);
        });
        canvas.addEventListener('pointermove', follow);
        canvas.addEventListener('pointerup', follow);
        canvas.addEventListener('pointercancel', follow);
        canvas.addEventListener('pointerleave', () => this.push({kind: 'leave'}));
        // These would take the focus, start scrolling, or open a menu.
        canvas.addEventListener('mousedown', (event) => event.preventDefault());
        canvas.addEventListener('contextmenu', (event) => event.preventDefault());
        canvas.addEventListener('wheel', (event) => {
            event.preventDefault();
            // A pinch on a touchpad comes as a slow wheel with Ctrl held.
            const pixels = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 15 : 100;
            const perNotch = [pixels, 3, 1][event.deltaMode];
            const held = modifiersOf(event);
            this.push({kind: 'wheel', x: -event.deltaX / perNotch, y: -event.deltaY / perNotch, held});
        }, {passive: false});
    }

    listenToKeys() {
        const keys = this.keys;
        /**
         * By place, since a key's name can change while it is held.
         * @type {Map<string, string>}
         */
        const down = new Map();
        keys.addEventListener('keydown', (event) => {
            if (event.isComposing || event.key === 'Process') {
                return;
            }
            if (!isForBrowser(event, this.wantsText)) {
                event.preventDefault();
            }
            const input = {name: nameOf(event), held: modifiersOf(event)};
            down.set(event.code, input.name);
            this.push({kind: 'key', isDown: true, ...input});
            // A Mac sends no release for a key that was pressed with Command.
            if (event.metaKey) {
                this.push({kind: 'key', isDown: false, ...input});
            }
        });
        keys.addEventListener('keyup', (event) => {
            this.push({kind: 'key', isDown: false, name: down.get(event.code) || '', held: modifiersOf(event)});
        });
        const takeText = () => {
            this.push({kind: 'text', text: keys.value});
            keys.value = '';
        };
        keys.addEventListener('input', (event) => /** @type {InputEvent} */ (event).isComposing || takeText());
        keys.addEventListener('compositionend', takeText);
        keys.addEventListener('paste', (event) => {
            event.preventDefault();
            // The editor must have the text before it hears of the key that asked for it.
            const text = event.clipboardData ? event.clipboardData.getData('text/plain') : '';
            this.queue.unshift({kind: 'paste', text});
        });
        keys.addEventListener('blur', () => this.push({kind: 'blur'}));
    }
}
