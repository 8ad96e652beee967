#include "analysis/crowd_control.hpp"

#include "document/first_trip.hpp"
#include "inspect/search_view.hpp"
#include "inspect/surface_view.hpp"

#include <random>

namespace sightline {
namespace {

/// Picks points evenly over the surface's area.
class SurfaceSampler {
public:
    SurfaceSampler(SurfaceView surface, std::size_t seed) : surface_(surface), random_(seed) {
        double total = 0;
        for (const FaceId face : surface.faces()) {
            total += signedArea(surface.triangle(face));
            areasUpTo_.push_back(total);
        }
    }

    /// From 0 up to 1. The standard's distributions give different numbers in different libraries, and this does not.
    double share() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

    Vec3 point() {
        const auto chosen = std::ranges::lower_bound(areasUpTo_, share() * areasUpTo_.back());
        const FaceId face(static_cast<std::size_t>(chosen - areasUpTo_.begin()));
        const auto [a, b, c] = surface_.triangle(face);
        const Vec2 across = lerp(b, c, share());
        return surface_.position({face, lerp(a, across, std::sqrt(share()))});
    }

private:
    SurfaceView surface_;
    std::mt19937_64 random_;
    std::vector<double> areasUpTo_;
};

} // namespace

std::span<const Walker> CrowdControl::walkers() const {
    if (!isCurrent()) {
        return {};
    }
    return walkers_;
}

std::vector<Vec3> CrowdControl::routeAhead(std::size_t index) const {
    return crowd_->routeLeft(walkers_[index].id).value();
}

void CrowdControl::clear() {
    crowd_.reset();
    walkers_.clear();
    history_.clear();
}

void CrowdControl::spawn(int count) {
    const World& world = session_.world();
    if (!isCurrent()) {
        clear();
        crowd_ = std::make_unique<Crowd>(world);
        worldNumber_ = session_.worldNumber();
    }
    const double extent = SurfaceView(world).extent();
    std::vector<std::pair<std::string, AgentProfile>> kinds(session_.map().agents.begin(), session_.map().agents.end());
    if (kinds.empty()) {
        const double radius = std::max(agentOfTrip(session_.map()).radius, std::min(0.3, extent / 150));
        kinds = {{"", {radius, {}, {}}}, {"", {1.5 * radius, {}, {}}}};
    }
    // Wide agents are rarer, so that each kind takes up about as much room.
    std::vector<double> sharesUpTo;
    sharesUpTo.reserve(kinds.size());
    double total = 0;
    for (const auto& [name, agent] : kinds) {
        total += std::pow(agent.radius + extent / 300, -2);
        sharesUpTo.push_back(total);
    }
    SurfaceSampler sampler(SurfaceView(world), walkers_.size());
    for (int i = 0; i < count; ++i) {
        const auto kind =
            std::ranges::lower_bound(sharesUpTo, sampler.share() * sharesUpTo.back()) - sharesUpTo.begin();
        const auto& [name, agent] = kinds[static_cast<std::size_t>(kind)];
        const Query query{sampler.point(), sampler.point(), agent, editorSnap(world, agent.radius)};
        if (const auto id = crowd_->add(query, extent / 25 * (0.8 + 0.4 * sampler.share()))) {
            // The crowd gives even a point some width, so the radius is read back from it.
            walkers_.push_back({*id, name, queryOf(*crowd_, *id).agent.radius, crowd_->agent(*id).value()});
        }
    }
    isRunning = true;
}

bool CrowdControl::tick(double seconds) {
    if (!isCurrent() || !isRunning) {
        return false;
    }
    // Long strides would let agents pass through each other.
    const CrowdFrame frame = crowd_->update(std::min(seconds, 0.05), {static_cast<std::size_t>(budget)});
    bool isBusy = false;
    for (Walker& walker : walkers_) {
        walker.state = crowd_->agent(walker.id).value();
        isBusy = isBusy || walker.state.progress == Progress::Travelling;
    }
    if (isBusy || frame.work > 0) {
        history_.push_back(frame);
    }
    if (history_.size() > framesKept) {
        history_.pop_front();
    }
    return isBusy;
}

void CrowdControl::debug(std::size_t index) {
    isRunning = false;
    Search search = copySearchOf(session_.world(), *crowd_, walkers_[index].id);
    session_.adopt(search, worldNumber_, walkers_[index].profile);
}

} // namespace sightline
