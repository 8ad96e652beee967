#include "tools/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace sightline {
namespace {

constexpr double fieldOfView = 0.5;
constexpr double startYaw = 0.2;
constexpr double startPitch = 0.92;

double halfHeightAt(double distance) {
    static const double tangent = portable::tan(fieldOfView / 2);
    return distance * tangent;
}

} // namespace

std::optional<Vec3> Ray::atHeight(double y) const {
    const double t = (y - origin.y) / direction.y;
    if (!std::isfinite(t) || t <= earliest) {
        return std::nullopt;
    }
    return sightline::atHeight(xz(at(t)), y);
}

Stage Stage::of(SurfaceView surface) {
    const auto [low, high] = std::ranges::minmax(surface.vertices(), {}, &Vec3::y);
    return {atHeight(surface.bounds().centre(), (low.y + high.y) / 2), std::max(surface.extent(), high.y - low.y)};
}

glm::dvec3 Stage::toStage(Vec3 point) const {
    const Vec3 offset = (point - centre) * (1 / extent);
    return {offset.x, offset.y, offset.z};
}

Vec3 Stage::toMap(const glm::dvec3& point) const {
    return centre + Vec3{point.x, point.y, point.z} * extent;
}

Camera::Camera(SurfaceView surface) : stage_(Stage::of(surface)), yaw_(startYaw), pitch_(startPitch) {
    restage(surface);
    fit();
}

void Camera::restage(SurfaceView surface) {
    const Stage old = std::exchange(stage_, Stage::of(surface));
    const glm::dvec3 target = stage_.toStage(old.toMap(target_));
    const double ratio = old.extent / stage_.extent;
    hull_.clear();
    hull_.push_back(std::ranges::min(surface.vertices(), {}, &Vec3::y));
    hull_.push_back(std::ranges::max(surface.vertices(), {}, &Vec3::y));
    // The vertices that reach farthest in a spread of directions stand in for all of them.
    for (int turn = 0; turn < 16; ++turn) {
        for (const double rise : {-2.0, 0.0, 2.0}) {
            const Vec3 direction = atHeight(rotated({1, 0}, turn * pi / 8 + 0.01), rise);
            hull_.push_back(std::ranges::max(surface.vertices(), {},
                                             [&](Vec3 vertex) { return dot(vertex - stage_.centre, direction); }));
        }
    }
    flight_.reset();
    target_ = target;
    distance_ *= ratio;
    // After a change of the mesh's up axis or scale, the old view would miss the map.
    const bool isLost = glm::length(target) > 2 || ratio > 3 || ratio < 0.1;
    isFitted_ = isFitted_ && old.centre == stage_.centre && ratio == 1;
    if (isLost) {
        fit();
    } else {
        update();
    }
}

std::pair<double, double> Camera::heights() const {
    const auto [low, high] = std::ranges::minmax(hull_, {}, &Vec3::y);
    return {low.y, high.y};
}

void Camera::update() {
    const double yaw = isTop_ ? 0 : yaw_;
    const double pitch = isTop_ ? topPitch : pitch_;
    const glm::dvec3 back{portable::sin(yaw) * portable::cos(pitch), portable::sin(pitch),
                          portable::cos(yaw) * portable::cos(pitch)};
    const glm::dvec3 right{portable::cos(yaw), 0, -portable::sin(yaw)};
    const double aspect = size_.x / size_.y;
    const double half = halfHeightAt(distance_);
    view_ = glm::lookAt(target_ + back * (isTop_ ? 2 : distance_), target_, glm::cross(back, right));
    if (isTop_) {
        projection_ = glm::ortho(-half * aspect, half * aspect, -half, half, 0.0, 4.0);
    } else {
        projection_ = glm::perspective(fieldOfView, aspect, distance_ / 20, distance_ + glm::length(target_) + 1.5);
    }
    toClip_ = projection_ * view_;
}

void Camera::reframe() {
    if (isFitted_) {
        fit();
    } else {
        update();
    }
}

void Camera::resize(Pixel size, double margin) {
    if ((size != size_ || margin != margin_) && size.x >= 1 && size.y >= 1) {
        size_ = size;
        margin_ = margin;
        reframe();
    }
}

Box Camera::outlineOnScreen() const {
    Box box;
    for (const Vec3 point : hull_) {
        const Pixel pixel = projectUncut(point).value_or(size_ * 2.0);
        box.include(Vec2{pixel.x, pixel.y});
    }
    return box;
}

void Camera::fit() {
    target_ = {0, 0, 0};
    distance_ = 4;
    update();
    const Pixel room{0.9 * size_.x, std::clamp(size_.y - 2 * margin_, 0.5 * size_.y, 0.88 * size_.y)};
    // Perspective shifts the outline as the camera closes in, so it takes a few rounds to settle.
    for (int round = 0; round < 8; ++round) {
        const Box box = outlineOnScreen();
        pan(size_ / 2.0 - Pixel{box.centre().x, box.centre().z});
        distance_ *= std::pow(std::max(box.size().x / room.x, box.size().z / room.y), 0.8);
        update();
    }
    isFitted_ = true;
}

void Camera::setTopView(bool isTop) {
    isTop_ = isTop;
    reframe();
}

void Camera::orbit(Pixel by) {
    if (std::exchange(isTop_, false)) {
        yaw_ = 0;
        pitch_ = topPitch;
    }
    yaw_ -= by.x * 0.006;
    pitch_ = std::clamp(pitch_ + by.y * 0.006, 0.05, pi / 2);
    isFitted_ = false;
    update();
}

void Camera::pan(Pixel by) {
    const glm::dmat3 toStage = glm::transpose(glm::dmat3(view_));
    // Sliding over the ground, not across the screen, keeps the target at the map's height.
    const glm::dvec3 ahead = glm::cross(glm::dvec3{0, 1, 0}, toStage[0]) / std::max(toStage[2].y, 0.3);
    target_ = glm::clamp(target_ + (ahead * by.y - toStage[0] * by.x) * (pixelSize() / stage_.extent), -2.0, 2.0);
    isFitted_ = false;
    flight_.reset();
    update();
}

void Camera::zoom(double factor, Vec3 towards) {
    const double distance = std::clamp(distance_ * factor, 1e-3, 20.0);
    target_ = glm::clamp(glm::mix(stage_.toStage(towards), target_, distance / distance_), -2.0, 2.0);
    distance_ = distance;
    isFitted_ = false;
    flight_.reset();
    update();
}

void Camera::flyTo(Vec3 point) {
    flight_ = {glm::clamp(stage_.toStage(point), -2.0, 2.0), std::min(distance_, 0.8)};
    isFitted_ = false;
}

void Camera::frame(std::span<const Vec3> points) {
    glm::dvec3 low(infinity);
    glm::dvec3 high(-infinity);
    for (const Vec3 point : points) {
        low = glm::min(low, stage_.toStage(point));
        high = glm::max(high, stage_.toStage(point));
    }
    // Some of the surroundings stay in view, even round a single point.
    const double reach = 0.65 * glm::distance(low, high) + 0.04;
    flight_ = {glm::clamp((low + high) / 2.0, -2.0, 2.0), reach / halfHeightAt(1) / std::min(1.0, size_.x / size_.y)};
    isFitted_ = false;
}

Vec2 Camera::rightAxis() const {
    const Vec2 right{view_[0][0], view_[2][0]};
    return std::abs(right.x) > std::abs(right.z) ? Vec2{std::copysign(1.0, right.x), 0}
                                                 : Vec2{0, std::copysign(1.0, right.z)};
}

bool Camera::tick(double seconds) {
    if (!flight_) {
        return false;
    }
    const Flight end = *flight_;
    const bool arrives = glm::distance(target_, end.target) + std::abs(distance_ - end.distance) < 2e-3 * distance_;
    const double share = arrives ? 1 : 1 - std::exp(-9 * seconds);
    target_ = glm::mix(target_, end.target, share);
    distance_ = std::lerp(distance_, end.distance, share);
    update();
    if (arrives) {
        flight_.reset();
    }
    return true;
}

std::optional<Pixel> Camera::project(Vec3 point) const {
    if (point.y <= cutHeight) {
        return projectUncut(point);
    }
    return std::nullopt;
}

std::optional<Pixel> Camera::projectUncut(Vec3 point) const {
    const glm::dvec4 clip = toClip_ * glm::dvec4(stage_.toStage(point), 1);
    if (clip.w <= 1e-9) {
        return std::nullopt;
    }
    return Pixel{1 + clip.x / clip.w, 1 - clip.y / clip.w} * size_ / 2.0;
}

Ray Camera::rayThrough(Pixel pixel) const {
    const glm::dmat4 fromClip = glm::inverse(toClip_);
    const auto atDepth = [&](double depth) {
        const glm::dvec4 point = fromClip * glm::dvec4(2 * pixel.x / size_.x - 1, 1 - 2 * pixel.y / size_.y, depth, 1);
        return stage_.toMap(glm::dvec3(point) / point.w);
    };
    const Ray whole{atDepth(-1), atDepth(1) - atDepth(-1)};
    Vec3 start = whole.origin;
    if (whole.origin.y > cutHeight && whole.at(1).y < cutHeight) {
        start = whole.at((cutHeight - whole.origin.y) / whole.direction.y);
    }
    return {start, whole.at(1) - start, -distance(whole.origin, start) / distance(start, whole.at(1))};
}

double Camera::pixelSize() const {
    return 2 * halfHeightAt(distance_) * stage_.extent / size_.y;
}

Box Camera::visibleBox() const {
    const auto [low, high] = heights();
    Box box;
    for (const Pixel corner : {Pixel{0, 0}, Pixel{size_.x, 0}, Pixel{0, size_.y}, size_}) {
        const Ray ray = rayThrough(corner);
        for (const double y : {low, high}) {
            // A ray that never reaches this height is taken at the end that comes nearer to it.
            const bool leadsAway = ray.origin.y < y && ray.direction.y < 0;
            box.include(xz(ray.atHeight(y).value_or(ray.at(leadsAway ? 0 : 1))));
        }
    }
    return box;
}

} // namespace sightline
