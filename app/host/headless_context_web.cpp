#include "host/headless_context.hpp"

namespace sightline::host {

Result<> withHeadlessContext(const std::function<Result<>()>& /*draw*/) {
    return failure("in a browser, only the editor draws a PNG or a GIF");
}

} // namespace sightline::host
