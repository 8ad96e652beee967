#pragma once

#include <sightline/result.hpp>

#include <functional>

namespace sightline::host {

/// Calls `draw` with an OpenGL context that needs no display.
Result<> withHeadlessContext(const std::function<Result<>()>& draw);

} // namespace sightline::host
