// The canvas's size, and what the browser knows about drawing.

/**
 * Gives the canvas one pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 */
export function fitCanvas(canvas) {
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
        canvas.width = width;
        canvas.height = height;
    }
    return {width, height};
}

/**
 * Calls back at once, and whenever the canvas's size or the screen's density changes.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} onChange
 */
export function watchSize(canvas, onChange) {
    new ResizeObserver(onChange).observe(canvas);
    const watchDensity = () => {
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, {once: true});
        onChange();
    };
    watchDensity();
}

/** @param {HTMLCanvasElement} canvas */
export function isSoftwareRenderer(canvas) {
    const context = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2'));
    const names = context.getExtension('WEBGL_debug_renderer_info');
    const name = context.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : context.RENDERER);
    return /SwiftShader|llvmpipe|Software|Basic Render/.test(name);
}

/**
 * Metal and Direct3D take a triangle's flat values from its first vertex, and are slow to imitate OpenGL's last.
 * Ours are the same at every vertex.
 * @param {HTMLCanvasElement} canvas
 */
export function preferFirstVertex(canvas) {
    const context = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2'));
    const extension = context.getExtension('WEBGL_provoking_vertex');
    if (extension) {
        extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
    }
}

/**
 * The ink of each pixel, row by row.
 * @param {number} letter
 * @param {number} height
 */
export function drawLetter(letter, height) {
    const sheet = document.createElement('canvas');
    sheet.width = 4 * height;
    sheet.height = height;
    const context = /** @type {CanvasRenderingContext2D} */ (sheet.getContext('2d', {willReadFrequently: true}));
    const text = String.fromCodePoint(letter);
    context.font = `${0.85 * height}px sans-serif`;
    context.fillText(text, 0, Math.round(0.8 * height));
    const width = Math.max(1, Math.ceil(context.measureText(text).width));
    return context.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
}
