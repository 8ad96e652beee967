#include "tools/workspace.hpp"

namespace sightline {
namespace {

constexpr std::chrono::milliseconds measuringTime(10);

} // namespace

Workspace::Workspace(std::unique_ptr<Session> opened)
    : session_(std::move(opened)), analysis_(*session_), crowd_(*session_), camera_(world().surface()),
      worldNumber_(session_->worldNumber()) {
    const LoadedMap& geometry = *session_->geometry();
    camera_.topPitch = geometry.tiles ? geometry.tiles->viewPitch : pi / 2;
    camera_.setTopView(geometry.lattice.has_value());
}

void Workspace::followWorld() {
    if (std::exchange(worldNumber_, session_->worldNumber()) != session_->worldNumber()) {
        picture_ = {};
        camera_.restage(world().surface());
    }
}

AgentProfile Workspace::picturedAgent() const {
    AgentProfile agent = session_->debugger().replan()->query.agent;
    agent.radius = std::max(0.0, agent.radius - world().contents().erodedBy);
    return agent;
}

bool Workspace::isPictureWaiting() const {
    return session_->isPreviewing() && picture_.isSlowToFollowEdits(picturedAgent());
}

const GraphPicture& Workspace::picture() {
    followWorld();
    const Deadline deadline(layers_.edges && isGraphShown() ? measuringTime : std::chrono::milliseconds(0));
    if (!isPictureWaiting() && picture_.update(world(), picturedAgent(), camera_.visibleBox(), deadline)) {
        ++pictureRevision_;
    }
    return picture_;
}

bool Workspace::measureEdges() {
    if (!layers_.edges || !isGraphShown() || picture().isMeasured() || isPictureWaiting()) {
        return false;
    }
    picture_.measure(world(), Deadline(measuringTime));
    ++pictureRevision_;
    return true;
}

Vec3 Workspace::agentPosition() const {
    const std::optional<RouteFollower>& walk = session_->walk();
    return walk && session_->debugger().isAtEnd() ? walk->position() : session_->debugger().replan()->start;
}

bool Workspace::tick(double seconds) {
    const bool isSessionBusy = session_->tick(seconds);
    followWorld();
    const bool isCrowdBusy = crowd_.tick(seconds);
    const bool isHeating = layers_.heat && !analysis_.heatMap().isDone();
    const bool isCameraBusy = camera_.tick(seconds);
    return measureEdges() || isCameraBusy || isSessionBusy || isCrowdBusy || isHeating;
}

} // namespace sightline
