#include "surface/sight.hpp"

namespace sightline {
namespace {

/// Tests the faces of one course, in order, for obstacles.
class ObstacleCheck {
public:
    ObstacleCheck(const Terrain& terrain, const Course& course)
        : terrain_(terrain), course_(course), box_(course.line.box()) {}

    bool isFree(const Passage& passage) {
        const bool free = std::ranges::none_of(terrain_.obstacles().on(passage.face), [&](FootprintId id) {
            const Footprint& obstacle = terrain_.obstacles()[id];
            return obstacle.box.overlaps(box_) && blocks(obstacle, passage);
        });
        previous_ = passage;
        return free;
    }

private:
    [[nodiscard]] bool blocks(const Footprint& obstacle, const Passage& passage) const {
        for (std::size_t i = 0; i < obstacle.outline.size(); ++i) {
            const Segment side = sideOf(obstacle.outline, i);
            if (course_.crosses(side) && (!obstacle.sparesAFloor || crossesWithin(side, passage))) {
                return true;
            }
        }
        return !obstacle.cuts.empty() && runsInside(obstacle, passage);
    }

    [[nodiscard]] std::pair<double, double> spanOf(const Passage& passage) const {
        const Surface& surface = terrain_.surface();
        return {previous_ ? exitParameter(surface, course_, *previous_) : 0, exitParameter(surface, course_, passage)};
    }

    /// Whether the crossing is in this face, and not above or below the obstacle somewhere else on the course.
    [[nodiscard]] bool crossesWithin(const Segment& side, const Passage& passage) const {
        const auto [begin, end] = spanOf(passage);
        const double slack = terrain_.surface().hairline() / distance(course_.line.from, course_.line.to);
        const auto t = crossingParameter(course_.line, side);
        return !t || (*t >= begin - slack && *t <= end + slack);
    }

    /// A course can enter through a cut without crossing the outline.
    [[nodiscard]] bool runsInside(const Footprint& obstacle, const Passage& passage) const {
        const auto [begin, end] = spanOf(passage);
        const Vec2 aside = normalized(leftOf(course_.line.to - course_.line.from)) *
                           (static_cast<int>(course_.lean) * terrain_.surface().hairline());
        return end > begin &&
               containment(obstacle.outline, course_.line.at((begin + end) / 2) + aside) == Containment::Inside;
    }

    const Terrain& terrain_;
    const Course& course_;
    Box box_;
    std::optional<Passage> previous_;
};

bool arrives(const Terrain& terrain, const Course& course, const Viewpoint& target) {
    ObstacleCheck check(terrain, course);
    const FaceId last = walk(terrain.surface(), course, [&](const Passage& passage) { return check.isFree(passage); });
    return last.valid() && std::ranges::any_of(target.sectors, [&](const Sector& sector) {
               return sector.face == last &&
                      setsOutWithin(target.point, sector.cone, course.line.from, opposite(course.lean));
           });
}

/// Visits the open courses while `visit(course)` returns true.
template <class Visit>
void forEachLineOfSight(const Terrain& terrain, const Viewpoint& from, const Viewpoint& to, const Visit& visit) {
    const Segment line{from.point, to.point};
    if (from.point == to.point) {
        if (shareSpace(from, to)) {
            visit(Course{line, from.place().face});
        }
        return;
    }
    for (const Lean lean : {Lean::Left, Lean::Right}) {
        for (const Sector& sector : from.sectors) {
            const Course course{line, sector.face, lean};
            if (setsOutWithin(from.point, sector.cone, to.point, lean) && arrives(terrain, course, to) &&
                !visit(course)) {
                return;
            }
        }
    }
}

} // namespace

bool shareSpace(const Viewpoint& a, const Viewpoint& b) {
    return std::ranges::any_of(a.sectors, [&](const Sector& first) {
        return std::ranges::any_of(b.sectors, [&](const Sector& second) {
            return first.face == second.face && intersect(a.point, first.cone, second.cone);
        });
    });
}

std::optional<Course> lineOfSight(const Terrain& terrain, const Viewpoint& from, const Viewpoint& to) {
    std::optional<Course> first;
    forEachLineOfSight(terrain, from, to, [&](const Course& course) {
        first = course;
        return false;
    });
    return first;
}

std::vector<Course> allLinesOfSight(const Terrain& terrain, const Viewpoint& from, const Viewpoint& to) {
    std::vector<Course> courses;
    forEachLineOfSight(terrain, from, to, [&](const Course& course) {
        courses.push_back(course);
        return true;
    });
    return courses;
}

} // namespace sightline
