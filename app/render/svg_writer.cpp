#include "render/svg_writer.hpp"

#include "render/painters/painters.hpp"
#include "render/png_writer.hpp"

#include <fmt/format.h>

#include <sstream>

namespace sightline {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;
using Kind = DrawList::Kind;

pugi::xml_node addElement(pugi::xml_node parent, const char* name, Attributes attributes) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) {
        element.append_attribute(key) = value.c_str();
    }
    return element;
}

std::string svgNumber(double number) {
    return fmt::format("{}", std::round(100 * number) / 100);
}

/// `paint` is "fill" or "stroke".
pugi::xml_node painted(pugi::xml_node element, const std::string& paint, Colour colour) {
    element.append_attribute(paint.c_str()) =
        fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue).c_str();
    if (colour.alpha < 255) {
        element.append_attribute((paint + "-opacity").c_str()) = fmt::format("{:.3f}", colour.alpha / 255.0).c_str();
    }
    return element;
}

std::string pathThrough(std::span<const Vec2> points, bool isClosed) {
    std::string path;
    for (const Vec2 point : points) {
        path += (path.empty() ? 'M' : 'L') + svgNumber(point.x) + ' ' + svgNumber(point.z);
    }
    return isClosed ? path + 'Z' : path;
}

/// `align` is 0 to start at the point, and 1 to end there.
void addWords(pugi::xml_node parent, const Sheet::Words& words, double align) {
    // Inter's lines are this much higher than its size.
    constexpr double lineHeight = 1.21;
    const pugi::xml_node element =
        addElement(parent, "text",
                   {{"x", svgNumber(words.start.x)},
                    {"y", svgNumber(words.start.z + 0.3 * words.height)},
                    {"font-size", svgNumber(words.height / lineHeight)},
                    {"font-weight", words.isBold ? "600" : "400"},
                    {"text-anchor", std::array{"start", "middle", "end"}.at(static_cast<std::size_t>(2 * align))}});
    // XML cannot hold control characters.
    std::string text = words.text;
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' '; }, ' ');
    painted(element, "fill", words.colour).text() = text.c_str();
}

std::string dataAddressOf(const Bitmap& bitmap) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string png = pngOf(bitmap);
    std::string address = "data:image/png;base64,";
    for (std::size_t first = 0; first < png.size(); first += 3) {
        std::uint32_t bits = 0;
        for (std::size_t i = first; i < first + 3; ++i) {
            bits = (bits << 8U) | (i < png.size() ? static_cast<unsigned char>(png[i]) : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            address += first + digit <= png.size() ? digits[(bits >> (18 - 6 * digit)) & 63U] : '=';
        }
    }
    return address;
}

/// Turns one map's draw lists into elements.
class MapDrawer {
public:
    MapDrawer(pugi::xml_node group, const Camera& camera, double markScale)
        : group_(group), camera_(camera), markScale_(markScale) {}

    /// `standing` is for things on the floor, of which the nearer hide the farther.
    void addFaces(std::initializer_list<std::pair<const DrawList*, Kind>> lists, bool areStanding) {
        std::vector<std::pair<double, const DrawVertex*>> triangles;
        for (const auto& [list, kind] : lists) {
            const std::span<const DrawVertex> vertices = list->vertices(kind);
            for (std::size_t i = 0; i < vertices.size(); i += 3) {
                const glm::dvec4 middle(
                    (vertices[i].position + vertices[i + 1].position + vertices[i + 2].position) / 3.0F, 1);
                const bool isUpright = std::abs(vertices[i].second.y) < 0.5;
                const double nearness = (camera_.view() * middle).z + (isUpright ? 0 : 10);
                triangles.emplace_back(kind == Kind::Decal ? 0 : areStanding ? nearness : middle.y, &vertices[i]);
            }
        }
        std::ranges::stable_sort(triangles, {}, [](const auto& each) { return each.first; });
        for (const auto& [order, first] : triangles) {
            addTriangle({first, 3});
        }
        flush();
    }

    void addLines(const DrawList& list, Kind kind) {
        const std::span<const DrawVertex> vertices = list.vertices(kind);
        const bool isThin = kind == Kind::Hairline;
        for (std::size_t i = 0; i < vertices.size(); i += isThin ? 2 : 6) {
            const DrawVertex& first = vertices[i];
            const auto from = project(first.position);
            const auto to = project(isThin ? vertices[i + 1].position : first.second);
            if (from && to && Box::around(*from, *to).overlaps(view())) {
                extend({first.colour, isThin ? 1 : markScale_ * first.shape.z, first.shape.w > 0},
                       pathThrough(std::array{*from, *to}, false));
            }
        }
        flush();
    }

    void addMarkers(const DrawList& list) {
        for (const DrawVertex& vertex : list.vertices(Kind::Marker)) {
            const auto centre = project(vertex.position);
            if (!centre || !view().contains(*centre)) {
                continue;
            }
            const auto glyph = static_cast<Glyph>(vertex.shape.y);
            const double size = markScale_ * vertex.shape.x;
            const bool isRound = glyph == Glyph::Dot || glyph == Glyph::Ring;
            pugi::xml_node element =
                isRound ? addElement(
                              group_, "circle",
                              {{"cx", svgNumber(centre->x)}, {"cy", svgNumber(centre->z)}, {"r", svgNumber(size / 2)}})
                        : addElement(group_, "path", {{"d", pathThrough(outlineOf(glyph, *centre, size), true)}});
            if (glyph == Glyph::Ring) {
                painted(element, "stroke", vertex.colour).append_attribute("fill") = "none";
                element.append_attribute("stroke-width") = svgNumber(2.2 * markScale_).c_str();
            } else {
                painted(painted(element, "fill", vertex.colour), "stroke", Colour{}.faded(size > 5 ? 0.8 : 0));
            }
        }
    }

    void addLabels(const DrawList& list) {
        for (const DrawList::Label& label : list.labels()) {
            if (const auto at = project(label.position); at && view().contains(*at + label.offset)) {
                addWords(group_, {*at + label.offset, label.words, label.height, label.colour, true}, label.align);
            }
        }
    }

    /// Each shows its own part of one picture of all the tiles.
    void addSprites(const DrawList& list, const Bitmap& atlas, const std::string& id) {
        const std::span<const DrawVertex> vertices = list.vertices(Kind::Sprite);
        if (vertices.empty()) {
            return;
        }
        addElement(group_.append_child("defs"), "image",
                   {{"id", id},
                    {"width", std::to_string(atlas.width)},
                    {"height", std::to_string(atlas.height)},
                    {"style", "image-rendering:pixelated"},
                    {"xlink:href", dataAddressOf(atlas)}});
        for (std::size_t i = 0; i < vertices.size(); i += 6) {
            const auto corner = project(vertices[i].position);
            const auto across = project(vertices[i + 1].position);
            const auto down = project(vertices[i + 5].position);
            if (!corner || !across || !down ||
                !Box::around(*across, *down).grown(distance(*across, *down)).overlaps(view())) {
                continue;
            }
            const glm::vec2 low(vertices[i].shape);
            const glm::vec2 size = glm::vec2(vertices[i + 2].shape) - low;
            // Each overlaps the next a little, or the background would show between them.
            const Vec2 x = *across - *corner + normalized(*across - *corner) * 0.6;
            const Vec2 y = *down - *corner + normalized(*down - *corner) * 0.6;
            const pugi::xml_node placed =
                addElement(group_, "g",
                           {{"transform", fmt::format("matrix({:.2f} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f})", x.x, x.z,
                                                      y.x, y.z, corner->x, corner->z)},
                            {"opacity", svgNumber(vertices[i].colour.alpha / 255.0)}});
            addElement(addElement(placed, "svg",
                                  {{"width", "1"},
                                   {"height", "1"},
                                   {"preserveAspectRatio", "none"},
                                   {"viewBox", fmt::format("{} {} {} {}", low.x, low.y, size.x, size.y)}}),
                       "use", {{"xlink:href", '#' + id}});
        }
    }

private:
    struct Style {
        Colour colour;
        /// 0 for a fill.
        double width = 0;
        bool isDashed = false;

        friend bool operator==(const Style&, const Style&) = default;
    };

    [[nodiscard]] Box view() const { return Box{{0, 0}, {camera_.size().x, camera_.size().y}}.grown(40); }

    [[nodiscard]] std::optional<Vec2> project(glm::vec3 staged) const {
        const auto pixel = camera_.project(camera_.stage().toMap(staged));
        return pixel ? std::optional(Vec2{pixel->x, pixel->y}) : std::nullopt;
    }

    /// With the light that shaders/solid.vert gives it.
    void addTriangle(std::span<const DrawVertex> vertices) {
        Polygon corners;
        for (const DrawVertex& vertex : vertices) {
            if (const auto corner = project(vertex.position)) {
                corners.push_back(*corner);
            }
        }
        const auto finish = static_cast<Finish>(vertices[0].shape.x);
        const double area = corners.size() == 3 ? signedArea(corners) : 0;
        const bool isFromBehind = area > 0;
        if (std::abs(area) < 1e-3 || !boxOf(corners).overlaps(view()) || (finish == Finish::OneSided && isFromBehind)) {
            return;
        }
        // Triangles that all turn the same way fill a path with no seams.
        if (isFromBehind) {
            std::ranges::reverse(corners);
        }
        const glm::vec3 facing = vertices[0].second * (isFromBehind ? -1.0F : 1.0F);
        const double light = 0.5 + 0.12 * facing.y + 0.06 * facing.z + 0.48 * std::max(0.0F, glm::dot(facing, toSun()));
        const double shade = (finish == Finish::Unlit ? 0 : 1 - light) + (finish == Finish::Hatched ? 0.15 : 0);
        extend({vertices[0].colour.mixed({}, shade)}, pathThrough(corners, true));
    }

    /// A run of shapes in one style becomes one path.
    void extend(const Style& style, const std::string& path) {
        if (style != style_) {
            flush();
        }
        style_ = style;
        path_ += path;
    }

    void flush() {
        if (path_.empty()) {
            return;
        }
        pugi::xml_node element = painted(addElement(group_, "path", {{"d", std::exchange(path_, "")}}),
                                         style_.width > 0 ? "stroke" : "fill", style_.colour);
        if (style_.width > 0) {
            element.append_attribute("fill") = "none";
            element.append_attribute("stroke-width") = svgNumber(style_.width).c_str();
        }
        if (style_.isDashed) {
            element.append_attribute("stroke-dasharray") = fmt::format("{0:.1f} {0:.1f}", 6 * markScale_).c_str();
        }
    }

    pugi::xml_node group_;
    const Camera& camera_;
    double markScale_;
    Style style_;
    std::string path_;
};

} // namespace

SvgWriter::SvgWriter(Vec2 size, Colour background)
    : root_(addElement(document_.root(), "svg",
                       {{"xmlns", "http://www.w3.org/2000/svg"},
                        {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                        {"width", svgNumber(size.x)},
                        {"height", svgNumber(size.z)},
                        {"viewBox", "0 0 " + svgNumber(size.x) + ' ' + svgNumber(size.z)},
                        {"font-family", "Inter, Helvetica, Arial, sans-serif"},
                        {"stroke-linecap", "round"}})) {
    painted(addElement(root_, "rect", {{"width", svgNumber(size.x)}, {"height", svgNumber(size.z)}}), "fill",
            background);
}

void SvgWriter::addMap(const Scene& scene, const Box& box, const RenderSettings& settings) {
    const Workspace& workspace = scene.workspace;
    const std::shared_ptr<const TileMap>& tiles = workspace.session().source()->tiles;
    const TileAtlas atlas = tiles ? TileAtlas::of(*tiles) : TileAtlas{};
    std::vector<DrawList> lists(5, DrawList(workspace.camera().stage()));
    DrawList& surface = lists[0];
    DrawList& objects = lists[1];
    DrawList& overlay = lists[4];
    paintSurface(surface, workspace, settings.palette);
    paintCells(surface, workspace, atlas, settings.palette);
    paintObjects(objects, workspace, settings.palette);
    paintAnswers(lists[2], workspace, settings.palette);
    paintGraph(lists[3], workspace, settings.palette);
    paintOverlay(overlay, scene, {}, settings);

    // An inner "svg" element clips what it holds.
    MapDrawer drawer(addElement(root_, "svg",
                                {{"x", svgNumber(box.low.x)},
                                 {"y", svgNumber(box.low.z)},
                                 {"width", svgNumber(box.size().x)},
                                 {"height", svgNumber(box.size().z)}}),
                     workspace.camera(), settings.markScale);
    drawer.addFaces({{&surface, Kind::Scenery}, {&surface, Kind::Solid}}, false);
    drawer.addSprites(surface, atlas.sheet, "tiles" + std::to_string(++maps_));
    std::ranges::for_each(lists, [&](const DrawList& list) { drawer.addFaces({{&list, Kind::Decal}}, false); });
    for (const Kind kind : {Kind::Hairline, Kind::Outline}) {
        std::ranges::for_each(lists, [&](const DrawList& list) { drawer.addLines(list, kind); });
    }
    drawer.addFaces({{&objects, Kind::Solid}, {&overlay, Kind::Solid}}, true);
    std::ranges::for_each(lists, [&](const DrawList& list) { drawer.addLines(list, Kind::Stroke); });
    std::ranges::for_each(lists, [&](const DrawList& list) { drawer.addMarkers(list); });
    std::ranges::for_each(lists, [&](const DrawList& list) { drawer.addLabels(list); });
}

void SvgWriter::addSheet(const Sheet& sheet) {
    for (const Sheet::Shape& shape : sheet.shapes) {
        painted(addElement(root_, "path", {{"d", pathThrough(shape.outline, true)}}), "fill", shape.colour);
    }
    for (const Sheet::Words& words : sheet.words) {
        addWords(root_, words, 0);
    }
}

std::string SvgWriter::text() const {
    std::ostringstream out;
    document_.save(out, "");
    return out.str();
}

} // namespace sightline
