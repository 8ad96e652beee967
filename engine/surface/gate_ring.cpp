#include "surface/gate_ring.hpp"

#include <numeric>

namespace sightline {

GateRing::GateRing(const Terrain& terrain, const Place& centre, Vec2 heading) {
    const Vec2 ahead = normalized(heading) * (8 * terrain.surface().hairline());
    for (std::size_t i = 0; i < sampleCount; ++i) {
        // The half step keeps the samples off the heading, and off the axes and diagonals that borders favour.
        const Vec2 point = centre.point + rotated(ahead, (static_cast<double>(i) + 0.5) * 2 * pi / sampleCount);
        const auto ground = terrain.freeGroundNear(centre.face, point);
        samples_[i] = ground ? ground->gates : solidGate;
    }
}

GateMask GateRing::onLeft() const {
    return std::reduce(samples_.begin(), samples_.begin() + sampleCount / 2, GateMask{0}, std::bit_or{});
}

GateMask GateRing::onRight() const {
    return std::reduce(samples_.begin() + sampleCount / 2, samples_.end(), GateMask{0}, std::bit_or{});
}

int GateRing::openWedges(GateMask passes) const {
    int openings = 0;
    for (std::size_t i = 0; i < sampleCount; ++i) {
        openings += static_cast<int>(!admits(samples_[i], passes) && admits(samples_[(i + 1) % sampleCount], passes));
    }
    return openings == 0 && admits(samples_[0], passes) ? 1 : openings;
}

} // namespace sightline
