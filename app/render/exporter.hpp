#pragma once

#include "render/gif_writer.hpp"
#include "render/renderer.hpp"
#include "render/slide.hpp"

namespace sightline {

struct ExportPlan {
    enum class Kind : std::uint8_t { Picture, Animation, NumberedFrames };

    static constexpr int leastSide = 16;
    static constexpr int mostSide = 8192;

    Kind kind = Kind::Picture;
    /// A picture or a frame is an SVG if this ends in ".svg", and otherwise a PNG.
    std::filesystem::path path;
    int width = 1600;
    int height = 1000;
    /// A longer search shows every so many steps.
    int mostFrames = 120;
    double framesPerSecond = 4;
    SlideParts parts{};

    [[nodiscard]] bool isSvg() const;
    /// Numbered frames go in NAME-0001.png and on.
    [[nodiscard]] std::filesystem::path pathOfFrame(std::size_t number) const;
    /// Fails if any file that it may write is one of these.
    [[nodiscard]] Result<> checkAgainst(std::span<const std::filesystem::path> inputs) const;
};

/// Writes the view, or the shown replan from its first step to its last, a frame at a time.
class Exporter {
public:
    /// Except for an SVG, an OpenGL context must be current, now and for as long as it lives.
    static Result<Exporter> create(Workspace& workspace, ExportPlan plan, const Palette& palette);

    [[nodiscard]] bool isDone() const { return next_ == steps_.size(); }
    [[nodiscard]] std::size_t frameCount() const { return steps_.size(); }
    [[nodiscard]] std::size_t framesDone() const { return next_; }

    /// Draws one frame, and leaves the workspace as it was.
    Result<> work();

private:
    Exporter(Workspace& workspace, ExportPlan plan, const Palette& palette);

    /// Shows the step with the export's own camera, and returns a scene for each map of the slide, or else the lead's.
    std::vector<Scene> scenesAt(std::size_t step);
    void goTo(std::size_t step);
    Bitmap bitmapOf(std::span<const Scene> scenes);
    [[nodiscard]] std::string svgOf(std::span<const Scene> scenes) const;
    Result<> write(std::span<const Scene> scenes);

    Workspace* workspace_;
    ExportPlan plan_;
    Slide slide_;
    RenderSettings settings_;
    /// One for each map of the slide.
    std::vector<Renderer> renderers_;
    Camera camera_;
    std::vector<std::size_t> steps_;
    std::size_t next_ = 0;
    std::optional<GifWriter> gif_;
};

} // namespace sightline
