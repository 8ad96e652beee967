#pragma once

#include "render/renderer.hpp"

namespace sightline {

/// Draws the workspace as its camera sees it, with no display, and returns the bytes of a PNG file.
Result<std::string> renderPng(Workspace& workspace, const RenderSettings& settings);

} // namespace sightline
