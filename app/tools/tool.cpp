#include "tools/tool.hpp"

#include "tools/snapping.hpp"

namespace sightline {

std::optional<Vec3> ToolContext::groundAt(Pixel pixel) const {
    if (const auto floor = floorUnder(workspace, pixel)) {
        return floor;
    }
    const auto storey = workspace.storeys().shownBy(workspace.camera().cutHeight);
    return followFloor(workspace.world().surface(), workspace.camera().rayThrough(pixel),
                       storey ? workspace.storeys().heights()[*storey] : workspace.agentPosition().y);
}

std::optional<double> ToolContext::levelOfStroke(Pixel from, Pixel to) const {
    constexpr int samples = 32;
    std::vector<double> heights;
    for (int sample = 0; sample <= samples; ++sample) {
        if (const auto floor = floorUnder(workspace, from + (to - from) * (1.0 * sample / samples))) {
            heights.push_back(rounded({floor->y, 0}, 1e-4).x);
        }
        if (sample == 0 && !heights.empty()) {
            break;
        }
    }
    if (heights.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(heights);
    return heights[heights.size() / 2];
}

std::optional<Vec3> ToolContext::cornerAt(Pixel pixel, std::optional<double> level) const {
    const auto ground = level ? workspace.camera().rayThrough(pixel).atHeight(*level) : groundAt(pixel);
    if (!ground) {
        return std::nullopt;
    }
    return snapped(workspace, atHeight(xz(*ground), rounded({ground->y, 0}, 1e-4).x));
}

ObjectRef ToolContext::beginObject(ObjectKind kind, const std::string& stem) {
    focus.selection = {unusedName(session().map(), kind, stem)};
    focus.selectedNode = noNode;
    return focus.selection.front();
}

std::string ToolContext::zoneRegion() const {
    const std::map<std::string, Region>& regions = session().map().contents.regions;
    if (regions.contains(options.zoneRegion)) {
        return options.zoneRegion;
    }
    return regions.empty() ? "rough" : regions.begin()->first;
}

} // namespace sightline
