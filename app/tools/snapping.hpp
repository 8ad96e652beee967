#pragma once

#include "tools/workspace.hpp"

namespace sightline {

/// The size that things placed with the mouse are rounded to, which keeps files tidy. 0 for none.
double gridStepOf(const Workspace& workspace);
Vec2 rounded(Vec2 point, double step);

/// The point, in plan, on a near corner of a wall or of another object, or else on the grid. Its height stays.
Vec3 snapped(const Workspace& workspace, Vec3 point, const std::optional<ObjectRef>& except = {});

/// The end of a line, moved so that a line that runs nearly along an axis runs exactly along it.
Vec3 straightened(Vec3 from, Vec3 to);

/// About a metre, in the map's units, for the sizes that tools start with.
double personsUnit(const Workspace& workspace);

/// Rounds in plan, unless that would take the point off its floor, and takes the floor's height there.
Vec3 onGrid(const Workspace& workspace, Vec3 point);

} // namespace sightline
