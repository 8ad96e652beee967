// Files on their way between the user and the editor.
import {putFile, root} from './storage.js';

/** @typedef {{path: string, file: File}} GivenFile The path begins with a slash. */

const mostBytes = 2 ** 30;

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<GivenFile[]>}
 */
async function filesUnder(entry) {
    if (entry.isFile) {
        const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
        return [{path: entry.fullPath, file}];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const files = [];
    // It gives a hundred at a time.
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const some = await new Promise((done, fail) => reader.readEntries(done, fail));
        if (some.length === 0) {
            return files;
        }
        files.push(...(await Promise.all(some.filter(({name}) => name !== '.git').map(filesUnder))).flat());
    }
}

/**
 * What was dropped, with all that is in its folders.
 * @param {DataTransfer} dropped
 */
export async function filesIn(dropped) {
    const found = Array.from(dropped.items, (item) => {
        const entry = item.webkitGetAsEntry();
        const file = item.getAsFile();
        if (entry) {
            return filesUnder(entry);
        }
        return file ? [{path: `/${file.name}`, file}] : [];
    });
    return (await Promise.all(found)).flat();
}

/** @param {HTMLInputElement} picker */
export function showPicker(picker) {
    // Safari honours click() only within the user's own event, and this comes a frame later. showPicker() is newer, and
    // throws if that event was long ago.
    try {
        picker.showPicker();
    } catch (refusal) {
        picker.click();
    }
}

/**
 * Copies them to where the editor can read them, unpacks any zip, and returns their paths.
 * @param {import('./sightline.js').Engine} engine
 * @param {GivenFile[]} files
 */
export async function giveToEditor(engine, files) {
    if (files.reduce((sum, {file}) => sum + file.size, 0) > mostBytes) {
        throw new Error('together they are larger than the limit of 1 GiB');
    }
    const paths = [];
    for (const {path, file} of files) {
        putFile(engine.FS, root + path, new Uint8Array(await file.arrayBuffer()));
        paths.push(...(/^\/[^/]*\.zip$/i.test(path) ? engine.unzip(root + path) : [root + path]));
    }
    return paths;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
    link.download = name;
    link.click();
    // The browser may first ask where to put it.
    setTimeout(() => URL.revokeObjectURL(link.href), 600000);
}
