// The types of sightline.js, which Emscripten writes, and of what it expects of the page.

export interface Modifiers {
    control: boolean;
    shift: boolean;
    alt: boolean;
}

/** What app/host/window_web.cpp reads. Places are in CSS pixels, and the wheel is in notches. */
export type Input =
    | { kind: "move" | "wheel"; x: number; y: number; held: Modifiers }
    | { kind: "button"; button: number; isDown: boolean; held: Modifiers }
    | { kind: "key"; name: string; isDown: boolean; held: Modifiers }
    | { kind: "text" | "paste"; text: string }
    | { kind: "files"; paths: string[] }
    | { kind: "leave" | "blur" | "redraw" };

/** What the editor calls. */
export interface Page {
    takeInput(): Input[];
    density(): number;
    fitCanvas(): { width: number; height: number };
    isSoftwareRenderer(): boolean;
    drawLetter(letter: number, height: number): Uint8ClampedArray;
    showState(cursor: string, wantsText: boolean): void;
    setTitle(title: string): void;
    showDocument(link: string, hasUnsavedWork: boolean, hasUnfinishedLesson: boolean): void;
    copy(text: string): void;
    pickFiles(): void;
    download(name: string, bytes: Uint8Array): void;
    storeFiles(): void;
    fail(words: string): void;
}

/** The part of Emscripten's file system that the page uses. */
export interface Files {
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    stat(path: string): { mode: number; ino: number; mtime: Date };
    isDir(mode: number): boolean;
    analyzePath(path: string): { exists: boolean };
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
    utime(path: string, readAt: number, changedAt: number): void;
}

/** What app/ui/shell/page_web.cpp offers once `callMain` has returned. */
export interface Engine {
    FS: Files;
    callMain(): void;
    /** Returns whether another is needed. */
    drawFrame(): boolean;
    followLink(link: string): void;
    warn(words: string): void;
    unzip(path: string): string[];
}

export default function createEngine(settings: { wasmBinary: Uint8Array; page: Page }): Promise<Engine>;
