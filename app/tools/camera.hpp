#pragma once

#include "inspect/surface_view.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace sightline {

/// Pixels from the viewport's top left corner.
using Pixel = glm::dvec2;

struct Ray {
    Vec3 origin;
    Vec3 direction;
    /// Where the eye is. That is behind the origin if the ray has been shortened to start at the camera's cut.
    double earliest = 0;

    [[nodiscard]] Vec3 at(double t) const { return origin + direction * t; }
    /// Where it meets a level plane, if it does, even above the cut.
    [[nodiscard]] std::optional<Vec3> atHeight(double y) const;
};

/// Drawing is done in a space in which the map is about 1 across and centred, whatever its units and position.
struct Stage {
    Vec3 centre;
    double extent = 1;

    static Stage of(SurfaceView surface);
    [[nodiscard]] glm::dvec3 toStage(Vec3 point) const;
    [[nodiscard]] Vec3 toMap(const glm::dvec3& point) const;
};

/// Orbits a point of the map.
class Camera {
public:
    explicit Camera(SurfaceView surface);

    /// All that is higher is neither drawn nor picked.
    double cutHeight = infinity;
    /// Less than a right angle for isometric tiles, which are drawn as seen from the side.
    double topPitch = pi / 2;

    /// For a surface that has changed. The view stays where it is.
    void restage(SurfaceView surface);
    /// A fit keeps this many pixels clear at the top and at the bottom.
    void resize(Pixel size, double margin = 0);
    /// Brings the whole map into view, and keeps it so through resizing until the camera is moved.
    void fit();
    /// The top view looks straight down, with no perspective.
    void setTopView(bool isTop);
    void orbit(Pixel by);
    void pan(Pixel by);
    /// Factors below 1 move closer. The point stays where it is on the screen.
    void zoom(double factor, Vec3 towards);
    void flyTo(Vec3 point);
    /// Flies to where these points fill the view. There must be some.
    void frame(std::span<const Vec3> points);
    /// Carries a flight on. Returns whether it has further to go.
    bool tick(double seconds);

    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] Pixel size() const { return size_; }
    [[nodiscard]] bool isTopView() const { return isTop_; }
    /// The lowest and the highest of the surface.
    [[nodiscard]] std::pair<double, double> heights() const;
    [[nodiscard]] Vec3 target() const { return stage_.toMap(target_); }
    /// The axis, along X or Z, that points most nearly to the right of the view.
    [[nodiscard]] Vec2 rightAxis() const;
    /// Both in stage space.
    [[nodiscard]] const glm::dmat4& view() const { return view_; }
    [[nodiscard]] const glm::dmat4& projection() const { return projection_; }

    /// Nothing if the point is behind the camera, or cut away.
    [[nodiscard]] std::optional<Pixel> project(Vec3 point) const;
    /// It starts no higher than the cut.
    [[nodiscard]] Ray rayThrough(Pixel pixel) const;
    /// The length on the map of one pixel at the target.
    [[nodiscard]] double pixelSize() const;
    /// A box in plan round all that can be in view.
    [[nodiscard]] Box visibleBox() const;

private:
    struct Flight {
        glm::dvec3 target;
        double distance;
    };

    void update();
    /// Fits the map again if the user has not moved the camera, and otherwise keeps the view.
    void reframe();
    [[nodiscard]] std::optional<Pixel> projectUncut(Vec3 point) const;
    [[nodiscard]] Box outlineOnScreen() const;

    Stage stage_;
    /// Points whose hull holds the map.
    std::vector<Vec3> hull_;
    Pixel size_{800, 600};
    double margin_ = 0;
    glm::dvec3 target_{0};
    double distance_ = 2;
    double yaw_;
    double pitch_;
    bool isTop_ = false;
    bool isFitted_ = true;
    std::optional<Flight> flight_;
    glm::dmat4 view_{1};
    glm::dmat4 projection_{1};
    glm::dmat4 toClip_{1};
};

} // namespace sightline
