#pragma once

#include "render/bitmap.hpp"
#include "render/draw_list.hpp"

#include <sightline/result.hpp>

// Owners of OpenGL's objects. Each must be made and dropped while its context is current.
namespace sightline {

int largestPictureSide();
/// Clears the window's own picture, ready for the interface to be drawn on it.
void clearWindow();

class GlName {
public:
    using Deleter = void (*)(unsigned);

    GlName() = default;
    GlName(unsigned name, Deleter deleter) : name_(name), deleter_(deleter) {}
    GlName(GlName&& other) noexcept : name_(std::exchange(other.name_, 0)), deleter_(other.deleter_) {}
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;
    GlName& operator=(GlName&& other) noexcept;
    ~GlName();

    [[nodiscard]] unsigned get() const { return name_; }

private:
    unsigned name_ = 0;
    Deleter deleter_ = nullptr;
};

/// From the embedded shaders `name.vert` and `name.frag`.
Result<GlName> compileProgram(const std::string& name);

/// Without `isSmooth` its pixels stay square, as tiles want.
GlName textureOf(const Bitmap& bitmap, bool isSmooth);

/// A draw list's copy on the graphics card.
class GpuList {
public:
    GpuList();

    void upload(const DrawList& list);
    void draw(DrawList::Kind kind) const;

private:
    GlName buffer_;
    GlName layout_;
    /// Where each kind's vertices begin, and then where the last's end.
    std::array<int, DrawList::kindCount + 1> starts_{};
};

/// A picture to draw into.
class RenderTarget {
public:
    RenderTarget() = default;
    RenderTarget(int width, int height, int samples);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] unsigned texture() const { return texture_.get(); }

    void begin() const;
    /// Afterwards the texture holds the picture.
    void end() const;
    [[nodiscard]] Bitmap bitmap() const;

private:
    int width_ = 0;
    int height_ = 0;
    GlName texture_;
    GlName depth_;
    GlName framebuffer_;
    /// Only with multisampling.
    GlName samples_;
    GlName sampledFramebuffer_;
};

/// A square picture of depths, for a shader to compare with.
class DepthMap {
public:
    explicit DepthMap(int side);

    void begin() const;
    [[nodiscard]] unsigned texture() const { return texture_.get(); }

private:
    int side_;
    GlName texture_;
    GlName framebuffer_;
};

} // namespace sightline
