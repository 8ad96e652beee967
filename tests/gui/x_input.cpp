#include "x_input.hpp"

#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>

#include <stdexcept>

// Xlib defines this as a macro, which would reach the files after this one in a batch.
#undef Status

namespace sightline::test {
namespace {

Display* displayOf(const std::shared_ptr<void>& display) {
    return static_cast<Display*>(display.get());
}

} // namespace

XInput::XInput() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw std::runtime_error("there is no display");
    }
    display_ = std::shared_ptr<Display>(display, XCloseDisplay);
    XAutoRepeatOff(display);
}

void XInput::moveTo(Vec2 pixel) {
    XTestFakeMotionEvent(displayOf(display_), -1, static_cast<int>(pixel.x), static_cast<int>(pixel.z), 0);
    XSync(displayOf(display_), 0);
}

void XInput::setButton(unsigned button, bool isDown) {
    XTestFakeButtonEvent(displayOf(display_), button, isDown ? 1 : 0, 0);
    XSync(displayOf(display_), 0);
}

void XInput::setKey(const std::string& name, bool isDown) {
    if (!name.empty()) {
        const KeyCode code = XKeysymToKeycode(displayOf(display_), XStringToKeysym(name.c_str()));
        XTestFakeKeyEvent(displayOf(display_), code, isDown ? 1 : 0, 0);
        XSync(displayOf(display_), 0);
    }
}

std::vector<unsigned char> XInput::screenshot(int width, int height) const {
    Display* display = displayOf(display_);
    XImage* image = XGetImage(display, XDefaultRootWindow(display), 0, 0, static_cast<unsigned>(width),
                              static_cast<unsigned>(height), XAllPlanes(), ZPixmap);
    std::vector<unsigned char> pixels;
    for (int i = 0; i < width * height; ++i) {
        for (const unsigned shift : {16U, 8U, 0U}) {
            pixels.push_back(static_cast<unsigned char>(XGetPixel(image, i % width, i / width) >> shift));
        }
    }
    XDestroyImage(image);
    return pixels;
}

void XInput::tap(const std::string& name) {
    setKey(name, true);
    setKey(name, false);
}

} // namespace sightline::test
