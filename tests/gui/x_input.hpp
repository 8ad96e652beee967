#pragma once

#include <sightline/vectors.hpp>

#include <memory>
#include <string>
#include <vector>

namespace sightline::test {

/// Sends events through the X server, without the process for each that xdotool needs.
class XInput {
public:
    XInput();

    void moveTo(Vec2 pixel);
    void setButton(unsigned button, bool isDown);
    /// By X's name for it, such as "Return". An empty name is no key.
    void setKey(const std::string& name, bool isDown);
    void tap(const std::string& name);

    /// Red, green and blue, from the top row down.
    [[nodiscard]] std::vector<unsigned char> screenshot(int width, int height) const;

private:
    /// Xlib's macros clash with our names, so only the source file knows the type.
    std::shared_ptr<void> display_;
};

} // namespace sightline::test
