// Keeps the editor's files from one visit to the next, in the browser's IndexedDB.
// Emscripten's IDBFS is not used, because with it each tab deletes what the others have stored.

/** @typedef {import('./sightline.js').Files} Files */
/** @typedef {{path: string, bytes: Uint8Array, time: number}} StoredFile */

/** As in engine/platform/files_web.cpp. */
export const root = '/Downloads';
const ownFolder = `${root}/.sightline/`;
/** Beyond this, the oldest copies of the user's files are dropped. */
const mostBytesKept = 100e6;

/** @param {string} path */
const isRecoveryCopy = (path) => path.startsWith(`${ownFolder}recovery/`);

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function resultOf(request) {
    return new Promise((done, fail) => {
        request.onsuccess = () => done(request.result);
        request.onerror = () => fail(request.error);
    });
}

/**
 * Takes a lock on the file for as long as this page is open. Fails if another tab has it.
 * @param {string} path
 * @returns {Promise<boolean>}
 */
function claim(path) {
    // Without HTTPS there are no locks.
    if (!navigator.locks) {
        return Promise.resolve(true);
    }
    // After a reload, the old page's locks take a moment to go.
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 500);
    return new Promise((done) => {
        navigator.locks.request(path, {signal: patience.signal}, () => new Promise(() => done(true)))
            .catch(() => done(false));
    });
}

/**
 * Always makes a new file, since that is how a change is noticed.
 * @param {Files} files
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function putFile(files, path, bytes) {
    files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    if (files.analyzePath(path).exists) {
        files.unlink(path);
    }
    files.writeFile(path, bytes);
}

/**
 * Each file's path and inode number.
 * @param {Files} files
 * @param {string} folder
 * @returns {[string, number][]}
 */
function inodesUnder(files, folder) {
    return files.readdir(folder).filter((name) => name !== '.' && name !== '..').flatMap((name) => {
        const path = `${folder}/${name}`;
        const {mode, ino} = files.stat(path);
        return files.isDir(mode) ? inodesUnder(files, path) : [[path, ino]];
    });
}

/**
 * The oldest of the user's files that do not fit. They have the originals, or the downloads.
 * @param {StoredFile[]} stored
 */
function surplusOf(stored) {
    // Unsaved work may need any of them.
    if (stored.some(({path}) => isRecoveryCopy(path))) {
        return [];
    }
    let total = 0;
    return stored.filter(({path}) => !path.startsWith(ownFolder)).sort((a, b) => b.time - a.time)
        .filter(({bytes}) => {
            const fits = total + bytes.length <= mostBytesKept;
            total += fits ? bytes.length : 0;
            return !fits;
        });
}

export class FileStore {
    /** @param {(words: string) => void} warn */
    constructor(warn) {
        this.warn = warn;
        /** @type {IDBDatabase | undefined} */
        this.database = undefined;
        /** @type {StoredFile[]} */
        this.loaded = [];
        /**
         * The inode of each file as this tab last stored it.
         * @type {Map<string, number>}
         */
        this.stored = new Map();
        /**
         * The recovery copies that this tab has made.
         * @type {Set<string>}
         */
        this.written = new Set();
        this.writesUnderWay = 0;
        this.hasFailed = false;
    }

    async open() {
        try {
            const opening = indexedDB.open('sightline', 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore('files', {keyPath: 'path'});
            this.database = await resultOf(opening);
            const table = this.database.transaction('files', 'readwrite').objectStore('files');
            /** @type {StoredFile[]} */
            const all = await resultOf(table.getAll());
            const surplus = new Set(surplusOf(all));
            surplus.forEach(({path}) => table.delete(path));
            const isFree = await Promise.all(all.map(({path}) => !isRecoveryCopy(path) || claim(path)));
            this.loaded = all.filter((file, index) => isFree[index] && !surplus.has(file));
        } catch (refusal) {
            // The editor still works, and the user is told when there is first something to lose.
            this.database = undefined;
        }
    }

    /** @param {Files} files */
    restore(files) {
        for (const {path, bytes, time} of this.loaded.splice(0)) {
            putFile(files, path, bytes);
            files.utime(path, time, time);
            this.stored.set(path, files.stat(path).ino);
        }
    }

    isUpToDate() {
        return !this.hasFailed && this.writesUnderWay === 0;
    }

    /**
     * Stores what this tab has changed since the last call.
     * @param {Files} files
     */
    save(files) {
        const before = this.stored;
        const now = new Map(inodesUnder(files, root));
        this.stored = now;
        const changed = [...now.keys()].filter((path) => before.get(path) !== now.get(path));
        const gone = [...before.keys()].filter((path) => !now.has(path));
        if (changed.length + gone.length === 0) {
            return;
        }
        for (const path of changed.filter((each) => isRecoveryCopy(each) && !this.written.has(each))) {
            this.written.add(path);
            claim(path);
        }
        try {
            const transaction = /** @type {IDBDatabase} */ (this.database).transaction('files', 'readwrite');
            const table = transaction.objectStore('files');
            for (const path of changed) {
                table.put({path, bytes: files.readFile(path), time: files.stat(path).mtime.getTime()});
            }
            gone.forEach((path) => table.delete(path));
            this.writesUnderWay += 1;
            transaction.oncomplete = () => --this.writesUnderWay;
            transaction.onabort = () => this.noteFailure();
            transaction.commit();
        } catch (refusal) {
            this.noteFailure();
        }
    }

    /**
     * Where there are no locks, another tab may have taken this one's copy for abandoned, and discarded it.
     * @param {Files} files
     */
    saveRecoveryAgain(files) {
        [...this.stored.keys()].filter((path) => this.written.has(path)).forEach((path) => this.stored.set(path, -1));
        this.save(files);
    }

    noteFailure() {
        if (!this.hasFailed) {
            this.hasFailed = true;
            // Later, since the editor may be in the middle of a frame.
            setTimeout(() => this.warn('This browser does not let the page store its files, so a reload would lose ' +
                'unsaved work and quiz answers. Save them from the menus.'));
        }
    }
}
