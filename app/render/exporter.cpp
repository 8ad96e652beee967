#include "render/exporter.hpp"

#include "platform/files.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

namespace sightline {
namespace {

std::string pngOf(const Bitmap& bitmap) {
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_write_png_to_func(append, &png, bitmap.width, bitmap.height, 4, bitmap.pixels.data(), 0);
    return png;
}

} // namespace

std::filesystem::path ExportPlan::pathOfFrame(std::size_t number) const {
    if (kind != Kind::NumberedFrames) {
        return path;
    }
    return path.parent_path() / fmt::format("{}-{:04}.png", path.stem().string(), number);
}

Result<> ExportPlan::checkAgainst(std::span<const std::filesystem::path> inputs) const {
    const int files = kind == Kind::NumberedFrames ? mostFrames : 1;
    Result<> checked;
    for (std::size_t number = 1; checked && std::cmp_less_equal(number, files); ++number) {
        checked = checkNotAnInput(pathOfFrame(number), inputs);
    }
    return checked;
}

Exporter::Exporter(Workspace& workspace, ExportPlan plan, const Palette& palette, Renderer renderer)
    : workspace_(&workspace),
      plan_(std::move(plan)), settings_{palette, 1, std::max(1.0, std::min(plan_.width, plan_.height) / 900.0),
                                        plan_.hasCaptions},
      renderer_(std::move(renderer)), camera_(workspace.camera()) {
    camera_.resize({plan_.width, plan_.height});
    const Debugger& debugger = workspace.session().debugger();
    if (plan_.kind == ExportPlan::Kind::Picture) {
        steps_ = {debugger.cursor().step};
        return;
    }
    const std::size_t last = debugger.replan()->stepCount();
    const std::size_t gaps = std::min(last, static_cast<std::size_t>(plan_.mostFrames - 1));
    for (std::size_t frame = 0; frame < gaps; ++frame) {
        steps_.push_back(frame * last / gaps);
    }
    steps_.push_back(last);
    if (plan_.kind == ExportPlan::Kind::Animation) {
        gif_.emplace(plan_.width, plan_.height);
    }
}

Result<Exporter> Exporter::create(Workspace& workspace, ExportPlan plan, const Palette& palette) {
    const int most = std::min(ExportPlan::mostSide, largestPictureSide());
    if (std::min(plan.width, plan.height) < ExportPlan::leastSide || std::max(plan.width, plan.height) > most) {
        return failure(fmt::format("a picture can be from {} to {} pixels across", ExportPlan::leastSide, most));
    }
    if (plan.mostFrames < 1 || plan.framesPerSecond < 0.1 || plan.framesPerSecond > 50) {
        return failure("an animation needs at least one frame, at 0.1 to 50 a second");
    }
    if (const auto checked = plan.checkAgainst(workspace.session().inputs()); !checked) {
        return failure(checked.error().message);
    }
    // The largest pictures would need gigabytes with it.
    const bool multisamples = std::max(plan.width, plan.height) <= 4096;
    return Renderer::create(multisamples).map([&](Renderer renderer) {
        return Exporter(workspace, std::move(plan), palette, std::move(renderer));
    });
}

Bitmap Exporter::drawAt(std::size_t step) {
    Debugger& debugger = workspace_->session().debugger();
    const Cursor cursor = debugger.cursor();
    std::swap(camera_, workspace_->camera());
    debugger.seek({cursor.replan, step});
    while (workspace_->measureEdges()) {
    }
    workspace_->updateAnswers(Deadline::never());
    Bitmap bitmap = renderer_.draw(updateScene(*workspace_), {}, settings_).bitmap();
    debugger.seek(cursor);
    std::swap(camera_, workspace_->camera());
    return bitmap;
}

Result<> Exporter::work() {
    const Bitmap bitmap = drawAt(steps_[next_++]);
    if (!gif_) {
        return writeFileAtomically(plan_.pathOfFrame(next_), pngOf(bitmap));
    }
    if (!isDone()) {
        gif_->add(bitmap, 1 / plan_.framesPerSecond);
        return {};
    }
    // The result stays on show for a while before the animation loops.
    gif_->add(bitmap, 1 / plan_.framesPerSecond + 2);
    return gif_->finish().and_then([&](const std::string& gif) { return writeFileAtomically(plan_.path, gif); });
}

} // namespace sightline
