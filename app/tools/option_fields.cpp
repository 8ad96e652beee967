#include "tools/option_fields.hpp"

#include "document/doors.hpp"
#include "document/grid_edits.hpp"
#include "geometry/number_text.hpp"
#include "tools/snapping.hpp"

namespace sightline {

std::optional<std::string> regionField(Form& form, const MapFile& map, const std::string& current, bool allowsNone) {
    std::vector<std::string> names;
    if (allowsNone) {
        names.emplace_back();
    }
    for (const auto& [name, region] : map.contents.regions) {
        if (!isRegionOfLock(name)) {
            names.push_back(name);
        }
    }
    return form.choice("region", current, names, "open ground");
}

void snappingFields(Form& form, Workspace& workspace) {
    Snapping& snapping = workspace.snapping;
    if (const auto step = form.optionalNumber("grid step", snapping.gridStep, "auto")) {
        snapping.gridStep = *step;
        if (snapping.gridStep.value_or(0) < 0) {
            snapping.gridStep.reset();
        }
    }
    form.help("Now " + toText(gridStepOf(workspace)) + ". With \"auto\" it follows the zoom, and 0 turns it off.");
    snapping.toCorners = form.checkbox("Snap to corners", snapping.toCorners).value_or(snapping.toCorners);
}

void gridSizeFields(Form& form, Session& session) {
    const Lattice lattice = session.source()->lattice.value_or(Lattice{});
    const auto columns = form.number("columns", lattice.columns);
    const auto rows = form.number("rows", lattice.rows);
    if (columns || rows) {
        session.tryEdit("Resize the grid", [&](MapFile& map) {
            return resizeGrid(map, columns.value_or(lattice.columns), rows.value_or(lattice.rows));
        });
    }
}

} // namespace sightline
