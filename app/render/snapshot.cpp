#include "render/snapshot.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stb_image_write.h>

namespace sightline {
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

std::string pngOf(const RenderTarget& target) {
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_write_png_to_func(append, &png, target.width(), target.height(), 3, target.pixels().data(), 0);
    return png;
}

} // namespace

Result<std::string> renderPng(Workspace& workspace, const RenderSettings& settings) {
    const HeadlessContext context;
    if (!context.isCurrent()) {
        return failure(
            "drawing with no display needs Mesa's EGL with OpenGL 3.3 (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
    while (!workspace.picture().isMeasured() && workspace.layers().edges) {
    }
    return loadOpenGl(eglGetProcAddress).and_then([] { return Renderer::create(true); }).map([&](Renderer renderer) {
        return pngOf(renderer.draw(workspace, {}, settings));
    });
}

} // namespace sightline
