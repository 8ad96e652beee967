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

void CrowdControl::clear() {
    crowd_.reset();
    ownWalkers_.clear();
    ownLog_ = {};
    ownSeconds_ = 0;
    rewoundTo_.reset();
    history_.clear();
    reasons_.clear();
    chosen_.reset();
    stopReason_.clear();
}

void CrowdControl::spawn(int count) {
    const World& world = session_.world();
    if (!hasOwnCrowd()) {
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
        const double width = agent.radius + extent / 300;
        total += 1 / (width * width);
        sharesUpTo.push_back(total);
    }
    SurfaceSampler sampler(SurfaceView(world), ownWalkers_.size());
    for (int i = 0; i < count; ++i) {
        const auto kind =
            std::ranges::lower_bound(sharesUpTo, sampler.share() * sharesUpTo.back()) - sharesUpTo.begin();
        const auto& [name, agent] = kinds[static_cast<std::size_t>(kind)];
        const Query query{sampler.point(), sampler.point(), agent, editorSnap(world, agent.radius)};
        if (const auto id = crowd_->add(query, extent / 25 * (0.8 + 0.4 * sampler.share()))) {
            // The crowd gives even a point some width, so the radius is read back from it.
            const auto number = static_cast<std::uint32_t>(*id);
            ownWalkers_.push_back({std::make_shared<const WalkerIdentity>(
                WalkerIdentity{{0, number},
                               (name.empty() ? "agent" : name) + " #" + std::to_string(number),
                               sightline::queryOf(*crowd_, *id).agent.radius,
                               std::nullopt,
                               name})});
        }
    }
    rewoundTo_.reset();
    logOwnCrowd();
    isPlaying_ = true;
}

void CrowdControl::logOwnCrowd() {
    constexpr double secondsBetweenFrames = 0.05;
    for (Walker& walker : ownWalkers_) {
        const CrowdAgent agent = crowd_->agent(AgentId{walker.who->key.second}).value();
        walker.position = agent.position;
        walker.secondsHeldUp = agent.secondsHeldUp;
        walker.progress = agent.progress;
        walker.isWaiting = agent.isWaiting;
    }
    const std::size_t end = ownLog_.end();
    const bool isLastTooSoon =
        end > ownLog_.first() + 1 && ownLog_.at(end - 1).seconds - ownLog_.at(end - 2).seconds < secondsBetweenFrames;
    // A frame that a breakpoint has stopped at is kept, or it would stop there again.
    if (isLastTooSoon && !std::exchange(keepsLastFrame_, false)) {
        ownLog_.dropLast();
    }
    ownLog_.append({ownSeconds_, session_.debugger().replan()->revision, 0, ownWalkers_});
}

bool CrowdControl::updateOwnCrowd(double seconds) {
    // Long strides would let agents pass through each other.
    seconds = std::min(seconds, 0.05);
    const CrowdFrame frame = crowd_->update(seconds, {static_cast<std::size_t>(budget)});
    for (const auto& [id, status] : lastSearchesOf(*crowd_)) {
        // The editor removes no agent, so their ids are in order.
        Walker& walker = ownWalkers_[static_cast<std::size_t>(id) - 1];
        ++walker.replans;
        walker.status = status;
    }
    const bool wasBusy = std::ranges::count(ownWalkers_, Progress::Travelling, &Walker::progress) > 0;
    if (!wasBusy && frame.work == 0) {
        return false;
    }
    ownSeconds_ += seconds;
    logOwnCrowd();
    history_.push_back(frame);
    if (history_.size() > framesKept) {
        history_.pop_front();
    }
    return true;
}

} // namespace sightline
