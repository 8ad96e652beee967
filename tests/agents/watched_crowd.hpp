#pragma once

#include "support/crowd_scenes.hpp"

#include <gtest/gtest.h>
#include <sightline/crowd.hpp>

namespace sightline::test {

/// A crowd, and the nearest that any two of its agents have come. It checks that none goes faster than its speed.
struct WatchedCrowd {
    static constexpr double frameSeconds = 1.0 / 30;

    explicit WatchedCrowd(const World& world) : crowd(world) {}

    AgentId add(const Query& query, const Motion& motion = {.speed = 2}) {
        const AgentId id = ids.emplace_back(crowd.add(query, motion.speed).value());
        radii.push_back(query.agent.radius);
        EXPECT_TRUE(crowd.setMotion(id, motion));
        return id;
    }

    CrowdAgent operator[](AgentId id) const { return crowd.agent(id).value(); }

    [[nodiscard]] std::size_t count(Progress progress) const {
        return static_cast<std::size_t>(
            std::ranges::count(ids, progress, [&](AgentId id) { return (*this)[id].progress; }));
    }

    [[nodiscard]] double separation() const {
        std::vector<Vec3> centres;
        std::vector<double> sizes;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (const CrowdAgent agent = (*this)[ids[i]]; !agent.isOnLink) {
                centres.push_back(agent.position);
                sizes.push_back(radii[i]);
            }
        }
        return leastSeparation(centres, sizes);
    }

    void step() {
        crowd.update(frameSeconds, {});
        nearest = std::min(nearest, separation());
        for (const AgentId id : ids) {
            if (const CrowdAgent agent = (*this)[id];
                agent.progress != Progress::Driven && !agent.isOnLink && !agent.hasLeftLink) {
                EXPECT_LE(length(agent.velocity), 1.001 * crowd.motion(id)->speed);
            }
        }
    }

    void run(double seconds) {
        for (int frame = 0; frame * frameSeconds < seconds; ++frame) {
            step();
        }
    }

    /// Returns how long it took, which is infinite if someone is still travelling at the limit.
    double runToTheEnd(double mostSeconds) {
        for (int frame = 0; frame * frameSeconds < mostSeconds; ++frame) {
            if (count(Progress::Travelling) == 0) {
                return frame * frameSeconds;
            }
            step();
        }
        return infinity;
    }

    Crowd crowd;
    std::vector<AgentId> ids;
    std::vector<double> radii;
    double nearest = infinity;
};

} // namespace sightline::test
