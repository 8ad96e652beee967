#pragma once

#include "surface/terrain.hpp"

namespace sightline {

/// A gate that no agent passes: a wall or an obstacle.
inline constexpr GateMask solidGate = GateMask{1} << 63U;

constexpr bool admits(GateMask gates, GateMask passes) {
    return (gates & ~passes) == 0;
}

/// The gates a hairline from a place, all round it. It shows where a forbidden region touches another, or a wall,
/// at one point: a gap of no width, which is closed.
class GateRing {
public:
    GateRing(const Terrain& terrain, const Place& centre, Vec2 heading = {1, 0});

    /// The gates on one hand of the heading.
    [[nodiscard]] GateMask onLeft() const;
    [[nodiscard]] GateMask onRight() const;

    /// The number of separate wedges that an agent may enter.
    [[nodiscard]] int openWedges(GateMask passes) const;
    /// Whether every agent finds the same wedges here.
    [[nodiscard]] bool isUngated() const { return ((onLeft() | onRight()) & ~solidGate) == 0; }

    friend bool operator==(const GateRing&, const GateRing&) = default;

private:
    static constexpr std::size_t sampleCount = 16;

    std::array<GateMask, sampleCount> samples_{};
};

} // namespace sightline
