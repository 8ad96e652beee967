#include "host/opengl.hpp"

#include <algorithm>
#include <array>

namespace sightline::host {

Result<> loadOpenGl(GlFunction (*loader)(const char*)) {
    if (gladLoadGL(loader) == 0 || GLAD_GL_VERSION_3_3 == 0) {
        return failure("the graphics driver does not offer OpenGL 3.3");
    }
    // In WebGL this is always so.
    glEnable(GL_PROGRAM_POINT_SIZE);
    return {};
}

const char* shaderPreamble() {
    return "#version 330 core\n";
}

bool isSoftwareRenderer() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "Software"},
                               [&](const char* word) { return name.find(word) != std::string_view::npos; });
}

} // namespace sightline::host
