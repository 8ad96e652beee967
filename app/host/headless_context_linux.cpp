#include "host/headless_context.hpp"

#include "host/opengl.hpp"

#include <array>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace sightline::host {
namespace {

/// An OpenGL context that has no window, and is current for as long as it lives.
class HeadlessContext {
public:
    HeadlessContext() : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
        constexpr std::array<EGLint, 7> wanted{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        if (eglInitialize(display_, nullptr, nullptr) == EGL_TRUE && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
            EGLContext context = eglCreateContext(display_, nullptr, nullptr, wanted.data());
            isCurrent_ = context != nullptr && eglMakeCurrent(display_, nullptr, nullptr, context) == EGL_TRUE;
        }
    }
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext(HeadlessContext&&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    HeadlessContext& operator=(HeadlessContext&&) = delete;

    ~HeadlessContext() {
        eglMakeCurrent(display_, nullptr, nullptr, nullptr);
        eglTerminate(display_);
    }

    [[nodiscard]] bool isCurrent() const { return isCurrent_; }

private:
    EGLDisplay display_;
    bool isCurrent_ = false;
};

} // namespace

Result<> withHeadlessContext(const std::function<Result<>()>& draw) {
    const HeadlessContext context;
    if (!context.isCurrent()) {
        return failure(
            "drawing with no display needs Mesa's EGL with OpenGL 3.3 (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
    return loadOpenGl(eglGetProcAddress).and_then(draw);
}

} // namespace sightline::host
