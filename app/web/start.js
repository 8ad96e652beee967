// Loads the editor, and joins it to the page.
import {drawLetter, fitCanvas, isSoftwareRenderer, preferFirstVertex, watchSize} from './canvas.js';
import {download, filesIn, giveToEditor, showPicker} from './files.js';
import {Frames} from './frames.js';
import {InputQueue} from './input.js';
import createEngine from './sightline.js';
import {FileStore} from './storage.js';

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element('editor'));
const keys = /** @type {HTMLTextAreaElement} */ (element('keys'));
const picker = /** @type {HTMLInputElement} */ (element('picker'));
const progress = /** @type {HTMLProgressElement} */ (element('progress'));

/**
 * Covers the editor with a message.
 * @param {string} words
 */
function say(words) {
    element('status').textContent = words;
    element('cover').hidden = false;
    progress.hidden = true;
}

async function fetchProgram() {
    const response = await fetch(String(document.body.dataset.program));
    if (!response.ok || !response.body) {
        throw new Error(`the server answered ${response.status} for ${response.url}`);
    }
    // A server that compresses the file gives the length of what it sends, and not of what arrives.
    const bytes = new Uint8Array(Number(document.body.dataset.bytes));
    progress.max = bytes.length;
    progress.hidden = false;
    const reader = response.body.getReader();
    for (let part = await reader.read(), length = 0; !part.done; part = await reader.read()) {
        bytes.set(part.value, length);
        length += part.value.length;
        progress.value = length;
    }
    return bytes;
}

/** What follows the # is never sent to the server. A link that has ? in its place works too. */
const linkInAddress = () => location.hash.slice(1) || location.search.slice(1);

async function start() {
    if (!document.createElement('canvas').getContext('webgl2')) {
        say('Sightline needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration in ' +
            'its settings, or try a current Chrome, Edge, Firefox or Safari.');
        return;
    }
    say('Loading...');
    let hasFailed = false;
    let wouldLoseWork = () => false;
    /** @type {string | undefined} */
    let shownLink;
    /** @param {string} words */
    const fail = (words) => {
        hasFailed = true;
        say(words);
    };
    /** @type {Frames} */
    const frames = new Frames(element('busy'), () => {
        try {
            return !hasFailed && engine.drawFrame();
        } catch (error) {
            fail(`Sightline has stopped (${error}). Reload the page, and it will offer to recover your work.`);
            throw error;
        }
    });
    /** @param {string} words */
    const warn = (words) => {
        engine.warn(words);
        input.push({kind: 'redraw'});
    };
    const store = new FileStore(warn);
    const [wasmBinary] = await Promise.all([fetchProgram(), store.open()]);

    /** @type {import('./sightline.js').Engine} */
    const engine = await createEngine({
        wasmBinary,
        page: {
            takeInput: () => input.take(),
            density: () => devicePixelRatio,
            fitCanvas: () => fitCanvas(canvas),
            isSoftwareRenderer: () => isSoftwareRenderer(canvas),
            drawLetter,
            showState(cursor, wantsText) {
                canvas.style.cursor = cursor;
                input.setWantsText(wantsText);
            },
            setTitle(title) {
                document.title = title;
            },
            showDocument(link, hasUnsavedWork, hasUnfinishedLesson) {
                wouldLoseWork = () => hasUnfinishedLesson || (hasUnsavedWork && !store.isUpToDate());
                if (link !== shownLink) {
                    shownLink = link;
                    history.replaceState(null, '', location.origin + location.pathname + (link ? `#${link}` : ''));
                }
            },
            copy: (text) => input.copy(text),
            pickFiles: () => showPicker(picker),
            download,
            storeFiles: () => store.save(engine.FS),
            fail,
        },
    });
    const input = new InputQueue(canvas, keys, () => frames.request());
    store.restore(engine.FS);
    engine.callMain();
    if (hasFailed) {
        return;
    }
    engine.followLink(linkInAddress());
    element('cover').hidden = true;
    preferFirstVertex(canvas);
    watchSize(canvas, () => input.push({kind: 'redraw'}));

    /** @param {Promise<import('./files.js').GivenFile[]>} given */
    const open = (given) => given.then((files) => giveToEditor(engine, files))
        .then((paths) => input.push({kind: 'files', paths}))
        .catch((error) => warn(`The files could not be read: ${error.message}`));
    picker.addEventListener('change', () => {
        open(Promise.resolve(Array.from(picker.files || [], (file) => ({path: `/${file.name}`, file}))));
        picker.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
        event.preventDefault();
        open(filesIn(/** @type {DataTransfer} */ (event.dataTransfer)));
    });
    addEventListener('hashchange', () => {
        shownLink = undefined;
        engine.followLink(linkInAddress());
        input.push({kind: 'redraw'});
    });
    document.addEventListener('visibilitychange', () => store.saveRecoveryAgain(engine.FS));
    addEventListener('beforeunload', (event) => {
        if (wouldLoseWork()) {
            event.preventDefault();
        }
    });
    canvas.addEventListener('webglcontextlost', () => {
        fail('The browser has reset its graphics. Reload the page, and Sightline will offer to recover your work.');
    });
    // Tests read the screen through it.
    Object.assign(window, {sightline: engine});
}

start().catch((error) => say(`Sightline could not be loaded: ${error.message}`));
