#pragma once

#include "render/render_settings.hpp"
#include "render/sheet.hpp"
#include "tools/scene.hpp"

#include <pugixml.hpp>

namespace sightline {

/// Draws what the Renderer does, as shapes and text, and needs no OpenGL. It has no depth buffer: lower floors are
/// drawn before higher ones, with all the marks on top of them. There are no shadows.
class SvgWriter {
public:
    SvgWriter(Vec2 size, Colour background);

    /// The scene's camera must have the box's size.
    void addMap(const Scene& scene, const Box& box, const RenderSettings& settings);
    void addSheet(const Sheet& sheet);
    [[nodiscard]] std::string text() const;

private:
    pugi::xml_document document_;
    pugi::xml_node root_;
    int maps_ = 0;
};

} // namespace sightline
