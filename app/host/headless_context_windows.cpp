#include "host/headless_context.hpp"

#include "host/opengl.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <memory>

namespace sightline::host {

// Windows gives a context only to a window, so this makes one that is never shown.
Result<> withHeadlessContext(const std::function<Result<>()>& draw) {
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    const std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window(glfwCreateWindow(16, 16, "", nullptr, nullptr),
                                                                    [](GLFWwindow*) { glfwTerminate(); });
    if (!window) {
        return failure("drawing a PNG or a GIF needs a graphics driver with OpenGL 3.3; an SVG does not");
    }
    glfwMakeContextCurrent(window.get());
    return loadOpenGl(glfwGetProcAddress).and_then(draw);
}

} // namespace sightline::host
