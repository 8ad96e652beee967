#pragma once

#include <emscripten/val.h>

namespace sightline::host {

/// Only in a browser: the object through which the editor calls the page. It is `Page` in app/web/sightline.d.ts.
inline emscripten::val page() {
    return emscripten::val::module_property("page");
}

} // namespace sightline::host
