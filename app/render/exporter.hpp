#pragma once

#include "render/gif_writer.hpp"
#include "render/renderer.hpp"

namespace sightline {

struct ExportPlan {
    enum class Kind : std::uint8_t { Picture, Animation, NumberedFrames };

    static constexpr int leastSide = 16;
    static constexpr int mostSide = 8192;

    Kind kind = Kind::Picture;
    std::filesystem::path path;
    int width = 1600;
    int height = 1000;
    /// A longer search shows every so many steps.
    int mostFrames = 120;
    double framesPerSecond = 4;
    /// The step's sentence, and the names of a few nodes.
    bool hasCaptions = true;

    /// Numbered frames go in NAME-0001.png and on.
    [[nodiscard]] std::filesystem::path pathOfFrame(std::size_t number) const;
    /// Fails if any file that it may write is one of these.
    [[nodiscard]] Result<> checkAgainst(std::span<const std::filesystem::path> inputs) const;
};

/// Writes the view, or the shown replan from its first step to its last, a frame at a time.
class Exporter {
public:
    /// An OpenGL context must be current, now and for as long as it lives.
    static Result<Exporter> create(Workspace& workspace, ExportPlan plan, const Palette& palette);

    [[nodiscard]] bool isDone() const { return next_ == steps_.size(); }
    [[nodiscard]] std::size_t frameCount() const { return steps_.size(); }
    [[nodiscard]] std::size_t framesDone() const { return next_; }

    /// Draws one frame, and leaves the workspace as it was.
    Result<> work();

private:
    Exporter(Workspace& workspace, ExportPlan plan, const Palette& palette, Renderer renderer);

    Bitmap drawAt(std::size_t step);

    Workspace* workspace_;
    ExportPlan plan_;
    RenderSettings settings_;
    Renderer renderer_;
    Camera camera_;
    std::vector<std::size_t> steps_;
    std::size_t next_ = 0;
    std::optional<GifWriter> gif_;
};

} // namespace sightline
