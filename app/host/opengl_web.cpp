#include "host/opengl.hpp"

#include "host/page.hpp"

namespace sightline::host {

const char* shaderPreamble() {
    return "#version 300 es\nprecision highp float;\nprecision highp sampler2DShadow;\n";
}

bool isSoftwareRenderer() {
    return page().call<bool>("isSoftwareRenderer");
}

} // namespace sightline::host
