#include "render/gl_objects.hpp"

#include "embedded/assets.hpp"
#include "host/opengl.hpp"

namespace sightline {
namespace {

template <class Generate>
GlName generated(Generate generate, GlName::Deleter deleter) {
    unsigned name = 0;
    generate(1, &name);
    return {name, deleter};
}

GlName boundFramebuffer() {
    GlName framebuffer = generated(glGenFramebuffers, [](unsigned name) { glDeleteFramebuffers(1, &name); });
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
    return framebuffer;
}

GlName attachedTexture(GLenum attachment, GLint storage, GLenum format, int width, int height) {
    GlName texture = generated(glGenTextures, [](unsigned name) { glDeleteTextures(1, &name); });
    glBindTexture(GL_TEXTURE_2D, texture.get());
    const GLenum type = format == GL_DEPTH_COMPONENT ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE;
    glTexImage2D(GL_TEXTURE_2D, 0, storage, width, height, 0, format, type, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.get(), 0);
    return texture;
}

GlName attachedRenderbuffer(GLenum attachment, GLenum storage, int width, int height, int samples) {
    GlName buffer = generated(glGenRenderbuffers, [](unsigned name) { glDeleteRenderbuffers(1, &name); });
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.get());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.get());
    return buffer;
}

Result<> attachShader(unsigned program, GLenum type, const std::string& file) {
    const std::string source = std::string(host::shaderPreamble()).append(asset("common.glsl")).append(asset(file));
    const char* text = source.c_str();
    const GlName shader(glCreateShader(type), [](unsigned name) { glDeleteShader(name); });
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    GLint isCompiled = 0;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &isCompiled);
    if (isCompiled == 0) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader.get(), log.size(), nullptr, log.data());
        return failure("the graphics driver cannot compile " + file + ": " + log.data());
    }
    glAttachShader(program, shader.get());
    return {};
}

} // namespace

int largestPictureSide() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &side);
    return side;
}

GlName textureOf(const Bitmap& bitmap, bool isSmooth) {
    GlName texture = generated(glGenTextures, [](unsigned name) { glDeleteTextures(1, &name); });
    glBindTexture(GL_TEXTURE_2D, texture.get());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, isSmooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, isSmooth ? GL_LINEAR : GL_NEAREST);
    if (isSmooth) {
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return texture;
}

void clearWindow() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

GlName& GlName::operator=(GlName&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(deleter_, other.deleter_);
    return *this;
}

GlName::~GlName() {
    if (name_ != 0) {
        deleter_(name_);
    }
}

Result<GlName> compileProgram(const std::string& name) {
    GlName program(glCreateProgram(), [](unsigned made) { glDeleteProgram(made); });
    return attachShader(program.get(), GL_VERTEX_SHADER, name + ".vert")
        .and_then([&] { return attachShader(program.get(), GL_FRAGMENT_SHADER, name + ".frag"); })
        .and_then([&]() -> Result<GlName> {
            glLinkProgram(program.get());
            GLint isLinked = 0;
            glGetProgramiv(program.get(), GL_LINK_STATUS, &isLinked);
            if (isLinked == 0) {
                return failure("the graphics driver cannot link the shader " + name);
            }
            return std::move(program);
        });
}

GpuList::GpuList()
    : buffer_(generated(glGenBuffers, [](unsigned name) { glDeleteBuffers(1, &name); })),
      layout_(generated(glGenVertexArrays, [](unsigned name) { glDeleteVertexArrays(1, &name); })) {
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    const auto describe = [](unsigned location, int size, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, size, type, GL_TRUE, sizeof(DrawVertex), std::bit_cast<const void*>(offset));
    };
    describe(0, 3, GL_FLOAT, offsetof(DrawVertex, position));
    describe(1, 3, GL_FLOAT, offsetof(DrawVertex, second));
    describe(2, 4, GL_FLOAT, offsetof(DrawVertex, shape));
    describe(3, 4, GL_UNSIGNED_BYTE, offsetof(DrawVertex, colour));
}

void GpuList::upload(const DrawList& list) {
    constexpr auto stride = static_cast<GLsizeiptr>(sizeof(DrawVertex));
    for (std::size_t kind = 0; kind < DrawList::kindCount; ++kind) {
        starts_[kind + 1] = starts_[kind] + static_cast<int>(list.vertices(static_cast<DrawList::Kind>(kind)).size());
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    glBufferData(GL_ARRAY_BUFFER, starts_.back() * stride, nullptr, GL_DYNAMIC_DRAW);
    for (std::size_t kind = 0; kind < DrawList::kindCount; ++kind) {
        if (starts_[kind + 1] > starts_[kind]) {
            glBufferSubData(GL_ARRAY_BUFFER, starts_[kind] * stride, (starts_[kind + 1] - starts_[kind]) * stride,
                            list.vertices(static_cast<DrawList::Kind>(kind)).data());
        }
    }
}

void GpuList::draw(DrawList::Kind kind) const {
    GLenum mode = GL_TRIANGLES;
    if (kind == DrawList::Kind::Hairline) {
        mode = GL_LINES;
    } else if (kind == DrawList::Kind::Marker) {
        mode = GL_POINTS;
    }
    const auto index = static_cast<std::size_t>(kind);
    if (starts_[index + 1] > starts_[index]) {
        glBindVertexArray(layout_.get());
        glDrawArrays(mode, starts_[index], starts_[index + 1] - starts_[index]);
    }
}

RenderTarget::RenderTarget(int width, int height, int samples)
    : width_(width), height_(height), framebuffer_(boundFramebuffer()) {
    texture_ = attachedTexture(GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, width, height);
    if (samples > 0) {
        sampledFramebuffer_ = boundFramebuffer();
        samples_ = attachedRenderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, samples);
    }
    depth_ = attachedRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height, samples);
}

void RenderTarget::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, (samples_.get() != 0 ? sampledFramebuffer_ : framebuffer_).get());
    glViewport(0, 0, width_, height_);
}

void RenderTarget::end() const {
    if (samples_.get() != 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.get());
        glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Bitmap RenderTarget::bitmap() const {
    Bitmap bitmap = Bitmap::filled(width_, height_, {});
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (int row = 0; row < height_ / 2; ++row) {
        std::swap_ranges(&bitmap.at(0, row), &bitmap.at(0, row + 1), &bitmap.at(0, height_ - 1 - row));
    }
    std::ranges::for_each(bitmap.pixels, [](Colour& pixel) { pixel.alpha = 255; });
    return bitmap;
}

DepthMap::DepthMap(int side) : side_(side), framebuffer_(boundFramebuffer()) {
    texture_ = attachedTexture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, side, side);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const GLenum noColour = GL_NONE;
    glDrawBuffers(1, &noColour);
    glReadBuffer(GL_NONE);
}

void DepthMap::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, side_, side_);
}

} // namespace sightline
