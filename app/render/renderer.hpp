#pragma once

#include "render/gl_objects.hpp"
#include "render/render_settings.hpp"
#include "render/tile_atlas.hpp"
#include "tools/focus.hpp"
#include "tools/scene.hpp"

namespace sightline {

/// Draws a workspace. It keeps the costly layers on the graphics card, and repaints each only when it has changed.
class Renderer {
public:
    /// An OpenGL context must be current, now and for as long as the renderer lives.
    static Result<Renderer> create(bool multisamples);

    /// Call when another workspace is to be drawn.
    void forget();
    const RenderTarget& draw(const Scene& scene, const Focus& focus, const RenderSettings& settings);

    [[nodiscard]] bool multisamples() const { return multisamples_; }
    /// Of the workspace that was drawn last.
    [[nodiscard]] const TileAtlas& tileAtlas() const { return atlas_; }
    [[nodiscard]] unsigned tileTexture() const { return tiles_.get(); }

private:
    /// What the kept layers were painted from.
    struct Painted {
        std::size_t worldNumber = 0;
        Palette palette;
        Layers layers;
        Revision revision;
        std::shared_ptr<const TileMap> tiles;
        bool showsGrid = false;
        std::size_t pictureRevision = 0;
        double nodePixels = 0;
        /// Goes up by one each time the scale doubles.
        double zoomLevel = 0;
        double cutHeight = 0;
        std::size_t answersRevision = 0;
        bool showsRepair = false;
        bool showsGraph = false;
        double fanRadius = 0;
    };

    Renderer(std::array<GlName, 5> programs, bool multisamples);

    void repaint(const Scene& scene, const Palette& palette);
    void drawShadows(const Camera& camera);
    /// Returns whether there is anything that floors and scenery must not hide.
    bool drawMustBeSeen(const Scene& scene, const Focus& focus);
    void drawLayers(const Camera& camera, const RenderSettings& settings, bool seesThrough);

    GlName solid_;
    GlName plain_;
    GlName stroke_;
    GlName marker_;
    GlName picture_;
    bool multisamples_;
    GlName letters_;
    GlName tiles_;
    TileAtlas atlas_;
    RenderTarget target_;
    /// The depth of the solids as the sun sees them.
    DepthMap shadows_{2048};
    DepthMap mustBeSeen_{1024};
    GpuList clearings_;
    GpuList surface_;
    GpuList objects_;
    GpuList answers_;
    GpuList graph_;
    GpuList overlay_;
    std::optional<Painted> painted_;
    /// Those that the surface was painted with.
    std::vector<Link> links_;
};

} // namespace sightline
