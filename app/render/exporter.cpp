#include "render/exporter.hpp"

#include "platform/files.hpp"
#include "render/png_writer.hpp"
#include "render/svg_writer.hpp"
#include "tools/side_by_side.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

std::size_t shownStepOf(const Workspace& workspace) {
    return workspace.versus ? workspace.versus->step() : workspace.session().debugger().cursor().step;
}

} // namespace

bool ExportPlan::isSvg() const {
    return kind != Kind::Animation && hasEnding(path, ".svg");
}

std::filesystem::path ExportPlan::pathOfFrame(std::size_t number) const {
    if (kind != Kind::NumberedFrames) {
        return path;
    }
    return path.parent_path() / fmt::format("{}-{:04}.{}", path.stem().string(), number, isSvg() ? "svg" : "png");
}

Result<> ExportPlan::checkAgainst(std::span<const std::filesystem::path> inputs) const {
    const int files = kind == Kind::NumberedFrames ? mostFrames : 1;
    Result<> checked;
    for (std::size_t number = 1; checked && std::cmp_less_equal(number, files); ++number) {
        checked = checkNotAnInput(pathOfFrame(number), inputs);
    }
    return checked;
}

Exporter::Exporter(Workspace& workspace, ExportPlan plan, const Palette& palette)
    : workspace_(&workspace), plan_(std::move(plan)),
      slide_(workspace, plan_.parts, {1.0 * plan_.width, 1.0 * plan_.height}, palette),
      settings_{palette, 1, std::max(1.0, std::min(plan_.width, plan_.height) / 900.0), plan_.parts.hasCaptions},
      camera_(workspace.camera()) {
    if (!slide_.maps().empty()) {
        const Vec2 size = slide_.maps().front().size();
        // A repair's tally must not cover the map, or the numbers of a grid's columns.
        const double tally = workspace.isGridShown() ? 0.14 : 0.085;
        camera_.resize({size.x, size.z},
                       plan_.parts.hasCaptions && workspace.shownRepair() != nullptr ? tally * size.z : 0);
    }
    if (plan_.kind == ExportPlan::Kind::Picture) {
        steps_ = {shownStepOf(workspace)};
        return;
    }
    const std::size_t last = workspace.played().debugger().replan()->stepCount();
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
    const int most = plan.isSvg() ? ExportPlan::mostSide : std::min(ExportPlan::mostSide, largestPictureSide());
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
    Exporter exporter(workspace, std::move(plan), palette);
    while (!exporter.plan_.isSvg() && exporter.renderers_.size() < exporter.slide_.maps().size()) {
        auto renderer = Renderer::create(multisamples);
        if (!renderer) {
            return failure(renderer.error().message);
        }
        exporter.renderers_.push_back(std::move(*renderer));
    }
    return exporter;
}

void Exporter::goTo(std::size_t step) {
    Debugger& debugger = workspace_->session().debugger();
    if (workspace_->versus) {
        workspace_->versus->goTo(step);
        workspace_->versus->copyView();
    } else {
        debugger.seek({debugger.cursor().replan, step});
    }
}

std::vector<Scene> Exporter::scenesAt(std::size_t step) {
    goTo(step);
    std::vector<Scene> scenes;
    for (Workspace* side : {workspace_, workspace_->versus ? &workspace_->versus->other() : nullptr}) {
        if (side != nullptr) {
            while (side->measureEdges()) {
            }
            side->updateAnswers(Deadline::never());
            scenes.push_back(updateScene(*side));
        }
    }
    return scenes;
}

Bitmap Exporter::bitmapOf(std::span<const Scene> scenes) {
    Bitmap whole = Bitmap::filled(plan_.width, plan_.height, settings_.palette.background);
    for (std::size_t i = 0; i < renderers_.size(); ++i) {
        Bitmap map = renderers_[i].draw(scenes[i], {}, settings_).bitmap();
        const Box& box = slide_.maps()[i];
        for (int row = 0; row < std::min<double>(map.height, box.size().z); ++row) {
            std::copy_n(&map.at(0, row), std::min(map.width, static_cast<int>(box.size().x)),
                        &whole.at(static_cast<int>(box.low.x), static_cast<int>(box.low.z) + row));
        }
    }
    slide_.sheetFor(scenes.front()).drawOnto(whole);
    return whole;
}

std::string Exporter::svgOf(std::span<const Scene> scenes) const {
    SvgWriter svg({1.0 * plan_.width, 1.0 * plan_.height}, settings_.palette.background);
    for (std::size_t i = 0; i < slide_.maps().size(); ++i) {
        svg.addMap(scenes[i], slide_.maps()[i], settings_);
    }
    svg.addSheet(slide_.sheetFor(scenes.front()));
    return svg.text();
}

Result<> Exporter::write(std::span<const Scene> scenes) {
    if (!gif_) {
        return writeFileAtomically(plan_.pathOfFrame(next_), plan_.isSvg() ? svgOf(scenes) : pngOf(bitmapOf(scenes)));
    }
    if (!isDone()) {
        gif_->add(bitmapOf(scenes), 1 / plan_.framesPerSecond);
        return {};
    }
    // The result stays on show for a while before the animation loops.
    gif_->add(bitmapOf(scenes), 1 / plan_.framesPerSecond + 2);
    return gif_->finish().and_then([&](const std::string& gif) { return writeFileAtomically(plan_.path, gif); });
}

Result<> Exporter::work() {
    const std::size_t shown = shownStepOf(*workspace_);
    std::swap(camera_, workspace_->camera());
    Result<> written = write(scenesAt(steps_[next_++]));
    std::swap(camera_, workspace_->camera());
    goTo(shown);
    return written;
}

} // namespace sightline
